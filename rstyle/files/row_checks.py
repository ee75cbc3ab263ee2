"""Noticing that a table's first or last line is not what it is taken for."""

import re
from collections.abc import Iterable

import numpy as np

from rstyle.errors import RError, warn
from rstyle.files.conversion import Notation
from rstyle.files.layout import Layout
from rstyle.files.records import FIELD_END
from rstyle.objects.vector import Vector

HEADING_ROWS = 20
TOTAL = re.compile(r"(grand\s+)?(totals?|sum|summe|gesamt)\s*:?", re.IGNORECASE)


def check_total_row(columns: Iterable[Vector], layout: Layout) -> None:
    """Refuse a last row that is labelled as a total and does hold the sum of a column."""
    if len(layout.rows) < 3 or not any(map(TOTAL.fullmatch, layout.rows[-1].split(FIELD_END))):
        return
    for cells in columns:
        if cells.kind in ("integer", "double") and np.isclose(
            np.nansum(cells.values[:-1]), cells.values[-1], rtol=1e-3, atol=0
        ):
            last = len(layout.rows) - 1
            raise RError(
                f"line {layout.line_number(last)} holds the totals of the rows above it; pass "
                f"nrows={last} to leave it out, or nrows={last + 1} to keep it"
            )


def check_header(layout: Layout, notation: Notation) -> None:
    """Warn if the header looks like the first row of data, which would then be lost."""
    names = layout.header or []
    if all(map(notation.number.fullmatch, names)) and any(notation.dec in name for name in names):
        warn("the column names are numbers; if the first line is data, pass header=False")


def check_row_names(layout: Layout, notation: Notation, may_be_numbered: bool) -> None:
    """Refuse to take a column for row names when a short first line has a likelier cause."""
    is_number = notation.number.fullmatch
    labels = [row.partition(FIELD_END)[0] for row in layout.rows[:HEADING_ROWS]]
    first, second = layout.records.line_number(0), layout.line_number(0)
    is_numbering = (
        may_be_numbered
        and not any(notation.dec in label for label in labels)
        and not all(map(is_number, layout.header or ()))
    )
    if second > first + 1 or (all(map(is_number, labels)) and not is_numbering):
        raise RError(
            f"line {first} is one field short. If it is the header and the rows begin with their "
            f"names, pass row_names=1; if it is a title, pass skip={second - 1}; otherwise give "
            "it the missing field, or check sep and dec"
        )
