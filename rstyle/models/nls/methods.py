"""Predictions and inference from a nonlinear least-squares fit."""

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.format.nan import quotient
from rstyle.format.numbers import number_label
from rstyle.format.rounding import round_decimals
from rstyle.formulas.accessors import formula
from rstyle.formulas.notation import Formula
from rstyle.generics import (
    anova,
    coef,
    confint,
    deviance,
    fitted,
    logLik,
    predict,
    residuals,
    vcov,
)
from rstyle.models.anova.anova import NestedFits, comparison_table, with_same_response
from rstyle.models.anova.table import AnovaTable
from rstyle.models.core.confint import chosen_positions, tail_percents
from rstyle.models.core.loglik import LogLik
from rstyle.models.core.p_values import critical_value, f_tail
from rstyle.models.glm.confint import profile_limits
from rstyle.models.glm.extractors import weights
from rstyle.models.lm.loglik import n_log_variance
from rstyle.models.lm.result import LinearFit
from rstyle.models.nls.result import NlsFit, least_squares_problem
from rstyle.numerics.nonlinear_least_squares import profile
from rstyle.numerics.progress import with_progress
from rstyle.objects import Matrix, Vector
from rstyle.typing import DataLike, VectorLike


@predict.register
def _predict(object: NlsFit, newdata: DataLike | None = None) -> Vector:
    """The right side of the formula at the estimates. As in R, there are no intervals."""
    if newdata is None:
        return _own_rows(object, object.estimate.fitted.copy())
    if not object.mean.variables:
        raise RError("the formula has no plain variable that 'newdata' could replace")
    return object.predict_response(object.training.read(newdata))


@fitted.register
def _fitted(object: NlsFit) -> Vector:
    return _own_rows(object, object.estimate.fitted.copy(), "Fitted values")


@residuals.register
def _residuals(object: NlsFit, type: str = "response") -> Vector:
    """The response less the fit.

    type : {"response", "pearson"}
        Pearson residuals are weighted, and divided by the residual standard error.
    """
    if match_arg(type, ["response", "pearson"], "type") == "response":
        return _own_rows(object, object.response_residuals, "Residuals")
    standardised = quotient(object.weighted_residuals, np.sqrt(object.variance))
    return _own_rows(object, standardised, "Standardized residuals")


def _own_rows(fit: NlsFit, values: np.ndarray, label: str | None = None) -> Vector:
    padded = fit.training.per_row(values).values
    return Vector(padded, "double", attributes={"label": label} if label else None)


@coef.register
def _coef(object: NlsFit) -> Vector:
    return object.coefficients


@deviance.register
def _deviance(object: NlsFit) -> float:
    return object.estimate.deviance


@formula.register
def _formula(x: NlsFit) -> Formula:
    return x.mean.formula


@weights.register
def _weights(object: NlsFit) -> Vector | None:
    return object.weights


@vcov.register
def _vcov(object: NlsFit) -> Matrix:
    return object.cov_unscaled * object.variance


@logLik.register
def _log_likelihood(object: NlsFit) -> LogLik:
    rows, given = object.training.observations, object.training.weights
    value = -(n_log_variance(object.estimate.deviance, rows) + rows * (np.log(2 * np.pi) + 1)) / 2
    if given is not None:
        value += np.log(given[given > 0]).sum() / 2
    return LogLik(value, len(object.names) + 1, rows)


@confint.register
def _confint(
    object: NlsFit, parm: VectorLike | None = None, level: float = 0.95
) -> Matrix | Vector:
    """Intervals from the profile of the sum of squares; NA where it does not rise far enough."""
    estimate, df = object.estimate, object.df_residual
    if estimate.stop_code or not object.variance > 0:
        raise RError("only a fit that converged, and has residuals, can be profiled")
    if np.isfinite(object.settings.bounds).any():
        raise RError("a fit within bounds cannot be profiled; use confint_default")
    chosen, cutoff = chosen_positions(object.names, parm, "parameter"), critical_value(level, df)
    problem = least_squares_problem(object.training, object.mean, object.settings)
    problem = problem._replace(control=problem.control._replace(printEval=False))
    reach, limits = critical_value(1 - (1 - level) / 4, df), np.full((len(chosen), 2), np.nan)
    for row, position in enumerate(with_progress(chosen, "profiles", len(chosen))):
        points = profile(problem, estimate, position, object.variance, reach)
        values, roots = np.array(sorted([(estimate.par[position], 0.0), *points])).T
        limits[row] = profile_limits(values, roots, cutoff)
    percents = [f"{number_label(each)}%" for each in round_decimals(tail_percents(level), 1)]
    if len(chosen) == 1:
        return Vector(limits[0], "double", percents)
    return Matrix(limits, "double", [[object.names[i] for i in chosen], percents])


@anova.register
def _anova(object: NlsFit, *others: NlsFit | LinearFit) -> AnovaTable:
    """Each fit against the one before, on the residual variance of the larger of the two."""
    if not others or not all(isinstance(fit, NlsFit | LinearFit) for fit in others):
        raise RError("anova() of an nls fit needs other fits from nls or lm to compare it with")
    fits = with_same_response([object, *others])
    nested = NestedFits.of([fit.df_residual for fit in fits], [deviance(fit) for fit in fits])
    nested.reductions[nested.df == 0] = 0  # As in R: such fits are not nested.
    larger = np.arange(len(fits)) - (nested.df < 0)
    variances = quotient(nested.deviances, nested.residual_df)[larger]
    f = np.where(
        nested.df == 0, np.nan, quotient(quotient(nested.reductions, nested.df), variances)
    )
    columns = dict(zip(("Res.Df", "Res.Sum Sq", "Df", "Sum Sq"), nested))
    tests = {"F value": f, "Pr(>F)": f_tail(f, np.abs(nested.df), nested.residual_df[larger])}
    return comparison_table("Variance", [formula(fit).text for fit in fits], columns | tests)
