"""Steps such as "2 weeks", for `seq`, `cut`, `trunc`, `round_` and `hist`."""

import re
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import allowed_length, non_missing, number
from rstyle.base.dates.as_date import as_Date
from rstyle.base.dates.as_posixct import as_POSIXct
from rstyle.errors import RError, match_arg
from rstyle.format.kinds import SECONDS_IN, Duration, Kind, Time, seconds_in_one, zone_of
from rstyle.format.time_zones import clock_times, instants_at
from rstyle.objects import Vector, as_vector
from rstyle.objects.storage import coerce
from rstyle.objects.times import as_timedelta

_MONTHS_IN = {"months": 1, "quarters": 3, "years": 12}
_UNITS = [*SECONDS_IN, "DSTdays", *_MONTHS_IN]
_NUMPY_UNITS = {"secs": "s", "mins": "m", "hours": "h"}
_STEP = re.compile(r"(?:(-?\d+) +)?(\w+)")
_SECONDS = Duration("secs")


class Step(NamedTuple):
    """So many of one of `_UNITS`."""

    count: float  # type: ignore[assignment]
    unit: str

    @classmethod
    def of(cls, given: object, kind: Kind, argument: str) -> "Step":
        """The step that text, a difference of times or a number like those of `kind` means."""
        cells = as_vector(given, argument)
        if cells.kind != "character":
            unit = cells.kind if isinstance(cells.kind, Duration) else kind
            return cls(number(cells, argument) * seconds_in_one(unit), "secs")
        if not (parts := _STEP.fullmatch(cells.item())):
            raise RError(f"'{argument}' must be a step such as '2 weeks', not {cells.item()!r}")
        units = _UNITS if isinstance(kind, Time) else _UNITS[len(_NUMPY_UNITS) :]
        return cls(int(parts[1] or 1), match_arg(parts[2], units, argument))

    @property
    def least_seconds(self) -> float:
        """How short it can be."""
        if self.unit in SECONDS_IN:
            return self.count * SECONDS_IN[self.unit]
        return self.count * _MONTHS_IN.get(self.unit, 1 / 30) * 27 * SECONDS_IN["days"]

    def repeated(self, start: np.datetime64, kind: Kind, size: int) -> np.ndarray:
        """`size` instants. The 31st of a shorter month runs over into the next, as in R."""
        steps = np.arange(size) * self.count
        if self.unit in SECONDS_IN:
            return start + as_timedelta(steps * SECONDS_IN[self.unit], _SECONDS)
        clock = clock_times(np.array([start]), zone_of(kind))
        if self.unit == "DSTdays":
            return instants_at(clock + steps.astype("m8[D]"), zone_of(kind))
        month = clock.astype("M8[M]")
        firsts = month + (steps * _MONTHS_IN[self.unit]).astype("m8[M]")
        return instants_at(firsts + (clock - month), zone_of(kind))

    def reaching(self, start: np.datetime64, end: np.datetime64, kind: Kind) -> np.ndarray:
        """The instants from `start` as far as the first that is past `end`."""
        span = (end - start) / np.timedelta64(1, "s")
        if not self.count or span * self.count < 0:
            raise RError("wrong sign in 'by': its steps never lead from 'from_' to 'to'")
        terms = self.repeated(start, kind, allowed_length(span / self.least_seconds + 2))
        return terms[: np.argmax(terms > end if self.count > 0 else terms < end) + 1]


def date_sequence(first: object, last: object, by: object, size: int | None) -> Vector:
    """`seq` from a date or a time."""
    kind, start = as_vector(first).kind, _one_instant(first, as_vector(first).kind, "from_")
    if last is None and size is None:
        raise RError("a sequence of dates needs 'to' or 'length_out'")
    if by is None and last is not None and size is not None:
        ends = coerce(np.array([start, _one_instant(last, kind, "to")]), kind, "double")
        return Vector(coerce(np.linspace(ends[0], ends[1], size), "double", kind), kind)
    step = Step.of("days" if by is None else by, kind, "by")
    if size is not None:
        return Vector(step.repeated(start, kind, size), kind)
    return Vector(step.reaching(start, _one_instant(last, kind, "to"), kind)[:-1], kind)


