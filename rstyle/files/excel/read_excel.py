"""`read_excel`, with readxl's arguments. The calamine library parses the workbook.

Its cells are taken directly, since `pandas.read_excel` would guess types of its own first.
"""

import io
import math
import re
from typing import TYPE_CHECKING, cast

from rstyle.base.arguments import count, doubles, flag, string, text_vector
from rstyle.errors import RError, did_you_mean, warn
from rstyle.files.arguments import texts_of
from rstyle.files.excel.cells import COLUMN_TYPES, Cell, cell_text, cleaned, typed_column
from rstyle.files.hints import ends_with_totals
from rstyle.files.name_repair import repaired_names
from rstyle.files.streams import Connection, read_bytes
from rstyle.objects import Frame, Vector, as_vector
from rstyle.objects.labels import row_numbers
from rstyle.typing import NumberLike, VectorLike

_CELL = r"\$?([A-Z]{1,3})\$?([1-9]\d{0,6})"
_RANGE = re.compile(rf"(?:'?(.+?)'?!)?(?:{_CELL}(?::{_CELL})?)")
_LARGEST_RANGE = 50_000_000

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

Rows = list[list[Cell]]


def read_excel(
    path: Connection,
    sheet: str | NumberLike | None = None,
    range: str | None = None,
    col_names: bool | VectorLike = True,
    col_types: VectorLike | None = None,
    na: VectorLike = "",
    trim_ws: bool = True,
    skip: NumberLike = 0,
    n_max: NumberLike = math.inf,
    guess_max: NumberLike = math.inf,
    *,
    name_repair: str = "unique",
) -> Frame:
    """Read one sheet of an .xlsx, .xls, .xlsb or .ods workbook. Formulas give their last values.

    Parameters
    ----------
    path : path, URL or open binary file
    sheet : str or int, optional
        The sheet's name, or its number from 1. By default the first.
    range : str, optional
        The cells to read, such as "B3:D87" or "Budget!B2:G14". It overrides `skip` and `n_max`.
    col_names : bool or vector of str
        Whether the first row names the columns, or their names.
    col_types : str or vector of str, optional
        "guess", "logical", "numeric", "date", "text" or "skip", for all columns or for each.
    na : vector
        The values that mean NA, besides blank cells and errors.
    trim_ws : bool
        Whether to drop the spaces around text.
    skip, n_max : int
        The rows to pass over, and the most rows of data to read. Empty rows at the top are
        passed over anyway.
    guess_max : int
        The rows from which types are guessed. By default all, so that no cell is lost.
    name_repair : {"unique", "universal", "minimal", "check_unique"}
        Make the names distinct; also syntactic; leave them; or refuse repeats.

    Returns
    -------
    Frame

    Examples
    --------
    >>> path = write_xlsx(data_frame(item=["ink", "pen"], price=[1.5, NA]), "shop.xlsx")
    >>> read_excel("shop.xlsx")
      item price
    1  ink   1.5
    2  pen    NA
    """
    given_names = None
    if as_vector(col_names, "col_names").kind != "logical":
        given_names = texts_of(col_names, "col_names")
    has_header = given_names is None and flag(col_names, "col_names")
    if range is None:
        rows, first_row = _filled_area(_sheet_rows(path, sheet), skip, n_max, has_header)
    else:
        rows, first_row = _chosen_area(path, sheet, string(range, "range"))

    trim = flag(trim_ws, "trim_ws")
    width = len(rows[0]) if rows else 0
    types = _column_types(col_types, width)
    header = [cell_text(cell, trim) for cell in rows[0]] if has_header and rows else [""] * width
    names = [name for name, type_ in zip(header, types) if type_ != "skip"]
    if given_names is not None:
        names = _given_names(given_names, types)
    names = repaired_names(names, name_repair)
    missing, guess_rows = frozenset(texts_of(na, "na")), _limit(guess_max, "guess_max")
    body = rows[has_header:]
    kept = [(j, type_) for j, type_ in enumerate(types) if type_ != "skip"]
    columns = []
    for name, (j, type_) in zip(names, kept):
        cells = cleaned([row[j] for row in body], missing, trim)
        columns.append((name, typed_column(cells, type_, guess_rows, name, first_row + has_header)))
    if body and range is None and _limit(n_max, "n_max") is None:
        _warn_of_totals(body, [cells for _, cells in columns])
    return Frame.of(columns, row_numbers(len(body)))


read_xlsx = read_xls = read_excel


