"""Cells that are already text, laid out as R lays out vectors and matrices."""

from collections.abc import Iterator, Sequence

from rstyle.format.settings import settings
from rstyle.format.text import Justify, display_width, pad, pad_all, shown, widest

Labels = Sequence[str | None]

_TITLE_INDENT = 2


def vector_lines(cells: Sequence[str], *, right: bool = False, gap: int = 1) -> list[str]:
    """An unnamed vector, each line led by the position of its first cell.

    >>> vector_lines(["a", "bb"])
    ['[1] a  bb']
    """
    padded = pad_all(cells, "right" if right else "left")
    margin = len(f"[{len(cells)}]")
    per_line = max(1, (settings.width - margin) // (widest(padded[:1]) + gap))
    return [
        (" " * gap).join([f"[{start + 1}]".rjust(margin), *padded[start : start + per_line]])
        for start in range(0, len(cells), per_line)
    ]


def named_vector_lines(cells: Sequence[str], names: Labels, *, gap: int = 1) -> list[str]:
    """A named vector: lines of names above lines of cells, all of one width.

    >>> named_vector_lines(["1", "2"], ["a", "bb"])
    [' a bb ', ' 1  2 ']
    """
    labels = [shown(name) for name in names]
    width = max(widest(cells), widest(labels))
    per_line = max(1, settings.width // (width + gap))
    return [
        "".join(pad(text, width) + " " * gap for text in row[start : start + per_line])
        for start in range(0, len(cells), per_line)
        for row in (labels, cells)
    ]


def matrix_lines(
    columns: Sequence[Sequence[str]],
    row_names: Labels | None = None,
    column_names: Labels | None = None,
    *,
    titles: tuple[str, str] | None = None,
    right: bool = True,
    gap: int = 1,
    rows: int | None = None,
) -> list[str]:
    """A matrix, given by columns, in as many blocks as the width asks for.

    `titles` are the names of the two dimensions. `rows` is the matrix's full height, where that
    cannot be told from the cells.

    >>> matrix_lines([["1", "2"], ["30", "4"]], None, ["a", "b"])
    ['     a  b', '[1,] 1 30', '[2,] 2  4']
    """
    justify: Justify = "right" if right else "left"
    height = len(columns[0]) if columns else len(row_names) if row_names else rows or 0
    margin = _row_margin(row_names, height, rows or height, titles[0] if titles else None)
    if column_names is None:
        column_names = [f"[,{j}]" for j in range(1, len(columns) + 1)]
    padded = [
        pad_all([shown(name), *column], justify) for name, column in zip(column_names, columns)
    ]
    margin_width = display_width(margin[0])
    if titles:  # R pads this title as if each of its bytes took a column.
        margin[0] = titles[0] + " " * (margin_width - len(titles[0].encode(errors="replace")))
    lines = []
    for block in _blocks([display_width(column[0]) + gap for column in padded], margin_width):
        if titles:
            lines.append(" " * margin_width + titles[1])
        lines.extend(map((" " * gap).join, zip(margin, *padded[block])))
    return lines


def _row_margin(names: Labels | None, height: int, rows: int, title: str | None) -> list[str]:
    """The corner, then each row's label."""
    if names is None:
        width = len(f"[{rows + 1},]")
        labels = [f"[{i},]" for i in range(1, height + 1)]
    else:
        labels = [shown(name) for name in names]
        width = widest(labels)
    indent = 0 if title is None else max(_TITLE_INDENT, display_width(title) - width)
    if names is None:
        labels = [label.rjust(indent + width) for label in labels]
    else:
        labels = [" " * indent + label for label in labels[:height]]
    return pad_all([title or "", *labels], "left", indent + width)


def _blocks(widths: Sequence[int], margin: int) -> Iterator[slice]:
    start, used = 0, margin
    for j, width in enumerate(widths):
        if j > start and used + width >= settings.width:
            yield slice(start, j)
            start, used = j, margin
        used += width
    yield slice(start, len(widths))
