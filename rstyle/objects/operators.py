"""Arithmetic, comparison and logic, cell by cell, as R does them."""

import functools
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError, warn
from rstyle.format.kinds import Duration, Kind, is_temporal
from rstyle.format.nan import mark_undefined
from rstyle.format.rounding import round_decimals
from rstyle.objects.collation import collation_ranks
from rstyle.objects.convert import as_vector, to_matrix
from rstyle.objects.factor import Factor
from rstyle.objects.matrix import Matrix
from rstyle.objects.plain_numbers import COMPARISONS, KEEPING_POSITIONS, power
from rstyle.objects.positions import Positions
from rstyle.objects.protocol import Ufunc
from rstyle.objects.storage import coerce, common_kind, exact_cells, is_long, is_missing, summable
from rstyle.objects.time_arithmetic import as_amounts, on_instants
from rstyle.objects.vector import Vector

EQUALITIES = {np.equal, np.not_equal}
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


def elementwise(function: Ufunc, *operands: Any) -> Any:
    """Apply a ufunc, or `round`, to vectors, factors and matrices, keeping names and NA."""
    if any(isinstance(operand, Factor) for operand in operands):
        operands = _comparable_factors(function, operands)
    model = _model(operands)
    cells = [(shaped_like(model, operand), operand.kind) for operand in operands]
    with np.errstate(all="ignore"):
        if function in COMPARISONS:
            values, kind = _compare(function, cells), "logical"
        elif function in _LOGIC:
            values, kind = _connect(_LOGIC[function], cells), "logical"
        else:
            values, kind = _calculate(function, cells)
    if function in KEEPING_POSITIONS and isinstance(model, Vector):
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
        return vector.with_names(None) if matrix.size == 1 and len(vector) != 1 else matrix
    if isinstance(left, Matrix):
        return right if right.has_names() and not left.has_names() else left
    if len(left) == len(right):
        return right if left.names is None and right.names is not None else left
    return right if not len(right) or len(left) == 1 else left


def shaped_like(model: Any, operand: Any) -> np.ndarray:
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
    return values.dtype.kind == "i" or np.array_equal(values, np.trunc(values), equal_nan=True)


def _compare(function: Ufunc, cells: list[tuple[np.ndarray, Kind]]) -> np.ndarray:
    kind = common_kind(sorted((kind for _, kind in cells), key=lambda kind: kind != "date"))
    if kind == "character" or is_temporal(kind):
        left, right = (coerce(values, source, kind) for values, source in cells)
    else:
        left, right = exact_cells(cells) or (values for values, _ in cells)
    if kind == "character" and function not in EQUALITIES:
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


def _connect(function: Ufunc, cells: list[tuple[np.ndarray, Kind]]) -> np.ndarray:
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


def _calculate(function: Ufunc, cells: list[tuple[np.ndarray, Kind]]) -> tuple[np.ndarray, Any]:
    kinds = {kind for _, kind in cells}
    if "character" in kinds:
        raise RError("arithmetic needs numbers, not text; use as_numeric(x), or paste0 to join")
    if "date" in kinds:
        return on_instants(function, cells)
    if any(isinstance(kind, Duration) for _, kind in cells):
        amounts, unit = as_amounts(function, cells)
        return _calculate(function, amounts)[0], unit
    if function is round:
        (values, kind), (digits, _) = cells
        return round_decimals(values, digits), "double" if kind == "double" else "integer"
    if function in _KEEPING_INTEGERS and (long := _calculate_long(function, cells)) is not None:
        return long, "integer"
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


def _calculate_long(function: Ufunc, cells: list[tuple[np.ndarray, Kind]]) -> np.ndarray | None:
    """Arithmetic on integers that a double would round, unless the result is too large for them."""
    if not any(is_long(*each) for each in cells) or (arrays := exact_cells(cells)) is None:
        return None
    rough = function(*(values.astype(np.float64) for values in arrays))
    missing = functools.reduce(np.logical_or, map(is_missing, arrays))
    if not ((np.abs(rough) < 2.0**63) | missing).all():
        return None
    result = function(*(np.where(is_missing(x), 1, x).astype(np.int64) for x in arrays))
    return np.where(missing, np.nan, result.astype(object)) if missing.any() else result


def _floor_divide(dividend: np.ndarray, divisor: np.ndarray) -> np.ndarray:
    return np.where(np.isinf(dividend), dividend / divisor, dividend // divisor)


_AS_IN_R: dict[Ufunc, Ufunc] = {np.power: power, np.floor_divide: _floor_divide}


def _integers(values: np.ndarray) -> tuple[np.ndarray, Kind]:
    """Division by zero gives NA, and a product too large to be exact stays a double."""
    if values.dtype.kind != "f":
        return values, "integer"
    values = np.where(np.isinf(values), np.nan, values)
    return values, "double" if (np.abs(values) > 2**53).any() else "integer"


def _comparable_factors(function: Ufunc, operands: tuple[Any, ...]) -> tuple[Any, ...]:
    """Codes on a common set of levels, which compare as the labels would."""
    factor = next(operand for operand in operands if isinstance(operand, Factor))
    if function not in COMPARISONS:
        raise RError(
            "arithmetic is not meaningful for a factor; as_numeric(f) gives its codes, and "
            "as_numeric(as_character(f)) its labels as numbers"
        )
    if function not in EQUALITIES and not factor.ordered:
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
            if labels == list(position) and codes.min(initial=0) >= 0:
                return Vector(codes)
        else:
            vector = as_vector(operand)
            codes, found = pd.factorize(vector.values) if len(vector) != 1 else ([0], vector.values)
            labels = coerce(found, vector.kind, "character").tolist()
        unknown = -1 if function in EQUALITIES else np.nan
        places = [np.nan if x is None else position.get(x, unknown) for x in labels]
        # As in R, a vector lends its names, unless it is a single text.
        has_names = isinstance(operand, Vector) and (len(operand), operand.kind) != (1, "character")
        names = operand.names if has_names else None
        return Vector(np.array([*places, np.nan])[codes], names=names)

    return tuple(map(ranks, operands))


@np.errstate(all="ignore")
def matrix_product(left: Any, right: Any) -> Matrix:
    """R's `%*%`, in which a vector is a row or a column, whichever conforms."""
    a, b = to_matrix(left), to_matrix(right)
    if "character" in (a.kind, b.kind):
        raise RError("the matrix product needs numbers, not text or factors")
    left_is_vector = getattr(left, "ndim", 1) == 1
    if left_is_vector and a.size == len(b):
        a = Matrix(a.values.T)
    elif left_is_vector:  # As a column, a one-way table keeps its names, and a vector does not.
        is_table = isinstance(left, Matrix)
        a = (
            Matrix(a.values, None, a.dimnames, left.titles and (*left.titles, ""))
            if is_table
            else Matrix(a.values)
        )
    if getattr(right, "ndim", 1) == 1:
        b = Matrix(b.values if b.size == a.shape[1] else b.values.T)
    if a.shape[1] != b.shape[0]:
        raise RError(f"non-conformable arguments: {_extent(a)} times {_extent(b)}")
    values = a.values.astype(np.float64, copy=False) @ b.values.astype(np.float64, copy=False)
    product = Matrix(values, "double", (a.dimnames[0], b.dimnames[1]))
    if (a.titles or b.titles) and product.has_names():
        product.titles = (a.titles or ("", ""))[0], (b.titles or ("", ""))[1]
    return product
