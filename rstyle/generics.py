"""R's generic functions. Each kind of result registers its own method."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, cast

import numpy as np

from rstyle.errors import RError, did_you_mean
from rstyle.objects import RList, as_r
from rstyle.objects.convert import describe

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


class UnknownArgument(RError, TypeError):
    """A keyword that the chosen method does not take."""


@functools.cache
def _keywords(method: Callable[..., Any]) -> list[str] | None:
    """The names that a method takes after its first; None if it takes any."""
    parameters = list(inspect.signature(method).parameters.values())[1:]
    if any(each.kind is each.VAR_KEYWORD for each in parameters):
        return None
    return [each.name for each in parameters if each.kind is not each.VAR_POSITIONAL]


def generic_function(default: Callable[..., Any]) -> "functools._SingleDispatchCallable[Any]":
    """`singledispatch`, but the first argument may also be given by name, as in `plot(x=a)`."""
    dispatcher = functools.singledispatch(default)
    first = default.__code__.co_varnames[0]

    @functools.wraps(dispatcher)
    def call(*args: Any, **kwargs: Any) -> Any:
        if not args:
            name = first if first in kwargs else "formula"
            if name not in kwargs:
                raise TypeError(f"{default.__name__}() needs its argument {first!r}")
            args = (kwargs.pop(name),)
        method = dispatcher.dispatch(args[0].__class__)
        if kwargs and (known := _keywords(method)) is not None:
            for name in kwargs.keys() - known:
                hint = did_you_mean(name, known) or f"; it takes: {', '.join(known) or 'no more'}"
                raise UnknownArgument(f"{default.__name__}() has no argument {name!r} here{hint}")
        return method(*args, **kwargs)

    return cast("functools._SingleDispatchCallable[Any]", call)


def _otherwise(generic: Any, x: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Try again with plain data as an R value; failing that, say what was given."""
    value = as_r(x)
    if generic.dispatch(type(value)) is not generic.dispatch(object):
        return generic(value, *args, **kwargs)
    raise RError(f"{generic.__name__}() has no method for {describe(value)}")


def component(generic: Any, x: Any, name: str) -> Any:
    """R's default for the extractors: the component of that name."""
    holder = as_r(x)
    if name in (x.component_names() if hasattr(x, "component_names") else ()) or (
        isinstance(holder, RList) and name in holder
    ):
        return holder[name]
    raise RError(f"{generic.__name__}() has no method for {describe(as_r(x))}")


@generic_function
def summary(object: Any, *args: Any, **kwargs: Any) -> Any:
    """R's summary of a fit, a frame, a vector, a factor or a table.

    >>> summary(c(1, 2, 6))
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
        1.0     1.5     2.0     3.0     4.0     6.0
    """
    return _otherwise(summary, object, args, kwargs)


@generic_function
def predict(object: Any, *args: Any, **kwargs: Any) -> Any:
    """A fit's predictions: one for each row of `newdata`, or else for the rows it was fitted to.

    >>> predict(lm("dist ~ speed", data("cars")), data_frame(speed=[10, 20]))
           1        2
    21.74499 61.06908
    """
    return _otherwise(predict, object, args, kwargs)


@generic_function
def coef(object: Any) -> Any:
    """A fit's coefficients, or a summary's table of them.

    >>> coef(lm("dist ~ speed", data("cars")))
    (Intercept)       speed
     -17.579095    3.932409
    """
    return component(coef, object, "coefficients")


@generic_function
def fitted(object: Any, *args: Any, **kwargs: Any) -> Any:
    """A fit's fitted values.

    >>> fitted(lm("dist ~ speed", data("cars"))).r[1:2]
           1        2
    -1.84946 -1.84946
    """
    return _otherwise(fitted, object, args, kwargs)


@generic_function
def residuals(object: Any, *args: Any, **kwargs: Any) -> Any:
    """A fit's residuals, of the `type` asked for.

    >>> residuals(lm("dist ~ speed", data("cars"))).r[1:2]
           1        2
     3.84946 11.84946
    """
    return _otherwise(residuals, object, args, kwargs)