def _one_instant(x: object, kind: Kind, argument: str) -> np.datetime64:
    cells = as_vector(x, argument)
    values = (as_POSIXct(cells) if isinstance(kind, Time) else as_Date(cells)).values
    if len(values) != 1 or np.isnat(values[0]):
        raise RError(f"'{argument}' must be one date or time, and not NA")
    return values[0]


def period_starts(values: np.ndarray, kind: Kind, unit: str, monday: bool = True) -> np.ndarray:
    """The start of the second, day, week or other unit in which each instant falls."""
    clock = clock_times(values, zone_of(kind))
    if unit in _NUMPY_UNITS:
        return values - (clock - clock.astype(f"M8[{_NUMPY_UNITS[unit]}]"))
    starts = clock.astype("M8[M]" if unit in _MONTHS_IN else "M8[D]")
    if unit in _MONTHS_IN:
        starts = starts - starts.astype(np.int64) % _MONTHS_IN[unit]
    elif unit == "weeks":
        starts = starts - (starts.astype(np.int64) + 4 - monday) % 7  # 1970 began on a Thursday.
    return instants_at(starts.astype("M8[s]"), zone_of(kind))


def truncated(x: Vector, units: object) -> Vector:
    """`trunc` of dates or times."""
    unit = Step.of(units, Time(None), "units").unit
    return x.with_values(period_starts(x.values, x.kind, unit), x.kind)


def rounded(x: Vector, units: object) -> Vector:
    """`round_` of dates or times: the nearer of the two starts around each."""
    step = Step.of(units, Time(None), "units")
    before = period_starts(x.values, x.kind, step.unit)
    within_next = before + as_timedelta(np.array(1.5 * step.least_seconds), _SECONDS)
    after = period_starts(within_next, x.kind, step.unit)
    return x.with_values(np.where(x.values - before < after - x.values, before, after), x.kind)


def calendar_breaks(x: Vector, step: Step, monday: bool = True) -> Vector:
    """The starts of the periods that cover `x`, and the end of the last."""
    if not len(known := non_missing(x.values)):
        raise RError("'x' has no dates or times to divide")
    start = period_starts(known.min(keepdims=True), x.kind, step.unit, monday)[0]
    return Vector(step.reaching(start, known.max(), x.kind), x.kind)


_AXIS_STEPS = [
    *((Step(n, "secs"), "%M:%S") for n in (1, 2, 5, 10, 15, 30)),
    *((Step(n, "mins"), "%H:%M") for n in (1, 2, 5, 10, 15, 30)),
    *((Step(n, "hours"), "%H:%M") for n in (1, 3, 6)),
    (Step(12, "hours"), "%b %d %H:%M"),
    *((Step(n, "DSTdays"), "%b %d") for n in (1, 2, 7, 14)),
    *((Step(n, "months"), "%b %Y") for n in (1, 3, 6)),
    *((Step(n * 10**power, "years"), "%Y") for power in range(6) for n in (1, 2, 5)),
]
_MOST_TICKS = 6
_STARTING_UNIT = {"secs": "mins", "mins": "hours", "hours": "days", "months": "years"}


def pretty_dates(ends: Vector) -> tuple[Vector, str]:
    """A few round dates or times at even steps between two, and a format that tells them apart."""
    first, last = ends.values
    shortest = max(
        (last - first) / np.timedelta64(_MOST_TICKS, "s"), seconds_in_one(ends.kind) * 0.9
    )
    step, format = next(each for each in _AXIS_STEPS if each[0].least_seconds >= shortest)
    start = period_starts(ends.values, ends.kind, _STARTING_UNIT.get(step.unit, step.unit))[0]
    if step.unit == "years":
        year = (
            clock_times(ends.values, zone_of(ends.kind))[0].astype("M8[Y]").astype(np.int64) + 1970
        )
        start = Step(-(year % step.count), "years").repeated(start, ends.kind, 2)[1]
    ticks = step.reaching(start, last, ends.kind)[:-1]
    return Vector(ticks[ticks >= first], ends.kind), format
