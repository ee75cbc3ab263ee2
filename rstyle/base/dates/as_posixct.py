"""R's `POSIXct`: an instant, with the zone in which it is shown."""

import datetime
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import as_kind, doubles, number, string
from rstyle.base.dates.as_date import read_text
from rstyle.base.vectors.conversion import strings
from rstyle.format.kinds import Time, zone_of
from rstyle.format.strptime import TIME_FORMATS, calendar_day, clock_time
from rstyle.format.time_zones import in_zone, instants_at, zone_named
from rstyle.objects import Vector, as_vector
from rstyle.objects.storage import coerce
from rstyle.typing import TextLike, VectorLike


def as_POSIXct(
    x: VectorLike,
    tz: TextLike | None = None,
    format: VectorLike | None = None,
    tryFormats: VectorLike = TIME_FORMATS,
    *,
    origin: VectorLike = "1970-01-01",
) -> Vector:
    """Times from text, from dates, or from seconds since `origin`.

    Parameters
    ----------
    x : vector
        Text is read as clocks in `tz` show it, and so are pandas' times without a zone. A date is
        its midnight in UTC.
    tz : str
        A zone such as "Europe/Paris", or "" for the local one. By default times keep theirs, dates
        get UTC and anything else the local zone.
    format, tryFormats : str or vector
        As for `strptime`; without a `format`, each text takes the first of `tryFormats` that fits.
    origin : date or str
        The instant, in UTC, from which numbers count.

    Returns
    -------
    Vector
        Of class POSIXct, to which 1 adds a second.

    Examples
    --------
    >>> as_POSIXct("2021-03-14 01:59", tz="America/New_York") + 60
    [1] "2021-03-14 03:00:00 EDT"
    """
    cells = as_vector(x)
    if tz is None and isinstance(cells.kind, Time):
        return cells.copy()
    default = "UTC" if cells.kind == "date" else ""
    kind = Time(zone_named(default if tz is None else string(tz, "tz")))
    if cells.kind == "character":
        values = read_text(cells.values, format, tryFormats, kind.zone)
    elif isinstance(cells.kind, Time) and cells.kind.zone is None:
        values = instants_at(cells.values, kind.zone)
    elif cells.kind == "date":
        values = cells.values
    else:
        start = number(as_kind(as_POSIXct(origin, "UTC"), "double"), "origin")
        values = coerce(as_kind(cells, "double") + start, "double", kind)
    return Vector(values, kind, cells.names)


def _part(read: Callable[[pd.DatetimeIndex], pd.Index]) -> Any:
    def get(self: Vector) -> Vector:
        values = np.asarray(read(in_zone(self.values, zone_of(self.kind))))
        return Vector(values, "integer" if not (values % 1 > 0).any() else "double")

    return property(get)


class ClockTimes(Vector):
    """Times with the parts of R's `POSIXlt`, counted as R counts them."""

    sec = _part(lambda times: times.second + times.microsecond / 1e6)
    min = _part(lambda times: times.minute)
    hour = _part(lambda times: times.hour)
    mday = _part(lambda times: times.day)
    mon = _part(lambda times: times.month - 1)
    year = _part(lambda times: times.year - 1900)
    wday = _part(lambda times: (times.day_of_week + 1) % 7)
    yday = _part(lambda times: times.day_of_year - 1)

    def __getitem__(self, key: Any) -> Any:
        is_part = isinstance(key, str) and isinstance(vars(ClockTimes).get(key), property)
        return getattr(self, key) if is_part else super().__getitem__(key)


def as_POSIXlt(
    x: VectorLike,
    tz: TextLike | None = None,
    format: VectorLike | None = None,
    tryFormats: VectorLike = TIME_FORMATS,
    *,
    origin: VectorLike = "1970-01-01",
) -> ClockTimes:
    """`as_POSIXct`, with the parts sec, min, hour, mday, mon, year, wday and yday.

    >>> as_POSIXlt("2024-02-29").mon
    [1] 1
    """
    times = as_POSIXct(x, tz, format, tryFormats, origin=origin)
    return ClockTimes(times.values, times.kind, times.names)


def strptime(x: VectorLike, format: VectorLike, tz: TextLike = "") -> ClockTimes:
    """Times from text that starts as `format` says. Other text is NA.

    Parameters
    ----------
    x : vector
        The text.
    format : str or vector
        Made of %Y %y %m %b %B %d %e %j %a %A for the date, %H %I %p %M %S %OS for the time, %z for
        an offset, %s for seconds since 1970, and %F %D %T %R. Names are English.
    tz : str
        The zone whose clocks show these times; "" is the local one.

    Returns
    -------
    ClockTimes
        Times with the parts of `as_POSIXlt`.

    Examples
    --------
    >>> strptime("13.03.2021 8:05 PM", "%d.%m.%Y %I:%M %p", tz="UTC")
    [1] "2021-03-13 20:05:00 UTC"
    """
    return as_POSIXlt(strings(x), tz, format)


def ISOdatetime(
    year: VectorLike,
    month: VectorLike,
    day: VectorLike,
    hour: VectorLike,
    min: VectorLike,
    sec: VectorLike,
    tz: TextLike = "",
) -> Vector:
    """Times from their parts; NA where there is no such time.

    >>> ISOdatetime(2021, 3, 1, 8, 5, 0, tz="UTC")
    [1] "2021-03-01 08:05:00 UTC"
    """
    given = {"year": year, "month": month, "day": day, "hour": hour, "min": min, "sec": sec}
    parts = np.broadcast_arrays(*(doubles(value, name) for name, value in given.items()))
    kind = Time(zone_named(string(tz, "tz")))
    return Vector(instants_at(clock_time(calendar_day(*parts[:3]), *parts[3:]), kind.zone), kind)


def ISOdate(
    year: VectorLike,
    month: VectorLike,
    day: VectorLike,
    hour: VectorLike = 12,
    min: VectorLike = 0,
    sec: VectorLike = 0,
    tz: TextLike = "GMT",
) -> Vector:
    """`ISOdatetime`, by default at noon in Greenwich.

    >>> ISOdate(2021, 3, 30)
    [1] "2021-03-30 12:00:00 GMT"
    """
    return ISOdatetime(year, month, day, hour, min, sec, tz)


def Sys_time() -> Vector:
    """The time now, in the local zone.

    >>> Sys_time() - Sys_time() < 1
    [1] TRUE
    """
    return as_POSIXct(datetime.datetime.now(datetime.UTC), tz="")
