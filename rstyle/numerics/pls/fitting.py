"""A regression on components, and its cross-validation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rstyle.numerics.parallel import on_one_team, steady_rounding
from rstyle.numerics.pls.algorithms import Components, components
from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.triangle import triangle_of

_NEGLIGIBLE_SPREAD = 1e-12


@dataclass(frozen=True, eq=False)
class Recipe:
    """`scale` is True for the standard deviations of the rows in use, or else the divisors."""

    method: str
    count: int
    center: bool
    scale: bool | np.ndarray


@dataclass(frozen=True, eq=False)
class Model:
    """The means are of the columns as given. A constant column has an infinite scale."""

    x_means: np.ndarray
    y_means: np.ndarray
    scales: np.ndarray
    parts: Components

    def scores(self, x: np.ndarray) -> np.ndarray:
        return (x - self.x_means) @ self._projection

    @cached_property
    def _projection(self) -> np.ndarray:
        return self.parts.projection / self.scales[:, None]

    def contributions(self) -> np.ndarray:
        """What each component adds to the coefficients, by scaled column, response and number."""
        return self.parts.projection[:, None] * self.parts.y_loadings

    def predictions(self, scores: np.ndarray) -> np.ndarray:
        """By row, response and number of components."""
        return (scores[:, None] * self.parts.y_loadings).cumsum(axis=2) + self.y_means[:, None]


class Validation(NamedTuple):
    """The held-out `predictions`, and each segment's model.

    `adjustment` is the mean over segments of their models' mean squared error on all the rows.
    """

    predictions: np.ndarray
    adjustment: np.ndarray
    models: list[Model]


@on_one_team
def fit_model(x: np.ndarray, y: np.ndarray, recipe: Recipe) -> Model:
    """The model for all the rows."""
    steady_rounding(x.size)
    return _model(np.ones(len(x)), x, y, recipe)


def _model(ones: np.ndarray, x: np.ndarray, y: np.ndarray, recipe: Recipe) -> Model:
    """From `[1, x, y]`, or from any rotation of its rows."""
    rows = ones @ ones
    x_means, y_means = ones @ x / rows, ones @ y / rows
    centred = x - ones[:, None] * x_means
    scales = recipe.scale if isinstance(recipe.scale, np.ndarray) else np.ones(x.shape[1])
    if recipe.scale is True:
        scales = np.sqrt(np.einsum("ij,ij->j", centred, centred) / (rows - 1))
        scales[scales <= _NEGLIGIBLE_SPREAD * np.abs(x_means)] = np.inf
    if not recipe.center:
        centred, x_means, y_means = x.copy(), np.zeros_like(x_means), np.zeros_like(y_means)
    centred /= scales
    parts = components(centred, y - ones[:, None] * y_means, recipe.count, recipe.method)
    return Model(x_means, y_means, scales, parts)


@on_one_team
def cross_validate(
    x: np.ndarray,
    y: np.ndarray,
    segments: Sequence[np.ndarray],
    recipe: Recipe,
    keeps_models: bool,
) -> Validation:
    """Leave out each of the `segments` in turn. Together they hold every row once."""
    steady_rounding(x.size)
    table, width = np.column_stack([np.ones(len(x)), x, y]), x.shape[1]
    pieces = [_condensed([table[rows]]) for rows in segments]
    ones, all_x, all_y = np.split(_condensed(pieces), [1, 1 + width], axis=1)
    predictions = np.empty((*y.shape, recipe.count))
    adjustment, models = np.zeros(predictions.shape[1:]), []
    others = zip(segments, _complements(table[:0], pieces))
    for rows, kept in with_progress(others, "segments", len(segments)):
        model = _model(kept[:, 0], kept[:, 1 : 1 + width], kept[:, 1 + width :], recipe)
        predictions[rows] = model.predictions(model.scores(x[rows]))
        # A rotated row holds the means `ones` times, where a plain row holds them once.
        fitted = model.predictions(model.scores(all_x + (1 - ones) * model.x_means))
        errors = (all_y + (1 - ones) * model.y_means)[..., None] - fitted
        adjustment += len(rows) * np.einsum("ijk,ijk->jk", errors, errors) / len(x) ** 2
        models += [model] * keeps_models
    return Validation(predictions, adjustment, models)


def _condensed(pieces: Sequence[np.ndarray]) -> np.ndarray:
    """Rows with the same cross products as all of these, and fewer of them if they are many."""
    rows = np.vstack(pieces)
    return triangle_of(rows) if len(rows) > 2 * rows.shape[1] else rows


def _complements(outside: np.ndarray, pieces: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
    """For each piece, all the other rows. Halving lets neighbours share most of the work."""
    if len(pieces) == 1:
        yield outside
        return
    first, second = pieces[: len(pieces) // 2], pieces[len(pieces) // 2 :]
    yield from _complements(_condensed([outside, *second]), first)
    yield from _complements(_condensed([outside, *first]), second)
