"""The exact partial likelihood, which sums over every way of choosing a time's tied events."""

import numpy as np

from rstyle.numerics.progress import with_progress
from rstyle.numerics.survival.partial_likelihood import Events


class ExactLikelihood:
    """By the recursion of Gail, Lubin and Rubinstein, with one more event chosen at each step."""

    def __init__(self, events: Events, x: np.ndarray, eta: np.ndarray) -> None:
        sets = events.sets
        self.loglik, self.score = float(eta[events.rows].sum()), x[events.rows].sum(axis=0)
        self.information = np.zeros((x.shape[1], x.shape[1]))
        members = np.split(
            np.argsort(sets.strata, kind="stable"), np.bincount(sets.strata).cumsum()[:-1]
        )
        chosen, counts = np.unique(events.set, return_counts=True)
        for at, count in with_progress(zip(chosen, counts), "risk sets", len(chosen)):
            rows = members[sets.stratum[at]]
            rows = rows[(sets.first[rows] <= at) & (at <= sets.last[rows])]
            log_total, mean, covariance = _over_choices(x[rows], eta[rows], count)
            self.loglik -= log_total
            self.score -= mean
            self.information += covariance


def _over_choices(
    x: np.ndarray, eta: np.ndarray, count: int
) -> tuple[float, np.ndarray, np.ndarray]:
    """The log of the total risk of all choices of `count` rows, and the moments of their sums."""
    span, width = len(x) - count + 1, x.shape[1]
    total, log_total = np.ones(span), 0.0
    first, second = np.zeros((span, width)), np.zeros((span, width, width))
    for step in range(count):
        rows, risk = x[step : step + span], np.exp(eta[step : step + span])
        scale = risk @ total
        risk, log_total = risk / scale, log_total + np.log(scale)
        joined = first + total[:, None] * rows
        second += joined[:, :, None] * rows[:, None] + rows[:, :, None] * first[:, None]
        second = np.cumsum(risk[:, None, None] * second, axis=0)
        first, total = np.cumsum(risk[:, None] * joined, axis=0), np.cumsum(risk * total)
    return log_total, first[-1], second[-1] - np.outer(first[-1], first[-1])
