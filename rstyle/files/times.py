"""Dates and times as files hold them, to and from rstyle's."""

import datetime
from collections.abc import Sequence

import numpy as np

from rstyle.errors import RError, warn
from rstyle.format.kinds import Kind, Time, seconds_in_one
from rstyle.format.strptime import DATE_FORMATS, TIME_FORMATS, first_fit
from rstyle.format.time_zones import zone_named
from rstyle.objects import Vector, as_vector
from rstyle.objects.storage import coerce, text_array
from rstyle.objects.times import FARTHEST_SECONDS

COUNTED_IN = "counted in"
"""The attribute of times that pandas cannot hold, such as infinity, and that stay numbers."""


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
    days = _parsed(texts, declaration, None, DATE_FORMATS, whole=False)
    return Vector(days.astype("M8[s]"), "date")


def parse_times(texts: list[str], declaration: str) -> Vector:
    """Times that are written year first, in the local zone unless they give their own."""
    kind = Time(zone_named(""))
    return Vector(_parsed(texts, declaration, kind.zone, TIME_FORMATS, whole=True), kind)


def _parsed(
    texts: list[str],
    declaration: str,
    zone: datetime.tzinfo | None,
    formats: Sequence[str],
    whole: bool,
) -> np.ndarray:
    bare = text_array(text.strip() for text in texts)
    found = first_fit(bare, zone, formats, whole)
    if len(wrong := bare[np.isnat(found) & (bare != "")]):
        raise RError(f"{declaration}, but found {wrong[0]!r}; a date must be written 2024-01-31")
    return found
