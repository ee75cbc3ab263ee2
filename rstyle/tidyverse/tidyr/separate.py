"""Splitting a column of text into several, and joining several into one."""

from collections.abc import Sequence
from itertools import pairwise

from rstyle.base import as_character
from rstyle.base.arguments import flag, text_vector
from rstyle.base.text.regex import compiled_pattern
from rstyle.errors import RError, match_arg, warn
from rstyle.files.type_convert import Notation, TextColumn, inferred
from rstyle.objects import Frame, Vector, as_vector
from rstyle.tidyverse.core.selection import selected_name, selected_names
from rstyle.tidyverse.core.tibble import column_of, in_class_of, read_frame, with_columns
from rstyle.tidyverse.core.typing import Cells, NameLike, SelectionLike
from rstyle.typing import DataLike, VectorLike

Pieces = Sequence[str | None]


def separate(
    data: DataLike,
    col: SelectionLike,
    into: VectorLike,
    sep: VectorLike = "[^[:alnum:]]+",
    remove: bool = True,
    convert: bool = False,
    extra: str = "warn",
    fill: str = "warn",
) -> Frame:
    """Split a column at a regular expression, or after some positions. NA in `into` drops a piece.

    `extra` ("warn", "drop", "merge") is for too many pieces, and `fill` ("warn", "right", "left")
    for too few. With `convert`, pieces that are numbers become numbers.

    >>> separate(data_frame(when="2024-05"), "when", ["year", "month"], convert=True)
      year month
    1 2024     5
    """
    frame = read_frame(data, "data")
    name = selected_name(frame, col, "col")
    texts = as_character(column_of(frame, name))
    parts = split_into(texts, as_vector(into, "into").values.tolist(), sep, extra, fill)
    return _with_parts(frame, name, parts, remove, convert)


def extract(
    data: DataLike,
    col: SelectionLike,
    into: VectorLike,
    regex: str = "([[:alnum:]]+)",
    remove: bool = True,
    convert: bool = False,
) -> Frame:
    """`separate`, with a column for each group of a regular expression. No match gives NA.

    >>> extract(data_frame(code="ab12"), "code", ["kind", "size"], "([a-z]+)([0-9]+)")
      kind size
    1   ab   12
    """
    frame = read_frame(data, "data")
    name = selected_name(frame, col, "col")
    texts = as_character(column_of(frame, name))
    parts = captured(texts, as_vector(into, "into").values.tolist(), regex)
    return _with_parts(frame, name, parts, remove, convert)


def _with_parts(
    frame: Frame, name: str, parts: dict[str, Cells], remove: bool, convert: bool
) -> Frame:
    if flag(convert, "convert"):
        parts = {label: converted(cells) for label, cells in parts.items()}
    old = list(frame.columns)
    place = old.index(name) + 1
    return _with_new(frame, parts, old[:place], old[place:], [name] * flag(remove, "remove"))


def unite(
    data: DataLike,
    col: NameLike,
    *columns: SelectionLike,
    sep: str = "_",
    remove: bool = True,
    na_rm: bool = False,
) -> Frame:
    """Paste some columns into one.

    >>> unite(data_frame(year=2024, month=5), "when", "year:month", sep="-")
        when
    1 2024-5
    """
    frame = read_frame(data, "data")
    old = list(frame.columns)
    names = selected_names(frame, *columns) if columns else old
    rows = zip(*(as_character(column_of(frame, name)).values for name in names))
    skips_na = flag(na_rm, "na_rm")
    texts = [
        sep.join("NA" if x is None else x for x in row if x is not None or not skips_na)
        for row in rows
    ]
    place = min(map(old.index, names), default=len(old))
    removed = names if flag(remove, "remove") else []
    return _with_new(frame, {col: text_vector(texts)}, old[:place], old[place:], removed)


def _with_new(
    frame: Frame, new: dict[str, Cells], before: list[str], after: list[str], removed: list[str]
) -> Frame:
    for name, cells in new.items():
        frame[name] = cells
    before, after = ([x for x in part if x not in (*new, *removed)] for part in (before, after))
    return in_class_of(frame, with_columns(frame, [*before, *new, *after]))


def split_into(
    texts: Vector, into: Pieces, sep: VectorLike, extra: str = "warn", fill: str = "warn"
) -> dict[str, Cells]:
    """The pieces of some texts, as a named column for each."""
    extra = match_arg(extra, ["warn", "drop", "merge"], "extra")
    fill = match_arg(fill, ["warn", "right", "left"], "fill")
    marks, width = as_vector(sep, "sep"), len(into)
    if marks.kind == "character":
        pattern = compiled_pattern(marks.item(), perl=True)

        def cuts(text: str) -> list[int]:
            spans = [match.span() for match in pattern.finditer(text)]
            return [
                end for span in spans[: width - 1 if extra == "merge" else None] for end in span
            ]
    elif len(marks) == width - 1:

        def cuts(text: str) -> list[int]:
            return [int(mark) for mark in marks for _ in range(2)]
    else:
        raise RError(f"{len(marks)} positions in 'sep' need {len(marks) + 1} names in 'into'")

    def pieces(text: str) -> Pieces:
        return [text[start:end] for start, end in pairwise([0, *cuts(text), len(text)])][::2]

    rows = [[None] * width if text is None else pieces(text) for text in texts.values]
    if extra == "warn" and (long := sum(len(row) > width for row in rows)):
        warn(f"expected {width} pieces; further pieces were discarded in {long} rows")
    if fill == "warn" and (short := sum(len(row) < width for row in rows)):
        warn(f"expected {width} pieces; missing pieces were filled with NA in {short} rows")
    gaps = ([None] * (width - len(row)) for row in rows)
    return _columns(
        [[*gap, *row] if fill == "left" else [*row, *gap] for row, gap in zip(rows, gaps)], into
    )


def captured(texts: Vector, into: Pieces, regex: str) -> dict[str, Cells]:
    """The groups of a regular expression in some texts, as a named column for each."""
    pattern = compiled_pattern(regex, perl=True)
    if pattern.groups != len(into):
        raise RError(f"the pattern has {pattern.groups} groups for {len(into)} names")
    found = (None if text is None else pattern.search(text) for text in texts.values)
    return _columns([match.groups() if match else [None] * len(into) for match in found], into)


def _columns(rows: Sequence[Pieces], into: Pieces) -> dict[str, Cells]:
    return {name: text_vector([row[j] for row in rows]) for j, name in enumerate(into) if name}


def converted(texts: Cells) -> Vector:
    """Text as the least type that holds it, as a reader would find it."""
    notation = Notation(".", "", frozenset({"NA"}), "allow.loss", True)
    return inferred(TextColumn.of(as_vector(texts).values, notation.na_strings), notation)
