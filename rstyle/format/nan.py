"""R's NaN, told apart from its NA.

pandas means "missing" by a plain NaN, so a plain NaN is our NA. The undefined result of 0/0 is a
NaN with a mark in its payload, which arithmetic carries along. Both count as missing.
"""

import math
import struct
from typing import Any

import numpy as np
import numpy.typing as npt

_MARK = 0xBAD
_PAYLOAD = 0xFFFF_FFFF


def nan_with_payload(payload: int) -> float:
    """A NaN that carries a number in its spare bits."""
    return struct.unpack("<d", struct.pack("<Q", 0x7FF8 << 48 | payload))[0]


def has_payload(values: npt.ArrayLike, payload: int) -> Any:
    """Which of the numbers are `nan_with_payload(payload)`."""
    numbers = np.asarray(values, dtype=np.float64)
    return np.isnan(numbers) & (numbers.view(np.uint64) & _PAYLOAD == payload)


NaN = nan_with_payload(_MARK)


def is_undefined(values: npt.ArrayLike) -> Any:
    """Which of the numbers are R's NaN rather than its NA.

    >>> is_undefined(np.array([NaN, np.nan, 1.0])).tolist()
    [True, False, False]
    """
    return has_payload(values, _MARK)


def mark_undefined(result: Any, *inputs: Any) -> Any:
    """`result` with R's NaN wherever it is not a number although every one of `inputs` is."""
    if isinstance(result, float) and not inputs:
        return NaN if math.isnan(result) else result
    undefined = np.isnan(result)
    if not np.count_nonzero(undefined):
        return result
    for values in inputs:
        undefined = undefined & ~np.isnan(values)
    return np.where(undefined, NaN, result)[()]


@np.errstate(all="ignore")
def quotient(numerator: np.ndarray | float, denominator: np.ndarray | float) -> np.ndarray:
    """Division as R does it: quietly, with NaN for 0/0 and NA for NA."""
    return mark_undefined(np.divide(numerator, denominator), numerator, denominator)
