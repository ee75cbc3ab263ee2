"""Newton's method for a penalised likelihood: each step is a quadratic for `sweep` to minimise."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.elastic_net.descent import (
    RESIDUAL,
    SHIFT,
    WEIGHT,
    Candidates,
    Columns,
    Penalty,
    Quadratic,
    SweepKernel,
    sweep,
    weak_gradient,
)

BINOMIAL, POISSON, MULTINOMIAL = range(3)
UNFINISHED, CONVERGED, SATURATED = range(3)
LARGEST_EXPONENT = float(np.log(np.finfo(float).max / 10))

_ROW, _IS_UNDER_WAY, _IS_FULL, _STEPS, _LONG_STEPS = range(5)


class Likelihood(NamedTuple):
    """The response, and the fit so far. The matrices have a row for each linear predictor.

    `odds` are the means, but for a multinomial only once they are divided by their column's sum.
    `residuals` are room for `assess`. `before` is a row of coefficients at the start of its step;
    `place` is where the work stopped.
    """

    family: int
    y: np.ndarray
    weights: np.ndarray
    eta: np.ndarray
    odds: np.ndarray
    residuals: np.ndarray
    pmin: float
    exmx: float
    alpha: float
    before: np.ndarray
    ordered: np.ndarray
    place: np.ndarray


@SweepKernel
def reweight(
    x: Columns,
    quadratic: Quadratic,
    penalty: Penalty,
    candidates: Candidates,
    model: Likelihood,
    beta: np.ndarray,
    lasso: float,
    ridge: float,
    threshold: float,
    most_sweeps: int,
) -> tuple[int, int]:
    """Step each row of `beta` in turn, until none moves far. Returns the sweeps and the outcome.

    A fit is saturated if it is so exact that no step can be made. One that is unfinished goes on
    where it stopped at the next call.
    """
    place, sweeps = model.place, 0
    while sweeps < most_sweeps:
        row = place[_ROW]
        if not place[_IS_UNDER_WAY]:
            _approximate(model, quadratic, row)
            for j in range(beta.shape[1]):
                model.before[j] = beta[row, j]
            place[_IS_FULL] = 1
        if quadratic.totals[WEIGHT] > model.pmin:
            made, has_converged, is_full = sweep(
                x,
                quadratic,
                penalty,
                candidates,
                beta[row],
                lasso,
                ridge,
                threshold,
                place[_IS_FULL] > 0,
                most_sweeps - sweeps,
            )
            sweeps += made
            place[_IS_UNDER_WAY], place[_IS_FULL] = not has_converged, is_full
            if not has_converged:
                break
            _follow_step(model, quadratic, row)
            place[_STEPS] += 1
            place[_LONG_STEPS] += _step_length(model, quadratic, beta[row]) >= threshold
        place[_ROW] = (row + 1) % len(beta)
        if place[_ROW] == 0:
            if model.family == MULTINOMIAL:
                _identify(model, penalty, candidates, beta)
            steps, long_steps = place[_STEPS], place[_LONG_STEPS]
            place[_STEPS] = place[_LONG_STEPS] = 0
            if not long_steps:
                return sweeps, CONVERGED if steps else SATURATED
    return sweeps, UNFINISHED


@SweepKernel
def assess(x: Columns, is_weak: np.ndarray, model: Likelihood, gradient: np.ndarray) -> float:
    """Renew the weak columns' gradient, and give the mean log-likelihood, up to a constant."""
    likelihood = 0.0
    for row in range(len(model.y)):
        for i, weight in enumerate(model.weights):
            y, mean = model.y[row, i], _mean_response(model, row, i)
            model.residuals[row, i] = weight * (y - mean)
            if weight:
                likelihood += weight * _log_density(model, y, mean, model.eta[row, i])
    weak_gradient(x, is_weak, model.residuals, gradient)
    return likelihood


@jitable
def _mean_response(model: Likelihood, row: int, i: int) -> float:
    odds = model.odds[row, i]
    return odds / (odds + _other_odds(model.odds, row, i)) if model.family == MULTINOMIAL else odds


@jitable
def _log_density(model: Likelihood, y: float, mean: float, eta: float) -> float:
    """A class that was not observed costs no logarithm."""
    if model.family == POISSON:
        return y * eta - mean
    if model.family == MULTINOMIAL:
        return y * np.log(mean) if y else 0.0
    mean, is_second = min(max(mean, model.pmin), 1 - model.pmin), y > 0.5
    share, chance = (y, mean) if is_second else (1 - y, 1 - mean)
    return share * np.log(chance) + ((1 - share) * np.log(1 - chance) if share < 1 else 0.0)


