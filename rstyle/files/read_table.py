"""`read_table` and its variants."""

from collections.abc import Iterable, Iterator
from itertools import chain
from types import EllipsisType
from typing import TypeAlias

import pandas as pd

from rstyle.base.arguments import count, flag
from rstyle.errors import RError, match_arg, warn
from rstyle.files.arguments import (
    column_classes,
    column_position,
    kept_as_is,
    optional_limit,
    row_index,
    texts_of,
)
from rstyle.files.columns import assembled, read_columns
from rstyle.files.hints import header_hints, row_name_hints, text_hints, total_hints
from rstyle.files.layout import Fill, Layout
from rstyle.files.parsing import parse_table
from rstyle.files.records import Dialect
from rstyle.files.streams import Connection
from rstyle.files.type_convert import Notation, TextColumn, declared, inferred
from rstyle.objects import Factor, Frame, Vector
from rstyle.objects.convert import as_factor, as_vector
from rstyle.objects.labels import row_numbers
from rstyle.syntax.names import syntactic_names
from rstyle.typing import ListLike, NumberLike, VectorLike

_Typed: TypeAlias = Vector | pd.Series  # A long column of words is a Series.

_ROW_NAMES = "row.names"


def read_table(
    file: Connection | None = None,
    header: bool | None = None,
    sep: str = "",
    quote: str | None = "\"'",
    dec: str = ".",
    numerals: str = "allow.loss",
    row_names: VectorLike | EllipsisType | None = ...,
    col_names: VectorLike | None = None,
    as_is: VectorLike | None = None,
    tryLogical: bool = True,
    na_strings: VectorLike = "NA",
    colClasses: VectorLike | ListLike | None = None,
    nrows: NumberLike = -1,
    skip: NumberLike = 0,
    check_names: bool = True,
    fill: Fill | None = None,
    strip_white: bool = True,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    *,
    flush: bool = False,
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: VectorLike | None = None,
    skipNul: bool = False,
    thousands: str = "",
) -> Frame:
    r"""Read a table whose fields are separated by white space, or by `sep`.

    Parameters
    ----------
    file : path, URL or open file
        It may be compressed with gzip, bzip2, xz or zstd.
    header : bool, optional
        Whether the first line names the columns. By default it does only if it is one field
        short, which leaves the first column for the row names.
    sep, quote, dec, comment_char, thousands : str
        The separator ("" for any white space), the quotation marks, the decimal mark, the mark
        that starts a comment, and a mark between groups of digits.
    numerals : {"allow.loss", "warn.loss", "no.loss"}
        For a number with more digits than a double holds: round a decimal but keep a whole number
        exact; round either and warn; or keep the column as text.
    row_names : name, number, vector or None
        The column that names the rows, the names themselves, or None to number the rows.
    col_names : vector of str, optional
        Names for the columns, in place of the header's.
    stringsAsFactors : bool
        Whether text becomes factors.
    as_is : vector, optional
        The columns whose text stays text, by name, number or flag.
    tryLogical : bool
        Whether a column of T, F, TRUE and FALSE is logical.
    na_strings : vector of str
        The texts that mean NA. A blank does too, except in a column of text.
    colClasses : str, vector or dict, optional
        "logical", "integer", "numeric", "character", "factor", "Date", "POSIXct", "NULL" to drop
        the column, or NA to infer it.
    nrows, skip : int
        The most rows to read, and the lines to pass over first.
    check_names : bool
        Whether names are made syntactic and distinct.
    fill : bool or "warn", optional
        Whether short rows are padded; "warn" pads them and says so.
    flush : bool
        Whether the extra fields of long rows are dropped.
    strip_white, blank_lines_skip, skipNul : bool
        Whether to drop the spaces around unquoted fields, blank lines, and NUL characters.
    fileEncoding, encoding : str
        The file's encoding, if it is not UTF-8.
    text : str or vector of str, optional
        The table itself, in place of `file`.

    Returns
    -------
    Frame

    Examples
    --------
    >>> read_table(text="x y\n1 a\n2.5 NA", header=True)
        x    y
    1 1.0    a
    2 2.5 <NA>
    """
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
    limit = optional_limit(nrows, "nrows")
    layout, separator_hint = parse_table(
        file,
        text,
        dialect,
        header=None if header is None else flag(header, "header"),
        encoding=fileEncoding or encoding,
        skipNul=flag(skipNul, "skipNul"),
        skip=count(skip, "skip"),
        nrows=limit,
        names=None if given_names is None else len(given_names),
        fill=_fill(fill, dialect),
        flush=flag(flush, "flush"),
        dec=dec,
        strip_header=True,
    )
    names = _column_names(layout, given_names, flag(check_names, "check_names"))
    classes = column_classes(colClasses, names)
    if layout.has_row_names:
        classes[0] = classes[0] or "character"
    columns, text_hint = _typed_columns(layout, names, classes, notation)

    hints: Iterator[str | None] = chain(
        [separator_hint],
        row_name_hints(layout, notation, sep) if layout.has_row_names and row_names is ... else (),
        header_hints(layout, notation) if given_names is None else (),
        total_hints(layout, _vectors(columns.values())) if limit is None else (),
        [text_hint],
    )
    if hint := next(filter(None, hints), None):  # The first usually explains the others.
        warn(hint)
    index = _take_row_names(columns, names, row_names, layout)
    del layout, hints  # The file's text goes before the frame's copy of the columns is made.
    as_is = not flag(stringsAsFactors, "stringsAsFactors") if as_is is None else as_is
    kept = kept_as_is(as_is, names)
    named = [(names[j], _column(x, classes[j], kept[j])) for j, x in columns.items()]
    return assembled(named, index)


