"""`read_fwf`: a table whose fields have fixed widths."""

from collections.abc import Iterator
from itertools import islice
from types import EllipsisType
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError, warn
from rstyle.files.arguments import optional_limit
from rstyle.files.lines import readLines
from rstyle.files.read_table import read_table
from rstyle.files.streams import Connection
from rstyle.objects import Frame, RList, as_r
from rstyle.typing import ListLike, NumberLike, VectorLike


def read_fwf(
    file: Connection,
    widths: VectorLike | ListLike,
    header: bool = False,
    sep: str = "\t",
    skip: NumberLike = 0,
    row_names: VectorLike | EllipsisType | None = ...,
    col_names: VectorLike | None = None,
    n: NumberLike = -1,
    *,
    fileEncoding: str = "",
    **options: Any,
) -> Frame:
    """Read a table whose fields have fixed widths.

    Parameters
    ----------
    file : path, URL or open file
    widths : vector, or list of vectors
        Each field's characters; a negative width is passed over. A list has a vector for each of
        a record's lines.
    header : bool
        Whether the first line names the columns, with `sep` between the names.
    sep : str
        A character that no record holds.
    n : int
        The most records to read.
    skip, row_names, col_names, fileEncoding, **options
        As for `read_table`.

    Returns
    -------
    Frame
        A field that has no width, or that lies beyond its line's end, is NA.

    Examples
    --------
    >>> writeLines(c("12345", "67890"), "codes.txt")
    >>> read_fwf("codes.txt", c(2, -1, 2))
      V1 V2
    1 12 45
    2 67 90
    """
    fields, height = _fields(widths)
    lines = islice(readLines(file, encoding=fileEncoding), count(skip, "skip"), None)
    rows = list(islice(lines, 1 if flag(header, "header") else 0))
    for record in islice(_records(list(lines), height), optional_limit(n, "n")):
        cells = [record[field] or "NA" for field in fields]
        if any(sep in cell for cell in cells):
            raise RError(f"a field holds {sep!r}; give as 'sep' a character that the file lacks")
        rows.append(sep.join(cells))
    options = {"quote": "", "strip_white": False, **options}
    return read_table(
        text=rows, header=header, sep=sep, row_names=row_names, col_names=col_names, **options
    )


def _fields(widths: object) -> tuple[list[slice], int]:
    """Where each field is in a record, and how many lines make one."""
    given = as_r(widths)
    by_line = list(given) if isinstance(given, RList) else [given]
    sizes = np.array([size for each in by_line for size in doubles(each, "widths")])
    if not (np.isfinite(sizes).all() and (sizes > 0).any()):
        raise RError("'widths' must be numbers of characters, at least one of them positive")
    ends = np.abs(sizes).astype(int).cumsum().tolist()
    fields = [slice(end - int(size), end) for size, end in zip(sizes, ends) if size >= 0]
    return fields, len(by_line)


def _records(lines: list[str], height: int) -> Iterator[str]:
    if spare := len(lines) % height:
        warn(f"the last record is incomplete, so {spare} lines are left out")
    return map("".join, zip(*[iter(lines)] * height))
