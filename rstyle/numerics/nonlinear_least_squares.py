"""Gauss-Newton steps, stopped by the relative offset of Bates and Watts (1988), chapter 2."""

import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.least_squares import LeastSquares, least_squares

_EPSILON = sys.float_info.epsilon
_PROFILE_STEPS_TO_CUTOFF, _MOST_PROFILE_STEPS = 5, 100
_PORT_MESSAGES = {
    2: "relative convergence (4)",
    3: "X-convergence (3)",
    4: "both X-convergence and relative convergence (5)",
}


class Control(NamedTuple):
    """What `nls_control` lists."""

    maxiter: int = 50
    tol: float = 1e-5
    minFactor: float = 1 / 1024
    printEval: bool = False
    warnOnly: bool = False
    scaleOffset: float = 0.0
    nDcentral: bool = False


class Problem(NamedTuple):
    """If the model gives `columns`, the last parameters are their linear coefficients."""

    mean: Callable[[np.ndarray], np.ndarray]
    y: np.ndarray
    weights: np.ndarray | None
    control: Control
    columns: Callable[[np.ndarray], np.ndarray] | None = None

    def deviance(self, fitted: np.ndarray) -> float:
        squares = np.square(self.y - fitted)
        return float(np.sum(squares if self.weights is None else self.weights * squares))

    def gradient(self, par: np.ndarray, fitted: np.ndarray) -> np.ndarray:
        """By forward or central differences, with a column for each parameter."""
        central = self.control.nDcentral
        sizes = np.where(par == 0, 1, np.abs(par)) * _EPSILON ** (1 / 3 if central else 1 / 2)
        slopes = np.empty((len(self.y), len(par)), order="F")
        for j, step in enumerate(np.diag(sizes)):
            below = self.mean(par - step) if central else fitted
            slopes[:, j] = (self.mean(par + step) - below) / ((1 + central) * sizes[j])
        if not np.isfinite(slopes).all():
            raise RError("Missing value or an infinity produced when evaluating the model")
        return slopes

    def linearised(self, par: np.ndarray, fitted: np.ndarray) -> LeastSquares:
        """The regression of the residuals on the gradient."""
        return least_squares(self.gradient(par, fitted), self.y - fitted, self.weights)

    def with_best_linear(self, par: np.ndarray) -> np.ndarray:
        """The parameters, with any linear ones at their least-squares values."""
        if self.columns is None or not np.isfinite(columns := self.columns(par)).all():
            return par
        linear = least_squares(columns, self.y, self.weights).coefficients
        return np.concatenate([par[: len(par) - len(linear)], linear])

    def holding(self, position: int, value: float) -> "Problem":
        """The problem in the other parameters."""
        return self._replace(
            mean=lambda par: self.mean(np.insert(par, position, value)), columns=None
        )


class Estimate(NamedTuple):
    """Where a search ended. `stop_code` is R's, and 0 if it converged."""

    par: np.ndarray
    fitted: np.ndarray
    deviance: float
    step: LeastSquares
    iterations: int
    relative_offset: float
    stop_code: int = 0
    message: str = "converged"


@np.errstate(all="ignore")
def gauss_newton(problem: Problem, start: np.ndarray, trace: bool = False) -> Estimate:
    """Take each step, halved until the sum of squares does not rise."""
    control, factor, evaluations = problem.control, 1.0, 0
    now = _estimate(problem, problem.with_best_linear(start), 0, trace)
    if now.step.solution.rank < len(start):
        raise RError("singular gradient matrix at initial parameter estimates; try another 'start'")
    for iteration in with_progress(range(1, control.maxiter + 1), "nls", control.maxiter):
        if (offset := now.relative_offset) <= control.tol:
            return now
        if now.step.solution.rank < len(start):
            return now._replace(stop_code=1, message="singular gradient")
        tries = 0
        while factor >= control.minFactor:
            par = problem.with_best_linear(now.par + factor * now.step.coefficients)
            deviance = problem.deviance(fitted := problem.mean(par))
            tries, evaluations = tries + 1, evaluations + 1
            if control.printEval:
                counts = f"eval (no.,total): ({tries:2d},{evaluations:3d})"
                print(
                    f"  It. {iteration:3d}, fac= {factor:11.6g}, {counts}: new dev = {deviance:g}"
                )
            if deviance <= now.deviance:
                break
            factor /= 2
        else:
            message = f"step factor {factor:g} reduced below 'minFactor' of {control.minFactor:g}"
            return now._replace(stop_code=2, message=message)
        now, factor = _estimate(problem, par, iteration, trace, fitted), min(2 * factor, 1.0)
    message = f"number of iterations exceeded maximum of {control.maxiter}"
    return now._replace(relative_offset=offset, stop_code=3, message=message)


