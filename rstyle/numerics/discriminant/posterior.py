"""Posterior probabilities from each class's density."""

from collections.abc import Callable

import numpy as np

from rstyle.numerics.discriminant.groups import blocks_of
from rstyle.numerics.regression.blocks import Rows, over_blocks
from rstyle.numerics.typing import Floats


def posteriors(x: Rows, prior: Floats, negative_log_densities: Callable[[slice], Floats]) -> Floats:
    """A row of probabilities for each row of `x`, or of NaN where there is no answer.

    `negative_log_densities` gives those of a block of rows, with a row for each class.
    """
    posterior = np.empty((len(prior), x.shape[0]))

    def fill(rows: slice) -> None:
        weights = np.log(prior)[:, None] - negative_log_densities(rows)
        weights -= weights.max(axis=0)
        np.exp(weights, out=weights)
        np.divide(weights, weights.sum(axis=0), out=posterior[:, rows])

    list(over_blocks(fill, blocks_of(x)))
    return posterior.T


def squared_lengths(columns: Floats) -> Floats:
    """The sum of squares of each column."""
    return np.einsum("ij,ij->j", columns, columns)
