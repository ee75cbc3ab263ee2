"""`kable`: tables for documents, laid out as knitr lays them out."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from rstyle.base import format_
from rstyle.base.arguments import flag
from rstyle.errors import RError, match_arg
from rstyle.format.settings import settings
from rstyle.format.text import Justify, pad, widest
from rstyle.frames.build import as_data_frame
from rstyle.generics import coef
from rstyle.objects import NA, Factor, Frame, Matrix, RList, Vector, as_r, as_vector, report
from rstyle.objects.labels import is_automatic, label_texts
from rstyle.results import Result
from rstyle.syntax.names import python_name
from rstyle.typing import DataLike, MatrixLike, VectorLike

_FORMATS = {"markdown": "pipe", "pandoc": "simple"} | {
    name: name for name in ("pipe", "simple", "rst", "html", "latex")
}
_JUSTIFY: dict[str, Justify] = {"l": "left", "c": "centre", "r": "right"}
_CSS_ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}
_NARROWEST = 3
_LATEX_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
# A tag, an entity, a link, an escape, or a pair of marks. A lone < or *, as in "<0.01", is safe.
_MARKDOWN_SYNTAX = re.compile(r"<[A-Za-z/!?]|&#?\w+;|\][(\[]|\\|([`$~^]).*\1|\*[^\s*].*\*|\b_.*_\b")


class Kable(str):
    """A table's markup. A notebook renders the Markdown and HTML forms."""

    markup = ""

    def __repr__(self) -> str:
        """As knitr prints it, apart from the text before it."""
        blank_lines = {"html": 0, "latex": self.startswith(r"\begin{tabular}")}.get(self.markup, 2)
        return "\n" * blank_lines + self

    __str__ = __repr__

    def _repr_markdown_(self) -> str | None:
        return str(self) if self.markup == "pipe" else None

    def _repr_html_(self) -> str | None:
        return str(self) if self.markup == "html" else None


@report.register
def _report(x: Kable, digits: int | None = None) -> str:
    return repr(x)


@dataclass(frozen=True)
class _Grid:
    """A table's text, already escaped. Its header is the first of `rows`, if it has one."""

    rows: list[list[str]]
    has_header: bool
    align: list[str]
    caption: str | None


def kable(
    x: DataLike | MatrixLike | Result,
    format: str = "pipe",
    digits: VectorLike | None = None,
    row_names: bool | float | None = NA,
    col_names: VectorLike | None = NA,
    align: VectorLike | None = None,
    caption: str | None = None,
    label: str | None = None,
    format_args: Mapping[str, Any] | RList | None = None,
    escape: bool = True,
    *,
    booktabs: bool = False,
    table_attr: str = "",
) -> Kable:
    """A table in Markdown, HTML, LaTeX or reStructuredText.

    Parameters
    ----------
    x : frame, matrix, table, vector, or a summary, for its coefficients
    format : {"pipe", "simple", "html", "latex", "rst"}
        "markdown" and "pandoc" are other names for the first two.
    digits : int or vector of int, optional
        The decimals to round to, for all columns or for each.
    row_names : bool, optional
        By default they are shown unless they merely number the rows.
    col_names : vector of str or None, optional
        Other headings, or None for none.
    align : str or vector of str, optional
        "l", "c" or "r", for all columns or for each. By default numbers are to the right.
    caption, label : str, optional
        The caption, and in LaTeX a label for references to it.
    format_args : dict, optional
        Arguments of `format_` for the numbers, such as `big_mark`.
    escape : bool
        Whether text that would be read as markup is escaped.
    booktabs : bool
        In LaTeX, whether to use the rules of the booktabs package.
    table_attr : str
        In HTML, the attributes of the table's tag.

    Returns
    -------
    Kable
        A str, which a notebook renders.

    Examples
    --------
    >>> kable(head(data("cars"), 2))
    | speed| dist|
    |-----:|----:|
    |     4|    2|
    |     4|   10|
    """
    markup = _FORMATS[match_arg(format, list(_FORMATS), "format")]
    columns, header, index = _as_columns(x)
    options = {python_name(name): value for name, value in (format_args or {}).items()}
    decimals = _per_column(settings.digits if digits is None else digits, columns, "digits")
    texts = [_texts(cells, places, options) for cells, places in zip(columns, decimals)]
    if align is None:
        align = ["r" if _is_numeric(cells) else "l" for cells in columns]
    letters = _per_column(list(align) if isinstance(align, str) else align, columns, "align")
    sides = [match_arg(letter, list(_JUSTIFY), "align") for letter in letters]
    if _has_row_names(index) if pd.isna(row_names) else flag(row_names, "row_names"):
        texts, sides = [[name or "" for name in label_texts(index)], *texts], ["l", *sides]
    header = _header(col_names, header, len(columns), len(texts))

    def safe(text: str) -> str:
        return _escaped(" ".join(text.splitlines()), markup, flag(escape, "escape"))

    rows = [list(map(safe, row)) for row in ([header] if header else []) + list(zip(*texts))]
    grid = _Grid(rows, bool(header), sides, None if caption is None else safe(str(caption)))
    if markup == "latex":
        result = Kable(_latex(grid, label, flag(booktabs, "booktabs")))
    else:
        result = Kable(_html(grid, table_attr) if markup == "html" else _plain(grid, markup))
    result.markup = markup
    return result


