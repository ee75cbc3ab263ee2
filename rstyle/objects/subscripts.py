"""What stands in R's brackets, turned into positions from 0."""

import math
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects.column import Column
from rstyle.objects.convert import as_vector
from rstyle.objects.factor import Factor
from rstyle.objects.labels import NoSuchName, find_label, find_labels, label_texts
from rstyle.objects.matrix import Matrix
from rstyle.objects.positions import Position
from rstyle.objects.protocol import Subsettable, as_r
from rstyle.objects.scalar_position import ScalarPosition, cell_index, is_everything
from rstyle.objects.storage import LONGEST, is_missing, least
from rstyle.objects.vector import Vector

_LONGEST_PATTERN = 10


class Subscript(NamedTuple):
    """Positions from 0, with -1 for NA. Unknown names get positions past the end."""

    at: np.ndarray
    new_names: tuple[str, ...] = ()

    def within(self, length: int) -> np.ndarray:
        """The positions, with -1 for those past the end too."""
        outside = self.at >= length
        return np.where(outside, -1, self.at) if np.count_nonzero(outside) else self.at

    def reach(self, length: int) -> int:
        """The length after an assignment to these positions."""
        return max(length, self.at.item(self.at.argmax()) + 1) if len(self.at) else length


def picks_one(key: Any) -> bool:
    """Whether `key` is one position or name whatever the data, so that a scalar can result."""
    if isinstance(key, int | float | np.integer | ScalarPosition):
        return not isinstance(key, bool) and float(key) >= 1
    return isinstance(key, str) or (isinstance(key, Position) and (key.values > 0).all().item())


def resolve(key: Any, length: int, names: pd.Index | None) -> Subscript:
    """Read one subscript against a dimension of `length` with `names`."""
    if isinstance(key, slice):
        return Subscript(_from_slice(key, length))
    if (index := cell_index(key, 2**62 - 1)) is not None:
        return Subscript(np.array([index]))
    if type(key) is ScalarPosition and key < 0:
        key = int(key)
    if type(key) is int and -length <= key < 0:
        at = np.arange(length - 1)
        at[-key - 1 :] += 1
        return Subscript(at)
    if type(key) is str and (position := find_label(names, key)) >= 0:
        return Subscript(np.array([position]))
    vector = key.as_r_view() if isinstance(key, Column) else as_r(key)
    if not isinstance(vector, Vector):
        vector = vector.numbers() if isinstance(vector, Factor) else as_vector(vector, "subscript")
    if vector.kind == "character":
        return _from_names(vector.values, length, names)
    if vector.kind == "logical":
        return Subscript(_from_mask(vector.values, length))
    if vector.kind == "date":
        raise RError("a date cannot be a subscript")
    if _is_pythons(key) and np.count_nonzero(vector.values == 0):
        raise RError(
            "R's positions count from 1, and this subscript has Python's 0: add 1 to it, or use "
            "[] or .iloc[]; for R's 0, which selects nothing, write c(0)"
        )
    return Subscript(_from_numbers(vector.values, length))


def _is_pythons(key: object) -> bool:
    """Whether `key` may count from 0. A float is the result of R's arithmetic."""
    return not isinstance(key, Subsettable | ScalarPosition | float)


def resolve_inside(key: Any, length: int, names: pd.Index | None, what: str) -> np.ndarray:
    """Positions in a dimension that cannot grow; `what` is a row, a column or the like."""
    subscript = resolve(key, length, names)
    if subscript.new_names:
        known = [] if names is None else label_texts(names)
        raise NoSuchName.among(subscript.new_names[0], known, what)
    if (reach := subscript.reach(length)) > length:
        raise RError(f"subscript out of bounds: there is no {what} {reach}, only {length}")
    return subscript.at


