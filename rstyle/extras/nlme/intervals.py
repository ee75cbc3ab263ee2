"""Approximate confidence intervals for the parameters of a fit from `lme`."""

from itertools import combinations

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.errors import RError, match_arg
from rstyle.extras.nlme.lme import LmeFit
from rstyle.format.numbers import format_number
from rstyle.frames import as_data_frame
from rstyle.models.core.p_values import checked_level, critical_value
from rstyle.numerics.mixed.design import lower_factor
from rstyle.numerics.mixed.newton import derivatives
from rstyle.objects import Matrix, RList, Vector, report

_COLUMNS = ["lower", "est.", "upper"]
_SIDES = np.array([-1, 0, 1])
_FLAT = 1e-4


class Intervals(RList):
    """Limits and estimates for the `fixed` effects, each level in `reStruct`, and `sigma`."""

    r_class = "intervals.lme"
    _level: float


def intervals(object: LmeFit, level: float = 0.95, which: str = "all") -> Intervals:
    """Intervals for a fit from `lme`: for "all" parameters, the "fixed" ones or the "var-cov".

    >>> round(intervals(lme("Y ~ N", data("oats"), "~ 1 | B/V")).sigma, 1)
    lower  est. upper
     10.5  12.7  15.5
    """
    if not isinstance(object, LmeFit):
        raise wrong_type(object, "object", "a fit from lme")
    level, which = checked_level(level), match_arg(which, ["all", "var-cov", "fixed"], "which")
    parts: dict[str, Matrix | Vector | RList] = {}
    if which != "var-cov":
        reach = [critical_value(level, df) for df in object.denominator_df]
        margins = np.outer(reach * np.sqrt(object.varFix.values.diagonal()), _SIDES)
        limits = object.mixed.estimate.beta[:, None] + margins
        parts["fixed"] = Matrix(limits, None, [object.mixed.fixed_names, _COLUMNS])
    if which != "fixed":
        parts |= _variance_intervals(object, level)
    found = Intervals(parts)
    found._level = level
    return found


def _variance_intervals(fit: LmeFit, level: float) -> dict[str, Vector | RList]:
    """Wald intervals for the logs of the deviations and Fisher's z of the correlations."""
    names = fit.levels[0].term.names
    size, upper = len(names), np.triu_indices(len(names), 1)
    try:
        with np.errstate(all="raise"):
            blocks = [
                [*np.log(x.deviations), *np.arctanh(x.correlations[upper])] for x in fit.levels
            ]
        point = np.append(blocks, np.log(fit.sigma))
        hessian = derivatives(
            lambda at: _deviance(fit, at), point, _deviance(fit, point), central=True
        )[1]
        np.linalg.cholesky(hessian - _FLAT * np.eye(len(point)))
    except (FloatingPointError, np.linalg.LinAlgError):
        raise RError(
            'a variance or a correlation is on its bound, so it has no interval: try which="fixed"'
        ) from None
    errors = np.sqrt(2 * np.linalg.inv(hessian).diagonal())
    limits = point[:, None] + np.outer(critical_value(level, np.inf) * errors, _SIDES)
    rows = [f"sd({a})" for a in names] + [f"cor({a},{b})" for a, b in combinations(names, 2)]
    frames = {
        each.name: as_data_frame(
            Matrix(np.vstack([np.exp(own[:size]), np.tanh(own[size:])]), None, [rows, _COLUMNS])
        )
        for each, own in zip(fit.levels, np.split(limits[:-1], len(fit.levels)))
    }
    return {"reStruct": RList(frames), "sigma": Vector(np.exp(limits[-1]), names=_COLUMNS)}


def _deviance(fit: LmeFit, point: np.ndarray) -> float:
    """Minus twice the log-likelihood, on the scale of the intervals."""
    problem, reml, sigma = fit.mixed.problem, fit.mixed.reml, np.exp(point[-1])
    design, blocks = problem.pattern.design, {}
    for level, own in zip(fit.levels, np.split(point[:-1], len(fit.levels))):
        size = len(level.deviations)
        correlations = np.eye(size)
        correlations[np.triu_indices(size, 1)] = np.tanh(own[size:])
        factor = np.exp(own[:size, None]) / sigma * np.linalg.cholesky(correlations.T)
        blocks[level.position] = lower_factor(design.roots[level.position].T @ factor)
    template = design.joined([blocks[position] for position in sorted(blocks)])
    df = problem.degrees_of_freedom(reml)
    ratio = problem.at(template).squares / df / sigma**2
    return problem.criterion(template, reml) + df * (ratio - 1 - np.log(ratio))


@report.register
def _report(x: Intervals, digits: int | None = None) -> str:
    lines, parts = (
        [f"Approximate {format_number(100 * x._level)}% confidence intervals"],
        dict(x.items()),
    )
    if "fixed" in parts:
        lines += ["", " Fixed effects:", report(x["fixed"], digits)]
    if "sigma" in parts:
        lines += ["", " Random Effects:"]
        lines += [
            f"  Level: {name} \n{report(each, digits)}" for name, each in x["reStruct"].items()
        ]
        lines += ["", " Within-group standard error:", report(x["sigma"], digits)]
    return "\n".join(lines)
