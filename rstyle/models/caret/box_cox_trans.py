"""caret's `BoxCoxTrans`: the power that makes one variable most nearly normal."""

from dataclasses import dataclass, field

import numpy as np

from rstyle.base import signif, skewness
from rstyle.base.arguments import count, doubles, flag, non_missing, number, numbers
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.generics import predict, summary
from rstyle.numerics.power_transforms import box_cox, box_cox_power
from rstyle.objects import Vector, report
from rstyle.results import Result
from rstyle.typing import NumberLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False)
class BoxCoxPower(Result):
    """`lambda_` is NA if the values are too few, or are not all positive."""

    r_class = "BoxCoxTrans"

    lambda_: float
    fudge: float
    n: int
    summary: Vector = field()  # Else the method of that name would be its default.
    ratio: float
    skewness: float


def BoxCoxTrans(
    y: VectorLike, *, fudge: NumberLike = 0.2, numUnique: NumberLike = 3, na_rm: bool = False
) -> BoxCoxPower:
    """Estimate a variable's Box-Cox power to one decimal. `predict` applies it.

    A power within `fudge` of 0 is taken as the logarithm, and one as near to 1 as no change.

    >>> BoxCoxTrans(data("cars").dist).lambda_
    0.5
    """
    values = non_missing(given := doubles(y, "y"))
    if len(values) < len(given) and not flag(na_rm, "na_rm"):
        raise RError("'y' has missing values; leave them out with na_rm=True")
    if not len(values):
        raise RError("'y' has no values")
    can_estimate = values.min() > 0 and len(np.unique(values)) >= count(numUnique, "numUnique")
    return BoxCoxPower(
        lambda_=round(box_cox_power(values), 1) + 0.0 if can_estimate else np.nan,
        fudge=number(fudge, "fudge"),
        n=len(values),
        summary=summary(Vector(values)),
        ratio=float(values.max() / values.min()) if can_estimate else np.nan,
        skewness=skewness(values),
    )


@predict.register
def _predict(object: BoxCoxPower, newdata: VectorLike) -> Vector:
    """The result of `BoxCoxTrans` gives the transformed values."""
    given = numbers(newdata, "newdata")
    if np.isnan(object.lambda_):
        return given
    return given.with_values(box_cox(doubles(given), object.lambda_, object.fudge))


@report.register
def _report(x: BoxCoxPower, digits: int | None = None) -> str:
    lines = [
        f"Box-Cox Transformation\n\n{x.n} data points used to estimate Lambda\n",
        f"Input data summary:\n{report(x.summary)}\n",
    ]
    if np.isnan(x.lambda_):
        return "\n".join([*lines, "Lambda could not be estimated; no transformation is applied\n"])
    figures = signif([x.ratio, x.skewness, x.lambda_], digits or 3)
    ratio, skew, power = map(format_number, doubles(figures))
    lines += [f"Largest/Smallest: {ratio} \nSample Skewness: {skew} \n\nEstimated Lambda: {power} "]
    if abs(x.lambda_) < x.fudge:
        lines.append("With fudge factor, Lambda = 0 will be used for transformations")
    elif abs(x.lambda_ - 1) < x.fudge:
        lines.append("With fudge factor, no transformation is applied")
    return "\n".join([*lines, ""])
