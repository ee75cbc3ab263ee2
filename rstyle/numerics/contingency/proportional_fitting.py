"""Iterative proportional fitting of a table to some of its margins (Haberman 1972, AS 51)."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

Margin = tuple[int, ...]
"""The axes that a margin keeps."""


def fit_margins(
    observed: np.ndarray, margins: Sequence[Margin], start: np.ndarray, eps: float, most: int
) -> tuple[np.ndarray, list[float]]:
    """The fitted table, and for each iteration the largest error that it found in a margin."""
    # Sums run down the columns, as R's do: the last error is often mere rounding, and is printed.
    counts, fitted = observed.ravel(order="F"), start.ravel(order="F")
    fitted = fitted * (counts.cumsum()[-1] / fitted.cumsum()[-1])
    places = [_places(observed.shape, margin) for margin in margins]
    targets = [np.bincount(place, counts) for place in places]
    deviations: list[float] = []
    for _ in range(most if margins else 0):
        deviation = 0.0
        for place, target in zip(places, targets):
            total = np.bincount(place, fitted)
            deviation = max(deviation, np.abs(total - target).max())
            fitted = fitted * target[place] / np.where(total > 0, total, np.inf)[place]
        deviations.append(deviation)
        if deviation < eps:
            break
    return fitted.reshape(observed.shape, order="F"), deviations


def _places(shape: tuple[int, ...], margin: Margin) -> np.ndarray:
    """The cell of the margin to which each cell of the table adds."""
    cells = np.unravel_index(np.arange(math.prod(shape)), shape, order="F")
    return np.ravel_multi_index([cells[i] for i in margin], [shape[i] for i in margin])


def implied_terms(margins: Sequence[Margin]) -> list[Margin]:
    """Every subset of a margin, from the intercept's empty one up."""
    subsets = (
        subset
        for margin in margins
        for size in range(1, len(margin) + 1)
        for subset in itertools.combinations(sorted(margin), size)
    )
    return sorted({(), *subsets}, key=lambda term: (len(term), term[::-1]))


def effects(fitted: np.ndarray, terms: Sequence[Margin]) -> list[np.ndarray]:
    """Each term's share of the logarithms of `fitted`, summing to zero along each of its axes."""
    found = []
    with np.errstate(all="ignore"):
        rest = np.log(fitted)
        for term in terms:
            others = tuple(axis for axis in range(rest.ndim) if axis not in term)
            effect = rest.mean(axis=others, keepdims=True)
            found.append(effect.squeeze(others))
            rest = rest - effect
    return found
