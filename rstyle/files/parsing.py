"""The steps that every reader of a text table shares, whatever its defaults and its types."""

from contextlib import closing
from dataclasses import replace
from itertools import chain, islice

from rstyle.errors import RError
from rstyle.files.layout import Fill, Layout, lay_out
from rstyle.files.records import FIELD_END, Dialect, skip_lines, split_records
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
    strip_header: bool = False,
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
    if layout.header and strip_header:
        layout = replace(layout, header=_unpadded_header(layout.header, start, dialect))
    return layout, hint


def _unpadded_header(header: list[str], start: str, dialect: Dialect) -> list[str]:
    """The names without padding. Where the cells keep theirs, so do quoted names, as in R."""
    names = [name.strip(" \t") for name in header]
    if dialect.strip_white or names == header:
        return names
    texts = next(split_records([start], replace(dialect, strip_white=True), 1)).texts
    return texts[0].split(FIELD_END)[: len(header)] if texts else names
