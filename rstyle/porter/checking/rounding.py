"""Tells a difference that is only rounding noise from a real one."""

import math
import re

NOISE = 1e-10
"""Two numbers that are both smaller than this are taken for one zero, computed in two ways."""
_RELATIVE_NOISE = 1e-12
_NUMBER = re.compile(r"(?<![\w.])(-?\d+\.?\d*(?:e[-+]\d+)?)(?![\w.])")


def differ_by_rounding(one: str, other: str) -> bool:
    """Whether two printouts have the same words, and numbers that differ only by rounding.

    >>> differ_by_rounding("[1] 1.1e-16 2", "[1] -7e-17  2"), differ_by_rounding("0.31", "0.32")
    (True, False)
    """
    left, right = _NUMBER.split(one), _NUMBER.split(other)
    if len(left) != len(right) or any(
        a.split() != b.split() for a, b in zip(left[::2], right[::2])
    ):
        return False
    pairs = [(float(a), float(b)) for a, b in zip(left[1::2], right[1::2])]
    unequal = [(a, b) for a, b in pairs if a != b]
    return bool(unequal) and all(
        max(abs(a), abs(b)) < NOISE or math.isclose(a, b, rel_tol=_RELATIVE_NOISE)
        for a, b in unequal
    )
