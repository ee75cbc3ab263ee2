"""Quadratic discriminants: each group has its own covariance matrix."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.discriminant.groups import Groups
from rstyle.numerics.discriminant.posterior import posteriors, squared_lengths
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.regression.blocks import Rows
from rstyle.numerics.regression.triangle import householder
from rstyle.numerics.typing import Floats

_RANK_TOLERANCE = 1e-7
_PANEL = 32


class Densities(NamedTuple):
    """For each group: its mean, its map to unit covariance, and its log determinant."""

    means: Floats
    spherings: Floats
    log_determinants: Floats

    def distances(self, x: Floats) -> Floats:
        """Squared Mahalanobis distances, with a row for each group."""
        distances, centred = np.zeros((len(self.means), len(x))), np.empty(x.T.shape)
        # A sphering is upper triangular, so each panel of it needs only the columns up to its own.
        panels = row_blocks(x.shape[1], _PANEL)
        for total, mean, sphering in zip(distances, self.means, self.spherings):
            np.subtract(x.T, mean[:, None], out=centred)
            for panel in panels:
                total += squared_lengths(sphering[: panel.stop, panel].T @ centred[: panel.stop])
        return distances


class RankDeficiency(ArithmeticError):
    """Within `group`, `column` is constant or a combination of the columns before it."""

    def __init__(self, group: int, column: int) -> None:
        self.group, self.column = group, column


def densities(groups: Groups, ddof: int) -> Densities:
    """Fit each group. `ddof` is the degrees of freedom that its mean costs: 1 or 0."""
    roots = np.array([householder(deviations) for deviations in groups.condensed])
    roots /= np.sqrt(groups.counts - ddof)[:, None, None]
    pivots = np.abs(np.diagonal(roots, axis1=1, axis2=2))
    dependent = np.argwhere(pivots <= _RANK_TOLERANCE * np.hypot.reduce(roots, axis=1))
    if len(dependent):
        raise RankDeficiency(*dependent[0])
    return Densities(groups.means, np.triu(np.linalg.inv(roots)), 2 * np.log(pivots).sum(axis=1))


def classify(x: Rows, fitted: Densities, prior: Floats) -> Floats:
    """Each row's posterior probabilities."""
    log_determinants = fitted.log_determinants[:, None]
    return posteriors(x, prior, lambda rows: (fitted.distances(x[rows]) + log_determinants) / 2)


def leave_one_out(groups: Groups, fitted: Densities, prior: Floats, ddof: int) -> Floats:
    """Each row's posterior under the fit to the others, by a rank-one update of its own group."""

    def negative_log_densities(rows: slice) -> Floats:
        distances = fitted.distances(groups.x[rows])
        labels = groups.labels[rows]
        own = (labels, np.arange(len(labels)))
        size = groups.counts[labels]
        df, shift = size - ddof, size / (size - 1)
        shrinkage = np.maximum(1 - shift * distances[own] / df, 1e-10)
        distances[own] *= shift**2 * (df - 1) / df / shrinkage
        distances[own] += groups.x.shape[1] * np.log(df / (df - 1)) + np.log(shrinkage)
        return (distances + fitted.log_determinants[:, None]) / 2

    return posteriors(groups.x, prior, negative_log_densities)
