"""Log-likelihoods and the information criteria made from them."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import warn
from rstyle.format.numbers import format_number
from rstyle.generics import AIC, BIC, logLik
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.linear_fit import LinearFit
from rstyle.models.linear.result import Regression, require_regression
from rstyle.objects import Frame, Vector, report
from rstyle.objects.labels import as_labels
from rstyle.syntax.caller import call_site
from rstyle.syntax.names import unique_names


def _keeping_df(name: str) -> Callable[..., Any]:
    def operator(self: "LogLik", *other: Any) -> Any:
        value = getattr(float, name)(self, *other)
        return LogLik(value, self.df, self.nobs) if isinstance(value, float) else value

    return operator


class LogLik(float):
    """A number that knows its degrees of freedom, and like R's keeps them through arithmetic."""

    r_class = "logLik"
    df: int
    nobs: int

    def __new__(cls, value: float, df: int = 0, nobs: int = 0) -> Self:
        made = super().__new__(cls, value)
        made.df, made.nobs = df, nobs
        return made

    @property
    def attributes(self) -> dict[str, int]:
        return {"nobs": self.nobs, "df": self.df}

    def __repr__(self) -> str:
        return report(self)

    __add__, __radd__, __sub__, __rsub__, __neg__ = map(
        _keeping_df, ("__add__", "__radd__", "__sub__", "__rsub__", "__neg__")
    )
    __mul__, __rmul__, __truediv__, __rtruediv__, __round__ = map(
        _keeping_df, ("__mul__", "__rmul__", "__truediv__", "__rtruediv__", "__round__")
    )


@report.register
def _report(x: LogLik, digits: int | None = None) -> str:
    return f"'log Lik.' {format_number(float(x), digits)} (df={x.df})"


@logLik.register
def _linear(object: LinearFit, REML: bool = False) -> LogLik:
    count, weights = object.df_residual if REML else object.observations, object.prior
    value = -(_log_variance(object.deviance, count) + count * (np.log(2 * np.pi) + 1)) / 2
    if weights is not None:
        value += np.log(weights[weights > 0]).sum() / 2
    if REML:
        value += np.log(np.abs(object.solution.inverse.diagonal())).sum()
    return LogLik(value, object.rank + 1, count)


@logLik.register
def _generalised(object: GlmFit) -> LogLik:
    df = object.rank + (not object.has_unit_dispersion)
    return LogLik(df - float(object.aic) / 2, df, len(object.mu))


@logLik.register
def _itself(object: LogLik) -> LogLik:
    return object


@AIC.register(Regression)
@AIC.register(LogLik)
def akaike(object: Any, *others: Any, k: float = 2) -> Any:
    """`AIC` for any kind of fit that has a `logLik`."""
    return _criterion(AIC, (object, *others), lambda likelihood: number(k, "k"))


@BIC.register(Regression)
@BIC.register(LogLik)
def schwarz(object: Any, *others: Any) -> Any:
    """`BIC` for any kind of fit that has a `logLik`."""
    return _criterion(BIC, (object, *others), lambda likelihood: np.log(likelihood.nobs))


def _criterion(generic: Any, fits: tuple[Any, ...], penalty: Callable[[LogLik], float]) -> Any:
    likelihoods = [logLik(fit) for fit in fits]
    values = [float(penalty(each) * each.df - 2 * float(each)) for each in likelihoods]
    if len(fits) == 1:
        return values[0]
    if len({each.nobs for each in likelihoods}) > 1:
        warn("models are not all fitted to the same number of observations")
    site = call_site(generic)
    labels = [site.label("object", fits[0]), *site.dots(fits[1:])]
    names = unique_names([label or str(i) for i, label in enumerate(labels, start=1)])
    dfs = np.array([each.df for each in likelihoods], dtype=float)
    columns = {"df": Vector(dfs), generic.__name__: Vector(np.array(values))}
    return Frame.of(columns, as_labels(names))


def extractAIC(fit: Any, scale: float = 0, k: float = 2) -> Vector:
    """A fit's number of parameters and the AIC that `step` compares; with `scale`, Mallows' Cp.

    >>> extractAIC(lm("mpg ~ wt + hp", data("mtcars")))
    [1]  3.00000 63.84027
    """
    require_regression(fit, "extractAIC")
    scale, k = number(scale, "scale"), number(k, "k")
    rows = len(fit.observed)
    df = rows - fit.df_residual
    if isinstance(fit, GlmFit):
        return Vector(np.array([df, fit.aic + (k - 2) * df]))
    return Vector(np.array([df, normal_misfit(fit.deviance, rows, scale) + k * df]))


def normal_misfit(squares: Any, rows: int, scale: float) -> Any:
    """Minus twice a normal log-likelihood, less a constant; the variance is `scale`, if given."""
    return squares / scale - rows if scale > 0 else _log_variance(squares, rows)


def _log_variance(squares: Any, rows: int) -> Any:
    with np.errstate(all="ignore"):
        return rows * np.log(np.divide(squares, rows))
