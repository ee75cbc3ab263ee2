"""doBy's `summaryBy`: some statistics of some columns, for each group."""

from collections.abc import Callable, Sequence

import numpy as np

from rstyle.base import c, match_fun, mean, order
from rstyle.base.arguments import as_elements, flag
from rstyle.errors import RError
from rstyle.formulas.notation import to_formula
from rstyle.objects import Frame, Vector, as_frame, as_r, as_vector
from rstyle.syntax import nodes as n
from rstyle.syntax.caller import call_site
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import r_name
from rstyle.topics import declare_topic
from rstyle.typing import DataLike, FormulaLike, FunctionLike

declare_topic(__name__, "Extras: other packages", packages=["doBy"])

Statistic = Callable[..., object]


def summaryBy(
    formula: FormulaLike,
    data: DataLike,
    *,
    FUN: FunctionLike | Sequence[FunctionLike] = mean,
    keep_names: bool = False,
    **options: object,
) -> Frame:
    """A row for each group, with a column for each statistic of each variable.

    Parameters
    ----------
    formula : str
        Columns on the left, or a dot for all the numeric ones, and the groups on the right.
    data : frame
    FUN : function or its name, or a list of them
    keep_names : bool
        Whether one statistic's columns are named for their variables alone.
    **options
        Passed to each function, as `na_rm` may be.

    Returns
    -------
    Frame

    Examples
    --------
    >>> summaryBy("mpg ~ am", data("mtcars"), FUN=[mean, sd])
      am mpg.mean   mpg.sd
    1  0 17.14737 3.833966
    2  1 24.39231 6.166504
    """
    sides, frame = to_formula(formula), as_frame(data, "data")
    keys, measured = _columns(sides.rhs), _columns(sides.lhs)
    if measured == ["."]:
        kinds = {name: getattr(cells, "kind", None) for name, cells in frame.vectors()}
        measured = [x for x in kinds if kinds[x] in ("double", "integer") and x not in keys]
    if absent := [name for name in (*keys, *measured) if name not in frame.columns]:
        raise RError(f"'data' has no column {absent[0]!r}")
    firsts, groups = _groups(frame, keys)
    functions = list(map(match_fun, [FUN] if callable(FUN) else as_elements(FUN, "FUN")))
    columns = []  # Each with its variable and its statistic, if that has a name.
    for function, title in zip(functions, _titles(FUN, functions)):
        for name in measured:
            cells = frame.vector(frame.columns.get_loc(name))
            results = [_as_cells(function(cells.at(rows), **options)) for rows in groups]
            if any(len(each) != (width := len(results[0])) for each in results):
                raise RError("'FUN' must give as many values for each group")
            labels = results[0].names
            labels = [title if width == 1 else ""] * width if labels is None else list(labels)
            joined = c(*results).with_names(None)
            columns += [(name, label, joined[j::width]) for j, label in enumerate(labels)]
    if len(columns) > len(functions) * len(measured):  # Some function gave several values.
        columns.sort(key=lambda column: measured.index(column[0]))
    names = _names(columns, flag(keep_names, "keep_names") and len(columns) == len(measured))
    result = frame[keys].take(firsts).set_axis(range(1, len(groups) + 1))
    for name, (_, _, cells) in zip(names, columns):
        result[name] = cells
    return result


def _as_cells(value: object) -> Vector:
    """A Python int is a count here."""
    return Vector(np.array([value])) if type(value) is int else as_vector(value)


def _columns(side: n.Node | None) -> list[str]:
    match side:
        case n.Name(name):
            return [name]
        case n.Binary("+" | "*" | ":", left, right):
            return list(dict.fromkeys(_columns(left) + _columns(right)))
        case n.Call(n.Name("c" | "cbind"), args):
            return [name for arg in args for name in _columns(arg.value)]
    raise RError("each side of the formula must list columns, as in 'y + z ~ group'")


def _groups(frame: Frame, keys: list[str]) -> tuple[np.ndarray, list[np.ndarray]]:
    """The first row of each group and all its rows, in the order of the keys."""
    if not keys or not len(frame):
        raise RError("summaryBy() needs rows, and a column to group them by")
    rows = order(*(cells for _, cells in frame[keys].vectors())).values - 1
    starts = np.flatnonzero(~frame[keys].take(rows).duplicated().to_numpy(bool))
    return rows[starts], np.split(rows, starts[1:])


def _titles(given: object, functions: list[Statistic]) -> list[str]:
    """The functions as the call spells them."""
    if isinstance(names := as_r(given), Vector):
        return list(names)
    node = call_site(summaryBy).node("FUN", given)
    if isinstance(node, n.Call) and node.name in ("c", "list") and len(node.args) == len(functions):
        return [deparse(arg.value) for arg in node.args if arg.value]
    if node is not None and callable(given):
        return [deparse(node)]
    return [r_name(getattr(each, "__name__", "")) for each in functions]


def _names(columns: list[tuple[str, str, Vector]], are_bare: bool) -> list[str]:
    """Unless every statistic has a name, they are numbered."""
    variables = [name for name, _, _ in columns]
    if are_bare:
        return variables
    if all(label for _, label, _ in columns):
        return [f"{name}.{label}" for name, label, _ in columns]
    return [f"{name}.FUN{variables[: j + 1].count(name)}" for j, name in enumerate(variables)]
