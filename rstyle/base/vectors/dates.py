"""Dates: reading them, writing them and stepping through them."""

import datetime
import re
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import (
    allowed_length,
    as_kind,
    borrowed,
    number,
    present,
    text_vector,
)
from rstyle.errors import RError
from rstyle.objects import Vector, as_vector
from rstyle.objects.storage import coerce

_STEP = re.compile(r"(-?\d+ )?(day|week|month|quarter|year)s?")
_DAYS_AND_MONTHS = {
    "day": (1, 0),
    "week": (7, 0),
    "month": (0, 1),
    "quarter": (0, 3),
    "year": (0, 12),
}
_SHORTHANDS = {"%F": "%Y-%m-%d", "%D": "%m/%d/%y", "%T": "%H:%M:%S"}


def as_Date(
    x: Any,
    format: str | None = None,
    tryFormats: Any = ("%Y-%m-%d", "%Y/%m/%d"),
    *,
    origin: Any = "1970-01-01",
) -> Vector:
    """Dates from text, or from days since `origin`. Text that does not fit the format is NA.

    >>> as_Date("31/01/2024", format="%d/%m/%Y") + 1
    [1] "2024-02-01"
    """
    cells = as_vector(x)
    if cells.kind == "character":
        format = format or _first_fitting(cells.values, list(as_vector(tryFormats)))
        cells = cells.with_values(_parsed(cells.values, format))
    elif cells.kind != "date":
        cells = cells.with_values(as_kind(cells, "double") + _day(as_Date(origin), "origin"))
    return Vector(coerce(as_kind(cells, "double"), "double", "date"), "date", cells.names)


def Sys_Date() -> Vector:
    """Today's date.

    >>> class_(Sys_Date())
    [1] "Date"
    """
    return as_Date(datetime.date.today())


def Sys_time() -> Vector:
    """The local date and time. The difference of two is in days.

    >>> as_Date(Sys_time()) <= Sys_Date()
    [1] TRUE
    """
    return as_vector(datetime.datetime.now())


def weekdays(x: Any, abbreviate: bool = False) -> Vector:
    """The day of the week of each date.

    >>> weekdays(as_Date("2024-02-29"))
    [1] "Thursday"
    """
    return written_dates(x, "%a" if abbreviate else "%A")


def months(x: Any, abbreviate: bool = False) -> Vector:
    """The month of each date.

    >>> months(as_Date("2024-02-29"))
    [1] "February"
    """
    return written_dates(x, "%b" if abbreviate else "%B")


def is_date(x: Any) -> bool:
    """Whether `x` is a date or a vector of them."""
    return type(x) not in (int, float) and getattr(borrowed(x), "kind", None) == "date"


def written_dates(x: Any, format: str) -> Vector:
    """Dates as text in a `strftime` format."""
    if not is_date(x):
        raise RError("'x' must hold dates; convert with as_Date")
    dates = as_vector(x)
    codes, distinct = pd.factorize(dates.values)
    texts = text_vector([*pd.DatetimeIndex(distinct).strftime(format), None]).values
    return Vector(texts[codes], "character", dates.names)


def date_sequence(first: Any, last: Any, by: Any, size: int | None) -> Vector:
    """`seq` from a date, in steps of days or of a unit such as "2 months"."""
    start = _day(first, "from_")
    if last is None and size is None:
        raise RError("a sequence of dates needs 'to' or 'length_out'")
    if by is None and last is not None and size is not None:
        return as_Date(np.linspace(start, _day(last, "to"), size))
    days, months = _step(1 if by is None else by)
    if size is not None:
        return as_Date(_steps_from(start, days, months, size))
    span = _day(last, "to") - start
    if span * (days + months) < 0 or not days + months:
        raise RError("wrong sign in 'by': its steps never lead from 'from_' to 'to'")
    terms = _steps_from(start, days, months, allowed_length(span / (days + 28 * months) + 1))
    return as_Date(terms[np.abs(terms - start) <= abs(span)])


def _day(date: Any, argument: str) -> float:
    return number(as_kind(as_Date(date), "double"), argument)


def _step(by: Any) -> tuple[float, int]:
    if not isinstance(by, str):
        return number(by, "by"), 0
    if not (match := _STEP.fullmatch(by)):
        raise RError(f"'by' must be a number of days or a step such as '2 weeks', not {by!r}")
    days, months = _DAYS_AND_MONTHS[match[2]]
    return days * int(match[1] or 1), months * int(match[1] or 1)


def _steps_from(start: float, days: float, months: int, size: int) -> np.ndarray:
    """The 31st of a shorter month runs over into the next, as in R."""
    month = np.datetime64(int(start), "D").astype("datetime64[M]")
    firsts = (month + np.arange(size) * months).astype("datetime64[D]").astype(np.float64)
    return start + (firsts - firsts[:1]) + np.arange(size) * days


def _first_fitting(texts: np.ndarray, formats: list[str]) -> str:
    example = next((text for text in present(texts) if text), None)
    for format in formats:
        if example is None or not np.isnat(_parsed(np.array([example], dtype=object), format)[0]):
            return format
    raise RError(f"{example!r} is not a date such as 2024-01-31; describe it with format=")


def _parsed(texts: np.ndarray, format: str) -> np.ndarray:
    for shorthand, spelled_out in _SHORTHANDS.items():
        format = format.replace(shorthand, spelled_out)
    try:
        return pd.to_datetime(texts, format=format, exact=False, errors="coerce").to_numpy()
    except ValueError as error:
        raise RError(f"'format' cannot be used: {error}") from None
