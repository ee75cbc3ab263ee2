"""R's factor."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.objects.labels import as_labels, label_texts, take_labels, text_index
from rstyle.objects.protocol import Operand
from rstyle.objects.storage import text_array
from rstyle.objects.vector import Vector, python_key

_MOST_CACHED_LEVELS = 100
_FIRST_CELLS = 2000


def _dtype(levels: tuple[str, ...], ordered: bool) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(text_index(levels), ordered)


# Making the dtype is most of the cost of a small factor.
_recent_dtype = functools.lru_cache(maxsize=256)(_dtype)


class Factor(Operand, pd.Categorical):
    """A categorical whose levels are text. `codes` count from 0, with -1 for NA, as in pandas.

    >>> f = factor(["b", "a", "b"])
    >>> f == "b"
    [1]  TRUE FALSE  TRUE
    >>> f.levels
    ['a', 'b']
    """

    names: pd.Index | None = None

    @classmethod
    def of(
        cls, codes: np.ndarray, levels: Sequence[str], ordered: bool = False, names: Any = None
    ) -> Self:
        """A factor from codes that are known to be in range."""
        make_dtype = _recent_dtype if len(levels) <= _MOST_CACHED_LEVELS else _dtype
        dtype = make_dtype(tuple(levels), bool(ordered))
        factor = cls._simple_new(np.asarray(codes), dtype)
        factor.names = as_labels(names)
        return factor

    @property
    def levels(self) -> list[str]:
        """The levels, in their order."""
        return label_texts(self.categories)

    @functools.cached_property
    def attributes(self) -> dict[str, Any]:
        """R's further attributes, such as "prob" and "contrasts"."""
        return {}

    def labels(self) -> Vector:
        """Each cell's level as text."""
        return Vector(text_array([*self.levels, None])[self.codes], "character", self.names)

    def numbers(self) -> Vector:
        """R's codes, counted from 1."""
        missing = self.codes < 0
        codes = self.codes.astype(np.int64) + 1
        return Vector(np.where(missing, np.nan, codes) if missing.any() else codes, "integer")

    def with_names(self, names: Any) -> Self:
        """The same cells under other names, or under none."""
        twin = self.copy()
        twin.names = as_labels(names)
        return twin

    def at(self, positions: np.ndarray) -> Self:
        """The cells and names at positions from 0, with NA where a position is -1."""
        chosen = (
            self._from_backing_data(self._ndarray[positions])
            if positions.min(initial=0) >= 0
            else self.take(positions, allow_fill=True)
        )
        chosen.names = take_labels(self.names, positions)
        return chosen

    def without_unused_levels(self) -> "Factor":
        """R's `droplevels`."""
        codes, count = self.codes, len(self.categories)
        for part in (codes[:_FIRST_CELLS], codes):  # The first few usually show every level.
            used = np.bincount(np.add(part, 1, dtype=np.intp), minlength=count + 1)[1:]
            if np.count_nonzero(used) == count:
                return self
        recoded = np.append(np.cumsum(used > 0) - 1, -1)[self.codes]
        return Factor.of(
            recoded, text_array(self.levels)[used > 0].tolist(), self.ordered, self.names
        )

    def column(self) -> pd.Categorical:
        """The cells as a pandas column holds them: a plain categorical, unless it has contrasts."""
        if "contrasts" in self.attributes:
            return self.with_names(None)
        return pd.Categorical._simple_new(self.codes.copy(), self.dtype)

    def to_pandas(self) -> pd.Series:
        """A plain categorical Series, indexed by the names."""
        return pd.Series(self.column(), index=self.names)

    def copy(self, order: str = "C") -> Self:
        """An independent factor."""
        twin = super().copy()
        twin.names = self.names
        twin.attributes.update(self.attributes)
        return twin

    __copy__ = copy

    def __iter__(self) -> Iterator[Any]:
        return iter(self.labels())

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(python_key(key))

    def __format__(self, spec: str) -> str:
        return format(self[0], spec) if len(self) == 1 else repr(self)

    def _from_backing_data(self, arr: np.ndarray) -> Self:
        # pandas builds subsets through this, and in R a subset keeps its contrasts.
        subset = super()._from_backing_data(arr)
        if "contrasts" in self.attributes:
            subset.attributes["contrasts"] = self.attributes["contrasts"]
        return subset
