"""The `data` argument of a function that takes a formula."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from rstyle.errors import RError
from rstyle.formulas.library import library_object
from rstyle.objects import Factor, Frame, Matrix, RList, as_r
from rstyle.objects.convert import describe, sorted_factor
from rstyle.objects.frame import shared_frame
from rstyle.objects.labels import label_texts


class DataColumns(Mapping[str, Any]):
    """The variables of a `data` argument by name, as they were when it was passed."""

    def __init__(self, data: Any, argument: str = "data") -> None:
        held = shared_frame(data) if isinstance(data, pd.DataFrame) else as_r(data)
        if isinstance(held, Matrix) and held.family is not Matrix:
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
        self._arrays: dict[str, Any] = {}
        self.names: list[str] = []
        if held is not None:
            self.names = held.keys() if self.frame is None else label_texts(held.columns)
        self._positions = dict(zip(reversed(self.names), range(len(self.names) - 1, -1, -1)))

    def __getitem__(self, name: str) -> Any:
        if self.frame is None:
            return self.data[self._positions[name]]  # type: ignore[index]
        return as_r(self._stored(name))

    def text_factor(self, name: str) -> Factor | None:
        """A frame's column as a factor if it is text, made in pandas' own storage."""
        cells = self._stored(name)
        return (
            sorted_factor(cells, "character") if isinstance(cells.dtype, pd.StringDtype) else None
        )

    def factor_type(self, name: str) -> pd.CategoricalDtype | None:
        """The levels of a frame's column, if it has any."""
        dtype = self._stored(name).dtype
        return dtype if isinstance(dtype, pd.CategoricalDtype) else None

    def _stored(self, name: str) -> Any:
        if name not in self._arrays:
            assert self.frame is not None
            self._arrays[name] = self.frame._get_column_array(self._positions[name])
        return self._arrays[name]

    def __contains__(self, name: object) -> bool:
        return name in self._positions

    def __iter__(self) -> Iterator[str]:
        return iter(self._positions)

    def __len__(self) -> int:
        return len(self._positions)
