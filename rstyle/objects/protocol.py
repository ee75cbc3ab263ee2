"""What every R value can do. Sibling modules register how each class does it."""

import copy
from collections.abc import Callable
from functools import singledispatch
from typing import Any, NoReturn

import numpy as np

from rstyle.errors import RError
from rstyle.objects.chained_assignment import is_unnamed, warn_of_lost_write

Ufunc = Callable[..., Any]
"""One of numpy's functions of each cell, or `round`."""


@singledispatch
def as_r(x: Any) -> Any:
    """Python, numpy or pandas data as a Vector, Factor, Matrix, Frame or RList.

    Anything else, such as None, a function or a fit, is returned as it is.
    """
    return x


@singledispatch
def stored_as_r(cells: Any) -> Any:
    """The array under a pandas column as a new Vector or Factor, which may share its memory."""
    return as_r(cells)


@singledispatch
def report(x: Any, digits: int | None = None, **options: Any) -> str:
    """The text that R prints for `x`, without the final newline."""
    value = as_r(x)
    if value is not x:
        return report(value, digits, **options)
    if x is None:
        return "NULL"
    return object.__repr__(x) if isinstance(x, Reported) else str(x)


@singledispatch
def display_forms(x: Any) -> dict[str, str]:
    """What IPython should show in place of R's whole printout, by MIME type."""
    return {}


@singledispatch
def extract(x: Any, key: Any, drop: bool | None = None) -> Any:
    """R's `x[key]`. By default `drop` is true of dimensions and false of a factor's levels."""
    if x is None:
        return None
    raise RError(f"an object of type {type(x).__name__} cannot be subset")


@singledispatch
def extract_item(x: Any, key: Any) -> Any:
    """R's `x[[key]]`."""
    return extract(x, key)


@singledispatch
def assign(x: Any, key: Any, value: Any) -> None:
    """R's `x[key] <- value`, in place."""
    raise RError(
        f"R's brackets cannot change a {type(x).__name__}; first make it an R value, "
        "with c(x) or as_list(x)"
    )


@singledispatch
def assign_item(x: Any, key: Any, value: Any) -> None:
    """R's `x[[key]] <- value`, in place."""
    assign(x, key, value)


@singledispatch
def operate(x: Any, function: Ufunc, *operands: Any) -> Any:
    """Apply a numpy ufunc to `operands`, of which `x` is one, by R's rules."""
    return NotImplemented


class Indexer:
    """What `.r` gives: brackets that count from 1, exclude with negatives and know names."""

    __slots__ = ("_drop", "_owner", "_source")

    def __init__(self, owner: Any, source: Any, drop: bool | None = None) -> None:
        self._owner = owner
        self._source = source
        self._drop = drop

    def __call__(self, *, drop: bool) -> "Indexer":
        """The same brackets with R's `drop=` argument."""
        return Indexer(self._owner, self._source, drop)

    def __getitem__(self, key: Any) -> Any:
        if type(key) is tuple and len(key) == 1:
            key = self._with_every_column(key)
        return self._read(key)

    def _read(self, key: Any) -> Any:
        return extract(self._source, key, self._drop)

    def _with_every_column(self, rows: tuple[Any]) -> tuple[Any, ...]:
        """R's `d[rows, ]` is valid Python too, and should mean the same."""
        return (*rows, slice(None)) if getattr(self._source, "ndim", 1) == 2 else rows

    def __setitem__(self, key: Any, value: Any) -> None:
        if self._is_write_lost():
            warn_of_lost_write()
        if type(key) is tuple and len(key) == 1:
            key = self._with_every_column(key)
        self._write(key, value)

    def _is_write_lost(self) -> bool:
        owner = self._owner
        return owner is self._source and is_unnamed(owner, other_holders=1)

    def _write(self, key: Any, value: Any) -> None:
        assign(self._owner, key, value)

    def __iter__(self) -> NoReturn:
        # Python would otherwise count upwards for ever, since R's brackets have no end.
        raise TypeError(".r is for R's brackets, as in x.r[1]; for a column named r write d['r']")

    @property
    def item(self) -> "ItemIndexer":
        """R's double brackets: `x.r.item[i]` is `x[[i]]`."""
        return ItemIndexer(self._owner, self._source)