def excel_sheets(path: Connection) -> Vector:
    """The names of a workbook's sheets.

    Parameters
    ----------
    path : path, URL or open binary file

    Returns
    -------
    Vector

    Examples
    --------
    >>> excel_sheets(write_xlsx({"Cars": data("cars"), "Trees": data("trees")}))
    [1] "Cars"  "Trees"
    """
    return text_vector(_workbook(path).sheet_names)


def _warn_of_totals(body: Rows, columns: list[Vector]) -> None:
    if ends_with_totals(map(cell_text, body[-1]), columns):
        warn(
            "the last row seems to hold the totals of the rows above it; pass "
            f"n_max={len(body) - 1} to leave it out, or n_max={len(body)} to keep it"
        )


def _workbook(path: Connection) -> "CalamineWorkbook":
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
    except CalamineError as error:
        raise RError(f"cannot read this as a workbook ({error}); for text, use read_csv") from None


def _sheet_rows(path: Connection, sheet: object) -> Rows:
    """The cells from A1 on."""
    from python_calamine import CalamineError

    workbook = _workbook(path)
    names, chosen = workbook.sheet_names, 1 if sheet is None else as_vector(sheet, "sheet").item()
    if not isinstance(chosen, str):
        if count(chosen, "sheet", least=1) > len(names):
            raise RError(f"there is no sheet {chosen:g}; the workbook has {len(names)}")
        chosen = names[int(chosen) - 1]
    if chosen not in names:
        hint = did_you_mean(chosen, names) or f"; there are: {', '.join(names)}"
        raise RError(f"no sheet is named {chosen!r}{hint}")
    try:
        cells = workbook.get_sheet_by_name(chosen, load_merged_cells=False)
    except CalamineError as error:
        raise RError(f"cannot read the sheet {chosen!r}: {error}") from None
    if sheet is None and len(names) > 1 and cells.width < 2:
        warn(f"the first sheet, {chosen!r}, may be only notes; pass sheet= to choose among {names}")
    return cast(Rows, cells.to_python(skip_empty_area=False))


def _limit(x: object, argument: str) -> int | None:
    return None if (doubles(x, argument) == math.inf).all() else count(x, argument)


def _filled_area(rows: Rows, skip: object, n_max: object, has_header: bool) -> tuple[Rows, int]:
    """The wanted rows without the empty rows and columns around them, and the first's number."""
    filled = [i for i, row in enumerate(rows) if row.count("") < len(row)]
    skipped, limit = count(skip, "skip"), _limit(n_max, "n_max")
    filled = [i for i in filled if i >= skipped]
    if limit is not None:
        filled = [i for i in filled if i < filled[0] + has_header + limit]
    if not filled:
        return [], 1
    rows = rows[filled[0] : filled[-1] + 1]
    used = [j for j in range(len(rows[0])) if any(row[j] != "" for row in rows)]
    return [row[used[0] : used[-1] + 1] for row in rows], filled[0] + 1


def _chosen_area(path: Connection, sheet: object, reference: str) -> tuple[Rows, int]:
    """Exactly the cells of a range, even empty ones, and the number of its first row."""
    parts = _RANGE.fullmatch(reference)
    if parts is None:
        raise RError(f'\'range\' must be like "B3:D87" or "Budget!B2:G14", not {reference!r}')
    top, bottom = sorted(map(int, (parts[3], parts[5] or parts[3])))
    left, right = sorted(map(_column_number, (parts[2], parts[4] or parts[2])))
    height, width = bottom - top + 1, right - left + 1
    if height * width > _LARGEST_RANGE:
        raise RError(f"'range' has {height * width:,} cells; the limit is {_LARGEST_RANGE:,}")
    rows = [row[left - 1 : right] for row in _sheet_rows(path, parts[1] or sheet)[top - 1 : bottom]]
    rows += [[]] * (height - len(rows))
    return [row + [""] * (width - len(row)) for row in rows], top


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


def _column_types(col_types: object, width: int) -> list[str]:
    types = ["guess"] if col_types is None else texts_of(col_types, "col_types")
    if unknown := [type_ for type_ in types if type_ not in COLUMN_TYPES]:
        raise RError(f"'col_types' must be among {', '.join(COLUMN_TYPES)}, not {unknown[0]!r}")
    if len(types) not in (1, width):
        raise RError(f"the sheet has {width} columns, but 'col_types' has {len(types)}")
    return types * (width // len(types))


def _given_names(names: list[str], types: list[str]) -> list[str]:
    """The names may be for every column, or only for those that are not skipped."""
    if len(names) == len(types):
        return [name for name, type_ in zip(names, types) if type_ != "skip"]
    if len(names) != len(types) - types.count("skip"):
        raise RError(f"the sheet has {len(types)} columns, but 'col_names' has {len(names)}")
    return names
