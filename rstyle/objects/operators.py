"""Arithmetic, comparison and logic, cell by cell, as R does them."""

import functools
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError, warn
from rstyle.format.cells import Kind
from rstyle.format.nan import mark_undefined
from rstyle.format.rounding import round_decimals
from rstyle.objects.cells import Cells
from rstyle.objects.collation import collation_ranks
from rstyle.objects.column import Column
from rstyle.objects.convert import as_vector, to_matrix
from rstyle.objects.distinct import FEW_CELLS, stored_text
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.matrix import Matrix
from rstyle.objects.plain_numbers import COMPARISONS, on_plain_numbers, power
from rstyle.objects.positions import Positions
from rstyle.objects.protocol import Operand, as_r, operate
from rstyle.objects.storage import coerce, common_kind, is_missing, summable
from rstyle.objects.vector import Vector

_EQUALITIES = {np.equal, np.not_equal}
_LOGIC = {
    np.bitwise_and: np.logical_and,
    np.bitwise_or: np.logical_or,
    np.bitwise_xor: np.logical_xor,
    np.invert: np.logical_not,
}
_LOGIC |= {function: function for function in _LOGIC.values()}
_KEEPING_INTEGERS = {np.add, np.subtract, np.multiply, np.negative, np.positive, np.absolute}
_KEEPING_INTEGERS |= {np.floor_divide, np.remainder, np.maximum, np.minimum}
_SILENT = _KEEPING_INTEGERS | {np.true_divide, np.power}


@operate.register
def _operate(x: Operand, function: Any, *operands: Any) -> Any:
    if (result := on_plain_numbers(function, operands)) is not None:
        return result
    if isinstance(x, Frame) and any(type(other) is pd.Series for other in operands):
        return _by_column_label(function, operands)
    if function in _EQUALITIES and (result := _against_label(function, *operands)) is not None:
        return result
    values = [as_r(operand) for operand in operands]
    if function is np.matmul:
        return matrix_product(*values)
    if any(isinstance(value, Frame) for value in values):
        return _on_frames(function, values)
    if not all(isinstance(value, Cells | Factor) for value in values):
        return NotImplemented
    return elementwise(function, *values)


def _against_label(function: Any, cells: Any, label: Any) -> Vector | None:
    """`x == "label"` in the storage of a factor or a frame's text, with no string for each cell."""
    stored = cells._values if isinstance(cells, Column) else cells
    if type(label) is not str:
        return None
    if isinstance(stored, pd.Categorical):
        levels, codes = as_r(stored).levels, stored.codes
        if None in levels or levels.count(label) > 1:
            return None
        missing, equal = codes < 0, codes == (levels.index(label) if label in levels else -1)
    elif stored_text(cells) is not None and len(cells) >= FEW_CELLS:
        missing, equal = stored.isna(), stored == label
        if type(equal) is not np.ndarray:
            equal = equal.to_numpy(bool, na_value=False)
    else:
        return None
    found = equal if function is np.equal else ~equal
    return Vector(np.where(missing, np.nan, found) if missing.any() else found, "logical")


def elementwise(function: Any, *operands: Any) -> Any:
    """Apply a ufunc, or `round`, to vectors, factors and matrices, keeping names and NA."""
    if any(isinstance(operand, Factor) for operand in operands):
        operands = _comparable_factors(function, operands)
    model = _model(operands)
    cells = [(_shaped_like(model, operand), operand.kind) for operand in operands]
    with np.errstate(all="ignore"):
        if function in COMPARISONS:
            values, kind = _compare(function, cells), "logical"
        elif function in _LOGIC:
            values, kind = _connect(_LOGIC[function], cells), "logical"
        else:
            values, kind = _calculate(function, cells)
    if function in (np.add, np.negative) and isinstance(model, Vector):
        for operand in operands:
            if isinstance(operand, Positions) and len(operand) == len(model) and _whole(values):
                return type(operand)(values, model.names)
    result = model.with_values(values, kind)
    if kind == "logical":
        result.attributes = {}
        if isinstance(result, Matrix):  # A table's comparison is no longer a table.
            return Matrix(result.values, "logical", result.dimnames, result.titles)
    return result


def _model(operands: tuple[Any, ...]) -> Any:
    """The operand whose shape and names the result takes."""
    if len(operands) == 1:
        return operands[0]
    left, right = operands
    if isinstance(left, Matrix) != isinstance(right, Matrix):
        matrix, vector = (left, right) if isinstance(left, Matrix) else (right, left)
        return vector if matrix.size == 1 and len(vector) != 1 else matrix
    if isinstance(left, Matrix):
        unnamed = all(names is None for names in left.dimnames)
        return right if unnamed and any(names is not None for names in right.dimnames) else left
    if len(left) == len(right):
        return right if left.names is None and right.names is not None else left
    return right if not len(right) or len(left) == 1 else left


