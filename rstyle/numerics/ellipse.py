"""The outline of an ellipse."""

import numpy as np

_ANGLES = np.linspace(0, 2 * np.pi, 101)


def ellipse_outline(centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """Rows of x and y at Mahalanobis distance 1 from `centre`, given the covariance `spread`."""
    variances, axes = np.linalg.eigh(spread)
    circle = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    return centre + circle * np.sqrt(np.abs(variances)) @ axes.T
