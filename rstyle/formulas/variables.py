"""One variable of a model frame: an unnamed Vector or Factor, or a Matrix."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from rstyle.base.time_series.series import Timed
from rstyle.errors import RError, warn
from rstyle.formulas.data import DataColumns
from rstyle.formulas.evaluation import Evaluator
from rstyle.formulas.model_terms import names_in
from rstyle.formulas.notation import pointed_error
from rstyle.formulas.predvars import Predvar, Transforms
from rstyle.formulas.scope import Scope
from rstyle.objects import Factor, Frame, Matrix, Vector, as_factor, as_r, to_matrix
from rstyle.objects.convert import describe, sorted_factor
from rstyle.objects.storage import take_cells
from rstyle.syntax import nodes as n
from rstyle.syntax.respell import belongs_to_us

Variable = Vector | Factor | Matrix


class Evaluated(NamedTuple):
    """A variable's cells, R's name for their type, their row names, and the state behind them."""

    cells: Variable
    r_class: str
    names: pd.Index | None = None
    predvars: tuple[Predvar, ...] = ()


def evaluated(
    name: str, node: n.Node, scope: Scope, source: str | None, predvars: Iterable[Predvar] = ()
) -> Evaluated:
    """Evaluate one variable of a formula."""
    if scope.columns.frame is not None and name in scope.columns and _is_column(node, scope):
        scope.columns_used.add(name)
        return of_column(name, scope.columns)
    transforms = Transforms(predvars)
    evaluator = Evaluator(scope, source, transforms)
    value = evaluator.result(node)
    if isinstance(node, n.Name) and callable(value) and name not in scope.from_caller:
        raise pointed_error(str(evaluator.not_found(name)), node, source)
    if isinstance(node, n.Call) and node.name == "lag" and isinstance(value, Timed):
        problem = (
            "lag() moves a series' times and not its values, but a formula pairs by position; "
            "first make a frame, as by ts_intersect(y, before=lag(y, -1), dframe=True)"
        )
        raise pointed_error(problem, node, source)
    try:
        return of_value(name, value, tuple(transforms.predvars))
    except RError as error:
        raise pointed_error(str(error), node, source) from None


def of_column(name: str, columns: DataColumns) -> Evaluated:
    """A frame's column as a variable. Text becomes a factor in pandas' own storage."""
    stored = columns.stored(name)
    if isinstance(stored.dtype, pd.StringDtype):
        return Evaluated(sorted_factor(stored, "character"), "character")
    return _tidied(columns[name], ())


def _is_column(node: n.Node, scope: Scope) -> bool:
    """Whether to take the column named after `node`: a model frame has `log(x)`, but no `x`."""
    return isinstance(node, n.Name) or any(name not in scope.columns for name in names_in(node))


def of_value(name: str, value: object, predvars: tuple[Predvar, ...] = ()) -> Evaluated:
    """A variable from any value, which later writes to that value will not change."""
    cells = as_r(value)
    if isinstance(cells, Frame):
        cells = cells.vector(0) if cells.shape[1] == 1 else to_matrix(cells)
    # An array with one column, such as the predictions of pcr, is a vector.
    if isinstance(cells, Matrix) and cells.ndim != 2 and cells.size == len(cells):
        cells = cells.flat()
    if not isinstance(cells, Variable) or cells.ndim > 2:
        raise RError(f"invalid type for variable '{name}': it is {describe(cells)}")
    if isinstance(cells, Matrix) and cells.kind == "character":
        if cells.shape[1] > 1:
            raise RError(f"variable '{name}' is a matrix of text; give its columns one by one")
        cells = cells.flat()
    # Our own values copy their cells before a write when they are shared; numpy's do not.
    is_guarded = not isinstance(cells, Factor) and belongs_to_us(type(value))
    if isinstance(cells, Matrix) and not (is_guarded and cells.values.flags.owndata):
        cells = cells.with_values(cells.values.copy(order="F"), cells.kind)
    return _tidied(cells.copy(), predvars)


def _tidied(cells: Variable, predvars: tuple[Predvar, ...]) -> Evaluated:
    if isinstance(cells, Matrix):
        names, cells.dimnames = cells.dimnames[0], (None, cells.dimnames[1])
        return Evaluated(cells, f"nmatrix.{cells.shape[1]}", names, predvars)
    names, cells.names = cells.names, None
    if isinstance(cells, Factor):
        return Evaluated(cells, "ordered" if cells.ordered else "factor", names, predvars)
    if cells.kind == "character":
        return Evaluated(as_factor(cells), "character", names, predvars)
    r_class = {"logical": "logical", "date": "Date"}.get(cells.kind, "numeric")
    return Evaluated(cells, r_class, names, predvars)


def taken(variables: Mapping[str, Variable], rows: np.ndarray) -> dict[str, Variable]:
    """These rows, counted from 0, of each variable, with NA where a row is -1."""
    return {
        name: cells.with_values(take_cells(cells.values, cells.kind, rows), cells.kind)
        if isinstance(cells, Matrix)
        else cells.at(rows)
        for name, cells in variables.items()
    }


def without_unused_levels(name: str, cells: Factor) -> Factor:
    """A factor with only the levels that occur. A contrast matrix no longer fits if any goes."""
    kept, contrast = cells.without_unused_levels(), cells.attributes.get("contrasts")
    if kept is not cells and isinstance(contrast, Matrix):
        warn(f"contrasts dropped from factor {name} due to missing levels")
    elif contrast is not None:
        kept.attributes["contrasts"] = contrast
    return kept
