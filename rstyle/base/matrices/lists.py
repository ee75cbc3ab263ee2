"""Matrices of lists, and the lists that decompositions return."""

from collections.abc import Sequence

import numpy as np

from rstyle.base.vectors.classes import class_, inherits, is_numeric
from rstyle.base.vectors.shape import length
from rstyle.format.cells import format_cells
from rstyle.objects import Factor, Matrix, RList, Vector, as_r, as_vector, report, to_matrix
from rstyle.objects.list_matrix import ListedNumbers, ListMatrix
from rstyle.syntax.model_call import ModelCall


def list_matrix(elements: Sequence[object], places: Matrix) -> ListMatrix | ListedNumbers:
    """The elements at a matrix of positions from 0."""
    listed = ListMatrix.arranged(elements, places)
    if not all(is_numeric(each) and length(each) == 1 for each in listed):
        return listed
    cells = to_matrix(listed)
    return ListedNumbers(cells.values, cells.kind, cells.dimnames)


@report.register(ListMatrix)
@report.register(ListedNumbers)
def _report(x: ListMatrix | ListedNumbers, digits: int | None = None, quote: bool = True) -> str:
    """Each cell is formatted on its own, and set to the left."""
    model = x.places if isinstance(x, ListMatrix) else x
    texts = np.array([_cell_text(each, digits, quote) for each in x], dtype=object)
    return report(
        Matrix(texts.reshape(model.shape, order="F"), "character", model.dimnames), quote=False
    )


def _cell_text(element: object, digits: int | None, quote: bool) -> str:
    value = as_r([element]) if type(element) is int else as_r(element)
    if value is None:
        return "NULL"
    if isinstance(value, ModelCall):
        return "expression"
    if hasattr(type(value), "r_class") and inherits(value, "formula"):
        return report(value).partition("\n")[0]
    if isinstance(value, Vector | Factor | Matrix) and value.size == 1:
        cells = as_vector(value)
        is_quoted = quote and not isinstance(value, Factor)
        return format_cells(cells.values, cells.kind, digits, quote=is_quoted)[0]
    bare = value.flat() if type(value) is Matrix else value
    return f"{class_(bare)[0]},{length(value)}"


class ClassedResult(RList):
    """A list whose class has no printout of its own in R."""

    r_class: str


@report.register
def _classed(x: ClassedResult, digits: int | None = None) -> str:
    return classed_report(x.with_names(x.element_names), x.r_class, digits)


def classed_report(elements: RList, r_class: str, digits: int | None) -> str:
    """The printout of a plain list, followed by its class."""
    return f'{report(elements, digits)}\nattr(,"class")\n{report(r_class)}'
