"""caret's `preProcess`: transformations that are learnt from training data."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rstyle.base import cor, mean
from rstyle.base.arguments import count, doubles, number, text_vector
from rstyle.base.vectors.classes import is_numeric
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number, number_label
from rstyle.format.rounding import round_decimals
from rstyle.generics import predict, summary
from rstyle.models.caret.filters import findCorrelation, nearZeroVar
from rstyle.models.caret.steps import STEPS, Options, Step
from rstyle.models.core.tidying import plain_frame
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r, as_vector, report, to_matrix
from rstyle.objects.labels import row_numbers
from rstyle.results import Result
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike

Columns = dict[str, Vector | Factor]

_FILTERS = ("zv", "nzv", "corr")
_NEED_STANDARDISING = {"pca", "knnImpute", "spatialSign"}
_MOST_POWERS_LISTED = 10


def _learnt(name: str) -> property:
    return property(lambda self: self.steps[name].learnt if name in self.steps else None)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class PreProcess(Result):
    """`columns` has the names that each step changes, and those to "ignore" and to "remove"."""

    r_class = "preProcess"
    components = (
        *("dim", "bc", "yj", "et", "invHyperbolicSine", "mean", "std", "ranges", "rotation"),
        *("method", "thresh", "pcaComp", "numComp", "ica", "wildcards", "k", "knnSummary"),
        *("bagImp", "median", "data", "rangeBounds"),
    )

    dim: Vector
    columns: dict[str, list[str]]
    steps: dict[str, Step]
    options: Options

    bc = _learnt("BoxCox")
    yj = _learnt("YeoJohnson")
    mean = _learnt("center")
    std = _learnt("scale")
    ranges = _learnt("range")
    rotation = _learnt("pca")
    median = _learnt("medianImpute")
    data = _learnt("knnImpute")
    method = property(lambda self: RList({k: text_vector(v) for k, v in self.columns.items()}))
    thresh = property(lambda self: self.options.thresh)
    pcaComp = property(lambda self: self.options.pcaComp)
    numComp = property(lambda self: self.rotation.shape[1] if "pca" in self.steps else None)
    k = property(lambda self: float(self.options.k))
    knnSummary = property(lambda self: self.options.knnSummary)
    wildcards = property(lambda self: RList({"PCA": text_vector([]), "ICA": text_vector([])}))
    et = invHyperbolicSine = ica = bagImp = None  # They belong to steps that are not provided.
    rangeBounds = property(lambda self: as_vector(self.options.rangeBounds))

    def title(self, name: str) -> str:
        """caret's words for a step."""
        low, high = map(format_number, self.options.rangeBounds)
        return {
            "BoxCox": "Box-Cox transformation",
            "YeoJohnson": "Yeo-Johnson transformation",
            "center": "centered",
            "scale": "scaled",
            "range": f"re-scaling to [{low}, {high}]",
            "knnImpute": "nearest neighbor imputation",
            "medianImpute": "median imputation",
            "pca": "principal component signal extraction",
            "spatialSign": "spatial sign transformation",
        }.get(name, name)


def preProcess(
    x: DataLike | MatrixLike,
    method: VectorLike = ("center", "scale"),
    thresh: NumberLike = 0.95,
    pcaComp: NumberLike | None = None,
    *,
    k: NumberLike = 5,
    knnSummary: Callable[[Vector], NumberLike] = mean,
    fudge: NumberLike = 0.2,
    numUnique: NumberLike = 3,
    freqCut: NumberLike = 95 / 5,
    uniqueCut: NumberLike = 10,
    cutoff: NumberLike = 0.9,
    rangeBounds: VectorLike = (0, 1),
) -> PreProcess:
    """Learn transformations of the numeric predictors, which `predict` applies to any rows.

    Parameters
    ----------
    x : frame or matrix
        The training data. Columns that are not numeric are left as they are.
    method : str or vector
        Any of these, which are applied in this order: "zv", "nzv" and "corr" (drop the constant,
        nearly constant or highly correlated columns), "BoxCox", "YeoJohnson", "center", "scale",
        "range", "knnImpute", "medianImpute", "pca" and "spatialSign".
    thresh, pcaComp : float and int
        The share of the variance that the principal components must keep, or else their number.
    k, knnSummary : int and function
        How many neighbours fill a missing value, and how their values are pooled.
    fudge, numUnique : float and int
        A Box-Cox power this near to 0 or 1 is taken as that; fewer distinct values get no power.
    freqCut, uniqueCut, cutoff : float
        As for `nearZeroVar` and `findCorrelation`.
    rangeBounds : two floats
        What "range" maps the least and the greatest value to.

    Returns
    -------
    PreProcess
        It has what was learnt, such as `mean`, `std` and `rotation`.

    Examples
    --------
    >>> cars = data("cars")
    >>> predict(preProcess(cars, "range"), head(cars, 2))
      speed       dist
    1     0 0.00000000
    2     0 0.06779661
    """
    asked = [match_arg(name, [*STEPS, *_FILTERS], "method") for name in as_vector(method, "method")]
    implied = ["center", "scale"] if _NEED_STANDARDISING.intersection(asked) else []
    if "range" in asked and {"center", "scale", "BoxCox"}.intersection(asked):
        raise RError("centering, scaling and Box-Cox are inconsistent with scaling to a range")
    if {"knnImpute", "medianImpute"} <= set(asked):
        raise RError("choose one method of imputation")
    bounds = doubles(rangeBounds, "rangeBounds")
    if len(bounds) != 2 or not bounds[0] < bounds[1]:
        raise RError("'rangeBounds' must be a lower and a higher number")
    options = Options(
        thresh=number(thresh, "thresh"),
        pcaComp=None if pcaComp is None else count(pcaComp, "pcaComp", least=1),
        k=count(k, "k", least=1),
        knnSummary=knnSummary,
        fudge=number(fudge, "fudge"),
        numUnique=count(numUnique, "numUnique", least=2),
        rangeBounds=(bounds[0], bounds[1]),
    )
    frame = Frame(plain_frame(x))
    given = _columns(frame, "x")
    numeric = {name: cells for name, cells in given.items() if is_numeric(cells)}
    ignored = [name for name in given if name not in numeric]
    removed = _filtered_out(numeric, asked, freqCut, uniqueCut, cutoff)
    kept = {name: cells for name, cells in numeric.items() if name not in removed}

    steps, wanted = {}, [*asked, "ignore", *implied * ("range" not in asked)]
    for name, learn in STEPS.items():
        if name in wanted and kept:
            steps[name] = learn(_matrix(kept, list(kept)), list(kept), options)
            if name != "medianImpute":  # As in caret, components come from the complete rows.
                kept = _applied(steps[name], name, kept)
    columns = {name: step.columns for name, step in steps.items() if step.columns}
    if "spatialSign" in columns and "pca" in columns:
        columns["spatialSign"] = columns["pca"]
    columns["ignore"] = ignored
    columns = {name: columns[name] for name in wanted if name in columns}
    columns |= {"remove": removed} if removed else {}
    gaps = [pd.isna(cells) for name, cells in given.items() if name not in removed]
    sizes = [len(frame) - int(np.any(gaps, axis=0).sum()), len(set().union(*columns.values()))]
    return PreProcess(dim=as_vector(sizes), columns=columns, steps=steps, options=options)


