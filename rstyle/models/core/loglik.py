"""The value that `logLik` gives, and `AIC` and `BIC` for every fit that has one."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import warn
from rstyle.format.numbers import format_number
from rstyle.generics import AIC, BIC, logLik
from rstyle.models.core.fit import Fit
from rstyle.objects import Frame, Vector, report
from rstyle.objects.labels import as_labels
from rstyle.syntax.caller import call_site
from rstyle.syntax.names import unique_names


def _keeping_df(name: str) -> Callable[..., Any]:
    def operator(self: "LogLik", *other: object) -> object:
        value = getattr(float, name)(self, *other)
        return self.with_value(value) if isinstance(value, float) else value

    return operator


class LogLik(float):
    """A number that knows its degrees of freedom, and like R's keeps them through arithmetic."""

    r_class = "logLik"
    df: float
    nobs: int

    def __new__(cls, value: float, df: float = 0, nobs: int = 0) -> Self:
        made = super().__new__(cls, value)
        made.df, made.nobs = df, nobs
        return made

    def with_value(self, value: float) -> "LogLik":
        return LogLik(value, self.df, self.nobs)

    @property
    def attributes(self) -> dict[str, float]:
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
    return f"'log Lik.' {format_number(float(x), digits)} (df={format_number(x.df, digits)})"


@logLik.register
def _itself(object: LogLik) -> LogLik:
    return object


@AIC.register(Fit)
@AIC.register(LogLik)
def _aic(object: Fit | LogLik, *others: Fit | LogLik, k: float = 2) -> float | Frame:
    return _criterion(AIC, (object, *others), lambda likelihood: number(k, "k"))


@BIC.register(Fit)
@BIC.register(LogLik)
def _bic(object: Fit | LogLik, *others: Fit | LogLik) -> float | Frame:
    return _criterion(BIC, (object, *others), lambda likelihood: np.log(likelihood.nobs))


def _criterion(
    generic: Callable[..., object],
    fits: tuple[Fit | LogLik, ...],
    penalty: Callable[[LogLik], float],
) -> float | Frame:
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
