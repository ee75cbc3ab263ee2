"""The points that an interpolation passes through."""

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.base.functions.match_fun import match_fun
from rstyle.errors import RError, warn
from rstyle.numerics.smoothers.ties import Ties
from rstyle.objects import Vector
from rstyle.smoothing.xy_coords import xy_coords
from rstyle.typing import FunctionLike, MatrixLike, VectorLike


def rising_points(
    x: MatrixLike, y: VectorLike | None, ties: FunctionLike | None, na_rm: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """Complete pairs in order of x, with the y of equal x combined by the function `ties`."""
    across, up = xy_coords(x, y)[:2]
    if na_rm:
        complete = ~(np.isnan(across) | np.isnan(up))
        across, up = across[complete], up[complete]
    if not len(across) or not np.isfinite(across).all():
        raise RError("interpolation needs some complete points, and finite 'x'")
    steps = np.diff(across)
    if isinstance(ties, str) and ties == "ordered":
        if (steps < 0).any():
            raise RError("'ties' is \"ordered\", but 'x' is not")
        return across, up
    if (steps > 0).all():
        return across, up
    equal = Ties.of(across)
    counts = np.bincount(equal.groups)
    combined = equal.totals(up) / counts
    if ties is None and counts.max() > 1:
        warn("collapsing to unique 'x' values")
    elif ties is not None:
        groups = np.split(up[np.argsort(equal.groups, kind="stable")], np.cumsum(counts)[:-1])
        function = match_fun(ties, argument="ties")
        combined = doubles([function(Vector(group)) for group in groups], "ties()")
    return across[equal.firsts], combined
