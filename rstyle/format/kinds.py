"""The kinds of cell that a vector can hold.

Times and differences of times have a parameter. Each equals the kind whose storage it shares, so
code that only moves cells about needs no case for them, and passes the parameter on.
"""

import datetime
from typing import Literal, Self

SECONDS_IN = {"secs": 1, "mins": 60, "hours": 3600, "days": 86400, "weeks": 604800}


class Time(str):
    """R's POSIXct: a "date" that counts in seconds, is stored in UTC and is shown in `zone`.

    With no zone it is one of pandas' naive times, and is shown as it is stored.
    """

    zone: datetime.tzinfo | None

    def __new__(cls, zone: datetime.tzinfo | None) -> Self:
        kind = super().__new__(cls, "date")
        kind.zone = zone
        return kind

    def __getnewargs__(self) -> tuple[datetime.tzinfo | None]:  # type: ignore[override]
        return (self.zone,)


class Duration(str):
    """R's difftime: a "double" that counts in `units`, one of `SECONDS_IN`."""

    units: str

    def __new__(cls, units: str) -> Self:
        kind = super().__new__(cls, "double")
        kind.units = units
        return kind

    def __getnewargs__(self) -> tuple[str]:
        return (self.units,)


Kind = Literal["logical", "integer", "double", "character", "date"] | Time | Duration


def is_temporal(kind: object) -> bool:
    """Whether cells of this kind are dates, times or differences of them."""
    return kind == "date" or isinstance(kind, Duration)


def zone_of(kind: Kind) -> datetime.tzinfo | None:
    """The zone of times. Dates have none."""
    return kind.zone if isinstance(kind, Time) else None


def seconds_in_one(kind: Kind) -> int:
    """What adding 1 to a date, a time or a difference adds."""
    if isinstance(kind, Duration):
        return SECONDS_IN[kind.units]
    return 1 if isinstance(kind, Time) else SECONDS_IN["days"]
