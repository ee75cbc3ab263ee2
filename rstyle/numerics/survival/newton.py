"""Newton's method for a partial likelihood, stopping where R's does."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.parallel import on_one_team, steady_rounding
from rstyle.numerics.progress import with_progress
from rstyle.numerics.survival.exact_ties import ExactLikelihood
from rstyle.numerics.survival.partial_likelihood import Events, PartialLikelihood

SINGULAR = float(np.finfo(float).eps ** 0.75)


class Maximum(NamedTuple):
    """An aliased column has zeros in `covariance`. `next_step` is the one that was not taken."""

    beta: np.ndarray
    covariance: np.ndarray
    logliks: tuple[float, float]
    score_test: float
    iterations: int
    converged: bool
    next_step: np.ndarray


def generalised_inverse(matrix: np.ndarray, least: np.ndarray | None = None) -> np.ndarray:
    """The inverse of a covariance, with zeros for each column that earlier ones account for.

    A column counts if the variance that is left to it exceeds its `least`.
    """
    least = SINGULAR * matrix.diagonal() if least is None else least
    swept, kept = matrix.copy(), np.zeros(len(matrix), dtype=bool)
    for j in range(len(matrix)):
        if (pivot := swept[j, j]) > max(least[j], 0):
            column, kept[j] = swept[j] / pivot, True
            swept -= pivot * np.outer(column, column)
            swept[j], swept[:, j], swept[j, j] = column, column, -1 / pivot
    return np.where(np.outer(kept, kept), -swept, 0.0)


def chi_squared(values: np.ndarray, covariance: np.ndarray) -> float:
    """The statistic for the hypothesis that `values` have mean zero."""
    return float(values @ generalised_inverse(covariance) @ values)


@on_one_team
@np.errstate(all="ignore")
def maximise(
    events: Events,
    x: np.ndarray,
    offset: np.ndarray,
    start: np.ndarray,
    *,
    exact: bool,
    tolerance: float,
    singular: float,
    most_steps: int,
) -> Maximum:
    """Step from `start` until the likelihood changes by a relative `tolerance`."""

    def at(beta: np.ndarray) -> ExactLikelihood | PartialLikelihood:
        return (ExactLikelihood if exact else PartialLikelihood)(events, x, x @ beta + offset)

    steady_rounding(x.size)
    least = singular * events.weight.sum() * np.einsum("ij,ij->j", x, x) / len(x)
    beta, best = start, at(start)
    covariance = generalised_inverse(best.information, least)
    step = covariance @ best.score
    initial, score_test = best.loglik, float(best.score @ step)
    iterations, retreats, converged = 0, 0, not len(start)
    for iterations in with_progress(range(1, 1 + most_steps * (not converged)), "Newton steps"):  # noqa: B007
        trial = at(beta + step)
        is_finite = bool(np.isfinite(trial.loglik) and np.isfinite(trial.information).all())
        converged = is_finite and abs(trial.loglik - best.loglik) <= tolerance * abs(trial.loglik)
        if converged or (is_finite and trial.loglik >= best.loglik):
            beta, best, retreats = beta + step, trial, 0
            covariance = generalised_inverse(best.information, least)
            step = covariance @ best.score
        else:
            retreats += 1
            step = step / (retreats + 1)
        if converged:
            break
    return Maximum(
        beta, covariance, (initial, best.loglik), score_test, iterations, converged, step
    )