def _shaped_like(model: Any, operand: Any) -> np.ndarray:
    values, shape = operand.values, model.values.shape
    if values.shape == shape:
        return values
    if isinstance(operand, Matrix) and isinstance(model, Matrix):
        raise RError(f"non-conformable arrays: {_extent(model)} and {_extent(operand)}")
    if values.size == 1:
        return values.reshape(())
    if shape == (0,):
        return values[:0]
    if isinstance(model, Matrix) and values.size and model.size % values.size == 0:
        if values.size == shape[0]:
            return values.reshape(-1, *[1] * (len(shape) - 1))
        return np.resize(values, model.size).reshape(shape, order="F")
    raise RError(
        f"cells pair by position, but the lengths are {model.values.size} and {values.size}; "
        "to repeat the shorter, use rep(x, length_out=)"
    )


def _extent(matrix: Matrix) -> str:
    return " x ".join(map(str, matrix.shape))


def _whole(values: np.ndarray) -> bool:
    return bool(np.array_equal(values, np.trunc(values), equal_nan=True))


def _compare(function: Any, cells: list[tuple[np.ndarray, Kind]]) -> np.ndarray:
    kinds = [kind for _, kind in cells]
    kind = "date" if "date" in kinds else common_kind(kinds)
    if kind in ("date", "character"):
        left, right = (coerce(values, source, kind) for values, source in cells)
    else:
        left, right = (values for values, _ in cells)
    if kind == "character" and function not in _EQUALITIES:
        ranks = collation_ranks(np.concatenate([left.ravel(), right.ravel()]))
        left, right = (
            ranks[: left.size].reshape(left.shape),
            ranks[left.size :].reshape(right.shape),
        )
    return _spread_missing(function(left, right), left, right)


def _spread_missing(result: np.ndarray, *inputs: np.ndarray) -> np.ndarray:
    for values in inputs:
        if values.dtype.kind not in "bi" and np.count_nonzero(missing := is_missing(values)):
            result = np.where(missing, np.nan, result)
    return result


def _connect(function: Any, cells: list[tuple[np.ndarray, Kind]]) -> np.ndarray:
    kinds = {kind for _, kind in cells}
    if function is np.logical_xor and kinds != {"logical"}:
        raise RError("^ is exclusive or in Python; for a power write **")
    if kinds & {"character", "date"}:
        raise RError("&, | and ~ need logical values; put each comparison in parentheses")
    arrays = [values for values, _ in cells]
    result = _spread_missing(function(*arrays), *arrays)
    if result.dtype.kind == "f" and function in (np.logical_and, np.logical_or):
        # One known side can settle the answer, whatever the other is.
        decisive = function is np.logical_or
        for values in arrays:
            result = np.where(((values != 0) == decisive) & ~is_missing(values), decisive, result)
    return result


def _calculate(function: Any, cells: list[tuple[np.ndarray, Kind]]) -> tuple[np.ndarray, Any]:
    kinds = {kind for _, kind in cells}
    if "character" in kinds:
        raise RError("arithmetic needs numbers, not text; use as_numeric(x), or paste0 to join")
    if "date" in kinds:
        return _calculate_dates(function, cells)
    if function is round:
        (values, kind), (digits, _) = cells
        return round_decimals(values, digits), "double" if kind == "double" else "integer"
    whole = "double" not in kinds and function in _KEEPING_INTEGERS
    exact = whole and function not in (np.floor_divide, np.remainder, np.multiply)
    arrays = [
        summable(values, 2) if exact else values.astype(np.float64, copy=False)
        for values, _ in cells
    ]
    result = _AS_IN_R.get(function, function)(*arrays)
    if whole:
        return _integers(result)
    if result.dtype.kind != "f":
        return result, None
    marked = mark_undefined(result, *arrays)
    if marked is not result and function not in _SILENT:
        known = functools.reduce(np.logical_and, [~np.isnan(values) for values in arrays])
        if (np.isnan(result) & known).any():
            warn(f"NaNs produced by {function.__name__}")
    return marked, "double"


