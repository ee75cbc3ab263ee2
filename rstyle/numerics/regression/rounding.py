"""Recovers what was lost when data were rounded to doubles, where that can be known.

In an ill-conditioned fit the rounding of the data costs more digits than the arithmetic does. Two
common sources can be undone: numbers that were written as decimals, and successive powers of a
column. Either correction is within a few units of the last place, so a false match is harmless.
"""

import numpy as np

_DECIMAL_DIGITS = 15
_LARGEST_EXACT_POWER_OF_TEN = 22
_HALVER = 2.0**27 + 1


def lost_to_rounding(x: np.ndarray) -> np.ndarray:
    """The amounts to add to the columns of `x` to get the numbers that they stand for.

    >>> lost_to_rounding(np.array([[0.1], [0.5]])).ravel()
    array([-5.55111512e-18,  0.00000000e+00])
    """
    lost = _lost_from_decimals(x)
    base = 0
    for column in range(1, x.shape[1]):
        power, error = _exact_product(x[:, column - 1], x[:, base])
        gap = power - x[:, column]
        if (np.abs(gap) <= 4 * np.spacing(np.abs(power))).all():
            inherited = lost[:, column - 1] * x[:, base] + x[:, column - 1] * lost[:, base]
            lost[:, column] = gap + error + inherited
        else:
            base = column
    return np.nan_to_num(lost)


def _lost_from_decimals(x: np.ndarray) -> np.ndarray:
    whole_digits = np.ceil(np.log10(np.abs(x).max(axis=0, initial=1e-300)))
    scale = 10.0 ** np.clip(_DECIMAL_DIGITS - whole_digits, 0, _LARGEST_EXACT_POWER_OF_TEN)
    scaled, error = _exact_product(x, scale)
    digits = np.rint(scaled)
    is_decimal = (digits / scale == x).all(axis=0)
    return np.where(is_decimal, ((digits - scaled) - error) / scale, 0.0)


def _exact_product(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rounded product and its error (Dekker)."""
    product = a * b
    (a_head, a_tail), (b_head, b_tail) = _halves(a), _halves(b)
    error = (a_head * b_head - product) + a_head * b_tail + a_tail * b_head + a_tail * b_tail
    return product, error


def _halves(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    stretched = values * _HALVER
    head = stretched - (stretched - values)
    return head, values - head
