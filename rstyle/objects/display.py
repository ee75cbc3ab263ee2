"""What IPython shows for a value: R's printout, shortened if it is long, and a table as HTML."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from rstyle.format.cells import format_cells
from rstyle.format.text import shown
from rstyle.objects.column import Column
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.labels import label_texts
from rstyle.objects.matrix import Matrix
from rstyle.objects.printing import column_texts
from rstyle.objects.protocol import as_r, display_forms, report
from rstyle.objects.storage import NUMERIC_KINDS
from rstyle.objects.vector import Vector

_MOST_ROWS, _FIRST_ROWS = 60, 10
_MOST_CELLS, _FIRST_CELLS = 200, 50


@display_forms.register(Vector)
@display_forms.register(Factor)
@display_forms.register(Column)
def _cells(x: Vector | Factor | Column) -> dict[str, str]:
    if len(x) <= _MOST_CELLS or hasattr(type(x), "r_class"):
        return {}
    first = as_r(x).at(np.arange(_FIRST_CELLS))
    return {"text/plain": f"{report(first)}\n{_rest(len(x) - _FIRST_CELLS, 'values')}"}


@display_forms.register
def _frame(x: Frame) -> dict[str, str]:
    if report.dispatch(type(x)) is not report.dispatch(Frame):
        return {}  # It has a printout of its own, as an analysis of variance does.
    first = x if len(x) <= _MOST_ROWS else x.iloc[:_FIRST_ROWS]
    columns = [column_texts(cells) for _, cells in first.vectors()]
    return _forms(first, len(x), label_texts(first.index), label_texts(x.columns), columns)


@display_forms.register
def _matrix(x: Matrix) -> dict[str, str]:
    if x.ndim != 2 or x.family is not Matrix:
        return {}
    first = x if len(x) <= _MOST_ROWS else x.r(drop=False)[1:_FIRST_ROWS, :]
    rows, names = first.dimnames
    if rows is None or names is None or x.kind not in NUMERIC_KINDS or x.attributes:
        return _forms(first, len(x))
    columns = [format_cells(column, x.kind) for column in first.values.T]
    return _forms(first, len(x), label_texts(rows), label_texts(names), columns)


def _forms(
    first: Frame | Matrix,
    length: int,
    rows: Sequence[str | None] = (),
    names: Sequence[str | None] = (),
    columns: Sequence[Sequence[str]] = (),
) -> dict[str, str]:
    notes = [_rest(length - len(first), "rows")] * (length > len(first))
    forms = {"text/plain": "\n".join([report(first), *notes])}
    if rows and columns:
        body = "".join(
            _row(_tags("th", [row]) + _tags("td", cells)) for row, *cells in zip(rows, *columns)
        )
        forms["text/html"] = (
            # The classes stop notebooks from reading a $ in the data as the start of a formula.
            '<table class="dataframe tex2jax_ignore mathjax_ignore">'
            f"<thead>{_row(_tags('th', ['', *names]))}</thead><tbody>{body}</tbody></table>"
            + _tags("p", notes)
        )
    return forms


def _rest(count: int, what: str) -> str:
    return f"[ {count:,} more {what}: print(x) shows them all, and tail(x) the last ]"


def _row(cells: str) -> str:
    return f"<tr>{cells}</tr>"


def _tags(tag: str, texts: Iterable[str | None]) -> str:
    return "".join(f"<{tag}>{escape(shown(text).strip())}</{tag}>" for text in texts)
