"""Local scoring: a weighted additive model for each step of a generalised linear fit."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError, warn
from rstyle.format.numbers import format_number
from rstyle.models.gam.smooth_terms import Local, Spline, term_columns
from rstyle.models.glm.irls import Irls
from rstyle.numerics.parallel import on_one_team, steady_rounding
from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.irls import Estimate
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.numerics.smoothers.backfitting import (
    Backfit,
    Projection,
    SmoothTerm,
    TermSmoother,
    backfit,
)


class Control(NamedTuple):
    """What `gam_control` lists."""

    epsilon: float
    maxit: int
    bf_epsilon: float
    bf_maxit: int
    trace: bool


class AdditiveFit(NamedTuple):
    """The last weighted fit, with each term's smoother, and the backfitting passes of every fit."""

    estimate: Estimate
    last: Backfit
    smoothers: dict[str, TermSmoother]
    passes: list[int]
    method: str


@on_one_team
@np.errstate(all="ignore")
def local_scoring(
    irls: Irls, smooth: Mapping[str, Spline | Local], eta: np.ndarray, control: Control
) -> AdditiveFit:
    """Iterate from the additive predictor `eta` until the deviance settles."""
    problem, training = irls.problem, irls.training
    x, link = training.x.finite_array(), problem.link
    steady_rounding(x.size)
    terms = {name: _term(irls, name, settings.width) for name, settings in smooth.items()}
    method = _method(smooth)
    prior = np.ones(len(x)) if problem.weights is None else problem.weights
    offset = 0.0 if problem.offset is None else problem.offset
    mu, smooths, passes = link.inverse(eta), np.zeros((len(terms), len(x))), []
    deviance, weights = problem.total_deviance(mu), np.empty(0)
    for iteration in with_progress(range(1, control.maxit + 1), "local scoring"):
        slope = link.slope(eta)
        response = eta - offset + np.where(prior > 0, (problem.y - mu) / slope, 0.0)
        before, weights = weights, prior * slope**2 / problem.variance.of(mu)
        if not (np.isfinite(weights).all() and np.isfinite(response).all()):
            raise RError("NA/NaN/Inf arose in the fit: give starting values, or change the link")
        if not np.array_equal(before, weights):
            linear = Projection(x, weights)
            smoothers = {
                name: smooth[name].smoother(term, weights, method != "general.wam")
                for name, term in terms.items()
            }
        last = backfit(
            response, linear, [*smoothers.values()], smooths, control.bf_epsilon, control.bf_maxit
        )
        smooths, eta = last.smooths, response - last.residuals + offset
        passes.append(last.iterations)
        mu = link.inverse(eta)
        earlier, deviance = deviance, problem.total_deviance(mu)
        if not math.isfinite(deviance):
            raise RError("the fitted means became impossible: change the link or the start")
        if control.trace:
            print(f"GAM {method} loop {iteration}: deviance = {format_number(deviance)} ")
        if converged := abs(earlier - deviance) <= control.epsilon * (earlier + 0.1):
            break
    else:
        warn(f"gam: algorithm did not converge in {control.maxit} iterations")
    found = least_squares(x, last.linear_response, weights)
    estimate = Estimate(
        found.coefficients, found.solution, weights, None, eta, mu, deviance, iteration, converged,
        boundary=False,
    )  # fmt: skip
    return AdditiveFit(estimate, last, smoothers, passes, method)


def _term(irls: Irls, label: str, width: int) -> SmoothTerm:
    try:
        return SmoothTerm(term_columns(irls.training, label), width)
    except RError as error:
        raise RError(f"in {label}: {error}; make it a linear term or a factor") from None


def _method(smooth: Mapping[str, Spline | Local]) -> str:
    """R's name for the backfitter that it would use."""
    kinds = {type(settings) for settings in smooth.values()}
    if len(kinds) == 1:
        return "s.wam" if Spline in kinds else "lo.wam"
    return "general.wam" if kinds else "lm.wfit"
