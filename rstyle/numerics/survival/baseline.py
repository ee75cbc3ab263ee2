"""A Cox model's cumulative hazard, and its variance, for given predictors."""

import numpy as np

from rstyle.numerics.survival.partial_likelihood import PartialLikelihood


def baseline_sums(likelihood: PartialLikelihood) -> np.ndarray:
    """Running sums at each risk set: of the hazard, its variance, and hazard x mean predictors."""
    hazard, events = likelihood.hazard, likelihood.events
    steps = [hazard, hazard / likelihood.total_risk, likelihood.means * hazard[:, None]]
    return events.sets.cumulative(events.by_set(np.column_stack(steps)))


def hazard_errors(sums: np.ndarray, x: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """The standard error of each baseline hazard, with the uncertainty of the risk at `x`."""
    gradient = sums[:, :1] * x - sums[:, 2:]
    return np.sqrt(sums[:, 1] + np.sum(gradient @ covariance * gradient, axis=1))
