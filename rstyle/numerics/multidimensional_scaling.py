"""Sammon's (1969) and Kruskal's (1964) stress of a configuration of points, and their slopes.

`targets` are the dissimilarities in the order of scipy's `pdist`, with NaN for those not known.
"""

import numpy as np
import scipy


def _distances(points: np.ndarray, p: float = 2) -> np.ndarray:
    return scipy.spatial.distance.pdist(points, "minkowski", p=p)


def _square(by_pair: np.ndarray) -> np.ndarray:
    """A symmetric matrix, in which the pairs without a value count for nothing."""
    return scipy.spatial.distance.squareform(np.nan_to_num(by_pair))


def _differences(points: np.ndarray) -> np.ndarray:
    """For each axis, a matrix of one point's coordinate less another's."""
    return points.T[:, :, None] - points.T[:, None, :]


def sammon_stress(points: np.ndarray, targets: np.ndarray) -> float:
    return float(np.nansum(np.square(targets - _distances(points)) / targets) / np.nansum(targets))


def sammon_direction(points: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Newton's step for each coordinate alone, turned downhill."""
    distances, differences = _distances(points), _differences(points)
    pulls = _square((targets - distances) / (targets * distances))
    bends = _square(np.where(np.isnan(targets), 0, distances**-3))
    slopes = (differences * pulls).sum(axis=2)
    curvatures = (pulls - np.square(differences) * bends).sum(axis=2)
    return (slopes / np.abs(curvatures)).T


class KruskalStress:
    """The stress in percent, by Minkowski distances of power `p`. Ties are taken in their order."""

    def __init__(self, targets: np.ndarray, p: float) -> None:
        self.order = np.argsort(targets, kind="stable")[: np.count_nonzero(~np.isnan(targets))]
        self.p = p

    def _misfit(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The distances, in the order of their targets, and their excess over a monotone fit."""
        distances = _distances(points, self.p)[self.order]
        return distances, distances - scipy.optimize.isotonic_regression(distances).x

    def value(self, points: np.ndarray) -> float:
        distances, errors = self._misfit(points)
        return float(100 * np.sqrt(errors @ errors / (distances @ distances)))

    def gradient(self, points: np.ndarray) -> np.ndarray:
        distances, errors = self._misfit(points)
        if not errors.any():
            return np.zeros_like(points)
        slopes = np.zeros(len(points) * (len(points) - 1) // 2)
        shares = errors / (errors @ errors) - distances / (distances @ distances)
        slopes[self.order] = shares / distances ** (self.p - 1)
        differences = _differences(points)
        leverage = np.sign(differences) * np.abs(differences) ** (self.p - 1)
        return self.value(points) * (leverage * _square(slopes)).sum(axis=2).T
