"""The cubic regression spline, whose coefficients are its values at the knots.

See Wood (2017), Generalized Additive Models, section 5.3.1.
"""

import numpy as np


class CubicRegressionSpline:
    """`size` knots, spread evenly through the distinct values in the one column of `x`."""

    unpenalised = 2  # A straight line has no curvature.
    is_standardised = False

    def __init__(self, x: np.ndarray, size: int) -> None:
        from scipy.interpolate import CubicSpline

        self.knots = np.quantile(np.unique(x), np.linspace(0, 1, size))
        self._spline = CubicSpline(self.knots, np.eye(size), bc_type="natural")

    def __call__(self, x: np.ndarray) -> np.ndarray:
        """The basis functions at some rows. Beyond the knots they are straight."""
        inside = x[:, 0].clip(self.knots[0], self.knots[-1])
        values, beyond = self._spline(inside), inside != x[:, 0]
        values[beyond] += (x[beyond] - inside[beyond, None]) * self._spline(inside[beyond], 1)
        return values

    @property
    def penalty(self) -> np.ndarray:
        """The integrals of the products of second derivatives, which are linear between knots."""
        curvature, gaps = self._spline(self.knots, 2), np.diff(self.knots)
        own = np.append(gaps, 0) + np.append(0, gaps)
        overlaps = np.diag(own / 3) + np.diag(gaps / 6, 1) + np.diag(gaps / 6, -1)
        return curvature.T @ overlaps @ curvature
