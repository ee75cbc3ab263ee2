"""A table of any number of dimensions, printed flat."""

import itertools
import math
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.format.cells import format_cells
from rstyle.format.text import pad_all
from rstyle.frames.tables.margins import FlatTable, axes_of, margin_table
from rstyle.frames.tables.table import as_table, table
from rstyle.objects import Matrix, as_r, report
from rstyle.objects.labels import label_texts
from rstyle.objects.positions import Positions
from rstyle.objects.protocol import assign, extract
from rstyle.objects.scalar_position import ScalarPosition
from rstyle.syntax import nodes
from rstyle.syntax.caller import call_site
from rstyle.syntax.parser import parse
from rstyle.typing import DataLike, MatrixLike, VectorLike


def ftable(
    *values: object,
    row_vars: VectorLike | None = None,
    col_vars: VectorLike | None = None,
    data: DataLike | MatrixLike | None = None,
    **named: Any,
) -> FlatTable:
    """A table, or the table of some factors, with several variables down and across.

    A formula, `"across ~ down"`, picks the variables from `data`.

    >>> ftable(data("Titanic"), row_vars=["Sex", "Age"], col_vars="Survived")
                 Survived   No  Yes
    Sex    Age
    Male   Child            35   29
           Adult          1329  338
    Female Child            17   28
           Adult           109  316
    """
    if values and isinstance(values[0], str) and "~" in values[0]:
        data = values[1] if len(values) > 1 else data
        col_vars, row_vars = left, right = _sides(values[0])
        if left and right and not isinstance(data, Matrix):
            data = as_r(data).r[right + left]
        values = (data,)
    if len(values) == 1 and isinstance(only := as_r(values[0]), Matrix):
        counts = as_table(only)
    else:
        titles = [x.heading or "" for x in call_site(ftable).arguments(values, named)]
        headings: dict[str, Any] = {"dnn": titles} if len(titles) > 1 else {}
        counts = table(*values, **headings | named)
    if not counts.size:
        raise RError("the table has no cells to lay out")
    down = None if row_vars is None else axes_of(counts, row_vars)
    across = None if col_vars is None else axes_of(counts, col_vars)
    if down is None:
        across = [counts.ndim - 1] if across is None else across
        down = [axis for axis in range(counts.ndim) if axis not in across]
    elif across is None:
        across = [axis for axis in range(counts.ndim) if axis not in down]
    return FlatTable.of(margin_table(counts, [axis + 1 for axis in down + across]), len(down))


def _sides(formula: str) -> tuple[list[str] | None, list[str] | None]:
    """The variables on each side; None for a dot, which stands for all the others."""
    tree = parse(formula)
    if not isinstance(tree, nodes.Binary):
        raise RError("ftable's formula needs both sides, as in 'Survived ~ Sex + Class'")
    left, right = (
        [node.name for node in nodes.walk(side) if isinstance(node, nodes.Name)]
        for side in (tree.left, tree.right)
    )
    return None if left == ["."] else left, None if right == ["."] else right


@extract.register
def _extract(x: FlatTable, key: object, drop: bool) -> object:
    return extract.dispatch(Matrix)(_as_printed(x) if _counts_printed(key) else x, key, drop)


@assign.register
def _assign(x: FlatTable, key: object, value: object) -> None:
    cells = _as_printed(x) if _counts_printed(key) else x
    assign.dispatch(Matrix)(cells, key, value)
    Matrix.__init__(x, cells.values.reshape(x.shape), cells.kind, x.dimnames, x.titles)


def _as_printed(x: FlatTable) -> Matrix:
    return Matrix(x.values.reshape(math.prod(x.shape[: x.row_axes]), -1).copy(), x.kind)


def _counts_printed(key: object) -> bool:
    """Whether a subscript counts the rows and the columns as they are printed, as R's do.

    Labels do not, nor does a mask or the result of `which`, which follow the cells as stored.
    """
    if isinstance(key, tuple):
        return len(key) == 2 and "character" not in map(_kind, key)
    return not isinstance(key, Positions | ScalarPosition) and _kind(key) != "logical"


def _kind(key: object) -> str | None:
    return getattr(as_r(key), "kind", None)


@report.register
def _report(x: FlatTable, digits: int | None = None) -> str:
    split = x.row_axes
    titles = x.titles or ("",) * x.ndim
    levels = [label_texts(names) for names in x.dimnames if names is not None]
    down, across = _nested_labels(levels[:split]), _nested_labels(levels[split:])
    rows = math.prod(x.shape[:split])
    cells = np.array(format_cells(x.values.ravel(), x.kind, digits)).reshape(rows, -1)
    columns = [
        *(pad_all([*[""] * len(across), title, *labels]) for title, labels in zip(titles, down)),
        pad_all([*titles[split:], *[""] * (rows + 1)]),
        *(
            pad_all([*(labels[j] for labels in across), "", *column], "right")
            for j, column in enumerate(cells.T)
        ),
    ]
    return "\n".join(map(" ".join, zip(*columns)))


def _nested_labels(levels: list[list[str | None]]) -> list[list[str]]:
    """For each variable, its label at each combination, or "" where it just carries on."""
    combinations = list(itertools.product(*(range(len(labels)) for labels in levels)))
    return [
        ["" if any(place[i + 1 :]) else labels[place[i]] or "NA" for place in combinations]
        for i, labels in enumerate(levels)
    ]
