"""The look of chosen rows and columns."""

from rstyle.errors import warn
from rstyle.frames.kable import Kable
from rstyle.kableExtra import css
from rstyle.kableExtra.table import opened, positions
from rstyle.objects import as_vector
from rstyle.typing import NumberLike, VectorLike


def row_spec(
    kable_input: Kable,
    row: VectorLike,
    bold: bool = False,
    italic: bool = False,
    monospace: bool = False,
    underline: bool = False,
    strikeout: bool = False,
    color: str | None = None,
    background: str | None = None,
    align: str | None = None,
    font_size: NumberLike | str | None = None,
    angle: NumberLike | None = None,
    extra_css: str | None = None,
) -> Kable:
    """Style some rows, counted from 1. Row 0 is the header.

    >>> from rstyle.kableExtra import *
    >>> row_spec(kbl(data("cars")), 0, bold=True).splitlines()[3].strip()
    '<th style="text-align:right;font-weight: bold;"> speed </th>'
    """
    if (table := opened(kable_input, "row_spec")) is None:
        return kable_input
    style = css.faces(bold, italic, monospace, underline, strikeout)
    style += css.colour(color) + css.colour(background, "background") + css.alignment(align)
    style += css.size(font_size) + css.rotation(angle) + css.extra(extra_css)
    header, body = table.rows("thead"), table.rows("tbody")
    for number in positions(row, 0 if header else 1, len(body), "row"):
        for cell in (body[number - 1] if number else header[-1]).within():
            cell.extend("style", style)
    return table.written()


def column_spec(
    kable_input: Kable,
    column: VectorLike,
    width: str | None = None,
    bold: VectorLike = False,
    italic: VectorLike = False,
    monospace: VectorLike = False,
    underline: VectorLike = False,
    strikeout: VectorLike = False,
    color: VectorLike | None = None,
    background: VectorLike | None = None,
    border_left: bool | str = False,
    border_right: bool | str = False,
    width_min: str | None = None,
    width_max: str | None = None,
    extra_css: str | None = None,
    include_thead: bool = False,
) -> Kable:
    """Style some columns, counted from 1 with any row names. Faces and colours may differ by row.

    >>> from rstyle.kableExtra import *
    >>> column_spec(kbl(data("cars")), 1, width="5em").splitlines()[9].strip()
    '<td style="text-align:right;width: 5em; "> 4 </td>'
    """
    if (table := opened(kable_input, "column_spec")) is None:
        return kable_input
    rows = table.rows("thead")[-1:] * bool(include_thead) + table.rows("tbody")
    by_row = (color, background, bold, italic, monospace, underline, strikeout)
    if any(len(as_vector(each)) not in (0, 1, len(rows)) for each in by_row):
        warn(f"the faces and colours of a column are recycled over its {len(rows)} rows")
    widths = {"width": width, "min-width": width_min, "max-width": width_max}
    before = "".join(css.declared(f"{name}: {{}}; ", each, name) for name, each in widths.items())
    after = _border("left", border_left) + _border("right", border_right) + css.extra(extra_css)
    columns = positions(column, 1, table.width, "column")
    for row, text, fill, *faces in zip(rows, *(css.recycled(each, len(rows)) for each in by_row)):
        style = css.faces(*faces) + css.colour(text) + css.colour(fill, "background")
        for number in columns:
            row.within()[number - 1].extend("style", before + style + after)
    return table.written()


def _border(side: str, given: bool | str) -> str:
    line = given if as_vector(given).kind == "character" else "1px solid" if given else None
    return css.declared(f"border-{side}:{{}};", line, f"border_{side}")
