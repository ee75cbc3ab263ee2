"""R's data frame, as a thin layer over pandas'."""

import weakref
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, NoReturn, Self

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from pandas.api.internals import create_dataframe_from_blocks

from rstyle.errors import RError
from rstyle.objects.cells import Cells
from rstyle.objects.column_cells import fits_cell, wrote_in_place
from rstyle.objects.factor import Factor
from rstyle.objects.labels import NoSuchName, label_texts, row_numbers, text_index
from rstyle.objects.matrix import Matrix
from rstyle.objects.pandas_layer import OverPandas
from rstyle.objects.protocol import Indexer, Operand, as_r, assign, extract
from rstyle.objects.vector import Vector, VectorIndexer, python_key


class Frame(OverPandas, pd.DataFrame):
    """A DataFrame that prints as R's does, has `.r[]`, and pairs rows by position.

    >>> d = data_frame(x=[3, 1], g=["a", "b"])
    >>> d.r[d.x > 2, :]
      x g
    1 3 a
    """

    @classmethod
    def of(
        cls,
        columns: Mapping[Any, Vector | Factor] | Iterable[tuple[Any, Vector | Factor]],
        index: pd.Index | None = None,
    ) -> Self:
        """A frame from named columns of one length, with rows labelled 1..n by default."""
        pairs = list(columns.items() if isinstance(columns, Mapping) else columns)
        if index is None:
            index = row_numbers(len(pairs[0][1]) if pairs else 0)
        names = text_index([name for name, _ in pairs])
        blocks = _blocks([cells.column() for _, cells in pairs], len(index))
        return cls._over(create_dataframe_from_blocks(blocks, index, names)._mgr)

    @classmethod
    def _over(cls, manager: Any) -> Self:
        """A frame over pandas' storage, made without the constructor's second copy of that."""
        return cls._from_mgr(manager, manager.axes)

    @classmethod
    def sharing(cls, frame: pd.DataFrame) -> Self:
        """A new frame over the same arrays: pandas copies a column before anyone writes to it."""
        return cls._over(frame._mgr.copy(deep=False))

    def on_rows(self, at: np.ndarray, index: pd.Index) -> Self:
        """The rows at positions from 0, all of them in range, under the labels `index`."""
        blocks = [(_taken(block.values, at), block.mgr_locs.as_array) for block in self._mgr.blocks]
        chosen = create_dataframe_from_blocks(blocks, index, self.columns.view())
        chosen = self._constructor_from_mgr(chosen._mgr, chosen.axes)
        return chosen.__finalize__(self, method="take")

    def vectors(self) -> Iterator[tuple[Any, Any]]:
        """Each column's name as text, with its cells as an unnamed Vector or Factor."""
        return zip(label_texts(self.columns), map(self.vector, range(self.shape[1])))

    def vector(self, position: int, copy: bool = True) -> Any:
        """The column at a position from 0, as an unnamed Vector or Factor.

        Without the copy it is for reading at once, since pandas' later writes would show in it.
        """
        cells = self._get_column_array(position)  # Far cheaper than `iloc`, which builds a Series.
        return as_r(cells.copy() if copy else cells)

    def to_pandas(self) -> pd.DataFrame:
        """A plain DataFrame with the same labels."""
        return pd.DataFrame(self)

    @property
    def _constructor(self) -> type["Frame"]:
        return Frame

    def _constructor_from_mgr(self, mgr: Any, axes: Any) -> "Frame":
        return self._over(mgr) if type(self) is Frame else super()._constructor_from_mgr(mgr, axes)

    def _repr_html_(self) -> None:
        """Notebooks show R's text too."""

    __array_ufunc__ = pd.DataFrame.__array_ufunc__
    __pandas_priority__ = Operand.__pandas_priority__ + 1  # As in pandas, a column defers to it.

    def __getitem__(self, key: Any) -> Any:
        if type(key) is str and (column := self._column(key)) is not None:
            return column
        selected = super().__getitem__(self._python_key(key))
        return Column.of(selected, self) if isinstance(selected, pd.Series) else selected

    def _column(self, name: str) -> "Column | None":
        """The one column of this name, in a quarter of the time that pandas takes to find it."""
        labels = self.columns
        if type(labels) is not pd.Index or not labels.is_unique or name not in labels:
            return None
        manager = self._mgr.iget(labels.get_loc(name))
        column = Column._from_mgr(manager, manager.axes)
        vars(column).update(_name=name, _home=(weakref.ref(self), name))
        return column.__finalize__(self)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or hasattr(Frame, name):
            return super().__getattr__(name)
        if (column := self._column(name)) is not None:
            return column
        if (label := self._spelled(name)) not in self.columns:
            raise NoSuchName.among(name, label_texts(self.columns), "column")
        return self[label]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or name in ("index", "columns", "attrs", *self._metadata):
            super().__setattr__(name, value)
        else:
            self[self._spelled(name)] = value

    def _spelled(self, name: str) -> Hashable:
        """The label of the column that an attribute spells, or else the name itself."""
        if name in self.columns:
            return name
        texts = ((text or "").replace(".", "_") for text in label_texts(self.columns))
        return dict(zip(texts, self.columns)).get(name.removesuffix("_"), name)

    def __setitem__(self, key: Any, value: Any) -> None:
        if isinstance(key, str) or (isinstance(key, int) and key in self.columns):
            value = self._as_column(key, value)
        if isinstance(key, Frame) and np.ndim(value) == 0:
            self.r[key] = value
        else:
            super().__setitem__(self._python_key(key), value)

    def _python_key(self, key: Any) -> Any:
        if isinstance(key, tuple) and not any(isinstance(label, tuple) for label in self.columns):
            raise NoSuchName("a frame's [] takes a column's name; for R's d[i, j] write d.r[i, j]")
        return python_key(key)

    def __bool__(self) -> NoReturn:
        raise RError("a data frame is neither True nor False; reduce it with any_() or all_()")

    def insert(self, loc: int, column: Hashable, value: Any, *args: Any, **kwargs: Any) -> None:
        """pandas' method, with the values paired by position."""
        value = self._as_column(column, value) if isinstance(value, pd.Series | Cells) else value
        super().insert(loc, column, value, *args, **kwargs)

    def _as_column(self, name: Hashable, value: Any) -> Any:
        if value is None or not len(self.columns):
            return value
        if isinstance(value, pd.Series | pd.Index):
            cells = value.array
        elif isinstance(value, ExtensionArray) and not isinstance(value, Operand):
            cells = value
        else:
            cells = as_r(value)
            if isinstance(cells, Matrix) and cells.size == len(cells):
                cells = cells.flat()
            if not isinstance(cells, Vector | Factor):
                return value
            if len(cells) == 1:
                cells = cells.at(np.zeros(len(self), dtype=np.intp))
            cells = cells.column()
        if len(cells) != len(self):
            raise RError(f"column {name!r} has {len(cells)} values, but there are {len(self)} rows")
        return cells


