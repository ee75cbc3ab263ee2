"""Doubles as text: a set of numbers shares one notation, wide enough for each one's digits."""

import math
from collections.abc import Iterable
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.format.nan import is_undefined
from rstyle.format.rounding import round_decimals, round_significant
from rstyle.format.settings import settings

MOST_DIGITS = 22


class Notation(NamedTuple):
    """How many decimals to write, and whether an exponent follows them."""

    decimals: int
    scientific: bool

    def write(self, numbers: Iterable[float], na: str = "NA") -> list[str]:
        """Each number in this notation, unpadded."""
        pattern = f"%.{self.decimals}{'e' if self.scientific else 'f'}"
        # Adding zero turns -0.0 into 0.0.
        return [pattern % (x + 0.0) if math.isfinite(x) else _non_finite(x, na) for x in numbers]


def shared_notation(
    numbers: Iterable[float], digits: int | None = None, nsmall: int = 0, scipen: int | None = None
) -> Notation:
    """The fewest decimals that show every number to `digits`; fixed unless that is wider.

    >>> shared_notation([1.5, 22.25]), shared_notation([1e-5, 1.0])
    (Notation(decimals=2, scientific=False), Notation(decimals=0, scientific=True))
    """
    digits = _checked(digits)
    pattern = f"%.{digits - 1}e"
    whole_width, decimals, significant, signed, exponent_width = 1, 0, 1, False, 4
    low = high = high_below_zero = 0.0  # The sizes that can no longer change anything.
    for x in numbers:
        if low <= x < high or low <= -x < high_below_zero or x == 0 or not math.isfinite(x):
            continue
        mantissa, _, power = (pattern % abs(x)).partition("e")
        exponent = int(power)
        needed = len(mantissa.rstrip("0")) - 1 or 1
        whole = exponent + 1 if exponent > 0 else 1
        if needed == 1 and digits <= exponent and abs(x) < 10**exponent - 0.5:
            whole -= 1  # Only rounding to `digits` carried it up to the next power of ten.
        if x < 0:
            signed, whole = True, whole + 1
        if whole > whole_width:
            whole_width = whole
        if needed > significant:
            significant = needed
        if needed - exponent - 1 > decimals:
            decimals = needed - exponent - 1
        if len(power) > 3:
            exponent_width = 5
        if significant == digits:
            low, high = 10.0 ** max(digits - 1 - decimals, -99), 0.9 * 10.0 ** min(whole_width, 99)
            high_below_zero = high / 10 * signed
    fixed_width = whole_width + (decimals + 1 if decimals else 0)
    scientific_width = signed + significant + (significant > 1) + exponent_width
    if fixed_width <= scientific_width + (settings.scipen if scipen is None else scipen):
        return Notation(max(decimals, nsmall), scientific=False)
    return Notation(significant - 1, scientific=True)


def format_numbers(
    values: Any,
    digits: int | None = None,
    nsmall: int = 0,
    *,
    scipen: int | None = None,
    na: str = "NA",
) -> list[str]:
    """R's `format` of doubles: one notation, padded on the left to one width.

    >>> format_numbers([1.5, -22.25, float("nan")])
    ['  1.50', '-22.25', '    NA']
    """
    numbers = np.asarray(values, dtype=np.float64).ravel(order="F").tolist()
    notation = shared_notation(numbers, digits, nsmall, scipen)
    texts = notation.write(numbers, na)
    width = max(map(len, texts), default=0)
    if notation.scientific:
        width = max(width, _scientific_width(texts))
    return list(map(str.rjust, texts, repeat(width)))


def format_number(x: float, digits: int | None = None, nsmall: int = 0) -> str:
    """One double on its own, as `format` and `cat` write it.

    >>> format_number(100000), format_number(2 / 3, 3)
    ('1e+05', '0.667')
    """
    return shared_notation([x], digits, nsmall).write([x])[0]


def format_rounded(x: float, decimals: int) -> str:
    """R's `format(round(x, decimals))`."""
    return format_number(round_decimals(float(x), decimals))


def format_significant(x: float, digits: int) -> str:
    """R's `format(signif(x, digits))`."""
    return format_number(round_significant(x, digits))


def number_label(x: float) -> str:
    """One double to 15 digits, as `as.character` and `paste` write it.

    >>> number_label(0.1 + 0.2)
    '0.3'
    """
    if 1e-3 <= abs(x) < 99999 and settings.scipen >= 0:
        return f"{x:.15g}"  # Here the fixed notation always wins.
    return format_number(x, 15)


def _scientific_width(texts: list[str]) -> int:
    """R leaves room for the longest mantissa and the longest exponent, even in different cells."""
    parts = [text.partition("e") for text in texts]
    return max(len(p[0]) for p in parts if p[1]) + 1 + max(len(p[2]) for p in parts)


def _non_finite(x: float, na: str) -> str:
    if math.isinf(x):
        return "Inf" if x > 0 else "-Inf"
    return "NaN" if is_undefined(x) else na


def _checked(digits: int | None) -> int:
    if digits is None:
        digits = settings.digits
    if not 0 <= digits <= MOST_DIGITS:
        raise RError(f"'digits' must be between 0 and {MOST_DIGITS}, not {digits}")
    return max(int(digits), 1)
