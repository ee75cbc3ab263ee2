"""One position counted from 1, and the tests for subscripts that pick one cell or line."""

import numbers
import operator
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
import numpy.typing as npt


def refuse_as_index() -> NoReturn:
    """Raise the error for positions in Python's brackets, which gives both spellings."""
    # A TypeError, because pandas would swallow a ValueError and index all the same.
    raise TypeError(
        "these are R's positions, counted from 1, and Python's indices count from 0: write "
        "x.r[positions] or r(x)[positions]; positions - 1 gives Python's indices, and "
        "positions.tolist() or int(position) plain numbers"
    )


def positions_as_array(positions: npt.ArrayLike, dtype: npt.DTypeLike | None) -> np.ndarray:
    """Positions for numpy, in any type but one that could index."""
    if dtype is not None and np.dtype(dtype).kind in "biu":
        refuse_as_index()
    return np.array(positions, dtype=np.float64 if dtype is None else dtype)


def _as_int(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *other: operation(self._number, *other)


def _both_ways(operation: Callable[..., Any]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _as_int(operation), lambda self, other: operation(other, self._number)


@numbers.Integral.register
class ScalarPosition:
    """What a loop over positions yields. It acts as an int, but for indexing.

    A subclass of `int` would not do, since lists take one without asking.
    """

    __slots__ = ("_number",)

    def __init__(self, number: int) -> None:
        self._number = number

    def __int__(self) -> int:
        return self._number

    def __neg__(self) -> "ScalarPosition":
        return ScalarPosition(-self._number)

    def __index__(self) -> NoReturn:
        refuse_as_index()

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        # `drop` makes an array of a list of its labels, and would match even floats with them.
        return positions_as_array(self._number, np.intp if dtype is None else dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        plain = (int(x) if type(x) is ScalarPosition else x for x in inputs)
        return getattr(ufunc, method)(*plain, **options)

    def __round__(self, digits: int = 0) -> int:
        return round(self._number, int(digits))

    __add__, __radd__ = _both_ways(operator.add)
    __sub__, __rsub__ = _both_ways(operator.sub)
    __mul__, __rmul__ = _both_ways(operator.mul)
    __truediv__, __rtruediv__ = _both_ways(operator.truediv)
    __floordiv__, __rfloordiv__ = _both_ways(operator.floordiv)
    __mod__, __rmod__ = _both_ways(operator.mod)
    __pow__, __rpow__ = _both_ways(operator.pow)
    __eq__, __ne__ = _as_int(operator.eq), _as_int(operator.ne)
    __lt__, __le__ = _as_int(operator.lt), _as_int(operator.le)
    __gt__, __ge__ = _as_int(operator.gt), _as_int(operator.ge)
    __pos__, __abs__ = _as_int(operator.pos), _as_int(abs)
    __float__, __bool__, __hash__ = _as_int(float), _as_int(bool), _as_int(hash)
    __repr__, __format__ = _as_int(repr), _as_int(format)


_PLAIN_NUMBERS = frozenset({float, np.int64, np.float64, ScalarPosition})


def cell_index(key: Any, length: int) -> int | None:
    """The index from 0 that `key` picks, if it is one plain number from 1 to `length`.

    That is the commonest subscript in a loop, and needs none of R's other rules.
    """
    if type(key) is not int:
        if type(key) not in _PLAIN_NUMBERS or not 1 <= key <= length:
            return None
        key = int(key)
    return key - 1 if 1 <= key <= length else None


def cell_indices(key: object, shape: tuple[int, ...]) -> tuple[int, int] | None:
    """The row and the column from 0, if `key` is two such numbers."""
    if type(key) is not tuple or not len(key) == len(shape) == 2:
        return None
    i, j = cell_index(key[0], shape[0]), cell_index(key[1], shape[1])
    return None if i is None or j is None else (i, j)


def counted_cell(key: object, shape: tuple[int, ...]) -> tuple[int, int] | None:
    """The row and the column from 0, if `key` is one such number, counted down the columns."""
    k = cell_index(key, shape[0] * shape[1]) if len(shape) == 2 else None
    return None if k is None else (k % shape[0], k // shape[0])


def is_everything(key: object) -> bool:
    """Whether `key` is the bare colon, R's empty subscript."""
    return type(key) is slice and key.start is None and key.stop is None and key.step is None


def line_indices(key: object, shape: tuple[int, ...]) -> tuple[Any, Any] | None:
    """numpy's key for `x[i, ]` or `x[, j]`, if that is what `key` is."""
    if type(key) is not tuple or not len(key) == len(shape) == 2:
        return None
    row, column = key
    if is_everything(column):
        return None if (i := cell_index(row, shape[0])) is None else (i, column)
    is_column = is_everything(row) and (j := cell_index(column, shape[1])) is not None
    return (row, j) if is_column else None
