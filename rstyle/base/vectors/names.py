"""Names of elements, rows, columns and dimensions. Each `set_` function returns a new value."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import (
    as_elements,
    as_indexable,
    as_texts,
    copy_r_value,
    names_of,
    text_vector,
    wrong_type,
)
from rstyle.base.vectors.classes import is_null
from rstyle.dispatch import generic_function
from rstyle.errors import RError
from rstyle.objects import Frame, Matrix, RList, Vector, as_r, as_vector, to_matrix
from rstyle.objects.labels import as_labels, label_texts, row_numbers, text_index
from rstyle.objects.list_matrix import ListMatrix
from rstyle.objects.pandas_versions import lazy_copy
from rstyle.objects.protocol import Subsettable
from rstyle.objects.times import note_units
from rstyle.results import Result
from rstyle.typing import LikeInput, ListLike, MaybeNone, VectorLike


def names(x: object) -> Vector | MaybeNone:
    """The names of a vector's cells, a frame's columns or a fit's components; None if it has none.

    >>> names(c(a=1, b=2))
    [1] "a" "b"
    """
    value = as_r(x)
    if isinstance(value, Result):
        return text_vector(value.component_names())
    if isinstance(value, Frame):
        return _as_text(value.columns)
    return _as_text(names_of(as_indexable(value))) if isinstance(value, Subsettable) else None


def set_names(x: object, value: VectorLike | None) -> Any:
    """R's `names(x) <- value`. Too few names are padded with NA.

    >>> set_names(c(1, 2), c("a", "b"))
    a b
    1 2
    """
    whole, value = as_r(x), None if is_null(value) else value
    if isinstance(whole, Frame):
        renamed = lazy_copy(whole)
        labels = [""] * whole.shape[1] if value is None else _padded(value, whole.shape[1])
        renamed.columns = text_index(labels)
        for j in np.flatnonzero(
            [dtype.kind == "m" for dtype in whole.dtypes] if whole.attrs else []
        ).tolist():
            note_units(renamed, labels[j], whole.vector(j))
        return renamed
    if isinstance(whole, Matrix) and whole.ndim == 1:
        return _with_axis_names(whole.with_dimnames(whole.dimnames, None), 0, value)
    if isinstance(whole, Matrix):
        if value is not None:
            raise RError("a matrix has no names of its own; use set_colnames or set_rownames")
        return whole.copy()
    whole = as_indexable(whole)
    return whole.with_names(None if value is None else _padded(value, len(whole)))


def setNames(object: object = None, nm: VectorLike | None = None) -> Any:
    """`object` with the names `nm`; with no object, the names name themselves.

    >>> setNames(c(1, 2), c("a", "b"))
    a b
    1 2
    """
    return set_names(nm if object is None else object, nm)


def unname(obj: object) -> Any:
    """`obj` without names or dimnames.

    >>> unname(c(a=1))
    [1] 1
    """
    value = as_r(obj)
    if isinstance(value, Matrix):
        return set_dimnames(value, None)
    return copy_r_value(obj) if names(value) is None else set_names(value, None)


def rownames(x: object, do_NULL: bool = True, prefix: str = "row") -> Vector | MaybeNone:
    """The names of the rows, as text; `row_names` is the same.

    >>> rownames(rbind(a=1, b=2))
    [1] "a" "b"
    """
    return _axis_names(x, 0, None if do_NULL else prefix)


def _axis_names(x: object, axis: int, prefix: str | None) -> Any:
    """The names along an axis. Where there are none, a `prefix` is numbered in their place."""
    found = _as_text(next(iter(_axes(x)[axis:]), None))
    if found is None and prefix is not None:
        return text_vector(f"{prefix}{i + 1}" for i in range(to_matrix(x).shape[axis]))
    return found


def colnames(x: object, do_NULL: bool = True, prefix: str = "col") -> Vector | MaybeNone:
    """The names of the columns.

    >>> colnames(cbind(a=1, b=2))
    [1] "a" "b"
    """
    return _axis_names(x, 1, None if do_NULL else prefix)


def dimnames(x: object) -> RList | MaybeNone:
    """A list of the names along each dimension; None if there are none.

    >>> dimnames(cbind(a=1, b=2))[1]
    [1] "a" "b"
    """
    value = as_r(x)
    if all(labels is None for labels in _axes(value)):
        return None
    return RList(map(_as_text, _axes(value)), value.titles if isinstance(value, Matrix) else None)


@generic_function
def labels(object: object) -> Vector | RList | None:
    """The names of the elements, or a list of those along each dimension; or else their numbers.

    >>> labels(c(5, 6)), labels(data("eurodist")).r[1]
    ([1] "1" "2", 'Athens')
    """
    value = as_r(object)
    if isinstance(value, Matrix | Frame):
        return RList(map(_names_or_numbers, _axes(value), value.shape))
    elements = as_indexable(value, "object")
    return _names_or_numbers(names_of(elements), len(elements))


def _names_or_numbers(names: pd.Index | None, size: int) -> Vector:
    return text_vector(label_texts(row_numbers(size) if names is None else names))


def set_rownames(x: object, value: VectorLike | None) -> Frame | LikeInput:
    """R's `rownames(x) <- value`. None numbers a frame's rows afresh.

    >>> set_rownames(matrix(1), "a")
      [,1]
    a    1
    """
    whole = as_r(x)
    if not isinstance(whole, Frame):
        return _with_axis_names(whole, 0, value)
    renamed = lazy_copy(whole)
    renamed.index = row_numbers(len(whole)) if is_null(value) else _row_labels(value, len(whole))
    return renamed


def set_colnames(x: object, value: VectorLike | None) -> Frame | LikeInput:
    """R's `colnames(x) <- value`.

    >>> set_colnames(matrix(1), "a")
         a
    [1,] 1
    """
    whole = as_r(x)
    return (
        set_names(whole, value) if isinstance(whole, Frame) else _with_axis_names(whole, 1, value)
    )


def set_dimnames(x: object, value: ListLike | None) -> Matrix | Frame:
    """R's `dimnames(x) <- value`. The list's own names become the titles of the dimensions.

    >>> set_dimnames(matrix(1), list_(row="a", column="b"))
       column
    row b
      a 1
    """
    whole, given = as_r(x), as_elements(value, "dimnames")
    if not isinstance(whole, Matrix | Frame):
        raise wrong_type(whole, "x", "a matrix or a data frame")
    spare = whole.ndim - len(given)
    if spare < 0:
        raise RError(f"'dimnames' has {len(given)} elements, but there are {whole.ndim} dimensions")
    labels = [*given, *[None] * spare]
    if isinstance(whole, Frame):
        return set_names(set_rownames(whole, labels[0]), labels[1])
    titles = None if given.element_names is None else [*given.keys(), *[""] * spare]
    axes = [_axis_labels(texts, extent) for texts, extent in zip(labels, whole.shape)]
    return whole.with_dimnames(axes, titles)


row_names, set_row_names = rownames, set_rownames


def _as_text(labels: pd.Index | None) -> Vector | None:
    return None if labels is None else text_vector(label_texts(labels))


def _axes(x: object) -> tuple[pd.Index | None, ...]:
    value = as_r(x)
    if isinstance(value, Frame):
        return value.index, value.columns
    if isinstance(value, ListMatrix):
        return value.places.dimnames
    return value.dimnames if isinstance(value, Matrix) else ()


def _padded(value: object, size: int) -> list[str | None]:
    texts = as_texts(value)
    if len(texts) > size:
        raise RError(f"there are {len(texts)} names for {size} elements")
    return texts + [None] * (size - len(texts))


def _axis_labels(value: object, extent: int) -> list[str | None] | None:
    texts = as_texts(value)
    if texts and len(texts) != extent:
        raise RError(f"there are {len(texts)} names for a dimension of extent {extent}")
    return texts or None


def _with_axis_names(x: object, axis: int, value: object) -> Matrix | ListMatrix:
    if isinstance(x, ListMatrix):
        return x.rearrange(to_matrix(_with_axis_names(x.places, axis, value)))
    if not isinstance(x, Matrix) or axis >= x.ndim:
        raise wrong_type(x, "x", "a matrix or a data frame (a vector takes set_names)")
    axes: list[Any] = list(x.dimnames)
    axes[axis] = _axis_labels(value, x.shape[axis])
    return x.with_dimnames(axes, x.titles)


def _row_labels(value: object, rows: int) -> pd.Index:
    cells = as_vector(value, "value")
    labels = pd.Index(cells.values) if cells.dtype.kind == "i" else as_labels(as_texts(cells))
    assert labels is not None
    if len(labels) != rows:
        raise RError(f"there are {len(labels)} row names for {rows} rows")
    if labels.hasnans:
        raise RError("a frame's row names cannot be NA")
    if not labels.is_unique:
        repeated = labels[labels.duplicated()][0]
        raise RError(f"duplicate row names are not allowed: {repeated!r}; try make_unique")
    return labels
