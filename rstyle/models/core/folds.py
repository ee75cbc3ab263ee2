"""Folds for cross-validation. A fold is a number from 1 for each row, as in R."""

from collections.abc import Iterator

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import as_factor
from rstyle.typing import NumberLike, VectorLike


def fold_count(folds: NumberLike, rows: int, argument: str, least: int = 2) -> int:
    """The number of folds that the user asked for, checked."""
    wanted = count(np.round(number(folds, argument)), argument)
    if not least <= wanted <= rows:
        raise RError(f"'{argument}' must be between {least} and the number of rows, {rows}")
    return wanted


def random_folds(rows: int, folds: int, pool: int | None = None) -> np.ndarray:
    """R's `sample(rep(1:folds, length.out = pool), rows)`; `pool` is by default `rows`."""
    return sample_indices(rows if pool is None else pool, rows) % folds + 1


def read_folds(labels: VectorLike, rows: int, argument: str) -> np.ndarray:
    """The user's own folds, numbered from 1 in the order of their sorted labels."""
    groups = as_factor(labels).without_unused_levels()
    if len(groups) != rows or groups.codes.min() < 0 or len(groups.levels) < 2:
        raise RError(
            f"'{argument}' must put each of the fit's {rows} rows into one of at least 2 folds"
        )
    return groups.codes.astype(np.intp) + 1


def splits(folds: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each fold in turn, the positions from 0 of the rows to train on and to test on."""
    for fold in np.unique(folds):
        yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
