"""The steps that every reader of a text table shares, whatever its defaults and its types."""

from contextlib import closing
from itertools import chain, islice

from rstyle.errors import RError
from rstyle.files.layout import Fill, Layout, lay_out
from rstyle.files.records import Dialect, skip_lines, split_records
from rstyle.files.separators import separator_hint
from rstyle.files.streams import Connection, text_blocks
from rstyle.numerics.progress import with_progress
from rstyle.typing import VectorLike

_WEB_PAGE = ("<!doctype html", "<html")


def parse_table(
    file: Connection | None,
    text: VectorLike | None,
    dialect: Dialect,
    *,
    header: bool | None,
    encoding: str = "",
    skipNul: bool = False,
    skip: int = 0,
    nrows: int | None = None,
    names: int | None = None,
    fill: Fill = "warn",
    flush: bool = False,
    dec: str = ".",
) -> tuple[Layout, str | None]:
    r"""A table's rows, for `read_columns`, and advice if it seems to have another separator.

    No more of the file is read than `nrows` needs.

    >>> from rstyle.files.parsing import Dialect, parse_table
    >>> layout, _ = parse_table(None, "a,b\n1,2", Dialect(",", '"', "", True, True), header=True)
    >>> layout.header, layout.first_rows(1)
    (['a', 'b'], [['1', '2']])
    """
    with closing(text_blocks(file, text, encoding, skipNul, in_part=nrows is not None)) as whole:
        blocks = skip_lines(with_progress(whole, "reading"), skip)
        start = "".join(islice(blocks, 1))
        if start.lstrip()[:20].lower().startswith(_WEB_PAGE) and dialect.sep != "\n":
            raise RError(
                "this is a web page, not a table; use the address of the file itself, which "
                'sites such as GitHub call "raw"'
            )
        hint = separator_hint(start, dialect, dec)
        records = split_records(chain(filter(None, [start]), blocks), dialect, skip + 1)
        try:
            layout = lay_out(
                records, dialect, header=header, names=names, nrows=nrows, fill=fill, flush=flush
            )
        except RError as error:
            if hint is None:
                raise
            raise RError(f"{hint}. As it is, {error}") from None
    return layout, hint
