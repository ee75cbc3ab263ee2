"""From the text of a column's cells to logicals, numbers, dates or text, by R's rules."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy as np
import pandas as pd

from rstyle.errors import RError, warn
from rstyle.files.times import parse_dates, parse_times
from rstyle.format.cells import Kind
from rstyle.format.nan import mark_undefined
from rstyle.objects.convert import as_vector
from rstyle.objects.distinct import coded
from rstyle.objects.storage import LARGEST_EXACT, LONGEST, coerce, text_array
from rstyle.objects.vector import Vector

NUMBER_LIKE = re.compile(r"(?=\D*\d)[\d\WeE]+")
"""Text that may be a number in some notation."""

_LOGICALS = {"T", "F", "TRUE", "FALSE"}
_INTEGER = re.compile(r"\s*[-+]?[0-9]+\s*", re.ASCII)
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
        whole = f"(?:[1-9][0-9]{{0,2}}(?:[{_thousands_marks(thousands)}][0-9]{{3}})+|{whole})"
    decimal = f"(?:{whole}(?:{point}[0-9]*+)?|{point}[0-9]++)(?:[eE][-+]?[0-9]++)?"
    special = "0[xX][0-9a-fA-F]{1,200}|(?i:inf|infinity|nan)"
    return re.compile(rf"\s*+[-+]?(?:{decimal}|{special})\s*", re.ASCII)


def _thousands_marks(thousands: str) -> str:
    return " \xa0\u202f" if thousands.isspace() else re.escape(thousands)


def normalise_number(text: str) -> str:
    """A number's text without typographers' or accountants' ways of writing it.

    >>> from rstyle.files.type_convert import normalise_number
    >>> normalise_number("(12.5)"), normalise_number("\N{MINUS SIGN}3")
    ('-12.5', '-3')
    """
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").strip()
    negative = _ACCOUNTANTS_MINUS.fullmatch(text)
    return f"-{negative[1] or negative[2]}" if negative else text


class TextColumn(NamedTuple):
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
        return cls(texts, codes.astype(np.min_scalar_type(-1 - len(texts))))

    @classmethod
    def joined(cls, parts: Sequence["TextColumn"]) -> "TextColumn":
        """One column from consecutive parts of it."""
        whole = cls.of([text for part in parts for text in part.texts], frozenset())
        starts = np.cumsum([len(part.texts) for part in parts[:-1]], dtype=np.intp)
        codes = [
            np.insert(own, len(own), -1)[part.codes]
            for part, own in zip(parts, np.split(whole.codes, starts))
        ]
        return cls(whole.texts, np.concatenate(codes))

    def spread(self, values: np.ndarray, kind: Kind) -> Vector:
        """The column in which each distinct text is replaced by its entry in `values`."""
        return Vector(values, kind).at(self.codes)

    def as_text(self) -> Vector:
        """The cells as they were written."""
        return self.spread(text_array(self.texts), "character")


def inferred(column: TextColumn, notation: Notation, quiet: bool = False) -> Vector:
    """The column as the first of logical, integer, double and text that holds all of its cells."""
    written = list(filter(str.strip, column.texts))
    if not written or (notation.tryLogical and _LOGICALS.issuperset(written)):
        return _logicals(column)
    if not all(map(notation.number.fullmatch, written)):
        return column.as_text()
    if notation.numerals == "allow.loss":
        return _exact_numbers(_standardised(column, notation), column, quiet)
    if long := next(filter(_loses_digits, written), None):
        if notation.numerals == "no.loss":
            return column.as_text()
        warn(f"accuracy loss in conversion from {long!r} to numeric")
    return _numbers(_standardised(column, notation))


def declared(column: TextColumn, class_: str, notation: Notation, declaration: str) -> Vector:
    """The column as a class that `colClasses` may name. Errors cite the `declaration`."""
    if class_ in ("character", "factor"):
        return column.as_text()
    if class_ in ("Date", "POSIXct"):
        parse = parse_dates if class_ == "Date" else parse_times
        return parse(column.texts, declaration).at(column.codes)
    column = TextColumn(list(map(normalise_number, column.texts)), column.codes)
    written = list(filter(None, column.texts))
    if class_ == "logical":
        wrong = [text for text in written if text.upper() not in _LOGICALS]
    else:
        wrong = [text for text in written if not notation.number.fullmatch(text)]
    if wrong:
        raise RError(
            f"{declaration}, but found {wrong[0]!r}; if that means missing, add it to na_strings"
        )
    if class_ == "logical":
        return _logicals(column)
    column = _standardised(column, notation)
    if class_ != "integer":
        return column.spread(_doubles(column), "double")
    if (integers := _integers(column)) is None:
        raise RError(f"{declaration}, but found a fraction, an exponent or too many digits")
    return integers


def _logicals(column: TextColumn) -> Vector:
    truth = [text[0] in "Tt" if text.strip() else np.nan for text in column.texts]
    return column.spread(np.array(truth, dtype=np.float64), "logical")


def _standardised(column: TextColumn, notation: Notation) -> TextColumn:
    """A column of numbers with decimal points, and no marks between thousands."""
    texts = column.texts
    if notation.thousands:
        texts = [re.sub(f"[{_thousands_marks(notation.thousands)}]", "", text) for text in texts]
    if notation.dec != ".":
        texts = [text.replace(notation.dec, ".") for text in texts]
    return TextColumn(texts, column.codes)


def _doubles(column: TextColumn) -> np.ndarray:
    """The value of each distinct text."""
    try:
        return mark_undefined(np.fromiter(map(float, column.texts), np.float64, len(column.texts)))
    except ValueError:  # A blank or a hexadecimal.
        return coerce(text_array(column.texts), "character", "double")


def _is_whole(column: TextColumn) -> bool:
    return all(map(_INTEGER.fullmatch, filter(str.strip, column.texts)))


def _numbers(column: TextColumn) -> Vector:
    """R's reading: integers if all are written as such and fit in 32 bits, or else doubles.

    To R, a number with a blank after it is not written as an integer.
    """
    values = _doubles(column)
    is_whole = _is_whole(column) and all(x[-1].isdigit() for x in filter(str.strip, column.texts))
    fits = is_whole and not (np.abs(values) > LONGEST).any()
    return column.spread(values, "integer" if fits else "double")


def _integers(column: TextColumn) -> Vector | None:
    """The column as exact integers, or None unless all of its cells are so and fit in 64 bits."""
    if not _is_whole(column):
        return None
    whole = [Decimal(text) if text.strip() else None for text in column.texts]
    if any(number is not None and abs(number) >= 2**63 for number in whole):
        return None
    distinct = pd.array([None if number is None else int(number) for number in whole], "Int64")
    return as_vector(distinct.take(column.codes, allow_fill=True))


def _exact_numbers(column: TextColumn, original: TextColumn, quiet: bool) -> Vector:
    """As `_numbers`, but whole numbers that a double would round are identifiers, kept exact."""
    numbers = _numbers(column)
    if not (np.abs(numbers.values) >= LARGEST_EXACT).any() or not _is_whole(column):
        return numbers
    if (integers := _integers(column)) is not None:
        return integers
    rounded = (text for text in filter(str.strip, column.texts) if Decimal(text) != float(text))
    if (long := next(rounded, None)) is None:
        return numbers
    if not quiet:
        warn(
            f"{long[:40]} has too many digits for a number, so its column is read as text; "
            'to round it as R does, declare the column "numeric" in colClasses'
        )
    return original.as_text()


def _loses_digits(text: str) -> bool:
    digits = re.sub(r"[eE].*|\D", "", text).lstrip("0")
    return len(digits) > 16 or int(digits or 0) > LARGEST_EXACT
