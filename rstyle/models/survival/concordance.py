"""`concordance`: how often a Cox model ranks two rows in the order of their events."""

from dataclasses import dataclass, replace

import numpy as np

from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import settings
from rstyle.models.core import Updatable, fitting_function, match_call
from rstyle.models.survival.cox_result import PAIR_KINDS, CoxFit, as_cox
from rstyle.models.survival.predict import linear_predictor, new_cases
from rstyle.numerics.survival.concordance import concordance_of
from rstyle.numerics.survival.risk_sets import RiskSets
from rstyle.objects import Matrix, Vector, report
from rstyle.typing import DataLike

_MOST_STRATA_SHOWN = 10


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ConcordanceResult(Updatable):
    """The concordance, its variance, and the `count` of each kind of pair."""

    concordance: float
    count: Vector | Matrix
    n: int
    var: float

    components = ("concordance", "count", "n", "var", "call")
    r_class = "concordance"


@fitting_function
def concordance(object: CoxFit, *, newdata: DataLike | None = None) -> ConcordanceResult:
    """Harrell's C: the share of comparable pairs in which the higher risk has the earlier event.

    Parameters
    ----------
    object : CoxFit
    newdata : DataFrame, optional
        Rows to judge it on, with their times. Those with an NA are left out.

    Returns
    -------
    ConcordanceResult

    Examples
    --------
    >>> concordance(coxph("Surv(time, status) ~ age + sex", data("lung"))).count
    concordant discordant     tied.x     tied.y    tied.xy
         11910       7793        311         28          0
    """
    fit = as_cox(object, "concordance")
    if newdata is None:
        pairs, n, strata = fit.pairs, fit.n, fit.training.strata
        labels = [] if strata is None else list(strata.levels)
    else:
        cases = new_cases(fit, newdata, with_strata=True, response=True)
        risk = linear_predictor(fit, cases, cases.x.array("F") - fit.centre)
        is_known = np.isfinite(risk + cases.frame.response.values.sum(axis=1))
        rows = np.flatnonzero(is_known & (cases.stratum_codes >= 0))
        if not (n := len(rows)):
            raise RError("'newdata' has no row without an NA")
        cases = cases.take(rows)
        sets = RiskSets(cases.follow_up(fit.timefix), cases.stratum_codes)
        pairs = concordance_of(sets, risk[rows], cases.row_weights)
        labels = [str(s + 1) for s in range(len(pairs.counts))]
    count: Vector | Matrix = Vector(pairs.counts.sum(axis=0), "double", PAIR_KINDS)
    if 1 < len(labels) <= _MOST_STRATA_SHOWN:
        count = Matrix(pairs.counts, "double", [labels, PAIR_KINDS])
    return ConcordanceResult(
        call=replace(match_call(), function="concordance.coxph"),
        concordance=pairs.value,
        count=count,
        n=n,
        var=pairs.variance,
    )


@report.register
def _report(x: ConcordanceResult, digits: int | None = None) -> str:
    digits = max(1, settings.digits - 3) if digits is None else digits
    value, error = (format_number(each, digits) for each in (x.concordance, x.var**0.5))
    counts = report(x.count.with_values(round_decimals(x.count.values, 2)))
    return f"Call:\n{x.call}\n\nn= {x.n} \nConcordance= {value} se= {error}\n{counts}"
