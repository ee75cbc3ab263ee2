"""A value as the R code that makes it."""

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.base.text.console import writeLines
from rstyle.base.vectors.attributes import attributes
from rstyle.base.vectors.classes import is_null
from rstyle.base.vectors.combining import c
from rstyle.base.vectors.conversion import as_integer, unclass
from rstyle.objects import NA, Factor, Frame, Matrix, RList, Vector, as_r
from rstyle.objects.labels import is_automatic
from rstyle.objects.storage import text_array
from rstyle.syntax.deparser import deparse_lines, number_text
from rstyle.syntax.names import quote_name, quote_string
from rstyle.syntax.nodes import Node
from rstyle.typing import FileLike

_TYPED_NA = {"character": "NA_character_", "double": "NA_real_", "integer": "NA_integer_"}
_EMPTY = {"double": "numeric"}


def deparse(expr: object, width_cutoff: int = 60) -> Vector:
    """The lines of R code for a value, a formula or a fit's call.

    >>> deparse(c(a=1.5, b=2))
    [1] "c(a = 1.5, b = 2)"
    >>> deparse(as_formula("y~x"))
    [1] "y ~ x"
    """
    if isinstance(node := getattr(expr, "node", None), Node):
        return Vector(text_array(deparse_lines(node, width_cutoff)))
    writer = _Writer(width_cutoff)
    writer.value(expr)
    return Vector(text_array(writer.lines))


def dput(x: object, file: FileLike = "") -> None:
    """Write the R code that makes `x`, to the console or a file.

    >>> dput(data_frame(n=seq(1, 2)))
    structure(list(n = 1:2), class = "data.frame", row.names = c(NA,
    -2L))
    """
    writeLines(deparse(x), file)


class _Writer:
    """Lines that end at the first comma past the `cutoff`."""

    def __init__(self, cutoff: int) -> None:
        self.cutoff, self.lines, self.depth = cutoff, [""], 0

    def write(self, text: str) -> None:
        self.lines[-1] = (self.lines[-1] or "    " * self.depth) + text

    def end_long_line(self) -> bool:
        if is_long := len(self.lines[-1].encode()) > self.cutoff:
            self.lines.append("")
        return is_long

    def value(self, x: object) -> None:
        if is_null(x):
            self.write("NULL")
            return
        value = as_r(x)
        if not isinstance(value, Vector | Factor | Matrix | Frame | RList):
            raise wrong_type(value, "x", "a vector, a matrix, a frame, a list or a formula")
        others = dict((attributes(value) or RList()).items())
        labels = list(others.pop("names", ()))
        if isinstance(value, Frame):
            others = _of_frame(value, others)
        self.write("structure(" * bool(others))
        if isinstance(value, Frame | RList):
            columns = [value.r.item[i + 1] for i in range(len(labels) or len(value))]
            self.elements(columns, labels)
        else:
            self.cells(_bare(value), labels)
        for name, attribute in others.items():
            self.write(f", {quote_name(name)} = ")
            self.value(attribute)
        self.write(")" * bool(others))

    def elements(self, values: list[object], labels: list[str]) -> None:
        self.write("list(")
        is_indented = False
        for place, value in enumerate(values):
            self.write(", " * bool(place))
            if self.end_long_line() and not is_indented:
                self.depth, is_indented = self.depth + 1, True
            self.write(_tag(labels, place))
            self.value(value)
        self.depth -= is_indented
        self.write(")")

    def cells(self, x: Vector, labels: list[str]) -> None:
        kind, cells = str(x.kind), list(x)
        if not cells:
            self.write(f"{_EMPTY.get(kind, kind)}(0)")
        elif kind == "integer" and len(cells) > 1 and not labels and (np.diff(x.values) == 1).all():
            self.write(f"{cells[0]}:{cells[-1]}")
        else:
            self.each_cell(cells, kind, labels)

    def each_cell(self, cells: list[object], kind: str, labels: list[str]) -> None:
        missing = _TYPED_NA.get(kind, "NA") if all(cell is NA for cell in cells) else "NA"
        is_call = len(cells) > 1 or bool(labels)
        self.write("c(" * is_call)
        for place, cell in enumerate(cells):
            self.write(_tag(labels, place) + (missing if cell is NA else _literal(cell, kind)))
            self.write(", " * (place < len(cells) - 1))
            if len(cells) > 1:
                self.end_long_line()
        self.write(")" * is_call)


def _of_frame(frame: Frame, others: dict[str, object]) -> dict[str, object]:
    """R abbreviates the row names 1 to n, and puts them before the class once rows are picked."""
    size = len(frame)
    if is_automatic(frame.index):
        return others | {"row.names": as_integer(c(NA, -size))}
    is_counted = frame.index.tolist() == list(range(1, size + 1))
    rows = as_integer(c(NA, size)) if is_counted else others["row.names"]
    return {"row.names": rows} | {name: x for name, x in others.items() if name != "row.names"}


def _bare(x: Vector | Factor | Matrix) -> Vector:
    return c(as_integer(x) if isinstance(x, Factor) else unclass(x)).with_names(None)


def _tag(labels: list[str], place: int) -> str:
    return f"{quote_name(labels[place])} = " if labels and labels[place] else ""


def _literal(cell: object, kind: str) -> str:
    if isinstance(cell, str):
        return quote_string(cell)
    if kind == "logical":
        return "TRUE" if cell else "FALSE"
    return f"{cell}L" if kind == "integer" else number_text(float(cell))  # type: ignore[arg-type]
