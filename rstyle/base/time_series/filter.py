"""Moving averages and recursive filters."""

import numpy as np

from rstyle.base.arguments import count, doubles, flag, numbers, numeric_matrix
from rstyle.base.time_series.series import MultipleSeries, Timed, TimeSeries, Timing, timed
from rstyle.errors import RError, match_arg
from rstyle.numerics.time_series.arma import recursion
from rstyle.objects import Frame, Matrix, as_r
from rstyle.typing import MatrixLike, NumberLike, VectorLike


def stats_filter(
    x: MatrixLike,
    filter: VectorLike,
    method: str = "convolution",
    sides: NumberLike = 2,
    circular: bool = False,
    init: MatrixLike | None = None,
) -> TimeSeries | MultipleSeries:
    """R's `stats::filter`: a moving average, or a recursion on the result's own past.

    Python has a `filter` of its own, and `filter_` is dplyr's.

    Parameters
    ----------
    x : time series, vector or matrix
        One series, or one to a column.
    filter : vector
        The weights, that of the latest value first.
    method : {"convolution", "recursive"}
        Whether to weight the values of `x`, or to add to each the weighted results before it.
    sides : {1, 2}
        Whether a convolution looks only backwards, or is centred.
    circular : bool
        Whether it wraps round the ends, in place of giving NA there.
    init : vector or matrix, optional
        The results before a recursion begins, the latest first; by default, zeros.

    Examples
    --------
    >>> c(stats_filter(c(3, 6, 12, 6), rep(1 / 3, 3)))
    [1] NA  7  8 NA
    """
    if isinstance(as_r(x), Frame) and numbers(filter, "filter").kind == "logical":
        raise RError("this filter is for time series; rows are chosen by the tidyverse's filter_")
    columns, weights = numeric_matrix(x).values.T.astype(float), doubles(filter, "filter")
    if not (columns.size and len(weights) and np.isfinite(weights).all()):
        raise RError("'x' and 'filter' must not be empty, and 'filter' must have no missing values")
    if match_arg(method, ["convolution", "recursive"], "method") == "recursive":
        pasts = _pasts(init, len(weights), len(columns))
        results = [recursion(column, weights, past) for column, past in zip(columns, pasts)]
    else:
        if (sides := count(sides, "sides")) not in (1, 2):
            raise RError(f"'sides' must be 1 or 2, not {sides}")
        ahead, wraps = len(weights) // 2 * (sides - 1), flag(circular, "circular")
        results = [_convolution(column, weights, ahead, wraps) for column in columns]
    return timed(Matrix(np.array(results).T), x.timing if isinstance(x, Timed) else Timing())


def _convolution(x: np.ndarray, weights: np.ndarray, ahead: int, wraps: bool) -> np.ndarray:
    if len(weights) > len(x):
        raise RError(f"'filter' is longer than time series: {len(weights)} and {len(x)}")
    before, after = x[len(x) - len(weights) + 1 + ahead :], x[:ahead]
    beyond = 1 if wraps else np.nan
    return np.convolve(np.concatenate([before * beyond, x, after * beyond]), weights, "valid")


def _pasts(init: MatrixLike | None, order: int, width: int) -> np.ndarray:
    given = np.zeros((order, 1)) if init is None else numeric_matrix(init, "init").values
    if given.shape not in ((order, 1), (order, width)):
        raise RError(f"'init' must have {order} values for each series, as many as 'filter'")
    return np.broadcast_to(given, (order, width)).T
