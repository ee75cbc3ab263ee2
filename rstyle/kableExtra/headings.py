"""Text around the cells: headings over columns, labels over rows, and notes beneath."""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import NamedTuple

from rstyle.base.arguments import count, flag, string
from rstyle.base.text.paste import as_strings
from rstyle.errors import RError, match_arg
from rstyle.frames.kable import Kable
from rstyle.kableExtra import css
from rstyle.kableExtra.elements import Element, content
from rstyle.kableExtra.table import Table, opened, positions
from rstyle.objects import Frame, Matrix, as_r, as_vector
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, NumberLike, VectorLike


class _Rules(NamedTuple):
    """The lines under a heading and under the label of a group of rows."""

    heading: str
    group: str


_PLAIN = _Rules("1px solid #ddd; padding-bottom: 5px; ", "1px solid;")
_CLASSIC = _Rules("1px solid #111111; margin-bottom: -1px; ", "0;")
_TALL = "padding-bottom: 16px; padding-top: 16px; height: 56px;"
# R no longer knows a theme that has options, and writes its argument `line` for the line.
_WITH_OPTIONS = _Rules("", _PLAIN.group)
_THEMES = {
    "lightable-hover": _WITH_OPTIONS,
    "lightable-striped": _WITH_OPTIONS,
    "lightable-classic": _CLASSIC,
    "lightable-classic-2": _CLASSIC,
    "lightable-material": _Rules(f"1px solid #eee; {_TALL}", "1px solid #eee; "),
    "lightable-material-dark": _Rules(
        f"1px solid #FFFFFF12; {_TALL}", "1px solid #FFFFFF12; color: #FFFFFF60;"
    ),
    "lightable-minimal": _Rules("2px solid #00000050; ", "0;"),
    "lightable-paper": _Rules("1px solid #00000020; padding-bottom: 5px; ", "1px solid #00000020;"),
}
_SYMBOLS = "*†‡§¶"


def _rules(table: Table) -> _Rules:
    classes = table.element.attributes.get("class", "").split()
    return next((_THEMES[name] for name in reversed(classes) if name in _THEMES), _PLAIN)


def _spans(given: object, argument: str) -> list[tuple[str, int]]:
    """Labels with their lengths. A label that is given alone has a length of 1."""
    if isinstance(given, Mapping):
        return [(str(label), count(size, argument)) for label, size in given.items()]
    if isinstance(value := as_r(given), Frame) and value.shape[1] == 2:
        value = value.vector(1).with_names(as_strings(value.vector(0)))
    cells = value.flat() if isinstance(value, Matrix) else as_vector(value, argument)
    names = [""] * len(cells) if cells.names is None else label_texts(cells.names)
    pairs = [(name, text) if name else (text, "1") for name, text in zip(names, as_strings(cells))]
    if not all(size.isdecimal() for _, size in pairs):
        raise RError(f"'{argument}' must be whole numbers under labels, as in c(A=2, B=1)")
    return [(label, int(size)) for label, size in pairs]


def add_header_above(
    kable_input: Kable,
    header: VectorLike | DataLike | None = None,
    bold: VectorLike = False,
    italic: VectorLike = False,
    monospace: VectorLike = False,
    underline: VectorLike = False,
    strikeout: VectorLike = False,
    align: VectorLike = "c",
    color: VectorLike | None = None,
    background: VectorLike | None = None,
    font_size: VectorLike | None = None,
    *,
    escape: bool = True,
    line: bool = True,
    line_sep: NumberLike = 3,
    extra_css: str | None = None,
) -> Kable:
    """Add a row of headings, each over so many columns. Their styles may differ.

    >>> from rstyle.kableExtra import *
    >>> 'colspan="2"' in add_header_above(kbl(data("cars")), {"Stopping": 2})
    True
    """
    if header is None or (table := opened(kable_input, "add_header_above")) is None:
        return kable_input
    spans, rules, row = _spans(header, "header"), _rules(table), Element("tr")
    if (total := sum(size for _, size in spans)) != table.width:
        raise RError(f"'header' spans {total} columns, but the table has {table.width}")
    hidden = "border-bottom:hidden;" * (rules is _PLAIN)
    gaps = css.declared(
        "padding-bottom:0; padding-left:{0}px;padding-right:{0}px;", line_sep, "line_sep"
    )
    rule = f"border-bottom: {rules.heading}" * flag(line, "line")
    rule = str(bool(line)).upper() if rules is _WITH_OPTIONS else rule
    looks = (align, color, background, font_size, bold, italic, monospace, underline, strikeout)
    by_cell = zip(spans, *(css.recycled(each, len(spans)) for each in looks))
    for (label, span), side, text, fill, size, *faces in by_cell:
        cell = Element("th", [], {"style": f"empty-cells: hide;{hidden}", "colspan": str(span)})
        if label.strip():
            style = f"{hidden}{gaps}{css.alignment(side)} {css.faces(*faces, gap=' ')}"
            style += css.colour(text) + "padding-right: 4px; padding-left: 4px; " * bool(fill)
            style += css.colour(fill, "background") + css.size(size) + css.extra(extra_css)
            cell.attributes["style"] = style
            cell.children.append(Element("div", content(label, escape), {"style": rule}))
        row.children.append(cell)
    if not table.element.within("thead"):
        table.element.children.insert(0, Element("thead"))
    table.element.within("thead")[0].children.insert(0, row)
    return table.written()


