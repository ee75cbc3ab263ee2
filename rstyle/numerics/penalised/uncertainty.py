"""What not knowing the smoothing parameters adds to the covariance of the coefficients.

See Wood, Pya and Säfken (2016), JASA 111, 1548-1563, section 4.
"""

import numpy as np

from rstyle.numerics.penalised.criteria import REML, Trial
from rstyle.numerics.penalised.derivatives import Derivatives

_PRIOR_PRECISION = 0.1


def extra_covariance(criterion: REML, trial: Trial) -> np.ndarray:
    """The first- and second-order corrections together."""
    fit, free = trial.fit, criterion.free
    values, vectors = np.linalg.eigh(criterion.derivatives(trial)[1])
    vectors, is_curved = vectors[: len(free)], values > 0
    moves = fit.root @ Derivatives(criterion.model, fit).moves[free].T @ vectors[:, is_curved]
    first = moves / values[is_curved] @ moves.T

    changes = []
    for j in free:
        whitened = criterion.model.roots[j] @ fit.root
        upper = np.triu(fit.sp[j] * whitened.T @ whitened)
        changes.append(fit.root @ (upper - np.diag(upper.diagonal() / 2)))
    spreads = vectors / np.sqrt(np.maximum(values, 0) + _PRIOR_PRECISION)
    second = sum(each @ each.T for each in np.tensordot(spreads.T, changes, 1))
    return first + criterion.scale(fit) * second