def _as_columns(x: object) -> tuple[list[Vector | Factor], list[Any] | None, pd.Index]:
    """The columns, their names if they have any, and the row labels."""
    value = as_r(coef(x) if isinstance(x, Result) else x)
    if isinstance(value, Matrix) and value.ndim == 2:
        rows, names = value.dimnames
        columns: list[Vector | Factor] = [Vector(cells, value.kind) for cells in value.values.T]
        index = pd.RangeIndex(1, len(value) + 1) if rows is None else rows
    else:
        is_vector = isinstance(value, Vector | Factor)
        frame = Frame.of({"x": value}, value.names) if is_vector else as_data_frame(value)
        columns, names, index = [cells for _, cells in frame.vectors()], frame.columns, frame.index
    if not columns:
        raise RError("there is nothing to put in a table: 'x' has no columns")
    return columns, None if names is None else label_texts(names), index


def _has_row_names(index: pd.Index) -> bool:
    return not (
        is_automatic(index) or label_texts(index) == [str(i + 1) for i in range(len(index))]
    )


def _header(col_names: object, own: list[Any] | None, width: int, shown: int) -> list[str]:
    """A heading for each column that is shown, which may include one of row names."""
    given = as_vector(col_names, "col_names")
    names = own if len(given) == 1 and given.kind == "logical" else list(given)
    if names and len(names) not in (width, shown):
        raise RError(f"'col_names' has {len(names)} values, but there are {width} columns")
    return [" "] * (shown - len(names)) + [str(name or "") for name in names] if names else []


