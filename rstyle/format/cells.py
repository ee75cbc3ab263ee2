"""The cells of a vector of any kind as text."""

from typing import Literal

import numpy as np

from rstyle.format.numbers import format_numbers
from rstyle.format.text import pad_all
from rstyle.syntax.names import escape, quote_string

Kind = Literal["logical", "integer", "double", "character", "date"]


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
        cells = date_labels(flat) if kind == "date" else flat.tolist()
        return [na if cell is None else write(cell) for cell in cells]
    return pad_all((na if cell is None else cell for cell in whole_labels(flat, kind)), "right")


def whole_labels(values: np.ndarray, kind: Kind) -> list[str | None]:
    """Logicals or integers as text, with None for NA."""
    cells = values.tolist()
    if kind == "logical":
        return [None if cell != cell else "TRUE" if cell else "FALSE" for cell in cells]
    if values.dtype.kind in "fO":
        return [None if cell != cell else str(int(cell)) for cell in cells]
    return list(map(str, cells))


def date_labels(values: np.ndarray) -> list[str | None]:
    """Dates in ISO form, with the time of day only if some date has one, and None for NA."""
    known = values[~np.isnat(values)]
    whole_days = (known == known.astype("datetime64[D]")).all()
    texts = np.datetime_as_string(values, unit="D" if whole_days else "s").tolist()
    return [None if text == "NaT" else text.replace("T", " ") for text in texts]