def resolve_axes(x: Matrix, keys: tuple[Any, ...]) -> list[np.ndarray]:
    """One subscript for each dimension of a matrix."""
    if len(keys) != x.ndim:
        raise RError(f"incorrect number of dimensions: {len(keys)} subscripts for {x.ndim}")
    whats = ["row", "column", *["slice"] * x.ndim] if x.ndim > 1 else ["element"]
    return [resolve_inside(*axis) for axis in zip(keys, x.shape, x.dimnames, whats)]


def cell_key(x: Matrix, key: Any) -> Any:
    """A matrix of coordinates, a row to a cell, as positions down the columns of `x`."""
    value = key if isinstance(key, slice) else as_r(key)
    if not isinstance(value, Matrix) or value.kind == "logical" or value.shape[1:] != (x.ndim,):
        return key
    axes = resolve_axes(x, tuple(Vector(each, value.kind) for each in value.values.T))
    places = np.ravel_multi_index(axes, x.shape, mode="clip", order="F") + 1
    return np.where(np.min(axes, axis=0) < 0, np.nan, places)


def _from_slice(key: slice, length: int) -> np.ndarray:
    if is_everything(key):
        return np.arange(length)
    is_plain = type(key.start) is type(key.stop) is int and key.step is None
    if is_plain and 0 < key.start <= key.stop <= length:
        return np.arange(key.start - 1, key.stop)
    first = 1 if key.start is None else _bound(key.start)
    last = length if key.stop is None else _bound(key.stop)
    step = int(key.step) if key.step else 1 if key.stop is None or last >= first else -1
    if first == 0 and step > 1:
        raise RError("a slice in .r[] counts from 1; for Python's, use [] or .iloc[]")
    # As in R, the steps start from a fractional bound, and only then are cut to whole numbers.
    count = math.floor((last - first) / step + 1e-10) + 1
    numbers = (first + step * np.arange(count)).astype(np.intp)
    return numbers[numbers > 0] - 1


def _bound(given: Any) -> float:
    number = math.nan if isinstance(given, str) else float(given)
    if number < 0:
        raise RError("a slice in .r[] takes no negative bound; to exclude, write .r[-seq(a, b)]")
    if not number <= LONGEST:
        raise RError(f"a slice in .r[] runs between numbers up to {LONGEST}, not {given!r}")
    return number


def _from_names(wanted: np.ndarray, length: int, names: pd.Index | None) -> Subscript:
    at = find_labels(names, wanted)
    if least(at) >= 0:
        return Subscript(at)
    unknown = (at < 0) & ~is_missing(wanted)
    codes, new_names = pd.factorize(wanted[unknown])
    at[unknown] = length + codes
    return Subscript(at, tuple(new_names))


def _from_mask(mask: np.ndarray, length: int) -> np.ndarray:
    if len(mask) != length and len(mask):
        # R would recycle any mask; a short pattern is meant, but another sample's mask is a slip.
        if len(mask) > length or (length % len(mask) and len(mask) > _LONGEST_PATTERN):
            raise RError(f"the logical subscript has {len(mask)} values, but there are {length}")
        mask = np.resize(mask, length)
    at = mask.nonzero()[0]
    return at if mask.dtype.kind == "b" else np.where(np.isnan(mask[at]), -1, at)


def _from_numbers(numbers: np.ndarray, length: int) -> np.ndarray:
    missing = None
    if numbers.dtype.kind == "f":
        missing = ~(np.abs(numbers) < 2**62)
        numbers = np.where(missing, 0, numbers).astype(np.intp)
    smallest = least(numbers)
    if smallest > 0:
        return numbers - 1
    if smallest == 0:
        return numbers[numbers > 0 if missing is None else missing | (numbers > 0)] - 1
    if numbers.max() > 0 or (missing is not None and missing.any()):
        raise RError("negative subscripts exclude, and cannot be mixed with positive ones or NA")
    kept = np.ones(length + 1, dtype=bool)
    kept[-numbers[numbers >= -length]] = False
    return kept[1:].nonzero()[0]
