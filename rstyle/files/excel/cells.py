"""From the cells of a sheet, each with a type of its own, to a column of one type."""

import datetime
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import text_vector
from rstyle.errors import warn
from rstyle.files.hints import notation_remedy
from rstyle.files.times import moments
from rstyle.files.type_convert import Notation
from rstyle.format.cells import Kind
from rstyle.objects import Vector

Cell = str | float | bool | datetime.date | datetime.time | datetime.timedelta | None

COLUMN_TYPES = ("guess", "skip", "logical", "date", "numeric", "text")

_TYPE_OF_CELL = {bool: "logical", int: "numeric", float: "numeric", str: "text"}
_TRUTH = {"T": 1.0, "TRUE": 1.0, "F": 0.0, "FALSE": 0.0}
_PLAIN = Notation(".", "", frozenset(), "allow.loss", True)
_IDENTIFIER = re.compile(r"0\d+|\d{16,}")
_DAY = datetime.timedelta(days=1)
_DAY_ZERO = datetime.datetime(1899, 12, 30)  # Excel's, for dates from March 1900 on.
_DAYS_TO_1970 = 25569


def cell_text(cell: Cell, trim: bool = False) -> str:
    """A cell as text."""
    if isinstance(cell, str):
        return cell.strip(" \t") if trim else cell
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).removesuffix(".0").removesuffix(" 00:00:00")


def cleaned(cells: list[Cell], missing: frozenset[str], trim: bool) -> list[Cell]:
    """The cells, with None for those that are blank or mean NA."""
    if str in set(map(type, cells)):
        cells = [
            (cell_text(x, trim) if x.strip() else None) if type(x) is str else x for x in cells
        ]
    if missing - {""}:
        cells = [None if x is None or cell_text(x) in missing else x for x in cells]
    return cells


def typed_column(
    cells: list[Cell], type_: str, guess_rows: int | None, name: str, first_row: int
) -> Vector:
    """The cells as one type, which by default is the least that holds them all."""
    if type_ == "guess":
        found = {_type_of(cell) for cell in cells[:guess_rows] if cell is not None}
        type_ = max(found, key=COLUMN_TYPES.index, default="logical")
        if type_ == "text":
            _warn_of_words(cells, name, first_row)
    if type_ == "text":
        return text_vector(None if cell is None else cell_text(cell) for cell in cells)
    values = np.array([_CONVERTERS[type_](cell) for cell in cells], dtype=np.float64)
    odd = [i for i, cell in enumerate(cells) if cell is not None and _type_of(cell) != type_]
    if lost := [i for i in odd if np.isnan(values[i])]:
        warn(
            f"column {name!r} is read as {type_}, so row {first_row + lost[0]}, which has "
            f"{cell_text(cells[lost[0]])!r}, is NA (cells lost: {len(lost)})"
        )
    elif odd:
        warn(
            f"column {name!r} is read as {type_}, so the {_type_of(cells[odd[0]])} cell in row "
            f"{first_row + odd[0]} is converted (cells converted: {len(odd)})"
        )
    if type_ == "date":
        return moments(np.round((values - _DAYS_TO_1970) * 86400, 3), "UTC")
    kind: Kind = "logical" if type_ == "logical" else "double"
    return Vector(values, kind)


def _type_of(cell: Cell) -> str:
    return _TYPE_OF_CELL.get(type(cell), "date")


def _warn_of_words(cells: list[Cell], name: str, first_row: int) -> None:
    """Warn if a column that is read as text seems to be of numbers."""
    rows = [i for i, cell in enumerate(cells) if isinstance(cell, str)]
    words = list(dict.fromkeys(map(cell_text, map(cells.__getitem__, rows))))
    if not any(map(_IDENTIFIER.fullmatch, words)) and notation_remedy(words, _PLAIN) is not None:
        remedy = (
            "its numbers are stored as text, so convert it with as_numeric, after gsub if need be"
        )
    elif len(cells) - cells.count(None) >= 2 * len(rows):
        remedy = "if that means missing, pass na=; for a title or footer, skip=, n_max= or range="
    else:
        return
    warn(
        f"column {name!r} is read as text, since row {first_row + rows[0]} has {words[0]!r}; "
        f'{remedy}; to keep the text, declare it "text" in col_types'
    )


def _as_number(cell: Cell) -> float | None:
    """A date gives Excel's count of days."""
    if isinstance(cell, str):
        return float(cell) if _PLAIN.number.fullmatch(cell) and "x" not in cell.lower() else None
    if isinstance(cell, datetime.time):
        return _as_number(datetime.datetime.combine(_DAY_ZERO, cell))
    if isinstance(cell, datetime.date):
        cell = datetime.datetime.fromisoformat(cell.isoformat()) - _DAY_ZERO
    return cell / _DAY if isinstance(cell, datetime.timedelta) else cell


def _as_truth(cell: Cell) -> float | None:
    if isinstance(cell, str):
        return _TRUTH.get(cell.upper())
    return cell != 0 if isinstance(cell, int | float) else None


def _as_days(cell: Cell) -> float | None:
    if isinstance(cell, str | bool) or (days := _as_number(cell)) is None:
        return None
    # Excel counts a 29 February 1900 that never was, so the counts before it are a day off.
    return days + 1 if days < 60 and not isinstance(cell, datetime.date) else days


_CONVERTERS: dict[str, Callable[[Any], float | None]] = {
    "logical": _as_truth,
    "numeric": _as_number,
    "date": _as_days,
}
