"""R's values: vectors, factors, matrices, tables, frames and lists."""

# These modules register the methods that the classes reach through `protocol`.
from rstyle.objects import (  # noqa: F401
    assignment,
    display,
    extraction,
    pandas_operators,
    plain_assignment,
    printing,
)
from rstyle.objects.column import Column
from rstyle.objects.convert import as_factor, as_frame, as_vector, to_matrix
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.matrix import Matrix, Table
from rstyle.objects.missing import NA
from rstyle.objects.positions import Position, Positions
from rstyle.objects.protocol import as_r, r, report
from rstyle.objects.rlist import RList
from rstyle.objects.vector import Vector
from rstyle.topics import declare_topic

declare_topic(__name__, "Values")

__all__ = [
    "NA",
    "Column",
    "Factor",
    "Frame",
    "Matrix",
    "Position",
    "Positions",
    "RList",
    "Table",
    "Vector",
    "as_factor",
    "as_frame",
    "as_r",
    "as_vector",
    "r",
    "report",
    "to_matrix",
]
