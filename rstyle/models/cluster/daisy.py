"""`daisy`: dissimilarities between rows, whose columns may be of mixed kinds."""

import numpy as np

from rstyle.base.arguments import doubles, flag
from rstyle.errors import RError, match_arg, warn
from rstyle.models.cluster.dissimilarities import (
    Dissimilarities,
    distances_between,
    require_few_rows,
    standardised,
)
from rstyle.objects import Factor, Frame, Vector, as_frame, to_matrix
from rstyle.objects.labels import is_automatic
from rstyle.typing import DataLike, MatrixLike, VectorLike


def daisy(
    x: DataLike | MatrixLike,
    metric: str = "euclidean",
    stand: bool = False,
    *,
    weights: VectorLike | None = None,
) -> Dissimilarities:
    """The dissimilarity of each pair of rows. If any column is a factor, it is Gower's.

    Parameters
    ----------
    x : frame or matrix
    metric : {"euclidean", "manhattan", "gower"}
        Gower's is the mean over the columns of a difference from 0 to 1: for numbers and ordered
        factors as a share of their range, and for other factors whether the levels differ. Truth
        values count only where one of the two is true.
    stand : bool
        As for `pam`; Gower's needs none.
    weights : vector, optional
        The columns' weights in Gower's.

    Returns
    -------
    Dissimilarities
        For `pam`, `agnes`, `hclust` and whatever else takes a `dist`.

    Examples
    --------
    >>> as_vector(daisy(data_frame(x=[0, 1, 4], g=factor(["a", "a", "b"]))))
    [1] 0.125 1.000 0.875
    """
    metric, frame = match_arg(metric, ["euclidean", "manhattan", "gower"], "metric"), as_frame(x)
    types = [_type_of(str(name), cells) for name, cells in frame.vectors()]
    if metric != "gower" and set(types) == {"I"}:
        if weights is not None:
            raise RError("'weights' go with metric=\"gower\"")
        table = to_matrix(x)
        table = standardised(table) if flag(stand, "stand") else table
        return Dissimilarities.measured(distances_between(table, metric), metric)
    shares = np.ones(len(types)) if weights is None else doubles(weights, "weights")
    if len(shares) != len(types) or not (shares >= 0).all():
        raise RError(f"'weights' must have a weight for each of the {len(types)} columns")
    for position in np.flatnonzero(np.array(types) == "A"):
        warn(f"setting 'logical' variable {position + 1} to type 'asymm'")
    require_few_rows(len(frame))
    labels = None if is_automatic(frame.index) else frame.index
    found = Dissimilarities.of(_gower(frame, np.array(types), shares), labels=labels)
    return Dissimilarities.measured(found, f"mixed ;  Types = {', '.join(types)}")


def _type_of(name: str, cells: Vector | Factor) -> str:
    """Interval, ordinal, nominal or asymmetric binary."""
    if isinstance(cells, Factor):
        return "O" if cells.ordered else "N"
    if cells.kind == "character":
        raise RError(f"column {name!r} is text; make it a factor")
    return "A" if cells.kind == "logical" else "I"


def _gower(frame: Frame, types: np.ndarray, weights: np.ndarray) -> np.ndarray:
    columns = (each.numbers() if isinstance(each, Factor) else each for _, each in frame.vectors())
    x = np.column_stack([doubles(each) for each in columns])
    ranges = np.nanmax(x, axis=0) - np.nanmin(x, axis=0)
    x /= np.where((ranges > 0) & np.isin(types, ["I", "O"]), ranges, 1)
    parts = [np.empty(0)]
    for i, row in enumerate(x):
        gaps = np.minimum(np.abs(x[i + 1 :] - row), 1)
        counts = ~np.isnan(gaps) & ((types != "A") | (x[i + 1 :] + row > 0))
        totals = counts @ weights
        parts.append(np.nan_to_num(gaps) @ weights / np.where(totals > 0, totals, np.nan))
    return np.concatenate(parts)
