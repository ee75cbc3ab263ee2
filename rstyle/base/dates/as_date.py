"""R's `Date`."""

import datetime
from collections.abc import Sequence

import numpy as np
import pandas as pd

from rstyle.base.arguments import as_kind, as_r_view, number, string
from rstyle.errors import RError
from rstyle.format.kinds import Time
from rstyle.format.strptime import DATE_FORMATS, guess_times, parse_times
from rstyle.format.time_zones import clock_times, zone_named
from rstyle.objects import Vector, as_vector
from rstyle.objects.storage import coerce
from rstyle.typing import TextLike, VectorLike


def as_Date(
    x: VectorLike,
    format: VectorLike | None = None,
    tryFormats: VectorLike = DATE_FORMATS,
    *,
    origin: VectorLike = "1970-01-01",
    tz: TextLike = "UTC",
) -> Vector:
    """Dates from text, from times, or from days since `origin`.

    Parameters
    ----------
    x : vector
        Text that does not start with a real date in the format is NA.
    format : str or vector
        As for `strptime`; one for all cells, or one for each.
    tryFormats : vector
        What to try if there is no `format`.
    origin : date or str
        The day from which numbers count.
    tz : str
        The zone whose calendar gives a time its date. As in R, it is UTC unless given.

    Returns
    -------
    Vector
        Of class Date, to which 1 adds a day.

    Examples
    --------
    >>> as_Date("31/01/2024", format="%d/%m/%Y") + 1
    [1] "2024-02-01"
    """
    cells = as_vector(x)
    if cells.kind == "character":
        values = read_text(cells.values, format, tryFormats, None).astype("M8[D]")
    elif isinstance(cells.kind, Time):
        zone = cells.kind.zone and zone_named(string(tz, "tz"))
        values = clock_times(cells.values, zone).astype("M8[D]")
    elif cells.kind == "date":
        values = cells.values
    else:
        start = number(as_kind(as_Date(origin), "double"), "origin")
        values = coerce(as_kind(cells, "double") + start, "double", "date")
    return Vector(values.astype("M8[s]"), "date", cells.names)


def Sys_Date() -> Vector:
    """Today's date.

    >>> class_(Sys_Date())
    [1] "Date"
    """
    return as_Date(datetime.date.today())


def is_date(x: object) -> bool:
    """Whether `x` holds dates or times."""
    return type(x) not in (int, float) and getattr(as_r_view(x), "kind", None) == "date"


def require_dates(x: object) -> Vector:
    """`x`, which must hold dates or times."""
    if not is_date(x):
        raise RError("'x' must hold dates or times; convert it with as_Date or as_POSIXct")
    return as_vector(x)


def read_text(
    texts: np.ndarray,
    format: VectorLike | None,
    guesses: VectorLike,
    zone: datetime.tzinfo | None,
) -> np.ndarray:
    """The instants that texts spell in `format`, or else in one of the `guesses`."""
    if format is None:
        return guess_times(texts, zone, _formats(guesses, "tryFormats"))
    formats = _formats(format, "format")
    if len(formats) == 1:
        return parse_times(texts, formats[0], zone)
    if len(formats) != len(texts):
        raise RError(f"'format' has {len(formats)} values for {len(texts)} texts")
    found = np.empty(len(texts), dtype="M8[us]")
    for each, rows in pd.Series(formats).groupby(formats).indices.items():
        found[rows] = parse_times(texts[rows], each, zone)
    return found


def _formats(given: VectorLike, argument: str) -> Sequence[str]:
    return [string(each, argument) for each in as_vector(given, argument)]
