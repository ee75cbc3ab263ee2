"""`write_xlsx`, with writexl's arguments. The XlsxWriter library makes the workbook."""

import io
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

import pandas as pd

from rstyle.base.arguments import flag
from rstyle.errors import RError
from rstyle.files.streams import Connection, binary_output
from rstyle.files.temporary import tempfile
from rstyle.files.write_table import as_table
from rstyle.numerics.progress import with_progress
from rstyle.objects import Frame, RList, as_r
from rstyle.objects.labels import label_text
from rstyle.typing import DataLike, MatrixLike

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 1_048_576, 16_384, 32_767
_MOST_DIGITS = 15
_EARLIEST_DATE = pd.Timestamp("1900-03-01")


def write_xlsx(
    x: DataLike | MatrixLike | Mapping[str, DataLike],
    path: Connection | None = None,
    col_names: bool = True,
    format_headers: bool = True,
) -> Connection:
    """Write a workbook. Text stays text, even "=1+1" or "007", and NA is an empty cell.

    Parameters
    ----------
    x : frame, or a dict or list of frames
        Each frame is a sheet, under its name if it has one. Row names are not written.
    path : path or open binary file, optional
        By default a temporary file. An old file is replaced only once the new one is whole.
    col_names : bool
        Whether the first row names the columns.
    format_headers : bool
        Whether that row is bold and centred.

    Returns
    -------
    The path.

    Examples
    --------
    >>> write_xlsx(data("cars"), "cars.xlsx")
    'cars.xlsx'
    """
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import XlsxWriterException

    content = io.BytesIO()
    book = Workbook(content, {"in_memory": True, "use_zip64": True})
    style = {"bold": True, "align": "center"} if flag(format_headers, "format_headers") else {}
    try:
        for name, frame in _sheets(x):
            header = book.add_format(style) if flag(col_names, "col_names") else None
            _write_sheet(book, book.add_worksheet(name or None), frame, header)
        book.close()
    except XlsxWriterException as error:
        raise RError(f"cannot make the workbook: {error}") from None
    path = tempfile(fileext=".xlsx") if path is None else path
    with binary_output(path) as stream:
        stream.write(content.getbuffer())
    return path


def _sheets(x: object) -> list[tuple[str, Frame]]:
    value = as_r(x)
    if isinstance(value, RList) and any(isinstance(as_r(item), Frame) for item in value):
        return [(name, as_table(item)) for name, item in value.items()]
    return [("", as_table(value))]


def _write_sheet(book: "Workbook", sheet: "Worksheet", frame: Frame, header_format: object) -> None:
    first_row = int(header_format is not None)
    if len(frame) + first_row > _MOST_ROWS or frame.shape[1] > _MOST_COLUMNS:
        raise RError(f"a sheet holds at most {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns")
    columns = with_progress(enumerate(frame.vectors()), "writing", frame.shape[1])
    for j, (name, cells) in columns:
        if first_row:
            _write_text(book, sheet, (0, j), name or "", header_format)
        values, date_format = list(cells), None
        if frame.dtypes.iloc[j].kind == "M":
            clock = pd.DatetimeIndex(frame.iloc[:, j]).tz_localize(None)  # Excel has no zones.
            has_times = (clock.dropna() != clock.dropna().normalize()).any()
            pattern = "yyyy-mm-dd hh:mm:ss" if has_times else "yyyy-mm-dd"
            values, date_format = list(clock), book.add_format({"num_format": pattern})
            sheet.set_column(j, j, len(pattern) + 2)
        for i, value in enumerate(values, start=first_row):
            if pd.isna(value):
                continue
            if isinstance(value, bool):
                sheet.write_boolean(i, j, value)
            elif isinstance(value, pd.Timestamp) and value >= _EARLIEST_DATE:
                sheet.write_datetime(i, j, value.to_pydatetime(warn=False), date_format)
            elif _is_excel_number(value):
                sheet.write_number(i, j, value)
            else:
                _write_text(book, sheet, (i, j), label_text(value) or "", None)


def _is_excel_number(value: object) -> bool:
    """Excel has no infinity, and would round a long identifier."""
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int) and abs(value) < 10**_MOST_DIGITS


def _write_text(
    book: "Workbook", sheet: "Worksheet", at: tuple[int, int], text: str, style: object
) -> None:
    if len(text) > _LONGEST_TEXT:
        raise RError(f"row {at[0] + 1} has text longer than Excel's {_LONGEST_TEXT:,} characters")
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter takes it for XML.
        sheet.write_rich_string(*at, text[:1], book.add_format(), text[1:])
    else:
        sheet.write_string(*at, text, style)
