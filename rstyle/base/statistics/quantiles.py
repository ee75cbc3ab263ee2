"""Quantiles, by the nine definitions of Hyndman and Fan (1996), and the empirical distribution."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import (
    count,
    doubles,
    like_inputs,
    non_missing,
    with_time_class,
    without_time_class,
    wrong_type,
)
from rstyle.base.text.sprintf import formatC
from rstyle.dispatch import generic_function
from rstyle.errors import RError
from rstyle.format.numbers import format_numbers
from rstyle.objects import Frame, Vector, as_r, as_vector, report
from rstyle.objects.protocol import Reported
from rstyle.syntax.caller import call_site
from rstyle.typing import LikeInput, MatrixLike, NumberLike, VectorLike

# For the continuous types, the k-th of n values stands at (k - a) / (n + 1 - a - b).
_OFFSETS = {4: (0, 1), 5: (0.5, 0.5), 6: (0, 0), 7: (1, 1), 8: (1 / 3, 1 / 3), 9: (3 / 8, 3 / 8)}
_FUZZ = 4 * np.finfo(float).eps


@generic_function
def quantile(
    x: MatrixLike,
    probs: VectorLike = (0, 0.25, 0.5, 0.75, 1),
    na_rm: bool = False,
    names: bool = True,
    type: NumberLike = 7,
    digits: int = 7,
) -> Vector | LikeInput:
    """Sample quantiles, named by their percentages.

    >>> quantile(seq(1, 9), c(0.1, 0.5))
    10% 50%
    1.8 5.0
    """
    cells = x.sample if isinstance(x, EmpiricalCDF) else doubles(without_time_class(x))
    shares = doubles(probs, "probs")
    if not na_rm and np.isnan(cells).any():
        raise RError("'x' has missing values; give na_rm=True to leave them out")
    if (np.abs(shares - 0.5) > 0.5 + 25 * _FUZZ).any():
        raise RError("'probs' must be between 0 and 1")
    if not 1 <= (definition := count(type, "type")) <= 9:
        raise RError(f"'type' must be from 1 to 9, not {definition}")
    ordered, known = np.sort(non_missing(cells) if na_rm else cells), ~np.isnan(shares)
    values = np.full(len(shares), np.nan)
    if len(ordered):
        values[known] = _quantiles(
            ordered, np.minimum(np.maximum(shares[known], 0.0), 1.0), definition
        )
    labels = ["" if p != p else f"{_percentage(p, digits)}%" for p in shares.tolist()]
    result = with_time_class(Vector(values, names=labels if names and labels else None), x)
    return like_inputs(result, probs) if names else result


def IQR(x: MatrixLike, na_rm: bool = False, type: NumberLike = 7) -> float | LikeInput:
    """The distance between the quartiles.

    >>> IQR(seq(1, 9))
    4.0
    """
    lower, upper = quantile(x, (0.25, 0.75), na_rm, names=False, type=type)
    return upper - lower


def fivenum(x: MatrixLike, na_rm: bool = True) -> Vector:
    """Tukey's minimum, lower hinge, median, upper hinge and maximum.

    >>> fivenum(seq(1, 6))
    [1] 1.0 2.0 3.5 5.0 6.0
    """
    cells = doubles(x)
    ordered = np.sort(non_missing(cells))
    if not len(ordered) or (len(ordered) < len(cells) and not na_rm):
        return Vector(np.full(5, np.nan))
    last = len(ordered) - 1
    hinge = last // 2 / 2
    depths = np.array([0, hinge, last / 2, last - hinge, last])
    below, above = (side(depths).astype(np.intp) for side in (np.floor, np.ceil))
    names = None if isinstance(as_r(x), Frame) else as_vector(x).names
    if names is not None:
        names = names[np.argsort(cells, kind="stable")[below]]
    with np.errstate(all="ignore"):
        return Vector(0.5 * (ordered[below] + ordered[above]), names=names)


@dataclass(frozen=True, repr=False, eq=False)
class EmpiricalCDF(Reported):
    """The result of `ecdf`: call it for the share of the `sample` at or below each number."""

    sample: np.ndarray
    label: str
    r_class = ("ecdf", "stepfun", "function")

    def __call__(self, v: Any) -> Any:
        points = doubles(v, "v")
        shares = np.searchsorted(self.sample, points, side="right") / len(self.sample)
        return like_inputs(Vector(np.where(np.isnan(points), np.nan, shares)), v)


@generic_function
def knots(Fn: object) -> Vector:
    """The places at which a step function, such as an empirical distribution function, steps.

    >>> knots(ecdf(c(2, 1, 2)))
    [1] 1 2
    """
    if not isinstance(Fn, EmpiricalCDF):
        raise wrong_type(Fn, "Fn", "the result of ecdf or stepfun")
    return Vector(np.unique(Fn.sample))


def ecdf(x: MatrixLike) -> EmpiricalCDF:
    """The empirical distribution function.

    >>> ecdf(c(1, 2, 2, 5))(2)
    0.75
    """
    sample = np.sort(non_missing(doubles(x)))
    if not len(sample):
        raise RError("'x' must have a value that is not missing")
    return EmpiricalCDF(sample, call_site(ecdf).label("x", x) or "x")


@report.register
def _empirical_cdf(x: EmpiricalCDF, digits: int | None = None) -> str:
    steps = np.unique(x.sample)
    shown = 5 if digits is None else digits
    first, last = (list(formatC(ends, digits=shown)) for ends in (steps[:3], steps[3:][-2:]))
    texts = first + [" ..."] * (len(steps) > 5) + last
    return f"Empirical CDF \nCall: ecdf({x.label})\n x[1:{len(steps)}] = {', '.join(texts)}"


def _percentage(share: float, digits: int) -> str:
    percent = 100 * share
    if percent.is_integer():
        return str(int(percent))
    return format_numbers([percent], digits, scipen=100)[0]


def _quantiles(ordered: np.ndarray, shares: np.ndarray, definition: int) -> np.ndarray:
    rank, weight = _ranks_and_weights(len(ordered), shares, definition)
    at = rank.astype(np.intp)
    below, above = ordered.take(at - 1, mode="clip"), ordered.take(at, mode="clip")
    with np.errstate(all="ignore"):
        between = (1 - weight) * below + weight * above
    return np.where((weight <= 0) | (below == above), below, np.where(weight == 1, above, between))


def _ranks_and_weights(n: int, shares: np.ndarray, definition: int) -> tuple[Any, Any]:
    """The rank of the value below each quantile, and the weight of the value above."""
    if definition <= 3:
        position = n * shares - (0.5 if definition == 3 else 0)
        rank = np.floor(position + _FUZZ)
        on_a_value = {1: 0, 2: 0.5, 3: rank % 2}[definition]
        return rank, np.where(position > rank, 1, on_a_value)
    a, b = _OFFSETS[definition]
    position = a + shares * (n + 1 - a - b)
    fuzz = 0 if definition == 7 else _FUZZ
    rank = np.floor(position + fuzz)
    return rank, np.where(np.abs(position - rank) < fuzz, 0, position - rank)
