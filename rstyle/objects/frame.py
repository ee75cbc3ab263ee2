"""R's data frame, as a thin layer over pandas'."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, NoReturn, Self

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from pandas.api.internals import create_dataframe_from_blocks

from rstyle.errors import RError
from rstyle.objects.cells import Cells
from rstyle.objects.column import Column
from rstyle.objects.factor import Factor
from rstyle.objects.labels import NoSuchName, label_texts, row_numbers, text_index
from rstyle.objects.matrix import Matrix
from rstyle.objects.pandas_layer import OverPandas
from rstyle.objects.protocol import Operand, as_r
from rstyle.objects.vector import Vector, python_key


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

    def _column(self, name: str) -> Column | None:
        """The one column of this name, in a quarter of the time that pandas takes to find it."""
        labels = self.columns
        if type(labels) is not pd.Index or not labels.is_unique or name not in labels:
            return None
        manager = self._mgr.iget(labels.get_loc(name))
        series = pd.Series._from_mgr(manager, manager.axes)
        vars(series)["_name"] = name
        return Column.of(series.__finalize__(self), self)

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


# These two are not methods, which would hide columns of the same names.
def shared_frame(x: pd.DataFrame) -> Frame:
    """A new frame over the same arrays: pandas copies a column before anyone writes to it."""
    return Frame._over(x._mgr.copy(deep=False))


def frame_on_rows(x: Frame, at: np.ndarray, index: pd.Index) -> Frame:
    """The rows at positions from 0, all of them in range, under the labels `index`."""
    blocks = [(_taken(block.values, at), block.mgr_locs.as_array) for block in x._mgr.blocks]
    chosen = create_dataframe_from_blocks(blocks, index, x.columns.view())
    return x._constructor_from_mgr(chosen._mgr, chosen.axes).__finalize__(x, method="take")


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