@generic_function
def vcov(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The covariance matrix of a fit's coefficients.

    >>> round(vcov(lm("dist ~ speed", data("cars"))), 2)
                (Intercept) speed
    (Intercept)       45.68 -2.66
    speed             -2.66  0.17
    """
    return _otherwise(vcov, object, args, kwargs)


@generic_function
def confint(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Confidence intervals for the coefficients `parm` at a `level`.

    >>> confint(lm("dist ~ speed", data("cars")), "speed")
             2.5 %   97.5 %
    speed 3.096964 4.767853
    """
    return _otherwise(confint, object, args, kwargs)


@generic_function
def logLik(object: Any, *args: Any, **kwargs: Any) -> Any:
    """A fit's log-likelihood, with its degrees of freedom.

    >>> logLik(lm("dist ~ speed", data("cars")))
    'log Lik.' -206.5784 (df=3)
    """
    return _otherwise(logLik, object, args, kwargs)


@generic_function
def AIC(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Akaike's criterion for one fit, or a table of it for several.

    >>> round(AIC(lm("dist ~ speed", data("cars"))), 2)
    419.16
    """
    return _otherwise(AIC, object, args, kwargs)


@generic_function
def BIC(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Schwarz's criterion for one fit, or a table of it for several.

    >>> round(BIC(lm("dist ~ speed", data("cars"))), 2)
    424.89
    """
    return _otherwise(BIC, object, args, kwargs)


@generic_function
def deviance(object: Any) -> Any:
    """A fit's deviance, which for a linear model is its residual sum of squares.

    >>> round(deviance(lm("dist ~ speed", data("cars"))), 2)
    11353.52
    """
    return component(deviance, object, "deviance")


@generic_function
def nobs(object: Any) -> Any:
    """The number of observations that a fit used.

    >>> nobs(lm("Ozone ~ Wind", data("airquality")))
    116
    """
    return _otherwise(nobs, object, (), {})


@generic_function
def anova(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The analysis of variance or deviance for one fit's terms, or between several fits.

    >>> anova(lm("dist ~ speed", data("cars"))).r["speed", "Df"]
    1
    """
    return _otherwise(anova, object, args, kwargs)


@generic_function
def update(object: Any, *args: Any, **kwargs: Any) -> Any:
    """A formula with changes, or a model fitted again with a changed formula or arguments.

    >>> formula(update(lm("mpg ~ wt", data("mtcars")), ". ~ . + hp"))
    mpg ~ wt + hp
    """
    return _otherwise(update, object, args, kwargs)


@generic_function
def plot(x: Any, *args: Any, **kwargs: Any) -> Any:
    """Start a panel that shows x and y, a formula, a factor, a table, a frame, a function or a fit.

    >>> plot("dist ~ speed", data=data("cars"), pch=16)
    """
    return _otherwise(plot, x, args, kwargs)


@generic_function
def text(x: Any, *args: Any, **kwargs: Any) -> Any:
    """Write labels on the current panel, at x and y or on a tree.

    >>> plot([1, 2], [1, 2])
    >>> text(1.5, 1.5, "middle")
    """
    return _otherwise(text, x, args, kwargs)


@generic_function
def tidy(x: Any, *args: Any, **kwargs: Any) -> Any:
    """A plain DataFrame with a row for each of a model's terms, classes, clusters or nodes.

    >>> tidy(lm("dist ~ speed", data("cars"))).term.tolist()
    ['(Intercept)', 'speed']
    """
    return _otherwise(tidy, x, args, kwargs)


@generic_function
def glance(x: Any, *args: Any, **kwargs: Any) -> Any:
    """A plain DataFrame of one row that sums up a model.

    >>> len(glance(lm("dist ~ speed", data("cars"))))
    1
    """
    return _otherwise(glance, x, args, kwargs)


@generic_function
def augment(x: Any, *args: Any, **kwargs: Any) -> Any:
    """A plain DataFrame of the data, with what the model says of each row in further columns.

    >>> len(augment(lm("dist ~ speed", data("cars"))))
    50
    """
    return _otherwise(augment, x, args, kwargs)


@generic_function
def observed(fit: Any, /) -> Any:
    """For resampling: the response at each row that the fit used, as a Factor or a Vector."""
    raise RError(f"{describe(as_r(fit))} is not a model with a response to predict")


@generic_function
def held_out(fit: Any, train: np.ndarray, test: np.ndarray, /) -> Any:
    """For resampling: fit again to the rows `train`, and predict `observed(fit)` at `test`.

    Both count from 0 among the rows that the fit used.
    """
    raise RError(f"{describe(as_r(fit))} cannot be fitted again")


coefficients = coef
fitted_values = fitted
resid = residuals
