"""Why a column of numbers has come out as text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from rstyle.errors import RError, warn
from rstyle.files.conversion import Notation, TextColumn, number_pattern, plainly_spelled
from rstyle.files.layout import Layout
from rstyle.files.records import FIELD_END
from rstyle.files.row_checks import HEADING_ROWS, TOTAL

_SAMPLE = 200
_FEW_WORDS = 5
_MISSING = re.compile(r"\s*([-?.*]+|#.*|n\.?/?a\.?|n\.?d\.?|none|null|missing|unknown)\s*", re.I)
_WITH_UNIT = re.compile(r"[-+]?[$€£¥]\s?[-+]?[\d.,]+|[-+]?[\d.,]+\s?[%$€£¥]")


@dataclass(frozen=True)
class _Mixture:
    """A column of text in which some cells are numbers, however they are written."""

    name: str
    column: TextColumn
    numbers: np.ndarray  # The rows that hold a number in the table's own notation,
    others: np.ndarray  # and those that hold anything else but a blank.

    def text(self, row: int) -> str:
        return self.column.texts[self.column.codes[row]]

    def other_texts(self) -> list[str]:
        return [
            self.column.texts[code]
            for code in dict.fromkeys(self.column.codes[self.others].tolist())
        ]

    @property
    def keeping(self) -> str:
        return f"to keep the text, pass colClasses={{{self.name!r}: 'character'}}"


def check_text_columns(
    columns: Iterable[tuple[str, TextColumn]],
    layout: Layout,
    notation: Notation,
    header: bool | None,
) -> None:
    """Refuse numbers that are text for want of an argument, and warn of stray words among them."""
    mixtures = [
        _mixture(name, column, notation) for name, column in columns if _has_numbers(column)
    ]
    if _check_headings(mixtures, layout, notation, header):
        return
    for mixture in mixtures:
        _refuse_other_notation(mixture, layout, notation)
        _refuse_footer(mixture, layout)
    for mixture in mixtures:
        _warn_of_words(mixture, layout)


def _has_numbers(column: TextColumn) -> bool:
    """A quick look that spares most columns of plain text the close one."""
    sample = column.texts[:: len(column.texts) // _SAMPLE + 1]
    return any(map(re.compile(r"(?=\D*\d)[\d\WeE]+").fullmatch, sample))


def _mixture(name: str, column: TextColumn, notation: Notation) -> _Mixture:
    number = notation.number.fullmatch
    sorts = [1 if number(text) else 2 if text.strip() else 0 for text in column.texts]
    by_row = np.array([*sorts, 0], dtype=np.int8)[column.codes]
    return _Mixture(name, column, np.flatnonzero(by_row == 1), np.flatnonzero(by_row == 2))


def _check_headings(
    mixtures: list[_Mixture], layout: Layout, notation: Notation, header: bool | None
) -> bool:
    """Look for a row of words with only numbers below it; true if it is to stay there."""
    for mixture in mixtures:
        if not len(mixture.others) or (row := int(mixture.others[-1])) >= HEADING_ROWS:
            continue
        word, below = mixture.text(row), int((mixture.numbers > row).sum())
        if (
            below <= row
            or _notation_of([word], notation)
            or not _is_heading(layout.rows[row], word, notation)
        ):
            continue
        line = layout.line_number(row)
        found = f"line {line} has {word!r} above the numbers of column {mixture.name!r}"
        if layout.header is None and row == 0:
            if header is False:
                warn(f"{found}, so they are read as text; if it names them, pass header=True")
                return True
            raise RError(f"{found}; if it names them, pass header=True; {mixture.keeping}")
        raise RError(
            f"{found}. If that line is the header, pass skip={line - 1}, header=True; if it holds "
            f"units, pass skip={line}, header=False and col_names; if it is data that are "
            f"missing, pass na_strings={['NA', word]}; {mixture.keeping}"
        )
    return False


def _is_heading(row: str, word: str, notation: Notation) -> bool:
    """Whether a row with `word` where a number belongs is more than data with a gap."""
    cells = [cell for cell in row.split(FIELD_END) if cell]
    if any(map(notation.number.fullmatch, cells)):
        return False
    return not _MISSING.fullmatch(word) or (
        FIELD_END in row and all(map(_MISSING.fullmatch, cells))
    )


def _notation_of(texts: list[str], notation: Notation) -> list[str]:
    """The arguments, for each reading that there is, under which all of `texts` are numbers."""
    readings = [(notation.dec, ""), (",", ""), (".", "")]
    readings += [(".", ","), (",", "."), (notation.dec, " "), (",", " "), (notation.dec, "'")]
    found: dict[str, str] = {}
    for dec, thousands in readings:
        number = number_pattern(dec, thousands).fullmatch
        if dec not in found and all(number(plainly_spelled(text)) for text in texts):
            arguments = [f"dec={dec!r}"] * (dec != notation.dec)
            arguments += [f"thousands={thousands!r}"] * bool(thousands)
            if not all(map(number, texts)):
                arguments.append("colClasses='numeric' for that column")
            found[dec] = ", ".join(arguments)
            if (dec, thousands) == readings[0]:
                break
    return list(found.values())


def _refuse_other_notation(mixture: _Mixture, layout: Layout, notation: Notation) -> None:
    odd = [text for text in mixture.other_texts() if not _MISSING.fullmatch(text)]
    if odd and (remedies := _notation_of(odd, notation)):
        row = next(int(row) for row in mixture.others if mixture.text(row) == odd[0])
        raise RError(
            f"column {mixture.name!r} has numbers such as {odd[0]!r} "
            f"(line {layout.line_number(row)}); to read them, pass {' or '.join(remedies)}; "
            f"{mixture.keeping}"
        )


def _refuse_footer(mixture: _Mixture, layout: Layout) -> None:
    if (
        not len(mixture.numbers)
        or not len(mixture.others)
        or mixture.others[0] < mixture.numbers[-1]
    ):
        return
    row = int(mixture.others[0])
    word = mixture.text(row)
    stands_alone = layout.width > 1 and layout.rows[row].rstrip(FIELD_END) == word
    if TOTAL.fullmatch(word) or (stands_alone and not _MISSING.fullmatch(word)):
        raise RError(
            f"line {layout.line_number(row)} has {word!r} below the numbers of column "
            f"{mixture.name!r}; to leave out such a footer, pass nrows={row}; {mixture.keeping}"
        )


def _warn_of_words(mixture: _Mixture, layout: Layout) -> None:
    """R's answer stands, since only the user knows whether a word means that a value is missing."""
    words = mixture.other_texts()
    if not words:
        return
    if all(map(_WITH_UNIT.fullmatch, words)):
        remedy = "remove the sign with gsub and convert with as_numeric"
    elif len(mixture.numbers) and (
        all(map(_MISSING.fullmatch, words))
        or len(mixture.numbers) >= (2 if len(words) <= _FEW_WORDS else 9) * len(mixture.others)
    ):
        remedy = f"if that means missing, pass na_strings={['NA', *words[:_FEW_WORDS]]}"
    else:
        return
    line = layout.line_number(int(mixture.others[0]))
    warn(
        f"column {mixture.name!r} is read as text, since line {line} has {words[0]!r} where a "
        f"number is expected; {remedy}; {mixture.keeping}"
    )