def _vectors(columns: Iterable[_Typed]) -> Iterator[Vector]:
    return (cells for cells in columns if isinstance(cells, Vector))


def _fill(fill: Fill | None, dialect: Dialect) -> Fill:
    if fill is None:
        return not dialect.blank_lines_skip
    if fill == "warn":
        return "warn" if dialect.blank_lines_skip else True  # Blank lines are short, too.
    return flag(fill, "fill")


def _column(cells: _Typed, class_: str | None, as_is: bool) -> _Typed | Factor:
    is_text = isinstance(cells, pd.Series) or cells.kind == "character"
    is_undeclared_text = class_ is None and is_text
    return as_factor(cells) if class_ == "factor" or (is_undeclared_text and not as_is) else cells


def _na_spellings(na_strings: VectorLike, dialect: Dialect) -> frozenset[str]:
    texts = [text for text in texts_of(na_strings, "na_strings") if text is not None]
    # A script for R names a padded marker with its padding, which we remove from the cells.
    return frozenset(texts + [text.strip(dialect.padding) for text in texts if dialect.strip_white])


def _column_names(layout: Layout, given: list[str] | None, check_names: bool) -> list[str]:
    """A name for each column, and for the row names if the header gives them none."""
    width = layout.width - layout.has_row_names
    if layout.header is not None and given is not None and len(given) != width:
        raise RError(f"the header has {width} names, but col_names has {len(given)}")
    names = given or layout.header or [f"V{j}" for j in range(1, width + 1)]
    return [_ROW_NAMES] * layout.has_row_names + (
        syntactic_names(names, unique=True) if check_names else names
    )


def _typed_columns(
    layout: Layout, names: list[str], classes: list[str | None], notation: Notation
) -> tuple[dict[int, _Typed], str | None]:
    """The columns that are wanted, by position, and advice on the first that is text by mistake."""
    columns: dict[int, _Typed] = {}
    hint = None
    parsed = read_columns(layout, notation, as_text=[class_ is not None for class_ in classes])
    for j, (name, class_) in enumerate(zip(names, classes)):
        column = parsed.pop(0)  # So that only one column is held twice.
        if not isinstance(column, TextColumn):
            columns[j] = column
        elif class_ is None:
            columns[j] = typed = inferred(column, notation)
            if hint is None and typed.kind == "character":
                hint = next(text_hints(name, column, layout, notation), None)
        elif class_ != "NULL":
            declaration = f"column {name!r} is declared {class_} in colClasses"
            columns[j] = declared(column, class_, notation, declaration)
    return columns, hint


def _take_row_names(
    columns: dict[int, _Typed], names: list[str], row_names: object, layout: Layout
) -> pd.Index:
    """The frame's index. A column that serves as it is removed from `columns`."""
    rows = len(layout)
    if row_names is ... and layout.has_row_names and 0 in columns:
        remedy = (
            "; the first column is taken for row names because the header is one field short, "
            "so pass row_names=None to keep it, or skip= if the first line is a title"
        )
        return row_index(as_vector(columns.pop(0)), rows, remedy)
    if row_names is ... or row_names is None:
        return row_numbers(rows)
    labels = as_vector(row_names, "row_names")
    if len(labels) == 1:
        kept = list(columns)
        position = column_position(labels.item(), [names[j] for j in kept], "row_names")
        labels = as_vector(columns.pop(kept[position]))
    return row_index(labels, rows)
