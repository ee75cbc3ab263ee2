"""R's printout of vectors, factors, matrices, tables, frames and lists."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from rstyle.format.cells import format_cells, with_units
from rstyle.format.kinds import Duration, Time
from rstyle.format.layout import matrix_lines, named_vector_lines, vector_lines
from rstyle.format.settings import settings
from rstyle.format.strftime import date_labels, with_zone_names
from rstyle.format.text import Justify, display_width, pad_all, shown, widest
from rstyle.objects.column import Column
from rstyle.objects.convert import as_count, as_vector
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.labels import label_texts
from rstyle.objects.matrix import Matrix, Table
from rstyle.objects.matrix_notes import matrix_column, matrix_places
from rstyle.objects.named_number import NamedNumber
from rstyle.objects.protocol import as_r, report
from rstyle.objects.rlist import RList
from rstyle.objects.storage import text_array
from rstyle.objects.vector import Vector
from rstyle.syntax.names import escape, is_syntactic

_OMITTED = " [ reached 'max' / getOption(\"max.print\") -- omitted {} ]"


@report.register
def _whole_number(x: int, digits: int | None = None, **options: Any) -> str:
    return report(as_count(x), digits, **options)


@report.register(Column)
@report.register(NamedNumber)
def _as_vector(x: Column | NamedNumber, digits: int | None = None, **options: Any) -> str:
    return report(as_r(x), digits, **options)


@report.register
def _vector(
    x: Vector,
    digits: int | None = None,
    *,
    quote: bool = True,
    right: bool = False,
    na_print: str | None = None,
    print_gap: int = 1,
    max: int | None = None,
) -> str:
    if isinstance(x.kind, Duration):
        return _differences(x, x.kind.units, digits)
    if not len(x):
        if x.kind == "date":
            return f"{'POSIXct' if isinstance(x.kind, Time) else 'Date'} of length 0"
        mode = "numeric" if x.kind == "double" else x.kind
        return f"{'' if x.names is None else 'named '}{mode}(0)"
    limit = settings.max_print if max is None else int(max)
    count = len(x) if len(x) <= limit + 1 else limit
    values, kind = x.values[:count], x.kind
    if isinstance(kind, Time):
        texts = with_zone_names(date_labels(values, kind, digits or 0), values, kind)
        values, kind = text_array(texts), "character"
    cells = format_cells(values, kind, digits, quote=quote, na=na_print)
    if x.names is None:
        lines = vector_lines(cells, right=right, gap=int(print_gap))
    else:
        lines = named_vector_lines(cells, label_texts(x.names[:count]), gap=int(print_gap))
    if count < len(x):
        lines.append(_OMITTED.format(f"{len(x) - count} entries"))
    return "\n".join([*lines, *_attribute_lines(x.attributes, digits)])


def _differences(x: Vector, units: str, digits: int | None) -> str:
    if len(x) > 1:
        return f"Time differences in {units}\n{report(x.with_values(x.values), digits)}"
    return f"Time difference of {''.join(format_cells(x.values, 'double', digits))} {units}"


def _attribute_lines(attributes: dict[str, Any], digits: int | None) -> Iterator[str]:
    for name, value in attributes.items():
        tag = f'attr(,"{name}")'
        yield tag
        yield _tagged(value, digits, tag)


@report.register
def _factor(
    x: Factor, digits: int | None = None, *, quote: bool = False, max_levels: int | None = None
) -> str:
    labels = x.labels()
    labels.attributes = x.attributes
    cells = report(labels, quote=quote) if len(x) else f"{'ordered' if x.ordered else 'factor'}()"
    if max_levels == 0:
        return cells
    return f"{cells}\n{_levels_line(x, max_levels)}"


def _levels_line(x: Factor, most: int | None) -> str:
    levels = [escape(str(level)) for level in x.levels]
    separator = " < " if x.ordered else " "
    if most is None:
        room = settings.width - 15
        ends = np.cumsum([display_width(level) + len(separator) for level in levels])
        fits = len(levels) <= 1 or ends[-1] <= room
        most = len(levels) if fits else max(1, int(np.argmax(ends > room)))
    if len(levels) <= most:
        return "Levels: " + separator.join(levels)
    kept = [*levels[: max(1, int(most) - 1)], "...", *levels[-1:] * (most > 1)]
    return f"{len(levels)} Levels: {separator.join(kept)}"


@report.register
def _matrix(
    x: Matrix,
    digits: int | None = None,
    *,
    quote: bool = True,
    right: bool = False,
    na_print: str | None = None,
    print_gap: int = 1,
    max: int | None = None,
) -> str:
    limit = settings.max_print if max is None else int(max)
    is_right = right or x.kind != "character"

    def block(values: np.ndarray) -> list[str]:
        rows, width = values.shape
        count = min(rows, limit // width) if width else rows
        columns = [
            format_cells(column, x.kind, digits, quote=quote, na=na_print)
            for column in (values if rows <= limit else values[:count]).T
        ]
        if count < rows:  # The rows that are left out still count towards a column's width.
            side: Justify = "right" if is_right else "left"
            columns = [pad_all(cells[:count], side, widest(cells)) for cells in columns]
        row_names, column_names = (None if n is None else label_texts(n) for n in x.dimnames[:2])
        lines = matrix_lines(
            columns,
            row_names,
            column_names,
            titles=(x.titles[0], x.titles[1]) if x.titles else None,
            right=is_right,
            gap=int(print_gap),
            rows=rows,
        )
        omitted = rows - count
        return lines + [_OMITTED.format(f"{omitted} row{'s' * (omitted > 1)}")] * (omitted > 0)

    if x.ndim == 1:
        text = report(x.flat(), digits, quote=quote, na_print=na_print, max=limit)
        lines = [x.titles[0], text] if x.titles and x.dimnames[0] is not None else [text]
    elif x.shape == (0, 0):
        lines = ["<0 x 0 matrix>"]
    elif x.ndim == 2:
        lines = block(x.values)
    else:
        lines = []
        for heading, values in _slices(x, limit):
            lines += [heading, "", *block(values), ""]
        if omitted := int(np.prod(x.shape[2:])) - len(list(_slices(x, limit))):
            lines.append(_OMITTED.format(f"{omitted} slice{'s' * (omitted > 1)}"))
    return "\n".join([*lines, *_attribute_lines(x.attributes, digits)])


def _slices(x: Matrix, limit: int) -> Iterator[tuple[str, np.ndarray]]:
    """Each matrix of a higher array under its heading, with the third dimension varying fastest."""
    headings = []
    for axis in range(2, x.ndim):
        names, title = x.dimnames[axis], f"{x.titles[axis]} = " if x.titles else ""
        numbers = [str(i + 1) for i in range(x.shape[axis])]
        headings.append(
            numbers if names is None else [title + (n or "NA") for n in label_texts(names)]
        )
    most = max(1, limit // max(1, x.shape[0] * x.shape[1]))
    for backwards in itertools.islice(np.ndindex(*x.shape[:1:-1]), most):
        place = backwards[::-1]
        heading = ", ".join(labels[i] for labels, i in zip(headings, place))
        yield f", , {heading}", x.values[(slice(None), slice(None), *place)]


@report.register
def _table(
    x: Table,
    digits: int | None = None,
    *,
    quote: bool = False,
    na_print: str = "",
    zero_print: str = "0",
    right: bool | None = None,
) -> str:
    if not x.size:
        return f"< table of extent {' x '.join(map(str, x.shape))} >"
    numeric = x.kind != "character"
    cells = np.array(format_cells(x.values, x.kind, digits, na="NA"), dtype=object)
    flat = x.values.ravel(order="F")
    cells[pd.isna(flat)] = na_print
    if numeric and zero_print != "0":
        cells[flat == 0] = zero_print
    if not numeric:
        cells = np.where(pd.isna(flat), na_print, flat)
    texts = Matrix(cells.reshape(x.shape, order="F"), "character", x.dimnames, x.titles)
    return report(
        texts, quote=quote, right=x.kind in ("integer", "double") if right is None else right
    )


@report.register
def _frame(
    x: Frame,
    digits: int | None = None,
    *,
    quote: bool = False,
    right: bool = True,
    row_names: bool = True,
    print_gap: int = 1,
    max: int | None = None,
) -> str:
    rows, width = x.shape
    if not width:
        return f"data frame with 0 columns and {rows} row{'s' * (rows != 1)}"
    names = label_texts(x.columns)
    if not rows:
        return f"{report(as_r(names), quote=False)}\n<0 rows> (or 0-length row.names)"
    count = min(rows, (settings.max_print if max is None else int(max)) // width)
    shown = x.iloc[:count]
    columns = [column_texts(cells, digits, quote) for _, cells in shown.vectors()]
    for name, at in matrix_places(x).items():  # A matrix's columns have the same decimals.
        cells = matrix_column(shown, name, at)
        shared = format_cells(cells.values, cells.kind, digits)
        columns[at.start : at.stop] = np.reshape(shared, (len(at), count)).tolist()
    labels = label_texts(x.index[:count]) if row_names else [""] * count
    lines = matrix_lines(
        columns,
        labels,
        ["NA" if name is None else name for name in names],
        right=right,
        gap=int(print_gap),
    )
    return "\n".join(lines + [_OMITTED.format(f"{rows - count} rows")] * (count < rows))


def column_texts(cells: Any, digits: int | None = None, quote: bool = False) -> list[str]:
    """A frame's column as it is printed."""
    vector = as_vector(cells)
    return with_units(format_cells(vector.values, vector.kind, digits, quote=quote), vector.kind)


@report.register
def _list(x: RList, digits: int | None = None, **options: Any) -> str:
    return _tagged(x, digits, "", **options)


def _tagged(x: Any, digits: int | None, tag: str, **options: Any) -> str:
    """A value inside a list, where each nested element repeats the path that leads to it."""
    value = as_r(x) if isinstance(x, dict | list | tuple) else x
    if not isinstance(value, RList) or (tag and type(value) is not RList):
        return report(value, digits, **options)
    if not len(value):
        return "list()" if value.element_names is None else "named list()"
    lines = []
    for i, (name, element) in enumerate(value.items(), start=1):
        path = tag + _step(name, i)
        lines += [path, _tagged(element, digits, path, **options), ""]
    return "\n".join(lines)


def _step(name: str | None, position: int) -> str:
    if name == "":
        return f"[[{position}]]"
    plain = name is None or is_syntactic(name)
    return f"${shown(name)}" if plain else f"$`{shown(name)}`"
