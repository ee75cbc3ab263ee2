"""R's generic functions. Each kind of result registers its own method."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.dispatch import UnknownArgument as UnknownArgument
from rstyle.dispatch import generic_function as generic_function
from rstyle.errors import RError
from rstyle.objects import Factor, RList, Vector, as_r
from rstyle.objects.convert import describe
from rstyle.topics import declare_topic

__all__ = [
    "AIC",
    "BIC",
    "anova",
    "augment",
    "coef",
    "coefficients",
    "confint",
    "deviance",
    "fitted",
    "fitted_values",
    "glance",
    "logLik",
    "nobs",
    "predict",
    "resid",
    "residuals",
    "summary",
    "tidy",
    "update",
    "vcov",
]

declare_topic(__name__, "Generic functions", packages=["broom"], invisible=["plot", "text"])


def _retry_as_r_value(
    generic: Any, x: object, args: tuple[object, ...], kwargs: dict[str, object]
) -> Any:
    """Try again with plain data as an R value; failing that, say what was given."""
    value = as_r(x)
    if generic.dispatch(type(value)) is not generic.dispatch(object):
        return generic(value, *args, **kwargs)
    raise RError(f"{generic.__name__}() has no method for {describe(value)}")


def component(generic: Any, x: object, name: str) -> Any:
    """R's default for the extractors: the component of that name."""
    holder = as_r(x)
    if name in (x.component_names() if hasattr(x, "component_names") else ()) or (
        isinstance(holder, RList) and name in holder
    ):
        return holder[name]
    raise RError(f"{generic.__name__}() has no method for {describe(as_r(x))}")


@generic_function
def summary(object: object, *args: object, **kwargs: object) -> Any:
    """R's summary of a fit, a frame, a vector, a factor or a table.

    Parameters
    ----------
    object : fit or data
        What to summarise.
    *args, **kwargs
        The arguments of its method, as listed under Methods.

    Returns
    -------
    object
        It prints as R's summary does. That of a fit has components, such as `coefficients`.

    Examples
    --------
    >>> summary(c(1, 2, 6))
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
        1.0     1.5     2.0     3.0     4.0     6.0
    """
    return _retry_as_r_value(summary, object, args, kwargs)


@generic_function
def predict(object: object, *args: object, **kwargs: object) -> Any:
    """A fit's predictions: one for each row of `newdata`, or else for the rows it was fitted to.

    Parameters
    ----------
    object : fit
        The model.
    newdata : frame, optional
        The rows to predict. It must have every predictor, and no new level of a factor.
    *args, **kwargs
        The arguments of its method, as listed under Methods.

    Returns
    -------
    Vector, Factor, Matrix or RList
        As the model and its `type` decide.

    Examples
    --------
    >>> predict(lm("dist ~ speed", data("cars")), data_frame(speed=[10, 20]))
           1        2
    21.74499 61.06908
    """
    return _retry_as_r_value(predict, object, args, kwargs)


@generic_function
def coef(object: object, *args: object, **kwargs: object) -> Any:
    """A fit's coefficients, or a summary's table of them.

    Parameters
    ----------
    object : fit
        The model.
    *args, **kwargs
        The arguments of its method, as listed under Methods.

    Returns
    -------
    Vector or Matrix
        Under the names of the model matrix's columns.

    Examples
    --------
    >>> coef(lm("dist ~ speed", data("cars")))
    (Intercept)       speed
     -17.579095    3.932409
    """
    if args or kwargs:
        raise UnknownArgument(f"coef() takes no other argument for {describe(as_r(object))}")
    return component(coef, object, "coefficients")


@generic_function
def fitted(object: object, *args: object, **kwargs: object) -> Any:
    """A fit's fitted values.

    Parameters
    ----------
    object : fit
        The model.
    *args, **kwargs
        The arguments of its method, as listed under Methods.

    Returns
    -------
    Vector or Matrix
        One for each row; after `na_exclude`, NA for the rows that were dropped.

    Examples
    --------
    >>> fitted(lm("dist ~ speed", data("cars"))).r[1:2]
           1        2
    -1.84946 -1.84946
    """
    return _retry_as_r_value(fitted, object, args, kwargs)


@fitted.register
def _fitted_of_list(object: RList) -> object:
    return component(fitted, object, "fitted.values")


