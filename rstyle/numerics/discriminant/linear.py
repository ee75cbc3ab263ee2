"""Linear discriminants: the groups share one covariance matrix."""

import numpy as np

from rstyle.numerics.discriminant.groups import Groups, blocks_of
from rstyle.numerics.discriminant.posterior import posteriors, squared_lengths
from rstyle.numerics.principal_axes import principal_axes
from rstyle.numerics.regression.blocks import Rows
from rstyle.numerics.typing import Floats

_NO_SEPARATION = 1e-13
_FAR_FROM_ZERO = 1e3


class Within:
    """Variation within groups. `ddof` is the degrees of freedom that each mean costs: 1 or 0."""

    def __init__(self, groups: Groups, ddof: int) -> None:
        self.groups, self.ddof = groups, ddof
        self.n = len(groups.labels)
        self.df = self.n - ddof * len(groups.counts)
        (self.deviations,) = groups.condensed
        self.spread = np.hypot.reduce(self.deviations, axis=0) / np.sqrt(max(self.n - 1, 1))

    def sphering(self, tol: float) -> Floats:
        """The map to unit covariance, less the directions that vary by under `tol`."""
        standard = self.deviations / (self.spread * np.sqrt(self.df))
        lengths, directions = principal_axes(standard)
        kept = lengths > tol
        return directions[:, kept] / self.spread[:, None] / lengths[kept]

    def discriminants(self, sphering: Floats, prior: Floats, tol: float) -> tuple[Floats, Floats]:
        """The directions that best separate the means, and how far apart they are along each."""
        means = self.groups.means
        weights = np.sqrt(self.n * prior / (len(prior) - self.ddof))
        between = weights[:, None] * (means - prior @ means) @ sphering
        _, ratios, directions = np.linalg.svd(between, full_matrices=False)
        kept = (ratios > tol * ratios[0]) & (ratios[0] > _NO_SEPARATION)
        return sphering @ directions[kept].T, ratios[kept]

    def leave_one_out(self, sphering: Floats, prior: Floats) -> Floats:
        """Each row's posterior under the fit to the others, by a rank-one update."""
        groups, df = self.groups, self.df
        centres = (groups.means - prior @ groups.means) @ sphering

        def negative_log_densities(rows: slice) -> Floats:
            labels = groups.labels[rows]
            from_own = sphering.T @ groups.deviations(rows).T
            own = squared_lengths(from_own)
            shift = groups.counts[labels] / (groups.counts[labels] - 1)
            distances = np.empty((len(centres), len(labels)))
            for group, centre in enumerate(centres):
                gaps = from_own + (centres - centre)[labels].T
                overlap = np.einsum("ij,ij->j", gaps, from_own)
                distances[group] = squared_lengths(gaps) + overlap**2 / (df / shift - own)
            distances[labels, np.arange(len(labels))] *= shift**2
            return distances * (df - 1) / (2 * df)

        return posteriors(groups.x, prior, negative_log_densities)


def classify(x: Rows, means: Floats, scaling: Floats, prior: Floats) -> tuple[Floats, Floats]:
    """Each row's posterior probabilities, and its scores on the discriminants."""
    origin = prior @ means
    centres = (means - origin) @ scaling
    offsets = squared_lengths(centres.T)[:, None] / 2
    scores = np.empty((scaling.shape[1], x.shape[0]))
    # Centring the scores is quicker than centring the rows, but loses digits far from zero.
    exact = len(blocks_of(x)) == 1 or (np.abs(origin) @ np.abs(scaling)).max() > _FAR_FROM_ZERO
    origin_scores = (origin @ scaling)[:, None]

    def negative_log_densities(rows: slice) -> Floats:
        block = scaling.T @ (x[rows] - origin).T if exact else scaling.T @ x[rows].T - origin_scores
        scores[:, rows] = block
        return offsets - centres @ block

    return posteriors(x, prior, negative_log_densities), scores.T
