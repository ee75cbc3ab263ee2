"""`summary` of a quantile regression."""

from dataclasses import dataclass

import numpy as np

from rstyle.base import format_
from rstyle.base.arguments import flag, number
from rstyle.errors import RError, match_arg, warn
from rstyle.format.nan import quotient
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import settings
from rstyle.generics import summary
from rstyle.models.core import Call
from rstyle.models.core.p_values import two_sided_by_complement
from rstyle.models.rq.rq import QuantileFit
from rstyle.numerics.quantile_regression import inference
from rstyle.numerics.quantile_regression.simplex import Simplex
from rstyle.objects import Matrix, RList, Vector, report
from rstyle.results import Result

_MOST_ROWS_FOR_RANKS = 1000


@dataclass(frozen=True, repr=False, eq=False)
class QuantileSummary(Result):
    """The coefficients at one quantile, with their intervals or their standard errors."""

    call: Call
    coefficients: Matrix | Vector
    cov: Matrix | None
    rdf: int
    tau: float

    r_class = "summary.rq"


class QuantileSummaries(RList):
    """A summary for each quantile."""

    r_class = "summary.rqs"


@summary.register
def _summary(
    object: QuantileFit,
    se: str | None = None,
    covariance: bool = False,
    hs: bool = True,
    *,
    alpha: float = 0.1,
) -> QuantileSummary | QuantileSummaries:
    """The table of `coefficients`; for several quantiles, a list of such summaries.

    se : {"rank", "iid", "nid", "ker"}, optional
        Intervals that invert a rank test, or standard errors: for errors that are alike, from
        neighbouring quantiles, or from a kernel. By default "rank" up to 1000 rows, then "nid".
    covariance : bool
        Whether to keep the estimates' covariance, as `cov`.
    hs : bool
        Whether the bandwidth is Hall and Sheather's, or else Bofinger's.
    alpha : float
        One less the level of the intervals.
    """
    names, rows = object.training.names, len(object.training)
    if se is None:
        se = "nid" if covariance or rows > _MOST_ROWS_FOR_RANKS else "rank"
    se, df = match_arg(se, ["rank", "iid", "nid", "ker"], "se"), rows - len(names)
    if not 0 < number(alpha, "alpha") < 1:
        raise RError("'alpha' must be above 0 and below 1")
    found = []
    for plane in object.planes:
        if np.abs(plane.residuals).max() <= 1e-12 * np.abs(plane.y).max():
            raise RError("the fit is perfect, so its errors cannot be estimated")
        beta, cov = plane.coefficients, None
        table: Matrix | Vector = Vector(beta.copy(), names=names)
        if se != "rank":
            cov = Matrix(_covariance(plane, se, flag(hs, "hs")))
            t = quotient(beta, std_errors := np.sqrt(cov.values.diagonal()))
            p_values = two_sided_by_complement(t, df)
            columns = ["Value", "Std. Error", "t value", "Pr(>|t|)"]
            table = Matrix(np.column_stack([beta, std_errors, t, p_values]), None, [names, columns])
        elif len(names) > 1:
            limits, met_ties = inference.rank_intervals(plane, alpha)
            if met_ties:
                warn("Solution may be nonunique, so these intervals may differ from quantreg's")
            values = np.column_stack([beta, limits])
            table = Matrix(values, None, [names, ["coefficients", "lower bd", "upper bd"]])
        kept = cov if flag(covariance, "covariance") else None
        found.append(QuantileSummary(object.call, table, kept, df, float(plane.tau)))
    return QuantileSummaries(found) if len(found) > 1 else found[0]


def _covariance(plane: Simplex, se: str, hs: bool) -> np.ndarray:
    x, y, tau = plane.x[: plane.rows], plane.y[: plane.rows], plane.tau
    width = inference.bandwidth(tau, len(y), hs)
    try:
        if se == "iid":
            return inference.iid_covariance(x, plane.residuals, tau, width)
        if se == "ker":
            densities = inference.kernel_densities(plane.residuals, tau, width)
        else:
            densities = inference.quotient_densities(x, y, tau, width)
            if crossed := np.count_nonzero(densities == 0):
                warn(f"{crossed} non-positive fis")
        return inference.sandwich_covariance(x, densities, tau)
    except np.linalg.LinAlgError:
        raise RError(f'too few rows lie near this quantile for se="{se}"; try another') from None


@report.register
def _report(x: QuantileSummary, digits: int | None = None) -> str:
    digits = max(5, settings.digits - 2) if digits is None else digits
    table = x.coefficients.with_values(round_decimals(x.coefficients.values, digits), "double")
    tau = report(float(round_decimals(x.tau, digits)))
    shown = report(format_(table), quote=False)
    return f"\nCall: {x.call}\n\ntau: {tau}\n\nCoefficients:\n{shown}"


@report.register
def _report_all(x: QuantileSummaries, digits: int | None = None) -> str:
    return "\n".join(report(each, digits) for each in x)
