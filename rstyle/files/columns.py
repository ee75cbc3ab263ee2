"""From rows of fields to a frame's columns, through pandas' parser when they are many."""

import csv
import io
import re
import string
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TypeAlias

import numpy as np
import pandas as pd

from rstyle.files.hints import may_be_numbers
from rstyle.files.layout import Layout
from rstyle.files.records import FIELD_END, RECORD_END
from rstyle.files.type_convert import Notation, TextColumn, inferred
from rstyle.format.cells import Kind
from rstyle.objects import Factor, Frame
from rstyle.objects.convert import as_frame, as_vector
from rstyle.objects.labels import text_index
from rstyle.objects.pandas_versions import TEXT
from rstyle.objects.storage import LARGEST_EXACT, LONGEST
from rstyle.objects.vector import Vector

ReadColumn: TypeAlias = Vector | pd.Series | TextColumn
"""Plain numbers; plain words, in pandas' compact storage; or text that is still to be typed."""

FEW_ROWS = 200
_MANY_ROWS = 50_000
_MOST_SEPARATE_COLUMNS = 90  # Past 100 arrays, pandas warns that a frame is fragmented.
_SAMPLE_ROWS = 20
_STORAGE: dict[Kind | None, type] = {"integer": np.int64, "double": np.float64}
# Each column of each part has a fixed cost, so a wide table is parsed in larger parts.
_BLOCKS_PER_PART, _COLUMNS_PER_BLOCK = 2, 6
# A part of whole numbers loses this sign, which a column of doubles keeps.
_MINUS_ZERO = re.compile(rf"-0+ *[{FIELD_END}{RECORD_END}]".encode())

# Before 3.1, pandas' default could be wrong in the last digits.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
_EXACT = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


def read_columns(layout: Layout, notation: Notation, as_text: Sequence[bool]) -> list[ReadColumn]:
    """Each column's cells. A column that is wanted `as_text` is never typed here."""
    if len(layout) <= FEW_ROWS:
        return list(_split(layout, len(layout), notation))
    sample = _split(layout, _SAMPLE_ROWS, notation) if _pandas_agrees(notation) else []
    kinds = {j: _plain_kind(start, notation) for j, start in enumerate(sample) if not as_text[j]}
    numeric = {j: _STORAGE[kind] for j, kind in kinds.items() if kind in _STORAGE}
    words = {j for j, kind in kinds.items() if kind == "character"}
    columns = _parse(layout, range(layout.width), numeric, words, notation)
    if rest := [j for j in range(layout.width) if j not in columns]:
        columns |= _parse(layout, rest, {}, set(), notation)
    return [columns[j] for j in range(layout.width)]


def assembled(columns: list[tuple[str, Vector | Factor | pd.Series]], index: pd.Index) -> Frame:
    """The frame of these columns. A long one takes them as they are, to spare a copy."""
    if len(index) < _MANY_ROWS or len(columns) > _MOST_SEPARATE_COLUMNS:
        return Frame.of(
            ((name, x if isinstance(x, Factor) else as_vector(x)) for name, x in columns), index
        )
    arrays = (x.array if isinstance(x, pd.Series) else x.column() for _, x in columns)
    frame = pd.DataFrame(dict(enumerate(arrays)), index, copy=False)
    frame.columns = text_index([name for name, _ in columns])
    return as_frame(frame)


def _plain_kind(start: TextColumn, notation: Notation) -> Kind | None:
    """What a column's first cells show it to be, unless they call for a closer look."""
    kind = inferred(start, notation, quiet=True).kind
    return None if kind == "character" and may_be_numbers(start.texts, notation) else kind


def _split(layout: Layout, rows: int, notation: Notation) -> list[TextColumn]:
    by_column = zip_longest([""] * layout.width, *layout.first_rows(rows), fillvalue="")
    return [TextColumn.of(cells[1:], notation.na_strings) for cells in by_column]


def _pandas_agrees(notation: Notation) -> bool:
    """Whether pandas reads numbers as R does: for one, it takes an NA of "-9" to cover "-9.0"."""
    plain = notation.numerals == "allow.loss" and not notation.thousands and notation.dec in ".,"
    return plain and not any(map(notation.number.fullmatch, notation.na_strings))


