"""A column of a frame."""

from collections.abc import Hashable, Iterator
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.objects.chained_assignment import is_unnamed
from rstyle.objects.column_cells import column_as_r, plain_cell
from rstyle.objects.labels import is_automatic
from rstyle.objects.pairing import paired_mask, share_labels
from rstyle.objects.pandas_internals import stored_cells
from rstyle.objects.pandas_layer import OverPandas, as_on_plain, known_true
from rstyle.objects.pandas_versions import lazy_copy
from rstyle.objects.protocol import Indexer, ItemIndexer, as_r
from rstyle.objects.scalar_position import cell_index
from rstyle.objects.storage import scalars
from rstyle.objects.times import note_units
from rstyle.objects.vector import SELECTING, Vector, call_numpy


class Column(OverPandas, pd.Series):
    """A Series that prints and subsets as R's vector does.

    Operators give columns, and pandas' own methods give plain Series.

    >>> cars = data("cars")
    >>> head(cars.dist / cars.speed, 2)
    [1] 0.5 2.5
    """

    source: tuple[pd.DataFrame, Hashable] | None = None
    """The frame that it was taken from, and its name there."""
    cell_names: pd.Index | None = None
    """R's names, which arithmetic with a named vector brings."""

    @classmethod
    def of(
        cls,
        series: pd.Series,
        source: tuple[pd.DataFrame, Hashable] | None = None,
        cell_names: pd.Index | None = None,
    ) -> Self:
        """`series`, which pandas has just made, as a column."""
        series.__class__ = cls  # A third of the cost of building another Series.
        vars(series).update(source=source, cell_names=cell_names)
        return series

    @classmethod
    def over(cls, cells: Vector, index: pd.Index, name: Hashable, names: pd.Index | None) -> Self:
        """A column that keeps these cells, which nothing else may hold."""
        column = cls(cells.column(), index=index, name=name, copy=False)
        note_units(column, name, cells)
        if names is not None:
            column.cell_names = names
        return column

    @property
    def r(self) -> Indexer:
        """R's brackets. A write also changes the frame that the column was taken from."""
        return _ColumnIndexer(self, self)

    def r_names(self) -> pd.Index | None:
        """R's names. A frame's own column has none."""
        names = self.cell_names
        return names if names is not None and len(names) == len(self) else None

    def as_r_view(self) -> Any:
        """The cells as a vector or factor for reading at once; pandas' later writes may show."""
        cells = column_as_r(stored_cells(self), self, self.name)
        cells.names = self.r_names()
        return cells

    def to_pandas(self) -> pd.Series:
        """A plain Series with the frame's row labels."""
        return lazy_copy(self.pandas_view())

    def pandas_view(self) -> pd.Series:
        """A plain Series over the same data, for reading at once."""
        return pd.Series(self, copy=False).__finalize__(self)

    def copy(self, deep: bool = True) -> "Column":
        """An independent column, which no longer belongs to a frame."""
        return Column.of(super().copy(deep), cell_names=self.cell_names)

    def reindex(self, index: Any = None, **options: Any) -> pd.Series:
        """pandas' method, by which a column also enters a plain DataFrame.

        So where pandas would fill with NaN, as many rows that are merely numbered from 0 pair by
        position, and as many with other labels are refused.
        """
        could_pair = isinstance(index, pd.Index) and len(index) == len(self) and not options
        if could_pair and not share_labels(self.index, index):
            if is_automatic(index) and index.start == 0:
                return self.to_pandas().set_axis(index)
            raise TypeError(  # pandas would reword a ValueError.
                "pandas would pair this column with other row labels, and fill the gaps with "
                "NaN: c(x) pairs by position, and x.to_pandas() by label"
            )
        return super().reindex(index, **options)

    def __iter__(self) -> Iterator[Any]:
        """A missing number is NA, so that `min` and `max` cannot pass over it."""
        if self.dtype == np.float64:
            return iter(as_r(self))
        if isinstance(self.dtype, pd.BooleanDtype):
            return iter(scalars(self.as_r_view().values, "logical"))
        return super().__iter__()

    def __bool__(self) -> bool:
        """One number or truth value can be a condition, as in R."""
        return bool(self.as_r_view()) if self.dtype.kind in "biuf" else super().__bool__()

    def __reversed__(self) -> Iterator[Any]:
        return reversed(list(self))

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(paired_mask(self, key))

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if function in SELECTING:
            args = known_true(args[0]), *args[1:]
        elif function is np.select:
            args = list(map(known_true, args[0])), *args[1:]
        return call_numpy(function, args, kwargs)

    add, radd = as_on_plain(pd.Series.add), as_on_plain(pd.Series.radd)
    sub, rsub = as_on_plain(pd.Series.sub), as_on_plain(pd.Series.rsub)
    mul, rmul = as_on_plain(pd.Series.mul), as_on_plain(pd.Series.rmul)
    truediv, rtruediv = as_on_plain(pd.Series.truediv), as_on_plain(pd.Series.rtruediv)
    floordiv, rfloordiv = as_on_plain(pd.Series.floordiv), as_on_plain(pd.Series.rfloordiv)
    mod, rmod = as_on_plain(pd.Series.mod), as_on_plain(pd.Series.rmod)
    pow, rpow = as_on_plain(pd.Series.pow), as_on_plain(pd.Series.rpow)
    subtract, multiply, div, divide, rdiv = sub, mul, truediv, truediv, rtruediv
    eq, ne = as_on_plain(pd.Series.eq), as_on_plain(pd.Series.ne)
    lt, le = as_on_plain(pd.Series.lt), as_on_plain(pd.Series.le)
    gt, ge = as_on_plain(pd.Series.gt), as_on_plain(pd.Series.ge)
    between, clip = as_on_plain(pd.Series.between), as_on_plain(pd.Series.clip)
    compare, pct_change = as_on_plain(pd.Series.compare), as_on_plain(pd.Series.pct_change)
    align, case_when = as_on_plain(pd.Series.align), as_on_plain(pd.Series.case_when)
    ewm = as_on_plain(pd.Series.ewm)


class _ColumnIndexer(Indexer):
    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        column = self._source
        stored = stored_cells(column)
        index = cell_index(key, len(stored)) if column.cell_names is None else None
        cell = None if index is None else plain_cell(stored, index)
        return super().__getitem__(key) if cell is None else cell

    def _is_write_lost(self) -> bool:
        frame = None if self._owner.source is None else self._owner.source[0]
        return (frame is None or is_unnamed(frame)) and super()._is_write_lost()

    @property
    def item(self) -> "_ColumnItemIndexer":
        """R's double brackets."""
        return _ColumnItemIndexer(self._owner, self._source)


class _ColumnItemIndexer(_ColumnIndexer, ItemIndexer):
    __slots__ = ()
