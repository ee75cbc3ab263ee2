"""Reading the scores that a ROC curve judges."""

import numpy as np

from rstyle.errors import RError
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r
from rstyle.objects.convert import as_cells


def one_column(x: object, argument: str) -> Vector | Factor:
    """A vector or factor, which may come as a matrix or frame of one column."""
    value = as_r(x)
    if isinstance(value, RList):
        raise RError(f"'{argument}' must be a vector, not a list; take one of its components")
    if isinstance(value, Matrix | Frame) and value.size != len(value):
        raise RError(f"'{argument}' must be one column, such as posterior.r[:, 2]")
    return as_cells(value.vector(0) if isinstance(value, Frame) else value, argument)


def numeric_scores(x: object, argument: str) -> Vector:
    """Numbers, truth values or the codes of an ordered factor, as doubles under their names."""
    cells = one_column(x, argument)
    if isinstance(cells, Factor) and cells.ordered:
        cells = cells.numbers().with_names(cells.names)
    if isinstance(cells, Factor) or cells.kind == "character":
        raise RError(
            f"'{argument}' must be numeric or ordered: give scores or probabilities, or turn "
            "predicted classes into numbers with as_numeric()"
        )
    return Vector(cells.values.astype(np.float64), names=cells.names)