def pack_rows(
    kable_input: Kable,
    group_label: str | None = None,
    start_row: NumberLike | None = None,
    end_row: NumberLike | None = None,
    index: VectorLike | Mapping[str, int] | None = None,
    label_row_css: str | None = None,
    *,
    escape: bool = True,
    bold: bool = True,
    italic: bool = False,
    indent: bool = True,
    color: str | None = None,
    background: str | None = None,
) -> Kable:
    """Put a label over some rows, and indent them. `index` gives every group's label and size.

    >>> from rstyle.kableExtra import *
    >>> "<strong>Slow</strong>" in pack_rows(kbl(data("cars")), "Slow", 1, 2)
    True
    """
    if (table := opened(kable_input, "pack_rows")) is None:
        return kable_input
    if index is None:
        skipped = count(start_row, "start_row", 1) - 1
        size = count(end_row, "end_row", skipped + 1) - skipped
        spans = [("", skipped), (string(group_label, "group_label"), size)]
    else:
        spans = _spans(index, "index")
    rows, (body,) = table.rows("tbody"), table.element.within("tbody")
    positions(sum(size for _, size in spans), 0, len(rows), "end_row" if index is None else "index")
    usual = f"border-bottom: {_rules(table).group}"
    style = usual if label_row_css is None else string(label_row_css, "label_row_css")
    style += css.colour(color) + css.colour(background, "background")
    for label, size in spans:
        group, rows = rows[:size], rows[size:]
        if not (label.strip() and group):
            continue
        text = content(label, escape)
        for tag in ["strong"] * flag(bold, "bold") + ["em"] * flag(italic, "italic"):
            text = [Element(tag, text)]
        cell = Element("td", text, {"colspan": str(table.width), "style": style})
        heading = Element("tr", [cell], {"grouplength": str(size)})
        body.children.insert(body.children.index(group[0]), heading)
        for row in group * flag(indent, "indent"):
            _indent(row.within()[0])
    return table.written()


def _indent(cell: Element) -> None:
    level = int(cell.attributes.get("indentlevel", 0))
    old, new = (f"padding-left: {2 * each}em;" for each in (level, level + 1))
    style = cell.attributes["style"]
    cell.attributes["style"] = style.replace(old, new) if level else style + new
    cell.attributes["indentlevel"] = str(level + 1)


def footnote(
    kable_input: Kable,
    general: VectorLike | None = None,
    number: VectorLike | None = None,
    alphabet: VectorLike | None = None,
    symbol: VectorLike | None = None,
    footnote_order: VectorLike = ("general", "number", "alphabet", "symbol"),
    footnote_as_chunk: bool = False,
    escape: bool = True,
    *,
    general_title: str = "Note: ",
    number_title: str = "",
    alphabet_title: str = "",
    symbol_title: str = "",
    title_format: VectorLike = "italic",
) -> Kable:
    """Add notes under a table: unmarked, or marked by numbers, letters or symbols.

    >>> from rstyle.kableExtra import *
    >>> "<sup>1</sup> In mph" in footnote(kbl(data("cars")), number="In mph")
    True
    """
    if (table := opened(kable_input, "footnote")) is None:
        return kable_input
    kinds = {
        "general": (general, general_title),
        "number": (number, number_title),
        "alphabet": (alphabet, alphabet_title),
        "symbol": (symbol, symbol_title),
    }
    faces = ["italic", "bold", "underline"]
    chosen = as_strings(title_format) or ["italic"]
    style = "".join(css.face(match_arg(each, faces, "title_format")) for each in chosen)
    foot = Element("tfoot")
    for kind in (match_arg(x, list(kinds), "footnote_order") for x in as_strings(footnote_order)):
        notes, title = kinds[kind]
        lines: list[list[Element | str]] = [
            [Element("sup", [_mark(kind, i)]), " ", *content(note, escape)]
            for i, note in enumerate(as_strings(notes))
        ]
        if lines and title:
            lines.insert(0, [Element("span", content(title, escape), {"style": style})])
        if lines and flag(footnote_as_chunk, "footnote_as_chunk"):
            lines = [[part for line in lines for part in [" ", *line]][1:]]
        cells = (
            Element("td", line, {"style": "padding: 0; ", "colspan": "100%"}) for line in lines
        )
        foot.children += [Element("tr", [cell]) for cell in cells]
    if foot.children:
        table.element.attributes.setdefault("style", "NA")  # R pastes a missing style too.
        table.element.extend("style", "border-bottom: 0;")
        table.element.children.append(foot)
    return table.written()


def _mark(kind: str, position: int) -> str:
    """Letters and symbols are doubled when they run out."""
    if kind in ("general", "number"):
        return str(position + 1) if kind == "number" else ""
    marks = _SYMBOLS if kind == "symbol" else ascii_lowercase
    return marks[position % len(marks)] * (position // len(marks) + 1)
