"""Turning a list of results into a vector or an array, where they fit one."""

from typing import Any

import numpy as np

from rstyle.base.arguments import as_indexable
from rstyle.base.vectors.classes import is_numeric
from rstyle.base.vectors.combining import join_cells, unlist
from rstyle.base.vectors.shape import length
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r, as_vector
from rstyle.objects.convert import as_cells


def simplified(results: RList, higher: bool = False) -> Any:
    """A vector if each result is one cell, a matrix of columns if all have one length.

    With `higher`, matrices stack into an array. Anything else stays a list.
    """
    if not len(results):
        return results
    if all(isinstance(result, int | float | str | np.generic) for result in results):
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


def _from_lists(results: RList, values: list[Any]) -> Any:
    """R would make a matrix of lists; lists of single numbers give one of numbers here."""
    if all(isinstance(value, RList) and len(value) == 1 for value in values):
        return unlist(results, recursive=False)
    if not all(isinstance(value, RList | Frame) for value in values):
        return results
    lists = [as_indexable(value) for value in values]
    if any(len(items) != len(lists[0]) for items in lists) or not len(lists[0]):
        return results
    if all(is_numeric(item) and length(item) == 1 for items in lists for item in items):
        return simplified(RList(map(as_vector, lists), results.element_names))
    return results
