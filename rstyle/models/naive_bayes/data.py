"""The predictors of naive Bayes: columns of numbers and factors, each taken on its own."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from rstyle.base.factors.factor import factor
from rstyle.errors import RError, warn
from rstyle.formulas.variables import Variable
from rstyle.frames.data_frame import as_data_frame
from rstyle.models.core import FormulaData, ModelData
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_factor, as_r
from rstyle.objects.storage import NUMERIC_KINDS
from rstyle.syntax.nodes import Name
from rstyle.typing import DataLike, MatrixLike

Columns = dict[str, Vector | Factor]

MOST_CASES = 20_000_000


def named_columns(x: object) -> Iterable[tuple[str, Vector | Factor]]:
    """The columns of a frame or a matrix. A vector is one column, called "x"."""
    value = as_r(x)
    if isinstance(value, Vector | Factor):
        return [("x", value.with_names(None))]
    return as_data_frame(value).vectors()


def coded(columns: Iterable[tuple[str, Variable]]) -> Columns:
    """Numbers stay as they are, and everything else becomes a factor."""
    found: Columns = {}
    for name, cells in columns:
        if name in found:
            raise RError(f"two predictors are named {name!r}")
        if isinstance(cells, Matrix):
            raise RError(f"predictor {name!r} is a matrix; give its columns one by one")
        if not isinstance(cells, Factor) and cells.kind in ("double", "integer"):
            if np.isinf(cells.values).any():
                raise RError(f"predictor {name!r} has infinite values")
            found[name] = cells
        elif not isinstance(cells, Factor) and cells.kind == "logical":
            found[name] = factor(cells, ["FALSE", "TRUE"])
        else:
            found[name] = as_factor(cells)
    if not found:
        raise RError("there are no predictors")
    return found


def cases_of_table(counts: Table) -> Frame:
    """A row for each case that the table counts."""
    cells = counts.flat().values
    if not ((cells >= 0) & (cells == np.floor(cells))).all() or cells.sum() > MOST_CASES:
        raise RError(f"the table must hold whole counts that add up to at most {MOST_CASES:,}")
    levels = as_data_frame(counts).iloc[:, :-1]
    return levels.iloc[np.arange(len(cells)).repeat(cells.astype(np.intp))].reset_index(drop=True)


def new_columns(training: ModelData, known: Columns, newdata: DataLike | MatrixLike) -> Columns:
    """Whichever predictors `newdata` has. As in R it may lack some, unlike other models' data."""
    if _has_computed_predictors(training):
        return coded_like(known, training.read(newdata).variables)
    value = as_r(newdata)
    found = dict(named_columns(value))
    has_names = isinstance(value, Frame | RList) or (
        isinstance(value, Matrix) and value.dimnames[-1] is not None
    )
    if not has_names and len(found) == len(known):
        found = dict(zip(known, found.values()))
    lacking = [name for name in known if name not in found]
    if len(lacking) == len(known):
        raise RError(f"'newdata' has none of the predictors, such as {lacking[0]!r}")
    if lacking:
        warn(f"'newdata' lacks {', '.join(map(repr, lacking))}; predicting from the rest")
    return coded_like(known, found)


def coded_like(known: Columns, found: Mapping[str, Variable]) -> Columns:
    """The predictors among `found`, coded as in training. A new level counts as missing."""
    return {name: _like(known[name], found[name], name) for name in known if name in found}


def _has_computed_predictors(training: ModelData) -> bool:
    return isinstance(training, FormulaData) and not all(
        isinstance(training.terms.variables[name], Name) for name in training.variables
    )


def _like(known: Vector | Factor, cells: Variable, name: str) -> Vector | Factor:
    is_number = isinstance(cells, Vector) and cells.kind in NUMERIC_KINDS
    if not isinstance(known, Factor):
        if not (is_number and isinstance(cells, Vector)):
            raise RError(f"{name!r} was fitted as numbers, but is not numeric in 'newdata'")
        return cells
    recoded = factor(cells, known.levels)
    is_new = (recoded.codes < 0) & ~np.asarray(pd.isna(cells))
    if is_new.any():
        if is_number and (recoded.codes < 0).all():
            raise RError(f"{name!r} was fitted as a factor, but 'newdata' has other numbers")
        new = as_factor(cells).at(np.flatnonzero(is_new)).without_unused_levels().levels
        warn(f"{name!r} is ignored where it has a new level: {', '.join(new[:10])}")
    return recoded