def _blocks(columns: list[Any], rows: int) -> list[tuple[Any, np.ndarray]]:
    """Copies of columns as pandas holds them, where those of one numpy type share an array."""
    blocks, by_type = [], defaultdict(list)
    for position, column in enumerate(columns):
        if len(column) != rows:
            raise RError(f"column {position + 1} has {len(column)} values, not {rows}")
        if isinstance(column, np.ndarray):
            by_type[column.dtype].append(position)
        else:
            blocks.append((column.copy(), np.array([position])))
    return blocks + [(np.array([columns[j] for j in at]), np.array(at)) for at in by_type.values()]


def _taken(block: Any, rows: np.ndarray) -> Any:
    return block.take(rows) if block.ndim == 1 else block.take(rows, axis=1)


class Column(OverPandas, pd.Series):
    """A frame's column: a Series that prints, subsets and pairs as a vector does.

    Operators give vectors, and pandas' own methods give plain Series.
    """

    _internal_names_set = pd.Series._internal_names_set | {"_home", "_cells"}
    _cells: Vector | None = None
    _home: tuple[weakref.ref[Frame], Hashable] | None = None

    @classmethod
    def of(cls, series: Any, frame: Frame) -> Self:
        """`series`, just taken from `frame` and held by nobody else, becomes a column."""
        series.__class__ = cls  # A third of the cost of building another Series.
        series._home = weakref.ref(frame), series.name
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
        home, changed = self._owner._home, None
        if not fits_cell(self._owner._values, key, value):
            changed = self._changed(key, value)
        # A column that dies once we let go of it was never given a name, as in `d.x.r[i] = v`.
        held = weakref.ref(self._owner)
        object.__setattr__(self._owner, "_cells", None)
        self._owner = self._source = None
        self._owner = column = held()
        if column is None:
            if home is not None and (frame := home[0]()) is not None:
                if changed is None:
                    assign(frame, (key, frame.columns.get_loc(home[1]) + 1), value)
                else:
                    frame[home[1]] = changed
                self._owner = frame[home[1]]
        elif changed is not None or not wrote_in_place(column, key, value):
            changed = self._changed(key, value) if changed is None else changed
            index = column.index if len(column) == len(changed) else row_numbers(len(changed))
            pd.Series.__init__(column, changed.column(), index=index, name=column.name)

    def _changed(self, key: Any, value: Any) -> Any:
        cells = self._owner.borrowed().copy()
        assign(cells, key, value)
        return cells
