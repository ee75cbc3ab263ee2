"""Whatever a user may pass, as one of R's values. Nothing here changes its input."""

import datetime
import functools
import math
import numbers
import sys
from collections.abc import Iterable, Iterator, KeysView, Mapping, Sequence, ValuesView
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.format.kinds import Duration, Kind, Time, is_temporal, zone_of
from rstyle.format.nan import is_undefined
from rstyle.objects.cells import Cells
from rstyle.objects.collation import collation_order
from rstyle.objects.column import Column
from rstyle.objects.column_cells import column_as_r
from rstyle.objects.distinct import coded, python_strings, stored_text
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame, shared_frame
from rstyle.objects.integer_na import holds_integers, without_marks
from rstyle.objects.labels import is_automatic, label_text, label_texts
from rstyle.objects.levels import as_levels
from rstyle.objects.matrix import Matrix
from rstyle.objects.missing import NA
from rstyle.objects.named_number import NamedNumber
from rstyle.objects.pandas_internals import categorical_over, stored_cells
from rstyle.objects.positions import Position, Positions
from rstyle.objects.protocol import as_r, stored_as_r
from rstyle.objects.rlist import RList, Tabular
from rstyle.objects.scalar_position import ScalarPosition
from rstyle.objects.storage import KINDS, coerce, in_one_kind, least, text_array
from rstyle.objects.times import from_timedelta, joint_kind, times_from_pandas
from rstyle.objects.vector import Vector

_SCALAR_KINDS: tuple[tuple[Any, Kind], ...] = (
    (bool | np.bool_, "logical"),
    (str, "character"),
    (datetime.date | np.datetime64, "date"),
    (datetime.timedelta | np.timedelta64, Duration("days")),
    (numbers.Integral, "integer"),
    (numbers.Number, "double"),
)
_MISSING_TYPES = frozenset(map(type, (None, NA, pd.NA, pd.NaT)))


def as_vector(x: Any, argument: str = "x") -> Vector:
    """`x` as a vector: a factor gives its labels, a matrix its cells, None a vector of none.

    A bare Python int is a double, like a number typed in R; a list of ints is of integers.
    """
    value = x if isinstance(x, Vector) else as_r(x)
    if isinstance(value, Vector):
        return value
    if isinstance(value, Factor):
        return value.labels()
    if isinstance(value, Matrix):
        return value.flat()
    if isinstance(value, Frame) and value.shape[1] == 1:
        return as_vector(value.vector(0))
    if isinstance(value, RList) and (cells := _from_items(list(value))) is not None:
        return cells.with_names(value.element_names)
    if value is None:
        return Vector(np.empty(0, dtype=bool))
    raise RError(f"'{argument}' must be a vector, not {describe(value)}")


def as_count(x: int) -> Vector:
    """A Python int for showing. It is usually a count, which R never prints as 1e+05."""
    return as_r([x] if abs(x) < 2**31 else x)


def as_factor(x: object) -> Factor:
    """`x` as a factor, with its distinct values as levels, sorted as R sorts them.

    >>> as_factor([10, 9, 10])
    [1] 10 9  10
    Levels: 9 10
    """
    if (texts := stored_text(x)) is not None:
        return sorted_factor(texts, "character", _series_names(x))
    value = as_r(x)
    if isinstance(value, Frame) and value.shape[1] == 1:
        value = value.vector(0)
    if isinstance(value, Factor):
        return value.copy() if value is x else value
    vector = as_vector(value)
    return sorted_factor(vector.values, vector.kind, vector.names)


def sorted_factor(cells: Any, kind: Kind, names: pd.Index | None = None) -> Factor:
    """A vector's cells, or a pandas array of text, as a factor."""
    codes, found = coded(cells)
    order = (collation_order if kind == "character" else np.argsort)(found)
    values = found[order]
    merged, texts = np.arange(len(order)), coerce(values, kind, "character")
    if kind in ("double", "date"):  # Those that agree as far as they are written share a level.
        merged, texts = coded(texts)
        values = values[np.searchsorted(merged, np.arange(len(texts)))]
    recode = np.full(len(order) + 1, -1, dtype=np.min_scalar_type(-len(order) - 1))
    recode[order] = merged
    levels, recoded = as_levels(texts, values, kind), recode.take(codes)
    if kind == "double" and least(codes) < 0 and (undefined := is_undefined(cells)).any():
        levels, recoded = [*levels, "NaN"], np.where(undefined, np.intp(len(levels)), recoded)
    return Factor.of(recoded, levels, names=names)


