"""Rows that share a predictor's value, which a smoother treats as one row of their total weight."""

from typing import NamedTuple, Self

import numpy as np


class Ties(NamedTuple):
    """`groups` numbers each row's value in rising order; `firsts` has the first row of each."""

    groups: np.ndarray
    firsts: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray) -> Self:
        """Group equal numbers."""
        order = np.argsort(keys)
        is_new = np.diff(keys[order], prepend=np.nan) != 0
        groups = np.empty(len(keys), dtype=np.intp)
        groups[order] = np.cumsum(is_new) - 1
        return cls(groups, np.minimum.reduceat(order, np.flatnonzero(is_new)))

    def totals(self, values: np.ndarray) -> np.ndarray:
        """The sum in each group."""
        return np.bincount(self.groups, values, len(self.firsts))

    def means(self, values: np.ndarray, weights: np.ndarray, totals: np.ndarray) -> np.ndarray:
        """The weighted mean in each group, given its total weight; 0 for a group with none."""
        return self.totals(weights * values) / np.where(totals > 0, totals, 1.0)
