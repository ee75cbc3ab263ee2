"""R's `str`: the structure of a value, a line to each part."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import count as as_size
from rstyle.base.arguments import number
from rstyle.base.text.strings import strwrap
from rstyle.base.time_series.series import Timed
from rstyle.base.vectors.classes import class_, inherits, is_null
from rstyle.base.vectors.counting import Runs
from rstyle.errors import match_arg
from rstyle.format.cells import format_cells
from rstyle.format.kinds import Duration, Time
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_significant
from rstyle.format.settings import settings
from rstyle.format.text import display_width, pad_all
from rstyle.formulas.model_terms import Terms, Workspace
from rstyle.formulas.notation import Code, Formula
from rstyle.objects import NA, Factor, Frame, Matrix, RList, Table, Vector, as_r, report
from rstyle.objects.convert import as_count
from rstyle.objects.labels import label_texts
from rstyle.objects.levels import plain_texts
from rstyle.objects.matrix_notes import columns_as_in_r
from rstyle.results import Result
from rstyle.syntax.deparser import deparse
from rstyle.syntax.model_call import ModelCall
from rstyle.syntax.names import quote_string, r_name
from rstyle.syntax.nodes import Name, Node
from rstyle.syntax.respell import literal

_TYPE_WORDS = {"logical": "logi", "integer": "int", "double": "num", "character": "chr"}
_LEVELS_WIDTH = 13
_LONGEST_TEXT = 128


class _Style(NamedTuple):
    max_level: float
    vec_len: float | None
    digits: int
    give_attr: bool
    list_len: int
    nchar_max: int
    width: int
    give_length: bool = True
    last_str: str = "`"
    depth: int = 0
    in_frame: bool = False

    @property
    def indent(self) -> str:
        return " " + " .." * self.depth

    @property
    def shows_length(self) -> bool:
        return self.give_length and not self.in_frame

    def deeper(self, in_frame: bool = False) -> "_Style":
        return self._replace(depth=self.depth + 1, vec_len=self.vec_len or 4, in_frame=in_frame)

    def count(self, share: float) -> int:
        """How many cells to show of a kind that takes `share` times the usual number."""
        return round(share * (self.vec_len or 4))


def str_(
    object: object,
    max_level: int | None = None,
    vec_len: float | None = None,
    digits_d: int = 3,
    *,
    give_attr: bool = True,
    give_length: bool = True,
    list_len: int = 99,
    nchar_max: int = _LONGEST_TEXT,
    width: int | None = None,
    strict_width: str = "no",
    last_str: str = "`",
) -> None:
    """Print each part's type, size and first few values.

    `strict_width` may "cut" or "wrap" the lines that are longer than `width`. In a dendrogram,
    `last_str` marks each last branch.

    >>> str_(data("cars"))
    'data.frame':   50 obs. of  2 variables:
     $ speed: num  4 4 7 7 8 9 10 10 10 11 ...
     $ dist : num  2 10 4 22 16 10 18 26 34 17 ...
    """
    style = _Style(
        np.inf if max_level is None or max_level is NA else number(max_level, "max_level"),
        None if vec_len is None else number(vec_len, "vec_len"),
        int(number(digits_d, "digits_d")),
        give_attr,
        int(number(list_len, "list_len")),
        as_size(nchar_max, "nchar_max"),
        settings.width if width is None else as_size(width, "width", least=10),
        give_length,
        last_str,
    )
    lines = _describe(object, style).split("\n")
    strict_width = match_arg(strict_width, ["no", "cut", "wrap"], "strict_width")
    if strict_width == "wrap":
        lines = list(strwrap(lines, style.width, exdent=3))
    print(*(line if strict_width == "no" else _cut(line, style.width) for line in lines), sep="\n")


@report.register
def _runs(x: Runs, digits: int | None = None, *, prefix: str = "") -> str:
    style = _Style(1, None, digits or settings.digits, False, 2, _LONGEST_TEXT, settings.width)
    parts = (f"  {name:7}:{_describe(cells, style)}" for name, cells in x.items())
    return "\n".join(prefix + line for line in ["Run Length Encoding", *parts])


def _cut(line: str, width: int) -> str:
    if len(line) <= width:
        return line
    kept = line[: width - 2]
    return (kept[:-1] + '"' if kept[:-1].count('"') % 2 else kept) + ".."


def _describe(x: object, style: _Style) -> str:
    value = x.as_list() if isinstance(x, Result) else as_count(x) if type(x) is int else as_r(x)
    if is_null(value):
        return " NULL"
    if isinstance(value, Workspace):
        return f"{report(value)} "
    if isinstance(value, Formula | Terms):
        return "\n".join(_formula_lines(value, style))
    if isinstance(value, Code | ModelCall | Node):
        node = value if isinstance(value, Node) else value.node
        word = "symbol" if isinstance(node, Name) else "language"
        return f" {word} {_truncated(deparse(node), style.nchar_max)}"
    if isinstance(value, Frame):
        return "\n".join(_frame_lines(value, style))
    if isinstance(value, RList) and (package := getattr(type(x), "r_package", None)):
        heading = f"Formal class '{class_(x)[0]}' [package \"{package}\"] with {len(value)} slots"
        return "\n".join([heading, *_part_lines(list(value.items()), style.deeper(), mark="@")])
    if isinstance(value, RList):
        if not len(value):
            return " list()" if value.element_names is None else " Named list()"
        # In a user's list a bare int is a typed number; in a result it is a count.
        is_users = type(x) in (RList, dict)
        parts = [(k, as_r(v) if is_users and type(v) is int else v) for k, v in value.items()]
        lines = [f"List of {len(value)}", *_part_lines(parts, style)]
        if style.give_attr and hasattr(type(x), "r_class"):
            lines.append(_attribute_line("class", class_(x), style))
        return "\n".join(lines)
    if isinstance(value, Vector | Factor | Matrix):
        line = (
            _factor_line(value, style) if isinstance(value, Factor) else _cells_line(value, style)
        )
        return "\n".join([line, *_attribute_lines(value, style)])
    if hasattr(type(value), "structure"):  # Such as a dendrogram, which describes itself.
        return value.structure(style.max_level, style.digits, style.last_str)
    if callable(value):
        return f"function ({', '.join(_formals(value))})  "
    return " " + report(value).strip().partition("\n")[0]


def _formals(function: Callable[..., object]) -> Iterable[str]:
    """The parameters as R writes them, with the defaults that are one number, flag or string."""
    written = {}
    for each in inspect.signature(function).parameters.values():
        is_dots = each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        name = "..." if is_dots else r_name(each.name)
        default = None if each.default is None else literal(each.default)
        written[name] = name if default is None else f"{name} = {deparse(default)}"
    return written.values()


def _formula_lines(x: Formula | Terms, style: _Style) -> Iterator[str]:
    is_terms = isinstance(x, Terms)
    heading = "Classes 'terms', 'formula'" if is_terms else "Class 'formula'"
    yield f"{heading} {_describe((x.formula if isinstance(x, Terms) else x).node, style)}"
    attributes = dict(x.attributes) if isinstance(x, Terms) else {}
    attributes.pop("class", None)
    attributes.setdefault(".Environment", Workspace())
    inner = style.deeper()
    for name, value in attributes.items() if style.give_attr else ():
        yield _attribute_line(name, value, inner)


def _frame_lines(frame: Frame, style: _Style) -> Iterator[str]:
    """A bundled set may carry R's further classes, attributes and time spans in `attrs`."""
    notes, columns = frame.attrs.get("r", {}), columns_as_in_r(frame)
    rows, width = len(frame), len(columns)
    classes = ", ".join(f"'{name}'" for name in notes.get("classes") or list(class_(frame))[:-1])
    variables = f"{width} variable{'s' * (width != 1)}{':' * (width > 0)}"
    if is_tibble := inherits(frame, "tbl_df"):
        own = list(class_(frame))
        kind = {"grouped_df": "gropd_df", "rowwise_df": "rowws_df", "spec_tbl_df": "spc_tbl_"}.get(
            own[0], "tibble"
        )
        yield f"{kind} [{rows:,} \u00d7 {width}] (S3: {'/'.join(own)})"
    else:
        yield f"{classes and f'Classes {classes} and '}'data.frame':\t{rows} obs. of  {variables}"
    lines = list(_part_lines(columns, style, in_frame=not (is_tibble or style.depth)))
    for i, (name, _) in enumerate(columns[: len(lines)]):
        if span := notes.get("times", {}).get(name):
            lines[i] = lines[i].replace(
                ": num ", f": Time-Series {_span(span[0], span[1], style)}", 1
            )
    yield from lines
    attributes = notes.get("attributes", {}) | frame.r_attributes()
    for name, value in attributes.items() if style.give_attr else ():
        if inherits(value, "col_spec"):
            yield f'{style.indent}- attr(*, "{name}")='
            yield from (f"{style.indent} .. {line}" for line in report(value).splitlines())
            yield f'{style.indent}- attr(*, "problems")=<externalptr> '
        elif isinstance(value, dict) and "formula" in value:
            described = f"Class 'formula'  language {value['formula']}"
            yield f'{style.indent}- attr(*, "{name}")={described}'
            yield f'{style.indent} .. ..- attr(*, ".Environment")=<environment: R_EmptyEnv> '
        else:
            yield _attribute_line(name, value, style)


