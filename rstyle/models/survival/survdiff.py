"""`survdiff`: the log-rank test and its weighted relatives."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import flag, number
from rstyle.errors import RError
from rstyle.format.nan import quotient
from rstyle.format.numbers import format_number
from rstyle.format.p_values import format_p_values
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import settings
from rstyle.formulas.missing import Omitted
from rstyle.models.core import Updatable, fitting_function, match_call
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.survival.reading import read_survival
from rstyle.numerics.survival.kaplan_meier import log_rank
from rstyle.numerics.survival.newton import chi_squared
from rstyle.numerics.survival.risk_sets import RiskSets
from rstyle.objects import Factor, Matrix, Table, Vector, report
from rstyle.typing import DataLike, FormulaLike, FunctionLike, NumberLike, VectorLike

MOST_GROUPS = 1000


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class LogRankTest(Updatable):
    """`obs` and `exp` are the events in each group, with a column for each of any `strata`."""

    n: Table
    obs: Vector | Matrix
    exp: Vector | Matrix
    var: Matrix
    chisq: float
    df: int
    strata: Table | None
    omitted: Omitted | None

    r_class = "survdiff"

    def component_names(self) -> tuple[str, ...]:
        optional = {"strata": self.strata, "na.action": self.omitted}
        present = (name for name, value in optional.items() if value is not None)
        return ("n", "obs", "exp", "var", "chisq", "pvalue", *present, "call")

    @property
    def pvalue(self) -> float:
        return float(chi_squared_tail(self.chisq, self.df))

    @property
    def na_action(self) -> Vector | None:
        return None if self.omitted is None else self.omitted.as_vector()

    def totals(self) -> tuple[np.ndarray, np.ndarray]:
        """The observed and the expected events of each group, over all strata."""
        observed, expected = (
            x.values.reshape(len(x), -1).sum(axis=1) for x in (self.obs, self.exp)
        )
        return observed, expected


@fitting_function
def survdiff(
    formula: FormulaLike,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    rho: NumberLike = 0,
    timefix: bool = True,
) -> LogRankTest:
    """Test whether groups have the same survival curve.

    Parameters
    ----------
    formula : str
        Such as "Surv(time, status) ~ treatment + strata(centre)".
    data, subset, na_action
        As for `lm`.
    rho : float
        Each time has the weight S(t) ** rho: 0 gives the log-rank test, and 1 Peto and Peto's.
    timefix : bool
        Whether times that differ only by rounding are tied.

    Returns
    -------
    LogRankTest

    Examples
    --------
    >>> round(survdiff("Surv(time, status) ~ sex", data("lung")).chisq, 3)
    10.327
    """
    training = read_survival(formula, data, subset, na_action)
    times, strata = training.follow_up(flag(timefix, "timefix")), training.strata
    if times.start is not None:
        raise RError("survdiff() takes right-censored data only; use the score test of coxph()")
    if training.clusters is not None or training.offset is not None:
        raise RError("survdiff() takes no cluster() or offset() terms")
    if not training.covariates:
        raise RError('there are no groups to test: name them, as in "Surv(time, status) ~ sex"')
    if not np.isfinite(rho := number(rho, "rho")):
        raise RError("'rho' must be a finite number")
    groups = training.groups(training.covariates)
    if not 2 <= len(groups.levels) <= MOST_GROUPS:
        raise RError(f"the test needs 2 to {MOST_GROUPS:,} groups, not {len(groups.levels):,}")
    sets = RiskSets(times, training.stratum_codes)
    observed, expected, covariance = log_rank(sets, groups.codes, rho)
    tested = np.flatnonzero(expected.sum(axis=1) > 0)[1:]
    excess = (observed - expected).sum(axis=1)
    return LogRankTest(
        call=match_call(),
        n=_sizes(groups, "groups"),
        obs=Vector(observed[:, 0]) if strata is None else Matrix(observed),
        exp=Vector(expected[:, 0]) if strata is None else Matrix(expected),
        var=Matrix(covariance),
        chisq=chi_squared(excess[tested], covariance[np.ix_(tested, tested)]),
        df=len(tested),
        strata=None if strata is None else _sizes(strata, "strata.keep"),
        omitted=training.omitted,
    )


def _sizes(groups: Factor, title: str) -> Table:
    return Table(np.bincount(groups.codes), "integer", [groups.levels], [title])


@report.register
def _report(x: LogRankTest, digits: int | None = None) -> str:
    digits = max(settings.digits - 4, 3) if digits is None else digits
    observed, expected = x.totals()
    shares = quotient((observed - expected) ** 2, np.array([expected, x.var.values.diagonal()]))
    names = ["N", "Observed", "Expected", "(O-E)^2/E", "(O-E)^2/V"]
    values = np.column_stack([x.n.values, observed, expected, *shares])
    deleted = "" if x.omitted is None else f"n={x.n.values.sum()}, {x.omitted.message}.\n\n"
    statistic = format_number(round_decimals(x.chisq, 1), digits)
    return (
        f"Call:\n{x.call}\n\n{deleted}"
        f"{report(Matrix(values, 'double', [x.n.dimnames[0], names]), digits)}\n\n"
        f" Chisq= {statistic}  on {x.df} degrees of freedom, "
        f"p= {format_p_values([x.pvalue], max(1, digits - 4))[0]} "
    )
