"""caTools' `sample.split`."""

import numpy as np
import pandas as pd

from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.models.caret.splitting import response_cells
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.random.stream import stream
from rstyle.objects import Vector, as_factor
from rstyle.typing import NumberLike, VectorLike


def sample_split(
    Y: VectorLike, SplitRatio: NumberLike = 2 / 3, group: VectorLike | None = None
) -> Vector:
    """Mark training rows at random, taking the same share of each class, as in caTools.

    Parameters
    ----------
    Y : vector or factor
        The classes. If more than half of its values are distinct, all the rows are one class.
    SplitRatio : float
        The share of the rows to mark, or from 1 up their number.
    group : vector, optional
        Rows with the same label are kept on one side, as far as the share allows.

    Returns
    -------
    Vector
        True for the training rows.

    Examples
    --------
    >>> set_seed(1)
    >>> sample_split([0, 0, 0, 0, 1, 1], SplitRatio=0.5)
    [1]  TRUE  TRUE FALSE FALSE  TRUE FALSE
    """
    codes = pd.factorize(as_factor(response_cells(Y, "Y")).codes)[0]
    rows, wanted = len(codes), abs(number(SplitRatio, "SplitRatio"))
    if wanted >= rows:
        raise RError(f"'SplitRatio' must be a share, or a number of rows below {rows}")
    groups = None if group is None else as_factor(group).codes
    if groups is not None and (len(groups) != rows or groups.min() < 0):
        raise RError(f"'group' must have a label for each of the {rows} rows")
    marked = np.zeros(rows, dtype=bool)

    def mark(members: np.ndarray, size: float) -> None:
        keys = stream.uniforms(len(members))
        if groups is not None:
            keys = pd.Series(keys).groupby(groups[members]).transform("mean").to_numpy()
        marked[members[np.argsort(keys, kind="stable")[: max(int(size), 1)]]] = True

    distinct = codes.max() + 1
    if 2 * distinct > rows or distinct == 1:
        mark(np.arange(rows), wanted if wanted >= 1 else wanted * rows)
        return Vector(marked)
    share, is_known = wanted / rows if wanted >= 1 else wanted, as_factor(Y).codes >= 0
    for members in np.split(np.argsort(codes, kind="stable"), np.bincount(codes).cumsum()[:-1]):
        if is_known[members[0]]:
            mark(members, round(len(members) * share))
    if wanted >= 1 and (excess := int(marked.sum() - wanted)):
        candidates = np.flatnonzero(marked == (excess > 0))
        marked[candidates[sample_indices(len(candidates), abs(excess))]] = excess < 0
    return Vector(marked)
