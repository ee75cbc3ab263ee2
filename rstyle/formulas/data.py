"""The `data` argument of a function that takes a formula."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import pandas as pd

from rstyle.errors import RError
from rstyle.format.kinds import Kind
from rstyle.formulas.library import library_object
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_frame, as_r
from rstyle.objects.column_cells import column_as_r
from rstyle.objects.convert import describe
from rstyle.objects.frame import shared_frame
from rstyle.objects.labels import label_texts
from rstyle.objects.pandas_internals import stored_column
from rstyle.syntax.names import matching_name
from rstyle.typing import DataLike


class DataColumns(Mapping[str, Any]):
    """The variables of a `data` argument by name, as they were when it was passed.

    `names` are the columns, for which `.` stands. A named level of the index is a variable too.
    """

    def __init__(self, data: DataLike | None, argument: str = "data") -> None:
        held = shared_frame(data) if isinstance(data, pd.DataFrame) else as_r(data)
        if isinstance(held, Matrix) and (
            held.family is not Matrix or hasattr(type(held), "r_class")
        ):
            held = library_object("as.data.frame")(held)
        if isinstance(held, Matrix):
            raise RError(
                f"'{argument}' must be a data.frame, not a matrix or an array; "
                "convert it with as_data_frame()"
            )
        if not isinstance(held, Frame | RList | None):
            raise RError(f"'{argument}' must be a data frame or a dict, not {describe(held)}")
        self.data = held
        self.frame = held if isinstance(held, Frame) else None
        self.names: list[str] = []
        if held is not None:
            self.names = held.keys() if self.frame is None else label_texts(held.columns)
        levels = [] if self.frame is None else self.frame.index.names
        self._positions: dict[str, int] = {}
        for position, name in enumerate([*self.names, *levels]):
            if isinstance(name, str):
                self._positions.setdefault(name, position)
        self._arrays: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if self.frame is None:
            return self.data[self._position(name)]  # type: ignore[index]
        return column_as_r(self.stored(name), self.frame, name)

    def input_type(self, name: str) -> pd.CategoricalDtype | Kind | None:
        """The levels of a frame's column, or its kind if it holds dates, times or differences."""
        dtype = self.stored(name).dtype
        if isinstance(dtype, pd.CategoricalDtype):
            return self[name].dtype
        return self[name].kind if dtype.kind in "mM" else None

    def stored(self, name: str) -> Any:
        """The array under a frame's column."""
        if name not in self._arrays:
            assert self.frame is not None
            position = self._position(name)
            if position < len(self.names):
                self._arrays[name] = stored_column(self.frame, position)
            else:
                level = self.frame.index.get_level_values(position - len(self.names))
                self._arrays[name] = level.to_series().array
        return self._arrays[name]

    def _position(self, name: str) -> int:
        if name not in self._positions:
            name = matching_name(name, self._positions) or name
        return self._positions[name]

    def __contains__(self, name: object) -> bool:
        if name in self._positions:
            return True
        return isinstance(name, str) and matching_name(name, self._positions) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._positions)

    def __len__(self) -> int:
        return len(self._positions)


def series_as_frame(series: pd.Series, wanted: Collection[str], argument: str) -> pd.DataFrame:
    """A Series as one column or as one row, according to where the `wanted` variables are."""
    is_column = str(series.name) in wanted
    is_row = series.index.nlevels == 1 and series.index.isin(wanted).any()
    if is_column == is_row:
        raise RError(
            f"'{argument}' is a Series, so either its name or its labels must be variables of the "
            "model; give a column as x.to_frame(name), or a row as d.iloc[[i]]"
        )
    if is_column:
        return series.to_frame()
    label = 1 if series.name is None else series.name
    return pd.DataFrame([series.tolist()], [label], series.index)


def recycled(newdata: DataLike) -> DataLike:
    """A dict or list as a frame, in which one value serves for all rows, unless it has a matrix."""
    listed = None if isinstance(newdata, pd.DataFrame) else as_r(newdata)
    if isinstance(listed, RList) and all(isinstance(as_r(x), Vector | Factor) for x in listed):
        return as_frame(listed, "newdata")
    return newdata
