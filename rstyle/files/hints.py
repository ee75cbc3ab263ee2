"""Advice on a table that was read as R reads it, but probably not as its user meant.

These are guesses about content, so they only ever warn.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from rstyle.files.layout import Layout
from rstyle.files.type_convert import (
    NUMBER_LIKE,
    Notation,
    TextColumn,
    normalise_number,
    number_pattern,
)
from rstyle.objects.vector import Vector

_SAMPLE = 200
_FEW_WORDS = 5
_HEADING_ROWS = 20
_MISSING = re.compile(r"\s*([-?.*]+|#.*|n\.?/?a\.?|n\.?d\.?|none|null|missing|unknown)\s*", re.I)
_WITH_UNIT = re.compile(r"[-+]?[$€£¥]\s?[-+]?[\d.,]+|[-+]?[\d.,]+\s?[%$€£¥]")
_TOTAL = re.compile(r"(grand\s+)?(totals?|sum)\s*:?", re.IGNORECASE)


def header_hints(layout: Layout, notation: Notation) -> Iterator[str]:
    """Advice on a header that looks like a row of data."""
    names = layout.header or []
    is_odd = layout.has_row_names or any(notation.dec in name for name in names)
    if is_odd and all(map(notation.number.fullmatch, names)):
        yield "the column names are numbers; if that line is data, pass header=False and check sep"


def row_name_hints(layout: Layout, notation: Notation, sep: str) -> Iterator[str]:
    """Advice on row names, where a first line that is one field short has a likelier cause."""
    labels = [row[0] for row in layout.first_rows(_HEADING_ROWS)]
    are_numbers = all(map(notation.number.fullmatch, labels))
    # Between commas, bare whole numbers could be the halves of decimal commas.
    may_be_halves = sep == "," and not layout.has_quotes
    are_data = are_numbers and (may_be_halves or any(notation.dec in label for label in labels))
    if are_data or layout.lines[0] > layout.first_line + 1:
        yield (
            "the header is one field short, so the first column is taken for row names. If that "
            f"is right, pass row_names=1; if the line is a title, pass skip={layout.lines[0] - 1}; "
            "otherwise check sep and dec"
        )


def ends_with_totals(last_row: Iterable[str], columns: Iterable[Vector]) -> bool:
    """Whether the last row is labelled as a total, and does hold the sum of a column."""
    if not any(map(_TOTAL.fullmatch, last_row)):
        return False
    numeric = [x.values for x in columns if x.kind in ("integer", "double") and len(x) > 2]
    sums = ((np.nansum(x[:-1], dtype=np.float64), float(x[-1])) for x in numeric)
    return any(np.isclose(above, last, rtol=1e-3, atol=0) for above, last in sums)


def total_hints(layout: Layout, columns: Iterable[Vector]) -> Iterator[str]:
    """Advice on a last row of totals."""
    if ends_with_totals(layout.last_row(), columns):
        yield (
            f"line {layout.lines[-1]} seems to hold the totals of the rows above it; pass "
            f"nrows={len(layout) - 1} to leave it out, or nrows={len(layout)} to keep it"
        )


def may_be_numbers(texts: list[str], notation: Notation) -> bool:
    """Whether any of a column's first texts is a number, in this notation or in another."""
    likely = filter(NUMBER_LIKE.fullmatch, texts)
    return any(notation.number.fullmatch(x) or notation_remedy([x], notation) for x in likely)


def text_hints(name: str, column: TextColumn, layout: Layout, notation: Notation) -> Iterator[str]:
    """Advice on a column of numbers that has come out as text."""
    if not any(map(NUMBER_LIKE.fullmatch, column.texts[:: len(column.texts) // _SAMPLE + 1])):
        return
    is_number = [bool(notation.number.fullmatch(text)) for text in column.texts]
    is_word = [not number and bool(text.strip()) for number, text in zip(is_number, column.texts)]
    number_rows, word_rows = (
        np.flatnonzero(np.array([*flags, False])[column.codes]) for flags in (is_number, is_word)
    )
    words = [text for text, chosen in zip(column.texts, is_word) if chosen]
    if not words:
        return
    remedy = notation_remedy(words, notation)
    if remedy is None and _are_stray(words, len(word_rows), len(number_rows)):
        remedy = _stray_word_remedy(words, word_rows, number_rows, layout)
    if remedy is not None:
        yield (
            f"column {name!r} is read as text, since line {layout.lines[word_rows[0]]} has "
            f"{words[0]!r}; {remedy}; to keep the text, pass colClasses={{{name!r}: 'character'}}"
        )


def notation_remedy(words: list[str], notation: Notation) -> str | None:
    """The arguments under which all the words are numbers, for each such reading."""
    odd = [word for word in words if not _MISSING.fullmatch(word)]
    if not odd:
        return None
    if all(map(_WITH_UNIT.fullmatch, odd)):
        return "remove the sign with gsub and convert with as_numeric"
    readings = [(notation.dec, ""), (",", ""), (".", ""), (".", ","), (",", ".")]
    readings += [(notation.dec, " "), (",", " "), (notation.dec, "'")]
    found: dict[str, str] = {}
    for dec, thousands in readings:
        number = number_pattern(dec, thousands).fullmatch
        if dec not in found and all(number(normalise_number(word)) for word in odd):
            arguments = [f"dec={dec!r}"] * (dec != notation.dec)
            arguments += [f"thousands={thousands!r}"] * bool(thousands)
            arguments += ["colClasses='numeric' for it"] * (not all(map(number, odd)))
            found[dec] = ", ".join(arguments)
            if (dec, thousands) == readings[0]:
                break
    return f"to read numbers, pass {' or '.join(found.values())}" if found else None


def _are_stray(words: list[str], word_count: int, number_count: int) -> bool:
    if number_count and all(map(_MISSING.fullmatch, words)):
        return True
    numbers_for_each = 1 if len(words) == 1 else 2 if len(words) <= _FEW_WORDS else 9
    return number_count >= numbers_for_each * word_count


def _stray_word_remedy(
    words: list[str], word_rows: np.ndarray, number_rows: np.ndarray, layout: Layout
) -> str:
    remedy = f"if that means missing, pass na_strings={['NA', *words[:_FEW_WORDS]]}"
    if all(map(_MISSING.fullmatch, words)):
        return remedy
    if word_rows[0] > number_rows[-1]:
        return f"if that is a footer, pass nrows={word_rows[0]}; {remedy}"
    if word_rows[-1] > number_rows[0]:
        return remedy
    if layout.header is None and word_rows[-1] == 0:
        return f"if that names the column, pass header=True; {remedy}"
    line = layout.lines[word_rows[-1]]
    return (
        f"if line {line} is the header, pass skip={line - 1}, header=True; if it holds units, "
        f"pass skip={line}, header=False and col_names; {remedy}"
    )
