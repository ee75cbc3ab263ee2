"""Local regression with a span above one, which scikit-misc refuses."""

from functools import cached_property

import numpy as np

from rstyle.errors import RError
from rstyle.numerics.smoothers.loess import LocalRegression, Settings, Statistics

_MARGIN = 0.005


def local_regression(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray, settings: Settings
) -> LocalRegression:
    """For any span."""
    return (WideRegression if settings.span > 1 else LocalRegression)(x, y, weights, settings)


class WideRegression(LocalRegression):
    """Every row is a neighbour. The statistics are exact, where R's are by default approximate."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.x.shape[1] > 1 and not self._is_direct:
            raise RError("a 'span' above 1 takes one predictor, or else surface=\"direct\"")

    @cached_property
    def fitted(self) -> np.ndarray:
        return self.at(self.x)

    def at(self, x: np.ndarray) -> np.ndarray:
        return super().at(x) if self._is_direct else self._blend(x) @ (self._at_vertices @ self.y)

    def variances(self, x: np.ndarray, precisions: np.ndarray) -> np.ndarray:
        if self._is_direct:
            return super().variances(x, precisions)
        rows, blend = self._at_vertices, self._blend(x)
        covariance = rows / np.where(precisions > 0, precisions, np.inf) @ rows.T
        return np.sum(blend @ covariance * blend, axis=1)

    @cached_property
    def statistics(self) -> Statistics:
        """The smoother matrix is `left @ right`, and is zero outside the space that they span."""
        if self._is_direct:
            self._require_workspace("the statistics")
            left, right = np.eye(len(self.x)), np.vstack(list(self._direct_operator(self.x)))
        else:
            left, right = self._blend(self.x), self._at_vertices
        basis = np.linalg.qr(np.hstack([left, right.T]))[0]
        outside, leverages = len(self.x) - basis.shape[1], np.sum(left * right.T, axis=1)
        residual = np.eye(basis.shape[1]) - (basis.T @ left) @ (right @ basis)
        square = residual.T @ residual
        return Statistics(
            leverages.sum(), outside + square.trace(), outside + np.sum(square**2), leverages
        )

    @cached_property
    def _vertices(self) -> np.ndarray:
        breaks = self._breaks.copy()
        breaks[[0, -1]] += _MARGIN * np.ptp(breaks) * np.array([-1, 1])
        return breaks

    @cached_property
    def _at_vertices(self) -> np.ndarray:
        """What takes `y` to the local heights at the vertices, and then to the slopes."""
        points = self._vertices[:, None]
        heights = np.vstack(list(self._direct_operator(points)))
        if not self.settings.degree:
            return np.vstack([heights, np.zeros_like(heights)])
        return np.vstack([heights, *self._direct_operator(points, term=1)])

    def _blend(self, x: np.ndarray) -> np.ndarray:
        """What takes those to the cubic that joins them, at each of `x`."""
        from scipy.interpolate import CubicHermiteSpline

        heights, slopes = np.split(np.eye(2 * len(self._vertices)), 2)
        return CubicHermiteSpline(self._vertices, heights, slopes)(x[:, 0])
