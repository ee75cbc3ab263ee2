"""R's `difftime`: a span of time, counted in some unit."""

from rstyle.base.arguments import as_kind, string, wrong_type
from rstyle.base.dates.as_posixct import as_POSIXct, strptime
from rstyle.errors import RError, match_arg
from rstyle.format.kinds import SECONDS_IN, Duration
from rstyle.objects import Vector, as_vector
from rstyle.objects.time_arithmetic import fitting_units
from rstyle.objects.times import as_timedelta, from_timedelta
from rstyle.typing import TextLike, VectorLike


def difftime(
    time1: VectorLike, time2: VectorLike, tz: TextLike | None = None, units: TextLike = "auto"
) -> Vector:
    """`time1 - time2`, in "secs", "mins", "hours", "days" or "weeks". Text is read in `tz`.

    >>> difftime("2021-03-20", "2021-03-13", tz="UTC", units="weeks")
    Time difference of 1 weeks
    """
    later, earlier = (
        as_POSIXct(x, tz) if as_vector(x).kind != "date" else as_vector(x) for x in (time1, time2)
    )
    return _in_units(later - earlier, units)


def as_difftime(
    tim: VectorLike, format: TextLike = "%X", units: TextLike = "auto", tz: TextLike = "UTC"
) -> Vector:
    """Differences from numbers and their `units`, or from text such as "1:30:00".

    >>> as_difftime(90, units="mins")
    Time difference of 90 mins
    """
    cells = as_vector(tim, "tim")
    if isinstance(cells.kind, Duration):
        return cells.copy()
    if cells.kind == "character":
        return difftime(strptime(cells, format, tz), strptime("0", "%H", tz), units=units)
    if cells.kind == "date" or units == "auto":
        raise RError("'tim' must be text, or numbers with their units, as in units='mins'")
    return cells.with_values(as_kind(cells, "double"), _duration(units))


def units(x: VectorLike) -> str:
    """The units of a difference of times.

    >>> units(as_Date("2024-03-01") - as_Date("2024-02-01"))
    'days'
    """
    kind = as_vector(x).kind
    if not isinstance(kind, Duration):
        raise wrong_type(x, "x", "a difference of times")
    return kind.units


def set_units(x: VectorLike, value: TextLike) -> Vector:
    """R's `units(x) <- value`: the same spans of time, counted in other units.

    >>> set_units(as_difftime(90, units="mins"), "hours")
    Time difference of 1.5 hours
    """
    units(x)
    cells, kind = as_vector(x), _duration(value)
    return cells.with_values(as_kind(cells, kind), kind)


def _duration(units: TextLike) -> Duration:
    return Duration(match_arg(string(units, "units"), list(SECONDS_IN), "units"))


def _in_units(x: Vector, units: TextLike) -> Vector:
    spans = as_timedelta(x.values, x.kind)
    chosen = fitting_units(spans) if units == "auto" else _duration(units).units
    return x.with_values(*from_timedelta(spans, chosen))
