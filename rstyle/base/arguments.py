"""Reading the arguments that base functions share, and shaping their results."""

import keyword
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.format.kinds import Kind, is_temporal
from rstyle.objects import Column, Factor, Frame, Matrix, RList, Vector, as_r, as_vector
from rstyle.objects.cells import Cells
from rstyle.objects.convert import as_cells, describe, to_matrix
from rstyle.objects.labels import label_texts
from rstyle.objects.named_number import one_value
from rstyle.objects.pandas_internals import stored_column
from rstyle.objects.scalar_position import ScalarPosition
from rstyle.objects.storage import (
    LONGEST,
    NUMERIC_KINDS,
    coerce,
    in_one_kind,
    is_missing,
    text_array,
)
from rstyle.results import Result
from rstyle.syntax.caller import given_name

_SCALAR_TYPES = (int, float, str, np.generic, ScalarPosition)


def dots(values: Iterable[Any], named: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """R's `...` as (name, value) pairs.

    Python allows no unnamed argument after a named one, so a keyword such as `_2` is no name.

    >>> dots([1], {"class_": 2, "_3": 3})
    [('', 1), ('class', 2), ('', 3)]
    """
    return [("", value) for value in values] + [(_dot_name(k), v) for k, v in named.items()]


def _dot_name(word: str) -> str:
    return word[:-1] if word.endswith("_") and keyword.iskeyword(word[:-1]) else given_name(word)


def is_scalar(x: object) -> bool:
    """Whether `x` is a bare Python or numpy value, for which a function returns another."""
    return isinstance(x, _SCALAR_TYPES)


def like_inputs(result: Any, *inputs: object) -> Any:
    """`result` as a Python value if every input is one."""
    if not (all(map(is_scalar, inputs)) and result.size == 1):
        return result
    is_special = isinstance(result, Vector) and (
        result.names is not None or is_temporal(result.kind)
    )
    return one_value(result) if is_special else result.item()


def in_class_of(x: object, result: Any) -> Any:
    """A number that was calculated from `x`. That from a log-likelihood is still one, as in R."""
    keeps_class = isinstance(x, float) and hasattr(type(x), "with_value") and type(result) is float
    return x.with_value(result) if keeps_class else result  # type: ignore[attr-defined]


def number(x: Any, argument: str) -> float:
    """An argument that must be one finite number."""
    if type(x) not in (int, float):
        cells = numbers(x, argument)
        if len(cells) != 1:
            raise RError(f"'{argument}' must be one number, not {len(cells)}")
        x = cells.item()
    if not math.isfinite(x):
        raise RError(f"'{argument}' must be a finite number, not {x}")
    return float(x)


def string(x: object, argument: str) -> str:
    """An argument that must be one string."""
    if type(x) is not str:
        value = as_r(x)
        if not (isinstance(value, Vector | Factor) and len(value) == 1):
            raise wrong_type(value, argument, "one string")
        x = next(iter(value))
    if not isinstance(x, str):
        raise RError(f"'{argument}' must be a string, not {x!r}")
    return x


def flag(x: object, argument: str) -> bool:
    """An argument that must be True or False."""
    return x if type(x) is bool else bool(number(x, argument))


def count(x: object, argument: str, least: int = 0) -> int:
    """An argument that counts something; a fraction is cut off, as in R."""
    whole = int(number(x, argument))
    if not least <= whole <= LONGEST:
        raise RError(f"'{argument}' must be from {least} to {LONGEST}, not {whole}")
    return whole


def counts(x: object, argument: str) -> np.ndarray:
    """An argument that holds several counts."""
    values = numbers(x, argument).values
    if not ((values >= 0) & (values <= LONGEST)).all():
        raise RError(f"'{argument}' must hold counts, none of them negative or NA")
    return values.astype(np.int64)


def allowed_length(length: float) -> int:
    """The length of a result, refused before any memory is asked for if it is absurd."""
    if length > LONGEST:
        raise RError(f"the result would have {length:.3g} cells; the limit is {LONGEST}")
    return int(length)


def as_r_view(x: object) -> Any:
    """`x` as an R value that may share a frame's memory, for a result that keeps none of it."""
    if isinstance(x, Cells):
        return x
    return x.as_r_view() if isinstance(x, Column) else as_r(x)


def copy_r_value(x: object) -> Any:
    """A copy of an R value, so that `.r[] =` on a result never reaches the argument."""
    return x.copy() if isinstance(x, Vector | Factor | Matrix | Column | Frame | RList) else x


def comparison_as_matrix(x: object) -> Any:
    """A frame of truth values as the matrix that R's comparison of a frame gives; else `x`."""
    is_comparison = isinstance(x, Frame) and all(map(pd.api.types.is_bool_dtype, x.dtypes))
    return to_matrix(x) if is_comparison else x


def has_columns(x: object) -> bool:
    """Whether `x` is a frame or a matrix of two dimensions."""
    value = as_r_view(x)
    return isinstance(value, Matrix | Frame) and value.ndim == 2


def numbers(x: object, argument: str = "x") -> Vector:
    """The cells of a numeric or logical vector, matrix or frame, for reading at once."""
    value = as_r_view(x)
    if type(value) is Vector and value.kind in NUMERIC_KINDS:
        is_long_with_na = value.values.dtype == object
        return value.with_values(value.values, "double") if is_long_with_na else value
    if isinstance(value, Frame):
        return numeric_matrix(value, argument).flat()
    if isinstance(value, Factor):
        raise RError(
            f"'{argument}' must be numeric, not a factor; as_numeric(f) gives its codes, and "
            "as_numeric(as_character(f)) its labels as numbers"
        )
    vector = as_vector(value, argument)
    if vector.kind not in NUMERIC_KINDS:
        raise RError(f"'{argument}' must be numeric, not {vector.kind}; convert with as_numeric")
    return vector


def without_time_class(x: object) -> Any:
    """Dates, times or their differences as the numbers that R keeps; anything else as it is."""
    value = x if is_scalar(x) else as_r_view(x)
    if isinstance(value, Vector) and is_temporal(value.kind):
        return value.with_values(as_kind(value, "double"), "double")
    return x


def with_time_class(result: object, x: object) -> Any:
    """A statistic of `without_time_class(x)`, in the class of `x` if that is one of time."""
    kind = getattr(as_r_view(x), "kind", None)
    if kind is None or not is_temporal(kind):
        return result
    cells = as_vector(result)
    return cells.with_values(as_kind(cells, kind), kind)


def doubles(x: object, argument: str = "x") -> np.ndarray:
    """The cells of `numbers` as floats."""
    if type(x) in (int, float):
        return np.array([x], dtype=np.float64)
    if type(x) is tuple and x and {*map(type, x)} <= {int, float}:
        return np.array(x, dtype=np.float64)
    return numbers(x, argument).values.astype(np.float64, copy=False)


def numeric_matrix(x: object, argument: str = "x") -> Matrix:
    """`x` as a matrix of numbers; an error names any column that holds none."""
    if type(x) is Matrix and x.ndim == 2 and x.kind in NUMERIC_KINDS:
        return x
    if type(x) is Vector and x.kind in NUMERIC_KINDS:
        return to_matrix(x)
    value = as_r(x)
    if isinstance(value, Frame):
        require_numeric_columns(value, argument)
    else:
        numbers(value, argument)
    if isinstance(value, Vector):
        value = value.with_names(value.names)  # A plain vector, so that distances are one column.
    return to_matrix(value, argument)


def require_numeric_columns(frame: Frame, argument: str = "x") -> None:
    """Refuse a frame with a column of text, levels or dates."""
    others = [
        j
        for j in range(frame.shape[1])
        if stored_column(frame, j).dtype.kind not in "biuf"
        and getattr(frame.vector(j, copy=False), "kind", None) not in NUMERIC_KINDS
    ]
    if others:
        listed = ", ".join(map(repr, label_texts(frame.columns[others[:5]])))
        raise RError(f"'{argument}' must be numeric; leave out these columns: {listed}")


def non_missing(values: np.ndarray) -> np.ndarray:
    """The cells that are not NA."""
    missing = is_missing(values)
    return values[~missing] if np.count_nonzero(missing) else values


def as_kind(x: Vector, kind: Kind) -> np.ndarray:
    """The cells of `x` as another kind."""
    return coerce(x.values, x.kind, kind)


def as_texts(x: object, argument: str = "value") -> list[str | None]:
    """A vector's cells or a factor's labels as text, with None for NA."""
    return as_kind(as_vector(x, argument), "character").tolist()


def in_common_kind(vectors: Sequence[Vector]) -> tuple[list[np.ndarray], Kind]:
    """The cells of several vectors in the least kind that holds them all."""
    return in_one_kind([(vector.values, vector.kind) for vector in vectors])


def text_vector(texts: Iterable[str | None], names: object = None) -> Vector:
    """A character vector of Python strings, with None for NA."""
    return Vector(text_array(texts), "character", names)


def as_indexable(x: object, argument: str = "x") -> Any:
    """`x` as a Vector, Factor or RList, all of which have `at` and `with_names`."""
    value = as_r(x)
    if isinstance(value, Result):
        return value.as_list()
    if isinstance(value, Frame):
        return RList([cells for _, cells in value.vectors()], label_texts(value.columns))
    return value if isinstance(value, RList) else as_cells(value, argument)


def names_of(x: Vector | Factor | RList) -> pd.Index | None:
    """The names of what `as_indexable` gives."""
    return x.element_names if isinstance(x, RList) else x.names


def as_elements(x: object, argument: str = "X") -> RList:
    """What R's `lapply` visits: a list's items, a frame's columns or a vector's cells."""
    if isinstance(x, list | tuple):
        return RList(x)
    value = as_indexable(x, argument)
    if isinstance(value, Factor):
        bare = value.with_names(None)
        return RList([bare[i : i + 1] for i in range(len(bare))], value.names)
    return value if isinstance(value, RList) else RList(value, value.names)


def take_elements(x: object, positions: np.ndarray) -> Any:
    """The elements of an R value at positions from 0; a one-way table stays a table."""
    if isinstance(x, Frame):
        return x.take(positions, axis=1)
    chosen = as_indexable(x).at(positions)
    if isinstance(x, Matrix) and x.ndim == 1 and len(chosen) > 1:
        return x.family(chosen.values, chosen.kind, [chosen.names], x.titles)
    return chosen


def shaped_like(model: object, values: np.ndarray, kind: Kind | None = None) -> Any:
    """Cells listed down the columns, with the names or the dimensions of `model`."""
    if isinstance(model, Matrix):
        cells = values.reshape(model.shape, order="F")
        family = Matrix if kind == "character" else model.family
        return family(cells, kind, model.dimnames, model.titles)
    return Vector(values, kind, None if model is None else names_of(as_indexable(model)))


def by_column(frame: Frame, function: Callable[[Any], Any]) -> Frame:
    """A frame of what `function` makes of each column."""
    return Frame.of(((name, function(cells)) for name, cells in frame.vectors()), frame.index)


def wrong_type(x: object, argument: str, wanted: str) -> RError:
    """The error for an argument of a type that the function cannot use."""
    return RError(f"'{argument}' must be {wanted}, not {describe(as_r(x))}")
