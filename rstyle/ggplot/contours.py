"""Contours of a surface, which plotnine has only for its own density estimates."""

import numpy as np
import pandas as pd
import plotnine as p9
from contourpy import contour_generator
from plotnine.stats.stat import stat

from rstyle.graphics.pretty import pretty

_COLOUR = "#3366FF"


class stat_contour(stat):
    """The lines on which `z`, given on a grid of `x` and `y`, has each `level`.

    The levels are the `breaks`, or else are `binwidth` apart, or else make about so many `bins`.
    """

    REQUIRED_AES = {"x", "y", "z"}  # noqa: RUF012  (plotnine declares these)
    DEFAULT_PARAMS = {  # noqa: RUF012
        "geom": "contour", "position": "identity", "na_rm": False,
        "bins": 10, "binwidth": None, "breaks": None,
    }  # fmt: skip
    CREATES = {"level", "piece"}  # noqa: RUF012

    def compute_group(self, data: pd.DataFrame, scales: object) -> pd.DataFrame:
        grid = data.astype({"z": float}).pivot_table(index="y", columns="x", values="z")
        surface = contour_generator(grid.columns, grid.index, np.ma.masked_invalid(grid))
        paths = [(z, path) for z in self._levels(grid.to_numpy()) for path in surface.lines(z)]
        pieces = [
            pd.DataFrame(path, columns=["x", "y"]).assign(
                level=level, piece=piece, group=f"{data['group'].iloc[0]}-{piece}"
            )
            for piece, (level, path) in enumerate(paths, start=1)
        ]
        return pd.concat(pieces, ignore_index=True) if pieces else pd.DataFrame()

    def _levels(self, heights: np.ndarray) -> np.ndarray:
        low, high, step = np.nanmin(heights), np.nanmax(heights), self.params["binwidth"]
        if self.params["breaks"] is not None:
            return np.atleast_1d(self.params["breaks"]).astype(float)
        if step is not None:
            return np.arange(np.ceil(low / step), high / step) * step
        return pretty([low, high], self.params["bins"]).values


class geom_contour(p9.geom_path):
    """Draws `stat_contour`.

    >>> from plotnine import aes, ggplot
    >>> grid = expand_grid(x=seq(-3, 3), y=seq(-3, 3))
    >>> plot(ggplot(grid, aes("x", "y", z="x * y")) + geom_contour(breaks=[-1, 1]))
    """

    DEFAULT_AES = p9.geom_path.DEFAULT_AES | {"color": _COLOUR}
    DEFAULT_PARAMS = p9.geom_path.DEFAULT_PARAMS | {"stat": "contour"}
