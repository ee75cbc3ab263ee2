"""The markup of `kable`'s formats."""

import html
import itertools
import re
from typing import NamedTuple

from rstyle.format.text import Justify, pad, widest

_JUSTIFY: dict[str, Justify] = {"l": "left", "c": "centre", "r": "right"}
_CSS_ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}
_NARROWEST = 3
_LATEX_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
# A tag, an entity, a link, an escape, or a pair of marks. A lone < or *, as in "<0.01", is safe.
_MARKDOWN_SYNTAX = re.compile(r"<[A-Za-z/!?]|&#?\w+;|\][(\[]|\\|([`$~^]).*\1|\*[^\s*].*\*|\b_.*_\b")


class Grid(NamedTuple):
    """A table's text. Its header is the first of `rows`, if it has one."""

    rows: list[list[str]]
    has_header: bool
    align: list[str]
    caption: str | None

    def escaped(self, markup: str, escape: bool) -> "Grid":
        """The same text as a format must have it, with each cell on one line."""

        def safe(text: str) -> str:
            return _escaped(" ".join(text.splitlines()), markup, escape)

        rows = [list(map(safe, row)) for row in self.rows]
        return self._replace(rows=rows, caption=self.caption and safe(self.caption))


def _escaped(text: str, markup: str, escape: bool) -> str:
    """A cell's text in a format. A bar would break a pipe table, so it is always escaped."""
    if escape and markup == "html":
        return html.escape(text, quote=False)
    if escape and markup == "latex":
        # After a row's closing \\, a bracket or a star would be read as its argument.
        return re.sub(r"^[\[*]", r"{\g<0>}", text.translate(_LATEX_ESCAPES))
    if escape and _MARKDOWN_SYNTAX.search(text):
        text = re.sub(r"[\\`*_\[\]<>&~$^]", r"\\\g<0>", text)
    return text.replace("|", "&#124;") if markup == "pipe" else text


def aligned_table(grid: Grid, markup: str, padding: int) -> str:
    """A table in "pipe", "simple" or "rst", whose columns line up."""
    rows = grid.rows
    if markup == "pipe" and not grid.has_header:
        rows = [[""] * len(grid.align), *rows]
    elif markup == "rst" and grid.has_header and not rows[0][0].strip():
        rows = [["\\", *rows[0][1:]], *rows[1:]]
    margins = [0 if markup == "rst" else padding * (1 + (side == "c")) for side in grid.align]
    widths = [
        max(widest(row[j] for row in rows) + margin, _NARROWEST) for j, margin in enumerate(margins)
    ]
    sides = [_JUSTIFY[side] for side in grid.align]
    padded = [list(map(pad, row, widths, sides)) for row in rows]
    if markup == "pipe":
        ends = [("-" if side == "r" else ":", "-" if side == "l" else ":") for side in grid.align]
        padded.insert(1, [f"{a}{'-' * (width - 2)}{b}" for width, (a, b) in zip(widths, ends)])
        lines = [f"|{'|'.join(row)}|" for row in padded]
    else:
        rule = "  ".join(("=" if markup == "rst" else "-") * width for width in widths)
        lines = ["  ".join(row) for row in padded]
        if grid.has_header:
            lines.insert(1, rule)
        if markup == "rst" or not grid.has_header:
            lines = [rule, *lines, rule]
    title = [] if grid.caption is None or markup == "rst" else [f"Table: {grid.caption}", ""]
    return "\n".join(title + lines)


def html_table(grid: Grid, attributes: str) -> str:
    """A table whose tag has these attributes."""

    def row_lines(row: list[str], tag: str) -> list[str]:
        cells = [
            f'   <{tag} style="text-align:{_CSS_ALIGNMENTS[side]};"> {text} </{tag}>'
            for text, side in zip(row, grid.align)
        ]
        return ["  <tr>", *cells, "  </tr>"]

    lines = [f"<table {attributes}>" if attributes else "<table>"]
    if grid.caption is not None:
        lines.append(f"<caption>{grid.caption}</caption>")
    if grid.has_header:
        lines += [" <thead>", *row_lines(grid.rows[0], "th"), " </thead>"]
    body = [line for row in grid.rows[grid.has_header :] for line in row_lines(row, "td")]
    return "\n".join([*lines, "<tbody>", *body, "</tbody>", "</table>"])


def latex_table(
    grid: Grid, label: str | None, booktabs: bool, longtable: bool, gaps: list[str] | None
) -> str:
    """A longtable, or else a tabular, which is within a floating table if it has a caption."""
    rows = [" & ".join(row) + r"\\" for row in grid.rows]
    top, middle, bottom = (
        (r"\toprule", r"\midrule", r"\bottomrule") if booktabs else [r"\hline"] * 3
    )
    body = [top, *([rows.pop(0), middle] if grid.has_header else [])]
    usual = ["", "", "", "", r"\addlinespace"] if booktabs else [middle]
    for row, gap in zip(rows[:-1], itertools.cycle(gaps or usual)):
        body += [row, gap] if gap else [row]
    body += [*rows[-1:], bottom] if rows or booktabs else []
    columns = ("" if booktabs else "|").join(grid.align)
    position = "" if grid.caption is None else "[t]"
    kind = "longtable" if longtable else "tabular"
    lines = [rf"\begin{{{kind}}}{position}{{{columns}}}", *body, rf"\end{{{kind}}}"]
    if grid.caption is not None:
        anchor = "" if label is None else rf"\label{{tab:{label}}}"
        title = rf"\caption{{{anchor}{grid.caption}}}"
        if longtable:
            lines.insert(1, title + r"\\")
        else:
            lines = [r"\begin{table}", "", title, r"\centering", *lines, r"\end{table}"]
    return "\n".join(lines)
