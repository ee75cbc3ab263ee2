"""R's factor."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.objects.labels import Labels, as_labels, take_labels
from rstyle.objects.levels import categorical_dtype, levels_of, plain_texts
from rstyle.objects.pandas_internals import CategoricalBacked, categorical_over
from rstyle.objects.protocol import Operand
from rstyle.objects.storage import least, text_array
from rstyle.objects.vector import Vector, python_key

_FIRST_CELLS = 2000


class Factor(Operand, CategoricalBacked):
    """A categorical whose levels are text. `codes` count from 0, with -1 for NA, as in pandas.

    One that is made from numbers or truth values has those as its pandas `categories`.

    >>> f = factor(["b", "a", "b"])
    >>> f == "b"
    [1]  TRUE FALSE  TRUE
    >>> f.levels
    ['a', 'b']
    """

    names: pd.Index | None = None

    @classmethod
    def of(
        cls,
        codes: np.ndarray,
        levels: Sequence[str | None],
        ordered: bool = False,
        names: Labels = None,
    ) -> Self:
        """A factor from codes that are known to be in range."""
        factor = categorical_over(cls, np.asarray(codes), categorical_dtype(levels, bool(ordered)))
        factor.names = as_labels(names)
        return factor

    @property
    def levels(self) -> list[str]:
        """The levels, in their order."""
        return levels_of(self.categories)

    @functools.cached_property
    def attributes(self) -> dict[str, Any]:
        """R's further attributes, such as "prob" and "contrasts"."""
        return {}

    def labels(self) -> Vector:
        """Each cell's level as text."""
        texts = text_array([*plain_texts(self.levels), None])
        return Vector(texts[self.codes], "character", self.names)

    def numbers(self) -> Vector:
        """R's codes, counted from 1."""
        missing = self.codes < 0
        codes = self.codes.astype(np.int64) + 1
        return Vector(np.where(missing, np.nan, codes) if missing.any() else codes, "integer")

    def with_names(self, names: Labels) -> Self:
        """The same cells under other names, or under none."""
        twin = self.copy()
        twin.names = as_labels(names)
        return twin

    def at(self, positions: np.ndarray) -> Self:
        """The cells and names at positions from 0, with NA where a position is -1."""
        codes = self.codes if least(positions) >= 0 else np.append(self.codes, -1)
        chosen = categorical_over(type(self), codes[positions], self.dtype)
        chosen.names = take_labels(self.names, positions)
        self.pass_on(chosen)
        return chosen

    def pass_on(self, subset: Self) -> None:
        """In R a subset keeps its contrasts."""
        if "contrasts" in self.attributes:
            subset.attributes["contrasts"] = self.attributes["contrasts"]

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
        return categorical_over(pd.Categorical, self.codes.copy(), self.dtype)

    def to_pandas(self) -> pd.Series:
        """A plain categorical Series, indexed by the names."""
        return pd.Series(self.column(), index=self.names)

    def tolist(self) -> list[Any]:
        """Each cell's category, as in pandas. A loop gives R's text."""
        return categorical_over(pd.Categorical, self.codes, self.dtype).tolist()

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
        return format(self.labels(), spec) if len(self) == 1 else repr(self)
