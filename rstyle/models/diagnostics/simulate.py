"""`simulate`: new responses from a fitted model."""

from contextlib import nullcontext

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.distributions import rbinom, rgamma, rnorm, rpois
from rstyle.errors import RError, warn
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.models.negative_binomial.glm_nb import NegativeBinomialFit
from rstyle.numerics.random.stream import stream
from rstyle.objects import Factor, Frame, Vector


def simulate(object: Regression, nsim: int = 1, seed: int | None = None) -> Frame:
    """Draw responses from the distribution that a model has fitted.

    Parameters
    ----------
    object : fit
        From `lm`, `glm_nb`, or `glm` with a gaussian, binomial or poisson family.
    nsim : int
        How many sets of responses.
    seed : int, optional
        Draw as if after `set_seed(seed)`, and leave the random stream as it was.

    Returns
    -------
    Frame
        A column for each set. Those of a response in two columns are the successes.

    Examples
    --------
    >>> head(simulate(lm("dist ~ speed", data("cars")), seed=1), 2)
            sim_1
    1 -11.4840606
    2   0.9748986
    """
    require_regression(object, "simulate")
    with nullcontext() if seed is None else stream.private(int(number(seed, "seed"))):
        columns = {f"sim_{i + 1}": _draw(object) for i in range(count(nsim, "nsim", least=1))}
    return Frame.of(columns, object.training.rows)


def _draw(fit: Regression) -> Vector | Factor:
    family = fit.family.family if isinstance(fit, GlmFit) else "gaussian"
    rows, weights = len(fit.mu), np.ones(len(fit.mu)) if fit.prior is None else fit.prior
    if family == "gaussian":
        with np.errstate(divide="ignore"):
            return rnorm(rows, fit.mu, np.sqrt(fit.dispersion / weights))
    if family == "binomial":
        return _binomial(fit, weights)
    if family == "poisson":
        if (weights != 1).any():
            warn("ignoring prior weights")
        return rpois(rows, fit.mu)
    if isinstance(fit, NegativeBinomialFit):
        return rpois(rows, fit.mu * rgamma(rows, fit.theta).values / fit.theta)
    raise RError(f"simulate() cannot draw from the {family} family")


def _binomial(fit: Regression, trials: np.ndarray) -> Vector | Factor:
    if (trials % 1).any():
        raise RError("cannot simulate from non-integer prior weights")
    response = fit.training.frame.response
    if isinstance(response, Factor):
        return Factor.of(rbinom(len(trials), 1, fit.mu).values.astype(np.int8), response.levels[:2])
    successes = rbinom(len(trials), trials, fit.mu)
    return successes if response.ndim > 1 else successes / Vector(trials)
