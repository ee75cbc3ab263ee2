"""`kmeans`: its arguments, its starts and the choice among them."""

import math

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.errors import RError, match_arg, warn
from rstyle.format.nan import mark_undefined
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.models.core import ModelData, fitting_function, from_formula, from_xy, match_call
from rstyle.models.core.columns import ColumnReader
from rstyle.models.core.predictors import Predictors
from rstyle.models.kmeans.result import KmeansFit
from rstyle.numerics.distinct import distinct_rows
from rstyle.numerics.kmeans.algorithms import (
    QUICK_PASSES,
    Clustering,
    Fault,
    hartigan_wong,
    lloyd,
    macqueen,
    total_squares,
)
from rstyle.numerics.kmeans.starts import draw_starts, run_starts
from rstyle.numerics.summation import column_sums
from rstyle.objects import Frame, Matrix, Vector, as_r
from rstyle.objects.labels import is_automatic
from rstyle.typing import DataLike, FormulaLike, MatrixLike

_ALGORITHMS = {"Hartigan-Wong": hartigan_wong, "Lloyd": lloyd, "Forgy": lloyd, "MacQueen": macqueen}
_LARGEST = 1e150
_EMPTY = "empty cluster: try a better set of initial centers"


@fitting_function
def kmeans(
    x: MatrixLike | FormulaLike,
    centers: int | MatrixLike | None = None,
    iter_max: int = 10,
    nstart: int = 1,
    algorithm: str = "Hartigan-Wong",
    trace: bool = False,
    *,
    data: DataLike | None = None,
) -> KmeansFit:
    """Partition rows into clusters around their means. The same seed gives R's clusters.

    Parameters
    ----------
    x : matrix, frame or str
        The numeric variables, or a one-sided formula over `data`. NA is refused.
    centers : int or matrix
        The number of clusters, or distinct centres to start from.
    iter_max : int
        The most iterations; stopping there gives a warning.
    nstart : int
        How many random starts to try. The first with the lowest `tot_withinss` is kept.
    algorithm : {"Hartigan-Wong", "Lloyd", "Forgy", "MacQueen"}
        "Forgy" is another name for "Lloyd".
    trace : bool
        Not supported.
    data : frame, optional
        Where to find a formula's variables.

    Returns
    -------
    KmeansFit
        With each row's `cluster`, from 1, the `centers`, their `size` and the sums of squares.

    Examples
    --------
    >>> set_seed(20)
    >>> kmeans(data("iris").r[:, 1:4], 3).size
    [1] 50 62 38
    """
    if flag(trace, "trace"):
        raise RError("'trace' is not supported; the result has 'iter' and 'ifault'")
    if is_formula(x) and data is None and isinstance(as_r(centers), Frame):
        raise RError('with a formula, name the data: kmeans("~ a + b", centers=3, data=d)')
    method = _ALGORITHMS[match_arg(algorithm, list(_ALGORITHMS), "algorithm")]
    iter_max = count(iter_max, "iter_max", least=1)
    training = _read(x, data)
    predictors = training.x
    points = _finite(predictors, "x")
    starts = _starts(centers, points, predictors.names, count(nstart, "nstart", least=1))
    if len(starts[0]) == 1:
        method = macqueen
    elif method is hartigan_wong and len(starts[0]) == len(points):
        raise RError(f"Hartigan-Wong needs fewer cluster centres than the {len(points)} rows")

    best, warnings = None, {}
    for number, run in run_starts(method, points, starts, iter_max):
        warnings[number] = _warnings(run, iter_max)
        ranked = (float(column_sums(run.within)), number, run)
        best = min(best or ranked, ranked)
    for message in dict.fromkeys(
        message for number in sorted(warnings) for message in warnings[number]
    ):
        warn(message)
    assert best is not None
    within, _, run = best
    total = total_squares(points)
    numbers = range(1, len(run.centres) + 1)
    is_unnamed = is_formula(x) and is_automatic(training.rows)
    return KmeansFit(
        call=match_call(),
        training=training.take(np.arange(0)),
        cluster=Vector(
            run.labels.astype(np.int64) + 1, names=None if is_unnamed else training.rows
        ),
        centers=Matrix(mark_undefined(run.centres), dimnames=[numbers, predictors.names]),
        totss=total,
        withinss=Vector(run.within),
        tot_withinss=within,
        betweenss=total - within,
        size=Vector(run.sizes.astype(np.int64)),
        iter=run.iterations,
        ifault=int(run.fault) if run.fault or method is hartigan_wong else None,
    )


def _read(x: MatrixLike | FormulaLike, data: DataLike | None) -> ModelData:
    if is_formula(x):
        training = from_formula(to_formula(x), data, na_action="na.pass")
        if training.y is not None:
            raise RError('a clustering has no response: write the formula as "~ a + b"')
        return training
    if data is not None:
        raise RError("'data' goes with a formula, as in kmeans(\"~ a + b\", 3, data=d)")
    return from_xy(x, factors="numerals", arguments=("x", None), copy=False)


def _finite(x: Predictors, argument: str) -> np.ndarray:
    if not len(x):
        raise RError(f"'{argument}' has no rows")
    values = x.array()
    largest = max(values.max(), -values.min())
    if not math.isfinite(largest):
        raise RError(f"'{argument}' has {x.first_not_finite()}; see na_omit()")
    if largest > _LARGEST or 0 < largest < 1 / _LARGEST:
        raise RError(f"'{argument}' has numbers too large or too small to square; rescale it")
    return values


def _starts(
    centers: int | MatrixLike | None, x: np.ndarray, names: list[str] | None, nstart: int
) -> list[np.ndarray]:
    if centers is None:
        raise RError("'centers' must be a number or a matrix")
    given = as_r(centers)
    if isinstance(given, Vector) and len(given) == 1:
        return draw_starts(x, count(given, "centers", least=1), nstart)
    if isinstance(given, Vector) and x.shape[1] > 1:
        raise RError(f"'centers' must be one number, or a matrix of {x.shape[1]} columns")
    reader = ColumnReader(names, x.shape[1], matching="quiet")
    centres = _finite(reader.read(given, "centers"), "centers")
    if len(distinct_rows(centres)[0]) < len(centres):
        raise RError("initial centers are not distinct")
    if len(centres) > len(x):
        raise RError(f"more cluster centers than data points: {len(centres)} for {len(x)}")
    return [centres]


def _warnings(run: Clustering, iter_max: int) -> list[str]:
    if run.fault is Fault.EMPTY_CLUSTER:
        raise RError(_EMPTY)
    warnings = [] if run.sizes.all() else [_EMPTY]
    if run.fault is Fault.ITERATIONS:
        plural = "s" * (iter_max > 1)
        warnings.append(f"did not converge in {iter_max} iteration{plural}; raise iter_max")
    if run.fault is Fault.QUICK_TRANSFERS:
        steps = QUICK_PASSES * len(run.labels)
        warnings.append(f"Quick-TRANSfer stage steps exceeded maximum (= {steps})")
    return warnings