class ItemIndexer(Indexer):
    """What `.r.item` gives."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        return extract_item(self._source, key)

    def _write(self, key: Any, value: Any) -> None:
        assign_item(self._owner, key, value)


def r(x: object) -> Indexer:
    """R's brackets for a list, an array or a plain pandas object.

    >>> r([10, 20, 30])[1], r([10, 20, 30])[-1]
    (10, [1] 20 30)
    """
    return x.r if isinstance(x, Subsettable) else Indexer(x, as_r(x))


class Reported:
    """Shows as R's printout, at a prompt, through `print` and in a notebook."""

    def __repr__(self) -> str:
        return report(self)

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        return display_forms(self)


class Subsettable(Reported):
    """Has R's brackets."""

    @property
    def r(self) -> Indexer:
        """R's brackets: `x.r[i]` is R's `x[i]`, and `x.r.item[i]` is its `x[[i]]`."""
        return Indexer(self, self)


def detached(x: Any) -> Any:
    """`x` as R's assignment hands it over: a later change to either does not show in the other."""
    return copy.copy(x) if isinstance(x, Subsettable) else x


def _operator(function: Ufunc) -> Callable[..., Any]:
    return lambda self, *other: operate(self, function, self, *other)


def _both_ways(function: Ufunc) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _operator(function), lambda self, other: operate(self, function, other, self)


class Comparable(Subsettable):
    """Has R's comparisons."""

    __eq__, __ne__ = _operator(np.equal), _operator(np.not_equal)
    __lt__, __le__ = _operator(np.less), _operator(np.less_equal)
    __gt__, __ge__ = _operator(np.greater), _operator(np.greater_equal)


class Operand(Comparable):
    """Has R's operators: cells pair by position and NA spreads."""

    # Makes pandas' own operators defer to these.
    __pandas_priority__ = 5000

    __add__, __radd__ = _both_ways(np.add)
    __sub__, __rsub__ = _both_ways(np.subtract)
    __mul__, __rmul__ = _both_ways(np.multiply)
    __truediv__, __rtruediv__ = _both_ways(np.true_divide)
    __floordiv__, __rfloordiv__ = _both_ways(np.floor_divide)
    __mod__, __rmod__ = _both_ways(np.remainder)
    __pow__, __rpow__ = _both_ways(np.power)
    __matmul__, __rmatmul__ = _both_ways(np.matmul)
    __and__, __rand__ = _both_ways(np.bitwise_and)
    __or__, __ror__ = _both_ways(np.bitwise_or)
    __xor__, __rxor__ = _both_ways(np.bitwise_xor)
    __neg__, __pos__ = _operator(np.negative), _operator(np.positive)
    __abs__, __invert__ = _operator(np.absolute), _operator(np.invert)

    # `x += 1` makes a new value, as in R, so it never changes what x shares its cells with.
    __iadd__, __isub__, __imul__, __ipow__ = __add__, __sub__, __mul__, __pow__
    __itruediv__, __ifloordiv__, __imod__ = __truediv__, __floordiv__, __mod__
    __iand__, __ior__ = __and__, __or__

    def __round__(self, digits: int = 0) -> Any:
        return operate(self, round, self, digits)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        if method == "__call__" and not kwargs and ufunc.nout == 1:
            return operate(self, ufunc, *inputs)
        if any(isinstance(target, Operand) for target in kwargs.get("out", ())):
            return NotImplemented
        plain = (np.asarray(x) if isinstance(x, Operand) else x for x in inputs)
        return getattr(ufunc, method)(*plain, **kwargs)
