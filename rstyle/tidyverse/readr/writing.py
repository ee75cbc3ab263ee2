"""readr's writers: no row names, quotes only where they are needed, and every digit."""

import math
import re

import numpy as np
import pandas as pd

from rstyle.base import as_character, as_numeric
from rstyle.base.arguments import flag, text_vector
from rstyle.errors import match_arg
from rstyle.files.streams import Connection
from rstyle.files.write_table import write_table
from rstyle.format.nan import is_undefined
from rstyle.objects import Frame, Vector, as_frame
from rstyle.tidyverse.core.combining import missing, type_label
from rstyle.tidyverse.core.typing import Cells
from rstyle.typing import DataLike


def write_delim(
    x: DataLike,
    file: Connection,
    delim: str = " ",
    na: str = "NA",
    append: bool = False,
    col_names: bool | None = None,
    quote: str = "needed",
    *,
    eol: str = "\n",
) -> None:
    """Write a frame as delimited text. An old file is replaced only once the new one is whole.

    Parameters
    ----------
    x : frame
    file : path
    delim, na, eol : str
        What separates fields, stands for NA and ends a line.
    append : bool
        Whether to add to the file.
    col_names : bool, optional
        Whether to write the names, as it does unless it appends.
    quote : {"needed", "all", "none"}
        Which texts to put in quotes.

    Returns
    -------
    None

    Examples
    --------
    >>> write_delim(tibble(x=0.5, note="a b"), "")
    x note
    0.5 "a b"
    """
    frame = as_frame(x, "x")
    quote = match_arg(quote, ["needed", "all", "none"], "quote")
    special = re.compile(f'[{re.escape(delim)}"\r\n]')

    def field(text: str | None) -> str | None:
        if text is None or quote == "none":
            return text
        is_needed = quote == "all" or text == na or special.search(text)
        return '"' + text.replace('"', '""') + '"' if is_needed else text

    def fields(cells: Cells) -> Vector:
        texts = _texts(cells)
        is_text = type_label(cells) in ("chr", "fct", "ord")
        return text_vector(list(map(field, texts)) if is_text else texts)

    written = Frame.of((field(name), fields(cells)) for name, cells in frame.vectors())
    has_header = not flag(append, "append") if col_names is None else col_names
    write_table(written, file, append, False, delim, eol, na, row_names=False, col_names=has_header)


def _texts(cells: Cells) -> list[str | None]:
    label = type_label(cells)
    if label == "dbl":
        is_na = missing(cells) & ~is_undefined(cells.values)
        return [None if gap else _shortest(x) for x, gap in zip(cells.values.tolist(), is_na)]
    if label == "dttm":
        times = pd.to_datetime(as_numeric(cells).values, unit="s")
        return [x if isinstance(x, str) else None for x in times.strftime("%Y-%m-%dT%H:%M:%SZ")]
    return as_character(cells).values.tolist()


def _shortest(x: float) -> str:
    if not math.isfinite(x):
        return repr(x).replace("inf", "Inf").replace("nan", "NaN")
    if x == 0 or 1e-3 <= abs(x) < 1e15:
        return repr(x).removesuffix(".0")
    return np.format_float_scientific(x, trim="-", exp_digits=1).replace("+", "")


def write_csv(
    x: DataLike,
    file: Connection,
    na: str = "NA",
    append: bool = False,
    col_names: bool | None = None,
    quote: str = "needed",
    *,
    eol: str = "\n",
) -> None:
    """Write a frame as comma-separated values. The arguments are those of `write_delim`.

    >>> write_csv(tibble(x=1 / 3, note="a,b"), "")
    x,note
    0.3333333333333333,"a,b"
    """
    write_delim(x, file, ",", na, append, col_names, quote, eol=eol)


def write_tsv(
    x: DataLike,
    file: Connection,
    na: str = "NA",
    append: bool = False,
    col_names: bool | None = None,
    quote: str = "needed",
    *,
    eol: str = "\n",
) -> None:
    """Write a frame as tab-separated values. The arguments are those of `write_delim`.

    >>> write_tsv(tibble(x=1), "")
    x
    1
    """
    write_delim(x, file, "\t", na, append, col_names, quote, eol=eol)
