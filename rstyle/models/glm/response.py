"""A model's response as numbers that its family can fit, and the means to start from."""

from typing import NamedTuple

import numpy as np

from rstyle.errors import RError, warn
from rstyle.models.glm.families import Family
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.response import numeric_response
from rstyle.numerics.extremes import largest, smallest
from rstyle.numerics.regression.likelihoods import is_whole
from rstyle.objects import Factor, as_factor

_COUNT_TOLERANCE = 1e-3


class Response(NamedTuple):
    """Two columns of counts become proportions, with their `trials` folded into the weights."""

    y: np.ndarray
    weights: np.ndarray | None
    trials: np.ndarray | None = None


def family_response(training: RegressionData, family: Family) -> Response:
    """The response, checked against what the family allows."""
    if family.family.endswith("binomial"):
        return _binomial_response(training, whole=family.family == "binomial")
    y, variance = numeric_response(training), family.variance_function.name
    if y.ndim > 1:
        raise RError(f"the {family.family!r} family takes a response of one column")
    name = training.response_name
    needs_positive = family.family in ("Gamma", "inverse.gaussian")
    if variance != "constant" and (y.min() <= 0 if needs_positive else y.min() < 0):
        raise RError(
            f"{'non-positive' if needs_positive else 'negative'} values not allowed for the "
            f"{family.family!r} family, but {name!r} has {y.min():g}"
        )
    if family.family == "poisson" and not is_whole(y, 1e-7):
        warn(f"non-integer counts in {name!r}: the AIC is Inf; consider quasipoisson")
    return Response(y, training.weights)


def _binomial_response(training: RegressionData, whole: bool) -> Response:
    response, weights = training.frame.response, training.weights
    name = training.response_name
    if isinstance(response, Factor) or response.kind == "character":
        return Response((as_factor(response).codes > 0).astype(float), weights)
    y = numeric_response(training)
    if y.ndim > 1:
        return _successes_and_failures(y, weights, whole)
    if weights is not None:
        y = np.where(weights == 0, 0.0, y)
    if smallest(y) < 0 or largest(y) > 1:
        raise RError(
            f"y values must be 0 <= y <= 1, but {name!r} runs from {y.min():g} to "
            f"{y.max():g}; for classes use factor(...), and for counts cbind(successes, failures)"
        )
    if whole and not is_whole(y if weights is None else weights * y, _COUNT_TOLERANCE):
        warn("non-integer #successes in a binomial glm!")
    return Response(y, weights)


def _successes_and_failures(
    counts: np.ndarray, weights: np.ndarray | None, whole: bool
) -> Response:
    if counts.shape[1] != 2:
        raise RError(
            "for the 'binomial' family, a matrix response must have 2 columns, successes and "
            f"failures, not {counts.shape[1]}"
        )
    if counts.min() < 0:
        raise RError("negative counts in a binomial glm: write cbind(successes, failures)")
    if whole and not is_whole(counts, _COUNT_TOLERANCE):
        warn("non-integer counts in a binomial glm!")
    trials = counts.sum(axis=1)
    if not (trials if weights is None else weights * trials).any():
        raise RError("no observations are informative: no row has a trial")
    y = counts[:, 0] / np.where(trials == 0, 1.0, trials)
    return Response(y, trials if weights is None else weights * trials, trials)


def starting_means(response: Response, family: Family) -> np.ndarray:
    """The response, moved off any edge where the link is infinite."""
    y, variance = response.y, family.variance_function.name
    if family.family.endswith("binomial"):
        sizes = response.weights if response.trials is None else response.trials
        return (y + 0.5) / 2 if sizes is None else (sizes * y + 0.5) / (sizes + 1)
    if family.family.endswith("poisson"):
        return y + 0.1
    if family.family.startswith("Negative Binomial"):
        return y + (y == 0) / 6
    if variance == "mu(1-mu)":
        return np.clip(y, 0.001, 0.999)
    return y if variance == "constant" else y + 0.1 * (y == 0)
