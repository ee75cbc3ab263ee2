"""The parts of the gap statistic (Tibshirani, Walther and Hastie, 2001)."""

from collections.abc import Iterator

import numpy as np

from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.principal_axes import principal_axes
from rstyle.numerics.random.stream import stream
from rstyle.numerics.summation import column_means

_BLOCK_ROWS = 256


def dispersion(x: np.ndarray, labels: np.ndarray, power: float) -> float:
    """W: half the sum, over clusters, of the powers of a cluster's distances over its size."""
    clusters = (x[labels == label] for label in np.unique(labels))
    return sum(_sum_of_powers(members, power) / len(members) for members in clusters) / 2


def _sum_of_powers(x: np.ndarray, power: float) -> float:
    from scipy.spatial.distance import cdist, pdist

    if power == 2:
        return len(x) * np.square(x - x.mean(axis=0)).sum()
    return sum(
        (pdist(x[block]) ** power).sum() + (cdist(x[block], x[block.stop :]) ** power).sum()
        for block in row_blocks(len(x), _BLOCK_ROWS)
    )


def reference_sets(x: np.ndarray, count: int, rotate: bool) -> Iterator[np.ndarray]:
    """Uniform samples from the box around `x`, which with `rotate` lies along its principal axes.

    Each is drawn only when it is asked for, since clustering the one before may draw too.
    """
    centre = column_means(x, len(x))
    axes = principal_axes(x - centre)[1] if rotate else np.eye(x.shape[1])
    scores = (x - centre) @ axes
    lowest, spans = scores.min(axis=0), np.ptp(scores, axis=0)
    varying = np.flatnonzero(spans)  # R draws nothing for a side of no length.
    for _ in range(count):
        uniforms = np.zeros(scores.shape)
        uniforms[:, varying] = stream.uniforms(len(x) * len(varying)).reshape(-1, len(x)).T
        yield (lowest + spans * uniforms) @ axes.T + centre
