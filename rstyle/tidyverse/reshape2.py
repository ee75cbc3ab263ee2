"""reshape2's `melt` and `dcast`, which tidyr's `pivot_longer` and `pivot_wider` succeed."""

import numpy as np
import pandas as pd

from rstyle.base import as_matrix, c, length, match_fun, message, paste, set_rownames
from rstyle.base.arguments import text_vector
from rstyle.errors import RError
from rstyle.formulas.notation import to_formula
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_factor, as_r, as_vector
from rstyle.objects.labels import label_texts
from rstyle.syntax import nodes as n
from rstyle.tidyverse.core.combining import missing, type_label
from rstyle.tidyverse.core.groups import Groups
from rstyle.tidyverse.core.selection import named_by_values
from rstyle.tidyverse.core.tibble import column_of, columns_at, frame_of, read_frame
from rstyle.tidyverse.core.typing import Cells
from rstyle.tidyverse.dplyr.bind import bind_rows
from rstyle.topics import declare_topic
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike

declare_topic(__name__, "Tidyverse: older packages", packages=["reshape2"])


def melt(
    data: object,
    id_vars: VectorLike | None = None,
    measure_vars: VectorLike | None = None,
    variable_name: str = "variable",
    *,
    varnames: VectorLike | None = None,
    na_rm: bool = False,
    value_name: str = "value",
) -> Frame:
    """A frame, matrix, table, list or vector as a frame with a row for each value.

    Parameters
    ----------
    data : frame, matrix, table, list or vector
    id_vars, measure_vars : vector
        A frame's columns to keep and to stack, by name or by position from 1. Each is by default
        the rest, and with neither, the factors and text are kept.
    variable_name, value_name : str
        The names of the new columns.
    varnames : vector
        Those of the columns for a matrix's dimensions.
    na_rm : bool
        Whether to drop the rows whose value is NA.

    Returns
    -------
    Frame

    Examples
    --------
    >>> melt(head(data("cars"), 1))
      variable value
    1    speed     4
    2     dist     2
    """
    value = as_r(data)
    if isinstance(value, Frame):
        long = _melt_frame(read_frame(value), id_vars, measure_vars, variable_name, value_name)
    elif isinstance(value, RList):
        options = id_vars, measure_vars, variable_name
        parts = [melt(each, *options, varnames=varnames, value_name=value_name) for each in value]
        long = _melt_list(parts, value)
    elif isinstance(value, Matrix):
        long = _melt_array(value, id_vars if varnames is None else varnames, value_name)
    else:
        long = Frame.of({value_name: value.with_names(None)}, value.names)
    return long.r(drop=False)[~missing(column_of(long, value_name)), :] if na_rm else long


def _melt_frame(
    frame: Frame, ids: VectorLike | None, measures: VectorLike | None, variable: str, value: str
) -> Frame:
    kept, stacked = (
        None if x is None else list(named_by_values(frame, x)) for x in (ids, measures)
    )
    if kept is None and stacked is None:
        kept = [
            name for name, x in frame.vectors() if type_label(x) in ("chr", "fct", "lgl", "ord")
        ]
        message(f"Using {', '.join(kept) or 'no columns'} as id variables")
    if stacked is None:
        stacked = [name for name in frame.columns if name not in (kept or ())]
    if kept is None:
        kept = [name for name in frame.columns if name not in stacked]
    if not stacked:
        raise RError("there are no columns to stack; give 'measure_vars'")
    which, rows = np.divmod(np.arange(len(stacked) * len(frame)), max(len(frame), 1))
    cells = c(*(as_vector(column_of(frame, name)) for name in stacked))
    columns = {variable: Factor.of(which, stacked), value: cells}
    return frame_of([*columns_at(frame, kept, rows).items(), *columns.items()], len(rows))


def _melt_array(array: Matrix, varnames: VectorLike | None, value: str) -> Frame:
    given = array.titles if varnames is None else as_vector(varnames).values
    titles = dict(enumerate(() if given is None else given))
    places = np.unravel_index(np.arange(array.size), array.shape, order="F")
    columns = [
        (titles.get(k) or f"Var{k + 1}", _margin(array.dimnames[k], size).at(places[k]))
        for k, size in enumerate(array.shape)
    ]
    return frame_of([*columns, (value, array.flat().with_names(None))], array.size)


