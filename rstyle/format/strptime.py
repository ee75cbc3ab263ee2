"""Dates and times from text, by the formats of R's `strptime`.

pandas' parser will not do: it refuses text after the format, or else finds the format anywhere.
"""

import datetime
import functools
import itertools
import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.format.time_zones import instants_at

DATE_FORMATS = ("%Y-%m-%d", "%Y/%m/%d")
TIME_FORMATS = tuple(
    date + clock
    for clock in (
        "T%H:%M:%OS%z",
        " %H:%M:%OS%z",
        "T%H:%M:%OS",
        " %H:%M:%OS",
        "T%H:%M%z",
        " %H:%M%z",
        "T%H:%M",
        " %H:%M",
        "",
    )
    for date in DATE_FORMATS
)

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS.split(), start=1)}
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_SHORTHANDS = {
    "%F": "%Y-%m-%d",
    "%D": "%m/%d/%y",
    "%T": "%H:%M:%S",
    "%R": "%H:%M",
    "%X": "%H:%M:%S",
}
_SYNONYMS = {
    "%e": "%d",
    "%k": "%H",
    "%l": "%I",
    "%B": "%b",
    "%h": "%b",
    "%A": "%a",
    "%n": " ",
    "%t": " ",
}
_DIRECTIVE = re.compile(r"(%OS\d?|%.|\s+)")
_BLOCK_TEXTS = 4096  # A match and its fields take many times the room of the text.


def _names(words: str) -> str:
    return "|".join(f"{word[:3]}(?:{word[3:]})?+" for word in words.split())


def _offset_seconds(text: str) -> float:
    digits = text.lstrip("+-zutcZUTC").replace(":", "").ljust(4, "0")
    return (int(digits[:2]) * 3600 + int(digits[2:]) * 60) * (-1 if text[0] == "-" else 1)


# Each directive's field, its pattern and its reader. Digits are never given back to a later field.
_FIELDS: dict[str, tuple[str, str, Callable[[str], float]]] = {
    "%Y": ("year", r"\d{1,4}+", int),
    "%y": ("year", r"\d{1,2}+", lambda text: int(text) + (1900 if int(text) > 68 else 2000)),
    "%m": ("month", r"\d{1,2}+", int),
    "%b": ("month", _names(_MONTHS), lambda text: _MONTH_NUMBERS[text[:3].lower()]),
    "%d": ("day", r"\d{1,2}+", int),
    "%j": ("day of year", r"\d{1,3}+", int),
    "%a": ("weekday", _names(_DAYS), len),
    "%H": ("hour", r"\d{1,2}+", int),
    "%I": ("hour of twelve", r"\d{1,2}+", int),
    "%p": ("afternoon", "[ap]m", lambda text: text.lower() == "pm"),
    "%M": ("minute", r"\d{1,2}+", int),
    "%S": ("second", r"\d{1,2}+", int),
    "%OS": ("second", r"\d{1,2}+(?:\.\d*)?", float),
    "%z": ("offset", r"z|utc|[-+]\d\d(?::?\d\d)?", _offset_seconds),
    "%s": ("epoch", r"-?\d{1,12}+", int),
}


def parse_times(
    texts: np.ndarray, format: str, zone: datetime.tzinfo | None, whole: bool = False
) -> np.ndarray:
    """The instant that each text starts with, or NaT. Clock times are read in `zone`.

    With `whole`, nothing may follow it.

    >>> from rstyle.format.strptime import parse_times
    >>> parse_times(np.array(["5 Jan 2024", "35 Jan 2024"]), "%d %b %Y", None).astype("M8[D]")
    array(['2024-01-05',        'NaT'], dtype='datetime64[D]')
    """
    codes, distinct = pd.factorize(texts)
    return np.append(_parse_each(distinct, format, zone, whole), np.datetime64("NaT"))[codes]


def _parse_each(
    texts: np.ndarray, format: str, zone: datetime.tzinfo | None, whole: bool
) -> np.ndarray:
    pattern, directives = _compiled(format)
    found = np.full(len(texts), "NaT", dtype="M8[us]")
    for start in range(0, len(texts), _BLOCK_TEXTS):
        block = slice(start, start + _BLOCK_TEXTS)
        matches = list(map(pattern.fullmatch if whole else pattern.match, texts[block].tolist()))
        fields = {}
        for directive, column in zip(directives, zip(*map(re.Match.groups, filter(None, matches)))):
            name, _, read = _FIELDS[directive]
            value_of = {text: read(text) for text in set(column)}
            fields[name] = np.fromiter(map(value_of.__getitem__, column), np.float64, len(column))
        if fields:
            found[block][np.fromiter(map(bool, matches), bool)] = _instants(fields, zone)
    return found


