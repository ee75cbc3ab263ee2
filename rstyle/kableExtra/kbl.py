"""Making a table to style, and saving it."""

from collections.abc import Mapping
from pathlib import Path

from rstyle.base.text.console import writeLines
from rstyle.base.text.options import getOption
from rstyle.errors import RError
from rstyle.frames.kable import Kable, kable
from rstyle.kableExtra.table import StyledKable
from rstyle.objects import NA, RList
from rstyle.objects.convert import describe
from rstyle.results import Result
from rstyle.typing import DataLike, MatrixLike, VectorLike


def kbl(
    x: DataLike | MatrixLike | Result,
    format: str | None = None,
    digits: VectorLike | None = None,
    row_names: bool | float | None = NA,
    col_names: VectorLike | None = NA,
    align: VectorLike | None = None,
    caption: str | None = None,
    label: str | None = None,
    format_args: Mapping[str, object] | RList | None = None,
    escape: bool = True,
    table_attr: str = "",
    booktabs: bool = False,
    longtable: bool = False,
    *,
    linesep: VectorLike | None = None,
) -> Kable:
    """`kable`, but in HTML unless another `format` is asked for.

    >>> kbl(data("cars")).splitlines()[0]
    '<table>'
    """
    format = format or getOption("knitr.table.format", "html")
    table = kable(
        x, format, digits, row_names, col_names, align, caption, label, format_args, escape,
        booktabs=booktabs, longtable=longtable, linesep=linesep, table_attr=table_attr,
    )  # fmt: skip
    if table.markup != "latex" or caption is not None:
        return StyledKable(table) if table.markup == "html" else table
    at_top = Kable(table.replace("}", "}[t]", 1))
    at_top.markup = "latex"
    return at_top


def save_kable(x: Kable, file: str | Path) -> None:
    """Write a table's markup to a file, or an HTML table as a page.

    >>> save_kable(kbl(data("cars")), tempfile(fileext=".html"))
    """
    if not isinstance(x, Kable):
        raise RError(f"save_kable() writes a table from kbl() or kable(), not {describe(x)}")
    endings = {"html": (".html", ".htm"), "latex": (".tex",)}.get(x.markup, (".md", ".txt", ".rst"))
    if Path(file).suffix.lower() not in endings:
        raise RError(f"a {x.markup} table can only be saved as {' or '.join(endings)}")
    page = '<!DOCTYPE html>\n<meta charset="utf-8">\n{}'
    writeLines(page.format(StyledKable(x)._repr_html_()) if x.markup == "html" else str(x), file)
