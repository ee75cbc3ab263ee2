"""`kmeans`: its arguments, its starts and the choice among them."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.errors import RError, match_arg, warn
from rstyle.format.nan import mark_undefined
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula
from rstyle.models.kmeans.result import KMeans
from rstyle.models.predictors import Columns, Predictors, Reader, read_predictors
from rstyle.models.training import design_predictors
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

_ALGORITHMS = {"Hartigan-Wong": hartigan_wong, "Lloyd": lloyd, "Forgy": lloyd, "MacQueen": macqueen}
_LARGEST = 1e150
_EMPTY = "empty cluster: try a better set of initial centers"


def kmeans(
    x: Any,
    centers: Any = None,
    iter_max: int = 10,
    nstart: int = 1,
    algorithm: str = "Hartigan-Wong",
    trace: bool = False,
    *,
    data: Any = None,
) -> KMeans:
    """Partition the rows of `x`, which may also be a one-sided formula over `data`.

    `centers` is the number of clusters, or a matrix of centres to start from. The same seed gives
    R's clusters under R's numbers.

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
    predictors, reader = _read(x, data)
    points = _finite(predictors, "x")
    starts = _starts(centers, points, predictors.names, count(nstart, "nstart", least=1))
    if len(starts[0]) == 1:
        method = macqueen
    elif method is hartigan_wong and len(starts[0]) == len(points):
        raise RError(f"Hartigan-Wong needs fewer cluster centres than the {len(points)} rows")

    best, doubts = None, {}
    for number, run in run_starts(method, points, starts, iter_max):
        doubts[number] = _doubts(run, iter_max)
        ranked = (float(column_sums(run.within)), number, run)
        best = min(best or ranked, ranked)
    for doubt in dict.fromkeys(doubt for number in sorted(doubts) for doubt in doubts[number]):
        warn(doubt)
    assert best is not None
    within, _, run = best
    total = total_squares(points)
    numbers = range(1, len(run.centres) + 1)
    return KMeans(
        cluster=Vector(run.labels.astype(np.int64) + 1, names=predictors.rows),
        centers=Matrix(mark_undefined(run.centres), dimnames=[numbers, predictors.names]),
        totss=total,
        withinss=Vector(run.within),
        tot_withinss=within,
        betweenss=total - within,
        size=Vector(run.sizes.astype(np.int64)),
        iter=run.iterations,
        ifault=int(run.fault) if run.fault or method is hartigan_wong else None,
        _reader=reader,
    )


def _read(x: Any, data: Any) -> tuple[Predictors, Reader]:
    if is_formula(x):
        frame = build_frame(x, data, na_action="na.pass")
        if frame.response is not None:
            raise RError('a clustering has no response: write the formula as "~ a + b"')
        predictors, reader = design_predictors(frame)
        return replace(predictors, rows=None if is_automatic(frame.rows) else frame.rows), reader
    if data is not None:
        raise RError("'data' goes with a formula, as in kmeans(\"~ a + b\", 3, data=d)")
    return read_predictors(x, "x")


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


def _starts(centers: Any, x: np.ndarray, names: list[str] | None, nstart: int) -> list[np.ndarray]:
    if centers is None:
        raise RError("'centers' must be a number or a matrix")
    given = as_r(centers)
    if isinstance(given, Vector) and len(given) == 1:
        return draw_starts(x, count(given, "centers", least=1), nstart)
    if isinstance(given, Vector) and x.shape[1] > 1:
        raise RError(f"'centers' must be one number, or a matrix of {x.shape[1]} columns")
    reader = Columns(names, x.shape[1], warn_of_names=False)
    centres = _finite(reader.read(given, "centers"), "centers")
    if len(distinct_rows(centres)[0]) < len(centres):
        raise RError("initial centers are not distinct")
    if len(centres) > len(x):
        raise RError(f"more cluster centers than data points: {len(centres)} for {len(x)}")
    return [centres]


def _doubts(run: Clustering, iter_max: int) -> list[str]:
    if run.fault is Fault.EMPTY_CLUSTER:
        raise RError(_EMPTY)
    doubts = [] if run.sizes.all() else [_EMPTY]
    if run.fault is Fault.ITERATIONS:
        plural = "s" * (iter_max > 1)
        doubts.append(f"did not converge in {iter_max} iteration{plural}; raise iter_max")
    if run.fault is Fault.QUICK_TRANSFERS:
        steps = QUICK_PASSES * len(run.labels)
        doubts.append(f"Quick-TRANSfer stage steps exceeded maximum (= {steps})")
    return doubts
