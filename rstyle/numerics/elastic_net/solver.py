"""What the families share in going from one lambda to the next."""

from abc import ABC, abstractmethod
from threading import Event

import numpy as np

from rstyle.numerics.elastic_net.descent import Candidates, Penalty, Quadratic
from rstyle.numerics.elastic_net.problem import Problem, Settings

# A variance below this share of the mean square is rounding error.
_NEGLIGIBLE_VARIANCE = 1e-12
_CELLS_BETWEEN_INTERRUPTS = 200_000_000


class DegenerateError(ArithmeticError):
    """The data leave nothing to fit. The message says why."""


class OutOfSweeps(Exception):
    """The path has used up `maxit` sweeps, or is no longer wanted."""


class TooManyColumns(Exception):
    """More than `pmax` columns have entered."""


class Solver(ABC):
    """The standardised coefficients at the latest lambda, a row for each linear predictor.

    The intercepts are the last column of `beta`. `weights` are zero for rows that are held out.
    A column is weak until its gradient is large enough for the sweeps to visit it.
    """

    null_deviance: float
    threshold: float
    y_scale = 1.0
    is_saturated = False
    has_weak = True

    def __init__(
        self, problem: Problem, settings: Settings, weights: np.ndarray, abandoned: Event
    ) -> None:
        self.problem, self.settings, self._abandoned = problem, settings, abandoned
        self.control = settings.control
        self.total_weight = float(weights.sum())
        if not self.total_weight > 0:
            raise DegenerateError("every row has a weight of zero")
        self.weights = weights / self.total_weight
        width = problem.x.shape[1]
        self.beta = np.zeros((len(problem.y), width + 1))
        self.gradient = np.zeros(width)
        self.candidates = Candidates(
            is_weak=np.zeros(width, bool),
            strong=np.zeros(0, np.int64),
            has_entered=np.zeros(width, bool),
            entered=np.zeros(width, np.int64),
            entries=np.zeros(1, np.int64),
        )
        self.sweeps = 0
        self._sweeps_at_once = max(1, _CELLS_BETWEEN_INTERRUPTS // max(problem.x.size, width))

    def standardise(self, means: np.ndarray, squares: np.ndarray, noise: np.ndarray) -> None:
        """Set the columns' centres, scales and penalties, given their first two moments.

        A column whose variance is negligible beside `noise` is left out.
        """
        if not (np.isfinite(squares).all() and np.isfinite(self.y_scale)):
            raise DegenerateError("some values are too large to square; rescale them")
        settings, variances = self.settings, squares - means**2
        is_excluded = np.isinf(settings.penalty_factors)
        self.is_usable = (variances > _NEGLIGIBLE_VARIANCE * noise) & ~is_excluded
        if not self.is_usable.any():
            raise DegenerateError("all used predictors have zero variance")
        self.candidates.is_weak[:] = self.is_usable
        scales = np.sqrt(np.where(self.is_usable & settings.standardize, variances, 1.0))
        centres = means if settings.intercept else -self.problem.origin
        self.x = self.problem.columns(centres, scales)
        self.curvature = (variances + (means - centres) ** 2) / scales**2
        factors = np.where(is_excluded, 1.0, settings.penalty_factors)
        self.penalty = Penalty(
            factors * len(factors) / factors.sum(),
            settings.lower * scales / self.y_scale,
            settings.upper * scales / self.y_scale,
        )

    @abstractmethod
    def solve(self, lasso: float, ridge: float) -> None:
        """Move to the solution under these multiples of the two penalties."""

    @abstractmethod
    def dev_ratio(self) -> float:
        """The share of the null deviance that is explained."""

    @abstractmethod
    def has_levelled(self, ratios: list[float]) -> bool:
        """Whether the explained deviance has stopped growing along the path."""

    def largest_lambda(self) -> float:
        """The least lambda at which no penalised column enters; for ridge, a large one."""
        penalised = self.is_usable & (self.penalty.factors > 0)
        ratios = np.abs(self.gradient[penalised]) / self.penalty.factors[penalised]
        return ratios.max(initial=0.0) / max(self.settings.alpha, 1e-3)

    def admit(self, bound: float) -> bool:
        """Make strong the columns whose gradient passes `bound`, and say whether any were not."""
        if not self.has_weak:
            return False
        passes = (np.abs(self.gradient) > bound * self.penalty.factors) & self.candidates.is_weak
        if not np.count_nonzero(passes):
            return False
        self.make_strong(passes)
        return True

    def make_strong(self, chosen: np.ndarray) -> None:
        """Have the sweeps visit the columns where `chosen` is true."""
        is_weak = self.candidates.is_weak
        is_weak[chosen] = False
        self.candidates = self.candidates._replace(strong=np.flatnonzero(self.is_usable > is_weak))
        self.has_weak = bool(np.count_nonzero(is_weak))

    def new_quadratic(self, renews_curvature: bool, moves_intercept: bool) -> Quadratic:
        """A quadratic by rows, whose weights, residuals and totals are still to be filled in."""
        weights, residuals, change = np.zeros((3, len(self.weights)))
        return Quadratic(
            *(weights, residuals, change, np.empty((0, 0)), self.gradient.copy(), self.curvature),
            *(np.zeros(4), renews_curvature, moves_intercept),
        )

    def allowance(self) -> int:
        """How many sweeps a kernel may make before it comes back to Python, for Ctrl-C."""
        return int(min(self._sweeps_at_once, self.control.maxit + 1 - self.sweeps))

    def count(self, sweeps: int) -> None:
        """Count a kernel's sweeps, and end the path if it has passed a limit."""
        self.sweeps += sweeps
        if self.candidates.entries[0] > self.control.pmax:
            raise TooManyColumns
        if self.sweeps > self.control.maxit or self._abandoned.is_set():
            raise OutOfSweeps