def as_frame(x: Any, argument: str = "data") -> Frame:
    """A pandas, polars or Arrow table, or a dict or list of columns, as a Frame."""
    value = as_r(x)
    if isinstance(value, Frame):
        return value
    if isinstance(value, Tabular):
        return value.tabulated()
    if not isinstance(value, RList) or not all(value.keys()):
        raise RError(f"'{argument}' must be a data frame, not {describe(value)}")
    columns = {name: as_cells(column, name) for name, column in value.items()}
    rows = max(map(len, columns.values()), default=0)
    for name, cells in columns.items():
        if len(cells) == 1:
            columns[name] = cells.at(np.zeros(rows, dtype=np.intp))
        elif len(cells) != rows:
            raise RError(
                f"in '{argument}', {name!r} has {len(cells)} values but another has {rows}"
            )
    return Frame.of(columns)


def as_cells(x: Any, argument: str = "x") -> Any:
    """`x` as a Factor if it is one, and otherwise as a Vector."""
    value = x if isinstance(x, Vector) else as_r(x)
    return value if isinstance(value, Factor) else as_vector(value, argument)


@functools.singledispatch
def to_matrix(x: Any, argument: str = "x") -> Matrix:
    """R's `as.matrix`: a vector is one column, and a frame's columns take one kind."""
    value = x if isinstance(x, Cells) else as_r(x)
    if isinstance(value, Matrix) and value.ndim == 2:
        return value
    if not isinstance(value, Frame):
        vector = as_vector(value, argument)
        return Matrix(vector.values[:, None], vector.kind, [vector.names, None])
    columns = [as_vector(cells) for _, cells in value.vectors()]
    kinds: list[Kind] = [
        "character" if x.kind == "date" else "double" if x.kind == "double" else x.kind
        for x in columns
    ]
    stacked, kind = in_one_kind(
        [(coerce(cells.values, cells.kind, kind), kind) for cells, kind in zip(columns, kinds)]
    )
    values = np.array(stacked).T if stacked else np.empty(value.shape, dtype=bool)
    rows = None if is_automatic(value.index) else value.index
    return Matrix(values, kind, [rows, label_texts(value.columns)])


def describe(x: Any) -> str:
    """What `x` is, for an error message."""
    if isinstance(x, Frame):
        return f"a data frame of {x.shape[1]} columns"
    if isinstance(x, Vector):
        return f"a vector ({x.kind}) of length {len(x)}"
    names = {Matrix: "a matrix", Factor: "a factor", RList: "a list", type(None): "None"}
    return next((name for cls, name in names.items() if isinstance(x, cls)), None) or (
        "a function" if callable(x) else f"an object of type {type(x).__name__}"
    )


@as_r.register(object)
def _foreign(x: Any) -> Any:
    """polars and Arrow data are known by their interface, so that neither need be installed."""
    if not (hasattr(type(x), "__arrow_c_stream__") or hasattr(type(x), "__arrow_c_array__")):
        return x
    plain = x.to_pandas()
    if type(x).__module__.startswith("polars"):
        if isinstance(plain, pd.Series):
            return as_r(_with_polars_levels(plain))
        for name in plain.select_dtypes("category"):
            plain[name] = _with_polars_levels(plain[name])
    return as_r(plain)


def _with_polars_levels(column: pd.Series) -> pd.Series:
    """A polars Enum only lists its levels, and a Categorical's come in no meaningful order."""
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return column
    if column.cat.ordered:
        return column.cat.as_unordered()
    return as_factor(column.astype("str")).to_pandas()


@as_r.register(Cells)
@as_r.register(Factor)
@as_r.register(Frame)
def _already(x: Any) -> Any:
    return x


