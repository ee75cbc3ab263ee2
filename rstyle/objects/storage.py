"""How each kind of cell is held in a numpy array, and how one kind becomes another.

| kind      | dtype                            | NA   |
| logical   | bool, or float64 if any is NA    | NaN  |
| integer   | int64, or float64 if any is NA   | NaN  |
| double    | float64                          | NaN  |
| character | object, of str                   | None |
| date      | datetime64                       | NaT  |

Times are stored as dates are, and their differences as doubles: see `format/kinds.py`.
Integers with NA that a float would round, such as long identifiers, are Python's ints and NaN.
"""

import math
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import warn
from rstyle.format.cells import whole_labels
from rstyle.format.kinds import Duration, Kind, is_temporal, seconds_in_one
from rstyle.format.nan import NaN, is_undefined
from rstyle.format.numbers import number_label
from rstyle.format.strftime import shortest_labels
from rstyle.objects.infinity import Infinite
from rstyle.objects.missing import NA
from rstyle.objects.times import after_epoch, joint_kind, read_instants, since_epoch, timestamp

LONGEST = 2**31 - 1
LARGEST_EXACT = 2**53
"""Up to here, a double holds every whole number."""
KINDS: tuple[Kind, ...] = ("logical", "integer", "double", "date", "character")
NUMERIC_KINDS = KINDS[:3]
KIND_OF_DTYPE: dict[str, Kind] = {
    "b": "logical",
    "i": "integer",
    "f": "double",
    "O": "character",
    "M": "date",
}

_USUAL_DTYPES = {kind: np.dtype(code) for kind, code in zip(NUMERIC_KINDS, ("?", "i8", "f8"))}
_FITTING_TYPES = {"logical": bool, "character": str}
_INTEGER = re.compile(r"[-+]?[0-9]{1,19}")
_TRUTH = dict.fromkeys(["TRUE", "True", "true", "T"], 1.0) | dict.fromkeys(
    ["FALSE", "False", "false", "F"], 0.0
)


def common_kind(kinds: Iterable[Kind]) -> Kind:
    """The least kind that holds cells of all these kinds."""
    listed = list(kinds)
    kind: Kind = max(listed, key=KINDS.index, default="logical")
    # Text that follows dates is read as dates.
    is_timed = listed and (
        listed[0] == "date" or (kind != "character" and any(map(is_temporal, listed)))
    )
    return joint_kind(listed) if is_timed else kind


def is_missing(values: np.ndarray) -> np.ndarray:
    """Which cells are NA or NaN."""
    if values.dtype.kind in "bi":
        return np.zeros(values.shape, dtype=bool)
    return np.isnan(values) if values.dtype.kind == "f" else pd.isna(values)


def settled(values: np.ndarray, kind: Kind) -> np.ndarray:
    """`values` in the dtype that the table above gives for `kind`."""
    if values.dtype is _USUAL_DTYPES.get(kind):
        return values
    if kind == "double":
        return values.astype(np.float64, copy=False)
    if kind == "integer" and values.dtype.kind == "O" and (missing := pd.isna(values)).any():
        cells = np.where(missing, np.nan, values)
        return cells if is_long(values[~missing].astype(np.int64), kind) else cells.astype(float)
    if kind in ("logical", "integer") and (values.dtype.kind != "f" or _fit_integers(values)):
        return values.astype(bool if kind == "logical" else np.int64, copy=False)
    return values


def _fit_integers(values: np.ndarray) -> bool:
    """False if any is NA, too."""
    return np.count_nonzero(np.abs(values) < 2.0**63) == values.size


def least(integers: np.ndarray) -> int:
    """The smallest of some integers; 0 if there are none. On a few it is quicker than `min`."""
    return integers.item(integers.argmin()) if integers.size else 0


def largest_size(integers: np.ndarray) -> int:
    """The largest absolute value of some integers; 0 if there are none."""
    return max(integers.item(integers.argmax()), -least(integers)) if integers.size else 0


