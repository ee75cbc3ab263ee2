"""Dates and times as text, and the names of their parts."""

import numpy as np

from rstyle.base.arguments import as_kind, count, string, text_vector
from rstyle.base.dates.as_date import as_Date, is_date, require_dates
from rstyle.base.dates.as_posixct import as_POSIXct
from rstyle.format.kinds import Time
from rstyle.format.strftime import date_labels, formatted, with_zone_names
from rstyle.objects import Vector, as_vector
from rstyle.typing import NumberLike, TextLike, VectorLike


def strftime(
    x: VectorLike,
    format: TextLike = "",
    tz: TextLike | None = None,
    usetz: bool = False,
    *,
    digits: NumberLike = 0,
) -> Vector:
    """Dates or times as text, by default in ISO form with up to `digits` decimals of a second.

    `format` is C's, with %OS3 for seconds to three decimals. `tz` shows times in another zone than
    their own, and `usetz` names the zone.

    >>> strftime(as_POSIXct("2021-03-13 08:00", tz="UTC"), "%d %b, %H:%M %Z", tz="Asia/Tokyo")
    [1] "13 Mar, 17:00 JST"
    """
    cells = as_vector(x) if is_date(x) else as_POSIXct(x, tz)
    if tz is not None and isinstance(cells.kind, Time):
        cells = as_POSIXct(cells, tz)
    if pattern := string(format, "format"):
        texts = formatted(cells.values, cells.kind, pattern)
    else:
        texts = date_labels(cells.values, cells.kind, count(digits, "digits"))
    if usetz:
        texts = with_zone_names(texts, cells.values, cells.kind)
    return text_vector(texts, cells.names)


def weekdays(x: VectorLike, abbreviate: bool = False) -> Vector:
    """The day of the week of each date.

    >>> weekdays(as_Date("2024-02-29"))
    [1] "Thursday"
    """
    return strftime(require_dates(x), "%a" if abbreviate else "%A")


def months(x: VectorLike, abbreviate: bool = False) -> Vector:
    """The month of each date.

    >>> months(as_Date("2024-02-29"))
    [1] "February"
    """
    return strftime(require_dates(x), "%b" if abbreviate else "%B")


def quarters(x: VectorLike) -> Vector:
    """The quarter of the year of each date.

    >>> quarters(as_Date("2024-05-01"))
    [1] "Q2"
    """
    numbers = as_kind(strftime(require_dates(x), "%m"), "double")
    return text_vector(None if np.isnan(each) else f"Q{(each + 2) // 3:.0f}" for each in numbers)


def julian(x: VectorLike, origin: VectorLike = "1970-01-01") -> Vector:
    """The number of days since `origin`.

    >>> as_numeric(julian(as_Date("1970-01-31")))
    [1] 30
    """
    start = as_Date(origin)
    days = (require_dates(x).values - start.values) / np.timedelta64(1, "D")
    return Vector(days, attributes={"origin": start})