def _per_column(given: object, columns: list[Vector | Factor], argument: str) -> list[Any]:
    values = list(as_vector(given, argument))
    if len(values) not in (1, len(columns)):
        raise RError(f"'{argument}' has {len(values)} values, but there are {len(columns)} columns")
    return values * (len(columns) // len(values))


def _is_numeric(cells: Vector | Factor) -> bool:
    return isinstance(cells, Vector) and cells.kind in ("integer", "double")


def _texts(cells: Vector | Factor, decimals: float, options: dict[str, Any]) -> list[str]:
    if _is_numeric(cells):
        cells = format_(round(cells, int(decimals)), **options)
    elif (cells := as_vector(cells)).kind != "character":
        cells = format_(cells)
    return ["NA" if text is None else text.strip() for text in cells.values]


def _escaped(text: str, markup: str, escape: bool) -> str:
    if escape and markup == "html":
        return html.escape(text, quote=False)
    if escape and markup == "latex":
        # After a row's closing \\, a bracket or a star would be read as its argument.
        return re.sub(r"^[\[*]", r"{\g<0>}", text.translate(_LATEX_ESCAPES))
    if escape and _MARKDOWN_SYNTAX.search(text):
        text = re.sub(r"[\\`*_\[\]<>&~$^]", r"\\\g<0>", text)
    return text.replace("|", "&#124;") if markup == "pipe" else text


def _plain(grid: _Grid, markup: str) -> str:
    """The three formats whose columns line up."""
    rows = grid.rows
    if markup == "pipe" and not grid.has_header:
        rows = [[""] * len(grid.align), *rows]
    elif markup == "rst" and grid.has_header and not rows[0][0].strip():
        rows = [["\\", *rows[0][1:]], *rows[1:]]
    margins = [0 if markup == "rst" else 2 if side == "c" else 1 for side in grid.align]
    widths = [
        max(widest(row[j] for row in rows) + margin, _NARROWEST) for j, margin in enumerate(margins)
    ]
    sides = [_JUSTIFY[side] for side in grid.align]
    padded = [list(map(pad, row, widths, sides)) for row in rows]
    if markup == "pipe":
        ends = [("-" if side == "r" else ":", "-" if side == "l" else ":") for side in grid.align]
        padded.insert(1, [f"{a}{'-' * (width - 2)}{b}" for width, (a, b) in zip(widths, ends)])
        lines = [f"|{'|'.join(row)}|" for row in padded]
    else:
        rule = "  ".join(("=" if markup == "rst" else "-") * width for width in widths)
        lines = ["  ".join(row) for row in padded]
        if grid.has_header:
            lines.insert(1, rule)
        if markup == "rst" or not grid.has_header:
            lines = [rule, *lines, rule]
    title = [] if grid.caption is None or markup == "rst" else [f"Table: {grid.caption}", ""]
    return "\n".join(title + lines)


def _html(grid: _Grid, attributes: str) -> str:
    def row_lines(row: list[str], tag: str) -> list[str]:
        cells = [
            f'   <{tag} style="text-align:{_CSS_ALIGNMENTS[side]};"> {text} </{tag}>'
            for text, side in zip(row, grid.align)
        ]
        return ["  <tr>", *cells, "  </tr>"]

    lines = [f"<table {attributes}>" if attributes else "<table>"]
    if grid.caption is not None:
        lines.append(f"<caption>{grid.caption}</caption>")
    if grid.has_header:
        lines += [" <thead>", *row_lines(grid.rows[0], "th"), " </thead>"]
    body = [line for row in grid.rows[grid.has_header :] for line in row_lines(row, "td")]
    return "\n".join([*lines, "<tbody>", *body, "</tbody>", "</table>"])


def _latex(grid: _Grid, label: str | None, booktabs: bool) -> str:
    rows = [" & ".join(row) + r"\\" for row in grid.rows]
    if booktabs:
        body = [r"\toprule", *([rows.pop(0), r"\midrule"] if grid.has_header else [])]
        for i, row in enumerate(rows):
            body += [r"\addlinespace", row] if i and i % 5 == 0 else [row]
        body.append(r"\bottomrule")
    else:
        body = [r"\hline", *(line for row in rows for line in (row, r"\hline"))]
    columns = ("" if booktabs else "|").join(grid.align)
    position = "" if grid.caption is None else "[t]"
    lines = [rf"\begin{{tabular}}{position}{{{columns}}}", *body, r"\end{tabular}"]
    if grid.caption is not None:
        anchor = "" if label is None else rf"\label{{tab:{label}}}"
        title = [r"\begin{table}", "", rf"\caption{{{anchor}{grid.caption}}}", r"\centering"]
        lines = [*title, *lines, r"\end{table}"]
    return "\n".join(lines)