@as_r.register(int)
@as_r.register(float)
def _number(x: float) -> Vector:
    if isinstance(x, int) and abs(x) < 2**63 and float(x) != x:
        return Vector(np.array([x]))  # An identifier, which a double would round.
    if isinstance(x, int) and abs(x) > sys.float_info.max:
        x = math.inf if x > 0 else -math.inf
    if isinstance(x, bool):
        return Vector(np.array([x]))
    return Vector(np.array([x], dtype=np.float64), "logical" if x is NA else "double")


@as_r.register
def _named_number(x: NamedNumber) -> Vector:
    return x.as_vector()


@as_r.register
def _position(x: ScalarPosition) -> Position:
    return Position(np.array([int(x)]))


@as_r.register
def _text(x: str) -> Vector:
    return Vector(text_array([x]), "character")


@as_r.register(np.generic)
@as_r.register(numbers.Number)
@as_r.register(datetime.date)
@as_r.register(datetime.timedelta)
@as_r.register(type(pd.NA))
def _scalar(x: Any) -> Any:
    return _from_items([x])


@as_r.register(list)
@as_r.register(tuple)
@as_r.register(set)
@as_r.register(Iterator)
@as_r.register(KeysView)
@as_r.register(ValuesView)
def _sequence(x: Iterable[Any]) -> Any:
    items = list(x)
    vector = _from_items(items)
    if vector is not None:
        return vector
    if all(isinstance(row, list | tuple) and len(row) == len(items[0]) for row in items):
        cells = _from_items([cell for row in items for cell in row])
        if cells is not None:
            return Matrix(cells.values.reshape(len(items), -1), cells.kind)
    return RList(items)


@as_r.register
def _range(x: range) -> Vector:
    return Vector(np.arange(x.start, x.stop, x.step))


@as_r.register
def _mapping(x: Mapping) -> RList:
    return RList(x)


@as_r.register
def _array(x: np.ndarray) -> Any:
    if type(x) is np.ndarray and x.ndim == 1 and x.dtype.kind in "bif":
        return Vector(x)
    if x.dtype.names:
        return Frame(x)
    if isinstance(x, np.ma.MaskedArray):
        x = np.where(x.mask, None, x.data.astype(object))  # type: ignore[call-overload]
    values: np.ndarray = np.atleast_1d(np.asarray(x))
    kind: Kind | None = None
    if values.dtype.kind == "c":
        raise RError("complex numbers are not supported")
    if values.dtype.kind == "u":
        values = values.astype(np.int64 if values.max(initial=0) < 2**63 else np.float64)
    elif values.dtype.kind == "m":
        values, kind = from_timedelta(values, "days")
    elif values.dtype.kind == "M":
        instants, kind = times_from_pandas(pd.DatetimeIndex(values.ravel()))
        values = instants.reshape(values.shape)
    elif values.dtype.kind in "OUST":
        items = values.astype(str) if values.dtype.kind == "S" else values
        cells = _from_items(items.ravel().tolist())
        if cells is None:
            cells = Vector(text_array(map(label_text, values.flat)))
        values, kind = cells.values.reshape(values.shape), cells.kind
    return Vector(values, kind) if values.ndim == 1 else Matrix(values, kind)


@as_r.register
def _extension_array(x: pd.api.extensions.ExtensionArray) -> Any:
    if isinstance(x, pd.Categorical):
        # pandas orders the bins of `pd.cut`, and R's `cut` does not.
        is_bins = isinstance(x.categories, pd.IntervalIndex)
        dtype = pd.CategoricalDtype(x.categories) if is_bins else x.dtype
        return categorical_over(Factor, x.codes, dtype)
    if x.dtype.kind in "OU" and x.dtype.type is str:
        return Vector(python_strings(x), "character")
    if isinstance(x, pd.arrays.NumpyExtensionArray):
        return as_r(x.to_numpy())
    if x.dtype.kind in "biuf":
        kind: Kind = {"b": "logical", "f": "double"}.get(x.dtype.kind, "integer")  # type: ignore[assignment]
        if kind == "integer" and x.isna().any():
            known = as_r(x.dropna().to_numpy())
            return known.at(np.where(x.isna(), -1, np.cumsum(~x.isna()) - 1))
        if kind == "double" or x.isna().any():
            return Vector(x.to_numpy(dtype=np.float64, na_value=np.nan), kind)
        return as_r(x.to_numpy(dtype=x.dtype.numpy_dtype))
    if x.dtype.kind == "M":
        return Vector(*times_from_pandas(pd.DatetimeIndex(x)))
    return as_r(np.asarray(x))