def _part_lines(
    parts: list[tuple[Any, Any]], style: _Style, in_frame: bool = False, mark: str = "$"
) -> Iterator[str]:
    if style.depth >= style.max_level:
        return
    names = pad_all("NA" if name is None else name for name, _ in parts)
    inner = style.deeper(in_frame)
    for name, (_, part) in zip(names[: style.list_len], parts):
        yield f"{style.indent}{mark} {name}:{_describe(part, inner)}"
    if len(parts) > style.list_len:
        yield f"{style.indent} [list output truncated]"


def _attribute_lines(x: Vector | Factor | Matrix, style: _Style) -> Iterator[str]:
    attributes: dict[str, Any] = {}
    if not isinstance(x, Matrix):
        if x.names is not None:
            attributes["names"] = label_texts(x.names)
    elif any(names is not None for names in x.dimnames):
        texts = [None if names is None else label_texts(names) for names in x.dimnames]
        attributes["dimnames"] = RList(texts, x.titles)
    attributes |= x.attributes
    if not isinstance(x, Timed) and hasattr(x, "r_attributes"):
        attributes |= x.r_attributes()
    if isinstance(x, Vector) and isinstance(x.kind, Duration):
        attributes["units"] = x.kind.units
    attributes.pop("class", None)  # It stands before the type.
    for name, value in attributes.items() if style.give_attr else ():
        yield _attribute_line(name, value, style)


