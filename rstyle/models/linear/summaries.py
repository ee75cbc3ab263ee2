"""`summary` of a linear or generalised linear fit."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import number
from rstyle.errors import RError, warn
from rstyle.generics import summary
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.linear_fit import LinearFit
from rstyle.models.linear.result import Regression, present
from rstyle.models.linear.tails import quotient, two_sided
from rstyle.objects import Matrix, Vector
from rstyle.results import Result

_T_COLUMNS = pd.Index(["Estimate", "Std. Error", "t value", "Pr(>|t|)"], dtype=object)
_Z_COLUMNS = pd.Index(["Estimate", "Std. Error", "z value", "Pr(>|z|)"], dtype=object)
_PERFECT_FIT = 1e-30


def coefficient_table(names: pd.Index, estimates: np.ndarray, errors: Any, df: float) -> Matrix:
    """Estimates and their standard errors, tested against zero; by z if `df` is infinite."""
    statistics = quotient(estimates, errors)
    values = np.array([estimates, errors, statistics, two_sided(statistics, df)]).T
    return Matrix(values, "double", [names, _Z_COLUMNS if df == np.inf else _T_COLUMNS])


def fit_table(fit: Regression, dispersion: float, df: float) -> Matrix:
    """The table of a fit's estimable coefficients."""
    solution = fit.solution
    errors = np.hypot.reduce(solution.inverse, axis=1, initial=0.0) * np.sqrt(dispersion)
    names = fit.spec.estimable_names(solution)
    return coefficient_table(names, fit.beta[solution.kept], errors, df)


@dataclass(frozen=True, repr=False, eq=False)
class Summary(Result):
    """What both summaries hold. Components that are the fit's own are read from it."""

    regression: Any
    coefficients: Matrix
    dispersion: float
    with_correlation: bool

    @property
    def aliased(self) -> Vector:
        return Vector(self.regression.solution.aliased, "logical", self.regression.spec.names)

    @property
    def df(self) -> Vector:
        fit = self.regression
        return Vector(np.array([fit.rank, fit.df_residual, len(fit.beta)]))

    @property
    def cov_unscaled(self) -> Matrix:
        fit = self.regression
        return fit.per_coefficient_pair(fit.solution.unscaled_covariance)

    @property
    def correlation(self) -> Matrix | None:
        if not self.with_correlation:
            return None
        return self.regression.per_coefficient_pair(self.regression.solution.correlation)


def _from_fit(name: str) -> Any:
    return property(lambda self: getattr(self.regression, name))


@dataclass(frozen=True, repr=False, eq=False)
class LinearSummary(Summary):
    """The summary of an `lm` fit."""

    r_class = "summary.lm"
    call, terms, weights, na_action = map(_from_fit, ("call", "terms", "weights", "na_action"))

    @property
    def residuals(self) -> Vector:
        return self.regression.per_row(self.regression.pearson_residuals().copy())

    @property
    def sigma(self) -> float:
        return float(np.sqrt(self.dispersion))

    @property
    def _model_df(self) -> int:
        return max(self.regression.rank - self.regression.spec.intercept, 0)

    @property
    def _explained(self) -> float:
        effects = self.regression.solution.effects[int(self.regression.spec.intercept) :]
        return effects @ effects

    @property
    def r_squared(self) -> float:
        total = self._explained + self.regression.deviance
        return float(quotient(self._explained, total)) if self._model_df else 0.0

    @property
    def adj_r_squared(self) -> float:
        fit = self.regression
        unexplained = (1 - self.r_squared) * (fit.observations - fit.spec.intercept)
        return 1 - float(quotient(unexplained, fit.df_residual)) if self._model_df else 0.0

    @property
    def fstatistic(self) -> Vector | None:
        if not self._model_df:
            return None
        value = quotient(self._explained / self._model_df, self.dispersion)
        cells = np.array([value, self._model_df, self.regression.df_residual])
        return Vector(cells, "double", ["value", "numdf", "dendf"])

    def component_names(self) -> tuple[str, ...]:
        return present(
            self,
            "call terms weights? residuals coefficients aliased sigma df r.squared adj.r.squared "
            "fstatistic? cov.unscaled correlation? na.action?",
        )


@dataclass(frozen=True, repr=False, eq=False)
class GlmSummary(Summary):
    """The summary of a `glm` fit."""

    r_class = "summary.glm"
    call, terms, family, deviance = map(_from_fit, ("call", "terms", "family", "deviance"))
    aic, contrasts, iter, na_action = map(_from_fit, ("aic", "contrasts", "iter", "na_action"))
    df_residual, df_null = map(_from_fit, ("df_residual", "df_null"))
    null_deviance = _from_fit("null_deviance")

    @property
    def deviance_resid(self) -> Vector:
        return self.regression.spec.padded(self.regression.deviance_residuals())

    @property
    def cov_scaled(self) -> Matrix:
        return self.cov_unscaled * self.dispersion

    def component_names(self) -> tuple[str, ...]:
        return present(
            self,
            "call terms family deviance aic contrasts? df.residual null.deviance df.null iter "
            "na.action? deviance.resid coefficients aliased dispersion df cov.unscaled cov.scaled "
            "correlation?",
        )


@summary.register
def summarise_linear(object: LinearFit, correlation: bool = False) -> LinearSummary:
    effects = object.solution.effects
    if object.dispersion * object.observations < _PERFECT_FIT * (effects @ effects):
        warn("essentially perfect fit: summary may be unreliable")
    table = fit_table(object, object.dispersion, object.df_residual)
    return LinearSummary(object, table, object.dispersion, bool(correlation))


@summary.register
def _summarise_glm(
    object: GlmFit, dispersion: float | None = None, correlation: bool = False
) -> GlmSummary:
    scale, df = chosen_dispersion(object, dispersion)
    return GlmSummary(object, fit_table(object, scale, df), scale, bool(correlation))


def chosen_dispersion(fit: Regression, dispersion: Any) -> tuple[float, float]:
    """The dispersion that the user gave or else the fit's, with its degrees of freedom."""
    if dispersion is None:
        return fit.dispersion, fit.test_df
    if not (number(dispersion, "dispersion") > 0):
        raise RError(f"the dispersion must be one positive number, not {dispersion!r}")
    return float(dispersion), np.inf
