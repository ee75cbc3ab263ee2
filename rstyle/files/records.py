"""Cutting text into records and fields, with quotes, comments, padding and blank lines resolved.

In each block of text, quoted fields are first replaced by a placeholder. What is left has no
exceptions, so string methods can do the rest at the speed of C; then the fields are put back.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, compress, repeat
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError

FIELD_END = "\x1f"
RECORD_END = "\x1e"
_PLACEHOLDER = "\x00"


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


class Records(NamedTuple):
    """Records with `FIELD_END` between their fields, and the line on which each begins."""

    texts: list[str]
    lines: np.ndarray
    has_quotes: bool


def skip_lines(blocks: Iterable[str], count: int) -> Iterator[str]:
    """Blocks of whole lines, without the first `count` lines."""
    for block in blocks:
        if count:
            *skipped, block = block.split("\n", count)
            count -= len(skipped)
        if block:
            yield block


def split_records(blocks: Iterable[str], dialect: Dialect, first_line: int) -> Iterator[Records]:
    r"""The records in blocks of whole lines, the first of which has the number `first_line`.

    >>> from rstyle.files.records import Dialect, split_records
    >>> (records,) = split_records(['a, "b,c"\n\n1,2\n'], Dialect(",", '"', "", True, True), 1)
    >>> records.texts, records.lines.tolist()
    (['a\x1fb,c', '1\x1f2'], [1, 3])
    """
    text, unfinished = "", 0
    for block in chain(blocks, [""]):
        text += block
        # A long quotation is tried again only when the text has doubled, to keep the time linear.
        if not text or (block and len(text) < 2 * unfinished):
            continue
        _refuse_control_characters(text, dialect, first_line)
        skeleton, quoted = _extract_quoted(text, dialect)
        opening = _open_quote(skeleton, dialect)
        if opening:  # Its record waits for the next block.
            skeleton = skeleton[: skeleton.rfind("\n", 0, opening.end()) + 1]
            quoted = quoted[: skeleton.count(_PLACEHOLDER)]
        line_count = skeleton.count("\n") + "".join(quoted).count("\n")
        yield _records(skeleton, quoted, dialect, first_line, line_count)
        first_line += line_count
        text = text.split("\n", line_count)[-1] if opening else ""
        unfinished = len(text)
        if opening and not block:
            mark = opening[0][-1]
            raise RError(
                f"line {first_line} opens a quotation with {mark} that is not closed at the end of "
                f"a field; if that is ordinary text, pass quote={dialect.quote.replace(mark, '')!r}"
            )


def _records(
    skeleton: str, quoted: list[str], dialect: Dialect, first_line: int, line_count: int
) -> Records:
    texts = _mark_fields(skeleton, dialect).split("\n")[:-1]
    content = list(map(str.strip, texts, repeat(FIELD_END + " \t")))
    texts = _restore_quoted(quoted, texts)
    lines = np.arange(first_line, first_line + len(texts))
    if line_count > len(texts):  # Some fields have line breaks.
        lines[1:] += np.cumsum([text.count("\n") for text in texts[:-1]], dtype=np.intp)
    if dialect.blank_lines_skip and "" in content:
        texts, lines = list(compress(texts, content)), lines[list(map(bool, content))]
    return Records(texts, lines, bool(quoted))


def _refuse_control_characters(text: str, dialect: Dialect, first_line: int) -> None:
    for character in (_PLACEHOLDER, FIELD_END, RECORD_END):
        if character != dialect.sep and (at := text.find(character)) >= 0:
            line = first_line + text.count("\n", 0, at)
            raise RError(
                f"line {line} has the control character {character!r}; if the file is text, name "
                'its encoding, as in fileEncoding="UTF-16LE", or drop NULs with skipNul=True'
            )


def _extract_quoted(text: str, dialect: Dialect) -> tuple[str, list[str]]:
    """`text` without comments and with `_PLACEHOLDER` for each quoted field; and those fields."""
    if (simple := _extract_simple(text, dialect)) is not None:
        return simple
    pattern = "|".join(_quotation_pattern(mark, dialect) for mark in dialect.quote if mark in text)
    if dialect.comment_char and dialect.comment_char in text:
        comment = re.escape(dialect.comment_char) + ".*"
        text = re.sub(f"({pattern or '(?!)'})|{comment}", r"\1", text)
    if not pattern:
        return text, []
    pieces = re.split(f"({pattern})", text)
    unquote = _undouble if dialect.sep else _unescape
    fields = [unquote(each) if each[0] in (inner := each[1:-1]) else inner for each in pieces[1::2]]
    return _PLACEHOLDER.join(pieces[::2]), fields


def _extract_simple(text: str, dialect: Dialect) -> tuple[str, list[str]] | None:
    """The same, several times faster, if quotes only enclose whole fields, as in most files."""
    if not dialect.sep or dialect.comment_char or len(dialect.quote) != 1:
        return None
    pieces = text.split(dialect.quote)
    skeleton, count = _PLACEHOLDER.join(pieces[::2]), len(pieces) // 2
    if not count:
        return text, []
    edges = "\n" + skeleton.replace(dialect.sep, "\n")
    is_simple = edges.count("\n" + _PLACEHOLDER) == edges.count(_PLACEHOLDER + "\n") == count
    return (skeleton, pieces[1::2]) if is_simple else None


def _quotation_pattern(mark: str, dialect: Dialect) -> str:
    """The pattern of quoted text. A mark within a word, as in 5" or it's, is an ordinary letter."""
    mark, edges = re.escape(mark), re.escape(dialect.boundaries + dialect.padding)
    plain = f"[^{mark}]*+" if dialect.sep else rf"[^{mark}\\]*+"
    escaped = mark * 2 if dialect.sep else rf"{mark * 2}|\\[\s\S]"
    ends = edges + re.escape(dialect.comment_char)
    return f"{mark}(?<![^{edges}]{mark}){plain}(?:(?:{escaped}){plain})*+{mark}(?=[{ends}])"


def _open_quote(skeleton: str, dialect: Dialect) -> re.Match[str] | None:
    """The first quotation mark that begins a field and has not been closed."""
    marks = "".join(mark for mark in dialect.quote if mark in skeleton)
    padding = f"[{dialect.padding}]*+" if dialect.sep else ""
    opening = f"(?<![^{re.escape(dialect.boundaries)}]){padding}[{re.escape(marks)}]"
    return re.search(opening, skeleton) if marks else None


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


def _restore_quoted(quoted: list[str], lines: list[str]) -> list[str]:
    if not quoted:
        return lines
    pieces = [""] * (2 * len(quoted) + 1)
    pieces[::2] = RECORD_END.join(lines).split(_PLACEHOLDER)
    pieces[1::2] = quoted
    return "".join(pieces).split(RECORD_END)


def _undouble(quoted: str) -> str:
    return quoted[1:-1].replace(quoted[0] * 2, quoted[0])


def _unescape(quoted: str) -> str:
    mark = re.escape(quoted[0])
    return re.sub(rf"[\\{mark}]({mark})", r"\1", quoted[1:-1])
