"""A column of a frame."""

import weakref
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any, NoReturn, Self

import numpy as np
import pandas as pd

from rstyle.objects.column_cells import wrote_in_place
from rstyle.objects.labels import row_numbers
from rstyle.objects.pandas_layer import OverPandas
from rstyle.objects.protocol import Indexer, as_r, assign, extract
from rstyle.objects.vector import Vector, VectorIndexer, python_key

if TYPE_CHECKING:
    from rstyle.objects.frame import Frame


class Column(OverPandas, pd.Series):
    """A frame's column: a Series that prints, subsets and pairs as a vector does.

    Operators give vectors, and pandas' own methods give plain Series.
    """

    _internal_names_set = pd.Series._internal_names_set | {"_home", "_cells"}
    _cells: Vector | None = None
    _home: tuple[weakref.ref["Frame"], Hashable] | None = None

    @classmethod
    def of(cls, series: Any, frame: "Frame") -> Self:
        """`series`, just taken from `frame` and held by nobody else, becomes a column."""
        series.__class__ = cls  # A third of the cost of building another Series.
        vars(series)["_home"] = weakref.ref(frame), series._name  # pandas' `setattr` is slow.
        return series

    @property
    def r(self) -> Indexer:
        """R's brackets: `d.x.r[i] = v` changes the frame, and `x = d.x; x.r[i] = v` only x."""
        return _ColumnIndexer(self, self._shared_cells())

    def borrowed(self) -> Any:
        """The cells, unnamed and for reading at once, since pandas' later writes may show."""
        if (cells := self._shared_cells()) is not None:
            return cells
        cells = as_r(self._values)
        return cells.with_names(None) if cells is self._values else cells

    def _shared_cells(self) -> Vector | None:
        """A vector over the column's array, if it has one. It is kept between calls, for loops."""
        stored, cells = self._values, self._cells
        if cells is None or cells.values is not stored:
            cells = as_r(stored) if isinstance(stored, np.ndarray) else None
            object.__setattr__(self, "_cells", cells)
        return cells

    def to_pandas(self) -> pd.Series:
        """A plain Series with the frame's row labels."""
        return pd.Series(self)

    def __iter__(self) -> Iterator[Any]:
        plain = isinstance(self.dtype, np.dtype) and self.dtype.kind not in "f"
        return super().__iter__() if plain else iter(as_r(self))

    def __reversed__(self) -> Iterator[Any]:
        return reversed(list(self))

    def __contains__(self, value: object) -> bool:
        return value in as_r(self)

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(python_key(key))

    @property
    def keys(self) -> NoReturn:
        """Absent, so that a plain DataFrame takes the column by position and not as a mapping."""
        raise AttributeError("a column has no keys(); its row labels are in .index")

    def copy(self, deep: bool = True) -> "Column":
        """An independent column, which no longer belongs to a frame."""
        return Column(super().copy(deep), copy=False)


class _ColumnIndexer(VectorIndexer):
    """Its source is None if pandas' storage is slow to make a vector of."""

    __slots__ = ()

    def __call__(self, *, drop: bool) -> Self:
        self._drop = drop
        return self

    @property
    def item(self) -> Any:
        """R's double brackets, which on a vector without names are the single ones."""
        return self

    def _read(self, key: Any) -> Any:
        return extract(self._owner if self._source is None else self._source, key, self._drop)

    def __setitem__(self, key: Any, value: Any) -> None:
        # A column that dies once we let go of it was never given a name, as in `d.x.r[i] = v`.
        home, held = self._owner._home, weakref.ref(self._owner)
        object.__setattr__(self._owner, "_cells", None)
        self._owner = self._source = None
        self._owner = held()
        if self._owner is not None:
            self._write_to_column(self._owner, key, value)
        elif home is not None and (frame := home[0]()) is not None:
            self._write_to_frame(frame, home[1], key, value)
            self._owner = frame[home[1]]

    @staticmethod
    def _write_to_column(column: Column, key: Any, value: Any) -> None:
        if not wrote_in_place(column, key, value):
            cells = _changed(column, key, value)
            index = column.index if len(column) == len(cells) else row_numbers(len(cells))
            pd.Series.__init__(column, cells.column(), index=index, name=column.name)

    @staticmethod
    def _write_to_frame(frame: "Frame", name: Hashable, key: Any, value: Any) -> None:
        position = frame.columns.get_loc(name)
        if not (isinstance(position, int) and wrote_in_place(frame, key, value, position)):
            frame[name] = _changed(frame[name], key, value)


def _changed(column: Column, key: Any, value: Any) -> Any:
    cells = column.borrowed().copy()
    assign(cells, key, value)
    return cells
