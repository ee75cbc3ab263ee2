"""`read_table` and its variants."""

from typing import Any

import pandas as pd

from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError, match_arg
from rstyle.files.columns import read_columns
from rstyle.files.conversion import Notation, TextColumn, declared, inferred
from rstyle.files.declarations import (
    column_classes,
    column_position,
    kept_as_is,
    row_index,
    texts_of,
)
from rstyle.files.layout import Layout, lay_out
from rstyle.files.records import Dialect, split_records
from rstyle.files.row_checks import check_header, check_row_names, check_total_row
from rstyle.files.separators import check_separator
from rstyle.files.sources import read_text
from rstyle.files.text_checks import check_text_columns
from rstyle.objects.convert import as_factor, as_vector
from rstyle.objects.frame import Frame
from rstyle.objects.labels import row_numbers
from rstyle.objects.storage import LONGEST
from rstyle.objects.vector import Vector
from rstyle.syntax.names import syntactic_names

_ROW_NAMES = "row.names"


def read_table(
    file: Any = None,
    header: Any = None,
    sep: str = "",
    quote: str | None = "\"'",
    dec: str = ".",
    numerals: str = "allow.loss",
    row_names: Any = ...,
    col_names: Any = None,
    as_is: Any = None,
    tryLogical: bool = True,
    na_strings: Any = "NA",
    colClasses: Any = None,
    nrows: Any = -1,
    skip: Any = 0,
    check_names: bool = True,
    fill: bool | None = None,
    strip_white: bool = True,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    *,
    flush: bool = False,
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: Any = None,
    skipNul: bool = False,
    thousands: str = "",
) -> Frame:
    r"""Read a table from a path, a URL, an open file or `text`; white space separates its fields.

    The arguments are R's, and `thousands` names a mark between groups of digits. Unless `header`
    says otherwise, the first line is one only if it is a field short, for the row names.

    >>> read_table(text="x y\n1 a\n2.5 NA", header=True)
        x    y
    1 1.0    a
    2 2.5 <NA>
    """
    header = None if header is None else flag(header, "header")
    dialect = Dialect(
        sep,
        quote or "",
        comment_char,
        flag(strip_white, "strip_white"),
        flag(blank_lines_skip, "blank_lines_skip"),
    )
    numerals = match_arg(numerals, ["allow.loss", "warn.loss", "no.loss"], "numerals")
    notation = Notation(dec, thousands, _na_spellings(na_strings, dialect), numerals, tryLogical)
    given_names = None if col_names is None else texts_of(col_names, "col_names")
    skipped = count(skip, "skip")
    limit = _row_limit(nrows)

    content = read_text(file, text, fileEncoding or encoding.removeprefix("unknown"))
    content = _after_lines(content.replace("\0", "") if skipNul else content, skipped)
    check_separator(content, dialect, dec, bool(header))
    layout = lay_out(
        split_records(content, dialect, first_line=skipped + 1),
        dialect,
        header=header,
        names=None if given_names is None else len(given_names),
        nrows=limit,
        fill=not blank_lines_skip if fill is None else flag(fill, "fill"),
        flush=flag(flush, "flush"),
    )
    names = _column_names(layout, given_names, flag(check_names, "check_names"))
    classes = column_classes(colClasses, names)
    if layout.has_row_names:
        classes[0] = classes[0] or "character"
    columns = _typed_columns(layout, names, classes, notation, header)
    if limit is None:
        check_total_row(columns.values(), layout)
    if given_names is None:
        check_header(layout, notation)
    if layout.has_row_names and row_names is ...:
        # Between commas, bare whole numbers could be the halves of decimal commas.
        check_row_names(layout, notation, may_be_numbered=sep != "," or '\n"' in content)

    index = _take_row_names(columns, names, row_names, layout)
    as_is = not flag(stringsAsFactors, "stringsAsFactors") if as_is is None else as_is
    _make_factors(columns, classes, kept_as_is(as_is, names))
    return Frame.of(((names[j], cells) for j, cells in columns.items()), index)


def _make_factors(columns: dict[int, Any], classes: list[str | None], as_is: list[bool]) -> None:
    for j, cells in columns.items():
        is_free_text = classes[j] is None and cells.kind == "character"
        if classes[j] == "factor" or (is_free_text and not as_is[j]):
            columns[j] = as_factor(cells)


