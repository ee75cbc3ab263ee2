"""What makes a split good and a node bad: squared error, Poisson deviance, Gini or information.

The formulas have no branches on data, so they take one tally or a tally of arrays alike.
"""

from typing import Any, TypeAlias

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.rpart.records import AMOUNT, ANOVA, GINI, MASS, POISSON, Criterion
from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT

Numbers: TypeAlias = Any
"""One number in a kernel, or an array of them in the interpreter."""


@jitable
def purity(kind: int, mass: Numbers, amount: Numbers, scale: float) -> Numbers:
    """One category's part in the score of one group of rows."""
    if kind == ANOVA:
        return amount * amount / mass
    share = scale * amount / mass
    if kind == GINI:
        return -mass * (share * (1 - share))
    if kind == POISSON:
        return amount * np.log(share * (share > 0) + (share <= 0))
    # As in R, a share that rounding has left just under 0 disqualifies the split.
    return mass * (share * np.log(share + (share == 0)))


@jitable
def unsplit_score(kind: int, scales: np.ndarray, whole: np.ndarray) -> float:
    """The score that a split has to beat."""
    score = 0.0
    for category in range(len(scales)):
        score += purity(kind, whole[MASS], whole[AMOUNT + category], scales[category])
    return score


@jitable
def split_score(kind: int, scales: np.ndarray, left: Numbers, right: Numbers) -> Numbers:
    """The purity of two groups together; more is better."""
    score = 0.0
    for category in range(len(scales)):
        score = score + purity(kind, left[MASS], left[AMOUNT + category], scales[category])
        score = score + purity(kind, right[MASS], right[AMOUNT + category], scales[category])
    return score


@jitable
def bound_terms(
    kind: int, scales: np.ndarray, whole: np.ndarray, means: np.ndarray, coefficients: np.ndarray
) -> None:
    """Fill in the terms of an upper bound on what a split of `whole` adds to the score.

    The bound is sum(coefficients * (left amounts - means * left mass)^2) times the mass over the
    product of the sides' masses. It is exact for squares and Gini; for logarithms it is Pearson's
    statistic, as log(x) < x - 1.
    """
    for category in range(len(scales)):
        means[category] = whole[AMOUNT + category] / whole[MASS]
        if kind in (ANOVA, GINI):
            coefficients[category] = scales[category] * scales[category]
        else:
            coefficients[category] = scales[category] / means[category] if means[category] else 0.0


@jitable
def rounding_slack(kind: int, scales: np.ndarray, whole: np.ndarray) -> float:
    """Far more than rounding can add to the score of a split of `whole`."""
    counted = 0.0 if kind == ANOVA else whole[AMOUNT] if kind == POISSON else whole[MASS]
    return 1e-9 * (abs(unsplit_score(kind, scales, whole)) + counted)


@jitable
def improvement(kind: int, gain: float, risk: float) -> float:
    """A gain in score, in the units that are reported."""
    if kind == ANOVA:
        return gain / risk
    return 2 * gain if kind == POISSON else gain


@jitable
def mean_response(kind: int, scales: np.ndarray, tally: np.ndarray) -> float:
    """A group's mean, rate, or mean class number."""
    if kind < GINI:
        return tally[AMOUNT] / tally[MASS]
    mean = 0.0
    for category in range(len(scales)):
        mean += scales[category] * tally[AMOUNT + category] / tally[MASS] * category
    return mean


@jitable
def side_of(kind: int, scales: np.ndarray, group: np.ndarray, other: np.ndarray) -> int:
    """The side for `group`: the lower mean response goes left."""
    lower = mean_response(kind, scales, group) < mean_response(kind, scales, other)
    return LEFT if lower else RIGHT


@jitable
def deviance(kind: int, y: Numbers, time: Numbers, value: Numbers) -> Numbers:
    """The error of predicting a mean or rate `value`, for unit weight."""
    if kind == ANOVA:
        return (y - value) * (y - value)
    expected, none = value * time, y == 0
    return -2 * (y - expected + y * np.log((expected + none) / (y + none)))


@jitable
def fitted_value(criterion: Criterion, tally: np.ndarray) -> float:
    """A node's mean, shrunken rate, or least costly class."""
    if criterion.kind < GINI:
        return (tally[AMOUNT] + criterion.prior_events) / (tally[MASS] + criterion.prior_time)
    best, least = 0, np.inf
    for category in range(len(criterion.priors)):
        risk = class_risk(criterion, tally, category)
        if risk < least:
            best, least = category, risk
    return float(best)


def centred_on(
    criterion: Criterion, cases: np.ndarray, rows: np.ndarray | slice = slice(None)
) -> Criterion:
    """The criterion with rates shrunk towards that of some rows."""
    if not criterion.prior_events:
        return criterion
    cases = cases[rows]
    events, time = (cases["y"] * cases["weight"]).cumsum()[-1], cases["mass"].cumsum()[-1]
    with np.errstate(all="ignore"):
        return criterion._replace(prior_time=float(criterion.prior_events / (events / time)))


@jitable
def class_risk(criterion: Criterion, tally: np.ndarray, predicted: int) -> float:
    """The loss of giving one class to all of a node."""
    risk = 0.0
    for category in range(len(criterion.priors)):
        risk += (
            tally[AMOUNT + category]
            * criterion.loss[category, predicted]
            * criterion.priors[category]
        )
    return risk
