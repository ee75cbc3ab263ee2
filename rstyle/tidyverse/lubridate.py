"""lubridate's readers of dates, and the parts of a date."""

import datetime
import re
from collections.abc import Callable

import numpy as np

from rstyle.base import as_POSIXlt
from rstyle.base.arguments import doubles
from rstyle.base.dates.as_date import require_dates
from rstyle.base.dates.calendar_steps import period_starts
from rstyle.errors import RError, match_arg, warn
from rstyle.files.times import dates, moments
from rstyle.format.kinds import Kind
from rstyle.format.time_zones import zone_named
from rstyle.objects import Factor, Vector, as_vector
from rstyle.tidyverse.core.combining import missing
from rstyle.tidyverse.stringr.elements import each_text, texts_of
from rstyle.topics import declare_topic
from rstyle.typing import VectorLike

declare_topic(__name__, "Tidyverse: lubridate", packages=["lubridate"])

_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday"
_MONTH_NUMBERS = {name[:3].lower(): k for k, name in enumerate(_MONTHS.split(), start=1)}
_LAST_OF_THIS_CENTURY = 68
_SECONDS_IN_A_DAY = 86400
_END_OF_TIME = r":\d\d(?P<fraction>\.\d+|) ?(?P<offset>Z|[-+](?:[01]\d)(?::?[0-5]\d)?|)$"


def _fields(text: str, order: str) -> list[str]:
    """The numbers in a text, with a month's name as its number and "20240105" in its parts."""
    words = re.findall(r"\d+|[a-z]{3,}", text.lower())
    if len(words) == 1 and len(words[0]) in (len(order) * 2, len(order) * 2 + 2):
        year = len(words[0]) - len(order) * 2 + 2
        found = re.fullmatch(
            "".join(rf"(\d{{{year if x == 'y' else 2}}})" for x in order), words[0]
        )
        return list(found.groups()) if found else []
    fields = [word for word in words if word.isdecimal() or word[:3] in _MONTH_NUMBERS]
    if any(not field.isdecimal() and part != "m" for field, part in zip(fields, order)):
        return []
    return [field if field.isdecimal() else str(_MONTH_NUMBERS[field[:3]]) for field in fields]


def _seconds(text: str, order: str, zone: datetime.tzinfo) -> float | None:
    """Since 1970. `order` has y, m, d, H, M and S for the fields that the text must have."""
    fraction = 0.0
    if "H" in order and (end := re.search(_END_OF_TIME, text)):
        text, fraction = text[: end.start("fraction")], float(end["fraction"] or 0)
        if end["offset"]:
            zone = _zone_at(end["offset"])
    if len(fields := _fields(text, order)) != len(order):
        return None
    parts = dict(zip(order, map(int, fields)))
    if len(fields[order.index("y")]) <= 2:
        parts["y"] += 2000 if parts["y"] <= _LAST_OF_THIS_CENTURY else 1900
    if half := re.search(r"(?<![a-z])([ap])m\b", text.lower()):
        parts["H"] = parts.get("H", 0) % 12 + 12 * (half[1] == "p")
    try:
        clock = datetime.datetime(*(parts.get(x, 0) for x in "ymdHMS"))  # type: ignore[arg-type]
        return clock.replace(tzinfo=zone).timestamp() + fraction
    except (ValueError, OverflowError):
        return None


def _zone_at(offset: str) -> datetime.tzinfo:
    """The zone that "Z", "-05", "+0530" or "+05:30" means."""
    digits = offset[1:].replace(":", "").ljust(4, "0")
    span = datetime.timedelta(hours=int(digits[:2]), minutes=int(digits[2:]))
    return datetime.timezone(-span if offset[0] == "-" else span)


def _reader(name: str, example: str) -> Callable[..., Vector]:
    date, _, time = name.partition("_")

    def read(x: VectorLike, *, quiet: bool = False, tz: str | None = None) -> Vector:
        order, zone = date + time.upper(), zone_named("UTC" if tz is None else tz)
        seconds = np.array(each_text(lambda text: _seconds(text, order, zone), x), float)
        if (failed := int((np.isnan(seconds) & ~missing(texts_of(x))).sum())) and not quiet:
            warn(f"{failed} failed to parse")
        if time or tz is not None:
            return moments(seconds, "UTC" if tz is None else tz)
        return dates(seconds / _SECONDS_IN_A_DAY)

    read.__name__ = read.__qualname__ = name
    read.__doc__ = f"""Read {"times" if time else "dates"} in this order, in UTC or `tz`.

    >>> as_Date({name}({example!r}))
    [1] "2024-01-05"
    """
    return read


