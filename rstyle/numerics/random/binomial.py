"""Binomial variates by Kachitvichyanukul and Schmeiser's (1988) algorithms BINV and BTPE."""

import math
from fractions import Fraction
from itertools import accumulate

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, jitable
from rstyle.numerics.random.normal import polynomial
from rstyle.numerics.random.sampler import Sampler, Source, by_table, is_low, run, uniform
from rstyle.numerics.random.stream import stream
from rstyle.numerics.typing import Buffer, Floats, Numbers, NumbersT

_LARGE_MEAN = 30.0
_TABLE_LENGTH = 112
_STIRLING = (1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12)


def binomials(count: int, size: Numbers, prob: Numbers) -> Floats:
    """Draw `count` binomials, for sizes of 1 or more and probabilities inside (0, 1)."""
    if not isinstance(size, np.ndarray) and size == 1:
        return _coin_tosses(count, prob)
    if isinstance(size, np.ndarray) or isinstance(prob, np.ndarray):
        return _binomials(count, size, prob)
    if size * (p := min(prob, 1.0 - prob)) < _LARGE_MEAN:
        ratios = p / (1.0 - p) * ((size + 1.0) / np.arange(1, min(size + 1, _TABLE_LENGTH)) - 1.0)
        masses = np.append((1.0 - p) ** size, ratios).cumprod()
        if (rarer := by_table(count, masses.cumsum())) is not None:
            return size - rarer if prob > 0.5 else rarer
    return _binomials(count, size, prob)


def _coin_tosses(count: int, prob: Numbers) -> Floats:
    """BINV for a size of 1, where it takes one uniform and so needs no loop."""
    rarer_outcome = stream.uniforms(count) >= 1.0 - np.minimum(prob, 1.0 - prob)
    return (rarer_outcome != (prob > 0.5)).astype(np.float64)


def multinomials(count: int, size: int, weights: Floats) -> Floats:
    """Draw `count` rows of class counts, each class as a binomial of the trials still left."""
    # Exact sums, because a share that strays past one half is drawn from its other side.
    backwards = [Fraction(p) for p in (weights / weights.cumsum()[-1])[::-1].tolist()]
    shares = [float(p and p / rest) for p, rest in zip(backwards, accumulate(backwards))]
    cells = count * len(shares)
    return run(_fill_classes, cells, float(size), np.array(shares[::-1]).data).reshape(
        count, len(shares)
    )


@InPlaceKernel
def _fill_classes(source: Source, drawn: Buffer, start: int, size: float, shares: Buffer) -> int:
    left = size
    for earlier in range(start - start % len(shares), start):
        left -= drawn[earlier]
    for i in range(start, len(drawn)):
        if is_low(source):
            return i
        share = shares[i % len(shares)]
        left = left if i % len(shares) else size
        drawn[i] = _binomial(source, left, share) if left and 0.0 < share < 1.0 else left * share
        left -= drawn[i]
    return len(drawn)


@jitable
def _binomial(source: Source, size: float, prob: float) -> float:
    p = min(prob, 1.0 - prob)
    rarer = (
        _by_inversion(source, size, p) if size * p < _LARGE_MEAN else _by_rejection(source, size, p)
    )
    return size - rarer if prob > 0.5 else rarer


@Sampler
def _binomials(source: Source, size: float, prob: float) -> float:
    return _binomial(source, size, prob)


@jitable
def _by_inversion(source: Source, n: float, p: float) -> float:
    odds = p / (1.0 - p)
    while True:
        u = uniform(source)
        mass = (1.0 - p) ** int(n)
        for successes in range(_TABLE_LENGTH):
            if u < mass:
                return float(successes)
            u -= mass
            mass *= odds * (n + 1.0) / (successes + 1) - odds


@jitable
def _by_rejection(source: Source, n: float, p: float) -> float:
    """Draw under a hat made of a triangle, two parallelograms and two exponential tails."""
    q = 1.0 - p
    peak = n * p + p
    mode = math.floor(peak)
    half_width = math.floor(2.195 * math.sqrt(n * p * q) - 4.6 * q) + 0.5
    centre = mode + 0.5
    left, right = centre - half_width, centre + half_width
    rim = 0.134 + 20.5 / (15.3 + mode)
    left_rate = _tail_rate((peak - left) / (peak - left * p))
    right_rate = _tail_rate((right - peak) / (right * q))
    body = half_width * (1.0 + rim + rim)
    with_left_tail = body + rim / left_rate
    area = with_left_tail + rim / right_rate

    while True:
        u = area * uniform(source)
        height = uniform(source)
        if u <= half_width:
            return float(math.floor(centre - half_width * height + u))
        if u <= body:
            x = left + (u - half_width) / rim
            height = height * rim + 1.0 - abs(centre - x) / half_width
        elif u <= with_left_tail:
            x = left + math.log(height) / left_rate
            height *= (u - body) * left_rate
        else:
            x = right - math.log(height) / right_rate
            height *= (u - with_left_tail) * right_rate
        successes = int(x)
        if 0.0 < height <= 1.0 and 0 <= successes <= n and _is_under(height, successes, mode, n, p):
            return float(successes)


@jitable
def _tail_rate(a: float) -> float:
    return a * (1.0 + 0.5 * a)


@jitable
def _is_under(height: float, k: int, mode: int, n: float, p: float) -> bool:
    """Whether `height` is at most the probability of `k` relative to that of the mode."""
    q = 1.0 - p
    variance = n * p * q
    distance = float(abs(k - mode))
    if distance <= 20 or distance >= variance / 2.0 - 1.0:
        ratio = 1.0
        for i in range(min(k, mode) + 1, max(k, mode) + 1):
            ratio *= p / q * ((n + 1.0) / i - 1.0)
        return height <= ratio if k >= mode else height * ratio <= 1.0

    log_height = math.log(height)
    as_if_normal = -distance * distance / (2.0 * variance)
    slack = distance / variance * ((distance * (distance / 3 + 0.625) + 1 / 6) / variance + 0.5)
    if abs(log_height - as_if_normal) > slack:
        return log_height < as_if_normal
    return log_height <= _log_ratio_by_stirling(k, mode, n, p)


@jitable
def _log_ratio_by_stirling(k: int, mode: int, n: float, p: float) -> float:
    below_k, below_mode, above_k, above_mode = k + 1.0, mode + 1.0, n - k + 1.0, n - mode + 1.0
    total = (
        (mode + 0.5) * math.log(below_mode / below_k)
        + (n - mode + 0.5) * math.log(above_mode / above_k)
        + (k - mode) * math.log(above_k * p / (below_k * (1.0 - p)))
    )
    for x in (below_k, below_mode, above_k, above_mode):
        total += stirling_error(x)
    return total


@jitable
def stirling_error(x: NumbersT) -> NumbersT:
    """How far Stirling's formula falls short of log(x!), for x above about 15."""
    return polynomial(_STIRLING, 1.0 / (x * x)) / x
