"""Distances between rows."""

import numpy as np

from rstyle.base.arguments import number, numeric_matrix
from rstyle.base.matrices.distances import Distances
from rstyle.errors import RError, match_arg
from rstyle.syntax.caller import call_site
from rstyle.syntax.model_call import ModelCall
from rstyle.typing import MatrixLike

MOST_ROWS = 65_536
_SCIPY_NAMES = {"euclidean": "euclidean", "maximum": "chebyshev", "manhattan": "cityblock"}
_METHODS = [*_SCIPY_NAMES, "canberra", "binary", "minkowski"]


def dist(
    x: MatrixLike, method: str = "euclidean", diag: bool = False, upper: bool = False, p: float = 2
) -> Distances:
    """The distance between each pair of rows.

    Parameters
    ----------
    x : matrix or frame
        At most 65,536 rows. A column in which either row has NA is left out, and the sum scaled up.
    method : {"euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"}
        The metric.
    diag, upper : bool
        Whether the printout has the diagonal, and the upper triangle.
    p : float
        The power of the Minkowski metric.

    Returns
    -------
    Distances
        The lower triangle; `as_matrix` gives the whole.

    Examples
    --------
    >>> dist(c(a=0, b=3, c=7))
      a b
    b 3
    c 7 4
    """
    from scipy.spatial.distance import pdist

    call = ModelCall("dist", call_site(dist).written.named)
    method = "euclidean" if method == "euclidian" else method  # R takes this spelling too.
    method, rows = match_arg(method, _METHODS, "method"), numeric_matrix(x)
    if len(rows) > MOST_ROWS:
        raise RError(f"'x' has {len(rows):,} rows; dist takes at most {MOST_ROWS:,}")
    if not number(p, "p") > 0:
        raise RError(f"'p' must be positive, not {p}")
    values = np.ascontiguousarray(rows.values, dtype=np.float64)
    if method in _SCIPY_NAMES and np.isfinite(values).all():
        found = pdist(values, _SCIPY_NAMES[method])
    else:
        with np.errstate(all="ignore"):
            parts = [_from_row(row, values[i + 1 :], method, p) for i, row in enumerate(values)]
        found = np.concatenate([np.empty(0), *parts])
    return Distances.of(
        found, labels=rows.dimnames[0], method=method, diag=diag, upper=upper, call=call
    )


def _from_row(row: np.ndarray, others: np.ndarray, method: str, power: float) -> np.ndarray:
    terms = np.abs(others - row)
    if method == "canberra":
        terms = np.where(np.isinf(terms), 1, terms / (np.abs(others) + np.abs(row)))
    usable = np.isfinite(terms) if method == "binary" else ~np.isnan(terms)
    count = np.where(usable.any(axis=1), usable.sum(axis=1), np.nan)
    if method == "maximum":
        return np.fmax.reduce(terms, axis=1)
    if method == "binary":
        on, other_on = usable & (row != 0), usable & (others != 0)
        shares = (on ^ other_on).sum(axis=1) / np.maximum((on | other_on).sum(axis=1), 1)
        return np.where(np.isnan(count), np.nan, shares)
    power = {"euclidean": 2, "minkowski": power}.get(method, 1)
    # In column order, so that distances tie exactly where R's do.
    total = np.cumsum(np.where(usable, terms, 0) ** power, axis=1)[:, -1]
    return (total / (count / len(row))) ** (1 / power)


def as_dist(m: MatrixLike, diag: bool = False, upper: bool = False) -> Distances:
    """The lower triangle of a square matrix, as distances.

    Parameters
    ----------
    m : matrix
        The distances between each pair.
    diag, upper : bool
        As for `dist`.

    Returns
    -------
    Distances
        For `hclust`.

    Examples
    --------
    >>> as_dist(1 - cor(data("cars")))
             speed
    dist 0.1931051
    """
    if isinstance(m, Distances):
        return Distances.of(m.values, labels=m.labels, method=m.method, diag=diag, upper=upper)
    square = numeric_matrix(m, "m")
    if square.shape[0] != square.shape[1]:
        raise RError(f"'m' must be square, not {square.shape[0]} x {square.shape[1]}")
    labels = next((names for names in square.dimnames if names is not None), None)
    below = square.values.T[~np.tri(len(square), dtype=bool)]
    return Distances.of(below.astype(np.float64), labels=labels, diag=diag, upper=upper)