ymd, mdy, dmy = _reader("ymd", "20240105"), _reader("mdy", "1/5/24"), _reader("dmy", "5 Jan 2024")
ymd_hms, ymd_hm = _reader("ymd_hms", "2024-01-05 10:30:00"), _reader("ymd_hm", "2024-01-05 10:30")
mdy_hms, mdy_hm = _reader("mdy_hms", "1/5/24 1:30:00 PM"), _reader("mdy_hm", "1/5/24 10:30")
dmy_hms, dmy_hm = _reader("dmy_hms", "5.1.2024 10:30:00"), _reader("dmy_hm", "5.1.2024 10:30")


def _clock(x: VectorLike, field: str) -> np.ndarray:
    return doubles(as_POSIXlt(x)[field])


def _part(
    name: str, what: str, read: Callable[[VectorLike], np.ndarray], kind: Kind, example: int
) -> Callable[[VectorLike], Vector]:
    def part(x: VectorLike) -> Vector:
        return Vector(read(x), kind)

    part.__name__ = part.__qualname__ = name
    part.__doc__ = f"""The {what} of each date or time.

    >>> {name}(ymd_hm("2024-02-05 10:30"))
    [1] {example}
    """
    return part


year = _part("year", "year", lambda x: _clock(x, "year") + 1900, "double", 2024)
quarter = _part("quarter", "quarter", lambda x: _clock(x, "mon") // 3 + 1, "integer", 1)
week = _part("week", "week of the year", lambda x: _clock(x, "yday") // 7 + 1, "double", 6)
yday = _part("yday", "day of the year", lambda x: _clock(x, "yday") + 1, "double", 36)
mday = day = _part("day", "day of the month", lambda x: _clock(x, "mday"), "integer", 5)
hour = _part("hour", "hour", lambda x: _clock(x, "hour"), "integer", 10)
minute = _part("minute", "minute", lambda x: _clock(x, "min"), "integer", 30)


def month(x: VectorLike, label: bool = False, abbr: bool = True) -> Vector | Factor:
    """The month of each date, from 1, or with `label` its name as an ordered factor.

    >>> month(ymd("2024-02-05"))
    [1] 2
    """
    return _numbered(x, "mon", _MONTHS, label, abbr)


def wday(x: VectorLike, label: bool = False, abbr: bool = True) -> Vector | Factor:
    """The day of the week of each date, from 1 for Sunday, or with `label` its name.

    >>> wday(ymd("2024-02-05"))
    [1] 2
    """
    return _numbered(x, "wday", _DAYS, label, abbr)


def _numbered(x: VectorLike, field: str, names: str, label: bool, abbr: bool) -> Vector | Factor:
    """A plain number is the month or the day itself."""
    codes = doubles(x) - 1 if as_vector(x).kind in ("integer", "double") else _clock(x, field)
    if ((codes < 0) | (codes >= len(names.split()))).any():
        raise RError(f"'x' must be dates, or numbers from 1 to {len(names.split())}")
    if not label:
        return Vector(codes + 1.0)
    levels = [name[: 3 if abbr else None] for name in names.split()]
    return Factor.of(np.nan_to_num(codes, nan=-1).astype(np.intp), levels, True)


def floor_date(x: VectorLike, unit: str = "seconds") -> Vector:
    """The start of each time's unit, from a "second" to a "year". A week starts on a Sunday.

    >>> floor_date(ymd("2024-02-05"), "month")
    [1] "2024-02-01"
    """
    times = require_dates(x)
    units = match_arg(
        unit,
        ["seconds", "minutes", "hours", "days", "weeks", "months", "quarters", "years"],
        "unit",
    )
    units = {"seconds": "secs", "minutes": "mins"}.get(units, units)
    return Vector(period_starts(times.values, times.kind, units, monday=False), times.kind)
