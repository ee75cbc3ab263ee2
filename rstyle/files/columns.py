"""From rows of fields to columns, through pandas' parser when they are many."""

import csv
import io
import warnings
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from rstyle.files.conversion import Notation, TextColumn, inferred
from rstyle.files.records import FIELD_END, RECORD_END
from rstyle.objects.convert import as_vector
from rstyle.objects.storage import LONGEST
from rstyle.objects.vector import Vector

FEW_ROWS = 200

# Before 3.1, pandas' default could be wrong in the last digits.
_EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith("3.0.") else {}


def read_columns(
    rows: list[str], width: int, notation: Notation, as_text: Sequence[bool]
) -> list[Vector | TextColumn]:
    """Each column's text, or its numbers if they are plain and it is not wanted `as_text`."""
    if len(rows) <= FEW_ROWS:
        return list(_split(rows, width, notation))
    numeric = [
        j
        for j, start in enumerate(_split(rows[:20], width, notation))
        if not as_text[j] and _pandas_agrees(notation)
        if inferred(start, notation).kind in ("integer", "double")
    ]
    # A full first row tells pandas the width, whatever the rows after it lack.
    content = RECORD_END.join([FIELD_END * (width - 1) + "_", *rows, ""]).encode(errors="replace")
    columns = _parse(content, range(width), numeric, notation)
    if surprises := [j for j in numeric if columns[j] is None]:
        columns |= _parse(content, surprises, [], notation)
    return list(columns.values())


def _split(rows: list[str], width: int, notation: Notation) -> list[TextColumn]:
    fields = [[""] * width, *(row.split(FIELD_END) for row in rows)]
    by_column = zip_longest(*fields, fillvalue="")
    return [TextColumn.of(cells[1:], notation.na_strings) for cells in by_column]


def _pandas_agrees(notation: Notation) -> bool:
    """Whether pandas reads numbers as R does: for one, it takes an NA of "-9" to cover "-9.0"."""
    plain = notation.numerals == "allow.loss" and not notation.thousands and notation.dec in ".,"
    return plain and not any(map(notation.number.fullmatch, notation.na_strings))


def _parse(
    content: bytes, wanted: Sequence[int], numeric: list[int], notation: Notation
) -> dict[int, Any]:
    """The wanted columns by position, with None for one of `numeric` that is not plain numbers."""
    width = content.count(FIELD_END.encode(), 0, content.index(RECORD_END.encode())) + 1
    textual = set(wanted).difference(numeric)
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        frame = pd.read_csv(
            io.BytesIO(content),
            sep=FIELD_END,
            lineterminator=RECORD_END,
            quoting=csv.QUOTE_NONE,
            skip_blank_lines=False,
            header=0,
            names=range(width),
            index_col=False,
            usecols=None if len(wanted) == width else wanted,
            decimal=notation.dec if numeric else ".",
            keep_default_na=False,
            na_values={j: ["", *notation.na_strings] for j in numeric},
            dtype=dict.fromkeys(textual, object),
            dtype_backend="numpy_nullable",
            **_EXACT,
        )
    return {
        j: TextColumn.of(cells.to_numpy(), notation.na_strings) if j in textual else _numbers(cells)
        for j, cells in frame.items()
    }


def _numbers(cells: pd.Series) -> Vector | None:
    if cells.dtype.kind not in "if":
        return None
    numbers = as_vector(cells.array)
    if numbers.kind == "integer" and np.nanmax(np.abs(numbers.values), initial=0) > LONGEST:
        return Vector(numbers.values, "double")
    return numbers