def _columns(frame: Frame, argument: str) -> Columns:
    columns = dict(frame.vectors())
    if len(columns) < frame.shape[1]:
        raise RError(f"two columns of '{argument}' have the same name")
    return columns


def _matrix(columns: Columns, names: list[str]) -> np.ndarray:
    for name in names:
        if name not in columns:
            raise RError(f"'newdata' has no column {name!r}")
    return np.array([doubles(columns[name], name) for name in names]).T


def _filtered_out(
    numeric: Columns,
    asked: list[str],
    freqCut: NumberLike,
    uniqueCut: NumberLike,
    cutoff: NumberLike,
) -> list[str]:
    removed: list[str] = []
    for name in (name for name in _FILTERS if name in asked):
        rest = Frame.of({key: cells for key, cells in numeric.items() if key not in removed})
        if name != "corr":
            share = 0 if name == "zv" else uniqueCut
            removed.extend(nearZeroVar(rest, freqCut, share, names=True))
        elif rest.shape[1] > 1:
            correlations = cor(rest, use="pairwise.complete.obs")
            removed.extend(findCorrelation(correlations, cutoff, names=True))
    return removed


def _applied(step: Step, name: str, columns: Columns) -> Columns:
    if not step.columns:
        return columns
    changed = map(Vector, step.apply(_matrix(columns, step.columns)).T)
    if name != "pca":
        return columns | dict(zip(step.columns, changed))
    others = {key: cells for key, cells in columns.items() if key not in step.columns}
    return others | {f"PC{j}": cells for j, cells in enumerate(changed, start=1)}


@predict.register
def _predict(object: PreProcess, newdata: DataLike | MatrixLike) -> Frame | Matrix:
    """The result of `preProcess` gives `newdata`, transformed as the training data was."""
    frame, removed = Frame(plain_frame(newdata)), object.columns.get("remove", ())
    columns = {k: cells for k, cells in _columns(frame, "newdata").items() if k not in removed}
    for name, step in object.steps.items():
        columns = _applied(step, name, columns)
    if isinstance(given := as_r(newdata), Matrix):
        rows = row_numbers(len(given)) if given.dimnames[0] is None else given.dimnames[0]
        return to_matrix(Frame.of(columns, rows))
    return Frame.of(columns, frame.index)


@report.register
def _report(x: PreProcess, digits: int | None = None) -> str:
    samples, variables = x.dim.values
    lines = [f"Created from {samples} samples and {variables} variables\n\nPre-processing:"]
    words = {
        "ignore": "ignored",
        "remove": "removed",
        "knnImpute": f"{x.options.k} {x.title('knnImpute')}",
    }
    for name in sorted(x.columns, key=str.casefold):
        lines.append(f"  - {words.get(name, x.title(name))} ({len(x.columns[name])})")
    lines.append("")
    for name in ("BoxCox", "YeoJohnson"):
        if name in x.columns:
            powers = as_vector(x.steps[name].learnt)
            listed = ", ".join(map(number_label, round_decimals(powers.values, 2) + 0.0))
            lines.append(f"Lambda estimates for {x.title(name)}:")
            lines.append(listed if len(powers) <= _MOST_POWERS_LISTED else report(summary(powers)))
    if "pca" in x.columns:
        needed = f"needed {x.numComp} components to capture {number_label(100 * x.thresh)} percent"
        specified = f"used {x.numComp} components as specified"
        lines.append(f"PCA {specified}" if x.pcaComp else f"PCA {needed} of the variance")
    return "\n".join(lines)
