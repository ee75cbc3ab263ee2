"""The x and y coordinates in whatever a user may pass for them."""

from typing import NamedTuple, cast

import numpy as np

from rstyle.base.time_series.series import TimeSeries
from rstyle.base.vectors.classes import is_null
from rstyle.errors import RError
from rstyle.format.kinds import Kind
from rstyle.formulas.frame import ModelFrame, build_frame
from rstyle.formulas.notation import is_formula
from rstyle.formulas.variables import Variable
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_r
from rstyle.objects.convert import as_cells
from rstyle.objects.labels import label_texts
from rstyle.objects.storage import coerce, is_missing
from rstyle.results import Result
from rstyle.typing import FormulaLike, VectorLike


class XY(NamedTuple):
    """Coordinates, the axis labels that came with them, and the kind of x if it was dates."""

    x: np.ndarray
    y: np.ndarray
    xlab: str = ""
    ylab: str = ""
    dates: Kind | None = None


def positions(values: object, argument: str) -> np.ndarray:
    """A new array of floats. A factor gives its codes, and dates and times R's numbers."""
    cells = as_cells(values, argument)
    vector = cells.numbers() if isinstance(cells, Factor) else cells
    if vector.kind != "character":
        return np.array(coerce(vector.values, vector.kind, "double"))
    try:
        return np.where(is_missing(vector.values), "nan", vector.values).astype(np.float64)
    except ValueError:
        raise RError(
            f"'{argument}' is text; to plot it by group, give factor({argument})"
        ) from None


def recycled(**arguments: object) -> list[np.ndarray]:
    """Several coordinates, each repeated to the length of the longest."""
    columns = [positions(value, name) for name, value in arguments.items()]
    lengths = [len(column) for column in columns]
    if any(lengths) and not all(lengths):
        raise RError(f"'{list(arguments)[lengths.index(0)]}' has no values")
    return [np.resize(column, max(lengths)) for column in columns]


def xy_coords(x: object, y: object = None, xlab: str = "x", ylab: str = "y") -> XY:
    """From two vectors, a formula, two columns, a list of x and y, or one vector by its index."""
    if is_formula(x):
        (ylab, y), (xlab, x) = two_variables(x, y)
    if is_null(y):
        x, y, xlab, ylab = _both_in_one(x, xlab)
    across, up = positions(x, "x"), positions(y, "y")
    if len(across) != len(up):
        raise RError(f"'x' and 'y' lengths differ: {len(across)} and {len(up)}")
    kind = getattr(as_cells(x), "kind", None)
    return XY(across, up, xlab, ylab, kind if kind == "date" else None)


def refuse_data(data: object, subset: object = None) -> None:
    """Without a formula, these would have no effect."""
    if data is not None or subset is not None:
        raise RError("'data' and 'subset' need a formula, as in \"y ~ x\"")


def two_variables(
    formula: object, data: object, subset: VectorLike | None = None
) -> list[tuple[str, Variable]]:
    """The name and the values of a formula's response, and of its one predictor."""
    return both_sides(
        build_frame(cast(FormulaLike, formula), data, subset=subset, na_action="pass")
    )


def both_sides(frame: ModelFrame) -> list[tuple[str, Variable]]:
    """`two_variables` of a frame that is already made."""
    variables = list(frame.variables.items())
    if len(variables) != 2:
        raise RError("the formula must have one variable on each side, as in y ~ x")
    return variables


def _both_in_one(x: object, label: str) -> tuple[object, object, str, str]:
    value = x.as_list() if isinstance(x, Result) else as_r(x)
    if isinstance(value, RList):
        if "x" not in value or "y" not in value:
            raise RError("'x' is a list, but does not have components 'x' and 'y'")
        return value["x"], value["y"], f"{label}$x", f"{label}$y"
    if isinstance(value, Frame) and value.shape[1] > 1:
        return value.vector(0), value.vector(1), *label_texts(value.columns[:2])
    if isinstance(value, Matrix) and value.ndim == 2 and value.shape[1] > 1:
        first, second = (Vector(value.values[:, j], value.kind) for j in (0, 1))
        columns = value.dimnames[1]
        names = [f"{label}[,1]", f"{label}[,2]"] if columns is None else label_texts(columns)
        return first, second, names[0], names[1]
    if isinstance(value, Table) and value.ndim == 1:
        return table_positions(value), value.flat(), "", label
    if isinstance(value, TimeSeries):
        return value.times(), value, "Time", label
    cells = as_cells(value)
    return np.arange(1, len(cells) + 1), cells, "Index", label


def table_positions(table: Table) -> np.ndarray:
    """A one-way table's cells stand at their names, if those are numbers."""
    try:
        return positions(table.dimnames[0], "x") if table.dimnames[0] is not None else _count(table)
    except RError:
        return _count(table)


def _count(table: Table) -> np.ndarray:
    return np.arange(1.0, table.size + 1)


def finite_pairs(x: VectorLike, y: VectorLike, function: str) -> tuple[np.ndarray, np.ndarray]:
    """The coordinates of some points, for a function that cannot leave any out."""
    xy = xy_coords(x, y)
    if not len(xy.x) or not np.isfinite([xy.x, xy.y]).all():
        raise RError(f"{function} needs finite 'x' and 'y'; drop the other rows first")
    return xy.x, xy.y