@stored_as_r.register
def _stored_array(cells: np.ndarray) -> Vector:
    if cells.dtype.kind == "f" and holds_integers(cells):
        return Vector(without_marks(cells), "integer")
    if cells.dtype.kind in "bif":
        return Vector(cells)
    if cells.dtype.kind == "O" and pd.api.types.infer_dtype(cells) in ("string", "empty"):
        texts = cells.copy()
        texts[pd.isna(cells)] = None
        return Vector(texts, "character")
    return as_r(cells)


@stored_as_r.register
def _stored_factor(cells: Factor) -> Factor:
    return cells.with_names(None)


@as_r.register
def _index(x: pd.Index) -> Any:
    return as_r(x.array)


@as_r.register(pd.Series)
@as_r.register(Column)
def _series(x: pd.Series) -> Any:
    own = column_as_r(stored_cells(x).copy(), x, x.name)  # The copy keeps pandas' later writes out.
    own.names = _series_names(x)
    return own


def _series_names(x: pd.Series) -> pd.Index | None:
    """Text labels make a named vector. A frame's column has no names, as in R."""
    if isinstance(x, Column):
        return x.r_names()
    return x.index if x.index.inferred_type == "string" else None


@as_r.register
def _data_frame(x: pd.DataFrame) -> Frame:
    return shared_frame(x)


def _from_items(items: Sequence[Any]) -> Vector | None:
    """Python scalars as a vector of the least kind that holds them; None if one is no scalar."""
    types = set(map(type, items))
    if any(issubclass(cls, Cells | Factor) for cls in types):
        if any(isinstance(x, Vector | Matrix | Factor) and x.size != 1 for x in items):
            return None
        if all(is_temporal(getattr(x, "kind", None)) for x in items):
            arrays, kind = in_one_kind([(x.values.ravel(), x.kind) for x in items])
            return Vector(np.concatenate(arrays), kind)
        return _from_items([next(iter(x)) if isinstance(x, Cells | Factor) else x for x in items])
    if types == {ScalarPosition}:
        return Positions(np.array(list(map(int, items))))
    if ScalarPosition in types:
        return _from_items([int(x) if type(x) is ScalarPosition else x for x in items])
    missing_types = types & _MISSING_TYPES
    if float in types and len(types) > 1 and all(x != x for x in items if type(x) is float):
        missing_types |= {float}  # pandas fills gaps among truth values or integers with NaN.
    kinds = [_kind_of_type(cls) for cls in types - missing_types]
    if None in kinds:
        return None
    kind = max(filter(None, kinds), key=KINDS.index, default="logical")
    if kind == "character":
        return Vector(text_array(items if types == {str} else map(label_text, items)), kind)
    if kind == "date":
        return _times_from_items([None if pd.isna(x) else x for x in items])
    if isinstance(kind, Duration):
        return as_r(pd.to_timedelta([None if pd.isna(x) else x for x in items]).to_numpy())
    if missing_types:
        items = [np.nan if type(x) in _MISSING_TYPES else x for x in items]
    numbers = np.array(items, dtype=np.float64)
    if kind == "integer" and np.nanmax(np.abs(numbers)) >= 2.0**63:
        return Vector(numbers, "double")
    if kind == "integer":
        return Vector(np.array(items, dtype=object if missing_types else np.int64), kind)
    return Vector(numbers, kind)


def _times_from_items(items: list[Any]) -> Vector:
    """Instants in several zones are shown in the first."""
    zones = [getattr(x, "tzinfo", None) for x in items if x is not None]
    kind = joint_kind([Time(zone) for zone in zones])
    if zone_of(kind) is None:
        return Vector(*times_from_pandas(pd.DatetimeIndex(items)))
    return Vector(times_from_pandas(pd.to_datetime(items, utc=True))[0], kind)


def _kind_of_type(cls: type) -> Kind | None:
    return next((kind for bases, kind in _SCALAR_KINDS if issubclass(cls, bases)), None)
