"""Silhouette widths (Rousseeuw, 1987)."""

import numpy as np


def silhouette_widths(sums: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's nearest other cluster and its width, from its total distance to each cluster."""
    sizes, own = np.bincount(labels), (labels, np.arange(len(labels)))
    within = sums[own] / np.maximum(sizes[labels] - 1, 1)
    means = sums / sizes[:, None]
    means[own] = np.inf
    between = means.min(axis=0)
    widths = np.divide(
        between - within,
        np.maximum(within, between),
        out=np.zeros(len(labels)),
        where=(sizes[labels] > 1) & (within != between),
    )
    return means.argmin(axis=0), widths
