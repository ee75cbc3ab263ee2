"""The loss of held-out predictions along a path."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rstyle.numerics.elastic_net.likelihoods import inverse_link, x_log_x
from rstyle.numerics.elastic_net.path import Path, over_folds
from rstyle.numerics.elastic_net.problem import Problem
from rstyle.numerics.parallel import on_one_team, steady_rounding

_LEAST_PROBABILITY = 1e-5


class Scoring(NamedTuple):
    """The loss, whether folds meet at equal steps or lambdas, and whether each gives one score."""

    measure: str
    is_by_step: bool
    is_grouped: bool
    keeps_predictions: bool


@on_one_team
def held_out_curve(
    problem: Problem,
    family: str,
    lambdas: np.ndarray,
    folds: Sequence[tuple[slice, Path]],
    scoring: Scoring,
) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
    """At each lambda, the mean loss, its standard error and, if kept, the linear predictors."""
    steady_rounding(problem.x.size)

    def scored(fold: tuple[slice, Path]) -> tuple[np.ndarray, np.ndarray | None]:
        rows, path = fold
        steps = np.minimum(np.arange(len(lambdas)), len(path.lambdas) - 1)
        s = path.lambdas[steps] if scoring.is_by_step else lambdas
        eta = path.link(problem.x[rows], s, problem.origin)
        if problem.offset.any():
            eta += problem.offset[:, None, rows]
        y, weights = problem.y[:, rows], problem.weights[rows]
        if scoring.measure == "auc":
            scores = _areas_under_curve(y, eta, weights)[None]
        else:
            scores = _losses(family, scoring.measure, y, eta).T
            if scoring.is_grouped:
                scores = (weights @ scores / (weights.sum() or 1.0))[None]
        return scores, eta if scoring.keeps_predictions else None

    scores, etas = zip(*over_folds(scored, folds, problem))
    weights = problem.weights
    if scoring.is_grouped:
        weights = np.array([weights[rows].sum() for rows, _ in folds])
    kept = np.concatenate(etas, axis=2) if scoring.keeps_predictions else None
    return *_mean_and_error(np.concatenate(scores), weights), kept


def _losses(family: str, measure: str, y: np.ndarray, eta: np.ndarray) -> np.ndarray:
    """The loss by lambda and row. `y` is by predictor and row; `eta` has lambda between them."""
    y, means = y[:, None], inverse_link(family, eta)
    if family == "binomial":
        y, means = np.concatenate([1 - y, y]), np.concatenate([1 - means, means])
    if measure == "class":
        return 1 - np.take_along_axis(y, means.argmax(axis=0)[None], axis=0)[0]
    if measure == "mae":
        return np.abs(y - means).sum(axis=0)
    if measure == "mse" or family == "gaussian":
        errors = y - means
        return np.einsum("kli,kli->li", errors, errors)
    if family == "poisson":
        return 2 * (x_log_x(y) - y - y * eta + means)[0]
    means = means.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    return 2 * (x_log_x(y) - y * np.log(means)).sum(axis=0)


def _areas_under_curve(y: np.ndarray, eta: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each lambda, the chance that a case outscores a control, with half for a tie."""
    areas = []
    for scores in inverse_link("binomial", eta)[0]:
        ranks = np.unique(scores, return_inverse=True)[1]
        cases, controls = (np.bincount(ranks, weights * share) for share in (y[0], 1 - y[0]))
        pairs = cases.sum() * controls.sum()
        areas.append(cases @ (controls.cumsum() - controls / 2) / pairs if pairs else np.nan)
    return np.array(areas)


def _mean_and_error(table: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weighted mean over folds or rows at each lambda, and its standard error."""
    is_known = np.isfinite(table)
    table, shares = np.where(is_known, table, 0.0), is_known * weights[:, None]
    with np.errstate(all="ignore"):
        shares /= shares.sum(axis=0)
        mean = (shares * table).sum(axis=0)
        return mean, np.sqrt((shares * (table - mean) ** 2).sum(axis=0) / (len(table) - 1))
