"""Missing values filled in with each column's median or commonest level."""

import dataclasses

import numpy as np

from rstyle.base.arguments import by_column
from rstyle.distributions import sample_int
from rstyle.errors import RError
from rstyle.models.core import FormulaData, from_frame
from rstyle.objects import Factor, Frame, Matrix, Vector, as_r
from rstyle.objects.storage import NUMERIC_KINDS
from rstyle.typing import MatrixLike


def na_roughfix(object: MatrixLike) -> Frame | Matrix | Vector | Factor:
    """Replace each NA by its column's median, or in a factor by the commonest level.

    Parameters
    ----------
    object : frame, matrix or vector
        Numbers and factors. The function also serves as `randomForest`'s `na_action`.

    Returns
    -------
    frame, matrix or vector

    Examples
    --------
    >>> na_roughfix(c(1, NA, 2, 9))
    [1] 1 2 2 9
    """
    value = as_r(object)
    return by_column(value, _filled) if isinstance(value, Frame) else _filled(value)


def roughly_fixed(training: FormulaData) -> FormulaData:
    """The data with every variable filled in, the response included."""
    variables = {name: _filled(cells) for name, cells in training.frame.variables.items()}
    return from_frame(dataclasses.replace(training.frame, variables=variables))


def _filled(cells: Vector | Factor | Matrix) -> Vector | Factor | Matrix:
    if isinstance(cells, Factor):
        codes = cells.codes.copy()
        if (codes < 0).any() and (codes >= 0).any():
            sizes = np.bincount(codes[codes >= 0])
            commonest = np.flatnonzero(sizes == sizes.max())
            chosen = sample_int(len(commonest), 1).item() - 1 if len(commonest) > 1 else 0
            codes[codes < 0] = commonest[chosen]
        return Factor.of(codes, cells.levels, cells.ordered, cells.names)
    if not isinstance(cells, Vector | Matrix) or cells.kind not in NUMERIC_KINDS:
        raise RError("na_roughfix works only for numbers and factors; make text a factor")
    missing = np.isnan(cells.values)
    if not missing.any() or missing.all(axis=0).any():
        return cells.copy()
    return cells.with_values(np.where(missing, np.nanmedian(cells.values, axis=0), cells.values))
