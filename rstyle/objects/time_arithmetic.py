"""Arithmetic on dates, times and their differences."""

import numpy as np

from rstyle.errors import RError
from rstyle.format.kinds import SECONDS_IN, Duration, Kind, Time, zone_of
from rstyle.format.rounding import round_significant
from rstyle.objects.protocol import Ufunc
from rstyle.objects.storage import coerce, in_one_kind
from rstyle.objects.times import as_timedelta, from_timedelta, joint_kind

Typed = tuple[np.ndarray, Kind]

_IN_COMMON_UNITS = {np.add, np.subtract, np.maximum, np.minimum, np.remainder}
_KEEPING_UNITS = {np.negative, np.positive, np.absolute, np.floor, np.ceil, np.trunc}
_KEEPING_UNITS |= {round, round_significant}  # type: ignore[arg-type]


def on_instants(function: Ufunc, cells: list[Typed]) -> Typed:
    """A number moves a date by days, and a time by seconds."""
    are_instants = [kind == "date" for _, kind in cells]
    if function in (np.maximum, np.minimum):
        arrays, kind = in_one_kind(sorted(cells, key=lambda each: each[1] != "date"))
        return function(*arrays), kind
    if function is np.subtract and all(are_instants):
        (later, earlier), kind = in_one_kind(cells)
        spans = later - earlier
        return from_timedelta(spans, fitting_units(spans) if isinstance(kind, Time) else "days")
    if (function is np.add and not all(are_instants)) or (
        function is np.subtract and are_instants[0]
    ):
        (instants, kind), (amounts, unit) = cells if are_instants[0] else cells[::-1]
        if not isinstance(unit, Duration):
            resolution = "us" if isinstance(kind, Time) else "s"
            return function(instants, as_timedelta(amounts, kind, resolution)), kind
        spans = as_timedelta(amounts, unit)
        is_whole_days = ((spans == spans.astype("m8[D]")) | np.isnat(spans)).all()
        return function(instants, spans), kind if is_whole_days else Time(zone_of(kind))
    raise RError(
        "dates and times can only be compared, subtracted or moved; as_numeric(x) gives days or "
        "seconds since 1970"
    )


def fitting_units(spans: np.ndarray) -> str:
    """R's choice: the largest unit, up to days, in which every difference is at least 1."""
    seconds = np.abs(spans[~np.isnat(spans)] / np.timedelta64(1, "s"))
    least = seconds.min() if seconds.size else 0
    return next((unit for unit in ("days", "hours", "mins") if least >= SECONDS_IN[unit]), "secs")


def as_amounts(function: Ufunc, cells: list[Typed]) -> tuple[list[Typed], Kind]:
    """Differences as plain numbers for `function`, and the kind of what it makes of them."""
    durations = [kind for _, kind in cells if isinstance(kind, Duration)]
    unit = joint_kind(durations)
    plain: list[Typed] = [
        (coerce(values, kind, unit), "double") if isinstance(kind, Duration) else (values, kind)
        for values, kind in cells
    ]
    is_scaled = len(durations) == 1 and (
        function is np.multiply
        or (function is np.true_divide and isinstance(cells[0][1], Duration))
    )
    keeps_units = is_scaled or function in _IN_COMMON_UNITS or function in _KEEPING_UNITS
    return plain, unit if keeps_units else "double"
