"""The cells of a vector of any kind as text."""

import numpy as np

from rstyle.format.kinds import Duration, Kind
from rstyle.format.numbers import format_numbers
from rstyle.format.strftime import date_labels
from rstyle.format.text import pad_all
from rstyle.syntax.names import escape, quote_string


def format_cells(
    values: np.ndarray,
    kind: Kind,
    digits: int | None = None,
    *,
    quote: bool = False,
    na: str | None = None,
) -> list[str]:
    """One text a cell, down the columns. Strings are left unpadded; the rest share one width.

    >>> format_cells(np.array([1.0, 0.0, np.nan]), "logical")
    [' TRUE', 'FALSE', '   NA']
    """
    if na is None:
        na = "<NA>" if kind in ("character", "date") and not quote else "NA"
    if kind == "double":
        return format_numbers(values, digits, na=na)
    flat = values.ravel(order="F")
    if kind in ("character", "date"):
        write = quote_string if quote else escape
        cells = date_labels(flat, kind) if kind == "date" else flat.tolist()
        return [na if cell is None else write(cell) for cell in cells]
    return pad_all((na if cell is None else cell for cell in whole_labels(flat, kind)), "right")


def with_units(texts: list[str], kind: Kind) -> list[str]:
    """Differences of times followed by their units; other cells as they are."""
    return [f"{text} {kind.units}" for text in texts] if isinstance(kind, Duration) else texts


def whole_labels(values: np.ndarray, kind: Kind) -> list[str | None]:
    """Logicals or integers as text, with None for NA."""
    cells = values.tolist()
    if kind == "logical":
        return [None if cell != cell else "TRUE" if cell else "FALSE" for cell in cells]
    if values.dtype.kind in "fO":
        return [None if cell != cell else str(int(cell)) for cell in cells]
    return list(map(str, cells))
