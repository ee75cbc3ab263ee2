"""`write_table` and its variants."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from rstyle.base.arguments import flag
from rstyle.base.vectors.conversion import as_character
from rstyle.errors import RError, match_arg, warn
from rstyle.files.arguments import column_position, texts_of
from rstyle.files.streams import Connection, text_output
from rstyle.frames.data_frame import as_data_frame
from rstyle.numerics.progress import with_progress
from rstyle.objects import NA, Factor, Frame, Matrix, RList, Table, Vector, as_r
from rstyle.objects.convert import as_cells, as_vector
from rstyle.objects.labels import is_automatic, label_texts, row_numbers, text_index
from rstyle.objects.storage import is_missing
from rstyle.typing import DataLike, MatrixLike, VectorLike

_BLOCK_CELLS = 50_000
_FEWEST_BLOCK_ROWS = 500


def write_table(
    x: DataLike | MatrixLike,
    file: Connection = "",
    append: bool = False,
    quote: bool | VectorLike = True,
    sep: str = " ",
    eol: str = "\n",
    na: str = "NA",
    dec: str = ".",
    row_names: bool | VectorLike = True,
    col_names: bool | VectorLike = True,
    qmethod: str = "escape",
    fileEncoding: str = "",
) -> None:
    """Write a table as text. An old file is replaced only once the new one is whole.

    Parameters
    ----------
    x : frame, matrix or vector
    file : path or open text file
        "" is the console. A name that ends in .gz, .bz2, .xz or .zst is compressed.
    append : bool
        Whether to add to the end of the file.
    quote : bool or vector of int
        Whether to quote text, or the numbers of the columns to quote.
    sep, eol, na, dec : str
        The separator, the end of a line, the text for NA, and the decimal mark.
    row_names, col_names : bool or vector of str
        Whether to write the names, or others to write. `col_names=NA` gives the row names an
        empty heading.
    qmethod : {"escape", "double"}
        How a quotation mark is written inside quotes.
    fileEncoding : str
        The file's encoding, if it is not UTF-8.

    Returns
    -------
    None

    Examples
    --------
    >>> write_table(data_frame(x=[1.5, NA], g=["a", "b"]))
    "x" "g"
    "1" 1.5 "a"
    "2" NA "b"
    """
    frame = as_table(x)
    names = label_texts(frame.columns)
    escape = {"escape": '\\"', "double": '""'}[match_arg(qmethod, ["escape", "double"], "qmethod")]
    quotable = _quotable(quote, names)
    index = row_numbers(len(frame)) if is_automatic(frame.index) else frame.index
    labels = _labels(row_names, index, "row_names")
    header = _header(col_names, frame.columns, has_row_names=labels is not None)
    append = flag(append, "append")
    if append and header is not None:
        warn("appending column names to file; pass col_names=False to add only the rows")

    def as_fields(texts: Iterable[str | None], quoted: bool) -> list[str]:
        if not quoted:
            return [na if text is None else text for text in texts]
        return [na if text is None else '"' + text.replace('"', escape) + '"' for text in texts]

    def as_lines(rows: slice) -> str:
        columns = [] if labels is None else [as_fields(label_texts(labels[rows]), bool(quotable))]
        for j, (_, cells) in enumerate(frame.iloc[rows].vectors()):
            is_text = isinstance(cells, Factor) or cells.kind == "character"
            is_quoted = j in quotable and (is_text or quote is not True)
            columns.append(as_fields(_texts(cells, dec), is_quoted))
        return eol.join([*map(sep.join, zip(*columns)), ""])

    step = max(_BLOCK_CELLS // (len(names) + 1), _FEWEST_BLOCK_ROWS)
    starts = range(0, len(frame), step)
    with text_output(file, fileEncoding, append) as stream:
        if header is not None:
            stream.write(sep.join(as_fields(header, bool(quotable))) + eol)
        for start in with_progress(starts, "writing", len(starts)):
            stream.write(as_lines(slice(start, start + step)))


def as_table(x: object) -> Frame:
    """What a writer is given, as a frame."""
    value = as_r(x)
    if isinstance(value, Table) and value.ndim == 2:  # It is written as it prints.
        value = Matrix(value.values, value.kind, value.dimnames)
    if isinstance(value, Frame | RList | Matrix):
        return as_data_frame(value)
    cells = as_cells(value)
    return Frame.of({"x": cells}, cells.names)


def _quotable(quote: object, names: list[str]) -> set[int]:
    if as_vector(quote, "quote").kind == "logical":
        return set(range(len(names))) if flag(quote, "quote") else set()
    return {column_position(each, names, "quote") for each in as_vector(quote)}


def _labels(wanted: object, own: pd.Index, argument: str) -> pd.Index | None:
    """The labels to write: the data's own, none, or those that are given."""
    if as_vector(wanted, argument).kind == "logical":
        return own if flag(wanted, argument) else None
    given = texts_of(wanted, argument)
    if len(given) != len(own):
        raise RError(f"invalid '{argument}' specification: {len(given)} names for {len(own)}")
    return text_index(given)


