"""Time zones by R's names, and the clock times that they give to instants."""

import datetime
import re
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from dateutil import tz

from rstyle.errors import RError

_FIXED_ZONE = re.compile(r"([A-Za-z]{3,})([-+]?)(\d\d?)(?::(\d\d))?")


def zone_named(name: str) -> datetime.tzinfo:
    """The zone that R calls `name`, where "" is the local one."""
    if not name:
        return tz.gettz() or datetime.UTC
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        fixed = _FIXED_ZONE.fullmatch(name)
    if not fixed or int(fixed[3]) > 23:
        raise RError(f"the time zone {name!r} is unknown; names look like 'Europe/Paris' or 'UTC'")
    # As in POSIX, the offset counts westwards: GMT+2 is two hours behind Greenwich.
    west = datetime.timedelta(hours=int(fixed[3]), minutes=int(fixed[4] or 0))
    return datetime.timezone(west if fixed[2] == "-" else -west, fixed[1])


def zone_name(zone: datetime.tzinfo | None) -> str:
    """R's name for a zone. The local one, which has no name, is ""."""
    if name := getattr(zone, "key", None) or getattr(zone, "zone", None):  # zoneinfo's, or pytz's.
        return name
    offset = datetime.timedelta() if zone is None else zone.utcoffset(None)
    if offset is None or isinstance(zone, tz.tzlocal | tz.tzfile):
        return ""
    hours, minutes = divmod(abs(int(offset.total_seconds())) // 60, 60)
    return f"GMT{'+' if offset.days < 0 else '-'}{hours}:{minutes:02}" if offset else "UTC"


def in_zone(instants: np.ndarray, zone: datetime.tzinfo | None) -> pd.DatetimeIndex:
    """Instants in UTC as pandas' times in a zone."""
    times = pd.DatetimeIndex(instants)
    return times if zone is None else times.tz_localize(datetime.UTC).tz_convert(zone)


def clock_times(instants: np.ndarray, zone: datetime.tzinfo | None) -> np.ndarray:
    """What clocks in a zone show at instants in UTC."""
    return instants if zone is None else in_zone(instants, zone).tz_localize(None).to_numpy()


def instants_at(clock: np.ndarray, zone: datetime.tzinfo | None) -> np.ndarray:
    """The instants in UTC at which clocks in a zone show these times.

    A time that comes twice is taken as standard time, and one that clocks skip is NA.
    """
    if zone is None:
        return clock
    is_summer = np.zeros(len(clock), dtype=bool)
    times = pd.DatetimeIndex(clock).tz_localize(zone, ambiguous=is_summer, nonexistent="NaT")
    return times.tz_convert(None).to_numpy()
