"""Which rows belong together, and in what order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from rstyle.objects import Factor, Frame, as_factor
from rstyle.objects.distinct import coded, stored_text
from rstyle.tidyverse.core.tibble import column_of, columns_at, grouping_of
from rstyle.tidyverse.core.typing import Cells

Ranks = tuple[np.ndarray, int]
"""A number from 0 for each row, and a bound above them. NA has the last."""


def ranks(cells: Cells | pd.api.extensions.ExtensionArray, descending: bool = False) -> Ranks:
    """Numbers that sort as the cells do. As in dplyr, text goes by code point: "Z" before "a"."""
    if isinstance(cells, Factor):
        codes, order = cells.codes, np.arange(len(cells.levels))
    else:
        codes, found = coded(getattr(cells, "values", cells))
        order = np.argsort(np.argsort(found))
    order = len(order) - 1 - order if descending else order
    return np.append(order, len(order))[codes], len(order) + 1


def column_ranks(frame: Frame, name: str) -> Ranks:
    """The `ranks` of a column. Text is ranked in pandas' own storage."""
    texts = stored_text(frame[name]) if name in frame.columns else None
    return ranks(column_of(frame, name) if texts is None else texts)


def joint_codes(keys: Iterable[Ranks], rows: int, sort: bool = True) -> Ranks:
    """A number for each combination that occurs, in sorted order or in order of appearance."""
    codes, bound = np.zeros(rows, dtype=np.intp), 1
    for each, size in keys:
        if bound * size > 2**62:
            codes, bound = _without_gaps(codes, bound)
        codes, bound = (each if bound == 1 else codes * size + each), bound * size
    if sort:
        return _without_gaps(codes, bound)
    codes, found = pd.factorize(codes)
    return codes, len(found)


def _without_gaps(codes: np.ndarray, bound: int) -> Ranks:
    if bound > 4 * len(codes):
        codes, found = pd.factorize(codes, sort=True)
        return codes, len(found)
    is_used = np.bincount(codes, minlength=bound) > 0
    count = int(is_used.sum())
    return (codes if is_used[:count].all() else (np.cumsum(is_used) - 1)[codes]), count


@dataclass(frozen=True, eq=False)
class Groups:
    """Each row's group, numbered from 0. A frame that is not grouped is one group."""

    names: tuple[str, ...]
    codes: np.ndarray
    count: int

    @classmethod
    def by(cls, frame: Frame, names: Sequence[str], sort: bool = True) -> "Groups":
        """The groups that some columns make."""
        codes, count = joint_codes((column_ranks(frame, name) for name in names), len(frame), sort)
        return cls(tuple(names), codes, count if names else 1)

    @classmethod
    def in_base_order(cls, frame: Frame, names: Sequence[str]) -> "Groups":
        """The same, with text sorted as base R sorts it: "a" before "Z"."""
        keys = (ranks(as_factor(column_of(frame, name))) for name in names)
        codes, count = joint_codes(keys, len(frame))
        return cls(tuple(names), codes, count if names else 1)

    @classmethod
    def of(cls, frame: Frame) -> "Groups":
        """The groups that a frame carries."""
        grouping = grouping_of(frame)
        if grouping.by_row:
            return cls(grouping.names, np.arange(len(frame)), len(frame))
        return cls.by(frame, grouping.names)

    @cached_property
    def sizes(self) -> np.ndarray:
        """The number of rows in each."""
        return np.bincount(self.codes, minlength=self.count)

    @cached_property
    def order(self) -> np.ndarray:
        """The positions of all rows, group by group."""
        return np.argsort(self.codes.astype(np.min_scalar_type(self.count)), kind="stable")

    @cached_property
    def rows(self) -> list[np.ndarray]:
        """The positions of each group's rows."""
        return np.split(self.order, np.cumsum(self.sizes))[:-1]

    @cached_property
    def first_rows(self) -> np.ndarray:
        """The position of each group's first row, or -1 if the frame has none."""
        first = np.full(self.count, len(self.codes))
        np.minimum.at(first, self.codes, np.arange(len(self.codes)))
        return first if len(self.codes) else first - 1

    def keys(self, frame: Frame) -> dict[str, Cells]:
        """The grouping columns, with a cell for each group."""
        return columns_at(frame, self.names, self.first_rows) if self.names else {}
