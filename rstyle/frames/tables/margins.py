"""Sums and shares along a table's margins."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.format.kinds import Kind
from rstyle.format.nan import mark_undefined
from rstyle.frames.data_frame import as_data_frame
from rstyle.objects import Frame, Matrix, RList, Table, Vector, as_r, as_vector, to_matrix
from rstyle.objects.labels import as_labels, label_texts
from rstyle.objects.storage import summable
from rstyle.objects.subscripts import resolve_inside
from rstyle.typing import FunctionLike, ListLike, MatrixLike, VectorLike


class FlatTable(Table):
    """A table whose first `row_axes` dimensions run down the page, and the rest across."""

    r_class = "ftable"
    row_axes: int

    @classmethod
    def of(cls, cells: Matrix, row_axes: int) -> "FlatTable":
        """The same cells, to be laid out flat."""
        flat = cls(cells.values, cells.kind, cells.dimnames, cells.titles)
        flat.row_axes = row_axes
        return flat

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> Matrix:
        """Rounded or rescaled counts are laid out in the same way."""
        return self.of(super().with_values(values, kind), self.row_axes)


def margin_table(x: MatrixLike, margin: VectorLike | None = None) -> Any:
    """The sums over every dimension but those of `margin`, given by number or by name.

    >>> margin_table(data("Titanic"), "Sex")
    Sex
      Male Female
      1731    470
    """
    counts = numeric_array(x)
    kind: Kind = "double" if counts.kind == "double" else "integer"
    if margin is None:
        return Vector(_sums_keeping(counts, []).ravel(), kind).item()
    axes = axes_of(counts, margin)
    sums = _sums_keeping(counts, axes).transpose(*axes, *_other_axes(counts, axes))
    return counts.family(
        sums.reshape([counts.shape[axis] for axis in axes]),
        kind,
        [counts.dimnames[axis] for axis in axes],
        counts.titles and [counts.titles[axis] for axis in axes],
    )


def prop_table(x: MatrixLike, margin: VectorLike | None = None) -> Any:
    """Each cell as a share of the total, or of its row (`margin=1`) or column (`margin=2`).

    >>> prop_table(table(pet=["cat", "dog", "cat", "cat"]))
    pet
     cat  dog
    0.75 0.25
    """
    counts = numeric_array(x)
    axes = [] if margin is None else axes_of(counts, margin)
    if isinstance(x, FlatTable):  # Its margins are the rows and the columns as they are printed.
        axes = [axis for axis in range(x.ndim) if int(axis >= x.row_axes) in axes]
    totals = _sums_keeping(counts, axes)
    with np.errstate(all="ignore"):
        shares = counts.with_values(mark_undefined(counts.values / totals, totals))
    value = as_r(x)
    if isinstance(value, Frame):
        return as_data_frame(shares)
    return shares.flat() if isinstance(value, Vector) else shares


def addmargins(
    A: MatrixLike,
    margin: VectorLike | None = None,
    FUN: FunctionLike | ListLike | None = None,
    quiet: bool = False,
) -> Matrix:
    """The table with its sums, or with the named functions of `FUN`, added along each `margin`.

    >>> addmargins(table(pet=["cat", "dog", "cat"]))
    pet
    cat dog Sum
      2   1   3
    """
    counts = numeric_array(A)
    axes = list(range(counts.ndim)) if margin is None else axes_of(counts, margin)
    if FUN is not None and not quiet and len(axes) > 1:
        print("Margins computed over dimensions\nin the following order:")
        for i, axis in enumerate(axes, start=1):
            print(f"{i}: {counts.titles[axis] if counts.titles else ''}")
    values, dimnames = counts.values.astype(np.float64), list(counts.dimnames)
    for axis, functions in zip(axes, _margin_functions(FUN, len(axes))):
        added = [np.apply_along_axis(function, axis, values) for _, function in functions]
        values = np.concatenate([values, np.stack(added, axis=axis)], axis=axis)
        names = dimnames[axis]
        old = [""] * counts.shape[axis] if names is None else label_texts(names)
        dimnames[axis] = as_labels(old + [name for name, _ in functions])
    return counts.family(values, "double", dimnames, counts.titles)


def _margin_functions(given: object, margins: int) -> list[list[tuple[str, Callable[..., Any]]]]:
    """For each margin, the functions to add and their labels."""
    if given is None:
        return [[("Sum", np.sum)]] * margins

    def labelled(name: str, function: Any) -> list[tuple[str, Callable[..., Any]]]:
        if not callable(function):
            return [pair for item in as_r(function).items() for pair in labelled(*item)]
        return [
            (name or function.__name__.rstrip("_"), lambda cells: float(function(Vector(cells))))
        ]

    listed = RList([given]) if callable(given) else as_r(given)
    if not isinstance(listed, RList) or len(listed) not in (1, margins):
        raise RError(
            f"'FUN' must be a function, or a list with an entry for each of {margins} margins"
        )
    return [labelled(*item) for item in listed.items()] * (margins // len(listed))


def numeric_array(x: object) -> Matrix:
    """A table, matrix, frame or vector of numbers as an array."""
    value = as_r(x)
    if isinstance(value, Frame):
        value = to_matrix(value)
    elif not isinstance(value, Matrix):
        vector = as_vector(value)
        value = Matrix(vector.values, vector.kind, [vector.names])
    if value.kind in ("character", "date"):
        raise RError("a table of numbers is needed, not text or a factor; count it with table(x)")
    return value


def axes_of(x: Matrix, margin: object) -> list[int]:
    """The axes from 0 that `margin` gives by number or by title."""
    axes = resolve_inside(as_vector(margin), x.ndim, as_labels(x.titles), "dimension").tolist()
    if -1 in axes or len(set(axes)) < len(axes):
        raise RError("'margin' must give each dimension at most once, and no NA")
    return axes


def _other_axes(x: Matrix, axes: list[int]) -> tuple[int, ...]:
    return tuple(axis for axis in range(x.ndim) if axis not in axes)


def _sums_keeping(x: Matrix, axes: list[int]) -> np.ndarray:
    return summable(x.values, x.size).sum(axis=_other_axes(x, axes), keepdims=True)


marginSums = margin_table
proportions = prop_table
