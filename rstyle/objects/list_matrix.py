"""R's matrix of lists, which `sapply`, `rbind` and `cbind` make of lists."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.objects.convert import as_vector, to_matrix
from rstyle.objects.matrix import Matrix
from rstyle.objects.protocol import assign, extract, extract_item
from rstyle.objects.rlist import RList
from rstyle.objects.storage import is_missing
from rstyle.objects.vector import Vector


class ListMatrix(RList):
    """A list whose elements run down the columns of a matrix."""

    _places: Matrix

    @classmethod
    def arranged(cls, elements: Sequence[Any], places: Matrix) -> "ListMatrix":
        """The elements at a matrix of positions from 0, under that matrix's names."""
        made = cls(elements[i] for i in places.flat().values.tolist())
        made._places = places.with_values(np.arange(places.size).reshape(places.shape, order="F"))
        return made

    @property
    def places(self) -> Matrix:
        """Each element's position from 0. To reshape the list, reshape this and `rearrange`."""
        return self._places

    def rearrange(self, places: Matrix) -> "ListMatrix":
        """Some of the elements, in another matrix."""
        return self.arranged(self._elements, places)

    def columns(self) -> Iterator[Vector]:
        """Each column as a vector, for a frame."""
        for positions in self._places.values.T:
            yield _single_values(self.at(positions))


class ListedNumbers(Matrix):
    """A matrix of lists that holds only numbers, so that it can serve in arithmetic too."""

    @property
    def family(self) -> type[Matrix]:
        """Its transpose and its blocks print as lists do."""
        return ListedNumbers


def _single_values(elements: RList) -> Vector:
    try:
        return as_vector(elements)
    except RError:
        raise RError("each cell of this matrix of lists must hold just one value") from None


@to_matrix.register
def _as_matrix(x: ListMatrix, argument: str = "x") -> Matrix:
    cells = _single_values(x)
    return x.places.with_values(cells.values.reshape(x.places.shape, order="F"), cells.kind)


@extract.register
def _extract(x: ListMatrix, key: Any, drop: bool | None = None) -> RList:
    chosen = extract(x.places, key, drop)
    if isinstance(chosen, Matrix):
        return x.rearrange(chosen)
    positions = as_vector(chosen)
    at = np.nan_to_num(positions.values, nan=-1).astype(np.intp)
    return x.at(at).with_names(positions.names)


@extract_item.register
def _extract_item(x: ListMatrix, key: Any) -> Any:
    return x[int(extract_item(x.places, key))]


@assign.register
def _assign(x: ListMatrix, key: Any, value: Any) -> None:
    positions = as_vector(extract(x.places, key)).values
    if value is None or is_missing(positions).any():
        raise RError("a matrix of lists cannot grow or shrink; use rbind, cbind or a subset")
    assign.dispatch(RList)(x, positions + 1, value)
