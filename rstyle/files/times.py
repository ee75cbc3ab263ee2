"""Dates and times as files hold them, to and from rstyle's."""

import datetime
import re
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import pandas as pd

from rstyle.errors import RError, warn
from rstyle.format.kinds import Kind, Time, seconds_in_one
from rstyle.format.time_zones import zone_named
from rstyle.objects import Vector, as_vector
from rstyle.objects.storage import coerce
from rstyle.objects.times import FARTHEST_SECONDS

COUNTED_IN = "counted in"
"""The attribute of times that pandas cannot hold, such as infinity, and that stay numbers."""

_Parsed = TypeVar("_Parsed")
_YEAR_FIRST = re.compile(r"\s*(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]\s*(.*?))?\s*")


def dates(days: np.ndarray) -> Vector:
    """Dates from days since 1970."""
    return _within_reach(days, "date", "days since 1970-01-01")


def moments(seconds: np.ndarray, zone: str | None) -> Vector:
    """Times from seconds since 1970, to be shown in one of R's zones, or for "" the local one."""
    try:
        kind = Time(zone_named(zone or ""))
    except RError:
        warn(f"the time zone {zone!r} is unknown, so the same moments are shown in UTC")
        kind = Time(datetime.UTC)
    return _within_reach(seconds, kind, "seconds since 1970-01-01 UTC")


def _within_reach(numbers: np.ndarray, kind: Kind, unit: str) -> Vector:
    if (np.abs(numbers * float(seconds_in_one(kind))) >= FARTHEST_SECONDS).any():
        return Vector(numbers, "double", attributes={COUNTED_IN: as_vector(unit)})
    return Vector(coerce(numbers, "double", kind), kind)


def parse_dates(texts: list[str], declaration: str) -> Vector:
    """Dates that are written year first. A time after one is ignored, as in R."""
    days = _parse_each(texts, declaration, lambda date, _: date)
    return as_vector(np.array(days, dtype="datetime64[s]"))


def parse_times(texts: list[str], declaration: str) -> Vector:
    """Times that are written year first, in the local zone unless they give their own."""
    instants = _parse_each(texts, declaration, _in_utc)
    return as_vector(pd.array(instants, dtype="datetime64[us, UTC]").tz_convert(zone_named("")))


def _in_utc(date: datetime.date, clock: str | None) -> datetime.datetime:
    time = re.sub(r"^\d(?=:)", r"0\g<0>", clock or "00:00").replace(" ", "").replace("UTC", "Z")
    moment = datetime.datetime.combine(date, datetime.time.fromisoformat(time))
    return moment.replace(tzinfo=moment.tzinfo or zone_named("")).astimezone(datetime.UTC)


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