@jitable
def _approximate(model: Likelihood, quadratic: Quadratic, row: int) -> None:
    """Set the quadratic for one linear predictor, at the present means."""
    total_weight = total_residual = 0.0
    least, most = model.pmin * (1 + model.pmin), (1 - model.pmin) ** 2
    for i in range(len(model.weights)):
        mean = _mean_response(model, row, i)
        if model.family == MULTINOMIAL and (mean < least or mean > most):
            mean = np.rint(mean)
        quadratic.weights[i] = model.weights[i] * _variance(model.family, mean)
        quadratic.residuals[i] = model.weights[i] * (model.y[row, i] - mean)
        quadratic.change[i] = 0.0
        total_weight += quadratic.weights[i]
        total_residual += quadratic.residuals[i]
    totals = quadratic.totals
    totals[SHIFT], totals[WEIGHT], totals[RESIDUAL] = 0.0, total_weight, total_residual


@jitable
def _variance(family: int, mean: float) -> float:
    return mean if family == POISSON else mean * (1 - mean)


@jitable
def _other_odds(odds: np.ndarray, row: int, i: int) -> float:
    total = 0.0
    for other in range(len(odds)):
        total += odds[other, i] if other != row else 0.0
    return total


@jitable
def _follow_step(model: Likelihood, quadratic: Quadratic, row: int) -> None:
    """Move a linear predictor and its odds. No probability comes within `pmin` of 0 or 1."""
    least = model.pmin / (1 - model.pmin)
    certain = -np.log(least)
    for i in range(len(model.weights)):
        model.eta[row, i] += quadratic.change[i] + quadratic.totals[SHIFT]
        eta = model.eta[row, i]
        if model.family == BINOMIAL:
            odds = 0.0 if eta < -certain else 1.0 if eta > certain else 1 / (1 + np.exp(-eta))
        elif model.family == POISSON:
            odds = np.exp(min(eta, LARGEST_EXPONENT))
        else:
            rest = _other_odds(model.odds, row, i)
            odds = np.exp(min(max(eta, -model.exmx), model.exmx))
            odds = min(max(odds, rest * least), rest / least)
        model.odds[row, i] = odds


@jitable
def _step_length(model: Likelihood, quadratic: Quadratic, beta: np.ndarray) -> float:
    """The largest squared change times its curvature, which is renewed for a lone intercept."""
    weight = quadratic.totals[WEIGHT]
    if model.family != MULTINOMIAL:
        weight = 0.0
        for i in range(len(model.weights)):
            weight += model.weights[i] * _variance(model.family, model.odds[0, i])
    largest = weight * (beta[-1] - model.before[-1]) ** 2
    for j in range(len(beta) - 1):
        largest = max(largest, quadratic.curvature[j] * (beta[j] - model.before[j]) ** 2)
    return largest


@jitable
def _identify(
    model: Likelihood, penalty: Penalty, candidates: Candidates, beta: np.ndarray
) -> None:
    """Shift each column's coefficients together, to where their penalty is least."""
    ordered = model.ordered
    for j in candidates.entered[: candidates.entries[0]]:
        shift = _mean(beta, j)
        if penalty.factors[j] > 0:
            _sort_into(ordered, beta, j)
            shift = _least_penalty_shift(ordered, shift, model.alpha)
            shift = min(max(shift, ordered[-1] - penalty.upper[j]), ordered[0] - penalty.lower[j])
        for row in range(len(beta)):
            beta[row, j] -= shift
    for i in range(len(model.weights)):
        common = _mean(model.eta, i)
        factor = np.exp(-common)
        for row in range(len(beta)):
            model.eta[row, i] -= common
            model.odds[row, i] *= factor


@jitable
def _least_penalty_shift(ordered: np.ndarray, mean: float, alpha: float) -> float:
    """The t that minimises the elastic-net penalty of `ordered - t`."""
    classes = len(ordered)
    if alpha == 1:
        return (ordered[classes // 2] + ordered[(classes - 1) // 2]) / 2
    pull = alpha / (1 - alpha)
    shift = mean - pull
    for below in range(classes):
        stationary = mean + pull * (1 - 2 * below / classes)  # With so many values below t.
        shift = max(shift, min(stationary, ordered[below]))
    return shift


@jitable
def _mean(table: np.ndarray, column: int) -> float:
    total = 0.0
    for row in range(len(table)):
        total += table[row, column]
    return total / len(table)


@jitable
def _sort_into(out: np.ndarray, table: np.ndarray, column: int) -> None:
    for row in range(len(table)):
        place = row
        while place and out[place - 1] > table[row, column]:
            out[place] = out[place - 1]
            place -= 1
        out[place] = table[row, column]
