"""R's atomic vector."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

import numpy as np
import numpy.typing as npt
import pandas as pd
from pandas.api.extensions import ExtensionDtype, no_default

from rstyle.format.kinds import Kind, is_temporal
from rstyle.objects.cells import Cells
from rstyle.objects.chained_assignment import is_unnamed, warn_of_lost_write
from rstyle.objects.integer_na import with_marked_na
from rstyle.objects.labels import (
    Labels,
    NoSuchName,
    as_labels,
    find_label,
    label_texts,
    take_labels,
)
from rstyle.objects.missing import NA
from rstyle.objects.pandas_internals import NumpyBacked, Stored, numpy_backed_dtype, replace_cells
from rstyle.objects.pandas_versions import TEXT
from rstyle.objects.protocol import Indexer, assign
from rstyle.objects.scalar_position import cell_index
from rstyle.objects.storage import (
    KIND_OF_DTYPE,
    cell_of,
    fits_in_place,
    is_missing,
    scalar,
    scalars,
    settled,
    take_cells,
)
from rstyle.objects.times import note_units, times_for_pandas

SELECTING = {np.where, np.nonzero, np.flatnonzero, np.argwhere, np.count_nonzero}
_REDUCING = {np.sum, np.prod, np.mean, np.std, np.var, np.min, np.max, np.amin, np.amax}
_NULLABLE_LOGICAL = pd.BooleanDtype()
_numpy_backed_dtype = functools.cache(numpy_backed_dtype)


@Sequence.register
class Vector(Cells, NumpyBacked):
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
        names: Labels = None,
        attributes: dict[str, Any] | None = None,
    ) -> None:
        """Wrap a one-dimensional array without copying it; for other input use `as_vector`."""
        self.kind = kind = kind or KIND_OF_DTYPE[values.dtype.kind]
        cells = settled(values, kind)
        replace_cells(self, cells, self.pandas_dtype(cells.dtype))
        self.names = None if names is None else as_labels(names)
        self.attributes = attributes or {}

    values: Any = NumpyBacked.values

    def pandas_dtype(self, stored: np.dtype) -> ExtensionDtype:
        """A logical vector is a mask to pandas, even when NA makes its cells floats."""
        has_na = self.kind == "logical" and stored.kind == "f"
        return _NULLABLE_LOGICAL if has_na else _numpy_backed_dtype(stored)

    @property
    def r(self) -> Indexer:
        """R's brackets: `x.r[i]` is R's `x[i]`, and `x.r.item[i]` is its `x[[i]]`."""
        return VectorIndexer(self, self)

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> "Vector":
        """Other cells under the same names and attributes."""
        return Vector(values, kind, self.names, dict(self.attributes))

    def with_names(self, names: Labels) -> "Vector":
        """The same cells under other names, or under none."""
        return Vector(self.values, self.kind, names, dict(self.attributes))

    def at(self, positions: np.ndarray) -> "Vector":
        """The cells and names at positions from 0, with NA where a position is -1."""
        cells = take_cells(self.values, self.kind, positions)
        return Vector(cells, self.kind, take_labels(self.names, positions))

    def rebuilt(self, values: np.ndarray) -> "Vector":
        """An unnamed vector of cells that one of pandas' methods has made from these."""
        return Vector(values, self.kind if values.dtype == self.values.dtype else None)

    def column(self) -> Stored:
        """The cells as a pandas column holds them, which keeps their kind in spite of NA."""
        values = self.values
        if self.kind == "character":
            return values if np.dtype(object) == TEXT else pd.array(values, dtype=TEXT)
        if is_temporal(self.kind):
            return times_for_pandas(values, self.kind)
        if self.kind == "logical" and values.dtype.kind == "f":
            return pd.arrays.BooleanArray(values == 1, np.isnan(values))
        if self.kind == "integer" and values.dtype.kind != "i":
            is_long = values.dtype.kind == "O"
            return pd.array(values, dtype="Int64") if is_long else with_marked_na(values)
        return values

    def to_numpy(
        self,
        dtype: npt.DTypeLike | None = None,
        copy: bool = False,
        na_value: object = no_default,
    ) -> np.ndarray:
        """The cells as a plain array of their own, in the form in which pandas would read them."""
        cells = self.values
        if is_temporal(self.kind) and dtype is None:
            return self.column().to_numpy()
        if self.dtype is _NULLABLE_LOGICAL and dtype is None:
            cells = self.column().to_numpy(object, na_value=np.nan)
        elif self.kind == "integer" and cells.dtype.kind == "f":
            cells = with_marked_na(cells)
        return pd.arrays.NumpyExtensionArray(cells).to_numpy(dtype, True, na_value)

    def to_pandas(self) -> pd.Series:
        """A plain Series, indexed by the names."""
        series = pd.Series(self.column(), index=self.names, copy=True)
        note_units(series, None, self)
        return series

    def tolist(self) -> list[Any]:
        """The cells as Python values."""
        return scalars(self.values, self.kind)

    def astype(self, dtype: Any, copy: bool = True) -> Stored:
        """The cells as a plain array of numpy's or of pandas'."""
        is_logical = self.dtype is _NULLABLE_LOGICAL
        plain = self.column() if is_logical else pd.arrays.NumpyExtensionArray(self.values)
        if not is_logical and plain.dtype == dtype:
            return self.copy() if copy else self
        return plain.astype(dtype, copy=True)

    def shift(self, periods: int = 1, fill_value: object = None) -> "Vector":
        """The cells moved on by some places, under the same names, as in pandas."""
        sources = np.arange(len(self)) - periods
        is_new = (sources < 0) | (sources >= len(self))
        moved = self.at(np.where(is_new, -1, sources)).with_names(self.names)
        if fill_value is not None:
            assign(moved, is_new, fill_value)
        return moved

    def __contains__(self, value: object) -> bool:
        """Whether `value` is one of the cells or one of the names."""
        is_name = isinstance(value, str) and find_label(self.names, value) >= 0
        return is_name or super().__contains__(value)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            position = find_label(self.names, key)
            if position < 0:
                known = [] if self.names is None else label_texts(self.names)
                raise NoSuchName.among(key, known, "element")
            key = position
        key = self._numpy_key(key)
        cells = self.values[key]
        if not isinstance(cells, np.ndarray):
            return scalar(cells, self.kind)
        if cells.ndim != 1:
            return cells.copy()
        names = None if self.names is None else self.names[key[0] if type(key) is tuple else key]
        return self.rebuilt(cells).with_names(names)

    def __setitem__(self, key: Any, value: Any) -> None:
        if is_unnamed(self):
            warn_of_lost_write()
        if type(key) is int:
            key = range(len(self))[key] + 1
        elif not isinstance(key, str):
            key = np.arange(len(self))[self._numpy_key(key)] + 1
        self.r[key] = NA if value is None else value

    def _numpy_key(self, key: Any) -> Any:
        key = python_key(key)
        return key if isinstance(key, tuple) else pd.api.indexers.check_array_indexer(self, key)

    def copy(self, order: str = "C") -> Self:
        """An independent vector."""
        return self._twin(self.values.copy())

    def __copy__(self) -> Self:
        return self._twin(self.values)

    def _twin(self, cells: np.ndarray) -> Self:
        twin = type(self).__new__(type(self))
        replace_cells(twin, cells, self.dtype)
        twin.__dict__.update(self.__dict__, attributes=dict(self.attributes))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), self.values, vars(self))

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if args and args[0] is self:
            if function in SELECTING and self.kind == "logical":
                args = python_key(self), *args[1:]  # numpy would take NA for True.
            elif function in _REDUCING:
                args = self.values, *args[1:]  # numpy would call pandas' method, which skips NA.
        return call_numpy(function, args, kwargs)


