"""The distributions that `fitdistr` knows by name."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle import distributions as d
from rstyle.objects import Vector

Guess = Callable[[np.ndarray], dict[str, float]]


class Distribution(NamedTuple):
    """Where there is a formula for the `std_errors`, `guess` is the maximum itself."""

    density: Callable[..., Any]
    guess: Guess | None = None
    std_errors: Callable[..., list[float]] | None = None
    least: float = -np.inf


def _normal_errors(n: int, mean: float, sd: float) -> list[float]:
    return [sd / np.sqrt(n), sd / np.sqrt(2 * n)]


def _gamma(x: np.ndarray) -> dict[str, float]:
    return {"shape": x.mean() ** 2 / x.var(ddof=1), "rate": x.mean() / x.var(ddof=1)}


def _weibull(x: np.ndarray) -> dict[str, float]:
    shape = 1.2 / np.log(x).std(ddof=1)
    return {"shape": shape, "scale": np.exp(np.log(x).mean() + 0.572 / shape)}


def _negative_binomial(x: np.ndarray) -> dict[str, float]:
    excess = x.var(ddof=1) - x.mean()
    return {"size": x.mean() ** 2 / excess if excess > 0 else 100, "mu": x.mean()}


def _by_quartiles(x: np.ndarray) -> dict[str, float]:
    low, middle, high = np.quantile(x, [0.25, 0.5, 0.75])
    return {"location": middle, "scale": (high - low) / 2}


def _student(x: np.ndarray) -> dict[str, float]:
    return dict(zip(("m", "s"), _by_quartiles(x).values())) | {"df": 10}


def _student_density(x: np.ndarray, m: float, s: float, df: float, log: bool) -> Vector:
    return d.dt((x - m) / s, df, log=log) - np.log(s)


_LOG_NORMAL = Distribution(
    d.dlnorm, lambda x: {"meanlog": np.log(x).mean(), "sdlog": np.log(x).std()}, _normal_errors, 0
)
DISTRIBUTIONS = {
    "normal": Distribution(d.dnorm, lambda x: {"mean": x.mean(), "sd": x.std()}, _normal_errors),
    "lognormal": _LOG_NORMAL,
    "log-normal": _LOG_NORMAL,
    "exponential": Distribution(
        d.dexp, lambda x: {"rate": 1 / x.mean()}, lambda n, rate: [rate / np.sqrt(n)], 0
    ),
    "poisson": Distribution(
        d.dpois, lambda x: {"lambda": x.mean()}, lambda n, mean: [np.sqrt(mean / n)], 0
    ),
    "geometric": Distribution(
        d.dgeom, lambda x: {"prob": 1 / (1 + x.mean())}, lambda n, p: [p * np.sqrt((1 - p) / n)], 0
    ),
    "gamma": Distribution(d.dgamma, _gamma, least=0),
    "weibull": Distribution(d.dweibull, _weibull, least=0),
    "negative binomial": Distribution(d.dnbinom, _negative_binomial, least=0),
    "cauchy": Distribution(d.dcauchy, _by_quartiles),
    "logistic": Distribution(d.dlogis, _by_quartiles),
    "t": Distribution(_student_density, _student),
    "beta": Distribution(d.dbeta, least=0),
    "chi-squared": Distribution(d.dchisq, least=0),
    "f": Distribution(d.df, least=0),
}