def _parse(
    layout: Layout,
    wanted: Sequence[int],
    numeric: dict[int, type],
    words: set[int],
    notation: Notation,
) -> dict[int, ReadColumn]:
    """The wanted columns by position, but for any of `numeric` that is not plain numbers."""
    numbers: dict[int, np.ndarray] = {j: np.empty(len(layout), numeric[j]) for j in numeric}
    word_parts: dict[int, list[pd.Series]] = {j: [] for j in words}
    text_parts: dict[int, list[TextColumn]] = {j: [] for j in {*wanted} - {*numeric, *words}}
    doubles, whole_zeros, start, is_padded = set(), set(), 0, False
    for part in _parts(layout):
        frame = pd.read_csv(
            io.BytesIO(part),
            sep=FIELD_END,
            lineterminator=RECORD_END,
            quoting=csv.QUOTE_NONE,
            skip_blank_lines=False,
            header=0,
            names=range(layout.width),
            index_col=False,
            usecols=wanted,
            decimal=notation.dec if numeric else ".",
            keep_default_na=False,
            na_values={
                j: [*notation.na_strings, *[""] * (j in numeric)] for j in {*numeric, *words}
            },
            dtype={j: object for j in wanted if j not in numeric},
            dtype_backend="numpy_nullable",  # So that whole numbers with gaps stay integers.
            low_memory=False,
            **_EXACT,
        )
        is_padded = is_padded or _has_padded_field(part)
        rows = slice(start, start := start + len(frame))
        for j, series in word_parts.items():  # A string for each cell would take twice the room.
            series.append(pd.Series(frame[j].to_numpy(object, na_value=None), dtype=TEXT))
        for j, texts in text_parts.items():
            texts.append(TextColumn.of(frame[j].to_numpy(), notation.na_strings))
        for j in list(numbers):
            cells = frame[j]
            if (values := _plain_numbers(cells)) is None:
                del numbers[j]
                continue
            if (np.abs(values) > LONGEST).any() or (cells.dtype.kind == "f" and cells.count()):
                doubles.add(j)
            if j in doubles or cells.hasnans:
                numbers[j] = numbers[j].astype(np.float64, copy=False)
            numbers[j][rows] = values
            if cells.dtype.kind == "i" and not values.all():
                whole_zeros.add(j)
    if (unsigned := doubles & whole_zeros) and any(map(_MINUS_ZERO.search, layout.blocks)):
        numbers = {j: values for j, values in numbers.items() if j not in unsigned}
    if is_padded:  # pandas does not tell which whole numbers had a blank after them.
        numbers = {j: values for j, values in numbers.items() if j in doubles}

    def column(j: int) -> ReadColumn:  # Each lets go of its cells, so only one is held twice.
        if j in numeric:
            return Vector(numbers.pop(j), "double" if j in doubles else "integer")
        if j in words:
            return pd.concat(word_parts.pop(j), ignore_index=True)
        return TextColumn.joined(text_parts.pop(j))

    return {j: column(j) for j in [*numbers, *word_parts, *text_parts]}


def _parts(layout: Layout) -> Iterator[bytes]:
    """The rows in parts, so that pandas holds few at once. Each begins with a row of full width."""
    heading = f"{FIELD_END * (layout.width - 1)}_{RECORD_END}".encode()
    step = _BLOCKS_PER_PART + layout.width // _COLUMNS_PER_BLOCK
    for start in range(0, len(layout.blocks), step):
        yield b"".join([heading, *layout.blocks[start : start + step]])


def _has_padded_field(part: bytes) -> bool:
    blanks = [blank for blank in string.whitespace if blank.encode() in part]
    return any((x + end).encode() in part for x in blanks for end in (FIELD_END, RECORD_END))


def _plain_numbers(cells: pd.Series) -> np.ndarray | None:
    """None for text, and for numbers so large that they may be identifiers."""
    if cells.dtype.kind not in "if":
        return None
    values = cells.to_numpy(np.float64, na_value=np.nan)
    return None if (np.abs(values) >= LARGEST_EXACT).any() else values
