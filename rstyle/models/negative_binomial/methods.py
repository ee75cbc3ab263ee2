"""Where the methods of a negative binomial fit differ from those of a glm."""

from dataclasses import dataclass

import numpy as np

from rstyle.errors import RError, warn
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.generics import anova, logLik, summary
from rstyle.models.anova.anova import NestedFits, with_same_response
from rstyle.models.anova.likelihood_ratios import likelihood_ratio_table
from rstyle.models.anova.table import HeadedFrame
from rstyle.models.core.loglik import LogLik
from rstyle.models.glm.result import GlmFit
from rstyle.models.glm.summary import GlmSummary
from rstyle.models.lm.summary import chosen_dispersion, fit_table, from_fit
from rstyle.models.negative_binomial.glm_nb import NegativeBinomialFit
from rstyle.objects import report


@dataclass(frozen=True, repr=False, eq=False)
class NegativeBinomialSummary(GlmSummary):
    """The summary of a glm, with theta."""

    r_class = ("summary.negbin", "summary.glm")  # type: ignore[assignment]
    theta, SE_theta, twologlik = map(from_fit, ("theta", "SE_theta", "twologlik"))

    def component_names(self) -> tuple[str, ...]:
        return (*super().component_names(), "theta", "SE.theta", "twologlik")


@summary.register
def _summary(
    object: NegativeBinomialFit, dispersion: float = 1, correlation: bool = False
) -> NegativeBinomialSummary:
    """As for a glm, with `theta` and its standard error."""
    scale, df = chosen_dispersion(object, dispersion)
    return NegativeBinomialSummary(object, fit_table(object, scale, df), scale, bool(correlation))


@report.register
def _report(x: NegativeBinomialSummary, digits: int | None = None, **options: bool) -> str:
    size = np.floor(np.log10(x.SE_theta)) if 0 < x.SE_theta < np.inf else 0
    decimals = int(max(2 - size, 0))
    theta, std_error, likelihood = (
        format_numbers([round_decimals(value, places)], nsmall=decimals)[0]
        for value, places in ((x.theta, decimals), (x.SE_theta, decimals), (x.twologlik, 3))
    )
    trouble = x.regression.th_warn
    lines = [
        report.dispatch(GlmSummary)(x, digits, **options),
        f"\n              Theta:  {theta} \n          Std. Err.:  {std_error} ",
        *([f"Warning while fitting theta: {trouble} "] if trouble else []),
        f"\n 2 x log-likelihood:  {likelihood} ",
    ]
    return "\n".join(lines)


@logLik.register
def _log_likelihood(object: NegativeBinomialFit) -> LogLik:
    return LogLik(object.twologlik / 2, object.rank + 1, object.observations)


@anova.register
def _anova(
    object: NegativeBinomialFit, *others: NegativeBinomialFit, test: str = "Chisq"
) -> HeadedFrame:
    """The terms in sequence at the fit's theta; or likelihood-ratio tests between several fits."""
    if not others:
        warn("tests made without re-estimating 'theta'")
        return anova.dispatch(GlmFit)(object, test=test)
    if test != "Chisq" or not all(isinstance(fit, NegativeBinomialFit) for fit in others):
        raise RError("anova() compares only glm_nb fits, and by Chisq; for others, see lrtest()")
    fits = sorted(with_same_response([object, *others]), key=lambda fit: fit.rank)
    nested = NestedFits.of([fit.df_residual for fit in fits], [-fit.twologlik for fit in fits])
    columns = {
        "theta": np.array([fit.theta for fit in fits]),
        "Resid. df": nested.residual_df,
        "   2 x log-lik.": -nested.deviances,
    }
    return likelihood_ratio_table("Negative Binomial Models", fits, columns, nested, "   df")
