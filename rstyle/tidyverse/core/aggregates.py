"""The common summaries of all groups at once, in pandas' own group-by."""

from functools import cached_property

import numpy as np
import pandas as pd

from rstyle.base import max_, mean, median, min_, sd, sum_, var
from rstyle.format.kinds import is_temporal
from rstyle.format.nan import is_undefined
from rstyle.objects import Vector
from rstyle.objects.storage import LARGEST_EXACT, NUMERIC_KINDS
from rstyle.tidyverse.core.groups import Groups

AGGREGATES = {
    sum_: "sum", mean: "mean", sd: "std", var: "var", min_: "min", max_: "max", median: "median",
}  # fmt: skip


class GroupedNumbers:
    """One vector of numbers, split into groups."""

    def __init__(self, cells: Vector, groups: Groups) -> None:
        self.cells, self.groups = cells, groups
        self._results: dict[str, np.ndarray] = {}

    def summary(self, method: str, na_rm: bool) -> Vector | None:
        """R's answer for each group; None where only R's own function knows it, as for Inf."""
        if not self._is_plain or (na_rm and not self._known.all()):
            return None
        values = self._means() if method == "mean" else self._computed(method)
        is_whole = self.cells.kind != "double" and method in ("sum", "min", "max", "median")
        is_known = na_rm | (self._known == self.groups.sizes)
        if method == "median" and is_whole:
            if self.cells.kind == "logical":
                return None
            is_whole = bool((self._known[is_known] % 2).all())
        return Vector(np.where(is_known, values, np.nan), "integer" if is_whole else "double")

    def _means(self) -> np.ndarray:
        """Rounding must not move a mean outside the values, so that equal values are their mean."""
        return np.clip(self._computed("mean"), self._computed("min"), self._computed("max"))

    def _computed(self, method: str) -> np.ndarray:
        if method not in self._results:
            self._results[method] = getattr(self._grouped, method)().to_numpy()
        return self._results[method]

    @cached_property
    def _values(self) -> np.ndarray:
        return self.cells.values.astype(np.float64, copy=False)

    @cached_property
    def _gaps(self) -> np.ndarray | None:
        is_finite = np.isfinite(self._values)
        return None if is_finite.all() else ~is_finite

    @cached_property
    def _is_plain(self) -> bool:
        kind = self.cells.kind
        if kind not in NUMERIC_KINDS or is_temporal(kind) or self.cells.attributes:
            return False
        if kind == "integer" and np.nansum(np.abs(self._values)) > LARGEST_EXACT:
            return False
        if self._gaps is None:
            return True
        others = self._values[self._gaps]
        return not (np.isinf(others) | is_undefined(others)).any()

    @cached_property
    def _known(self) -> np.ndarray:
        """How many values of each group are not NA."""
        if self._gaps is None:
            return self.groups.sizes
        lost = np.bincount(self.groups.codes[self._gaps], minlength=self.groups.count)
        return self.groups.sizes - lost

    @cached_property
    def _grouped(self) -> pd.api.typing.SeriesGroupBy:
        keys = pd.Categorical.from_codes(
            self.groups.codes, pd.RangeIndex(self.groups.count), validate=False
        )
        return pd.Series(self._values, copy=False).groupby(keys, observed=False)
