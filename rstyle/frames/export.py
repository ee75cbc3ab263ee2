"""Tables for documents: Markdown, HTML and LaTeX."""

import html
import re
from typing import Any

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.format.cells import format_cells
from rstyle.format.settings import settings
from rstyle.frames.build import as_data_frame
from rstyle.generics import coef
from rstyle.objects import Frame, Matrix, Table, as_r, as_vector, report
from rstyle.objects.labels import is_automatic, label_texts
from rstyle.objects.storage import NUMERIC_KINDS
from rstyle.results import Result

_ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}
_LATEX_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    # After a row's closing \\, these would be read as its arguments.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
)
_ESCAPERS = {
    "markdown": lambda text: re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", text),
    "html": html.escape,
    "latex": lambda text: text.translate(_LATEX_ESCAPES),
}
_TABULATE_FORMATS = {"markdown": "pipe", "html": "unsafehtml", "latex": "latex_raw"}


class Kable(str):
    """A table's markup. A notebook renders the Markdown and HTML forms."""

    markup = ""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str | None:
        return str(self) if self.markup == "markdown" else None

    def _repr_html_(self) -> str | None:
        return str(self) if self.markup == "html" else None


@report.register
def _report(x: Kable, digits: int | None = None) -> str:
    return str(x)


def kable(
    x: Any,
    format: str = "markdown",
    digits: Any = None,
    row_names: bool | None = None,
    col_names: Any = None,
    align: Any = None,
    caption: str | None = None,
) -> Kable:
    """A frame, table, matrix or summary's coefficients in "markdown", "html" or "latex".

    `digits` is the number of decimals, for all columns or for each. All text is escaped.

    >>> kable(head(data("cars"), 2))
    |   speed |   dist |
    |--------:|-------:|
    |       4 |      2 |
    |       4 |     10 |
    """
    from tabulate import tabulate

    markup = match_arg("markdown" if format == "pipe" else format, list(_ESCAPERS), "format")
    frame = _as_rows(x)
    if not frame.shape[1]:
        raise RError("there is nothing to put in a table: 'x' has no columns")
    headers = [name or "" for name in label_texts(frame.columns)]
    if col_names is not None:
        headers = [str(name) for name in _per_column(col_names, frame, "col_names")]
    vectors = [as_vector(cells) for _, cells in frame.vectors()]
    columns = list(map(_texts, vectors, _per_column(digits, frame, "digits")))
    if align is None:
        align = ["r" if cells.kind in NUMERIC_KINDS[1:] else "l" for cells in vectors]
    letters = _per_column(list(align) if isinstance(align, str) else align, frame, "align")
    sides = [_ALIGNMENTS[match_arg(letter, list(_ALIGNMENTS), "align")] for letter in letters]
    if _has_row_names(frame) if row_names is None else row_names:
        headers, sides = ["", *headers], ["left", *sides]
        columns.insert(0, [name or "" for name in label_texts(frame.index)])

    def safe(text: str) -> str:
        return _ESCAPERS[markup](" ".join(text.splitlines()))

    body = tabulate(
        [list(map(safe, row)) for row in zip(*columns)],
        list(map(safe, headers)),
        _TABULATE_FORMATS[markup],
        colalign=sides if len(frame) else None,
        disable_numparse=True,
    )
    result = Kable(body if caption is None else _captioned(str(body), safe(str(caption)), markup))
    result.markup = markup
    return result


def _as_rows(x: Any) -> Frame:
    value = as_r(coef(x) if isinstance(x, Result) else x)
    if not isinstance(value, Matrix) or value.ndim != 2:
        return as_data_frame(value)
    frame = as_data_frame(Matrix(value.values, value.kind, [None, value.dimnames[1]]))
    if value.dimnames[0] is not None:
        frame.index = value.dimnames[0]
    if isinstance(value, Table) and value.kind == "character":
        return frame.fillna("")
    return frame


def _has_row_names(frame: Frame) -> bool:
    numbered = frame.index.dtype.kind == "i" and np.array_equal(
        frame.index, range(1, len(frame) + 1)
    )
    return not (is_automatic(frame.index) or numbered)


def _per_column(given: Any, frame: Frame, argument: str) -> list[Any]:
    values, width = [None] if given is None else list(as_vector(given, argument)), frame.shape[1]
    if len(values) not in (1, width):
        raise RError(f"'{argument}' has {len(values)} values, but there are {width} columns")
    return values * (width // len(values))


def _texts(cells: Any, decimals: int | None) -> list[str]:
    if cells.kind == "character":
        return ["NA" if text is None else text for text in cells.values]
    if cells.kind == "double":
        cells = round(cells, settings.digits if decimals is None else decimals)
    return [text.strip() for text in format_cells(cells.values, cells.kind, na="NA")]


def _captioned(body: str, caption: str, markup: str) -> str:
    if markup == "html":
        return body.replace("<table>", f"<table>\n<caption>{caption}</caption>", 1)
    if markup == "latex":
        return f"\\begin{{table}}\n\\caption{{{caption}}}\n\\centering\n{body}\n\\end{{table}}"
    return f"Table: {caption}\n\n{body}"
