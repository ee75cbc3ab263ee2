"""The centre and the spread of a sample."""

import math
from typing import Any

import numpy as np

from rstyle.base.arguments import (
    as_r_view,
    comparison_as_matrix,
    doubles,
    non_missing,
    number,
    numbers,
    with_time_class,
    without_time_class,
)
from rstyle.base.maths.totals import as_number, sum_
from rstyle.base.vectors.classes import is_character, is_null
from rstyle.dispatch import generic_function
from rstyle.errors import RError, warn
from rstyle.format.nan import NaN
from rstyle.numerics.summation import column_variances, refined_means
from rstyle.objects import NA, Factor, Frame
from rstyle.typing import LikeInput, MatrixLike, NumberLike, VectorLike


def mean(x: MatrixLike, trim: NumberLike = 0, na_rm: bool = False) -> float | LikeInput:
    """The mean, less the share `trim` of the cells at each end. That of text is NA, with a warning.

    >>> mean(c(1, 2, NA)), mean(c(1, 2, NA), na_rm=True)
    (NA, 1.5)
    """
    if isinstance(trim, bool):
        raise RError("the second argument of mean is 'trim'; give na_rm=True by name")
    value = comparison_as_matrix(as_r_view(x))
    if is_null(value):
        warn("the mean of NULL is NA")
        return NA
    if isinstance(value, Frame) and 1 not in value.shape:
        warn("the mean of a data frame is NA; use colMeans(x), or mean(as_matrix(x)) for all cells")
        return NA
    if isinstance(value, Factor) or is_character(value):
        what = "a factor" if isinstance(value, Factor) else "text"
        warn(f"the mean of {what} is NA; as_numeric(as_character(x)) reads it as numbers")
        return NA
    if (plain := without_time_class(value)) is not value:
        return with_time_class(mean(plain, trim, na_rm), value)
    cells = _sample(value, na_rm)
    if not len(cells):
        return NaN
    if share := number(trim, "trim"):
        if not 0 < share < 0.5:
            raise RError(
                "'trim' must be from 0 to below 0.5; for several values, write mean(c(...))"
            )
        cut = int(len(cells) * share)
        cells = cells if np.isnan(cells).any() else np.sort(cells)[cut : len(cells) - cut]
    if cells.dtype == bool:
        return int(np.count_nonzero(cells)) / len(cells)
    return as_number(refined_means(cells.astype(np.float64, copy=False)), cells)


@generic_function
def median(x: MatrixLike, na_rm: bool = False) -> float | LikeInput:
    """The middle value.

    >>> median(c(4, 1, 3, 2))
    2.5
    """
    value = as_r_view(x)
    if (plain := without_time_class(value)) is not value:
        return with_time_class(median(plain, na_rm), value)
    cells = _sample(value, na_rm)
    if not len(cells) or np.isnan(cells).any():
        return NA
    half = len(cells) // 2
    split = np.partition(cells, half)
    return (
        float(split[half]) if len(cells) % 2 else mean(np.array([split[:half].max(), split[half]]))
    )


def weighted_mean(
    x: MatrixLike, w: VectorLike | None = None, na_rm: bool = False
) -> float | LikeInput:
    """The mean with weights. A cell of weight zero does not count, even if it is NA.

    >>> weighted_mean(c(1, 4), c(2, 1))
    2.0
    """
    if w is None:
        return mean(x, na_rm=na_rm)
    values, weights = doubles(x), doubles(w, "w")
    if len(values) != len(weights):
        raise RError(f"'x' has {len(values)} values, but 'w' has {len(weights)}")
    counted = (weights != 0) & ~(np.isnan(values) & bool(na_rm))
    values, weights = values[counted], weights[counted]
    with np.errstate(all="ignore"):
        result = np.float64(sum_(values * weights)) / np.float64(sum_(weights))
    return as_number(result, np.concatenate([values, weights]))


def sd(x: MatrixLike, na_rm: bool = False) -> float:
    """The standard deviation, with n - 1 as the divisor.

    >>> sd(c(1, 3, 5))
    2.0
    """
    variance = sample_variance(x, na_rm)
    return variance if math.isnan(variance) else math.sqrt(variance)


def mad(
    x: MatrixLike,
    center: NumberLike | None = None,
    constant: float = 1.4826,
    na_rm: bool = False,
    low: bool = False,
    high: bool = False,
) -> float:
    """The median absolute deviation, scaled to estimate a normal standard deviation.

    >>> mad(c(1, 2, 4, 9), constant=1)
    1.5
    """
    if low and high:
        raise RError("'low' and 'high' cannot both be True")
    cells = _sample(x, na_rm).astype(np.float64, copy=False)
    with np.errstate(all="ignore"):
        gaps = np.abs(cells - float(median(cells) if center is None else numbers(center, "center")))
    if (low or high) and len(gaps) and len(gaps) % 2 == 0 and not np.isnan(gaps).any():
        return constant * float(np.sort(gaps)[len(gaps) // 2 - low])
    return median(gaps) * constant


def sample_variance(x: object, na_rm: bool) -> Any:
    """The variance of all the cells of `x`."""
    cells = _sample(without_time_class(x), na_rm).astype(np.float64, copy=False)
    if len(cells) < 2:
        return NA
    variance = float(column_variances(cells))
    return variance if not math.isnan(variance) else NA if np.isnan(cells).any() else NaN


def _sample(x: object, na_rm: bool) -> np.ndarray:
    value = as_r_view(x)
    if isinstance(value, Frame) and 1 not in value.shape:
        raise RError(
            "'x' is a data frame; use sapply(x, f) for each column, or as_matrix(x) for all cells"
        )
    cells = numbers(value).values
    return non_missing(cells) if na_rm else cells