def is_long(values: np.ndarray, kind: Kind) -> bool:
    """Whether these are integers of which a double might round some."""
    if kind != "integer" or values.dtype.kind == "f" or not values.size:
        return False
    return values.dtype.kind == "O" or largest_size(values) > LARGEST_EXACT


def exact_cells(cells: Sequence[tuple[np.ndarray, Kind]]) -> list[np.ndarray] | None:
    """Arrays of whole numbers in one type that holds them exactly, if some of them are long."""
    if not any(is_long(*each) for each in cells) or {k for _, k in cells} - {*NUMERIC_KINDS}:
        return None
    floats = [values[~np.isnan(values)] for values, _ in cells if values.dtype.kind == "f"]
    if not all(_fit_integers(values) and not (values % 1).any() for values in floats):
        return None
    gaps = [is_missing(values) for values, _ in cells]
    whole = [np.where(gap, 0, values).astype(np.int64) for (values, _), gap in zip(cells, gaps)]
    if not any(gap.any() for gap in gaps):
        return whole
    return [np.where(gap, np.nan, values.astype(object)) for values, gap in zip(whole, gaps)]


def in_one_kind(cells: Sequence[tuple[np.ndarray, Kind]]) -> tuple[list[np.ndarray], Kind]:
    """Several arrays in the least kind that holds them all without loss."""
    if len({values.dtype for values, _ in cells}) > 1 and (exact := exact_cells(cells)):
        return exact, "integer"
    kind = common_kind(source for _, source in cells)
    return [coerce(values, source, kind) for values, source in cells], kind


def summable(values: np.ndarray, terms: int) -> np.ndarray:
    """Numbers in a type in which so many of them can be added without wrapping round."""
    if values.dtype.kind in "fO":
        return values.astype(np.float64, copy=False)
    fits = largest_size(values) * terms < 2**63
    return values.astype(np.int64 if fits else np.float64, copy=False)


def all_missing(shape: int | tuple[int, ...], kind: Kind) -> np.ndarray:
    """An array of NA."""
    if kind == "date":
        return np.full(shape, "NaT", dtype="datetime64[s]")
    return np.full(shape, None if kind == "character" else np.nan)


def take_cells(values: np.ndarray, kind: Kind, at: np.ndarray, axis: int = 0) -> np.ndarray:
    """The cells at positions from 0 along an axis, with NA where a position is -1."""
    if least(at) >= 0:
        return values[(slice(None),) * axis + (at,)] if axis else values[at]
    blank = all_missing((*values.shape[:axis], 1, *values.shape[axis + 1 :]), kind)
    values = values.astype(object) if is_long(values, kind) else values
    return np.concatenate([values, blank], axis=axis).take(at, axis=axis)


def scalar(cell: Any, kind: Kind) -> Any:
    """One stored cell as a plain Python value, or NA."""
    if kind == "date":
        return NA if np.isnat(cell) else timestamp(cell, kind)
    if cell is None or cell != cell:
        return NaN if kind == "double" and is_undefined(cell) else NA
    if kind == "double":
        return Infinite(cell) if math.isinf(cell) else float(cell)
    return int(cell) if kind == "integer" else bool(cell) if kind == "logical" else cell


def cell_of(values: np.ndarray, index: int | tuple[int, int], kind: Kind) -> Any:
    """`scalar` of the cell at an index from 0."""
    if kind == "double" and math.isfinite(number := values.item(index)):
        return number
    return scalar(values[index], kind)


def scalars(values: np.ndarray, kind: Kind) -> list[Any]:
    """Every cell, down the columns, as `scalar` gives it."""
    flat = values.ravel(order="F")
    is_special = ~np.isfinite(flat) if kind == "double" else is_missing(flat)
    if kind != "date" and not np.count_nonzero(is_special):
        return flat.tolist()
    return [scalar(cell, kind) for cell in flat]


def text_array(texts: Iterable[str | None]) -> np.ndarray:
    """Storage for strings."""
    return np.fromiter(texts, object, len(texts) if type(texts) is list else -1)


