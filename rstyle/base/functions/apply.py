"""Calling a function on each element, each set of elements or each margin."""

import keyword
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import as_elements, as_indexable, count, wrong_type
from rstyle.base.functions.apply_columns import of_each_column
from rstyle.base.functions.match_fun import labelling, match_fun
from rstyle.base.functions.simplify import simplified
from rstyle.base.matrices.matrix import as_matrix, axes_of
from rstyle.base.vectors.classes import is_list
from rstyle.base.vectors.repetition import resized
from rstyle.base.vectors.shape import length
from rstyle.errors import RError
from rstyle.numerics.progress import with_progress
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r, as_vector
from rstyle.objects.storage import KINDS, coerce
from rstyle.typing import FunctionLike, ListLike, MatrixLike, NumberLike, VectorLike


def lapply(X: object, FUN: FunctionLike, *args: object, **kwargs: object) -> RList:
    """A list of `FUN` of each element of a list or vector, or each column of a frame.

    >>> lapply(c(a=1, b=4), sqrt).b
    2.0
    """
    function, elements = labelling(match_fun(FUN), "X[[i]]"), as_elements(X)
    steps = with_progress(elements, "lapply", len(elements))
    return RList([function(x, *args, **kwargs) for x in steps], elements.element_names)


def sapply(
    X: object,
    FUN: FunctionLike,
    *args: object,
    simplify: bool | str = True,
    USE_NAMES: bool = True,
    **kwargs: object,
) -> Any:
    """`lapply`, simplified to a vector or a matrix if the results fit one.

    >>> sapply(c("a", "bb"), nchar)
     a bb
     1  2
    """
    elements = as_elements(X)
    results = lapply(elements, FUN, *args, **kwargs)
    if USE_NAMES:
        results = results.with_names(_names_or_texts(X, elements))
    return simplified(results, higher=simplify == "array") if simplify else results


def vapply(
    X: object,
    FUN: FunctionLike,
    FUN_VALUE: VectorLike,
    *args: object,
    USE_NAMES: bool = True,
    **kwargs: Any,
) -> Vector | Matrix:
    """`sapply`, checking that each result has the kind and length of `FUN_VALUE`.

    >>> vapply(c(1, 4), sqrt, numeric(1))
    [1] 1 2
    """
    model = as_vector(FUN_VALUE, "FUN_VALUE")
    results = sapply(X, FUN, *args, simplify=False, **kwargs)
    parts = [_like_model(result, model, i) for i, result in enumerate(results, start=1)]
    values = np.concatenate([model.values[:0], *(part.values for part in parts)])
    names = results.element_names if USE_NAMES else None
    if len(model) == 1:
        return Vector(values, model.kind, names)
    rows = parts[0].names if model.names is None and parts else model.names
    shape = len(model), len(parts)
    return Matrix(
        values.reshape(shape, order="F"), model.kind, [rows if USE_NAMES else None, names]
    )


def mapply(
    FUN: FunctionLike,
    /,
    *args: object,
    MoreArgs: ListLike | None = None,
    SIMPLIFY: bool | str = True,
    USE_NAMES: bool = True,
    **kwargs: object,
) -> Any:
    """`FUN` of the first elements of all the arguments, then of the second, and so on.

    >>> mapply(lambda a, b: a * b, c(1, 2), c(10, 100))
    [1]  10 200
    """
    function, given = match_fun(FUN), [*args, *kwargs.values()]
    lists = [as_elements(value) for value in given]
    size = max(map(len, lists)) if lists and all(map(len, lists)) else 0
    if any(size % len(elements) for elements in lists if size):
        raise RError(f"the arguments' lengths do not fit together: {list(map(len, lists))}")
    fixed, fixed_named = _split_arguments(MoreArgs)
    results = RList(
        function(*row[: len(args)], *fixed, **dict(zip(kwargs, row[len(args) :])), **fixed_named)
        for row in zip(*(resized(elements, size) for elements in lists))
    )
    if USE_NAMES and lists and size in (len(lists[0]), 0):
        names = _names_or_texts(given[0], lists[0])
        results = results.with_names(None if names is None else names[:size])
    return simplified(results, higher=SIMPLIFY == "array") if SIMPLIFY else results


def replicate(n: NumberLike, expr: Callable[[], Any], simplify: bool | str = "array") -> Any:
    """The results of calling `expr`, a function of no arguments, `n` times.

    >>> replicate(3, lambda: "again")
    [1] "again" "again" "again"
    """
    if not callable(expr):
        raise RError(
            "'expr' must be a function, so that it can run again: replicate(n, lambda: ...)"
        )
    times = count(n, "n")
    results = RList([expr() for _ in with_progress(range(times), "replicate", times)])
    return simplified(results, higher=simplify == "array") if simplify else results