def _margin(labels: object, size: int) -> Cells:
    """A dimension's labels as numbers if they read as such, and otherwise as a factor."""
    if labels is None:
        return Vector(np.arange(size) + 1)
    texts = label_texts(labels)
    try:
        numbers = np.array(texts, dtype=float)
    except ValueError:
        return Factor.of(*pd.factorize(np.array(texts, dtype=object)))
    return Vector(numbers, "integer" if all(x.lstrip("-").isdecimal() for x in texts) else "double")


def _melt_list(parts: list[Frame], source: RList) -> Frame:
    """The column L1 says which element a row came from, and those of inner lists move up one."""
    long = Frame(bind_rows(*(each.reset_index(drop=True) for each in parts)))
    long = long.rename(columns={f"L{k}": f"L{k + 1}" for k in range(1, long.shape[1])})
    labels = Vector(np.arange(len(parts)) + 1)
    labels = labels if source.element_names is None else text_vector(source.keys())
    long["L1"] = labels.at(np.repeat(np.arange(len(parts)), list(map(len, parts))))
    return long


def dcast(
    data: DataLike,
    formula: FormulaLike,
    fun_aggregate: FunctionLike | None = None,
    *,
    fill: object = None,
    value_var: str | None = None,
    na_rm: bool | None = None,
) -> Frame:
    """A row for each combination on the left of a formula, and a column for each on its right.

    Parameters
    ----------
    data : frame
    formula : str
        As in "a + b ~ c". A "." stands for no variable, and "..." for all the others.
    fun_aggregate, na_rm : function and bool
        What makes one value of a cell's several, by default their number, and its `na_rm`.
    fill : value
        That of an empty cell; by default NA, or what the function makes of nothing.
    value_var : str
        The column of values; by default "value", or else the last.

    Returns
    -------
    Frame

    Examples
    --------
    >>> dcast(data("ToothGrowth"), "supp ~ dose", mean, value_var="len")
      supp   0.5     1     2
    1   OJ 13.23 22.70 26.06
    2   VC  7.98 16.77 26.14
    """
    frame = read_frame(data, "data")
    value_var = value_var or ("value" if "value" in frame.columns else frame.columns[-1])
    values = column_of(frame, value_var)
    down, across = (Groups.in_base_order(frame, side) for side in _sides(frame, formula, value_var))
    cells = Groups((), across.codes * down.count + down.codes, across.count * down.count)
    if fun_aggregate is None and cells.sizes.max(initial=0) > 1:
        message("Aggregation function missing: defaulting to length")
        fun_aggregate = length
    if fun_aggregate is None:
        wide = as_vector(values).at(np.where(cells.sizes > 0, cells.first_rows, -1))
    else:
        function, options = match_fun(fun_aggregate), {} if na_rm is None else {"na_rm": na_rm}
        wide = as_vector([function(values.at(rows), **options) for rows in cells.rows])
    if fill is not None:
        wide.r[cells.sizes == 0] = fill
    keys = [as_vector(as_factor(each)).values for each in across.keys(frame).values()]
    titles = ["_".join(x or "NA" for x in parts) for parts in zip(*keys)] or ["."]
    blocks = np.arange(cells.count).reshape(across.count, down.count)
    left = down.keys(frame) or {".": text_vector(["."])}
    return frame_of([*left.items(), *zip(titles, map(wide.at, blocks))])


def acast(data: DataLike, formula: FormulaLike, *args: FunctionLike, **options: object) -> Matrix:
    """Like `dcast`, but gives a matrix, whose row names come from the left of the formula.

    >>> acast(data("ToothGrowth"), "supp ~ dose", mean, value_var="len").r["OJ", "1"]
    22.7
    """
    wide = dcast(data, formula, *args, **options)  # type: ignore[arg-type]
    keys = len(_sides(read_frame(data), formula, str(options.get("value_var", "value")))[0]) or 1
    labels = paste(*(wide.vector(k) for k in range(keys)), sep="_")
    return set_rownames(as_matrix(wide.iloc[:, keys:]), labels)


def _sides(frame: Frame, formula: FormulaLike, value_var: str) -> list[list[str]]:
    written = to_formula(formula)
    sides = [
        [part.name for part in n.walk(side) if isinstance(part, n.Name) and part.name != "."]
        for side in (written.lhs or n.Name("."), written.rhs)
    ]
    rest = [name for name in frame.columns if name not in (*sides[0], *sides[1], value_var)]
    return [[x for name in side for x in (rest if name == "..." else [name])] for side in sides]
