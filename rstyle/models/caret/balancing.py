"""caret's `downSample` and `upSample`, which make the classes equally common."""

import numpy as np

from rstyle.base.arguments import flag, string
from rstyle.errors import RError
from rstyle.models.caret.splitting import response_cells, rows_by_class
from rstyle.models.core.tidying import plain_frame
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Factor, Frame, RList, as_factor
from rstyle.objects.labels import row_numbers
from rstyle.typing import DataLike, MatrixLike, VectorLike


def downSample(
    x: DataLike | MatrixLike, y: VectorLike, list: bool = False, yname: str = "Class"
) -> Frame | RList:
    """As many rows of each class, chosen at random, as the rarest has.

    The classes are in the column `yname`; with `list`, the result has `x` and `y` apart.

    >>> cars = data("mtcars")
    >>> len(downSample(cars, factor(cars.am)))
    26
    """
    return _balanced(x, y, "down", list, yname)


def upSample(
    x: DataLike | MatrixLike, y: VectorLike, list: bool = False, yname: str = "Class"
) -> Frame | RList:
    """All the rows, and enough random repeats that each class is as common as the commonest.

    The classes are in the column `yname`; with `list`, the result has `x` and `y` apart.

    >>> cars = data("mtcars")
    >>> len(upSample(cars, factor(cars.am)))
    38
    """
    return _balanced(x, y, "up", list, yname)


def balanced_rows(classes: Factor, direction: str) -> np.ndarray:
    """The positions from 0 of a sample "up" or "down", class by class."""
    members = [rows for rows in rows_by_class(classes) if len(rows)]
    least, most = min(map(len, members)), max(map(len, members))
    if direction == "down":
        return np.concatenate([rows[sample_indices(len(rows), least)] for rows in members])
    repeats = [rows[sample_indices(len(rows), most - len(rows), replace=True)] for rows in members]
    return np.concatenate([part for pair in zip(members, repeats) for part in pair])


def take_rows(frame: Frame, rows: np.ndarray) -> Frame:
    """Rows by position from 0, numbered afresh."""
    return frame.take(rows).set_axis(row_numbers(len(rows)))


def _balanced(
    x: DataLike | MatrixLike, y: VectorLike, direction: str, as_list: bool, yname: str
) -> Frame | RList:
    frame, classes = Frame(plain_frame(x)), as_factor(response_cells(y)).with_names(None)
    if len(classes) != len(frame) or classes.codes.min() < 0:
        raise RError(f"'y' must have a class, and no NA, for each of the {len(frame)} rows")
    rows = balanced_rows(classes, direction)
    chosen = take_rows(frame, rows)
    if flag(as_list, "list"):
        return RList({"x": chosen, "y": classes.at(rows)})
    chosen[string(yname, "yname")] = classes.at(rows)
    return chosen
