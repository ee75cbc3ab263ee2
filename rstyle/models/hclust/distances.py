"""Distances between rows."""

import numpy as np
import pandas as pd

from rstyle.base.arguments import number, numeric_matrix
from rstyle.errors import RError, match_arg
from rstyle.format.cells import Kind
from rstyle.format.numbers import format_numbers
from rstyle.objects import Matrix, Vector, report, to_matrix
from rstyle.objects.labels import row_numbers
from rstyle.typing import MatrixLike

MOST_ROWS = 65_536
_SCIPY_NAMES = {"euclidean": "euclidean", "maximum": "chebyshev", "manhattan": "cityblock"}
_METHODS = [*_SCIPY_NAMES, "canberra", "binary", "minkowski"]


class Distances(Vector):
    """The lower triangle of a distance matrix, down its columns."""

    r_class = "dist"
    labels: pd.Index | None = None
    method: str | None = None
    diag = upper = False

    @property
    def rows(self) -> int:
        """The number of things that the distances are between."""
        return round((1 + np.sqrt(1 + 8 * len(self))) / 2)

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> Vector:
        """Rescaled distances are distances still."""
        if kind != "double":
            return super().with_values(values, kind)
        return _distances(values, self.labels, self.method, self.diag, self.upper)


def _distances(
    values: np.ndarray, labels: pd.Index | None, method: str | None, diag: bool, upper: bool
) -> Distances:
    made = Distances(values, "double")
    made.labels, made.method, made.diag, made.upper = labels, method, diag, upper
    return made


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
    return _distances(found, rows.dimnames[0], method, diag, upper)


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
        return _distances(m.values, m.labels, m.method, diag, upper)
    square = numeric_matrix(m, "m")
    if square.shape[0] != square.shape[1]:
        raise RError(f"'m' must be square, not {square.shape[0]} x {square.shape[1]}")
    labels = next((names for names in square.dimnames if names is not None), None)
    below = square.values.T[~np.tri(len(square), dtype=bool)]
    return _distances(below, labels, None, diag, upper)


@to_matrix.register
def _square(x: Distances, argument: str = "x") -> Matrix:
    from scipy.spatial.distance import squareform

    labels = row_numbers(x.rows) if x.labels is None else x.labels
    return Matrix(squareform(x.values), "double", [labels, labels])


@report.register
def _report(
    x: Distances, digits: int | None = None, diag: bool | None = None, upper: bool | None = None
) -> str:
    if not len(x):
        return "dist(0)"
    diag, upper = x.diag if diag is None else diag, x.upper if upper is None else upper
    square = to_matrix(x)
    texts = np.array(format_numbers(square.values, digits), dtype=object).reshape(square.shape)
    shown = np.tri(x.rows, k=-1, dtype=bool)
    shown = shown | (shown.T & bool(upper)) | (np.eye(x.rows, dtype=bool) & bool(diag))
    cells = square.with_values(np.where(shown, texts, ""))
    if not (diag or upper):
        cells = cells.r(drop=False)[-1, -x.rows]
    return report(cells, quote=False, right=True)
