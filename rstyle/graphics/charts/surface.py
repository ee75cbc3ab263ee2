"""Heights over a grid, as `contour`, `image` and `persp` take them."""

from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import doubles, numeric_matrix
from rstyle.errors import RError
from rstyle.objects import RList, as_r
from rstyle.smoothing.xy_coords import positions


class Surface(NamedTuple):
    """`z` has a row for each x and a column for each y."""

    x: np.ndarray
    y: np.ndarray
    z: np.ndarray

    def heights(self, zlim: object) -> np.ndarray:
        """The limits given, or else the range of z."""
        values = self.z[np.isfinite(self.z)] if zlim is None else doubles(zlim, "zlim")
        if not len(values) or not np.isfinite(values).all():
            raise RError("'z' and 'zlim' must have finite values")
        return np.array([values.min(), values.max()])


def as_surface(x: object, y: object, z: object, spare: int = 0) -> Surface:
    """From x, y and z, a list of them, or z alone. x and y may each be `spare` longer than z."""
    if z is None and isinstance(value := as_r(x), RList):
        x, y, z = value["x"], value["y"], value["z"]
    elif z is None:
        x, z = None, x
    if z is None:
        raise RError("no 'z' matrix specified")
    cells = numeric_matrix(z, "z").values.astype(np.float64)
    grid = []
    for name, given, size in zip("xy", (x, y), cells.shape):
        at = np.linspace(0, 1, size) if given is None else positions(given, name)
        if not 0 <= len(at) - size <= spare:
            rows, columns = cells.shape
            raise RError(
                f"dimensions do not match: 'z' is {rows} by {columns}, '{name}' has {len(at)}"
            )
        if not (np.isfinite(at).all() and (np.diff(at) > 0).all()):
            raise RError(f"increasing and finite '{name}' values expected")
        grid.append(at)
    return Surface(grid[0], grid[1], cells)
