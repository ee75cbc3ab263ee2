"""Dates and times as files hold them, to and from rstyle's."""

import datetime
import re
from collections.abc import Callable
from typing import TypeVar
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from dateutil import tz

from rstyle.errors import RError, warn
from rstyle.objects import Vector, as_vector

COUNTED_IN = "counted in"
"""The attribute of times that pandas cannot hold, such as infinity, and that stay numbers."""

_SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": 86400, "weeks": 604800}
_FARTHEST_SECONDS = 2**63 / 1e6
_FIXED_ZONE = re.compile(r"([A-Za-z]{3,})([-+]?)(\d\d?)(?::(\d\d))?")
_Parsed = TypeVar("_Parsed")
_YEAR_FIRST = re.compile(r"\s*(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]\s*(.*?))?\s*")


def dates(days: np.ndarray) -> Vector:
    """Dates from days since 1970."""
    if _is_out_of_range(days * 86400.0):
        return _counted(days, "days since 1970-01-01")
    return as_vector(np.floor(days.astype(np.float64)).astype("M8[D]").astype("M8[s]"))


def moments(seconds: np.ndarray, zone: str | None) -> Vector:
    """Times from seconds since 1970, to be shown in one of R's zones, or for "" the local one."""
    if _is_out_of_range(seconds):
        return _counted(seconds, "seconds since 1970-01-01 UTC")
    instants = pd.array(_microseconds(seconds).astype("M8[us]")).tz_localize("UTC")
    return as_vector(instants.tz_convert(_time_zone(zone)))


def durations(amounts: np.ndarray, units: str) -> Vector:
    """Differences of times from amounts in one of difftime's units."""
    seconds = amounts * float(_SECONDS[units])
    if _is_out_of_range(seconds):
        return _counted(amounts, units)
    return as_vector(pd.array(_microseconds(seconds).astype("m8[us]")))


def as_stored_by_r(column: pd.Series) -> tuple[np.ndarray, dict[str, list[str]]]:
    """The numbers and the attributes of R's Date, POSIXct or difftime for a pandas column.

    Times without a zone are dates if all are at midnight, and otherwise are taken to be in UTC.
    """
    cells = pd.Index(column.array)
    if isinstance(cells, pd.TimedeltaIndex):
        return cells.to_numpy() / np.timedelta64(1, "s"), {"class": ["difftime"], "units": ["secs"]}
    cells = pd.DatetimeIndex(cells)
    in_utc = cells if cells.tz is None else cells.tz_convert(None)
    seconds = (in_utc.to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    if cells.tz is None and not np.nansum(seconds % 86400):
        return seconds / 86400, {"class": ["Date"]}
    return seconds, {"class": ["POSIXct", "POSIXt"], "tzone": [_zone_name(cells.tz)]}


def _is_out_of_range(seconds: np.ndarray) -> bool:
    return bool((np.abs(seconds) >= _FARTHEST_SECONDS).any())


def _counted(numbers: np.ndarray, unit: str) -> Vector:
    return Vector(numbers, "double", attributes={COUNTED_IN: as_vector(unit)})


def _microseconds(seconds: np.ndarray) -> np.ndarray:
    return np.round(seconds * 1e6)


def _time_zone(name: str | None) -> datetime.tzinfo | None:
    if not name:
        return tz.gettz()
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        pass
    if fixed := _FIXED_ZONE.fullmatch(name):
        # As in POSIX, the offset counts westwards: GMT+2 is two hours behind Greenwich.
        west = datetime.timedelta(hours=int(fixed[3]), minutes=int(fixed[4] or 0))
        return datetime.timezone(west if fixed[2] == "-" else -west, fixed[1])
    warn(f"the time zone {name!r} is unknown, so the same moments are shown in UTC")
    return datetime.UTC


def _zone_name(zone: datetime.tzinfo | None) -> str:
    """R's name for a zone. The local one, which has no name, is ""."""
    if name := getattr(zone, "key", None) or getattr(zone, "zone", None):  # zoneinfo's, or pytz's.
        return name
    offset = datetime.timedelta() if zone is None else zone.utcoffset(None)
    if offset is None or isinstance(zone, tz.tzlocal | tz.tzfile):
        return ""
    hours, minutes = divmod(abs(int(offset.total_seconds())) // 60, 60)
    return f"GMT{'+' if offset.days < 0 else '-'}{hours}:{minutes:02}" if offset else "UTC"


def parse_dates(texts: list[str], declaration: str) -> Vector:
    """Dates that are written year first. A time after one is ignored, as in R."""
    days = _parse_each(texts, declaration, lambda date, _: date)
    return as_vector(np.array(days, dtype="datetime64[s]"))


def parse_times(texts: list[str], declaration: str) -> Vector:
    """Times that are written year first, in the local zone unless they give their own."""
    instants = _parse_each(texts, declaration, _in_utc)
    return as_vector(pd.array(instants, dtype="datetime64[us, UTC]").tz_convert(tz.gettz()))


def _in_utc(date: datetime.date, clock: str | None) -> datetime.datetime:
    time = re.sub(r"^\d(?=:)", r"0\g<0>", clock or "00:00").replace(" ", "").replace("UTC", "Z")
    moment = datetime.datetime.combine(date, datetime.time.fromisoformat(time))
    return moment.replace(tzinfo=moment.tzinfo or tz.gettz()).astimezone(datetime.UTC)


def _parse_each(
    texts: list[str], declaration: str, build: Callable[[datetime.date, str | None], _Parsed]
) -> list[_Parsed | None]:
    def parse(text: str) -> _Parsed:
        try:
            if parts := _YEAR_FIRST.fullmatch(text):
                return build(datetime.date(*map(int, parts.groups()[:3])), parts[4])
        except (ValueError, OverflowError):
            pass
        raise RError(f"{declaration}, but found {text!r}; a date must be written 2024-01-31")

    return [parse(text) if text.strip() else None for text in texts]
