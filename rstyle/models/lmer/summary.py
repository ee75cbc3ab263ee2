"""The summary of a mixed model."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import flag
from rstyle.generics import coef, logLik, residuals, summary, vcov
from rstyle.models.core.loglik import LogLik
from rstyle.models.core.p_values import two_sided
from rstyle.models.lmer.methods import ngrps
from rstyle.models.lmer.result import MixedFit
from rstyle.models.lmer.var_corr import VarCorr, VarianceComponents
from rstyle.objects import Matrix, Vector
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall

_MOST_CORRELATED = 12


@dataclass(frozen=True, repr=False, eq=False)
class MixedSummary(Result):
    """`residuals` are Pearson's, divided by `sigma`."""

    _fit: MixedFit
    _shows_correlation: bool
    logLik: LogLik
    ngrps: Vector
    coefficients: Matrix
    sigma: float
    vcov: Matrix
    varcor: VarianceComponents
    AICtab: Vector
    call: ModelCall
    residuals: Vector

    r_class = "summary.merMod"


@summary.register
def _summary(object: MixedFit, correlation: bool | None = None) -> MixedSummary:
    """The variance components, and the fixed effects with their standard errors.

    correlation : bool, optional
        Whether to print the fixed effects' correlations; by default, if there are at most 12.
    """
    few = len(object.columns) <= _MOST_CORRELATED
    return MixedSummary(
        object,
        few if correlation is None else flag(correlation, "correlation"),
        logLik(object),
        ngrps(object),
        coefficient_table(object),
        object.estimate.sigma,
        vcov(object),
        VarCorr(object),
        criteria(object),
        object.call,
        residuals(object, "pearson", scaled=True),
    )


@coef.register
def _coef(object: MixedSummary) -> Matrix:
    return object.coefficients


@vcov.register
def _vcov(object: MixedSummary) -> Matrix:
    return object.vcov


def coefficient_table(fit: MixedFit) -> Matrix:
    """A t value has no agreed degrees of freedom here, and so no p-value."""
    beta, errors = fit.estimate.beta, np.sqrt(fit.covariance.diagonal())
    columns = {"Estimate": beta, "Std. Error": errors}
    if fit.has_sigma:
        columns["t value"] = beta / errors
    else:
        columns |= {"z value": beta / errors, "Pr(>|z|)": two_sided(beta / errors, np.inf)}
    return Matrix(np.column_stack([*columns.values()]), dimnames=[fit.fixed_names, list(columns)])


def criteria(fit: MixedFit) -> Vector:
    """The REML criterion, or else the likelihood with its information criteria."""
    deviance, size = fit.minus_two_loglik, fit.parameters
    named = (
        {"REML": deviance}
        if fit.reml
        else {
            "AIC": deviance + 2 * size,
            "BIC": deviance + np.log(len(fit.training)) * size,
            "logLik": -deviance / 2,
            "-2*log(L)": deviance,
            "df.resid": fit.df_residual,
        }
    )
    return Vector(np.array([*named.values()]), names=list(named))
