"""R's data frame, as a thin layer over pandas'."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects.chained_assignment import is_unnamed, warn_of_lost_write
from rstyle.objects.column import Column
from rstyle.objects.column_cells import column_as_r
from rstyle.objects.factor import Factor
from rstyle.objects.labels import NoSuchName, label_texts, row_numbers, text_index
from rstyle.objects.matrix_notes import matrix_column, matrix_places, note_matrix
from rstyle.objects.new_column import as_new_column, for_column
from rstyle.objects.pairing import paired_mask
from rstyle.objects.pandas_internals import FrameSubclass, LocIndexer, frame_over, stored_column
from rstyle.objects.pandas_layer import OverPandas, as_on_plain
from rstyle.objects.pandas_versions import COPIES_ON_WRITE, lazy_copy
from rstyle.objects.protocol import Operand
from rstyle.objects.times import note_units
from rstyle.objects.vector import Vector


class Frame(OverPandas, FrameSubclass):
    """A DataFrame that prints as R's does and has `.r[]`. Its methods are pandas' own.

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
        arrays = [cells.column() for _, cells in pairs]
        for position, array in enumerate(arrays, start=1):
            if len(array) != len(index):
                raise RError(f"column {position} has {len(array)} values, not {len(index)}")
        own = [array if type(array) is np.ndarray else array.copy() for array in arrays]
        frame = frame_over(cls, own, text_index([name for name, _ in pairs]), index)
        for name, cells in pairs:
            note_units(frame, name, cells)
        return frame

    def vectors(self) -> Iterator[tuple[Any, Any]]:
        """Each column's name as text, with its cells as an unnamed Vector or Factor."""
        return zip(label_texts(self.columns), map(self.vector, range(self.shape[1])))

    def vector(self, position: int, copy: bool = True) -> Any:
        """The column at a position from 0, as an unnamed Vector or Factor.

        Without the copy it is for reading at once, since pandas' later writes would show in it.
        """
        cells = stored_column(self, position)
        name = self.columns[position] if self.attrs else None
        return column_as_r(cells.copy() if copy else cells, self, name)

    def r_attributes(self) -> dict[str, object]:
        """R's further attributes. Of pandas' methods, only `copy` passes them on."""
        return vars(self).get("_r_attributes", {})

    def set_r_attributes(self, attributes: dict[str, object]) -> None:
        """Replace `r_attributes`. pandas would copy its own `attrs` at every step."""
        object.__setattr__(self, "_r_attributes", attributes)

    def with_attributes_of(self, source: "Frame") -> Self:
        """This frame, given the `r_attributes` of the one that it was made from."""
        if attributes := Frame.r_attributes(source):
            self.set_r_attributes(dict(attributes))
        return self

    def copy(self, deep: bool = True) -> Self:
        """pandas' method. A copy is the same value, and so has the same `r_attributes`."""
        return super().copy(deep).with_attributes_of(self)

    def __copy__(self) -> Self:
        """The same value, as R's assignment hands it over."""
        return lazy_copy(self)

    def to_pandas(self) -> pd.DataFrame:
        """A plain DataFrame with the same labels."""
        return lazy_copy(self.pandas_view())

    def pandas_view(self) -> pd.DataFrame:
        """A plain DataFrame over the same data, for reading at once."""
        return pd.DataFrame(self, copy=False).__finalize__(self)

    def as_result(self, result: Any) -> Any:
        """A method that makes a DataFrame makes one of ours."""
        return Frame(result).__finalize__(result) if type(result) is pd.DataFrame else result

    def _repr_html_(self) -> None:
        """pandas' table gives way to `display_forms`."""

    __array_ufunc__ = pd.DataFrame.__array_ufunc__
    __pandas_priority__ = Operand.__pandas_priority__ + 1  # As in pandas, a column defers to it.

    def __getitem__(self, key: Any) -> Any:
        selected = super().__getitem__(key if type(key) is str else self._python_key(key))
        return Column.of(selected, (self, key)) if isinstance(selected, pd.Series) else selected

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or hasattr(Frame, name):
            return super().__getattr__(name)
        if name in self.columns:
            return self[name]
        if at := matrix_places(self, name).get(name):
            return matrix_column(self, name, at)
        if (label := self._spelled(name)) not in self.columns:
            raise NoSuchName.among(name, label_texts(self.columns), "column")
        return self[label]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or name in ("index", "columns", "attrs", *self._metadata):
            super().__setattr__(name, value)
            return
        if is_unnamed(self):
            warn_of_lost_write()
        self[self._spelled(name)] = value

    def _spelled(self, name: str) -> Hashable:
        """The label of the column that an attribute spells, or else the name itself."""
        if name in self.columns:
            return name
        texts = ((text or "").replace(".", "_") for text in label_texts(self.columns))
        return dict(zip(texts, self.columns)).get(name.removesuffix("_"), name)

    def __setitem__(self, key: Any, value: Any) -> None:
        if is_unnamed(self):
            warn_of_lost_write()
        if isinstance(key, str | int) and len(self.columns):
            given, value = value, as_new_column(self, key, value)
            note_units(self, key, given)
            note_matrix(self, key, given)
        if isinstance(key, Frame) and np.ndim(value) == 0 and key.index.equals(self.index):
            self.r[key] = value
        else:
            super().__setitem__(self._python_key(key), for_column(value))

    def _python_key(self, key: Any) -> Any:
        if isinstance(key, tuple) and not any(isinstance(label, tuple) for label in self.columns):
            raise NoSuchName("a frame's [] takes a column's name; for R's d[i, j] write d.r[i, j]")
        return paired_mask(self, key)

    def __bool__(self) -> bool:
        if self.shape == (1, 1):
            return bool(Column.of(self.iloc[:, 0]))
        raise RError("a data frame is neither True nor False; reduce it with any_() or all_()")

    @property
    def loc(self) -> LocIndexer:
        """pandas' indexer, which goes by label."""
        return LocIndexer("loc", self)

    def assign(self, /, **columns: Any) -> Self:
        """pandas' method, in which a Series pairs by label."""
        changed = lazy_copy(self)
        for name, value in columns.items():
            given = value(changed) if callable(value) else value
            pd.DataFrame.__setitem__(changed, name, for_column(given))
            note_units(changed, name, given)
            note_matrix(changed, name, None)
        return changed

    def insert(self, loc: int, column: Hashable, value: Any, *args: Any, **kwargs: Any) -> None:
        """pandas' method, in which a Series pairs by label."""
        super().insert(loc, column, for_column(value), *args, **kwargs)
        note_units(self, column, value)

    def groupby(self, *args: Any, **kwargs: Any) -> Any:
        """pandas' method."""
        from rstyle.objects.grouped_frame import GroupedFrame  # It loads more of pandas.

        return GroupedFrame.of(super().groupby(*args, **kwargs))

    clip, compare = as_on_plain(pd.DataFrame.clip), as_on_plain(pd.DataFrame.compare)
    corrwith, diff = as_on_plain(pd.DataFrame.corrwith), as_on_plain(pd.DataFrame.diff)
    combine, pct_change = as_on_plain(pd.DataFrame.combine), as_on_plain(pd.DataFrame.pct_change)
    ewm = as_on_plain(pd.DataFrame.ewm)


def shared_frame(x: pd.DataFrame) -> Frame:
    """A new frame that later writes to `x` cannot reach, over the same arrays if that is safe."""
    if type(x) not in (pd.DataFrame, Frame):
        return Frame(x, copy=not COPIES_ON_WRITE).__finalize__(x)
    shared = lazy_copy(x)
    shared.__class__ = Frame  # Half the cost of the constructor, which is a tenth of a small fit.
    return shared
