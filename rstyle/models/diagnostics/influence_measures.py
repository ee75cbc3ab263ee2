"""How much each observation sways a fit: leverage, and what deleting it would change."""

from functools import cached_property
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.dispatch import generic_function
from rstyle.errors import RError, match_arg
from rstyle.format.nan import NaN, quotient
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.predict import unit_variances
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.numerics.regression.blocks import by_rows
from rstyle.numerics.regression.links import EPSILON
from rstyle.objects import Matrix, RList, Vector


class Influence:
    """The deletion statistics of a fit, as plain arrays over all its rows.

    Each is NaN where it is undefined, as for a row of leverage one.
    """

    def __init__(self, fit: Regression, function: str, infl: RList | None = None) -> None:
        require_regression(fit, function)
        self.fit = fit
        if infl is not None:
            self._adopt(infl)

    def _adopt(self, infl: RList) -> None:
        """Take the leverages, sigmas and residuals from a result of `influence`."""
        rows = doubles(self.labelled(np.arange(len(self.residuals), dtype=float)))
        kind = "dev.res" if isinstance(self.fit, GlmFit) else "wt.res"
        for name, part in {"hat": "hat", "sigma": "sigma", "residuals": kind}.items():
            if not isinstance(infl, RList) or len(given := doubles(infl[part])) != len(rows):
                raise RError("'infl' must be the result of influence() for the same model")
            own = vars(self)[name] = np.zeros(len(self.residuals))
            own[rows[~np.isnan(rows)].astype(np.intp)] = given[~np.isnan(rows)]

    @cached_property
    def hat(self) -> np.ndarray:
        fit = self.fit
        hat = unit_variances(fit, fit.training.matrix)
        if fit.working_weights is not None:
            hat *= fit.working_weights
        hat[hat > 1 - 10 * EPSILON * max(fit.solution.condition, 1.0)] = 1.0
        return hat

    @cached_property
    def residuals(self) -> np.ndarray:
        return self.fit.deviance_residuals()

    @cached_property
    def _deleted_residuals(self) -> np.ndarray:
        """What each residual would be in a fit without its row; zero at leverage one."""
        return self.residuals / np.where(self.hat < 1, 1 - self.hat, np.inf)

    @cached_property
    def sigma(self) -> np.ndarray:
        """The residual standard deviation without each row."""
        squares = self.residuals @ self.residuals - self.residuals * self._deleted_residuals
        with np.errstate(all="ignore"):
            return _defined(np.sqrt(squares / (self.fit.df_residual - 1)))

    @property
    def overall_sigma(self) -> float:
        """What deleting a row that is not in the fit would leave."""
        return float(np.sqrt(quotient(self.fit.deviance, self.fit.df_residual)))

    def standardised(
        self, residuals: np.ndarray, sd: float | np.ndarray | None = None
    ) -> np.ndarray:
        with np.errstate(all="ignore"):
            sd = np.sqrt(self.fit.dispersion) if sd is None else sd
            return _defined(residuals / (sd * np.sqrt(1 - self.hat)))

    def studentised(self) -> np.ndarray:
        fit = self.fit
        if not isinstance(fit, GlmFit):
            return self.standardised(self.residuals, self.sigma)
        pearson = self.standardised(fit.pearson_residuals(), 1.0)
        blend = np.copysign(np.sqrt(self.residuals**2 + self.hat * pearson**2), self.residuals)
        with np.errstate(all="ignore"):
            return _defined(blend if fit.family.has_unit_dispersion else blend / self.sigma)

    def cooks(self) -> np.ndarray:
        pearson = self.standardised(self.fit.pearson_residuals())
        with np.errstate(all="ignore"):
            return _defined(pearson**2 * self.hat / ((1 - self.hat) * self.fit.rank))

    def fit_changes(self) -> np.ndarray:
        with np.errstate(all="ignore"):
            leverage = np.sqrt(self.hat / (1 - self.hat))
            return _defined(self.standardised(self.residuals, self.sigma) * leverage)

    def covariance_ratios(self) -> np.ndarray:
        df, student = self.fit.df_residual, self.standardised(self.residuals, self.sigma)
        with np.errstate(all="ignore"):
            return _defined(1 / ((1 - self.hat) * ((df - 1 + student**2) / df) ** self.fit.rank))

    def coefficient_changes(self) -> np.ndarray:
        fit, deleted = self.fit, self._deleted_residuals
        if fit.working_weights is not None:
            deleted = deleted * np.sqrt(fit.working_weights)
        to_basis, inverse = fit.solution.to_basis, fit.solution.inverse
        return (
            by_rows(lambda block: block @ to_basis @ inverse.T, fit.training.matrix)
            * deleted[:, None]
        )

    def scaled_coefficient_changes(self) -> np.ndarray:
        std_errors = np.sqrt(self.fit.solution.unscaled_covariance.diagonal())
        with np.errstate(all="ignore"):
            return _defined(self.coefficient_changes() / np.outer(self.sigma, std_errors))

    def labelled(self, values: np.ndarray, fill: float = np.nan) -> Any:
        """Under the rows' names, less rows of no weight and with `fill` for excluded rows."""
        fit = self.fit
        columns = fit.training.estimable_names(fit.solution) if values.ndim > 1 else None
        result = fit.training.per_row(values, columns, fill)
        if fit.prior is None or fit.observations == len(values):
            return result
        weighted = np.flatnonzero(fit.training.per_row(fit.prior).values != 0) + 1
        return result.r[weighted] if columns is None else result.r(drop=False)[weighted, :]


