"""L-BFGS-B, as Byrd, Lu, Nocedal and Zhu (1995) gave it.

scipy has the revision of 2011, which leaves R's path once a step meets a bound. Holt-Winters
weights then differ from R's as early as the fourth decimal.
"""

import itertools
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.numerics.optimisation.problem import (
    CONVERGED,
    OUT_OF_ITERATIONS,
    Gradient,
    Minimum,
    Objective,
    print_ending,
)
from rstyle.numerics.optimisation.wolfe_search import Trial, wolfe_search
from rstyle.numerics.progress import with_progress

Bounds = tuple[np.ndarray, np.ndarray]

_EPSILON, _LONGEST_STEP = sys.float_info.epsilon, 1e10
_FLAT = CONVERGED, "CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL"
_STALLED = CONVERGED, "CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH"
_TOO_LONG = OUT_OF_ITERATIONS, "NEW_X"
_ABNORMAL = 52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH"


class _Point(NamedTuple):
    x: np.ndarray
    value: float
    slopes: np.ndarray


class _Hessian(NamedTuple):
    """The compact form `theta I - W inv(middle) W'`, from recent steps and changes of gradient."""

    theta: float
    w: np.ndarray
    middle: np.ndarray

    @classmethod
    def of(cls, memory: list[tuple[np.ndarray, np.ndarray]], size: int) -> "_Hessian":
        if not memory:
            return cls(1.0, np.empty((size, 0)), np.empty((0, 0)))
        steps, turns = (np.array(each) for each in zip(*memory))
        products, kept = steps @ turns.T, len(memory)
        theta = turns[-1] @ turns[-1] / products[-1, -1]
        middle = np.empty((2 * kept, 2 * kept))
        middle[:kept, :kept] = np.diag(-products.diagonal())
        middle[kept:, :kept] = np.tril(products, -1)
        middle[:kept, kept:] = middle[kept:, :kept].T
        middle[kept:, kept:] = theta * steps @ steps.T
        return cls(theta, np.concatenate([turns, theta * steps]).T, middle)


def l_bfgs_b(
    function: Objective,
    gradient: Gradient,
    start: np.ndarray,
    bounds: Bounds,
    *,
    maxit: int,
    lmm: int,
    factr: float,
    pgtol: float,
    report_every: int = 0,
) -> Minimum:
    """Minimise between lower and upper `bounds`; the settings have `optim`'s names."""
    evaluations = 0

    def visit(x: np.ndarray) -> _Point:
        nonlocal evaluations
        evaluations += 1
        return _Point(x, function(x), gradient(x))

    here, iteration = visit(np.clip(start, *bounds)), 0
    memory: list[tuple[np.ndarray, np.ndarray]] = []
    ending = _FLAT if _steepness(here, bounds) <= pgtol else None
    for _ in with_progress(itertools.count(), "iterations", maxit):
        if ending:
            break
        target = _model_minimum(here, memory, bounds)
        there = None if target is None else _search(visit, here, target, bounds, not iteration)
        if there is None:
            ending, memory = None if memory else _ABNORMAL, []
            continue
        before, here, iteration = here, there, iteration + 1
        if report_every and iteration % report_every == 0:
            print(f"iter {iteration:4d} value {here.value:f}")
        scale = max(abs(before.value), abs(here.value), 1)
        if iteration > maxit:
            ending = _TOO_LONG
        elif _steepness(here, bounds) <= pgtol:
            ending = _FLAT
        elif before.value - here.value <= _EPSILON * factr * scale:
            ending = _STALLED
        step, turn = here.x - before.x, here.slopes - before.slopes
        if step @ turn > _EPSILON * -(step @ before.slopes):
            memory = [*memory, (step, turn)][-lmm:]
    assert ending
    if report_every:
        print_ending(here.value, ending[0] == CONVERGED, iteration)
    return Minimum(here.x, here.value, evaluations, evaluations, *ending)


def _steepness(at: _Point, bounds: Bounds) -> float:
    """The largest part of the gradient, as far as the bounds let it be followed."""
    return np.abs(at.slopes.clip(at.x - bounds[1], at.x - bounds[0])).max()


