"""`fitdistr`: a distribution's parameters by maximum likelihood."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, number, string
from rstyle.errors import RError, match_arg
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_numbers
from rstyle.generics import AIC, BIC, coef, confint, logLik, vcov
from rstyle.models.core.confint import wald_intervals
from rstyle.models.core.loglik import LogLik
from rstyle.models.fitdistr.families import DISTRIBUTIONS, Distribution
from rstyle.objects import Matrix, RList, Vector, as_r, report
from rstyle.objects.labels import label_texts
from rstyle.optimisation import optim
from rstyle.results import Result
from rstyle.typing import FunctionLike, ListLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False)
class FittedDistribution(Result):
    """The result of `fitdistr`. `sd` holds the standard errors."""

    estimate: Vector
    sd: Vector
    vcov: Matrix
    n: int
    loglik: float

    r_class = "fitdistr"


def fitdistr(
    x: VectorLike,
    densfun: FunctionLike,
    start: ListLike | None = None,
    *,
    lower: VectorLike | None = None,
    upper: VectorLike | None = None,
    **fixed: float,
) -> FittedDistribution:
    """Fit a distribution to a sample by maximum likelihood, as in MASS.

    Parameters
    ----------
    x : vector
        The sample.
    densfun : str or function
        A density, or one of "normal", "lognormal", "exponential", "Poisson", "geometric", "gamma",
        "weibull", "negative binomial", "cauchy", "logistic", "t", "beta", "chi-squared" and "f".
    start : dict, optional
        The parameters to estimate, and where to start. A function and the last three need it.
    lower, upper : vector, optional
        Bounds on the parameters.
    **fixed
        Parameters whose values are known.

    Returns
    -------
    FittedDistribution
        With `estimate`, `sd`, `vcov`, `n` and `loglik`.

    Examples
    --------
    >>> fitdistr(data("cars").speed, "normal").estimate
         mean        sd
    15.400000  5.234501
    """
    values = doubles(x)
    if not len(values) or not np.isfinite(values).all():
        raise RError("'x' must be finite numbers, without NA")
    name = None if callable(densfun) else string(densfun, "densfun").lower()
    family = (
        Distribution(densfun)
        if callable(densfun)
        else DISTRIBUTIONS[match_arg(name, list(DISTRIBUTIONS), "densfun")]
    )
    if values.min() < family.least:
        raise RError(
            f"the {name} distribution has no negative values, but 'x' has {values.min():g}"
        )
    if start is None and family.guess is None:
        raise RError("'start' must be a named list of the parameters' starting values")
    bounds = {side: v for side, v in (("lower", lower), ("upper", upper)) if v is not None}
    if family.std_errors and (start is not None or fixed or bounds):
        raise RError(f"the {name} distribution has a closed form, and takes no other arguments")
    with np.errstate(all="ignore"):
        first = _starting_values(family, values, start, fixed)
        names, point = list(first), np.array(list(first.values()), dtype=float)
        if family.std_errors:
            covariance = np.diag(np.square(family.std_errors(len(values), *point)))
            loglik = doubles(family.density(values, *point, log=True)).sum()
        else:
            cost = _minus_loglik(family.density, values, names, fixed)
            # A rate is in the data's units, which the search's fixed steps know nothing of.
            scales = np.where(np.array(names) == "rate", point, 1) if start is None else None
            point, covariance, loglik = _search(cost, point, bounds, scales)
        errors = np.sqrt(covariance.diagonal())
    return FittedDistribution(
        Vector(point, names=names),
        Vector(errors, names=names),
        Matrix(covariance, dimnames=[names, names]),
        len(values),
        float(loglik),
    )


def _starting_values(
    family: Distribution, x: np.ndarray, start: ListLike | None, fixed: dict[str, float]
) -> dict[str, float]:
    if start is None and family.guess is not None:
        guess = {name: value for name, value in family.guess(x).items() if name not in fixed}
        if not guess or not np.isfinite(list(guess.values())).all():
            raise RError("the parameters cannot be estimated: is 'x' constant, or has it a zero?")
        return guess
    if not isinstance(given := as_r(start), RList) or given.element_names is None:
        raise RError("'start' must be a named list of the parameters' starting values")
    return {name: number(value, name) for name, value in given.items()}


def _minus_loglik(
    density: Callable[..., VectorLike], x: np.ndarray, names: list[str], fixed: dict[str, float]
) -> Callable[[VectorLike], float]:
    takes_log = "log" in inspect.signature(density).parameters

    def cost(point: VectorLike) -> float:
        parameters = dict(zip(names, doubles(point))) | fixed
        if takes_log:
            return -doubles(density(Vector(x), **parameters, log=True)).sum()
        return -np.log(doubles(density(Vector(x), **parameters))).sum()

    return cost


def _search(
    cost: Callable[[VectorLike], float],
    start: np.ndarray,
    bounds: dict[str, Any],
    scales: np.ndarray | None,
) -> tuple[np.ndarray, np.ndarray, float]:
    """The estimates, their covariance and the log-likelihood."""
    method = "L-BFGS-B" if bounds else "BFGS" if len(start) > 1 else "Nelder-Mead"
    control = {} if scales is None else {"parscale": scales}
    found = optim(start, cost, method=method, hessian=True, control=control, **bounds)
    hessian = found["hessian"].values
    if found["convergence"] or np.linalg.matrix_rank(hessian) < len(start):
        raise RError("optimization failed: rescale 'x', or give other values as 'start'")
    return doubles(found["par"]), np.linalg.inv(hessian), -found["value"]


@report.register
def _report(x: FittedDistribution, digits: int | None = None) -> str:
    texts = format_numbers(np.append(x.estimate.values, x.sd.values), digits)
    columns = [[f" {value}", f"({error})"] for value, error in zip(texts, texts[len(x.sd) :])]
    names = [
        " " * (min((len(texts[0]) + 2 - len(name)) // 2, 6) + 1) + name
        for name in label_texts(x.sd.names)
    ]
    return "\n".join(matrix_lines(columns, ["", ""], names, right=False))


@coef.register
def _coef(object: FittedDistribution) -> Vector:
    return object.estimate


@vcov.register
def _vcov(object: FittedDistribution) -> Matrix:
    return object.vcov


@confint.register
def _confint(
    object: FittedDistribution, parm: VectorLike | None = None, level: float = 0.95
) -> Matrix:
    return wald_intervals(object.estimate, object.vcov, parm, level, np.inf)


@logLik.register
def _log_likelihood(object: FittedDistribution) -> LogLik:
    return LogLik(object.loglik, len(object.estimate), object.n)


for _criterion in (AIC, BIC):
    _criterion.register(FittedDistribution)(_criterion.dispatch(LogLik))