def _na_spellings(na_strings: Any, dialect: Dialect) -> frozenset[str]:
    texts = [text for text in texts_of(na_strings, "na_strings") if text is not None]
    # A script for R names a padded marker with its padding, which we remove from the cells.
    return frozenset(texts + [text.strip(dialect.padding) for text in texts if dialect.strip_white])


def _row_limit(nrows: Any) -> int | None:
    """As in R, anything but a positive number means all of the rows."""
    limit = doubles(nrows, "nrows")
    return count(nrows, "nrows") if ((limit >= 1) & (limit <= LONGEST)).any() else None


def _after_lines(text: str, lines: int) -> str:
    pieces = text.split("\n", lines)
    return pieces[lines] if len(pieces) > lines else ""


def _column_names(layout: Layout, given: list[str] | None, check_names: bool) -> list[str]:
    """A name for each column, and for the row names if the header gives them none."""
    width = layout.width - layout.has_row_names
    if layout.header is not None and given is not None and len(given) != width:
        raise RError(f"the header has {width} names, but col_names has {len(given)}")
    names = given or [name.strip(" \t") for name in layout.header or ()]
    names = names or [f"V{j}" for j in range(1, width + 1)]
    return [_ROW_NAMES] * layout.has_row_names + (
        syntactic_names(names, unique=True) if check_names else names
    )


def _typed_columns(
    layout: Layout,
    names: list[str],
    classes: list[str | None],
    notation: Notation,
    header: bool | None,
) -> dict[int, Vector]:
    """The columns that are wanted, by position."""
    columns, doubtful = {}, []
    as_text = [class_ is not None for class_ in classes]
    for j, column in enumerate(read_columns(layout.rows, layout.width, notation, as_text)):
        if not isinstance(column, TextColumn):
            columns[j] = column
        elif (class_ := classes[j]) is None:
            columns[j] = inferred(column, notation)
            if columns[j].kind == "character":
                doubtful.append((names[j], column))
        elif class_ != "NULL":
            columns[j] = declared(column, class_, notation, names[j])
    check_text_columns(doubtful, layout, notation, header)
    return columns


def _take_row_names(
    columns: dict[int, Vector], names: list[str], row_names: Any, layout: Layout
) -> pd.Index:
    """The frame's index. A column that serves as it is removed from `columns`."""
    rows = len(layout.rows)
    if row_names is ... and layout.has_row_names and 0 in columns:
        remedy = (
            "; the first column is taken for row names because the header is one field short, "
            "so pass row_names=None to keep it, or skip= if the first line is a title"
        )
        return row_index(columns.pop(0), rows, remedy)
    if row_names is ... or row_names is None:
        return row_numbers(rows)
    labels = as_vector(row_names, "row_names")
    if len(labels) == 1:
        kept = list(columns)
        position = column_position(labels.item(), [names[j] for j in kept], "row_names")
        labels = columns.pop(kept[position])
    return row_index(labels, rows)


def read_csv(
    file: Any = None,
    header: Any = True,
    sep: str = ",",
    quote: str | None = '"',
    dec: str = ".",
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> Frame:
    r"""Read comma-separated values under a header. Any argument of `read_table` may follow.

    >>> read_csv(text="dose,body weight\nNone,61.5\nLow,")
      dose body.weight
    1 None        61.5
    2  Low          NA
    """
    return read_table(
        file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options
    )


def read_csv2(
    file: Any = None,
    header: Any = True,
    sep: str = ";",
    quote: str | None = '"',
    dec: str = ",",
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> Frame:
    r"""`read_csv` for semicolons and decimal commas.

    >>> read_csv2(text="x;y\n1,5;2")
        x y
    1 1.5 2
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)


def read_delim(
    file: Any = None,
    header: Any = True,
    sep: str = "\t",
    quote: str | None = '"',
    dec: str = ".",
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> Frame:
    r"""`read_csv` for tabs.

    >>> read_delim(text="city\tn\nNew York\t2")
          city n
    1 New York 2
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)


def read_delim2(
    file: Any = None,
    header: Any = True,
    sep: str = "\t",
    quote: str | None = '"',
    dec: str = ",",
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> Frame:
    r"""`read_csv` for tabs and decimal commas.

    >>> read_delim2(text="x\ty\n1,5\t2")
        x y
    1 1.5 2
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)
