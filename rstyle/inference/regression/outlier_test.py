"""car's Bonferroni test of the largest studentised residuals."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_significant
from rstyle.models.core.p_values import two_sided
from rstyle.models.diagnostics import rstudent
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.objects import Matrix, Vector, as_vector, report
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.typing import VectorLike


@dataclass(frozen=True, repr=False, eq=False)
class OutlierTest(Result):
    """The result of `outlierTest`. A Bonferroni p-value above 1 is NA."""

    rstudent: Vector
    p: Vector
    bonf_p: Vector
    signif: bool
    cutoff: float

    r_class = "outlierTest"


def outlierTest(
    model: Regression,
    cutoff: float = 0.05,
    n_max: int = 10,
    order: bool = True,
    labels: VectorLike | None = None,
) -> OutlierTest:
    """The rows whose studentised residuals are significant, or else the most extreme row.

    Parameters
    ----------
    model : fit
        From `lm` or `glm`.
    cutoff : float
        The largest Bonferroni p-value to report.
    n_max : int
        The most rows to report.
    order : bool
        Whether to list the most extreme first.
    labels : vector, optional
        A label for each row; by default its name.

    Returns
    -------
    OutlierTest
        With `rstudent`, `p` and `bonf_p`.

    Examples
    --------
    >>> round(outlierTest(lm("dist ~ speed", data("cars"))).bonf_p, 4)
        49
    0.1285
    """
    require_regression(model, "outlierTest")
    residuals = rstudent(model)
    names = np.array(label_texts(residuals.names) if labels is None else list(as_vector(labels)))
    if len(names) != len(residuals):
        raise RError(f"there are {len(names)} labels for {len(residuals)} residuals")
    known = ~np.isnan(residuals.values)
    if not known.any():
        raise RError("the fit has no studentised residuals: it has too few rows")
    values, names = residuals.values[known], names[known].astype(str)
    p = two_sided(values, np.inf if isinstance(model, GlmFit) else model.df_residual - 1)
    adjusted = len(p) * p
    ranked = np.argsort(adjusted, kind="stable") if order else np.arange(len(p))
    most = None if n_max == np.inf else count(n_max, "n_max", least=1)
    significant = ranked[adjusted[ranked] <= number(cutoff, "cutoff")][:most]
    shown = significant if len(significant) else [np.abs(values).argmax()]
    adjusted[adjusted > 1] = np.nan
    values, p, adjusted = (
        Vector(each[shown], names=names[shown].tolist()) for each in (values, p, adjusted)
    )
    return OutlierTest(values, p, adjusted, bool(len(significant)), cutoff)


@report.register
def _report(x: OutlierTest, digits: int | None = None) -> str:
    p_values = round_significant(np.array([x.p.values, x.bonf_p.values]), digits or 5)
    names = [x.p.names, ["rstudent", "unadjusted p-value", "Bonferroni p"]]
    table = report(Matrix(np.vstack([x.rstudent.values, p_values]).T, dimnames=names))
    if x.signif:
        return table
    return (
        f"No Studentized residuals with Bonferroni p < {format_number(x.cutoff)}\n"
        f"Largest |rstudent|:\n{table}"
    )
