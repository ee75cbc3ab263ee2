"""Finding a table's header, width and row names, and refusing rows that would shift its columns."""

from dataclasses import dataclass
from itertools import repeat

import numpy as np

from rstyle.errors import RError
from rstyle.files.records import FIELD_END, Dialect, Records

_LINES_THAT_SET_WIDTH = 5
_PREAMBLE_LIMIT = 30


@dataclass(frozen=True)
class Layout:
    """A table's rows, none of which has more than `width` fields."""

    records: Records
    header: list[str] | None
    rows: list[str]
    width: int

    @property
    def has_row_names(self) -> bool:
        """Whether the header is one field short, which marks the first column as row names."""
        return self.header is not None and len(self.header) < self.width

    def line_number(self, row: int) -> int:
        """The line of the file on which the row at a position from 0 begins."""
        return self.records.line_number(row + (self.header is not None))


def lay_out(
    records: Records,
    dialect: Dialect,
    *,
    header: bool | None,
    names: int | None,
    nrows: int | None,
    fill: bool,
    flush: bool,
) -> Layout:
    """Arrange `records`, for which the caller has `names` column names if any.

    With no word on `header`, a first line that is one field short is taken for it.
    """
    texts = records.texts if nrows is None else records.texts[: nrows + (header is not False)]
    if not texts:
        raise RError("no lines available in input")
    counts = _field_counts(texts)
    if header is None:
        header = bool(counts[0] == counts[1:_LINES_THAT_SET_WIDTH].max(initial=0) - 1)
        if nrows is not None and not header:
            texts, counts = texts[:nrows], counts[:nrows]

    filled = counts
    if dialect.sep and _may_trail(texts, counts):
        texts = list(map(str.rstrip, texts, repeat(FIELD_END)))
        filled = _field_counts(texts)
    width = max(int(filled[:_LINES_THAT_SET_WIDTH].max()), names or 0)
    if counts[0] > filled[0] and not flush:  # A last column may start with empty cells.
        width = max(width, min(int(counts[0]), int(filled.max())))
    if header:
        _refuse_title(records, filled, width)
        width = _width_under_header(records, counts, width, names)
    elif names is not None and names < width:
        raise RError(f"more columns than column names: {width} columns, but {names} in col_names")

    if flush and filled.max() > width:
        texts = [FIELD_END.join(text.split(FIELD_END)[:width]) for text in texts]
    elif filled.max() > width:
        _refuse_long_row(records, filled, width, dialect)
    if not fill and (counts[header:] < width).any():
        _refuse_short_row(records, counts, width, header)
    titles = records.fields(0)[:width] if header else None
    return Layout(records, titles, texts[header:], width)


def _field_counts(texts: list[str]) -> np.ndarray:
    return np.fromiter(map(str.count, texts, repeat(FIELD_END)), np.intp, len(texts)) + 1


def _may_trail(texts: list[str], counts: np.ndarray) -> bool:
    """Whether separators at the ends of lines could make the table seem wider than it is."""
    return texts[0].endswith(FIELD_END) or bool((counts > counts[0]).any())


def _refuse_title(records: Records, filled: np.ndarray, width: int) -> None:
    """A first line with at most half of the table's fields is not its header."""
    start = filled[:_PREAMBLE_LIMIT]
    usual = int(start.max())
    if filled[0] < usual - 1 and (2 * filled[0] <= usual or len(records.fields(0)) < width - 1):
        first_full = int(np.argmax(start >= usual - 1))
        line = records.line_number(first_full)
        raise RError(
            f"more columns than column names: line {records.line_number(0)} names {filled[0]}, "
            f"but line {line} has {start[first_full]}. If the lines above that are a title, pass "
            f"skip={line - 1}; otherwise check sep, or pass header=False"
        )


def _width_under_header(records: Records, counts: np.ndarray, width: int, names: int | None) -> int:
    named = int(counts[0])
    if names is not None and names > max(counts.max(), named):
        raise RError(f"more column names than columns: {names} in col_names for {counts.max()}")
    # One field more than the header has is a row name, but only if every row has it.
    return width if named >= width or (counts[1:] >= width).all() else named


def _refuse_long_row(records: Records, filled: np.ndarray, width: int, dialect: Dialect) -> None:
    at = int(np.argmax(filled > width))
    line = records.line_number(at)
    remedy = "name every column in col_names" if dialect.sep else "pass the file's own sep"
    raise RError(
        f"line {line} has {filled[at]} fields, but the table has {width} columns. Put a field that "
        f"contains {dialect.sep or ' '!r} in quotes, {remedy}, pass over a "
        "title with skip=, or drop the extra fields with flush=True"
    )


def _refuse_short_row(records: Records, counts: np.ndarray, width: int, header: bool) -> None:
    at = header + int(np.argmax(counts[header:] < width))
    remedy = "pass fill=True to pad short rows, or check sep, quote and comment_char"
    if at == 0 and (counts >= width).any():
        title = records.line_number(int(np.argmax(counts >= width))) - 1
        remedy = f"pass skip={title} if it is a title, or " + remedy.removeprefix("pass ")
    elif at == len(counts) - 1 and at > header:
        remedy = f"pass nrows={at - header} if it is a footer, or " + remedy.removeprefix("pass ")
    raise RError(
        f"line {records.line_number(at)} did not have {width} elements but {counts[at]}; {remedy}"
    )
