"""The tibble's printout, and `glimpse`."""

import textwrap
from collections.abc import Sequence

import numpy as np

from rstyle.base import writeLines
from rstyle.base.arguments import count
from rstyle.format.settings import settings
from rstyle.format.text import display_width, pad_all
from rstyle.frames import str_
from rstyle.objects import Frame, as_r, as_vector, report
from rstyle.objects.extraction import take_rows
from rstyle.syntax.names import escape, quote_name, quote_string
from rstyle.tidyverse.core.combining import type_label
from rstyle.tidyverse.core.groups import Groups
from rstyle.tidyverse.core.tibble import Tibble, grouping_of, has_row_names
from rstyle.tidyverse.core.typing import Cells
from rstyle.tidyverse.tibbles.pillars import ELLIPSIS, Pillar, formatted, option, truncated
from rstyle.typing import NumberLike

_ALL_ROWS_UP_TO, _FIRST_ROWS = 20, 10
_FOOTER_LINES, _FOOTER_COLUMNS = 7, 100
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_FILLER = "\0"  # It follows a wide character, as textwrap counts characters and not columns.
_NO_BREAK, _ZERO_WIDTH = "\xa0", "\u200b"


@report.register
def _report(
    x: Tibble,
    digits: int | None = None,
    n: NumberLike | None = None,
    width: NumberLike | None = None,
) -> str:
    if has_row_names(x):  # pandas' methods make these, and a tibble's printout would hide them.
        return report(Frame(x), digits)
    is_short = len(x) <= option("print_max", _ALL_ROWS_UP_TO)
    default = len(x) if is_short else int(min(option("print_min", _FIRST_ROWS), len(x)))
    rows = default if n is None else int(min(float(n), len(x)))
    room = option("width", settings.width) if width is None else float(width)
    columns = [(_title(name), cells) for name, cells in _first_rows(x, rows)]
    body, shown, abbreviated = _body(columns, rows, room) if rows else ([], 0, [])
    notes = [f"{_plural(len(x) - rows, 'more row')}"] * (rows < len(x) and bool(columns))
    if abbreviated:
        listed = (
            _mark(i) + _ZERO_WIDTH + x.replace(" ", _NO_BREAK) for i, x in enumerate(abbreviated)
        )
        notes.append(f"abbreviated name{'s' * (len(abbreviated) > 1)}: {', '.join(listed)}")
    if rest := columns[shown:]:
        listed = (f"{name} <{type_label(cells)}>".replace(" ", _NO_BREAK) for name, cells in rest)
        names = list(listed)[:_FOOTER_COLUMNS] + [ELLIPSIS] * (len(rest) > _FOOTER_COLUMNS)
        notes.append(
            f"{_plural(len(rest), 'more variable' if rows else 'variable')}: {', '.join(names)}"
        )
    return "\n".join([*_header(x), *body, *_footer(notes, int(min(room, settings.width)))])


def _first_rows(frame: Frame, rows: int) -> list[tuple[str, Cells]]:
    return list(take_rows(frame, np.arange(min(rows, len(frame)))).vectors())


def _title(name: str | None) -> str:
    return quote_name(name or "") if not (name or "").startswith("...") else str(name)


def _plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _mark(position: int) -> str:
    return str(position + 1).translate(_SUPERSCRIPTS)


def _header(x: Tibble) -> list[str]:
    label, groups = _grouping_line(x)
    size = f"{len(x):,} × {x.shape[1]:,}"
    return [f"# A tibble: {size}", *[f"# {label:<9} {groups}"] * bool(label)]


def _grouping_line(x: Frame) -> tuple[str, str]:
    grouping = grouping_of(x)
    names = ", ".join(grouping.names)
    if grouping.by_row:
        return "Rowwise:", names
    return ("Groups:", f"{names} [{Groups.of(x).count:,}]") if grouping else ("", "")


