"""Cutting text into records and fields, with quotes, comments, padding and blank lines resolved.

Quoted fields are lifted out first. What is left has no exceptions, so whole-text string methods
can do the rest at the speed of C; then the quoted fields are put back.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, repeat

from rstyle.errors import RError

FIELD_END = "\x1f"
RECORD_END = "\x1e"
_LIFTED = "\x00"


@dataclass(frozen=True)
class Dialect:
    """The arguments of `read_table` that say how fields are written. No `sep` means white space."""

    sep: str
    quote: str
    comment_char: str
    strip_white: bool
    blank_lines_skip: bool

    def __post_init__(self) -> None:
        for name in ("sep", "comment_char"):
            value = getattr(self, name)
            if not isinstance(value, str) or len(value) > 1:
                raise RError(
                    f"invalid '{name}' value: it must be one character or \"\", not {value!r}"
                )
        if not isinstance(self.quote, str) or (self.sep and self.sep in self.quote):
            raise RError(f"invalid 'quote' value {self.quote!r}: give the quoting characters")

    @property
    def padding(self) -> str:
        """The characters that may stand idle around a field."""
        return " \t".replace(self.sep, "") if self.sep else " \t"

    @property
    def boundaries(self) -> str:
        """The characters that end a field."""
        return "\n" + (self.sep or " \t")


@dataclass(frozen=True)
class Records:
    """Records with `FIELD_END` between their fields, and where each was found."""

    texts: list[str]
    ordinals: Sequence[int]  # Each one's line number, but for line breaks within quotes.

    def line_number(self, position: int) -> int:
        """The line of the file on which the record at a position from 0 begins."""
        return self.ordinals[position] + sum(text.count("\n") for text in self.texts[:position])

    def fields(self, position: int) -> list[str]:
        """The fields of the record at a position from 0."""
        return self.texts[position].split(FIELD_END)


def split_records(text: str, dialect: Dialect, first_line: int) -> Records:
    r"""The records of `text`, whose first line has the number `first_line` in its file.

    >>> records = split_records('a, "b,c"\n\n1,2', Dialect(",", '"', "", True, True), 1)
    >>> records.fields(0), records.line_number(1)
    (['a', 'b,c'], 3)
    """
    _refuse_control_characters(text, dialect, first_line)
    skeleton, quoted = _lift_quoted(text.removesuffix("\n") + "\n", dialect)
    _refuse_open_quote(skeleton, quoted, dialect, first_line)
    lines = _mark_fields(skeleton, dialect).split("\n")[:-1]
    ordinals: Sequence[int] = range(first_line, first_line + len(lines))
    if dialect.blank_lines_skip:
        content = list(map(str.strip, lines, repeat(FIELD_END + " \t")))
        if "" in content:
            lines, ordinals = list(compress(lines, content)), list(compress(ordinals, content))
    return Records(_put_back(quoted, lines, dialect), ordinals)


def _refuse_control_characters(text: str, dialect: Dialect, first_line: int) -> None:
    for character in (_LIFTED, FIELD_END, RECORD_END):
        if character != dialect.sep and (at := text.find(character)) >= 0:
            line = first_line + text.count("\n", 0, at)
            raise RError(
                f"line {line} has the control character {character!r}; if the file is text, name "
                'its encoding, as in fileEncoding="UTF-16LE", or drop NULs with skipNul=True'
            )


def _lift_quoted(text: str, dialect: Dialect) -> tuple[str, list[str]]:
    """`text` without comments and with `_LIFTED` for each quoted field; and those fields."""
    pattern = "|".join(_quoted(mark, dialect) for mark in dialect.quote if mark in text)
    if dialect.comment_char and dialect.comment_char in text:
        comment = re.escape(dialect.comment_char) + ".*"
        text = re.sub(f"({pattern or '(?!)'})|{comment}", r"\1", text)
    if not pattern:
        return text, []
    pieces = re.split(f"({pattern})", text)
    return _LIFTED.join(pieces[::2]), pieces[1::2]


def _quoted(mark: str, dialect: Dialect) -> str:
    """The pattern of quoted text. A mark within a word, as in 5" or it's, is an ordinary letter."""
    mark, edges = re.escape(mark), re.escape(dialect.boundaries + dialect.padding)
    plain = f"[^{mark}]*+" if dialect.sep else rf"[^{mark}\\]*+"
    escaped = mark * 2 if dialect.sep else rf"{mark * 2}|\\[\s\S]"
    ends = edges + re.escape(dialect.comment_char)
    return f"{mark}(?<![^{edges}]{mark}){plain}(?:(?:{escaped}){plain})*+{mark}(?=[{ends}])"


def _refuse_open_quote(skeleton: str, quoted: list[str], dialect: Dialect, first_line: int) -> None:
    for mark in dialect.quote:
        opening = f"{re.escape(mark)}(?<![^{re.escape(dialect.boundaries)}].)"
        if mark in skeleton and (found := re.search(opening, skeleton)):
            before = skeleton[: found.start()]
            line = first_line + "".join([before, *quoted[: before.count(_LIFTED)]]).count("\n")
            raise RError(
                f"line {line} opens a quotation with {mark} that is not closed at the end of a "
                f"field; if that is ordinary text, pass quote={dialect.quote.replace(mark, '')!r}"
            )


def _mark_fields(skeleton: str, dialect: Dialect) -> str:
    if not dialect.sep:
        skeleton = skeleton.replace("\t", " ")
        while "  " in skeleton:
            skeleton = skeleton.replace("  ", " ")
        return _unpadded(skeleton, " ", "\n").replace(" ", FIELD_END)
    if dialect.strip_white:
        skeleton = _unpadded(skeleton, dialect.padding, dialect.boundaries)
    return skeleton if dialect.sep == "\n" else skeleton.replace(dialect.sep, FIELD_END)


def _unpadded(text: str, padding: str, boundaries: str) -> str:
    for boundary in boundaries:
        if any(
            pad in text and (pad + boundary in text or boundary + pad in text) for pad in padding
        ):
            text = boundary.join(map(str.strip, text.split(boundary), repeat(padding)))
    return text.lstrip(padding)


def _put_back(quoted: list[str], lines: list[str], dialect: Dialect) -> list[str]:
    if not quoted:
        return lines
    pieces = [""] * (2 * len(quoted) + 1)
    pieces[::2] = RECORD_END.join(lines).split(_LIFTED)
    unquote = _undouble if dialect.sep else _unescape
    pieces[1::2] = [unquote(each) if each[0] in (inner := each[1:-1]) else inner for each in quoted]
    return "".join(pieces).split(RECORD_END)


def _undouble(quoted: str) -> str:
    return quoted[1:-1].replace(quoted[0] * 2, quoted[0])


def _unescape(quoted: str) -> str:
    mark = re.escape(quoted[0])
    return re.sub(rf"[\\{mark}]({mark})", r"\1", quoted[1:-1])
