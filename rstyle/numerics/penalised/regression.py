"""A penalised generalised linear model with a canonical link, at given smoothing parameters.

See Wood (2017), Generalized Additive Models, section 6.1.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.numerics.regression.irls import Problem
from rstyle.numerics.regression.triangle import householder, triangle_of

_TOLERANCE, _RANK_TOLERANCE = 1e-11, 1e-9
_MOST_ITERATIONS, _MOST_HALVINGS = 200, 30


class Penalty(NamedTuple):
    """A quadratic form in some `columns`. `sp` multiplies it, and is NaN if it is to be chosen."""

    columns: slice
    matrix: np.ndarray
    rank: int
    sp: float = np.nan


class PenalisedFit(NamedTuple):
    """`root @ root.T` is the inverse of the penalised information, and `log_det` is that of it."""

    sp: np.ndarray
    beta: np.ndarray
    root: np.ndarray
    log_det: float
    deviance: float
    penalised_deviance: float
    converged: bool = True


class PenalisedRegression:
    """A problem and its penalties. Each of `roots`, transposed and times itself, is a penalty."""

    def __init__(self, problem: Problem, penalties: Sequence[Penalty], start: np.ndarray) -> None:
        self.problem, self.penalties, self.start = problem, penalties, start
        self.x = np.asarray(problem.x)
        self.rows, self.width = self.x.shape
        self.prior = np.ones(self.rows) if problem.weights is None else problem.weights
        self.offset = np.zeros(self.rows) if problem.offset is None else problem.offset
        self.roots = [_root(penalty, self.width) for penalty in penalties]
        self.is_linear = problem.link.name == "identity"
        self._compressed = self._triangle(self.prior, problem.y - self.offset)

    def predictor(self, beta: np.ndarray) -> np.ndarray:
        return self.x @ beta + self.offset

    def weights(self, eta: np.ndarray) -> np.ndarray:
        """With a canonical link, the slope of the mean is also the variance."""
        with np.errstate(all="ignore"):
            return self.prior * self.problem.link.slope(eta)

    def information_root(self, beta: np.ndarray) -> np.ndarray:
        """The triangular factor of the weighted design."""
        if self.is_linear:
            return self._compressed[:-1, :-1]
        return self._triangle(self.weights(self.predictor(beta)), self.offset)[:-1, :-1]

    def aliased(self) -> np.ndarray:
        """Which columns neither the data nor a penalty can tell from those before them."""
        roots = [root for root, penalty in zip(self.roots, self.penalties) if penalty.sp != 0]
        stacked = np.vstack([self._compressed[:, :-1], *roots])
        own = np.abs(householder(stacked).diagonal())
        return own <= _RANK_TOLERANCE * np.linalg.norm(stacked, axis=0)

    def fit(self, sp: np.ndarray, near: PenalisedFit | None = None) -> PenalisedFit:
        """Penalised iteratively reweighted least squares, from any fit that is `near`."""
        scaled = [np.sqrt(each) * root for each, root in zip(sp, self.roots)]
        penalty = np.vstack([np.empty((0, self.width)), *scaled])
        if self.is_linear:
            beta, triangle = _ridge(self._compressed, penalty)
            deviance = _sum_of_squares(self._compressed @ np.append(beta, -1))
            return _fit_at(sp, beta, triangle, deviance, penalty)
        return self._reweighted(sp, penalty, None if near is None else near.beta)

    def _reweighted(
        self, sp: np.ndarray, penalty: np.ndarray, beta: np.ndarray | None
    ) -> PenalisedFit:
        def loss_at(beta: np.ndarray) -> float:
            return self._deviance(beta) + _sum_of_squares(penalty @ beta)

        eta, loss = (self.start, np.inf) if beta is None else (self.predictor(beta), loss_at(beta))
        converged = False
        for _ in range(_MOST_ITERATIONS):
            mu, slope = self.problem.link.back(eta)
            working = eta - self.offset + (self.problem.y - mu) / slope
            proposal, triangle = _ridge(self._triangle(self.prior * slope, working), penalty)
            if converged:  # One more step, so that the information is that of the estimate.
                break
            slack = _TOLERANCE * (1 + loss)
            for _ in range(_MOST_HALVINGS):
                if (new_loss := loss_at(proposal)) <= loss + slack or beta is None:
                    break
                proposal = (proposal + beta) / 2
            converged = beta is not None and loss - new_loss < slack
            beta, loss, eta = proposal, new_loss, self.predictor(proposal)
        fit = _fit_at(sp, proposal, triangle, self._deviance(proposal), penalty)
        return fit._replace(converged=converged)

    def _deviance(self, beta: np.ndarray) -> float:
        with np.errstate(all="ignore"):
            return self.problem.total_deviance(self.problem.link.inverse(self.predictor(beta)))

    def _triangle(self, weights: np.ndarray, z: np.ndarray) -> np.ndarray:
        """A square triangle with the weighted cross-products of the design and `z`."""
        both = np.column_stack([self.x, z])
        both *= np.sqrt(weights)[:, None]
        triangle = triangle_of(both)
        return np.vstack([triangle, np.zeros((self.width + 1 - len(triangle), self.width + 1))])


def _root(penalty: Penalty, width: int) -> np.ndarray:
    values, vectors = np.linalg.eigh(penalty.matrix)
    root = np.zeros((penalty.rank, width))
    root[:, penalty.columns] = (vectors * np.sqrt(np.abs(values))).T[-penalty.rank :]
    return root


def _ridge(compressed: np.ndarray, penalty: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients of the last column on the others, and the factor of the information."""
    from scipy.linalg import solve_triangular

    stacked = np.vstack([np.column_stack([penalty, np.zeros(len(penalty))]), compressed])
    triangle = householder(stacked)[:-1]
    if not np.isfinite(triangle).all():
        raise RError("NA/NaN/Inf arose in the fit: rescale the data")
    return solve_triangular(triangle[:, :-1], triangle[:, -1]), triangle[:, :-1]


def _fit_at(
    sp: np.ndarray, beta: np.ndarray, triangle: np.ndarray, deviance: float, penalty: np.ndarray
) -> PenalisedFit:
    from scipy.linalg.lapack import dtrtri

    log_det = 2 * np.log(np.abs(triangle.diagonal())).sum()
    penalised = deviance + _sum_of_squares(penalty @ beta)
    return PenalisedFit(sp, beta, dtrtri(triangle)[0], log_det, deviance, penalised)


def _sum_of_squares(x: np.ndarray) -> float:
    return float(x @ x)
