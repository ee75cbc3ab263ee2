"""Choosing between values, cell by cell or as a whole."""

import functools
from typing import Any

import numpy as np

from rstyle.base.arguments import (
    as_indexable,
    as_kind,
    as_r_view,
    has_columns,
    in_common_kind,
    like_inputs,
    number,
    shaped_like,
    without_time_class,
)
from rstyle.base.time_series.series import Timed, timed
from rstyle.base.vectors.repetition import resized
from rstyle.errors import RError, warn
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r, as_vector, to_matrix
from rstyle.objects.convert import as_cells
from rstyle.objects.labels import label_texts
from rstyle.objects.operators import elementwise
from rstyle.objects.plain_scalars import are_ordinary
from rstyle.objects.storage import all_missing, is_missing
from rstyle.typing import LikeInput, MatrixLike, NumberLike, TextLike


def ifelse(test: MatrixLike, yes: MatrixLike, no: MatrixLike) -> Vector | LikeInput:
    """`yes` where `test` is True, `no` where it is False, and NA where it is NA.

    >>> ifelse(c(1, NA, 5) > 2, "big", "small")
    [1] "small" NA      "big"
    """
    if type(test) is bool:
        taken = yes if test else no
        if type(taken) in (str, bool):
            return taken
        if are_ordinary(one := [taken]):
            return float(one[0])
    model = as_r_view(test)
    if isinstance(model, Frame):
        model = to_matrix(model)
    truth = as_kind(as_vector(model, "test"), "logical")
    is_yes, is_no = (truth, ~truth) if truth.dtype == bool else (truth == 1, truth == 0)
    # As in R, a branch that is never taken has no say in the result's kind.
    branches = [
        _branch(without_time_class(value), argument, len(truth))
        for value, argument, chosen in ((yes, "yes", is_yes), (no, "no", is_no))
        if chosen.any()
    ]
    arrays, kind = in_common_kind(branches or [Vector(truth, "logical")])
    values = np.where(is_yes, arrays[0], arrays[-1])
    if truth.dtype != bool:
        values = np.where(is_missing(truth), all_missing(1, kind), values)
    result = shaped_like(model, values, kind)
    return timed(result, model.timing) if isinstance(model, Timed) else like_inputs(result, test)


def pmin(*values: MatrixLike, na_rm: bool = False) -> Vector | LikeInput:
    """The smallest at each position.

    >>> pmin(c(1, 5, NA), 3)
    [1]  1  3 NA
    """
    return _parallel(values, np.minimum, np.less_equal, na_rm)


def pmax(*values: MatrixLike, na_rm: bool = False) -> Vector | LikeInput:
    """The largest at each position.

    >>> pmax(c(1, 5, NA), 3, na_rm=True)
    [1] 3 5 3
    """
    return _parallel(values, np.maximum, np.greater_equal, na_rm)


def replace(x: object, list: object, values: object) -> Any:
    """A copy of `x` after `x.r[list] = values`.

    >>> replace(c(1, 2, 3), 2, NA)
    [1]  1 NA  3
    """
    value = RList() if x is None and isinstance(values, RList) else as_r(x)
    changed = (value if isinstance(value, Matrix | Frame) else as_indexable(value)).copy()
    changed.r[list] = values
    return changed


def switch(EXPR: TextLike | NumberLike, /, *unnamed: object, **named: object) -> Any:
    """The alternative that a string names or a number counts to; an unnamed one is the default.

    Unlike R, Python evaluates every alternative first.

    >>> switch("b", a=1, b=2), switch("z", 0, a=1), switch(2, "x", "y")
    (2, 0, 'y')
    """
    choice = switch_choice(EXPR)
    if isinstance(choice, str):
        return named.get(choice, unnamed[-1] if unnamed else None)
    return dict(enumerate([*unnamed, *named.values()], start=1)).get(choice)


def switch_choice(x: object) -> str | int:
    """The name or the number that `switch` reads in `x`. A factor gives its code, as in R."""
    if type(x) is str:
        return x
    if isinstance(value := as_r(x), Factor):
        warn("switch goes by a factor's code; for its label use switch(as_character(f), ...)")
        value = value.numbers()
    cells = as_vector(value, "EXPR")
    if len(cells) != 1:
        raise RError(f"'EXPR' must be one value, not {len(cells)}")
    if cells.isna().any():
        return "NA" if cells.kind == "character" else 0
    return cells.item() if cells.kind == "character" else int(number(cells, "EXPR"))


def xor(x: MatrixLike, y: MatrixLike) -> Vector | Matrix | bool:
    """Exclusive or.

    >>> xor(c(True, False, NA), True)
    [1] FALSE  TRUE    NA
    """
    return like_inputs((as_r(x) != 0) ^ (as_r(y) != 0), x, y)


def isTRUE(x: object) -> bool:
    """Whether `x` is a single True.

    >>> isTRUE(True), isTRUE(NA), isTRUE(1)
    (True, False, False)
    """
    return _only_cell(x) is True


def isFALSE(x: object) -> bool:
    """Whether `x` is a single False.

    >>> isFALSE(False), isFALSE(0)
    (True, False)
    """
    return _only_cell(x) is False


def _only_cell(x: object) -> Any:
    value = as_r_view(x)
    return value.item() if isinstance(value, Vector | Matrix) and value.size == 1 else None


def _branch(x: object, argument: str, size: int) -> Vector:
    value = as_r_view(x)
    cells = to_matrix(value).flat() if isinstance(value, Frame) else as_cells(value, argument)
    if len(cells) not in (1, size) and size != 1:
        raise RError(f"'{argument}' has {len(cells)} values, but 'test' has {size}")
    if not len(cells):
        raise RError(f"'{argument}' has no value")
    cells = cells.numbers() if isinstance(cells, Factor) else cells
    return cells[:1] if size == 1 else cells


def _parallel(values: tuple[Any, ...], extreme: np.ufunc, wins: np.ufunc, na_rm: bool) -> Any:
    if not values:
        raise RError("at least one argument is needed")
    given = [as_r(value) for value in values]
    operands = [
        to_matrix(x) if has_columns(x) else x if isinstance(x, Matrix) else as_vector(x)
        for x in given
    ]
    if not all(x.size for x in operands):
        operands = [as_vector(x)[:0] for x in operands]
    best = functools.reduce(functools.partial(_better, extreme, wins, na_rm), operands)
    is_first_named = getattr(operands[0], "names", None) is not None
    if isinstance(best, Vector) and best.names is not None and not is_first_named:
        best = best.with_names(None)  # Only the first argument lends its names.
    if isinstance(frame := given[0], Frame):
        columns = (Vector(column, best.kind) for column in best.values.T)
        return Frame.of(zip(label_texts(frame.columns), columns), frame.index)
    return like_inputs(best if values[1:] else best.copy(), *values)


def _better(
    extreme: np.ufunc, wins: np.ufunc, na_rm: bool, left: Vector | Matrix, right: Vector | Matrix
) -> Any:
    if not na_rm and "character" not in (left.kind, right.kind):
        return elementwise(extreme, left, right)
    verdict = elementwise(wins, left, right)
    truth = as_vector(verdict).values
    arrays, kind = in_common_kind([resized(as_vector(side), len(truth)) for side in (left, right)])
    if na_rm:
        truth = np.where(is_missing(truth), is_missing(arrays[1]), truth)
    chosen = np.where(is_missing(truth), all_missing(1, kind), np.where(truth == 1, *arrays))
    return shaped_like(verdict, chosen, kind)