def _defined(values: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(values), values, NaN)


@generic_function
def hatvalues(model: Regression, infl: RList | None = None) -> Vector:
    """Each row's leverage: the diagonal of the hat matrix.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`.
    infl : list, optional
        The result of `influence(model)`, if you have it.

    Returns
    -------
    Vector
        A value for each row that has weight.

    Examples
    --------
    >>> round(sum(hatvalues(lm("dist ~ speed", data("cars")))), 6)
    2.0
    """
    influence = Influence(model, "hatvalues", infl)
    return influence.labelled(influence.hat, 0.0)


def rstandard(model: Regression, infl: RList | None = None, *, type: str | None = None) -> Vector:
    """Standardised residuals: each scaled to unit variance.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`.
    infl : list, optional
        The result of `influence(model)`, if you have it.
    type : str, optional
        For `lm`, "sd.1" (the default) or "predictive"; for `glm`, "deviance" (the default) or
        "pearson".

    Returns
    -------
    Vector
        A value for each row that has weight.

    Examples
    --------
    >>> rstandard(lm("dist ~ speed", data("cars"))).r[1:2]
            1         2
    0.2660415 0.8189327
    """
    influence = Influence(model, "rstandard", infl)
    types = ["deviance", "pearson"] if isinstance(model, GlmFit) else ["sd.1", "predictive"]
    chosen = match_arg(type or types[0], types, "type")
    residuals = model.pearson_residuals() if chosen == "pearson" else influence.residuals
    sd = np.sqrt(1 - influence.hat) if chosen == "predictive" else None
    return influence.labelled(influence.standardised(residuals, sd))


def rstudent(model: Regression, infl: RList | None = None) -> Vector:
    """Residuals, each standardised by a fit without its own row.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`.
    infl : list, optional
        The result of `influence(model)`, if you have it.

    Returns
    -------
    Vector
        A value for each row that has weight.

    Examples
    --------
    >>> rstudent(lm("dist ~ speed", data("cars"))).r[49]
          49
    3.184993
    """
    influence = Influence(model, "rstudent", infl)
    return influence.labelled(influence.studentised())


def cooks_distance(model: Regression, infl: RList | None = None) -> Vector:
    """How far all the coefficients move when each row is deleted.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`.
    infl : list, optional
        The result of `influence(model)`, if you have it.

    Returns
    -------
    Vector
        A value for each row that has weight.

    Examples
    --------
    >>> cooks_distance(lm("dist ~ speed", data("cars"))).r[49]
           49
    0.3403959
    """
    influence = Influence(model, "cooks_distance", infl)
    return influence.labelled(influence.cooks())