def _estimate(
    problem: Problem,
    par: np.ndarray,
    iterations: int,
    trace: bool = False,
    fitted: np.ndarray | None = None,
) -> Estimate:
    fitted = problem.mean(par) if fitted is None else fitted
    step, deviance = problem.linearised(par, fitted), problem.deviance(fitted)
    explained = np.square(step.solution.effects).sum()
    floor = (len(fitted) - len(par)) * problem.control.scaleOffset**2
    offset = float(np.sqrt(explained and explained / (floor + max(deviance - explained, 0.0))))
    if trace:
        print(f"{deviance:<#11.7g} ({offset:.2e}): par = ({' '.join(map(format_number, par))})")
    return Estimate(par, fitted, deviance, step, iterations, offset)


@np.errstate(all="ignore")
def within_bounds(
    problem: Problem, start: np.ndarray, lower: np.ndarray, upper: np.ndarray
) -> Estimate:
    """By scipy's trust-region search, which ends where R's "port" does but by other steps."""
    from scipy import optimize

    if ((start < lower) | (start > upper) | (lower == upper)).any():
        raise RError("'start' must lie between 'lower' and 'upper', which must differ")
    _estimate(problem, start, 0)  # Refuses a start at which the model cannot be evaluated.
    roots = 1.0 if problem.weights is None else np.sqrt(problem.weights)
    found = optimize.least_squares(
        lambda par: roots * (problem.mean(par) - problem.y), start, "3-point", (lower, upper),
        x_scale="jac", ftol=1e-14, xtol=1e-12, gtol=None, max_nfev=4 * problem.control.maxiter,
    )  # fmt: skip
    par = np.select([found.active_mask < 0, found.active_mask > 0], [lower, upper], found.x)
    estimate = _estimate(problem, par, found.njev)
    if not found.success:
        return estimate._replace(stop_code=3, message="function evaluation limit reached")
    return estimate._replace(message=_PORT_MESSAGES[found.status])


def profile(
    problem: Problem, best: Estimate, position: int, variance: float, cutoff: float
) -> Iterator[tuple[float, float]]:
    """Values of one parameter on both sides, with the signed root of each one's F statistic."""
    std_error = np.sqrt(variance * best.step.solution.unscaled_covariance[position, position])
    stride = cutoff / _PROFILE_STEPS_TO_CUTOFF
    for sign in (-1, 1):
        last, last_root, par = best.par, 0.0, best.par.copy()
        par[position] += sign * stride * std_error
        for _ in range(_MOST_PROFILE_STEPS):
            if abs(par[position] - best.par[position]) > 10 * cutoff * std_error:
                break
            par, deviance = _best_holding(problem, par, position)
            excess = (deviance - best.deviance) / variance
            if not excess >= 0 or abs((root := sign * np.sqrt(excess)) - last_root) < 0.1:
                break
            yield par[position], root
            if abs(root) > cutoff:
                break
            # Go on along the path, as far as should raise the root by one stride.
            par, last, last_root = par + (par - last) * stride / abs(root - last_root), par, root


def _best_holding(problem: Problem, par: np.ndarray, position: int) -> tuple[np.ndarray, float]:
    """The other parameters refitted, and the deviance, which is NaN if they cannot be."""
    if len(par) == 1:
        return par, problem.deviance(problem.mean(par))
    try:
        found = gauss_newton(problem.holding(position, par[position]), np.delete(par, position))
    except RError:
        return par, np.nan
    return np.insert(
        found.par, position, par[position]
    ), np.nan if found.stop_code else found.deviance
