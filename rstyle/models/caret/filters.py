"""Finding predictors to leave out: those that hardly vary, and those that repeat others."""

import itertools

import numpy as np

from rstyle.base import qr
from rstyle.base.arguments import flag, number, numeric_matrix, text_vector
from rstyle.errors import RError
from rstyle.models.core.tidying import plain_frame
from rstyle.objects import Factor, Frame, Positions, RList, Vector, as_factor
from rstyle.objects.labels import as_labels, label_texts
from rstyle.typing import DataLike, MatrixLike, NumberLike

_MOST_COLUMNS_FOR_EXACT = 99
_NO_WEIGHT = 1e-6


def nearZeroVar(
    x: DataLike | MatrixLike,
    freqCut: NumberLike = 95 / 5,
    uniqueCut: NumberLike = 10,
    saveMetrics: bool = False,
    names: bool = False,
) -> Vector | Frame:
    """The columns that are constant, or that have few values of which one is far the commonest.

    Parameters
    ----------
    x : frame or matrix
    freqCut, uniqueCut : float
        A column is flagged if its commonest value is over `freqCut` times as common as the next,
        and it has no more than `uniqueCut` distinct values for each hundred rows.
    saveMetrics, names : bool
        Whether to give those figures for every column, or the flagged columns' names.

    Returns
    -------
    Vector or Frame
        By default, the flagged columns' positions.

    Examples
    --------
    >>> nearZeroVar(data_frame(a=[1, 2, 3], b=[0, 0, 0]))
    [1] 2
    """
    frame = Frame(plain_frame(x))
    columns = label_texts(frame.columns)
    distinct, ratio = np.reshape([_frequencies(cells) for _, cells in frame.vectors()], (-1, 2)).T
    percent, is_constant = 100 * distinct / max(len(frame), 1), distinct <= 1
    is_lopsided = (ratio > number(freqCut, "freqCut")) & (percent <= number(uniqueCut, "uniqueCut"))
    flagged = is_constant | is_lopsided
    if flag(saveMetrics, "saveMetrics"):
        metrics = {"freqRatio": ratio, "percentUnique": percent}
        metrics |= {"zeroVar": is_constant, "nzv": flagged}
        return Frame.of({name: Vector(each) for name, each in metrics.items()}, as_labels(columns))
    return _chosen(np.flatnonzero(flagged), columns, names)


nzv = nearZeroVar


def findLinearCombos(x: MatrixLike) -> RList:
    """The columns that earlier ones determine: each with those, and then the ones to `remove`.

    >>> findLinearCombos(cbind(c(1, 2, 4), c(2, 4, 8), c(1, 0, 0))).remove
    [1] 2
    """
    values = numeric_matrix(x).values
    decomposition = qr(values)
    kept, aliased = np.split(decomposition.pivot.values - 1, [decomposition.rank])
    weights = np.linalg.lstsq(values[:, kept], values[:, aliased], rcond=None)[0]
    combinations = (
        Positions(np.append(column, kept[np.abs(each) > _NO_WEIGHT]) + 1)
        for column, each in zip(aliased, weights.T)
    )
    removed = Positions(aliased + 1) if len(aliased) else None
    return RList({"linearCombos": RList(combinations), "remove": removed})


def _frequencies(cells: Vector | Factor) -> tuple[int, float]:
    """The number of distinct values, and how many times commoner the first is than the second."""
    codes = as_factor(cells).codes
    counts = np.sort(np.unique(codes[codes >= 0], return_counts=True)[1])
    return len(counts), counts[-1] / counts[-2] if len(counts) > 1 else 0.0


def findCorrelation(
    x: MatrixLike, cutoff: NumberLike = 0.9, *, names: bool = False, exact: bool | None = None
) -> Vector:
    """The columns to drop so that no two of the rest are highly correlated.

    Of such a pair, the one that is more correlated with the others goes.

    Parameters
    ----------
    x : matrix
        The correlations.
    cutoff : float
        The largest size of correlation that may stay.
    names : bool
        Whether to give names rather than positions.
    exact : bool, optional
        Whether to compare afresh after each column is dropped; by default, below 100 columns.

    Returns
    -------
    Vector

    Examples
    --------
    >>> findCorrelation(cor(data("iris").r[:, 1:4]), names=True)
    [1] "Petal.Length"
    """
    matrix, limit = numeric_matrix(x), number(cutoff, "cutoff")
    sizes = np.abs(matrix.values.astype(np.float64))
    if np.isnan(sizes).any():
        raise RError("the correlations have missing values, as from a constant column")
    if sizes.shape != sizes.T.shape or len(sizes) < 2 or not np.allclose(sizes, sizes.T):
        raise RError("'x' must be a symmetric matrix of correlations, such as cor(d)")
    is_exact = len(sizes) <= _MOST_COLUMNS_FOR_EXACT if exact is None else flag(exact, "exact")
    dropped = (_one_at_a_time if is_exact else _all_at_once)(sizes, limit)
    if names and matrix.dimnames[1] is None:
        raise RError("'x' has no column names")
    return _chosen(dropped, label_texts(matrix.dimnames[1]) if names else [], names)


def _one_at_a_time(sizes: np.ndarray, limit: float) -> np.ndarray:
    np.fill_diagonal(sizes, np.nan)
    order = np.argsort(-np.nanmean(sizes, axis=0), kind="stable")
    sizes, is_dropped = sizes[np.ix_(order, order)], np.zeros(len(order), dtype=bool)
    for i, j in itertools.combinations(range(len(order)), 2):
        if sizes[i, j] > limit:
            # As in caret, the first is compared with the mean of every row but the second's.
            loser = i if np.nanmean(sizes[i]) > np.nanmean(np.delete(sizes, j, axis=0)) else j
            is_dropped[loser], sizes[loser], sizes[:, loser] = True, np.nan, np.nan
    return order[is_dropped]


def _all_at_once(sizes: np.ndarray, limit: float) -> np.ndarray:
    later, earlier = np.nonzero(np.tril(sizes, -1) > limit)
    means = sizes.mean(axis=0)
    drops_later = means[later] > means[earlier]
    return np.array(list(dict.fromkeys([*later[drops_later], *earlier[~drops_later]])), np.intp)


def _chosen(positions: np.ndarray, columns: list[str], by_name: bool) -> Vector:
    if flag(by_name, "names"):
        return text_vector(columns[j] for j in positions)
    return Positions(positions + 1)