def coerce(values: np.ndarray, source: Kind, target: Kind) -> np.ndarray:
    """Cells of one kind as another, by the rules of R's `as.numeric` and its kin."""
    if source == target:
        if (
            isinstance(source, Duration)
            and isinstance(target, Duration)
            and source.units != target.units
        ):
            return values * seconds_in_one(source) / seconds_in_one(target)
        return values
    if target == "character":
        return _as_text(values.ravel(), source).reshape(values.shape)
    if target == "date":
        if source == "character":
            return read_instants(values.ravel(), target).reshape(values.shape)
        return after_epoch(values.astype(np.float64), target)
    if source == "character" and target == "integer" and (long := _read_long(values)) is not None:
        return long
    if source == "character":
        read = _read_truth if target == "logical" else _read_numbers
        values = read(values.ravel()).reshape(values.shape)
    elif source == "date":
        values = since_epoch(values, source)
    if target == "logical":
        values = np.where(is_missing(values), np.nan, values != 0)
    elif target == "integer" and values.dtype.kind == "f":
        values = _truncated(values)
    return settled(values, target)


def _as_text(flat: np.ndarray, kind: Kind) -> np.ndarray:
    if kind == "date":
        return text_array(shortest_labels(flat, kind))
    if kind != "double":
        return text_array(whole_labels(flat, kind))
    codes, distinct = pd.factorize(flat)
    texts = text_array([*map(number_label, distinct.tolist()), None])[codes]
    texts[is_undefined(flat)] = "NaN"
    return texts


def _read_truth(texts: np.ndarray) -> np.ndarray:
    return np.array([_TRUTH.get(text, np.nan) for text in texts], dtype=np.float64)


def _read_long(texts: np.ndarray) -> np.ndarray | None:
    """Integers read exactly, if some have more digits than a double keeps."""
    known = texts[~is_missing(texts)].tolist()
    if max(map(len, known), default=0) < 16 or not all(map(_INTEGER.fullmatch, known)):
        return None
    cells = np.array([np.nan if text is None else int(text) for text in texts.flat], dtype=object)
    is_in_range = all(abs(int(text)) < 2**63 for text in known)
    return settled(cells.reshape(texts.shape), "integer") if is_in_range else None


def _read_numbers(texts: np.ndarray) -> np.ndarray:
    numbers = [_read_number(text) for text in texts]
    if None in numbers:
        warn(f"NAs introduced by coercion: {texts[numbers.index(None)]!r} is not a number")
    return np.array(numbers, dtype=np.float64)


def _read_number(text: str | None) -> float | None:
    if text is None or text.strip() in ("", "NA"):
        return np.nan
    try:
        number = float.fromhex(text) if "x" in text.lower() else float(text)
    except ValueError:
        return None
    return None if "_" in text else NaN if number != number else number


def _truncated(values: np.ndarray) -> np.ndarray:
    too_large = np.abs(values) >= 2.0**63
    if too_large.any():
        warn("NAs introduced by coercion to integer range")
    return np.where(too_large | np.isnan(values), np.nan, np.trunc(values))


def may_write(holder: Any) -> bool:
    """Whether nothing but `holder` can see its array, so that it may be written in place.

    This is R's own rule. It makes filling a vector in a loop cheap, while vectors, frames and fits
    share arrays freely.
    """
    # The two references are the holder's and this call's.
    if sys.getrefcount(holder.values) > 2:
        return False
    flags = holder.values.flags
    return flags.owndata and flags.writeable


def fits_kind(value: object, kind: str) -> bool:
    """Whether a Python scalar can be a cell of this kind, as it is."""
    if type(value) is int:
        return kind == "double" and abs(value) <= LARGEST_EXACT
    return isinstance(value, float) if kind == "double" else type(value) is _FITTING_TYPES.get(kind)


def fits_in_place(holder: Any, value: Any) -> bool:
    """Whether a Python scalar can go straight into a cell of `holder`."""
    kind = holder.kind
    fits = fits_kind(value, kind) or (type(value) is bool and kind == "double")
    return fits and may_write(holder)
