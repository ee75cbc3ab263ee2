"""Noticing that a file's fields are separated by something other than `sep`."""

import csv
import re

from rstyle.files.records import Dialect

_CANDIDATES = {";": "semicolons", "|": "bars", "\t": "tabs", ",": "commas", "": "white space"}
_SAMPLE_LINES = 20
_LONGEST_LINE = 100_000
_NUMBER = re.compile(r"\s*[-+]?[\d.,]*\d([eE][-+]?\d+)?\s*")


def separator_hint(text: str, dialect: Dialect, dec: str) -> str | None:
    """Advice, if another separator makes a table of the start of `text` where `sep` does not."""
    lines = [line[:_LONGEST_LINE] for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]]
    if dialect.comment_char:
        lines = [line.partition(dialect.comment_char)[0] for line in lines]
    lines = [re.sub(r"(?<=[,;|]) +", "", line) for line in lines if line.strip(" \t,;")]
    if not lines or dialect.sep == "\n":
        return None
    is_unsplit = len(_fields(lines[0], dialect.sep)) == 1
    for sep, name in _CANDIDATES.items():
        # Commas and white space are common within cells, so they need more evidence.
        if sep != dialect.sep and (is_unsplit or sep in (";", "|")) and _is_table(lines, sep, dec):
            has_decimal_commas = sep == ";" and re.search(r"\d,\d", "".join(lines))
            return (
                f"the fields seem to be separated by {name}, as in {lines[-1][:60]!r}; if so, "
                f"pass sep={sep!r}" + (", dec=','" if has_decimal_commas else "")
            )
    return None


def _fields(line: str, sep: str) -> list[str]:
    spaced = line if sep else " ".join(line.split())
    return next(csv.reader([spaced], delimiter=sep or " "), [])


def _is_table(lines: list[str], sep: str, dec: str) -> bool:
    """Whether `sep` splits the later lines evenly, under a header or with a column of numbers."""
    first, *rows = (_fields(line, sep) for line in (lines[0], *lines[len(lines) // 2 :]))
    widths = set(map(len, rows))
    if len(widths) > 1 or widths == {1} or (sep == dec and _NUMBER.fullmatch(lines[0])):
        return False
    has_header = widths == {len(first)}
    has_numbers = any(all(map(_NUMBER.fullmatch, column)) for column in zip(*rows))
    if not sep:
        return has_header and has_numbers
    return has_header or (has_numbers and sep != dec and max(widths) > 2)