def _attribute_line(name: str, value: object, style: _Style) -> str:
    return f'{style.indent}- attr(*, "{name}")={_describe(value, style.deeper())}'


def _factor_line(x: Factor, style: _Style) -> str:
    levels = [
        "NA" if x is None else _truncated(quote_string(x), style.nchar_max)
        for x in plain_texts(x.levels)
    ]
    too_wide = np.cumsum([display_width(level) + 1 for level in levels]) > _LEVELS_WIDTH
    count = int(np.argmax(too_wide)) + 1 if too_wide.any() else len(levels)
    listed = ("<" if x.ordered else ",").join(levels[:count] + [".."] * (count < len(levels)))
    kind = "Ord.factor" if x.ordered else "Factor"
    heading = f" {kind} w/ {len(levels)} level{'s' * (len(levels) != 1)}{' ' * bool(levels)}"
    return f"{heading}{listed}: {_first_cells(x.numbers(), style.count(2.5), style)}"


def _cells_line(x: Vector | Matrix, style: _Style) -> str:
    cells = x.flat() if isinstance(x, Matrix) else x
    if cells.kind == "date":
        return _dates_line(cells, style)
    word = _TYPE_WORDS[cells.kind]
    if isinstance(x, Matrix):
        extents = ", ".join({0: "0 ", 1: "1"}.get(extent, f"1:{extent}") for extent in x.shape)
        size = f" [{extents}{'(1d)' * (x.ndim == 1)}]"
    else:
        word = word if x.names is None else f"Named {word}"
        size = "" if len(x) == 1 else f" [1:{len(x)}]" if len(x) else "(0)"
        if not style.shows_length:
            size = " " * (len(x) > 1)
    if isinstance(x, Timed):
        word, size = "Time-Series", size + _span(x.timing.start, x.last.start, style)
    elif (
        isinstance(x, Table)
        or isinstance(x.kind, Duration)
        or "class" in x.attributes
        or hasattr(x, "r_class")
    ):
        word = f"'{class_(x)[0]}' {word}"
    return f" {word}{size} {_first_cells(cells, _cells_to_show(cells, style, word + size), style)}"


def _span(start: float, end: float, style: _Style) -> str:
    return f" from {format_number(start, style.digits)} to {format_number(end, style.digits)}:"


def _dates_line(x: Vector, style: _Style) -> str:
    timed = isinstance(x.kind, Time)
    size = f"[1:{len(x)}]" if style.shows_length else ""
    count = 2 if style.depth else 5
    return f" {'POSIXct' if timed else 'Date'}{size}, format: {_first_cells(x, count, style)}"


def _cells_to_show(x: Vector, style: _Style, heading: str) -> int:
    if x.kind == "character" and style.vec_len is None:
        texts = format_cells(x.values[: style.width], x.kind, quote=True)
        widths = [display_width(text) + 1 for text in texts]
        return max(1, int((np.cumsum(widths) < style.width - 5 - len(heading)).sum()))
    if x.kind == "double":
        first = np.abs(x.values[: style.count(2.5)])
        first = first[(first != 0) & ~np.isnan(first)]
        moderate = ((first > 1e-10) & (first < 1e10)).all()
        if not (moderate and np.allclose(round_significant(first, style.digits), first, 9e-16, 0)):
            return style.count(1.25)
    return style.count({"character": 1, "logical": 1.5}.get(x.kind, 2.5))


def _first_cells(x: Vector, count: int, style: _Style) -> str:
    texts = format_cells(x.values[:count], x.kind, style.digits, quote=True)
    is_text = x.kind == "character"
    shown = (
        _truncated(t, style.nchar_max) if is_text else _without_trailing_zeros(t) for t in texts
    )
    return " ".join([*shown, *["..."] * (len(x) > count)])


def _without_trailing_zeros(text: str) -> str:
    if "." not in text:
        return text.strip()
    return (text.removesuffix("e+00") if "e" in text else text.rstrip("0").rstrip(".")).strip()


def _truncated(text: str, longest: int) -> str:
    ending = '"| __truncated__'
    return text if len(text) <= longest else text[: max(longest - len(ending), 1)] + ending
