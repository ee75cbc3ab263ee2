"""A column whose cells are any values: fits, frames or vectors."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NoReturn, Self

import numpy as np
from pandas.api.extensions import ExtensionArray, ExtensionDtype, take
from pandas.api.indexers import check_array_indexer

from rstyle.errors import RError
from rstyle.objects import RList
from rstyle.objects.protocol import as_r, stored_as_r


class ListCells(RList):
    """A list that can be a column, as a vector can."""

    kind = "list"

    @property
    def names(self) -> None:
        """Unlike a vector's, a list's names stay with its cells, as `element_names`."""

    @property
    def values(self) -> NoReturn:
        """What a function reads of a vector, in order to sort, compare or summarise it."""
        raise RError("a list column cannot be used here; unnest() it, or leave it out")

    def __setattr__(self, name: str, value: Any) -> None:
        if name != "names":
            super().__setattr__(name, value)

    def at(self, positions: np.ndarray) -> "ListCells":
        """The cells at positions from 0, with None where a position is -1."""
        chosen = super().at(positions)
        return ListCells(chosen, chosen.element_names)

    def with_names(self, names: object) -> "ListCells":
        """The same cells under other names, or under none."""
        return ListCells(self, names)

    def column(self) -> "ListArray":
        """The cells as pandas holds them."""
        return ListArray(self)


class ListDtype(ExtensionDtype):
    """Tells a list column from one of text, which pandas may also hold as objects."""

    name, type, na_value = "list", object, None

    @classmethod
    def construct_array_type(cls) -> "Any":
        return ListArray


class ListArray(ExtensionArray):
    """What pandas asks of a type of column. None is its missing value."""

    dtype = ListDtype()

    def __init__(self, cells: ListCells) -> None:
        self.cells = cells

    @classmethod
    def _from_sequence(
        cls, scalars: Iterable[object], *, dtype: object = None, copy: bool = False
    ) -> Self:
        return cls(ListCells(scalars))

    @classmethod
    def _concat_same_type(cls, to_concat: Sequence["ListArray"]) -> Self:
        return cls(ListCells(chain.from_iterable(each.cells for each in to_concat)))

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int | np.integer):
            return self.cells[key]
        return self.take(np.arange(len(self))[check_array_indexer(self, key)])

    def __array__(self, dtype: object = None, copy: bool | None = None) -> np.ndarray:
        return np.fromiter(self.cells, dtype=object)

    @property
    def nbytes(self) -> int:
        return np.dtype(object).itemsize * len(self)

    def isna(self) -> np.ndarray:
        return np.array([cell is None for cell in self.cells], dtype=bool)

    def take(
        self,
        indices: Sequence[int] | np.ndarray,
        *,
        allow_fill: bool = False,
        fill_value: object = None,
    ) -> Self:
        places = take(np.arange(len(self)), indices, allow_fill=allow_fill, fill_value=-1)
        return type(self)(self.cells.at(places))

    def copy(self) -> Self:
        return self.take(np.arange(len(self)))


@as_r.register
@stored_as_r.register
def _cells(array: ListArray) -> ListCells:
    return array.copy().cells
