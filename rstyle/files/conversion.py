"""From the text of a column's cells to logicals, numbers, dates or text, by R's rules."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rstyle.errors import RError, warn
from rstyle.format.cells import Kind
from rstyle.format.nan import mark_undefined
from rstyle.objects.distinct import coded
from rstyle.objects.storage import LONGEST, coerce, take_cells, text_array
from rstyle.objects.vector import Vector

_LOGICALS = {"T", "F", "TRUE", "FALSE"}
_INTEGER = re.compile(r"\s*[-+]?[0-9]+", re.ASCII)
_ACCOUNTANTS_MINUS = re.compile(r"\((.+)\)|(.+)-")


@dataclass(frozen=True)
class Notation:
    """The arguments of `read_table` that say how values are written."""

    dec: str
    thousands: str
    na_strings: frozenset[str]
    numerals: str
    tryLogical: bool

    def __post_init__(self) -> None:
        if not isinstance(self.dec, str) or len(self.dec) != 1:
            raise RError(f"invalid 'dec' value: it must be one character, not {self.dec!r}")
        if (
            not isinstance(self.thousands, str)
            or len(self.thousands) > 1
            or self.thousands == self.dec
        ):
            raise RError("invalid 'thousands' value: it must be one character other than 'dec'")

    @property
    def number(self) -> re.Pattern[str]:
        """The pattern of one number."""
        return number_pattern(self.dec, self.thousands)


@functools.cache
def number_pattern(dec: str, thousands: str) -> re.Pattern[str]:
    """The pattern of a number with this decimal mark and, if it likes, this mark for thousands."""
    point, whole = re.escape(dec), "[0-9]++"
    if thousands:
        whole = f"(?:[1-9][0-9]{{0,2}}(?:[{_marks(thousands)}][0-9]{{3}})+|{whole})"
    decimal = f"(?:{whole}(?:{point}[0-9]*+)?|{point}[0-9]++)(?:[eE][-+]?[0-9]++)?"
    special = "0[xX][0-9a-fA-F]{1,200}|(?i:inf|infinity|nan)"
    return re.compile(rf"\s*+[-+]?(?:{decimal}|{special})\s*", re.ASCII)


def _marks(thousands: str) -> str:
    return " \xa0\u202f" if thousands.isspace() else re.escape(thousands)


def plainly_spelled(text: str) -> str:
    """A number's text without typographers' or accountants' ways of writing it.

    >>> plainly_spelled("(12.5)"), plainly_spelled("\N{MINUS SIGN}3")
    ('-12.5', '-3')
    """
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").strip()
    negative = _ACCOUNTANTS_MINUS.fullmatch(text)
    return f"-{negative[1] or negative[2]}" if negative else text


@dataclass(frozen=True)
class TextColumn:
    """A column's distinct texts, and for each row the position of its own, or -1 for NA."""

    texts: list[str]
    codes: np.ndarray

    @classmethod
    def of(cls, cells: Sequence[str] | np.ndarray, na_strings: frozenset[str]) -> "TextColumn":
        """The column with these cells, in which `na_strings` are NA."""
        codes, found = coded(np.asarray(cells, dtype=object))
        texts = found.tolist()
        if not na_strings.isdisjoint(texts):
            known = np.array([text not in na_strings for text in texts])
            codes, texts = np.where(known, known.cumsum() - 1, -1)[codes], found[known].tolist()
        return cls(texts, codes)

    def spread(self, values: np.ndarray, kind: Kind) -> Vector:
        """The column in which each distinct text is replaced by its entry in `values`."""
        return Vector(take_cells(values, kind, self.codes), kind)

    def as_text(self) -> Vector:
        """The cells as they were written."""
        return self.spread(text_array(self.texts), "character")


def inferred(column: TextColumn, notation: Notation) -> Vector:
    """The column as the first of logical, integer, double and text that holds all of its cells."""
    written = list(filter(str.strip, column.texts))
    if not written or (notation.tryLogical and _LOGICALS.issuperset(written)):
        return _logicals(column)
    if not all(map(notation.number.fullmatch, written)):
        return column.as_text()
    if notation.numerals != "allow.loss" and (long := next(filter(_loses_digits, written), None)):
        if notation.numerals == "no.loss":
            return column.as_text()
        warn(f"accuracy loss in conversion from {long!r} to numeric")
    return _numbers(column, notation)


def declared(column: TextColumn, class_: str, notation: Notation, name: str) -> Vector:
    """The column as one of the classes that `colClasses` may name."""
    if class_ in ("character", "factor"):
        return column.as_text()
    if class_ in ("Date", "POSIXct"):
        return _dates(column, name, whole_days=class_ == "Date")
    column = TextColumn(list(map(plainly_spelled, column.texts)), column.codes)
    written = list(filter(None, column.texts))
    if class_ == "logical":
        wrong = [text for text in written if text.upper() not in _LOGICALS]
    else:
        wrong = [text for text in written if not notation.number.fullmatch(text)]
    if wrong:
        raise RError(
            f"column {name!r} is declared {class_} in colClasses, but has {wrong[0]!r}; "
            "if that means missing, add it to na_strings"
        )
    if class_ == "logical":
        return _logicals(column)
    numbers = _numbers(column, notation)
    if class_ == "integer" and numbers.kind != "integer":
        raise RError(f'column {name!r} is declared integer in colClasses, but needs "numeric"')
    return Vector(numbers.values, "integer" if class_ == "integer" else "double")


def _logicals(column: TextColumn) -> Vector:
    truth = [text[0] in "Tt" if text.strip() else np.nan for text in column.texts]
    return column.spread(np.array(truth, dtype=np.float64), "logical")


def _numbers(column: TextColumn, notation: Notation) -> Vector:
    texts = column.texts
    if notation.thousands:
        texts = [re.sub(f"[{_marks(notation.thousands)}]", "", text) for text in texts]
    if notation.dec != ".":
        texts = [text.replace(notation.dec, ".") for text in texts]
    try:
        values = mark_undefined(np.fromiter(map(float, texts), np.float64, len(texts)))
    except ValueError:  # A blank or a hexadecimal.
        values = coerce(text_array(texts), "character", "double")
    is_whole = all(map(_INTEGER.fullmatch, filter(str.strip, texts)))
    fits = is_whole and not (np.abs(values) > LONGEST).any()
    return column.spread(values, "integer" if fits else "double")


def _loses_digits(text: str) -> bool:
    digits = re.sub(r"[eE].*|\D", "", text).lstrip("0")
    return len(digits) > 16 or int(digits or 0) > 2**53


def _dates(column: TextColumn, name: str, whole_days: bool) -> Vector:
    texts = [text.strip().replace("/", "-") for text in column.texts]
    moments = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
    for text, original, unread in zip(texts, column.texts, moments.isna()):
        if text and (unread or text.count("-") < 2):
            raise RError(f"column {name!r} has {original!r}, but a date must be written 2024-01-31")
    values = (
        moments.tz_localize(None)
        .to_numpy()
        .astype("datetime64[D]" if whole_days else "datetime64[s]")
    )
    return column.spread(values.astype("datetime64[s]"), "date")