def apply(
    X: MatrixLike,
    MARGIN: VectorLike,
    FUN: FunctionLike,
    *args: object,
    simplify: bool = True,
    **kwargs: object,
) -> Any:
    """`FUN` of each row (1) or column (2). Longer results become the columns of a matrix.

    >>> apply(matrix(seq(1, 4), 2), 1, sum_)
    [1] 4 6
    """
    value, function = as_r(X), labelling(match_fun(FUN), "newX[, i]")
    if not isinstance(value, Matrix | Frame):
        raise wrong_type(value, "X", "a matrix or a data frame (for a vector, use sapply)")
    array = value if isinstance(value, Matrix) else as_matrix(value)
    axes = axes_of(array, MARGIN)
    others = [axis for axis in range(array.ndim) if axis not in axes]
    if simplify and not (args or kwargs) and len(axes) == len(others) == 1:
        at_once = of_each_column(function, array.T if axes == [0] else array)
        if at_once is not None:
            return at_once
    results = RList([function(part, *args, **kwargs) for part in _slices(array, axes, others)])
    if not len(results):
        return Vector(np.empty(0))
    if simplify and not any(is_list(each) or length(each) for each in results):
        return results[0]  # As when `FUN` only draws or prints.
    cells = simplified(results) if simplify and not is_list(results[0]) else results
    if isinstance(cells, Matrix) and not _named_alike(results):
        cells = Matrix(cells.values, cells.kind)
    if isinstance(cells, RList):
        return cells.with_names(array.dimnames[axes[0]] if len(axes) == 1 else None)
    return _along_margins(
        cells.labels() if isinstance(cells, Factor) else cells, array, axes, others
    )


def _split_arguments(arguments: object) -> tuple[list[Any], dict[str, Any]]:
    """A list's unnamed elements, and its named ones under Python's spelling of their names."""
    pairs = list(as_elements(arguments, "MoreArgs").items())
    named = {python_spelling(name): value for name, value in pairs if name}
    return [value for name, value in pairs if not name], named


def python_spelling(name: str) -> str:
    """The keyword that stands for one of R's argument names."""
    return name.replace(".", "_") + "_" * keyword.iskeyword(name)


def _names_or_texts(x: object, elements: RList) -> Any:
    """Strings without names name themselves."""
    is_text = not isinstance(x, RList) and len(elements) and all(type(e) is str for e in elements)
    return list(elements) if elements.element_names is None and is_text else elements.element_names


def _like_model(result: object, model: Vector, position: int) -> Vector:
    cells = as_vector([result] if type(result) is int else result, "the result of FUN")
    widens = model.kind != "character" and KINDS.index(cells.kind) <= KINDS.index(model.kind)
    if len(cells) != len(model) or not (widens or cells.kind == model.kind):
        raise RError(
            f"each result must be {model.kind} of length {len(model)}, "
            f"but result {position} is {cells.kind} of length {len(cells)}"
        )
    return cells.with_values(coerce(cells.values, cells.kind, model.kind), model.kind)


def _slices(x: Matrix, axes: list[int], others: list[int]) -> Any:
    """What lies at each place of the margins, with the first margin varying fastest."""
    shape = [x.shape[axis] for axis in others]
    places = math.prod(x.shape[axis] for axis in axes)
    blocks = np.ascontiguousarray(x.values.transpose(axes[::-1] + others)).reshape(places, *shape)
    dimnames = [x.dimnames[axis] for axis in others]
    if not others:
        return Vector(blocks, x.kind)
    if len(others) == 1:
        return (Vector(block, x.kind, dimnames[0]) for block in blocks)
    titles = x.titles and [x.titles[axis] for axis in others]
    return (Matrix(block, x.kind, dimnames, titles) for block in blocks)


def _named_alike(results: RList) -> bool:
    first, *others = (as_indexable(result).names for result in results)
    return first is not None and all(names is first or first.equals(names) for names in others)


def _along_margins(cells: Vector | Matrix, x: Matrix, axes: list[int], others: list[int]) -> Any:
    shape = [x.shape[axis] for axis in axes]
    dimnames = [x.dimnames[axis] for axis in axes]
    titles = x.titles and [x.titles[axis] for axis in axes]
    if isinstance(cells, Matrix):
        rows = cells.dimnames[0]
        keeps_title = x.titles and rows is not None and [x.shape[a] for a in others] == [len(rows)]
        titles = titles and [x.titles[others[0]] if x.titles and keeps_title else "", *titles]
        shape, dimnames = [len(cells), *shape], [rows, *dimnames]
    elif len(shape) == 1:
        return cells.with_names(dimnames[0])
    return Matrix(cells.values.reshape(shape, order="F"), cells.kind, dimnames, titles)
