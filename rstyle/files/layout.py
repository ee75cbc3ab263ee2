"""Finding a table's header, width and row names, and refusing rows that would shift its columns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise, repeat
from typing import Literal, NamedTuple

import numpy as np

from rstyle.errors import RError, warn
from rstyle.files.records import FIELD_END, RECORD_END, Dialect, Records

Fill = bool | Literal["warn"]
"""Whether short rows are padded; "warn" pads them and says so."""

_LINES_THAT_SET_WIDTH = 5
_LONGEST_PREAMBLE = 30


@dataclass(frozen=True, eq=False)
class Layout:
    """A table's rows, whose first `width` fields are its columns."""

    header: list[str] | None
    width: int
    blocks: list[memoryview]  # Whole rows in UTF-8, each of which ends with `RECORD_END`.
    lines: np.ndarray  # The line of the file on which each row begins.
    first_line: int  # And that of the first record, which may be the header.
    has_quotes: bool

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def has_row_names(self) -> bool:
        """Whether the header is one field short, which marks the first column as row names."""
        return self.header is not None and len(self.header) < self.width

    def first_rows(self, count: int) -> list[list[str]]:
        """The fields of the first rows."""
        rows = chain.from_iterable(map(_rows, self.blocks))
        return [row.split(FIELD_END)[: self.width] for row in islice(rows, count)]

    def last_row(self) -> list[str]:
        """The fields of the last row, or none if there are no rows."""
        return _rows(self.blocks[-1])[-1].split(FIELD_END) if self.blocks else []


def _rows(block: memoryview) -> list[str]:
    return str(block, "utf-8").split(RECORD_END)[:-1]


class _Shape(NamedTuple):
    """For each record: its fields, those up to the last that is not empty, and its line."""

    fields: np.ndarray
    filled: np.ndarray
    lines: np.ndarray


def lay_out(
    records: Iterable[Records],
    dialect: Dialect,
    *,
    header: bool | None,
    names: int | None = None,
    nrows: int | None = None,
    fill: Fill = "warn",
    flush: bool = False,
) -> Layout:
    """Arrange `records`, for which the caller has `names` column names if any.

    With no word on `header`, a first line that is one field short is taken for it.
    """
    if header is None:
        header, records = _starts_with_header(iter(records), nrows)
    blocks, shape, has_quotes = _collect(records, dialect, nrows and nrows + header)
    width = _width(shape, dialect, header, names, flush)
    if not flush and shape.filled.max() > width:
        raise RError(_long_row_message(shape, width, dialect))
    if fill is not True and (shape.fields[header:] < width).any():
        _report_short_row(shape, width, header, fill)
    titles = None
    if header:
        first = _rows(blocks[0])[0]
        titles, blocks[0] = first.split(FIELD_END)[:width], blocks[0][len(first.encode()) + 1 :]
    blocks = list(filter(None, blocks))
    return Layout(titles, width, blocks, shape.lines[header:], int(shape.lines[0]), has_quotes)


def _starts_with_header(
    records: Iterator[Records], nrows: int | None
) -> tuple[bool, Iterator[Records]]:
    """Whether the first record is one field short, and all of the records again."""
    wanted = min(_LINES_THAT_SET_WIDTH, nrows or _LINES_THAT_SET_WIDTH)
    seen: list[Records] = []
    while sum(len(each.texts) for each in seen) < wanted and (block := next(records, None)):
        seen.append(block)
    first = islice(chain.from_iterable(each.texts for each in seen), wanted)
    fields = _field_counts(list(first))
    return len(fields) > 1 and bool(fields[0] == fields[1:].max() - 1), chain(seen, records)


