"""Between sRGB and CIE Lab or Luv, where equal distances look about equal. A colour is a row."""

import numpy as np

# The chromaticities of sRGB's primaries and of its white, as R has them.
_PRIMARIES = np.array([[0.64, 0.33, 0.03], [0.30, 0.60, 0.10], [0.15, 0.06, 0.79]])
_WHITE = np.array([0.3137, 0.3291, 0.3572])
_TO_XYZ = np.linalg.solve(_PRIMARIES.T, _WHITE)[:, None] * _PRIMARIES / _WHITE
_OPPONENTS = np.array([[0, 500, 0], [116, -500, 200], [0, 0, -200]])
_BLACK = np.array([16, 0, 0])
_KNEE = 6 / 29  # Below this, the cube root gives way to a straight line.
# For HCL, R takes the standard's own white point and matrix.
_WHITE_UV = np.array([[0.1978398], [0.4683363]])
_HCL_TO_RGB = np.array(
    [
        [3.240479, -1.537150, -0.498535],
        [-0.969256, 1.875992, 0.041556],
        [0.055648, -0.204043, 1.057311],
    ]
)


def to_lab(rgb: np.ndarray) -> np.ndarray:
    """From red, green and blue between 0 and 1."""
    xyz = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92) @ _TO_XYZ
    roots = np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29)
    return roots @ _OPPONENTS - _BLACK


def from_lab(lab: np.ndarray) -> np.ndarray:
    """To the nearest that a screen can show, to five decimals as in R."""
    xyz = _from_roots((lab + _BLACK) @ np.linalg.inv(_OPPONENTS))
    return _gamma_encoded(xyz @ np.linalg.inv(_TO_XYZ)).round(5)


def from_hcl(hue: np.ndarray, chroma: np.ndarray, luminance: np.ndarray) -> np.ndarray:
    """From polar CIE Luv, to the nearest that a screen can show."""
    luminance = np.maximum(luminance, np.finfo(float).eps)
    u, v = _WHITE_UV + chroma * [np.cos(np.radians(hue)), np.sin(np.radians(hue))] / (
        13 * luminance
    )
    y = _from_roots((luminance + 16) / 116)
    xyz = np.column_stack([9 * u, 4 * v, 12 - 3 * u - 20 * v]) * (y / (4 * v))[:, None]
    return _gamma_encoded(xyz @ _HCL_TO_RGB.T)


def _from_roots(roots: np.ndarray) -> np.ndarray:
    return np.where(roots > _KNEE, roots**3, 3 * _KNEE**2 * (roots - 4 / 29))


def _gamma_encoded(light: np.ndarray) -> np.ndarray:
    light = light.clip(0, 1)
    return np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
