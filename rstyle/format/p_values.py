"""P-values as text, and the stars that grade them."""

import bisect
import math
import sys
from collections.abc import Iterable

from rstyle.format.numbers import format_number, format_numbers

STAR_LEGEND = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"

_STAR_LIMITS = (0.001, 0.01, 0.05, 0.1)
_STARS = ("***", "**", "*", ".", " ")
_EXPONENT_WIDTH = len("<2e-16")


def format_p_values(
    values: Iterable[float], digits: int, eps: float = sys.float_info.epsilon, na: str = "NA"
) -> list[str]:
    """R's `format.pval`: large values share a notation, small ones another, and the least a bound.

    >>> format_p_values([0.25, 1.5e-7, 1e-30], 3)
    ['0.25', '1.5e-07', '< 2e-16']
    """
    numbers = [float(value) for value in values]
    smallest_fixed = 1e-4 if digits > 1 else 1e-3
    shown = [i for i, p in enumerate(numbers) if p >= eps]
    small = [i for i in shown if 0 < numbers[i] < smallest_fixed]
    large = [i for i in shown if not 0 < numbers[i] < smallest_fixed]
    texts: dict[int, str] = {}
    for group in (small, large):
        texts.update(zip(group, format_numbers([numbers[i] for i in group], digits)))
    bound = _bound(eps, digits, max(map(len, texts.values()), default=None))
    return [texts.get(i) or (bound if p < eps else na) for i, p in enumerate(numbers)]


def _bound(eps: float, digits: int, width: int | None) -> str:
    """The text for values below `eps`, shortened to suit the `width` of the others."""
    digits = max(1, digits - 2)
    if width is not None and digits + _EXPONENT_WIDTH > width:
        digits = min(digits, max(1, width - _EXPONENT_WIDTH - 1))
    tight = digits == 1 and (width or 0) <= _EXPONENT_WIDTH
    return ("<" if tight else "< ") + format_number(eps, digits)


def significance_stars(p: float) -> str:
    """The grade of a p-value.

    >>> significance_stars(0.003)
    '**'
    """
    return "" if math.isnan(p) else _STARS[bisect.bisect_left(_STAR_LIMITS, p)]
