"""Newton's method for the smoothing parameters.

A criterion is flat far out and may have several minima, so the result depends on the start, the
steps and the stopping rule. There are two sets of those: Wood (2004), JASA 99, 673-686, for GCV,
and Wood (2011), JRSS B 73, 3-36, for the others.
"""

from operator import attrgetter
from typing import NamedTuple

import numpy as np

from rstyle.numerics.penalised.criteria import GCV, Criterion, Trial
from rstyle.numerics.regression.links import EPSILON

_MOST_STEPS, _LONGEST_STEP = 200, 5.0
_STARTING_SHARE = 0.4
_GCV_TOLERANCE, _GCV_TRIES, _GCV_FEWEST_STEPS = 1e-7, 15, 3
_TOLERANCE, _HALVINGS, _LONGEST_DESCENT = 1e-6, 30, 2.0
_NEWTON_TRIES, _MOST_SURPRISE = 3, 0.8


class Minimum(NamedTuple):
    trial: Trial
    steps: int
    converged: bool = True


def minimise(criterion: Criterion) -> Minimum:
    """The smoothing parameters at which the search stops."""
    first = criterion.at(criterion.start(starting_parameters(criterion)))
    if not len(first.point):
        return Minimum(first, 0)
    return (_gcv_search if isinstance(criterion, GCV) else _newton_search)(criterion, first)


def starting_parameters(criterion: Criterion) -> np.ndarray:
    """Penalties of like effect, which leave each coefficient roughly 0.4 degrees of freedom."""
    model = criterion.model
    if not len(criterion.free):
        return np.empty(0)
    weights = np.ones(model.rows) if isinstance(criterion, GCV) else model.weights(model.start)
    information = np.einsum("i,ij,ij->j", weights, model.x, model.x)
    diagonals = np.array([np.square(model.roots[j]).sum(axis=0) for j in criterion.free])
    penalised = diagonals > EPSILON**0.8 * diagonals.max(axis=1, keepdims=True)
    sp = (penalised @ information) / (penalised * diagonals).sum(axis=1)
    columns = penalised.any(axis=0) & (information > 0)

    def share(sp: np.ndarray) -> float:
        return np.mean(information[columns] / (information + sp @ diagonals)[columns])

    while share(sp) > _STARTING_SHARE:
        sp *= 10
    while share(sp) < _STARTING_SHARE:
        sp /= 10
    return sp


def _shortened(step: np.ndarray) -> np.ndarray:
    return step * (_LONGEST_STEP / max(np.abs(step).max(), _LONGEST_STEP))


def _downhill(gradient: np.ndarray) -> np.ndarray:
    """The step of steepest descent whose largest part is 1."""
    return -gradient / (np.abs(gradient).max() or 1.0)


def _gcv_search(criterion: Criterion, best: Trial) -> Minimum:
    for steps in range(1, _MOST_STEPS + 1):
        gradient, hessian = criterion.derivatives(best)
        tries = [_downhill(gradient) / 2**k for k in range(_GCV_TRIES - 1)]
        if np.linalg.eigvalsh(hessian)[0] > 0:
            newton = _shortened(-np.linalg.solve(hessian, gradient))
            tries = [newton / 2**k for k in range(_NEWTON_TRIES)] + tries[:-_NEWTON_TRIES]
        last, best = best, _first_better(criterion, best, tries)
        size = 1 + best.score
        is_level = np.linalg.norm(gradient) <= _GCV_TOLERANCE ** (1 / 3) * size
        has_settled = (
            steps >= _GCV_FEWEST_STEPS and last.score - best.score <= _GCV_TOLERANCE * size
        )
        if best is last or (is_level and has_settled):
            return Minimum(_pushed_outwards(criterion, best, gradient), steps)
    return Minimum(best, _MOST_STEPS, converged=False)


def _first_better(criterion: Criterion, best: Trial, steps: list[np.ndarray]) -> Trial:
    trials = (criterion.at(best.point + step, best) for step in steps)
    return next((trial for trial in trials if trial.score < best.score), best)


def _pushed_outwards(criterion: Criterion, best: Trial, gradient: np.ndarray) -> Trial:
    """Newton's method crawls towards a minimum at infinity, so try strides in each parameter."""
    for stride in np.diag(np.where(gradient < 0, 2.0, -2.0)):
        for _ in range(5):
            last, best = best, _first_better(criterion, best, [stride])
            if best is last:
                break
    return best


def _newton_search(criterion: Criterion, best: Trial) -> Minimum:
    gradient, hessian = criterion.derivatives(best)
    moving = np.abs(gradient) > _TOLERANCE * criterion.magnitude(best)
    for steps in range(1, _MOST_STEPS + 1):
        newton, is_convex = _newton_step(gradient, hessian, moving if moving.any() else ~moving)
        last, best = best, _line_search(criterion, best, newton, gradient, hessian)
        if not is_convex:
            best = min(best, _steepest_descent(criterion, last, gradient), key=attrgetter("score"))
        if best is last:
            return Minimum(best, steps)
        gradient, hessian = criterion.derivatives(best)
        slack = _TOLERANCE * criterion.magnitude(best)
        moving = np.maximum(np.abs(gradient), np.abs(hessian.diagonal())) > slack / 10
        if is_convex and np.abs(gradient).max() <= 5 * slack:
            if last.score - best.score <= slack:
                return Minimum(best, steps)
            moving[:] = True
    return Minimum(best, _MOST_STEPS, converged=False)


def _newton_step(
    gradient: np.ndarray, hessian: np.ndarray, moving: np.ndarray
) -> tuple[np.ndarray, bool]:
    """The step with the Hessian made positive definite, and whether it was so already."""
    values, vectors = np.linalg.eigh(hessian[moving][:, moving])
    curvatures = np.maximum(np.abs(values), np.abs(values).max() * EPSILON**0.7 or 1.0)
    step = np.zeros(len(gradient))
    step[moving] = -vectors @ (gradient[moving] @ vectors / curvatures)
    return _shortened(step), values[0] >= -abs(values[-1]) * EPSILON**0.5


def _line_search(
    criterion: Criterion, start: Trial, step: np.ndarray, gradient: np.ndarray, hessian: np.ndarray
) -> Trial:
    """Halve the step until it helps, and at first by roughly what the derivatives foretell."""
    slack = _TOLERANCE * criterion.magnitude(start)
    for halvings in range(_HALVINGS):
        trial = criterion.at(start.point + step, start)
        change, foretold = trial.score - start.score, step @ (gradient + hessian @ step / 2)
        surprise = abs(change - foretold) / (max(abs(change), abs(foretold)) + slack)
        if change < 0 and (surprise < _MOST_SURPRISE or halvings > _NEWTON_TRIES + 2):
            return trial
        if halvings == _NEWTON_TRIES:
            length = min(np.linalg.norm(step), _LONGEST_DESCENT)
            step = -gradient * length / (np.linalg.norm(gradient) or 1.0)
        else:
            step = step / 2
    return start


def _steepest_descent(criterion: Criterion, start: Trial, gradient: np.ndarray) -> Trial:
    """The best of ever shorter steps downhill."""
    best = start
    for halvings in range(_HALVINGS):
        trial = criterion.at(start.point + _downhill(gradient) / 2**halvings, start)
        if trial.score < best.score:
            best = trial
        elif best is not start:
            break
    return best
