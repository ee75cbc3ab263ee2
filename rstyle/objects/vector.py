"""R's atomic vector."""

import functools
from operator import attrgetter
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas._libs.arrays import NDArrayBacked
from pandas.core.dtypes.dtypes import NumpyEADtype

from rstyle.format.cells import Kind
from rstyle.objects.cells import Cells
from rstyle.objects.labels import NoSuchName, as_labels, find_label, label_texts, take_labels
from rstyle.objects.protocol import Indexer
from rstyle.objects.storage import (
    KIND_OF_DTYPE,
    fits_in_place,
    is_missing,
    scalar,
    settled,
    take_cells,
)

_SELECTING = {np.where, np.nonzero, np.flatnonzero, np.argwhere, np.count_nonzero}
_REDUCING = {np.sum, np.prod, np.mean, np.std, np.var, np.min, np.max, np.amin, np.amax}


class _LogicalDtype(NumpyEADtype):
    """Tells pandas that a logical vector is a mask, even when NA makes its cells floats."""

    _is_boolean = True


@functools.cache
def _pandas_dtype(dtype: np.dtype, kind: Kind) -> NumpyEADtype:
    return (_LogicalDtype if kind == "logical" else NumpyEADtype)(dtype)


class Vector(Cells, pd.arrays.NumpyExtensionArray):
    """Cells of one kind, perhaps named. `x.r[i]` subsets as R does and `x[i]` as Python does.

    pandas takes a vector as a bare array, so it pairs with a frame's rows by position.

    >>> x = c(a=1.5, b=NA)
    >>> x * 2
     a  b
     3 NA
    >>> x[0], x["a"], x.kind
    (1.5, 1.5, 'double')
    """

    names: pd.Index | None = None

    def __init__(
        self,
        values: np.ndarray,
        kind: Kind | None = None,
        names: Any = None,
        attributes: dict[str, Any] | None = None,
    ) -> None:
        """Wrap a one-dimensional array without copying it; for other input use `as_vector`."""
        self.kind = kind = kind or KIND_OF_DTYPE[values.dtype.kind]
        cells = settled(values, kind)
        # pandas' own constructor would check the array and make its dtype afresh each time.
        NDArrayBacked.__init__(self, cells, _pandas_dtype(cells.dtype, kind))
        self.names = None if names is None else as_labels(names)
        self.attributes = attributes or {}

    values: Any = property(attrgetter("_ndarray"), doc=Cells.values.__doc__)

    @property
    def r(self) -> Indexer:
        """R's brackets: `x.r[i]` is R's `x[i]`, and `x.r.item[i]` is its `x[[i]]`."""
        return VectorIndexer(self, self)

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> "Vector":
        """Other cells under the same names and attributes."""
        return Vector(values, kind, self.names, dict(self.attributes))

    def with_names(self, names: Any) -> "Vector":
        """The same cells under other names, or under none."""
        return Vector(self.values, self.kind, names, dict(self.attributes))

    def at(self, positions: np.ndarray) -> "Vector":
        """The cells and names at positions from 0, with NA where a position is -1."""
        cells = take_cells(self.values, self.kind, positions)
        return Vector(cells, self.kind, take_labels(self.names, positions))

    def column(self) -> Any:
        """The cells as a pandas column holds them, which keeps their kind in spite of NA."""
        if self.kind == "character":
            return pd.array(self.values, dtype="str")
        if self.kind in ("logical", "integer") and self.values.dtype.kind == "f":
            return pd.array(self.values, dtype="boolean" if self.kind == "logical" else "Int64")
        return self.values

    def to_numpy(self, dtype: Any = None, copy: bool = False, **options: Any) -> np.ndarray:
        """The cells as a plain array of their own."""
        return super().to_numpy(dtype, copy=True, **options)

    def to_pandas(self) -> pd.Series:
        """A plain Series, indexed by the names."""
        return pd.Series(self.column(), index=self.names, copy=True)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            position = find_label(self.names, key)
            if position < 0:
                known = [] if self.names is None else label_texts(self.names)
                raise NoSuchName.among(key, known, "element")
            key = position
        key = python_key(key)
        cells = self.values[key]
        if not isinstance(cells, np.ndarray):
            return scalar(cells, self.kind)
        if cells.ndim > 1:
            return cells
        names = None if self.names is None else self.names[key]
        return self._from_backing_data(cells).with_names(names)

    def __setitem__(self, key: Any, value: Any) -> None:
        if not isinstance(key, str):
            key = python_key(key)
            everywhere = range(len(self)) if isinstance(key, int) else np.arange(len(self))
            key = everywhere[key] + 1
        self.r[key] = value

    def copy(self, order: str = "C") -> Self:
        """An independent vector."""
        return self._twin(self.values.copy())

    def __copy__(self) -> Self:
        return self._twin(self.values)

    def _twin(self, cells: np.ndarray) -> Self:
        twin = type(self)._simple_new(cells, self.dtype)
        twin.__dict__.update(self.__dict__, attributes=dict(self.attributes))
        return twin

    def factorize(self, use_na_sentinel: bool = True) -> tuple[np.ndarray, Any]:
        """Codes and distinct values, in the plain form that `groupby` can sort."""
        return pd.factorize(self.column(), use_na_sentinel=use_na_sentinel)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if args and args[0] is self:
            if function in _SELECTING and self.kind == "logical":
                args = python_key(self), *args[1:]  # numpy would take NA for True.
            elif function in _REDUCING:
                args = self.values, *args[1:]  # numpy would call pandas' method, which skips NA.
        return function._implementation(*args, **kwargs)

    def _from_backing_data(self, arr: np.ndarray) -> "Vector":
        # pandas' inherited methods build their results through this.
        return Vector(arr, self.kind if arr.dtype == self.values.dtype else None)

    def _wrap_ndarray_result(self, result: np.ndarray) -> "Vector":
        return Vector(result)


class VectorIndexer(Indexer):
    """Reads and writes one cell, the commonest case in a loop, without the general machinery."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        x = self._source
        if type(key) is int and type(x) is Vector and x.names is None:
            values, kind = x._ndarray, x.kind
            if 0 < key <= len(values) and kind != "date":
                cell = values.item(key - 1)
                return cell if kind == "double" and cell == cell else scalar(cell, kind)
        return super().__getitem__(key)

    def _write(self, key: Any, value: Any) -> None:
        x = self._source
        if type(key) is int and 0 < key <= len(x._ndarray) and fits_in_place(x, value):
            x._ndarray[key - 1] = value
        else:
            super()._write(key, value)


def python_key(key: Any) -> Any:
    """A key for Python's brackets, in which a logical vector selects where it is True."""
    if not isinstance(key, Cells):
        return key
    if key.kind == "logical":
        return (key.values != 0) & ~is_missing(key.values)
    cells = np.asarray(key)
    whole = cells.dtype.kind == "f" and (cells == np.trunc(cells)).all()
    return cells.astype(np.intp) if whole else cells
