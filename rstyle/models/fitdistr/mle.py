"""`mle`: the minimum of a negative log-likelihood, with its standard errors and profiles."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from rstyle.base.arguments import as_elements, count, number
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.generics import AIC, BIC, coef, confint, logLik, summary, vcov
from rstyle.models.core import Call, Updatable, fitting_function, match_call
from rstyle.models.core.confint import chosen_positions
from rstyle.models.core.loglik import LogLik
from rstyle.models.core.p_values import critical_value
from rstyle.models.glm.confint import labelled_limits, profile_limits, profile_points
from rstyle.objects import Matrix, RList, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.optimisation import optim
from rstyle.optimisation.functions import one_number
from rstyle.results import Result
from rstyle.syntax.names import python_name, r_name
from rstyle.typing import ListLike, NumberLike, VectorLike

_PROFILED_LEVEL = 0.99
_FEW_PROFILE_STEPS, _MOST_PROFILE_STEPS = 5, 99


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MleFit(Updatable):
    """The result of `mle`. `details` is what `optim` returned."""

    r_class, is_s4, r_package = "mle", True, "stats4"
    components = ("call", "coef", "fullcoef", "vcov", "min", "details", "nobs", "method")

    fullcoef: Vector
    vcov: Matrix
    details: RList
    nobs: int | None
    method: str

    coef = property(lambda self: self.details["par"])
    min = property(lambda self: number(self.details["value"], "min"))


@dataclass(frozen=True, repr=False, eq=False)
class MleSummary(Result):
    """The estimates with their standard errors, and minus twice the log-likelihood."""

    r_class, is_s4, r_package = "summary.mle", True, "stats4"

    call: Call
    coef: Matrix
    m2logL: float


@fitting_function
def mle(
    minuslogl: Callable[..., object],
    start: ListLike | VectorLike | None = None,
    *,
    method: str | None = None,
    fixed: ListLike | None = None,
    nobs: NumberLike | None = None,
    lower: VectorLike | None = None,
    upper: VectorLike | None = None,
    control: ListLike | None = None,
) -> MleFit:
    """Minimise a negative log-likelihood by `optim`, as in stats4.

    Parameters
    ----------
    minuslogl : function
        It takes each parameter, which is one number, as an argument.
    start, fixed : dict, optional
        Where to start, by default at the function's defaults; and parameters to hold constant.
    method, lower, upper, control
        As for `optim`. By default the method is "BFGS", or with bounds "L-BFGS-B".
    nobs : int, optional
        The number of observations, which `BIC` needs.

    Returns
    -------
    MleFit
        For `summary`, `coef`, `vcov`, `confint`, `logLik` and `AIC`.

    Examples
    --------
    >>> counts = c(2, 4, 3, 7)
    >>> round(coef(mle(lambda rate=1: -sum(dpois(counts, rate, log=True)), lower=0.1)), 3)
    rate
       4
    """
    defaults = {r_name(k): x.default for k, x in inspect.signature(minuslogl).parameters.items()}
    held = _values(fixed, list(defaults), "fixed")
    values = defaults | _values(start, list(defaults), "start") | held
    if unset := [name for name, value in values.items() if value is inspect.Parameter.empty]:
        raise RError(f"'start' needs a value for {', '.join(unset)}")
    free = [name for name in values if name not in held]
    if not free:
        raise RError("every parameter is fixed")

    def with_free(par: Vector) -> dict[str, Any]:
        return values | dict(zip(free, par.values))

    limits = {"lower": (lower, -np.inf), "upper": (upper, np.inf)}
    bounds: dict[str, Any] = {
        side: [_values(given, list(values), side).get(name, endless) for name in free]
        for side, (given, endless) in limits.items()
    }
    method = method or ("BFGS" if lower is None and upper is None else "L-BFGS-B")
    found = optim(
        Vector(np.array([number(values[name], name) for name in free]), names=free),
        lambda par: minuslogl(**{python_name(k): v for k, v in with_free(par).items()}),
        method=method,
        control=control,
        hessian=True,
        **bounds,
    )
    try:
        covariance = np.linalg.inv(found["hessian"].values)
    except np.linalg.LinAlgError:
        raise RError("the Hessian is singular: the data do not determine every parameter") from None
    return MleFit(
        call=match_call(),
        fullcoef=Vector(np.array([*with_free(found["par"]).values()], float), names=list(values)),
        vcov=Matrix(covariance, "double", [free, free]),
        details=found,
        nobs=None if nobs is None else count(nobs, "nobs"),
        method=method,
    )


def _values(given: object, parameters: list[str], argument: str) -> dict[str, float]:
    """Numbers by parameter. Those without names go by position."""
    listed = as_elements({} if given is None else given, argument)
    names = parameters if listed.element_names is None else list(map(r_name, listed.keys()))
    if len(listed) > len(parameters) or not set(names) <= set(parameters):
        raise RError(
            f"'{argument}' may hold only the function's arguments: {', '.join(parameters)}"
        )
    return {name: one_number(value, name) for name, value in zip(names, listed)}


@report.register
def _report(x: MleFit, digits: int | None = None) -> str:
    return f"\nCall:\n{x.call}\n\nCoefficients:\n{report(x.fullcoef, digits)}"


@summary.register
def _summary(object: MleFit) -> MleSummary:
    with np.errstate(invalid="ignore"):
        columns = np.column_stack([object.coef.values, np.sqrt(object.vcov.values.diagonal())])
    table = Matrix(columns, "double", [object.coef.names, ["Estimate", "Std. Error"]])
    return MleSummary(object.call, table, 2 * object.min)


@report.register
def _report_summary(x: MleSummary, digits: int | None = None) -> str:
    return (
        f"Maximum likelihood estimation\n\nCall:\n{x.call}\n\nCoefficients:\n"
        f"{report(x.coef, digits)}\n\n-2 log L: {format_number(x.m2logL, digits)} "
    )


@coef.register
def _coef(object: MleFit) -> Vector:
    return object.fullcoef


@coef.register
def _coef_table(object: MleSummary) -> Matrix:
    return object.coef


@vcov.register
def _vcov(object: MleFit) -> Matrix:
    return object.vcov


@logLik.register
def _log_likelihood(object: MleFit) -> LogLik:
    return LogLik(-object.min, len(object.coef), object.nobs or 0)


AIC.register(MleFit, AIC.dispatch(LogLik))


@BIC.register
def _bic(object: MleFit) -> float:
    if object.nobs is None:
        raise RError("BIC() needs the number of observations: give mle() its 'nobs'")
    return BIC(logLik(object))


@confint.register
def _confint(
    object: MleFit, parm: VectorLike | None = None, level: float = 0.95
) -> Vector | Matrix:
    """Profile-likelihood intervals."""
    names = label_texts(object.coef.names)
    chosen = chosen_positions(names, parm, "parameter")
    print("Profiling...")
    z_max, limits = critical_value(max(level, _PROFILED_LEVEL), np.inf), []
    for j in chosen:
        values, roots = _profile(object, j, z_max)
        limits.append(profile_limits(values, roots, critical_value(level, np.inf)))
    return labelled_limits(np.array(limits), [names[j] for j in chosen], level)


def _profile(fit: MleFit, j: int, z_max: float) -> np.ndarray:
    """As in stats4, a side that ends in few steps gets a point between each two of them."""
    excess = partial(_excess_deviance, fit, label_texts(fit.coef.names)[j])
    estimate, std_error = fit.coef.values[j], np.sqrt(fit.vcov.values[j, j])
    values, roots = profile_points([excess] * 2, estimate, std_error, z_max, _MOST_PROFILE_STEPS)
    points = list(zip(values, roots))
    for sign in (-1, 1):
        if len(side := values[sign * (values - estimate) > 0]) < _FEW_PROFILE_STEPS:
            points += [(x, sign * np.sqrt(excess(x))) for x in (side[1:] + side[:-1]) / 2]
    return np.array(sorted(points)).T


def _excess_deviance(fit: MleFit, name: str, value: float) -> float:
    """How much worse the best fit is with one parameter held at a value."""
    given: dict[str, Any] = dict(fit.call.origin.values)
    estimates = dict(zip(label_texts(fit.fullcoef.names), fit.fullcoef.values))
    free = set(label_texts(fit.coef.names)) - {name}
    held = {key: each for key, each in estimates.items() if key not in free} | {name: value}
    if not free:
        minimum = given["minuslogl"](**{python_name(key): each for key, each in held.items()})
        return 2 * (number(minimum, "minuslogl") - fit.min)
    given |= {"start": estimates, "fixed": held}
    return 2 * (mle(**given).min - fit.min)
