"""The covariance of estimates, from their information matrix."""

import sys

import numpy as np

_NEGLIGIBLE = sys.float_info.epsilon**0.5


def inverse_information(information: np.ndarray) -> np.ndarray:
    """The inverse if there is a sound one, and else MASS's generalised inverse.

    Soundness is judged with the diagonal scaled to 1, so that a predictor's units play no part.

    >>> inverse_information(np.diag([1.0, 1e10])).diagonal()
    array([1.e+00, 1.e-10])
    """
    if (diagonal := information.diagonal()).min() > 0:
        scales = np.outer(np.sqrt(diagonal), np.sqrt(diagonal))
        values, vectors = np.linalg.eigh(information / scales)
        if values[0] > _NEGLIGIBLE * values[-1]:
            return (vectors / values) @ vectors.T / scales
    return np.linalg.pinv(information, _NEGLIGIBLE, hermitian=True)
