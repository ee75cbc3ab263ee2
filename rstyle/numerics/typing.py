"""Names for the arrays that the arithmetic takes and returns."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeAliasType

Array = np.ndarray

Floats = NDArray[np.float64]

Indices = NDArray[np.intp]
"""Positions from 0."""

Numbers = float | np.ndarray
"""One number, or an array of them."""

NumbersT = TypeVar("NumbersT", float, np.ndarray, Numbers)
"""The same, where the result has the form of the argument."""

Condition = bool | np.bool_ | np.ndarray
"""One truth value, or an array of them."""

Buffer = TypeAliasType("Buffer", "memoryview[Any] | np.ndarray")
"""An array as a loop sees it. Python indexes a memoryview faster, and numba takes either."""
