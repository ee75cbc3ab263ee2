"""`summary` of a generalised linear model."""

from dataclasses import dataclass

from rstyle.generics import summary
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import available_components
from rstyle.models.lm.summary import Summary, chosen_dispersion, fit_table, from_fit
from rstyle.objects import Matrix, Vector


@dataclass(frozen=True, repr=False, eq=False)
class GlmSummary(Summary):
    """The summary of a `glm` fit."""

    r_class = "summary.glm"
    call, terms, family, deviance = map(from_fit, ("call", "terms", "family", "deviance"))
    aic, contrasts, iter, na_action = map(from_fit, ("aic", "contrasts", "iter", "na_action"))
    df_residual, df_null = map(from_fit, ("df_residual", "df_null"))
    null_deviance = from_fit("null_deviance")

    @property
    def deviance_resid(self) -> Vector:
        return self.regression.training.per_row(self.regression.deviance_residuals())

    @property
    def cov_scaled(self) -> Matrix:
        return self.cov_unscaled * self.dispersion

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "call terms family deviance aic contrasts df.residual null.deviance df.null iter "
            "na.action? deviance.resid coefficients aliased dispersion df cov.unscaled cov.scaled "
            "correlation?",
        )


@summary.register
def _summarise_glm(
    object: GlmFit, dispersion: float | None = None, correlation: bool = False
) -> GlmSummary:
    """The table of `coefficients`, with the deviances, `dispersion` and `aic`.

    dispersion : float, optional
        The dispersion, if it is known.
    correlation : bool
        Whether to show the correlations of the estimates.
    """
    scale, df = chosen_dispersion(object, dispersion)
    return GlmSummary(object, fit_table(object, scale, df), scale, bool(correlation))
