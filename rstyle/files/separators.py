"""Noticing that a file's fields are separated by something other than `sep`."""

import csv
import re

from rstyle.errors import RError
from rstyle.files.conversion import number_pattern
from rstyle.files.records import Dialect

_CANDIDATES = {";": "semicolons", "\t": "tabs", "|": "bars", ",": "commas", "": "white space"}
_SAMPLE_CHARACTERS = 50_000
_SAMPLE_LINES = 20
_DIGITS = re.compile(r"\s*[-+]?[\d.,]*\d([eE][-+]?\d+)?\s*")
_EMPTY_CELL = re.compile(r"\t(?<=[\t\n]\t)")
_HINT = re.compile(r'"?sep=(.)"?\W*', re.IGNORECASE)

Rows = list[list[str]]


def check_separator(text: str, dialect: Dialect, dec: str, header: bool) -> None:
    """Refuse a `sep` that would glue the columns together, and name the one that would not."""
    lines = _sample(text, dialect)
    if not lines or dialect.sep == "\n":
        return
    if hint := _HINT.fullmatch(lines[0]):
        raise RError(
            f"the first line is Excel's note of the separator; pass skip=1, sep={hint[1]!r}"
        )
    given = _rows(lines, dialect.sep)
    for sep, name in _CANDIDATES.items():
        if sep == dialect.sep or sep not in lines[-1]:
            continue
        if sep == dec and (len(given[-1]) > 1 or number_pattern(dec, "").fullmatch(lines[-1])):
            continue
        is_narrower = sep == "\t" and not dialect.sep
        if (
            _tabs_align(lines, given)
            if is_narrower
            else _splits_better(_rows(lines, sep), given, sep, header)
        ):
            remedy = f"sep={sep!r}"
            if sep == ";" and any(re.search(r"\d,\d", line) for line in lines):
                remedy += ", and dec=',' for decimal commas, as read_csv2 does"
            elif sep == "," and _DIGITS.fullmatch(lines[-1]):
                remedy += ", or dec=',' if they are decimal commas"
            raise RError(
                f"the fields seem to be separated by {name}, as in {lines[-1][:60]!r}; "
                f"pass {remedy} (sep='\\n' keeps each line whole)"
            )


def _sample(text: str, dialect: Dialect) -> list[str]:
    lines = text[:_SAMPLE_CHARACTERS].split("\n")
    if len(text) > _SAMPLE_CHARACTERS and len(lines) > 1:
        lines.pop()
    lines = [line for line in lines[: 5 * _SAMPLE_LINES] if line.strip(" \t,;")][:_SAMPLE_LINES]
    if not dialect.sep and "\t" in text and (gap := _EMPTY_CELL.search(text)):
        start = text.rfind("\n", 0, gap.start() + 1) + 1
        lines.append(text[start : start + _SAMPLE_CHARACTERS].partition("\n")[0])
    if dialect.sep.strip():  # Tabs beside the separator are padding.
        lines = [dialect.sep.join(map(str.strip, line.split(dialect.sep))) for line in lines]
    if dialect.comment_char:
        lines = [line.partition(dialect.comment_char)[0] for line in lines]
    return [line for line in lines if line.strip(" \t,;")]


def _rows(lines: list[str], sep: str) -> Rows:
    if not sep:
        lines = [re.sub(r"(?<!\S)'[^']*'", "_", line).replace("\t", " ").strip() for line in lines]
    return list(csv.reader(lines, delimiter=sep or " ", skipinitialspace=sep != " "))


def _tabs_align(lines: list[str], given: Rows) -> bool:
    """Whether tabs alone make even rows, which empty cells or spaces within cells do not."""
    is_even = len({line.count("\t") for line in lines}) == 1
    # A title in the first cell, with tabs after it, is another matter.
    widths = {len(row) for row, line in zip(given, lines) if "\t" in line.rstrip()}
    return is_even and len(widths) > 1


def _splits_better(rows: Rows, given: Rows, sep: str, header: bool) -> bool:
    """Whether `rows`, split at `sep`, look more like a table than the `given` rows do."""
    width = len(rows[-1])
    regular = [row for row in rows if len(row) == width]
    if width < 2 or len(regular) <= len(rows) / 2:
        return False
    given_widths = {len(row) for row in given}
    is_glued = given_widths == {1}
    if len(regular) == len(rows) and sep:
        # Commas in every line may be decimal commas, and other marks may be in a column of lists.
        is_spaced = all(field.endswith(sep) for row in given for field in row[:-1])
        if is_spaced or (header and len(given[0]) < width):
            return True
        if len(given_widths) > 1 and sep != ",":
            return True
    # Otherwise only numbers are evidence enough: those that this split sets free.
    has_numbers = any(all(map(_DIGITS.fullmatch, column)) for column in zip(*regular[1:]))
    if sep in ("", ","):
        return has_numbers and is_glued and (len(regular[0]) == len(rows[0]) or width > 2)
    return has_numbers and (is_glued or len(given[0]) == 1 or len(regular) == len(rows))