def dffits(model: Regression, infl: RList | None = None) -> Vector:
    """How many standard errors each fitted value moves when its row is deleted.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`.
    infl : list, optional
        The result of `influence(model)`, if you have it.

    Returns
    -------
    Vector
        A value for each row that has weight.

    Examples
    --------
    >>> round(dffits(lm("dist ~ speed", data("cars"))).r[49], 2)
     49
    0.9
    """
    influence = Influence(model, "dffits", infl)
    return influence.labelled(influence.fit_changes())


def covratio(model: Regression, infl: RList | None = None) -> Vector:
    """The factor by which deleting each row changes the determinant of `vcov`.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`.
    infl : list, optional
        The result of `influence(model)`, if you have it.

    Returns
    -------
    Vector
        A value for each row that has weight.

    Examples
    --------
    >>> round(covratio(lm("dist ~ speed", data("cars"))).r[49], 2)
      49
    0.76
    """
    influence = Influence(model, "covratio", infl)
    return influence.labelled(influence.covariance_ratios())


def dfbeta(model: Regression, infl: RList | None = None) -> Matrix:
    """How much each row adds to each coefficient.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`.
    infl : list, optional
        The result of `influence(model)`, if you have it.

    Returns
    -------
    Matrix
        A row for each row that has weight, and a column for each coefficient.

    Examples
    --------
    >>> round(dfbeta(lm("dist ~ speed", data("cars"))).r[49, :], 2)
    (Intercept)       speed
          -3.58        0.29
    """
    influence = Influence(model, "dfbeta", infl)
    return influence.labelled(influence.coefficient_changes(), 0.0)


def dfbetas(model: Regression, infl: RList | None = None) -> Matrix:
    """`dfbeta` in standard errors.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`.
    infl : list, optional
        The result of `influence(model)`, if you have it.

    Returns
    -------
    Matrix
        A row for each row that has weight, and a column for each coefficient.

    Examples
    --------
    >>> round(dfbetas(lm("dist ~ speed", data("cars"))).r[49, :], 2)
    (Intercept)       speed
          -0.58        0.77
    """
    influence = Influence(model, "dfbetas", infl)
    return influence.labelled(influence.scaled_coefficient_changes(), 0.0)


def lm_influence(model: Regression, do_coef: bool = True) -> RList:
    """The leverages, coefficient changes, deleted sigmas and residuals behind the diagnostics.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`.
    do_coef : bool, default True
        Whether to compute the changes in the coefficients.

    Returns
    -------
    list
        `hat`, `coefficients`, `sigma` and `wt_res`.

    Examples
    --------
    >>> names(lm_influence(lm("dist ~ speed", data("cars"))))
    [1] "hat"          "coefficients" "sigma"        "wt.res"
    """
    influence = Influence(model, "lm_influence")
    parts = {"hat": influence.labelled(influence.hat, 0.0)}
    if do_coef:
        parts["coefficients"] = influence.labelled(influence.coefficient_changes(), 0.0)
    parts["sigma"] = influence.labelled(influence.sigma, influence.overall_sigma)
    return RList(parts | {"wt.res": influence.labelled(influence.residuals.copy())})


def influence(model: Regression, do_coef: bool = True) -> RList:
    """`lm_influence`, with deviance and Pearson residuals for a `glm`.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`.
    do_coef : bool, default True
        Whether to compute the changes in the coefficients.

    Returns
    -------
    list
        As from `lm_influence`; for a `glm`, with `dev_res` and `pear_res` in place of `wt_res`.

    Examples
    --------
    >>> names(influence(glm("am ~ wt", binomial, data("mtcars")), do_coef=False))
    [1] "hat"      "sigma"    "dev.res"  "pear.res"
    """
    parts = dict(lm_influence(model, do_coef).items())
    if isinstance(model, GlmFit):
        parts["dev.res"] = parts.pop("wt.res")
        parts["pear.res"] = Influence(model, "influence").labelled(model.pearson_residuals())
    return RList(parts)
