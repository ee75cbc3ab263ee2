"""The functions that read one thing from a fit."""

import numpy as np

from rstyle import generics
from rstyle.base import colnames, labels
from rstyle.base.arguments import flag, text_vector
from rstyle.errors import match_arg
from rstyle.format.nan import quotient
from rstyle.models.core import Fit
from rstyle.models.lm.predict import term_contributions
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.models.lm.summary import Summary, chosen_dispersion
from rstyle.objects import Matrix, Vector, as_vector
from rstyle.typing import DataLike, MatrixLike

_RESIDUAL_TYPES = ["deviance", "pearson", "working", "response", "partial"]


@generics.coef.register
def _coef(object: Regression, complete: bool | None = None) -> Vector:
    if object.reports_aliased if complete is None else complete:
        return object.coefficients
    return object.coefficients.at(object.solution.kept)


@generics.coef.register
def _coef_table(object: Summary) -> Matrix:
    return object.coefficients.copy()


@generics.fitted.register
def _fitted(object: Regression) -> Vector | Matrix:
    return object.training.per_row(object.mu.copy())


@generics.residuals.register
def _residuals(object: Regression, type: str | None = None) -> Vector | Matrix:
    """One residual for each row.

    type : {"deviance", "pearson", "working", "response", "partial"}
        By default "working" for lm and "deviance" for glm. "partial" gives a column a term.
    """
    match match_arg(object.usual_residuals if type is None else type, _RESIDUAL_TYPES, "type"):
        case "deviance":
            values = object.deviance_residuals()
        case "pearson":
            values = object.pearson_residuals()
        case "response":
            values = object.observed - object.mu
        case "partial":
            return term_contributions(object) + object.training.per_row(object.working_residuals)
        case _:
            values = object.working_residuals
    return object.training.per_row(values.copy())


@generics.residuals.register
def _summary_residuals(object: Summary) -> Vector:
    return object["residuals"]


@generics.vcov.register
def _vcov(
    object: Regression, complete: bool | None = None, dispersion: float | None = None
) -> Matrix:
    solution = object.solution
    covariance = solution.unscaled_covariance * chosen_dispersion(object, dispersion)[0]
    if not (object.reports_aliased if complete is None else complete):
        return object.per_coefficient_pair(covariance)
    full = np.full((solution.columns, solution.columns), np.nan)
    full[np.ix_(solution.kept, solution.kept)] = covariance
    return Matrix(full, "double", [object.training.names, object.training.names])


@generics.vcov.register
def _summary_vcov(object: Summary, complete: bool = True) -> Matrix:
    return _vcov(object.regression, complete, object.dispersion)


@generics.deviance.register
def _deviance(object: Regression) -> float:
    return object.deviance


@generics.nobs.register
def _nobs(object: Regression) -> int:
    return object.observations


def df_residual(object: Fit) -> int:
    """A fit's residual degrees of freedom.

    Parameters
    ----------
    object : fit
        Any fit that has that component.

    Returns
    -------
    int
        The rows that have weight, less the coefficients estimated.

    Examples
    --------
    >>> df_residual(lm("dist ~ speed", data("cars")))
    48
    """
    return generics.component(df_residual, object, "df.residual")


@generics.generic_function
def sigma(object: Fit) -> float | Vector:
    """The residual standard deviation: for a `glm`, the root of the dispersion.

    Parameters
    ----------
    object : fit
        Any fit that has a deviance and residual degrees of freedom.

    Returns
    -------
    float or Vector
        A value for each response.

    Examples
    --------
    >>> round(sigma(lm("dist ~ speed", data("cars"))), 2)
    15.38
    """
    if isinstance(object, Regression):
        return float(np.sqrt(object.dispersion))
    variance = quotient(np.asarray(squares := generics.deviance(object)), df_residual(object))
    root = np.sqrt(variance)
    return squares.with_values(root) if isinstance(squares, Vector) else float(root)


def effects(object: Regression) -> Vector:
    """The response along each orthogonalised column of the design, then along the residuals.

    Parameters
    ----------
    object : fit
        From `lm`, `glm` or `aov`.

    Returns
    -------
    Vector
        A value for each row that has weight. The first are named after the coefficients.

    Examples
    --------
    >>> effects(lm("dist ~ speed", data("cars"))).r[1:2]
    (Intercept)       speed
      -303.9145    145.5523
    """
    require_regression(object, "effects")
    found = object.effects
    found.attributes |= {"assign": object.assign, "class": "coef"}
    return found


@labels.register
def _labels(object: Regression) -> Vector:
    """A regression gives the terms that have a coefficient."""
    used = np.unique(object.training.assign[~object.solution.aliased])
    return text_vector(object.training.labels[term - 1] for term in used[used > 0])


def weighted_residuals(obj: Regression, drop0: bool = True) -> Vector:
    """The deviance residuals, which for `lm` are scaled by the roots of the weights.

    With `drop0`, rows of no weight are left out.

    >>> length(weighted_residuals(lm("dist ~ speed", data("cars"), weights="speed - 4")))
    48
    """
    require_regression(obj, "weighted_residuals")
    values = as_vector(obj.training.per_row(obj.deviance_residuals().copy()))
    if obj.prior is None or not flag(drop0, "drop0"):
        return values
    return values.at(np.flatnonzero(obj.training.per_row(obj.prior.copy()).values != 0))


def variable_names(object: Regression | DataLike | MatrixLike, full: bool = False) -> Vector | None:
    """The names of a frame's columns, or of a fit's; with `full`, the aliased ones come last.

    >>> variable_names(lm("dist ~ speed", data("cars")))
    [1] "(Intercept)" "speed"
    """
    if not isinstance(object, Regression):
        return colnames(object)
    order = np.argsort(object.solution.aliased, kind="stable")
    return text_vector(object.training.names).at(
        order[: None if flag(full, "full") else object.rank]
    )