def guess_times(
    texts: np.ndarray, zone: datetime.tzinfo | None, formats: Sequence[str] = TIME_FORMATS
) -> np.ndarray:
    """The texts in the format that fits the first of them, as in R.

    Among `TIME_FORMATS` each text takes its own, where R would drop the times of day.
    """
    first = np.flatnonzero([bool(text) for text in texts.tolist()])[:1]
    if tuple(formats) != TIME_FORMATS:
        fitting = (
            each for each in formats if not np.isnat(first_fit(texts[first], zone, [each])).any()
        )
        formats = list(itertools.islice(fitting, 1))
    found = first_fit(texts, zone, formats)
    if np.isnat(found[first]).any():
        raise RError(
            f"{texts[first[0]]!r} is not a date such as 2024-01-31; describe it with format="
        )
    return found


def first_fit(
    texts: np.ndarray, zone: datetime.tzinfo | None, formats: Sequence[str], whole: bool = False
) -> np.ndarray:
    """Each text in the first of the formats that fits it, or NaT."""
    codes, distinct = pd.factorize(texts)
    found = np.full(len(distinct) + 1, "NaT", dtype="M8[us]")
    left = np.flatnonzero(distinct != "")
    for format in formats:
        if not len(left):
            break
        times = _parse_each(distinct[left], format, zone, whole)
        # Or "25/12/2024" would be a day in the year 25.
        times[times < np.datetime64("1000")] = np.datetime64("NaT")
        found[left] = times
        left = left[np.isnat(times)]
    return found[codes]


@functools.lru_cache(maxsize=64)
def _compiled(format: str) -> tuple[re.Pattern[str], list[str]]:
    spelled_out = _DIRECTIVE.sub(lambda found: _SHORTHANDS.get(found[0], found[0]), format)
    pattern, directives = "", []
    for part in _DIRECTIVE.split(spelled_out):
        part = "%OS" if part.startswith("%OS") else _SYNONYMS.get(part, part)
        if part in _FIELDS:
            pattern += rf" *+((?i:{_FIELDS[part][1]}))"
            directives.append(part)
        elif part.isspace():
            pattern += r"\s*+"
        elif part.startswith("%") and part != "%%":
            raise RError(f"'format' has {part!r}, which cannot be read; known: {' '.join(_FIELDS)}")
        else:
            pattern += re.escape(part.replace("%%", "%"))
    return re.compile(pattern, re.ASCII), directives


def _instants(fields: dict[str, np.ndarray], zone: datetime.tzinfo | None) -> np.ndarray:
    if "epoch" in fields:
        return fields["epoch"].astype("M8[s]")
    zeros = np.zeros_like(next(iter(fields.values())))
    hour, minute, second = (fields.get(name, zeros) for name in ("hour", "minute", "second"))
    if (of_twelve := fields.get("hour of twelve")) is not None:
        hour = of_twelve % 12 + 12 * fields.get("afternoon", zeros)
        hour[(of_twelve < 1) | (of_twelve > 12)] = np.nan
    clock = clock_time(_days(fields, zeros), hour, minute, second)
    if "offset" in fields:
        return clock - fields["offset"].astype("m8[s]")
    return instants_at(clock, zone)


def _days(fields: dict[str, np.ndarray], zeros: np.ndarray) -> np.ndarray:
    """What the format leaves out is today's, as in R, but a month needs its day."""
    today = datetime.date.today()
    year = fields.get("year", zeros + today.year)
    if "day of year" in fields:
        first = calendar_day(year, zeros + 1, zeros + 1)
        days = first + (fields["day of year"] - 1).astype("m8[D]")
        return np.where(days.astype("M8[Y]") == first.astype("M8[Y]"), days, np.datetime64("NaT"))
    day = fields.get("day", zeros + (np.nan if "month" in fields else today.day))
    return calendar_day(year, fields.get("month", zeros + today.month), day)


def calendar_day(year: np.ndarray, month: np.ndarray, day: np.ndarray) -> np.ndarray:
    """The dates with these numbers, or NaT where there is no such day."""
    months = np.where((month >= 1) & (month <= 12), (year - 1970) * 12 + month - 1, np.nan)
    days = months.astype("M8[M]").astype("M8[D]") + (day - 1).astype("m8[D]")
    return np.where(days.astype("M8[M]") == months.astype("M8[M]"), days, np.datetime64("NaT"))


def clock_time(
    days: np.ndarray, hour: np.ndarray, minute: np.ndarray, second: np.ndarray
) -> np.ndarray:
    """The times on those days, or NaT where no clock shows them. 24:00 ends a day."""
    seconds = hour * 3600 + minute * 60 + second
    is_valid = (np.minimum(np.minimum(hour, minute), second) >= 0) & (minute < 60) & (second < 62)
    is_valid &= (hour < 24) | (seconds == 86400)
    return days + np.where(is_valid, np.rint(seconds * 1e6), np.nan).astype("m8[us]")