@np.errstate(all="ignore")
def _room(x: np.ndarray, direction: np.ndarray, bounds: Bounds) -> np.ndarray:
    """The length of step at which each parameter would meet a bound."""
    walls = np.where(direction < 0, *bounds)
    return np.where(direction == 0, np.inf, (walls - x) / direction)


@np.errstate(all="ignore")
def _model_minimum(
    at: _Point, memory: list[tuple[np.ndarray, np.ndarray]], bounds: Bounds
) -> np.ndarray | None:
    """From the Cauchy point, a Newton step in the parameters that are free there."""
    theta, w, middle = hessian = _Hessian.of(memory, len(at.x))
    try:
        x, free = _cauchy_point(at, hessian, bounds)
        if not (memory and free.any()):
            return x
        moved, rows = x - at.x, w if free.all() else w[free]
        pull = rows @ np.linalg.solve(middle, moved @ w) - (at.slopes + theta * moved)[free]
        inner = np.linalg.solve(theta * middle - rows.T @ rows, pull @ rows)
    except np.linalg.LinAlgError:
        return None
    direction = np.zeros(len(x))
    direction[free] = (pull + rows @ inner) / theta
    room = _room(x, direction, bounds)
    length = min(room.min(), 1.0)
    return np.where(room <= length, np.where(direction < 0, *bounds), x + length * direction)


def _cauchy_point(at: _Point, hessian: _Hessian, bounds: Bounds) -> tuple[np.ndarray, np.ndarray]:
    """The model's first minimum down the gradient as the bounds bend it, and what is still free."""
    theta, w, middle = hessian
    times = _room(at.x, -at.slopes, bounds)
    times[(at.slopes == 0) & ((at.x == bounds[0]) | (at.x == bounds[1]))] = 0
    descent = -at.slopes * (times > 0)
    time = 1.0  # For the identity, however large the gradient's square would be.
    if w.size:
        squares, moving = descent @ descent, descent @ w
        time = squares / (theta * squares - moving @ np.linalg.solve(middle, moving))
        if not time < times.min(initial=np.inf, where=times > 0):
            time = _time_on_bent_path(descent, times, hessian)
    free, walls = times > time, np.where(descent < 0, *bounds)
    return np.where(free | (descent == 0), at.x + time * descent, walls), free


def _time_on_bent_path(descent: np.ndarray, times: np.ndarray, hessian: _Hessian) -> float:
    """On piece k of the path, the k parameters with the earliest `times` have stopped."""
    theta, w, middle = hessian
    order = times.argsort()
    ends, rates = times[order], w.T.take(order, axis=1) * descent[order]
    squares = (descent[order[::-1]] ** 2).cumsum()[::-1]
    moving = rates[:, ::-1].cumsum(axis=1)[:, ::-1]
    stops = rates * np.where(np.isfinite(ends), ends, 0)
    stopped, bent = stops.cumsum(axis=1) - stops, np.linalg.inv(middle) @ moving
    curvature = theta * squares - (bent * moving).sum(axis=0)
    lowest = (squares + (bent * stopped).sum(axis=0)) / curvature
    lowest = np.fmax(lowest, np.append(0, ends[:-1]))
    is_inside = lowest < ends
    return lowest[is_inside.argmax()] if is_inside.any() else ends[-1]


def _search(
    visit: Callable[[np.ndarray], _Point],
    origin: _Point,
    target: np.ndarray,
    bounds: Bounds,
    is_first: bool,
) -> _Point | None:
    """An acceptable point on the line towards `target`, if there is one."""
    direction, last = target - origin.x, origin
    if not (slope := origin.slopes @ direction) < 0:
        return None
    is_finite = np.isfinite(bounds)
    longest = min(_room(origin.x, direction, bounds).min(), _LONGEST_STEP)
    if is_first and is_finite.any():
        longest = 1.0
    length = (
        min(1 / np.linalg.norm(direction), longest) if is_first and not is_finite.all() else 1.0
    )

    def along(length: float) -> Trial:
        nonlocal last
        last = visit(target if length == 1 else (origin.x + length * direction).clip(*bounds))
        return Trial(length, last.value, last.slopes @ direction)

    found = wolfe_search(along, Trial(0.0, origin.value, slope), length, longest)
    return None if found is None else last
