"""Dates and times as text."""

import re

import numpy as np
import pandas as pd

from rstyle.format.kinds import Kind, Time, zone_of
from rstyle.format.time_zones import clock_times, in_zone

_NOT_PYTHONS = re.compile(r"(%%|%OS\d?|%s)")


def date_labels(values: np.ndarray, kind: Kind, decimals: int = 0) -> list[str | None]:
    """ISO dates, with the time of day if some time has one, and None for NA.

    Seconds get as many decimals as they need, up to `decimals`.
    """
    clock = _clock(values, kind)
    known = clock[~np.isnat(clock)]
    if (known == known.astype("M8[D]")).all():
        return _iso(clock, "D")
    microseconds = (known - known.astype("M8[s]")) // np.timedelta64(1, "us")
    needed = (d for d in range(min(decimals, 6)) if not (microseconds % 10 ** (6 - d)).any())
    if not (shown := next(needed, min(decimals, 6))):
        return _iso(clock, "s")
    return [text and text[: len(text) - 6 + shown] for text in _iso(clock, "us")]


def shortest_labels(values: np.ndarray, kind: Kind) -> list[str | None]:
    """R's `as.character`, which writes each time in only as much detail as it has."""
    if not isinstance(kind, Time):
        return date_labels(values, kind)
    texts = _iso(_clock(values, kind), "us")
    return [text and text.rstrip("0").rstrip(".").removesuffix(" 00:00:00") for text in texts]


def with_zone_names(texts: list[str | None], values: np.ndarray, kind: Kind) -> list[str | None]:
    """Each text followed by the abbreviation of its zone, if it has one."""
    if zone_of(kind) is None:
        return texts
    return [text and f"{text} {name}" for text, name in zip(texts, formatted(values, kind, "%Z"))]


def formatted(values: np.ndarray, kind: Kind, format: str) -> list[str | None]:
    """Each cell in a `strftime` format, which may also have R's %OS and %s."""
    codes, distinct = pd.factorize(values if isinstance(kind, Time) else _clock(values, kind))
    times = in_zone(distinct, zone_of(kind))
    pieces = [_piece(times, part) for part in _NOT_PYTHONS.split(format) if part]
    texts = list(map("".join, zip(*pieces))) if pieces else [""] * len(times)
    return np.array([*texts, None], dtype=object)[codes].tolist()


def _piece(times: pd.DatetimeIndex, format: str) -> list[str]:
    if format == "%s":
        return [str(int(time.timestamp() // 1)) for time in times]
    if format.startswith("%OS"):
        decimals = min(int(format[3:] or 0), 6)
        return [text[: 3 + decimals].rstrip(".") for text in times.strftime("%S.%f")]
    return times.strftime(format).tolist()


def _clock(values: np.ndarray, kind: Kind) -> np.ndarray:
    return clock_times(values, kind.zone) if isinstance(kind, Time) else values.astype("M8[D]")


def _iso(clock: np.ndarray, unit: str) -> list[str | None]:
    texts = np.datetime_as_string(clock, unit).tolist()  # type: ignore[call-overload]
    return [None if text == "NaT" else text.replace("T", " ").lstrip("0") for text in texts]
