"""Variances, covariances and correlations."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import as_r_view, has_columns, numeric_matrix
from rstyle.base.matrices.matrix import as_matrix
from rstyle.base.statistics.location import sample_variance
from rstyle.base.vectors.conversion import as_numeric
from rstyle.errors import RError, match_arg, warn
from rstyle.format.nan import mark_undefined
from rstyle.numerics.ranks import tied_ranks
from rstyle.numerics.summation import deviations, sums_of_squares
from rstyle.objects import Frame, Matrix
from rstyle.objects.storage import cell_of
from rstyle.typing import MatrixLike

_USES = ["all.obs", "complete.obs", "pairwise.complete.obs", "everything", "na.or.complete"]
_METHODS = ["pearson", "kendall", "spearman"]
_Statistic = Callable[[np.ndarray, np.ndarray], np.ndarray]


def var(
    x: MatrixLike, y: MatrixLike | None = None, na_rm: bool = False, use: str | None = None
) -> Any:
    """The variance of a vector, with n - 1 as the divisor; for a matrix or frame, `cov`.

    >>> var(c(1, 3, 5))
    4.0
    """
    if isinstance(y, bool):
        raise RError("the second argument of var is 'y'; give na_rm=True by name")
    x = as_r_view(x)
    if y is None and use is None and not has_columns(x):
        return sample_variance(x, na_rm)
    if isinstance(x, Frame) and (x := as_matrix(x)).kind == "character":
        # As in R, a column that is not of numerals becomes NA, with a warning.
        x = x.with_values(as_numeric(x).values.reshape(x.shape, order="F"), "double")
    use = use or ("na.or.complete" if na_rm else "everything")
    return cov(x, x if y is None and not has_columns(x) else y, use)


def cov(
    x: MatrixLike, y: MatrixLike | None = None, use: str = "everything", method: str = "pearson"
) -> Any:
    """The covariance of two vectors, or a matrix of those between columns.

    >>> cov(c(1, 2, 3), c(2, 4, 9))
    3.5
    """
    return _association(x, y, use, method, scaled=False)


def cor(
    x: MatrixLike, y: MatrixLike | None = None, use: str = "everything", method: str = "pearson"
) -> Any:
    """The correlation of two vectors, or a matrix of those between columns.

    `use="complete.obs"` drops every row with an NA, and `use="pairwise"` does so pair by pair.

    >>> cor(c(1, 2, 3), c(2, 4, 9), method="spearman")
    1.0
    """
    return _association(x, y, use, method, scaled=True)


def cov2cor(V: MatrixLike) -> Matrix:
    """The correlation matrix of a covariance matrix.

    >>> cov2cor(matrix(c(4, 1, 1, 1), 2)).r[1, 2]
    0.5
    """
    covariance = numeric_matrix(V, "V")
    if covariance.shape[0] != covariance.shape[1]:
        raise RError(f"'V' must be square, not of shape {covariance.shape}")
    with np.errstate(all="ignore"):
        scales = np.sqrt(1 / np.diag(covariance.values))
        values = scales[:, None] * covariance.values * scales
    if not np.isfinite(scales).all():
        warn("diag(V) has zero, negative or missing entries")
    np.fill_diagonal(values, 1)
    return covariance.with_values(mark_undefined(values, covariance.values))


def _association(x: object, y: object, use: str, method: str, scaled: bool) -> Any:
    use, method = match_arg(use, _USES, "use"), match_arg(method, _METHODS, "method")
    x, y = as_r_view(x), as_r_view(y)
    if y is None and not has_columns(x):
        raise RError("supply both 'x' and 'y', or a matrix or frame as 'x'")
    left = numeric_matrix(x, "x")
    right = left if y is None else numeric_matrix(y, "y")
    if len(left) != len(right):
        raise RError(f"'x' has {len(left)} observations, but 'y' has {len(right)}")
    a = left.values.astype(np.float64, copy=False)
    b = a if y is None else right.values.astype(np.float64, copy=False)
    statistic = functools.partial(_statistic, method=method, scaled=scaled)
    with np.errstate(all="ignore"):
        values = _despite_missing(statistic, a, b, use)
    if scaled and y is None and use != "pairwise.complete.obs" and len(a) > 1:
        np.fill_diagonal(values, 1)
    if not (has_columns(x) or has_columns(y)):
        return cell_of(values, (0, 0), "double")
    return Matrix(values, "double", [left.dimnames[1], right.dimnames[1]])


def _despite_missing(statistic: _Statistic, a: np.ndarray, b: np.ndarray, use: str) -> np.ndarray:
    known_a = ~np.isnan(a)
    known_b = known_a if b is a else ~np.isnan(b)
    if np.count_nonzero(known_a) == a.size and np.count_nonzero(known_b) == b.size:
        return statistic(a, b)
    if use == "all.obs":
        raise RError('there are missing values; try use="complete.obs"')
    if use in ("complete.obs", "na.or.complete"):
        rows = known_a.all(axis=1) & known_b.all(axis=1)
        if use == "complete.obs" and not rows.any():
            raise RError("no row is without missing values")
        kept = a[rows]
        return statistic(kept, kept if b is a else b[rows])
    values = np.full((a.shape[1], b.shape[1]), np.nan)
    whole = np.outer(whole_a := known_a.all(axis=0), whole_b := known_b.all(axis=0))
    values[np.ix_(whole_a, whole_b)] = statistic(a[:, whole_a], b[:, whole_b])
    for i, j in np.argwhere(~whole) if use == "pairwise.complete.obs" else ():
        if b is a and j < i:
            values[i, j] = values[j, i]
        else:
            rows = known_a[:, i] & known_b[:, j]
            values[i, j] = statistic(a[:, i][rows, None], b[:, j][rows, None]).item()
    return values


def _statistic(a: np.ndarray, b: np.ndarray, method: str, scaled: bool) -> np.ndarray:
    """Between each column of `a` and each of `b`, none of them with NA."""
    if len(a) < 2 or not (a.size and b.size):
        return np.full((a.shape[1], b.shape[1]), np.nan)
    if method == "kendall":
        products, spread_a, spread_b = _concordance(a, b)
        return _scaled(products, spread_a, spread_b) if scaled else mark_undefined(products)
    left = _centred(a, method)
    right = left if b is a else _centred(b, method)
    products = left.T.dot(right) / (len(a) - 1)
    if not scaled:
        return mark_undefined(products.astype(np.float64))
    variances = (
        products.diagonal() if b is a else sums_of_squares(v) / (len(a) - 1) for v in (left, right)
    )
    return _scaled(products.astype(np.float64), *(np.sqrt(v).astype(np.float64) for v in variances))


def _centred(columns: np.ndarray, method: str) -> np.ndarray:
    values = _mid_ranks(columns) if method == "spearman" else columns
    # One column is quicker as a vector.
    return deviations(values[:, 0])[:, None] if values.shape[1] == 1 else deviations(values)


def _scaled(products: np.ndarray, spread_a: np.ndarray, spread_b: np.ndarray) -> np.ndarray:
    """Covariances as correlations."""
    scales = spread_a[:, None] * spread_b
    values = mark_undefined(np.minimum(np.maximum(products / scales, -1), 1))
    if np.count_nonzero(scales) < scales.size:
        warn("the standard deviation is zero")
        values[scales == 0] = np.nan
    return values


def _mid_ranks(columns: np.ndarray) -> np.ndarray:
    return np.array([np.add(*tied_ranks(column)) / 2 for column in columns.T]).T


def _concordance(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Concordant less discordant ordered pairs, and the root of the untied pairs in each column."""
    from scipy.stats import kendalltau

    spread_a, spread_b = (np.array([_untied_root(column) for column in v.T]) for v in (a, b))
    taus = np.array([[kendalltau(u, v, method="asymptotic")[0] for v in b.T] for u in a.T])
    return np.rint(np.nan_to_num(taus) * np.outer(spread_a, spread_b)), spread_a, spread_b


def _untied_root(column: np.ndarray) -> float:
    ties = np.unique(column, return_counts=True)[1]
    return math.sqrt(len(column) ** 2 - int(ties @ ties))