def _collect(
    records: Iterable[Records], dialect: Dialect, limit: int | None
) -> tuple[list[memoryview], _Shape, bool]:
    """The first `limit` records, their shape, and whether any field was quoted.

    They are kept in one buffer, which takes far less room than a string for each, and which the
    system gets back whole.
    """
    buffer, ends, measures, count, has_quotes = bytearray(), [0], [], 0, False
    for block in records:
        texts = block.texts if limit is None else block.texts[: limit - count]
        if not texts:
            continue
        joined = RECORD_END.join([*texts, ""])
        fields = filled = _field_counts(texts)
        if dialect.sep and FIELD_END + RECORD_END in joined:
            filled = _field_counts(list(map(str.rstrip, texts, repeat(FIELD_END))))
        buffer += joined.encode(errors="replace")
        ends.append(len(buffer))
        measures.append(tuple(map(_narrowed, (fields, filled, block.lines[: len(texts)]))))
        count += len(texts)
        has_quotes |= block.has_quotes
        if count == limit:
            break
    if not count:
        raise RError("no lines available in input")
    blocks = [memoryview(buffer)[start:end] for start, end in pairwise(ends)]
    return blocks, _Shape(*map(np.concatenate, zip(*measures))), has_quotes


def _narrowed(counts: np.ndarray) -> np.ndarray:
    """In the smallest signed type, since three long integers can outweigh a short row."""
    return counts.astype(np.min_scalar_type(-2 - int(counts.max())))


def _field_counts(texts: list[str]) -> np.ndarray:
    return np.fromiter(map(str.count, texts, repeat(FIELD_END)), np.int32, len(texts)) + 1


def _width(shape: _Shape, dialect: Dialect, header: bool, names: int | None, flush: bool) -> int:
    """The number of columns. Separators at the ends of lines add none, if padding is stripped."""
    first = int(shape.fields[0])
    width = max(int(shape.filled[:_LINES_THAT_SET_WIDTH].max()), names or 0)
    if first > shape.filled[0] and not flush:  # A last column may start with empty cells.
        is_padding = dialect.strip_white or (names is not None and names < first)
        width = max(width, min(first, int(shape.filled.max())) if is_padding else first)
    if not header:
        if names is not None and names < width:
            raise RError(f"more columns than column names: {width}, but {names} in col_names")
        return width
    if first < width - 1:
        _refuse_title(shape)
    if names is not None and names > (most := shape.fields.max()):
        raise RError(f"more column names than columns: {names} in col_names for {most}")
    # One field more than the header has is a row name, but only if every row has it.
    return width if first >= width or (shape.fields[1:] >= width).all() else first


def _refuse_title(shape: _Shape) -> None:
    start = shape.filled[:_LONGEST_PREAMBLE]
    full = int(np.argmax(start >= start.max() - 1))
    if full:
        raise RError(
            f"more columns than column names: line {shape.lines[0]} names {start[0]}, but line "
            f"{shape.lines[full]} has {start[full]}. If the lines above that are a title, pass "
            f"skip={shape.lines[full] - 1}; otherwise check sep, or pass header=False"
        )


def _long_row_message(shape: _Shape, width: int, dialect: Dialect) -> str:
    at = int(np.argmax(shape.filled > width))
    remedy = "name every column in col_names" if dialect.sep else "pass the file's own sep"
    return (
        f"line {shape.lines[at]} has {shape.filled[at]} fields, but the table has {width} columns. "
        f"Put a field that contains {dialect.sep or ' '!r} in quotes, {remedy}, pass over a "
        "title with skip=, or drop the extra fields with flush=True"
    )


def _report_short_row(shape: _Shape, width: int, header: bool, fill: Fill) -> None:
    is_full = shape.fields >= width
    at = header + int(np.argmin(is_full[header:]))
    remedy = "fill=True to pad short rows, or check sep, quote and comment_char"
    if at == 0 and is_full.any():
        remedy = f"skip={shape.lines[np.argmax(is_full)] - 1} if it is a title, or {remedy}"
    elif at > header and not is_full[at:].any():
        remedy = f"nrows={at - header} if it is a footer or the file is cut off, or {remedy}"
    problem = f"line {shape.lines[at]} did not have {width} elements but {shape.fields[at]}"
    if not fill:
        raise RError(f"{problem}; pass {remedy}")
    warn(f"{problem}, so the rest are missing; pass {remedy}")
