"""The power transformations of Box and Cox (1964) and of Yeo and Johnson (2000)."""

import numpy as np
import scipy

from rstyle.numerics.typing import Floats

_BOX_COX_POWERS = -2 + np.arange(41) * 0.1
_YEO_JOHNSON_LIMIT = 3
_NEARLY = 0.001


def box_cox_power(x: Floats) -> float:
    """The likeliest power for positive values, among the tenths from -2 to 2."""
    relative = x / np.exp(np.log(x).mean())  # At a geometric mean of one, the Jacobian is one.
    return float(
        min(_BOX_COX_POWERS, key=lambda power: scipy.special.boxcox(relative, power).var())
    )


def box_cox(x: Floats, power: float, fudge: float) -> Floats:
    """A power within `fudge` of zero is the logarithm, and one as near to one changes nothing."""
    return (
        x
        if 1 - fudge < power < 1 + fudge
        else scipy.special.boxcox(x, 0 if abs(power) < fudge else power)
    )


def yeo_johnson_power(x: Floats) -> float:
    """The likeliest power from -3 to 3; NaN if that is at either end."""
    from scipy.optimize import minimize_scalar

    jacobian = np.sum(np.sign(x) * np.log1p(np.abs(x)))

    def loss(power: float) -> float:
        return len(x) / 2 * np.log(yeo_johnson(x, power).var()) - (power - 1) * jacobian

    bounds = (-_YEO_JOHNSON_LIMIT, _YEO_JOHNSON_LIMIT)
    power = minimize_scalar(loss, bounds=bounds, method="bounded", options={"xatol": 1e-4}).x
    return float(power) if abs(power) < _YEO_JOHNSON_LIMIT - _NEARLY else np.nan


def yeo_johnson(x: Floats, power: float) -> Floats:
    """Box and Cox's transformation of 1 + x, with its mirror image for negative values."""
    powers = np.where(x >= 0, power, 2 - power)
    return np.sign(x) * scipy.special.boxcox1p(
        np.abs(x), np.where(np.abs(powers) < _NEARLY, 0, powers)
    )
