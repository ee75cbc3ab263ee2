"""Dates, times and their differences: as numbers, and as pandas holds them."""

import datetime
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.format.kinds import SECONDS_IN, Duration, Kind, Time, seconds_in_one, zone_of
from rstyle.format.strptime import DATE_FORMATS, guess_times
from rstyle.format.time_zones import in_zone, zone_named
from rstyle.objects.pandas_internals import Stored

FARTHEST_SECONDS = 2**63 / 1e6
"""How far from 1970 pandas can count in microseconds."""

_EPOCH = np.datetime64(0, "s")
_UNITS_NOTE = "difftime units"


def since_epoch(instants: np.ndarray, kind: Kind) -> np.ndarray:
    """Dates as days since 1970, and times as seconds."""
    return (instants - _EPOCH) / np.timedelta64(seconds_in_one(kind), "s")


def after_epoch(numbers: np.ndarray, kind: Kind) -> np.ndarray:
    """The reverse of `since_epoch`. A date may have a fraction of a day, as in R."""
    return _EPOCH + as_timedelta(numbers, kind, "us" if isinstance(kind, Time) else "s")


def as_timedelta(amounts: np.ndarray, kind: Kind, resolution: str = "us") -> np.ndarray:
    """Numbers in the unit of `kind` as numpy's spans of time. What is not finite is NaT."""
    seconds = np.where(np.isfinite(amounts), amounts, np.nan) * seconds_in_one(kind)
    if (np.abs(seconds) >= FARTHEST_SECONDS).any():
        raise RError("a date or time must be within 292,000 years of 1970")
    return np.rint(seconds * (1e6 if resolution == "us" else 1)).astype(f"m8[{resolution}]")


def read_instants(texts: np.ndarray, kind: Kind) -> np.ndarray:
    """Text that meets dates or times. As in R, its clock times are local ones."""
    if not isinstance(kind, Time):
        return guess_times(texts, None, DATE_FORMATS).astype("M8[s]")
    return guess_times(texts, kind.zone and zone_named(""))


def joint_kind(kinds: Sequence[Kind]) -> Kind:
    """The kind that holds all of these, among which are dates, times or differences."""
    if times := [kind for kind in kinds if isinstance(kind, Time)]:
        if len({time.zone is None for time in times}) > 1:
            raise RError(
                "times without a zone cannot meet times that have one; give them theirs, with "
                "as_POSIXct(x, tz=) or .dt.tz_localize()"
            )
        return times[0]
    if "date" in kinds:
        return "date"
    units = {kind.units for kind in kinds if isinstance(kind, Duration)}
    return Duration(units.pop() if len(units) == 1 else "secs")


def times_from_pandas(times: pd.DatetimeIndex) -> tuple[np.ndarray, Kind]:
    """pandas has no dates of its own, so times without a zone are dates if all are at midnight."""
    if times.tz is not None:
        return times.tz_convert(None).to_numpy(), Time(times.tz)
    values = times.to_numpy()
    is_date = (values == values.astype("M8[D]")) | np.isnat(values)
    return values, "date" if is_date.all() else Time(None)


def from_timedelta(spans: np.ndarray, units: str) -> tuple[np.ndarray, Kind]:
    """numpy's spans of time as a difftime's cells."""
    return spans / np.timedelta64(SECONDS_IN[units], "s"), Duration(units)


def times_for_pandas(values: np.ndarray, kind: Kind) -> Stored:
    """The cells as a pandas column holds them."""
    if isinstance(kind, Duration):
        return pd.array(as_timedelta(values, kind))
    if not isinstance(kind, Time):
        values = values.astype("M8[D]").astype("M8[s]")
    return in_zone(values, zone_of(kind)).array


def timestamp(instant: np.datetime64, kind: Kind) -> datetime.datetime:
    """One date or time as pandas' scalar."""
    return times_for_pandas(np.array([instant]), kind)[0]


def noted_units(holder: pd.DataFrame | pd.Series, name: Hashable) -> str:
    """The units of a column of differences. pandas' type has none, so they travel in `attrs`."""
    return holder.attrs.get(_UNITS_NOTE, {}).get(name, "days")


def note_units(holder: pd.DataFrame | pd.Series, name: Hashable, cells: object) -> None:
    """Record the units of a column that has been made from `cells`, if they are differences."""
    if isinstance(cells, pd.Series):
        kind = Duration(noted_units(cells, cells.name)) if cells.dtype.kind == "m" else None
    else:
        kind = getattr(cells, "kind", None)
    if isinstance(kind, Duration):
        holder.attrs[_UNITS_NOTE] = holder.attrs.get(_UNITS_NOTE, {}) | {name: kind.units}
