"""readr's readers, which give a tibble and leave the names of columns as they are."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rstyle.base import message
from rstyle.base.arguments import count, flag
from rstyle.errors import RError, warn
from rstyle.files.arguments import texts_of
from rstyle.files.columns import ReadColumn, assembled, read_columns
from rstyle.files.layout import Layout
from rstyle.files.name_repair import repaired_names
from rstyle.files.parsing import parse_table
from rstyle.files.records import Dialect
from rstyle.files.streams import Connection, text_blocks
from rstyle.files.type_convert import Notation, TextColumn
from rstyle.objects import Factor, Vector, as_vector
from rstyle.objects.labels import row_numbers
from rstyle.tidyverse.core.combining import type_label
from rstyle.tidyverse.core.tibble import Tibble, require_distinct, tibble_of
from rstyle.tidyverse.core.typing import SelectionLike
from rstyle.tidyverse.dplyr.select import select
from rstyle.tidyverse.readr.column_types import (
    Collector,
    ColumnTypes,
    collectors_for,
    is_plain_number,
    is_plain_words,
    parsed,
    times_or_text,
)
from rstyle.tidyverse.readr.specification import Specification
from rstyle.typing import NumberLike, VectorLike

_Typed: TypeAlias = Vector | Factor | pd.Series  # A long column of words is a Series.

_SAMPLE_ROWS = 1000
_USUAL_DELIMITERS = ",\t;|"
_LETTERS = {"chr": "c", "dbl": "d", "lgl": "l", "date": "D", "dttm": "T"}


@dataclass(frozen=True)
class Locale:
    """How a file writes its numbers and its letters."""

    decimal_mark: str = "."
    encoding: str = ""


def locale(date_names: str = "en", *, decimal_mark: str = ".", encoding: str = "UTF-8") -> Locale:
    """A file's decimal mark, "." or ",", and its encoding.

    Names of months are read in English, whatever `date_names` is; others become NA with a warning.

    >>> read_delim("x;y\\n1,5;2", ";", locale=locale(decimal_mark=","), show_col_types=False).x
    [1] 1.5
    """
    if decimal_mark not in (".", ","):
        raise RError('\'decimal_mark\' must be "." or ","')
    return Locale(decimal_mark, encoding)


def read_delim(
    file: Connection,
    delim: str | None = None,
    *,
    quote: str = '"',
    col_names: bool | VectorLike = True,
    col_types: ColumnTypes = None,
    col_select: SelectionLike = None,
    locale: Locale | None = None,
    na: VectorLike = ("", "NA"),
    comment: str = "",
    trim_ws: bool = False,
    skip: NumberLike = 0,
    n_max: NumberLike = math.inf,
    name_repair: str = "unique",
    show_col_types: bool | None = None,
    skip_empty_rows: bool = True,
) -> Tibble:
    """Read a delimited file as a tibble. Numbers are doubles, and dates are recognised.

    Parameters
    ----------
    file : path, URL or str
        Text with a line break in it is the table itself.
    delim, quote, comment : str
        The characters that separate fields, enclose them and start a comment. By default
        `delim` is whichever of a comma, a tab, a semicolon and a bar makes most columns.
    col_names : bool or vector of str
        Whether the first row has the names, or the names themselves.
    col_types : str, dict or cols(...), optional
        A letter for each column, or types by name. The others are guessed.
    col_select : selection, optional
        The columns to keep, as for `select`.
    locale : locale(...), optional
        The decimal mark and the encoding.
    na : vector of str
        The texts that mean NA.
    trim_ws, skip_empty_rows : bool
        Whether to drop the blanks around fields, and empty lines.
    skip, n_max : int
        The lines to pass over first, and the most rows to read.
    name_repair : {"unique", "universal", "check_unique"}
        What to do about names that are empty or repeat.
    show_col_types : bool, optional
        Whether a message lists the types. By default it does unless `col_types` is given.

    Returns
    -------
    Tibble

    Examples
    --------
    >>> read_delim("id|dose mg\\n007|2", "|", show_col_types=False)
    # A tibble: 1 × 2
      id    `dose mg`
      <chr>     <dbl>
    1 007           2
    """
    locale, is_trimmed = locale or Locale(), flag(trim_ws, "trim_ws")
    given = None if as_vector(col_names).kind == "logical" else texts_of(col_names, "col_names")
    source, text = (None, file) if isinstance(file, str) and "\n" in file else (file, None)
    skips_empty, skip = flag(skip_empty_rows, "skip_empty_rows"), count(skip, "skip")
    dialects = [
        Dialect(each, quote, comment, is_trimmed, skips_empty)
        for each in (_USUAL_DELIMITERS if delim is None else [delim])
    ]
    if delim is None:  # An open file can be read only once.
        source, text = None, "".join(text_blocks(source, text, locale.encoding))
        dialects.sort(key=lambda each: -_width(text, each, skip))
    layout, hint = parse_table(
        source,
        text,
        dialects[0],
        header=given is None and flag(col_names, "col_names"),
        encoding=locale.encoding,
        skip=skip,
        nrows=None if float(n_max) == math.inf else count(n_max, "n_max"),
        dec=locale.decimal_mark,
    )
    if hint:
        warn(hint)
    if layout.has_row_names:
        raise RError("the rows have one more field than the header; skip=1 and give 'col_names'")
    known = (given or layout.header or [])[: layout.width]
    names = [*known, *(f"X{j + 1}" for j in range(len(known), layout.width))]
    names = repaired_names(names, name_repair)
    notation = Notation(locale.decimal_mark, "", frozenset(texts_of(na, "na")), "allow.loss", True)
    collectors = collectors_for(names, col_types)
    cells = read_columns(layout, notation, _wanted_as_text(layout, collectors, notation))
    rows = row_numbers(len(layout))
    del layout  # The file's text goes first, and then each column as soon as it has its type.
    require_distinct(name for name, each in zip(names, collectors) if each.letter != "_")
    columns = {}
    for name, collector in zip(names, collectors):
        column = cells.pop(0)
        if collector.letter != "_":
            columns[name] = _typed(column, collector, name, notation, is_trimmed)
    table = tibble_of(assembled(list(columns.items()), rows))
    table._spec = _as_read(columns, dict(zip(names, collectors)))
    table = table if col_select is None else tibble_of(select(table, col_select))
    if show_col_types or (show_col_types is None and col_types is None):
        message(_summary(table))
    return table


def _width(text: str | None, dialect: Dialect, skip: int) -> int:
    """The number of fields in the first row; 0 if its quotes do not suit the delimiter."""
    try:
        return parse_table(None, text, dialect, header=False, skip=skip, nrows=1)[0].width
    except RError:
        return 0


def _as_read(columns: dict[str, _Typed], declared: dict[str, Collector]) -> Specification:
    """The declared types, with the type that was found in place of each guess."""
    found = {
        name: Collector("c" if isinstance(x, pd.Series) else _LETTERS.get(type_label(x), "?"))
        for name, x in columns.items()
    }
    return Specification({k: found[k] if x.letter == "?" else x for k, x in declared.items()})


def _wanted_as_text(layout: Layout, collectors: list[Collector], notation: Notation) -> list[bool]:
    """Which columns need each cell looked at, to judge by their first rows."""
    first = layout.first_rows(_SAMPLE_ROWS)
    as_text = []
    for j, collector in enumerate(collectors):
        cells = (row[j] for row in first if j < len(row))
        sample = [text for text in cells if text not in notation.na_strings]
        bare = list({text.strip(" \t") for text in sample} - notation.na_strings)
        is_number = is_plain_number(sample, collector, notation.dec)
        as_text.append(not is_number and not is_plain_words(bare, collector, notation.dec))
    return as_text


def _typed(
    column: ReadColumn, collector: Collector, name: str, notation: Notation, is_trimmed: bool
) -> _Typed:
    if isinstance(column, Vector):
        return Vector(column.values.astype(float, copy=False), "double")
    if isinstance(column, pd.Series):
        words = _trimmed_words(column, notation) if is_trimmed else column
        return words if collector.letter == "c" else times_or_text(words)
    column = _trimmed(column, notation) if is_trimmed else column
    return parsed(column, collector, notation.dec, name)


def _trimmed(column: TextColumn, notation: Notation) -> TextColumn:
    """readr trims inside quotes too."""
    if all(text == text.strip(" \t") for text in column.texts):
        return column
    trimmed = TextColumn.of([text.strip(" \t") for text in column.texts], notation.na_strings)
    return TextColumn(trimmed.texts, np.append(trimmed.codes, -1)[column.codes])


def _trimmed_words(words: pd.Series, notation: Notation) -> pd.Series:
    if not words.str.contains(r"^[ \t]|[ \t]$", na=False).any():
        return words
    trimmed = words.str.strip(" \t")
    return trimmed.mask(trimmed.isin(notation.na_strings))


def _summary(table: Tibble) -> str:
    by_type: dict[str, list[str]] = {}
    for name, cells in table.vectors():
        by_type.setdefault(type_label(cells), []).append(name)
    lines = (f"{label} ({len(names)}): {', '.join(names)}" for label, names in by_type.items())
    return "\n".join([f"Rows: {len(table)} Columns: {table.shape[1]}", *lines])


def _reader(name: str, delim: str, decimal_mark: str, summary: str) -> Callable[..., Tibble]:
    def read(
        file: Connection,
        col_names: bool | VectorLike = True,
        col_types: ColumnTypes = None,
        **options: Any,
    ) -> Tibble:
        options = {"trim_ws": True, **options}
        given = options.pop("locale", None) or Locale()
        marks = replace(given, decimal_mark=decimal_mark or given.decimal_mark)
        return read_delim(
            file, delim, col_names=col_names, col_types=col_types, locale=marks, **options
        )

    gap = delim or " "
    own, general = signature(read), signature(read_delim).parameters
    passed_on = [
        p.replace(default=True) if p.name == "trim_ws" else p
        for p in general.values()
        if p.kind is p.KEYWORD_ONLY and p.name not in own.parameters
    ]
    read.__signature__ = own.replace(parameters=[*list(own.parameters.values())[:-1], *passed_on])  # type: ignore[attr-defined]
    read.__name__ = read.__qualname__ = name
    read.__doc__ = f"""Read {summary} as a tibble.

    Parameters
    ----------
    file, col_names, col_types, **options
        As for `read_delim`, but `trim_ws` is True.

    Returns
    -------
    Tibble

    Examples
    --------
    >>> {name}({f"x{gap}y{chr(10)}1{decimal_mark or '.'}5{gap}a"!r}, show_col_types=False).x
    [1] 1.5
    """
    return read


read_csv = _reader("read_csv", ",", "", "comma-separated values")
read_csv2 = _reader("read_csv2", ";", ",", "values that have semicolons and decimal commas")
readr_read_table = _reader("readr_read_table", "", "", "values with white space between them")
read_tsv = _reader("read_tsv", "\t", "", "tab-separated values")
