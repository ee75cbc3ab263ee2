"""A styled table: the text that is shown, and the tree in which a style is changed."""

from rstyle.base.arguments import counts
from rstyle.errors import RError, warn
from rstyle.frames.kable import Kable
from rstyle.frames.table_markup import html_table
from rstyle.kableExtra.elements import Element, parsed
from rstyle.objects.convert import describe
from rstyle.typing import VectorLike

# In R the classes get their looks from Bootstrap and from kableExtra, which a notebook lacks.
_STYLESHEET = """<style>
.rstyle-kable table {border-collapse: collapse}
.rstyle-kable .table, .rstyle-kable [class*=lightable] {width: 100%}
.rstyle-kable table tbody tr:nth-child(n) {background: none}
.rstyle-kable table[class*=-striped] tbody tr:nth-child(odd) {background: #8882}
.rstyle-kable table[class*=-hover] tbody tr:nth-child(n):hover {background: #8884}
.rstyle-kable :is(.table, .lightable-paper, [class*=material]) td {border-top: 1px solid #8884}
.rstyle-kable .table-bordered :is(td, th) {border: 1px solid #8884}
.rstyle-kable .table-condensed :is(td, th) {padding: 2px 5px}
.rstyle-kable [class*=lightable-classic] {border-top: 2px solid; border-bottom: 2px solid}
</style>"""


class StyledKable(Kable):
    """An HTML table, which a notebook renders with the looks of its classes."""

    markup = "html"
    r_class = ("kableExtra", "knitr_kable")

    def _repr_html_(self) -> str:
        return f'{_STYLESHEET}\n<div class="rstyle-kable">{self}</div>'


class Table:
    """A copy of a kable's HTML, to be changed."""

    def __init__(self, markup: str) -> None:
        self.root = self.element = Element("", parsed(markup)).within()[0]
        while self.element.tag != "table":  # It is in a scroll box.
            (self.element,) = self.element.within()

    def rows(self, section: str) -> list[Element]:
        """Those of "thead" or "tbody", less the labels of groups."""
        rows = (row for part in self.element.within(section) for row in part.within("tr"))
        return [row for row in rows if "grouplength" not in row.attributes]

    @property
    def width(self) -> int:
        return max(
            (len(row.within()) for row in self.rows("thead") + self.rows("tbody")), default=0
        )

    def fix_header(self, background: str) -> None:
        """Keep the header in view when the table scrolls."""
        for cell in (cell for row in self.rows("thead") for cell in row.within()):
            cell.extend("style", f"position: sticky; top:0; background-color: {background};")

    def written(self) -> StyledKable:
        return StyledKable(self.root)


def opened(kable_input: Kable, function: str) -> Table | None:
    """The table to style, which Markdown also gives. Any other format gives None, and a warning."""
    if not isinstance(kable_input, Kable):
        raise RError(
            f"{function}() styles a table from kbl() or kable(), not {describe(kable_input)}"
        )
    if kable_input.markup == "html":
        return Table(kable_input)
    if kable_input.markup != "pipe":
        warn(
            f"the {kable_input.markup} table is shown without {function}(), which styles only HTML"
        )
        return None
    grid = kable_input.grid
    rows = grid.rows if grid.has_header else [[""] * len(grid.align), *grid.rows]
    grid = grid._replace(rows=[[cell.strip() for cell in row] for row in rows], has_header=True)
    return Table(html_table(grid.escaped("html", True), ""))


def positions(given: VectorLike, least: int, most: int, argument: str) -> list[int]:
    """Numbers of rows or columns that the table has."""
    chosen = counts(given, argument).tolist()
    if outside := [each for each in chosen if not least <= each <= most]:
        raise RError(f"'{argument}' must be from {least} to {most} in this table, not {outside[0]}")
    return chosen
