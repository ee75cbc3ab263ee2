"""`makeX`: frames as matrices for `glmnet`."""

import numpy as np

from rstyle.base import rbind
from rstyle.base.arguments import doubles, flag
from rstyle.objects import Factor, Matrix, RList, Vector, as_factor, as_frame
from rstyle.typing import DataLike


def makeX(train: DataLike, test: DataLike | None = None, na_impute: bool = False) -> Matrix | RList:
    """A frame as numbers, with a column for every level of each factor or text.

    Parameters
    ----------
    train, test : frames
        The two get the same columns, even where one lacks a level.
    na_impute : bool
        Whether an NA becomes its column's mean in `train`.

    Returns
    -------
    Matrix, or a list of `x` and `xtest`

    Examples
    --------
    >>> makeX(data_frame(x=[2, 5], g=["a", "b"]))
      x ga gb
    1 2  1  0
    2 5  0  1
    """
    first = as_frame(train, "train")
    both = first if test is None else as_frame(rbind(first, as_frame(test, "test")))
    names, columns = zip(*(each for name, x in both.vectors() for each in _columns(str(name), x)))
    values, attributes = np.column_stack(columns), {}
    if flag(na_impute, "na_impute"):
        means = np.nanmean(values[: len(first)], axis=0)
        values = np.where(np.isnan(values), means, values)
        attributes["means"] = Vector(means, names=names)
    x = Matrix(values[: len(first)], "double", [first.index, names], None, attributes)
    if test is None:
        return x
    xtest = Matrix(values[len(first) :], "double", [both.index[len(first) :], names])
    return RList({"x": x, "xtest": xtest})


def _columns(name: str, cells: Vector | Factor) -> list[tuple[str, np.ndarray]]:
    """With their names, which another variable's may repeat: "x1" is also level 1 of `x`."""
    if isinstance(cells, Vector) and cells.kind != "character":
        return [(name, doubles(cells))]
    classes = as_factor(cells)
    return [
        (f"{name}{level}", np.where(classes.codes < 0, np.nan, classes.codes == code))
        for code, level in enumerate(classes.levels)
    ]