def _body(
    columns: Sequence[tuple[str, Cells]], rows: int, room: float
) -> tuple[list[str], int, list[str]]:
    """The lines, how many columns they show, and the titles that are cut short.

    A printout that may be wider than the console continues in further tiers.
    """
    margin = ["", "", *(str(i + 1) for i in range(rows))]
    lines: list[str] = []
    abbreviated: list[str] = []
    shown = 0
    while shown < len(columns) and room > 0:
        space = int(min(room, settings.width)) - len(margin[-1])
        room -= settings.width
        tier = _tier(columns[shown:], space, may_squeeze=room <= 0)
        blocks = [pad_all(margin, "right")]
        for pillar, width in tier:
            is_cut = display_width(pillar.title) > width
            blocks.append(pillar.lines(width, _mark(len(abbreviated)) * is_cut))
            abbreviated += [pillar.title] * is_cut
        lines += [" ".join(parts) for parts in zip(*blocks)] * bool(tier)
        shown += len(tier)
    return lines, shown, abbreviated


def _tier(
    columns: Sequence[tuple[str, Cells]], space: int, may_squeeze: bool
) -> list[tuple[Pillar, int]]:
    """As many columns as fit when squeezed. The space that is left goes to the first ones."""
    fitted: list[tuple[Pillar, int]] = []
    for name, cells in columns:
        pillar = Pillar.of(name, cells)
        width = (
            pillar.least_width
            if may_squeeze
            else min(pillar.width, space - 1)
            if not fitted
            else pillar.width
        )
        if width + 1 > space:
            break
        fitted.append((pillar, width))
        space -= width + 1
    for position, (pillar, width) in enumerate(fitted):
        extra = pillar.width_within(width + space) - width
        fitted[position] = pillar, width + extra
        space -= extra
    return fitted


def _footer(notes: Sequence[str], width: int) -> list[str]:
    lines = [
        line.replace(_NO_BREAK, " ").replace(_FILLER, "")
        for note in notes
        for line in textwrap.wrap(
            "".join(char + _FILLER * (display_width(char) > 1) for char in note),
            width - 1,
            initial_indent="# ℹ ",
            subsequent_indent="#   ",
            break_long_words=False,
            break_on_hyphens=False,
        )
    ]
    if len(lines) > _FOOTER_LINES:
        lines[_FOOTER_LINES - 1 :] = [truncated(f"{lines[_FOOTER_LINES - 1]} {ELLIPSIS}", width)]
    return lines


def glimpse(x: object, width: NumberLike | None = None) -> None:
    """Print a line for each column, with its type and its first values.

    >>> glimpse(data("cars"), width=40)
    Rows: 50
    Columns: 2
    $ speed <dbl> 4, 4, 7, 7, 8, 9, 10, 10…
    $ dist  <dbl> 2, 10, 4, 22, 16, 10, 18…
    """
    frame = as_r(x)
    if not isinstance(frame, Frame):
        str_(x)
        return
    room = settings.width if width is None else count(width, "width", least=1)
    label, groups = _grouping_line(frame)
    lines = [f"Rows: {len(frame):,}", f"Columns: {frame.shape[1]:,}"]
    lines += [f"{label} {groups}"] * bool(label)
    columns = _first_rows(frame, room // 3)
    titles = pad_all(_title(name) for name, _ in columns)
    for title, (_, cells) in zip(titles, columns):
        start = f"$ {title} <{type_label(cells)}> "
        lines.append(
            start + truncated(", ".join(_glimpsed(cells)), room - 1 - display_width(start))
        )
    writeLines(lines)


def _glimpsed(cells: Cells) -> list[str]:
    label = type_label(cells)
    if label not in ("chr", "fct", "ord"):
        return [text.strip() for text in formatted(cells)]
    is_quoted = label == "chr" or any("," in level for level in cells.levels)
    write = quote_string if is_quoted else escape
    return ["NA" if text is None else write(text) for text in as_vector(cells).values]
