"""Turning a list of results into a vector or an array, where they fit one."""

from typing import Any

import numpy as np

from rstyle.base.arguments import as_elements, as_indexable
from rstyle.base.matrices.lists import list_matrix
from rstyle.base.vectors.classes import is_list
from rstyle.base.vectors.combining import join_cells, unlist
from rstyle.objects import Factor, Matrix, RList, Vector, as_r
from rstyle.objects.convert import as_cells
from rstyle.objects.named_number import NamedNumber
from rstyle.typing import ListLike

_SCALAR = int | float | str | np.generic


def simplified(results: RList, higher: bool = False) -> Any:
    """A vector if each result is one cell, a matrix of columns if all have one length.

    With `higher`, matrices stack into an array. Anything else stays a list.
    """
    if not len(results):
        return results
    kinds = set(map(type, results))
    if NamedNumber not in kinds and all(issubclass(kind, _SCALAR) for kind in kinds):
        return as_r(list(results)).with_names(results.element_names)
    values = [as_r(result) for result in results]
    if not all(isinstance(value, Vector | Factor | Matrix) for value in values):
        return _from_lists(results, values)
    parts = [as_cells(value) for value in values]
    if len(sizes := {len(part) for part in parts}) > 1 or sizes == {0}:
        return results
    if sizes == {1}:
        return unlist(RList(parts, results.element_names))
    cells = join_cells([p.labels() if isinstance(p, Factor) else p for p in parts])
    shape, dimnames = (len(parts[0]),), (parts[0].names,)
    if higher and all(isinstance(v, Matrix) and v.shape == values[0].shape for v in values):
        shape, dimnames = values[0].shape, values[0].dimnames
    stacked = cells.values.reshape((*shape, len(parts)), order="F")
    return Matrix(stacked, cells.kind, [*dimnames, results.element_names])


def simplify2array(x: ListLike, higher: bool = True) -> Vector | Matrix | RList:
    """A list of results of one length as a vector, a matrix or, if `higher`, an array.

    >>> simplify2array(list_(c(1, 2), c(3, 4)))
         [,1] [,2]
    [1,]    1    3
    [2,]    2    4
    """
    return simplified(as_elements(x, "x"), higher)


def _from_lists(results: RList, values: list[Any]) -> Any:
    """Lists of one length, as fits and tests also are, become the columns of a matrix of lists."""
    if all(isinstance(value, RList) and len(value) == 1 for value in values):
        return unlist(results, recursive=False)
    if not all(map(is_list, values)):
        return results
    lists = [as_indexable(value) for value in values]
    if any(len(items) != len(lists[0]) for items in lists) or not len(lists[0]):
        return results
    elements = [item for items in lists for item in items]
    places = np.arange(len(elements)).reshape(-1, len(lists), order="F")
    names = [lists[0].element_names, results.element_names]
    return list_matrix(elements, Matrix(places, dimnames=names))
