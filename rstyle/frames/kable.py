"""`kable`: tables for documents, laid out as knitr lays them out."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import Any

import pandas as pd

from rstyle.base import format_
from rstyle.base.arguments import count, flag
from rstyle.base.text.options import getOption
from rstyle.base.text.paste import as_strings
from rstyle.base.vectors.classes import is_numeric
from rstyle.errors import RError, match_arg
from rstyle.format.settings import settings
from rstyle.frames.data_frame import as_data_frame
from rstyle.frames.table_markup import Grid, aligned_table, html_table, latex_table
from rstyle.generics import coef
from rstyle.objects import NA, Factor, Frame, Matrix, RList, Vector, as_r, as_vector, report
from rstyle.objects.labels import is_automatic, label_texts
from rstyle.objects.rlist import Tabular
from rstyle.results import Result
from rstyle.syntax.names import python_name
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike

_FORMATS = {"markdown": "pipe", "pandoc": "simple"} | {
    name: name for name in ("pipe", "simple", "rst", "html", "latex")
}


class Kable(str):
    """A table's markup. A notebook renders the Markdown and HTML forms."""

    markup = ""
    grid: Grid
    """Its text before it was escaped, from which kableExtra makes HTML of a Markdown table."""

    def __repr__(self) -> str:
        """As knitr prints it, apart from the text before it."""
        floats = self.startswith(r"\begin{table}")
        blank_lines = {"html": 0, "latex": not floats}.get(self.markup, 2)
        return "\n" * blank_lines + self

    __str__ = __repr__

    def _repr_markdown_(self) -> str | None:
        return str(self) if self.markup == "pipe" else None

    def _repr_html_(self) -> str | None:
        return str(self) if self.markup == "html" else None


@report.register
def _report(x: Kable, digits: int | None = None) -> str:
    return repr(x)


def kable(
    x: DataLike | MatrixLike | Result,
    format: str | None = None,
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
    longtable: bool = False,
    linesep: VectorLike | None = None,
    padding: NumberLike = 1,
    table_attr: str = "",
) -> Kable:
    """A table in Markdown, HTML, LaTeX or reStructuredText.

    Parameters
    ----------
    x : frame, matrix, table, vector, or a summary, for its coefficients
    format : {"pipe", "simple", "html", "latex", "rst"}
        "markdown" and "pandoc" are other names for the first two. By default it is the option
        `knitr_table_format`, or else "pipe".
    digits : int or vector of int, optional
        The decimals to round to, for all columns or for each.
    row_names : bool, optional
        By default they are shown unless they merely number the rows.
    col_names : vector of str or None, optional
        Other headings, or None for none.
    align : str or vector of str, optional
        "l", "c" or "r", recycled over the columns. By default numbers are to the right.
    caption, label : str, optional
        The caption, and in LaTeX a label for references to it.
    format_args : dict, optional
        Arguments of `format_` for the numbers, such as `big_mark`.
    escape : bool
        Whether text that would be read as markup is escaped.
    booktabs, longtable : bool
        In LaTeX, whether to use the rules of booktabs, and a table that may run over pages.
    linesep : vector of str, optional
        In LaTeX, what follows each row in turn, in place of a rule or a gap.
    padding : int
        In "pipe" and "simple", the blanks beside a column's widest cell.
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
    format = format or getOption("knitr.table.format", "pipe")
    markup = _FORMATS[match_arg(format, list(_FORMATS), "format")]
    columns, header, index = _as_columns(x)
    options = {python_name(name): value for name, value in (format_args or {}).items()}
    decimals = _per_column(settings.digits if digits is None else digits, columns, "digits")
    texts = [_texts(cells, places, options) for cells, places in zip(columns, decimals)]
    if align is None:
        align = ["r" if is_numeric(cells) else "l" for cells in columns]
    sides = _sides(align, len(columns))
    if _has_row_names(index) if pd.isna(row_names) else flag(row_names, "row_names"):
        texts, sides = [[name or "" for name in label_texts(index)], *texts], ["l", *sides]
    header = _header(col_names, header, len(columns), len(texts))
    rows = ([header] if header else []) + list(map(list, zip(*texts)))
    grid = Grid(rows, bool(header), sides, None if caption is None else str(caption))
    safe = grid.escaped(markup, flag(escape, "escape"))
    if markup == "latex":
        gaps = None if linesep is None else as_strings(linesep)
        booktabs, longtable = flag(booktabs, "booktabs"), flag(longtable, "longtable")
        result = Kable(latex_table(safe, label, booktabs, longtable, gaps))
    elif markup == "html":
        result = Kable(html_table(safe, table_attr))
    else:
        result = Kable(aligned_table(safe, markup, count(padding, "padding")))
    result.markup, result.grid = markup, grid
    return result


def _as_columns(x: object) -> tuple[list[Vector | Factor], list[Any] | None, pd.Index]:
    """The columns, their names if they have any, and the row labels."""
    value = as_r(coef(x) if isinstance(x, Result) and not isinstance(x, Tabular) else x)
    if type(value) is Matrix and value.ndim == 1:  # As from tapply.
        value = value.flat()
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


def _sides(align: VectorLike, width: int) -> list[str]:
    given = as_strings(align)
    letters = list(given[0]) if len(given) == 1 else given
    if not letters:
        raise RError('\'align\' is empty; give "l", "c" or "r" for each column')
    return [match_arg(letter, ["l", "c", "r"], "align") for letter in islice(cycle(letters), width)]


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


def _texts(cells: Vector | Factor, decimals: float, options: dict[str, Any]) -> list[str]:
    missing, blank = cells.isna(), getOption("knitr.kable.NA")
    if is_numeric(cells):
        cells = format_(round(cells, int(decimals)) if cells.kind == "double" else cells, **options)
    elif (cells := as_vector(cells)).kind != "character":
        cells = format_(cells)
    texts = ["NA" if text is None else text.strip() for text in cells.values]
    return texts if blank is None else [blank if na else text for text, na in zip(texts, missing)]