def _unpickled(cls: type[Vector], cells: np.ndarray, state: dict[str, Any]) -> Vector:
    vector = cls.__new__(cls)
    vector.__dict__.update(state)
    replace_cells(vector, cells, vector.pandas_dtype(cells.dtype))
    return vector


class VectorIndexer(Indexer):
    """Reads and writes one cell, the commonest case in a loop, without the general machinery."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        x = self._source
        values, kind = x.values, x.kind
        is_plain = type(x) is Vector and x.names is None and type(kind) is str and kind != "date"
        if is_plain and (index := cell_index(key, len(values))) is not None:
            return cell_of(values, index, kind)
        return super().__getitem__(key)

    def _write(self, key: Any, value: Any) -> None:
        x = self._source
        index = cell_index(key, len(x.values))
        if index is not None and fits_in_place(x, cell := as_cell(value)):
            x.values[index] = cell
        elif _appends_number(x, key, value):
            replace_cells(x, np.concatenate([x.values, [value]]), x.dtype)
        else:
            super()._write(key, value)


def _appends_number(x: Vector, key: object, value: object) -> bool:
    """Whether this is how a loop grows a plain vector of doubles: by one, at its end."""
    is_plain = type(x) is Vector and x.kind == "double" and x.names is None and not x.attributes
    end = len(x.values)
    return is_plain and isinstance(value, float) and cell_index(key, end + 1) == end


def as_cell(value: object) -> object:
    """One double, such as `rnorm(1)` or `x @ x`, as that number; anything else as it is."""
    if isinstance(value, Cells) and value.values.size == 1 and value.kind == "double":
        return value if is_temporal(value.kind) else value.values.flat[0]
    return value


def call_numpy(
    function: Callable[..., Any], args: Sequence[object], kwargs: Mapping[str, object]
) -> Any:
    """numpy's own code for one of its functions, as it would run for any other array."""
    return np.empty(0).__array_function__(function, (np.ndarray,), tuple(args), dict(kwargs))


def python_key(key: Any) -> Any:
    """A key for Python's brackets, in which a logical vector selects where it is True."""
    if not isinstance(key, Cells):
        return key
    if key.kind == "logical":
        return (key.values != 0) & ~is_missing(key.values)
    values = key.values
    is_whole = values.dtype.kind == "i" or (values.dtype.kind == "f" and not (values % 1).any())
    return np.asarray(key, dtype=np.intp if is_whole else None)
