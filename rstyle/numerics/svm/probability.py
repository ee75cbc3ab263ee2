"""libsvm's cross-validation and probability models, with their shuffles drawn from R's stream."""

from dataclasses import replace

import numpy as np
import scipy

from rstyle.numerics.random.stream import stream
from rstyle.numerics.svm.machine import Machine, Problem, solve
from rstyle.numerics.typing import Floats, Indices

_CALIBRATION_FOLDS = 5
_LEAST_PROBABILITY = 1e-7
_MOST_ITERATIONS = 100


def shuffled_folds(rows: int, folds: int) -> list[tuple[Indices, Indices]]:
    """The rows to train on and to test on, for consecutive parts of a shuffle."""
    order = list(range(rows))
    offsets = (stream.uniforms(rows) * np.arange(rows, 0, -1)).astype(np.intp)
    for i, offset in enumerate(offsets.tolist()):
        order[i], order[i + offset] = order[i + offset], order[i]
    shuffled, edges = np.array(order), np.arange(folds + 1) * rows // folds
    parts = map(slice, edges[:-1], edges[1:])
    return [(np.delete(shuffled, part), shuffled[part]) for part in parts]


def laplace_scale(problem: Problem, x: Floats, y: Floats) -> float:
    """The mean size of a regression's cross-validated errors, less any beyond five deviations."""
    errors = np.empty(len(y))
    for train, test in shuffled_folds(len(y), _CALIBRATION_FOLDS):
        errors[test] = np.abs(y[test] - solve(problem, x[train], y[train]).predict(x[test]))
    return float(errors[errors <= 5 * np.sqrt(2) * errors.mean()].mean())


def sigmoids(machine: Machine, x: Floats, y: Indices) -> Floats:
    """For each pair of classes, A and B in the probability 1 / (1 + exp(Af + B)) of the first."""
    fitted = []
    for i, j in machine.pairs:
        first, second = machine.labels[[i, j]]
        rows = np.append(np.flatnonzero(y == first), np.flatnonzero(y == second))
        weights = {
            side: machine.problem.weights.get(k, 1) for side, k in enumerate((first, second))
        }
        is_second = y[rows] == second
        decisions = _held_out_decisions(
            replace(machine.problem, weights=weights), x[rows], is_second
        )
        fitted.append(_platt_sigmoid(decisions, ~is_second))
    return np.array(fitted).T


def _held_out_decisions(problem: Problem, x: Floats, is_second: np.ndarray) -> Floats:
    decisions, sides = np.empty(len(x)), is_second.astype(np.intp)
    for train, test in shuffled_folds(len(x), _CALIBRATION_FOLDS):
        if np.ptp(sides[train]) == 0:
            decisions[test] = 1 - 2 * sides[train[0]]
        else:
            train = train[np.argsort(sides[train], kind="stable")]
            decisions[test] = solve(problem, x[train], sides[train]).decision_values(x[test])[:, 0]
    return decisions


def _platt_sigmoid(decisions: Floats, is_first: np.ndarray) -> Floats:
    """Newton's method with the constants of Lin, Lin and Weng (2007), to stop where theirs does."""
    firsts, seconds = is_first.sum(), (~is_first).sum()
    targets = np.where(is_first, (firsts + 1) / (firsts + 2), 1 / (seconds + 2))
    design = np.column_stack([decisions, np.ones(len(decisions))])

    def loss(parameters: Floats) -> float:
        scores = design @ parameters
        return float(np.sum(targets * scores + np.logaddexp(0, -scores)))

    parameters = np.array([0, np.log((seconds + 1) / (firsts + 1))])
    for _ in range(_MOST_ITERATIONS):
        chances = scipy.special.expit(-design @ parameters)
        gradient = design.T @ (targets - chances)
        if np.abs(gradient).max() < 1e-5:
            break
        hessian = (design.T * chances * (1 - chances)) @ design + 1e-12 * np.eye(2)
        direction, step = -np.linalg.solve(hessian, gradient), 1.0
        present, slope = loss(parameters), gradient @ direction
        while loss(parameters + step * direction) >= present + 1e-4 * step * slope:
            if (step := step / 2) < 1e-10:
                return parameters
        parameters = parameters + step * direction
    return parameters


def class_probabilities(machine: Machine, decisions: Floats, sigmoids: Floats) -> Floats:
    """A column for each class, by the second method of Wu, Lin and Weng (2004)."""
    chances = scipy.special.expit(-(decisions * sigmoids[0] + sigmoids[1]))
    chances = chances.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    classes = len(machine.labels)
    if classes == 2:
        return np.hstack([chances, 1 - chances])
    beats = np.zeros((len(chances), classes, classes))
    first, second = np.array(machine.pairs).T
    beats[:, first, second], beats[:, second, first] = chances, 1 - chances
    quadratic = -beats * beats.transpose(0, 2, 1)
    quadratic[:, range(classes), range(classes)] = (beats**2).sum(axis=1)

    probabilities = np.full((len(chances), classes), 1 / classes)
    moving = np.arange(len(chances))
    for _ in range(max(_MOST_ITERATIONS, classes)):
        gaps = _optimality_gaps(quadratic[moving], probabilities[moving])
        moving = moving[np.abs(gaps).max(axis=1) >= 0.005 / classes]
        if not len(moving):
            break
        q, p = quadratic[moving], probabilities[moving]
        for k in range(classes):
            p[:, k] -= _optimality_gaps(q, p)[:, k] / q[:, k, k]
            p /= p.sum(axis=1, keepdims=True)
        probabilities[moving] = p
    return probabilities


def _optimality_gaps(q: Floats, p: Floats) -> Floats:
    """Qp - p'Qp, which is zero where p minimises p'Qp among probabilities."""
    product = np.einsum("nij,nj->ni", q, p)
    return product - np.einsum("ni,ni->n", p, product)[:, None]