@generic_function
def residuals(object: object, *args: object, **kwargs: object) -> Any:
    """A fit's residuals, of the `type` asked for.

    Parameters
    ----------
    object : fit
        The model.
    *args, **kwargs
        The arguments of its method, as listed under Methods.

    Returns
    -------
    Vector or Matrix
        One for each row; after `na_exclude`, NA for the rows that were dropped.

    Examples
    --------
    >>> residuals(lm("dist ~ speed", data("cars"))).r[1:2]
           1        2
     3.84946 11.84946
    """
    return _retry_as_r_value(residuals, object, args, kwargs)


@residuals.register
def _residuals_of_list(object: RList) -> object:
    return component(residuals, object, "residuals")


@generic_function
def vcov(object: object, *args: object, **kwargs: object) -> Any:
    """The covariance matrix of a fit's coefficients.

    Parameters
    ----------
    object : fit
        The model.
    *args, **kwargs
        The arguments of its method, as listed under Methods.

    Returns
    -------
    Matrix
        A row and a column for each coefficient.

    Examples
    --------
    >>> round(vcov(lm("dist ~ speed", data("cars"))), 2)
                (Intercept) speed
    (Intercept)       45.68 -2.66
    speed             -2.66  0.17
    """
    return _retry_as_r_value(vcov, object, args, kwargs)


@generic_function
def confint(object: object, *args: object, **kwargs: object) -> Any:
    """Confidence intervals for the coefficients `parm` at a `level`.

    Parameters
    ----------
    object : fit
        The model.
    parm : vector, optional
        The coefficients' names or positions; by default, all.
    level : float
        By default 0.95.

    Returns
    -------
    Matrix
        The lower and upper limits, with a row for each coefficient.

    Examples
    --------
    >>> confint(lm("dist ~ speed", data("cars")), "speed")
             2.5 %   97.5 %
    speed 3.096964 4.767853
    """
    return _retry_as_r_value(confint, object, args, kwargs)


@generic_function
def logLik(object: object, *args: object, **kwargs: object) -> Any:
    """A fit's log-likelihood, with its degrees of freedom.

    Parameters
    ----------
    object : fit
        The model.
    *args, **kwargs
        The arguments of its method, as listed under Methods.

    Returns
    -------
    LogLik
        A float that also has `df` and `nobs`.

    Examples
    --------
    >>> logLik(lm("dist ~ speed", data("cars")))
    'log Lik.' -206.5784 (df=3)
    """
    return _retry_as_r_value(logLik, object, args, kwargs)


@generic_function
def AIC(object: object, *args: object, **kwargs: object) -> Any:
    """Akaike's criterion for one fit, or a table of it for several.

    Parameters
    ----------
    object : fit
        The model.
    *args : fit
        Other models, to compare it with.
    k : float
        The penalty for each parameter; by default 2.

    Returns
    -------
    float or Frame
        For several fits, a row for each.

    Examples
    --------
    >>> round(AIC(lm("dist ~ speed", data("cars"))), 2)
    419.16
    """
    return _retry_as_r_value(AIC, object, args, kwargs)


@generic_function
def BIC(object: object, *args: object, **kwargs: object) -> Any:
    """Schwarz's criterion for one fit, or a table of it for several.

    Parameters
    ----------
    object : fit
        The model.
    *args : fit
        Other models, to compare it with.

    Returns
    -------
    float or Frame
        For several fits, a row for each.

    Examples
    --------
    >>> round(BIC(lm("dist ~ speed", data("cars"))), 2)
    424.89
    """
    return _retry_as_r_value(BIC, object, args, kwargs)


@generic_function
def deviance(object: object) -> Any:
    """A fit's deviance, which for a linear model is its residual sum of squares.

    Parameters
    ----------
    object : fit
        The model.

    Returns
    -------
    float

    Examples
    --------
    >>> round(deviance(lm("dist ~ speed", data("cars"))), 2)
    11353.52
    """
    return component(deviance, object, "deviance")


@generic_function
def nobs(object: object) -> int:
    """The number of observations that a fit used.

    Parameters
    ----------
    object : fit
        The model.

    Returns
    -------
    int
        Rows that were dropped, or have no weight, do not count.

    Examples
    --------
    >>> nobs(lm("Ozone ~ Wind", data("airquality")))
    116
    """
    return _retry_as_r_value(nobs, object, (), {})


