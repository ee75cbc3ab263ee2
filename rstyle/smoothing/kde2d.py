"""MASS's kernel density estimate in two dimensions."""

import numpy as np

from rstyle.base.arguments import counts, doubles
from rstyle.errors import RError
from rstyle.objects import Matrix, RList, Vector
from rstyle.smoothing.bandwidths import bw_nrd
from rstyle.smoothing.xy_coords import finite_pairs
from rstyle.typing import VectorLike

_DEVIATIONS = 4  # How many of the kernel's standard deviations make one of MASS's bandwidths.


def kde2d(
    x: VectorLike,
    y: VectorLike,
    h: VectorLike | None = None,
    n: VectorLike = 25,
    lims: VectorLike | None = None,
) -> RList:
    """The density of points in a plane, on a grid for `contour`, `image` or `persp`.

    Parameters
    ----------
    x, y : vector
    h : one or two numbers, optional
        Four standard deviations of the normal kernel, along each axis; by default from `bw_nrd`.
    n : one or two counts
        The grid's size along each axis.
    lims : vector, optional
        The grid's ends in x and then in y; by default, those of the data.

    Returns
    -------
    RList
        The grid's `x` and `y`, and the matrix of densities `z`.

    Examples
    --------
    >>> round(kde2d(c(0, 1, 3), c(0, 2, 1), h=4, n=2).z, 4)
           [,1]   [,2]
    [1,] 0.0578 0.0397
    [2,] 0.0337 0.0394
    """
    axes, sizes = finite_pairs(x, y, "kde2d"), counts(n, "n")
    widths = np.array([bw_nrd(at) for at in axes]) if h is None else doubles(h, "h") / _DEVIATIONS
    if len(widths) not in (1, 2) or not (widths > 0).all():
        raise RError("bandwidths must be strictly positive; give one or two in 'h'")
    ends = (
        np.ravel([(at.min(), at.max()) for at in axes]) if lims is None else doubles(lims, "lims")
    )
    if len(ends) != 4 or not np.isfinite(ends).all() or len(sizes) not in (1, 2):
        raise RError("'lims' must be four finite numbers, and 'n' one or two counts")
    grids = list(map(np.linspace, ends[::2], ends[1::2], np.resize(sizes, 2)))
    across, up = (
        np.exp(-np.square(np.subtract.outer(grid, at) / width) / 2) / width
        for grid, at, width in zip(grids, axes, np.resize(widths, 2))
    )
    z = across @ up.T / (2 * np.pi * len(axes[0]))
    return RList({"x": Vector(grids[0]), "y": Vector(grids[1]), "z": Matrix(z)})
