"""R's matrices, arrays and tables."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.format.kinds import Kind
from rstyle.objects.cells import Cells
from rstyle.objects.chained_assignment import is_unnamed, warn_of_lost_write
from rstyle.objects.labels import Labels, as_labels
from rstyle.objects.named_number import named_cell
from rstyle.objects.protocol import Indexer
from rstyle.objects.scalar_position import cell_indices, counted_cell, line_indices
from rstyle.objects.storage import KIND_OF_DTYPE, cell_of, fits_in_place, scalar, settled
from rstyle.objects.vector import Vector, as_cell, python_key


def _numpy_method(name: str) -> Callable[..., Any]:
    def method(self: "Matrix", *args: Any, **kwargs: Any) -> Any:
        return getattr(self.to_numpy(), name)(*args, **kwargs)

    method.__doc__ = f"numpy's `{name}`, which gives a plain number or array."
    return method


class Matrix(Cells):
    """Cells of one kind in any number of dimensions. `m.r[i, j]` is R's; `m[i, j]` is numpy's.

    `dimnames` has an Index or None for each dimension, and `titles` names the dimensions.

    >>> m = matrix(seq(1, 4), 2)
    >>> m.r[1, 2], m[0, 1], sum(m)
    (3, 3, 10)
    """

    def __init__(
        self,
        values: np.ndarray,
        kind: Kind | None = None,
        dimnames: Sequence[Labels] | None = None,
        titles: Sequence[str] | None = None,
        attributes: dict[str, Any] | None = None,
    ) -> None:
        """Wrap an array without copying it; for other input use `to_matrix`."""
        self.kind = "double" if kind == "double" else kind or KIND_OF_DTYPE[values.dtype.kind]
        self._values = settled(values, self.kind)
        self.dimnames = tuple(map(as_labels, dimnames)) if dimnames else (None,) * values.ndim
        self.titles = None if titles is None else tuple(titles)
        self.attributes = attributes or {}

    values: Any = property(attrgetter("_values"), doc=Cells.values.__doc__)

    @property
    def r(self) -> Indexer:
        """R's brackets: `m.r[i, j]` is R's `m[i, j]`."""
        return _MatrixIndexer(self, self)

    @property
    def shape(self) -> tuple[int, ...]:
        """The extent of each dimension."""
        return self._values.shape

    @property
    def ndim(self) -> int:
        """The number of dimensions."""
        return self._values.ndim

    @property
    def size(self) -> int:
        """The number of cells."""
        return self._values.size

    @property
    def dtype(self) -> np.dtype:
        """The type of the stored cells."""
        return self._values.dtype

    @property
    def T(self) -> "Matrix":
        """The transpose."""
        titles = self.titles and self.titles[::-1]
        return self.family(self._values.T, self.kind, self.dimnames[::-1], titles)

    @property
    def family(self) -> type["Matrix"]:
        """The class of this object's subsets and sums: a table's are tables."""
        return Matrix

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> "Matrix":
        """Other cells under the same names and attributes."""
        return self.family(values, kind, self.dimnames, self.titles, dict(self.attributes))

    def with_dimnames(self, dimnames: Sequence[Labels], titles: Sequence[str] | None) -> Self:
        """The same cells and class under other names."""
        renamed = self.copy()
        renamed.dimnames = tuple(map(as_labels, dimnames))
        renamed.titles = None if titles is None else tuple(titles)
        return renamed

    def has_names(self) -> bool:
        """Whether any dimension has names."""
        return any(names is not None for names in self.dimnames)

    def cell(self, row: int, column: int) -> object:
        """The cell at indices from 0. It keeps a name only if there is no doubt which."""
        rows, columns = self.dimnames
        if (rows is None) == (columns is None):
            return cell_of(self._values, (row, column), self.kind)
        if rows is None:
            return named_cell(self._values[row], self.kind, columns, column)
        return named_cell(self._values[:, column], self.kind, rows, row)

    def line(self, key: object) -> Vector | None:
        """R's `x[i, ]` or `x[, j]`, if that is what `key` is and it has several cells."""
        at = line_indices(key, self._values.shape)
        if at is None or len(cells := self._values[at]) < 2:
            return None
        return Vector(cells.copy(), self.kind, self.dimnames[type(at[0]) is int])

    def flat(self) -> Vector:
        """The cells down the columns. Only those of a one-dimensional array keep their names."""
        names = self.dimnames[0] if self.ndim == 1 else None
        return Vector(self._values.ravel(order="F"), self.kind, names)

    def copy(self) -> Self:
        """An independent matrix. The cells are shared until one of the two is changed."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, attributes=dict(self.attributes))
        return twin

    __copy__ = copy

    def tolist(self) -> list[Any]:
        """The cells as nested lists, a list to a row."""
        return self._values.tolist()

    def to_numpy(self) -> np.ndarray:
        """The cells as a plain array of their own."""
        return self._values.copy()

    def to_pandas(self) -> Any:
        """A plain DataFrame for two dimensions, and otherwise a Series."""
        titles = self.titles or [""] * self.ndim
        axes = [
            (pd.RangeIndex(extent) if names is None else names).rename(title or None)
            for names, extent, title in zip(self.dimnames, self.shape, titles)
        ]
        if self.ndim == 2:
            return pd.DataFrame(self._values, index=axes[0], columns=axes[1], copy=True)
        index = axes[0] if self.ndim == 1 else pd.MultiIndex.from_product(axes)
        return pd.Series(self._values.ravel(), index=index, copy=True)

    sum, mean, min, max = map(_numpy_method, ("sum", "mean", "min", "max"))
    std, var, any, all = map(_numpy_method, ("std", "var", "any", "all"))
    argmin, argmax, astype = map(_numpy_method, ("argmin", "argmax", "astype"))
    ravel, flatten, reshape = map(_numpy_method, ("ravel", "flatten", "reshape"))

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, key: Any) -> Any:
        keys = key if isinstance(key, tuple) else (key,)
        if all(isinstance(part, str) for part in keys):
            return self.r.item[key]
        cells = self._values[tuple(map(python_key, keys))]
        if not isinstance(cells, np.ndarray):
            return scalar(cells, self.kind)
        cells.flags.writeable = not np.may_share_memory(cells, self._values)
        return cells

    def __setitem__(self, key: Any, value: Any) -> None:
        if is_unnamed(self):
            warn_of_lost_write()
        keys = key if isinstance(key, tuple) else (key,)
        places = np.arange(1, self.size + 1).reshape(self.shape, order="F")
        chosen = places[tuple(map(python_key, keys))]
        self.r[np.ravel(chosen)] = np.broadcast_to(value, np.shape(chosen)).ravel()


class _MatrixIndexer(Indexer):
    """Reads and writes one cell or line, as loops do, without the general machinery."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        x = self._source
        if type(x) is Matrix:
            if place := cell_indices(key, x.values.shape):
                return x.cell(*place)
            if (line := x.line(key)) is not None:
                return line
            if place := counted_cell(key, x.values.shape):
                return cell_of(x.values, place, x.kind)
        return super().__getitem__(key)

    def _write(self, key: Any, value: Any) -> None:
        x = self._source
        place = cell_indices(key, x.values.shape) or counted_cell(key, x.values.shape)
        if place and fits_in_place(x, cell := as_cell(value)):
            x.values[place] = cell
        else:
            super()._write(key, value)


class Table(Matrix):
    """Counts, or figures made from them, by the levels of some factors.

    >>> table(["a", "b", "a"])["a"]
    2
    """

    @property
    def family(self) -> type[Matrix]:
        """The class of this object's subsets and sums: a table's are tables."""
        return Table