def _header(col_names: object, names: pd.Index, has_row_names: bool) -> list[str] | None:
    if texts_of(col_names, "col_names") != [None]:
        labels = _labels(col_names, names, "col_names")
        return None if labels is None else label_texts(labels)
    if not has_row_names:
        raise RError("col_names=NA makes no sense when row_names=False")
    return ["", *label_texts(names)]


def _texts(cells: Vector | Factor, dec: str) -> list[str | None]:
    texts = as_character(cells).values
    if isinstance(cells, Factor) or cells.kind != "double":
        return texts.tolist()
    texts[is_missing(cells.values)] = None  # NaN too is written as `na`.
    return texts.tolist() if dec == "." else [text and text.replace(".", dec) for text in texts]


def write_csv(
    x: DataLike | MatrixLike,
    file: Connection = "",
    *,
    row_names: bool | VectorLike = True,
    **options: Any,
) -> None:
    """Write comma-separated values. For a spreadsheet, use `write_xlsx`.

    Parameters
    ----------
    x : frame, matrix or vector
    file : path or open text file
        "" is the console.
    row_names, **options
        As for `write_table`, whose `quote`, `eol`, `na` and `fileEncoding` may follow.

    Returns
    -------
    None

    Examples
    --------
    >>> write_csv(data_frame(x=[1.5, NA], g=["a", "b,c"]), row_names=False)
    "x","g"
    1.5,"a"
    NA,"b,c"
    """
    _write_csv(x, file, row_names, options, sep=",", dec=".")


def write_csv2(
    x: DataLike | MatrixLike,
    file: Connection = "",
    *,
    row_names: bool | VectorLike = True,
    **options: Any,
) -> None:
    """`write_csv` with semicolons and decimal commas.

    Parameters
    ----------
    x, file, row_names, **options
        As for `write_csv`.

    Returns
    -------
    None

    Examples
    --------
    >>> write_csv2(data_frame(x=1.5))
    "";"x"
    "1";1,5
    """
    _write_csv(x, file, row_names, options, sep=";", dec=",")


def _write_csv(
    x: DataLike | MatrixLike,
    file: Connection,
    row_names: bool | VectorLike,
    options: dict[str, Any],
    **marks: str,
) -> None:
    if options.pop("append", False):  # R only warns, and then overwrites the file.
        raise RError("a CSV file is written whole; to add rows, use write_table(append=True)")
    has_row_names = as_vector(row_names).kind != "logical" or flag(row_names, "row_names")
    fixed: dict[str, Any] = {
        "col_names": NA if has_row_names else True,
        "qmethod": "double",
        **marks,
    }
    for name in sorted(fixed.keys() & options.keys()):
        warn(f"attempt to set {name!r} ignored; write_table takes it")
    write_table(x, file, row_names=row_names, **options | fixed)