@generic_function
def anova(object: object, *args: object, **kwargs: object) -> Any:
    """The analysis of variance or deviance for one fit's terms, or between several fits.

    Parameters
    ----------
    object : fit
        The model.
    *args : fit
        Other models of the same rows, to compare it with.
    **kwargs
        The arguments of its method, such as `test`, as listed under Methods.

    Returns
    -------
    Frame
        A row for each term, or for each fit.

    Examples
    --------
    >>> anova(lm("dist ~ speed", data("cars"))).r["speed", "Df"]
    1
    """
    return _retry_as_r_value(anova, object, args, kwargs)


@generic_function
def update(object: object, *args: object, **kwargs: object) -> Any:
    """A formula with changes, or a model fitted again with a changed formula or arguments.

    Parameters
    ----------
    object : fit or formula
        What to change. It stays as it is.
    *args, **kwargs
        The arguments of its method, as listed under Methods.

    Returns
    -------
    fit or Formula
        A new one.

    Examples
    --------
    >>> formula(update(lm("mpg ~ wt", data("mtcars")), ". ~ . + hp"))
    mpg ~ wt + hp
    """
    return _retry_as_r_value(update, object, args, kwargs)


@generic_function
def plot(x: object, *args: object, **kwargs: object) -> Any:
    """Start a panel that shows x and y, a formula, a factor, a table, a frame, a function or a fit.

    Parameters
    ----------
    x : data, formula, function or fit
        What to draw.
    *args, **kwargs
        The arguments of its method, as listed under Methods, and graphical parameters.

    Returns
    -------
    object or None
        What R's method gives invisibly, if anything.

    Examples
    --------
    >>> plot("dist ~ speed", data=data("cars"), pch=16)
    """
    return _retry_as_r_value(plot, x, args, kwargs)


@generic_function
def text(x: object, *args: object, **kwargs: object) -> Any:
    """Write labels on the current panel, at x and y or on a tree.

    Parameters
    ----------
    x : vector or fit
        The labels' places across the panel, or a tree.
    *args, **kwargs
        The arguments of its method, as listed under Methods, and graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> plot([1, 2], [1, 2])
    >>> text(1.5, 1.5, "middle")
    """
    return _retry_as_r_value(text, x, args, kwargs)


@generic_function
def tidy(x: object, *args: object, **kwargs: object) -> pd.DataFrame:
    """A plain DataFrame with a row for each of a model's terms, classes, clusters or nodes.

    Parameters
    ----------
    x : fit
        The model.
    *args, **kwargs
        The arguments of its method, as listed under Methods.

    Returns
    -------
    pandas.DataFrame

    Examples
    --------
    >>> tidy(lm("dist ~ speed", data("cars"))).term.tolist()
    ['(Intercept)', 'speed']
    """
    return _retry_as_r_value(tidy, x, args, kwargs)


@generic_function
def glance(x: object, *args: object, **kwargs: object) -> pd.DataFrame:
    """A plain DataFrame of one row that sums up a model.

    Parameters
    ----------
    x : fit
        The model.
    *args, **kwargs
        The arguments of its method, as listed under Methods.

    Returns
    -------
    pandas.DataFrame

    Examples
    --------
    >>> len(glance(lm("dist ~ speed", data("cars"))))
    1
    """
    return _retry_as_r_value(glance, x, args, kwargs)


@generic_function
def augment(x: object, *args: object, **kwargs: object) -> pd.DataFrame:
    """A plain DataFrame of the data, with what the model says of each row in further columns.

    Parameters
    ----------
    x : fit
        The model.
    data : frame, optional
        The data that it was fitted to, if all its columns are wanted.
    newdata : frame, optional
        Other rows.

    Returns
    -------
    pandas.DataFrame
        The names of the further columns start with a dot.

    Examples
    --------
    >>> len(augment(lm("dist ~ speed", data("cars"))))
    50
    """
    return _retry_as_r_value(augment, x, args, kwargs)


@generic_function
def observed(fit: object, /) -> Factor | Vector:
    """For resampling: the response at each row that the fit used."""
    raise RError(f"{describe(as_r(fit))} is not a model with a response to predict")


@generic_function
def held_out(fit: object, train: np.ndarray, test: np.ndarray, /) -> Factor | Vector:
    """For resampling: fit again to the rows `train`, and predict `observed(fit)` at `test`.

    Both count from 0 among the rows that the fit used.
    """
    raise RError(f"{describe(as_r(fit))} cannot be fitted again")


coefficients = coef
fitted_values = fitted
resid = residuals