def _floor_divide(dividend: np.ndarray, divisor: np.ndarray) -> np.ndarray:
    return np.where(np.isinf(dividend), dividend / divisor, dividend // divisor)


_AS_IN_R = {np.power: power, np.floor_divide: _floor_divide}


def _integers(values: np.ndarray) -> tuple[np.ndarray, Kind]:
    """Division by zero gives NA, and a product too large to be exact stays a double."""
    if values.dtype.kind != "f":
        return values, "integer"
    values = np.where(np.isinf(values), np.nan, values)
    return values, "double" if (np.abs(values) > 2**53).any() else "integer"


def _calculate_dates(function: Any, cells: list[tuple[np.ndarray, Kind]]) -> tuple[Any, Kind]:
    """A number counts days, and so does the difference of two dates."""
    is_date = [kind == "date" for _, kind in cells]
    days = [coerce(values, kind, "double") for values, kind in cells]
    if function is np.subtract and all(is_date):
        return function(*days), "double"
    moved = (function is np.add and not all(is_date)) or (function is np.subtract and is_date[0])
    if moved or function in (np.maximum, np.minimum):
        return np.rint(function(*days) * 86400).astype("datetime64[s]"), "date"
    raise RError("dates can only be compared, subtracted, or moved by a number of days")


def _comparable_factors(function: Any, operands: tuple[Any, ...]) -> tuple[Any, ...]:
    """Codes on a common set of levels, which compare as the labels would."""
    factor = next(operand for operand in operands if isinstance(operand, Factor))
    if function not in COMPARISONS:
        raise RError(
            "arithmetic is not meaningful for a factor; as_numeric(f) gives its codes, and "
            "as_numeric(as_character(f)) its labels as numbers"
        )
    if function not in _EQUALITIES and not factor.ordered:
        raise RError("only an ordered factor has < and >; make one with ordered(f)")

    position = {level: i for i, level in enumerate(factor.levels)}

    def ranks(operand: Any) -> Vector:
        if isinstance(operand, Factor):
            codes, labels = operand.codes, operand.levels
            if position.keys() != set(labels):
                raise RError(
                    f"level sets of factors are different ({operand.levels[:6]} and "
                    f"{factor.levels[:6]}); compare as_character(f) instead"
                )
            if labels == list(position) and None not in position and codes.min(initial=0) >= 0:
                return Vector(codes)
        else:
            vector = as_vector(operand)
            codes, found = pd.factorize(vector.values) if len(vector) != 1 else ([0], vector.values)
            labels = coerce(found, vector.kind, "character").tolist()
        unknown = -1 if function in _EQUALITIES else np.nan
        return Vector(
            np.array(
                [*(np.nan if x is None else position.get(x, unknown) for x in labels), np.nan]
            )[codes]
        )

    return tuple(map(ranks, operands))


def _on_frames(function: Any, operands: list[Any]) -> Any:
    frame = next(operand for operand in operands if isinstance(operand, Frame))
    if not all(isinstance(operand, Frame | Cells | Factor) for operand in operands):
        return NotImplemented
    blank = Matrix(np.broadcast_to(False, frame.shape))

    def columns_of(operand: Any) -> list[Any]:
        if isinstance(operand, Frame):
            if operand.shape != frame.shape:
                raise RError(f"the frames differ in size: {frame.shape} and {operand.shape}")
            return [cells for _, cells in operand.vectors()]
        cells = operand if isinstance(operand, Matrix) else as_vector(operand)
        values = np.broadcast_to(_shaped_like(blank, cells), frame.shape)
        return [Vector(column, cells.kind) for column in values.T]

    columns = (elementwise(function, *cells) for cells in zip(*map(columns_of, operands)))
    result = Frame.of(enumerate(columns), frame.index)
    result.columns = frame.columns
    return result


def _by_column_label(function: Any, operands: tuple[Any, ...]) -> Frame:
    """`d - d.mean()`: a plain Series that is labelled by the columns pairs with them."""
    frame = next(operand for operand in operands if isinstance(operand, Frame))
    series = next(operand for operand in operands if operand is not frame)
    cells: Cells = as_vector(series)
    if set(series.index) == set(frame.columns):
        row = cells.values[series.index.get_indexer(frame.columns)]
        cells = Matrix(np.broadcast_to(row, frame.shape), cells.kind)
    return _on_frames(function, [frame if operand is frame else cells for operand in operands])


def matrix_product(left: Any, right: Any) -> Matrix:
    """R's `%*%`, in which a vector is a row or a column, whichever conforms."""
    a, b = to_matrix(left), to_matrix(right)
    if "character" in (a.kind, b.kind):
        raise RError("the matrix product needs numbers, not text or factors")
    left_is_vector, right_is_vector = (getattr(x, "ndim", 1) == 1 for x in (left, right))
    if left_is_vector:
        a = Matrix(a.values.T if a.size == len(b) else a.values)
    if right_is_vector:
        b = Matrix(b.values if b.size == a.shape[1] else b.values.T)
    if a.shape[1] != b.shape[0]:
        raise RError(f"non-conformable arguments: {_extent(a)} times {_extent(b)}")
    with np.errstate(all="ignore"):
        values = a.values.astype(np.float64, copy=False) @ b.values.astype(np.float64, copy=False)
    titles = (a.titles or ("", ""))[0], (b.titles or ("", ""))[1]
    dimnames = a.dimnames[0], b.dimnames[1]
    return Matrix(values, "double", dimnames, titles if a.titles or b.titles else None)
