"""`summary` of a linear model, and what that of a generalised one shares with it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import number
from rstyle.errors import RError, warn
from rstyle.format.nan import quotient
from rstyle.generics import summary
from rstyle.models.core.p_values import two_sided
from rstyle.models.lm.regression import Regression, available_components
from rstyle.models.lm.result import LinearFit
from rstyle.objects import Matrix, Vector
from rstyle.results import Result

_T_COLUMNS = pd.Index(["Estimate", "Std. Error", "t value", "Pr(>|t|)"], dtype=object)
_Z_COLUMNS = pd.Index(["Estimate", "Std. Error", "z value", "Pr(>|z|)"], dtype=object)
_PERFECT_FIT = 1e-30


def coefficient_table(
    names: pd.Index, estimates: np.ndarray, std_errors: np.ndarray, df: float
) -> Matrix:
    """Estimates and their standard errors, tested against zero; by z if `df` is infinite."""
    statistics = quotient(estimates, std_errors)
    values = np.array([estimates, std_errors, statistics, two_sided(statistics, df)]).T
    return Matrix(values, "double", [names, _Z_COLUMNS if df == np.inf else _T_COLUMNS])


def fit_table(fit: Regression, dispersion: float, df: float) -> Matrix:
    """The table of a fit's estimable coefficients."""
    solution = fit.solution
    std_errors = np.hypot.reduce(solution.inverse, axis=1, initial=0.0) * np.sqrt(dispersion)
    names = fit.training.estimable_names(solution)
    return coefficient_table(names, fit.beta[solution.kept], std_errors, df)


@dataclass(frozen=True, repr=False, eq=False)
class Summary(Result):
    """What both summaries hold. Components that are the fit's own are read from it."""

    regression: Any
    coefficients: Matrix
    dispersion: float
    with_correlation: bool

    @property
    def aliased(self) -> Vector:
        return Vector(self.regression.solution.aliased, "logical", self.regression.training.names)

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


def from_fit(name: str) -> Any:
    """A component of a summary that is the fit's own."""
    return property(lambda self: getattr(self.regression, name))


@dataclass(frozen=True, repr=False, eq=False)
class LinearSummary(Summary):
    """The summary of an `lm` fit."""

    r_class = "summary.lm"
    call, terms, weights, na_action = map(from_fit, ("call", "terms", "weights", "na_action"))

    @property
    def residuals(self) -> Vector:
        return self.regression.named_by_row(self.regression.pearson_residuals().copy())

    @property
    def sigma(self) -> float:
        return float(np.sqrt(self.dispersion))

    @property
    def _model_df(self) -> int:
        return max(self.regression.rank - self.regression.training.has_intercept, 0)

    @property
    def _explained(self) -> float:
        effects = self.regression.solution.effects[int(self.regression.training.has_intercept) :]
        return effects @ effects

    @property
    def r_squared(self) -> float:
        total = self._explained + self.regression.deviance
        return float(quotient(self._explained, total)) if self._model_df else 0.0

    @property
    def adj_r_squared(self) -> float:
        fit = self.regression
        unexplained = (1 - self.r_squared) * (fit.observations - fit.training.has_intercept)
        return 1 - float(quotient(unexplained, fit.df_residual)) if self._model_df else 0.0

    @property
    def fstatistic(self) -> Vector | None:
        if not self._model_df:
            return None
        value = quotient(self._explained / self._model_df, self.dispersion)
        cells = np.array([value, self._model_df, self.regression.df_residual])
        return Vector(cells, "double", ["value", "numdf", "dendf"])

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "call terms weights? residuals coefficients aliased sigma df r.squared adj.r.squared "
            "fstatistic? cov.unscaled correlation? na.action?",
        )


@summary.register
def summarise_linear(object: LinearFit, correlation: bool = False) -> LinearSummary:
    """The table of `coefficients`, with `sigma`, `r_squared`, `adj_r_squared` and `fstatistic`.

    correlation : bool
        Whether to show the correlations of the estimates.
    """
    effects, dispersion = object.solution.effects, object.dispersion
    if dispersion * object.observations < _PERFECT_FIT * (effects @ effects):
        warn("essentially perfect fit: summary may be unreliable")
    table = fit_table(object, dispersion, object.df_residual)
    return LinearSummary(object, table, dispersion, bool(correlation))


def chosen_dispersion(fit: Regression, dispersion: float | None) -> tuple[float, float]:
    """The dispersion that the user gave or else the fit's, with its degrees of freedom."""
    if dispersion is None:
        return fit.dispersion, fit.test_df
    if not (number(dispersion, "dispersion") > 0):
        raise RError(f"the dispersion must be one positive number, not {dispersion!r}")
    return float(dispersion), np.inf


def summary_lm(object: LinearFit, correlation: bool = False) -> LinearSummary:
    """The summary by coefficient, even for a fit from `aov`.

    Parameters
    ----------
    object : fit
        From `lm` or `aov`.
    correlation : bool, default False
        Whether to show the correlations of the estimates.

    Returns
    -------
    LinearSummary
        As `summary` gives for a fit from `lm`.

    Examples
    --------
    >>> round(summary_lm(aov("breaks ~ wool", data("warpbreaks"))).r_squared, 4)
    0.0488
    """
    if not isinstance(object, LinearFit):
        raise RError("summary_lm() needs a fit from lm or aov")
    return summarise_linear(object, correlation)
