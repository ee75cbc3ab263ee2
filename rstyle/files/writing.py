"""`write_table` and its variants."""

from typing import Any

from rstyle.base.arguments import flag
from rstyle.errors import RError, match_arg, warn
from rstyle.files.declarations import column_position, texts_of
from rstyle.files.sources import write_text
from rstyle.frames.build import as_data_frame
from rstyle.objects import NA, Factor, Frame, Matrix, RList, Table, Vector, as_r
from rstyle.objects.convert import as_cells, as_vector
from rstyle.objects.labels import is_automatic, label_texts, row_numbers
from rstyle.objects.storage import coerce, is_missing, text_array


def write_table(
    x: Any,
    file: Any = "",
    append: bool = False,
    quote: Any = True,
    sep: str = " ",
    eol: str = "\n",
    na: str = "NA",
    dec: str = ".",
    row_names: Any = True,
    col_names: Any = True,
    qmethod: str = "escape",
    fileEncoding: str = "",
) -> None:
    """Write a frame, matrix or vector to a path or an open file, or else to the console.

    `quote` may number the columns to quote. `col_names=NA` gives the row names an empty heading.

    >>> write_table(data_frame(x=[1.5, NA], g=["a", "b"]))
    "x" "g"
    "1" 1.5 "a"
    "2" NA "b"
    """
    frame = _as_rows(x)
    names = label_texts(frame.columns)
    escape = {"escape": '\\"', "double": '""'}[match_arg(qmethod, ["escape", "double"], "qmethod")]
    quotable = _quotable(quote, names)

    def as_fields(texts: list[Any], quoted: bool) -> list[str]:
        if not quoted:
            return [na if text is None else text for text in texts]
        return [na if text is None else '"' + text.replace('"', escape) + '"' for text in texts]

    index = row_numbers(len(frame)) if is_automatic(frame.index) else frame.index
    labels = _labels(row_names, label_texts(index), "row_names")
    columns = [] if labels is None else [as_fields(labels, bool(quotable))]
    for j, (_, cells) in enumerate(frame.vectors()):
        is_text = isinstance(cells, Factor) or cells.kind == "character"
        columns.append(
            as_fields(_texts(cells, dec), j in quotable and (is_text or quote is not True))
        )
    lines = list(map(sep.join, zip(*columns)))
    if (header := _header(col_names, names, has_row_names=labels is not None)) is not None:
        lines.insert(0, sep.join(as_fields(header, bool(quotable))))
        if append:
            warn("appending column names to file; pass col_names=False to add only the rows")
    write_text(eol.join([*lines, ""]), file, fileEncoding, flag(append, "append"))


def _as_rows(x: Any) -> Frame:
    value = as_r(x)
    if isinstance(value, Table) and value.ndim == 2:  # It is written as it prints.
        value = Matrix(value.values, value.kind, value.dimnames)
    if isinstance(value, Frame | RList | Matrix):
        return as_data_frame(value)
    cells = as_cells(value)
    return Frame.of({"x": cells}, cells.names)


def _quotable(quote: Any, names: list[str]) -> set[int]:
    if as_vector(quote, "quote").kind == "logical":
        return set(range(len(names))) if flag(quote, "quote") else set()
    return {column_position(each, names, "quote") for each in as_vector(quote)}


def _labels(wanted: Any, own: list[str], argument: str) -> list[str] | None:
    """The labels to write: the data's own, none, or those that are given."""
    if as_vector(wanted, argument).kind == "logical":
        return own if flag(wanted, argument) else None
    given = texts_of(wanted, argument)
    if len(given) != len(own):
        raise RError(f"invalid '{argument}' specification: {len(given)} names for {len(own)}")
    return given


def _header(col_names: Any, names: list[str], has_row_names: bool) -> list[str] | None:
    if texts_of(col_names, "col_names") != [None]:
        return _labels(col_names, names, "col_names")
    if not has_row_names:
        raise RError("col_names=NA makes no sense when row_names=False")
    return ["", *names]


def _texts(cells: Vector | Factor, dec: str) -> list[Any]:
    vector = as_vector(cells)
    texts = coerce(vector.values, vector.kind, "character")
    if vector.kind != "double":
        return texts.tolist()
    if dec != ".":
        texts = text_array(text and text.replace(".", dec) for text in texts)
    texts[is_missing(vector.values)] = None  # NaN too is written as `na`.
    return texts.tolist()


def write_csv(x: Any, file: Any = "", *, row_names: Any = True, **options: Any) -> None:
    """Write comma-separated values; `quote`, `eol`, `na` and `fileEncoding` may follow.

    >>> write_csv(data_frame(x=[1.5, NA], g=["a", "b,c"]), row_names=False)
    "x","g"
    1.5,"a"
    NA,"b,c"
    """
    _write_standard(x, file, row_names, options, sep=",", dec=".")


def write_csv2(x: Any, file: Any = "", *, row_names: Any = True, **options: Any) -> None:
    """`write_csv` with semicolons and decimal commas.

    >>> write_csv2(data_frame(x=1.5))
    "";"x"
    "1";1,5
    """
    _write_standard(x, file, row_names, options, sep=";", dec=",")


def _write_standard(
    x: Any, file: Any, row_names: Any, options: dict[str, Any], **marks: str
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
