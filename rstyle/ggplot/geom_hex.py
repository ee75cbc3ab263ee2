"""Counts in hexagonal bins."""

from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine.stats.stat import stat

_ROW = np.sqrt(3) / 2  # The distance between rows of hexagons that are 1 wide.
_CORNERS = np.exp(1j * np.radians(np.arange(30, 390, 60))) / np.sqrt(3)


class stat_bin_hex(stat):
    """The corners of each hexagon that holds a point, with its `count`.

    There are so many `bins` across each axis, or else they have a `binwidth` in x and in y.
    """

    REQUIRED_AES = {"x", "y"}  # noqa: RUF012  (plotnine declares these)
    DEFAULT_PARAMS = {  # noqa: RUF012
        "geom": "hex", "position": "identity", "na_rm": False, "bins": 30, "binwidth": None,
    }  # fmt: skip
    DEFAULT_AES = {"fill": p9.after_stat("count")}  # noqa: RUF012
    CREATES = {"count"}  # noqa: RUF012

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        spans = np.ptp([scales.x.dimension(), scales.y.dimension()], axis=1)
        given = self.params["binwidth"]
        widths = np.resize(spans / self.params["bins"] if given is None else given, 2)
        width, height = np.where(widths > 0, widths, 1)
        at = data["x"].to_numpy() / width + 1j * data["y"].to_numpy() / height
        # The centres are those of two rectangular grids, one shifted by half a cell.
        even, odd = _nearest(at), _nearest(at - 0.5 - 1j * _ROW) + 0.5 + 1j * _ROW
        centres, counts = np.unique(
            np.where(abs(at - even) <= abs(at - odd), even, odd), return_counts=True
        )
        corners = (centres[:, None] + _CORNERS).ravel()
        owners = np.repeat(np.arange(len(centres)), len(_CORNERS))
        return pd.DataFrame(
            {
                "x": corners.real * width,
                "y": corners.imag * height,
                "count": counts[owners],
                "group": [f"{data['group'].iloc[0]}-{owner}" for owner in owners],
            }
        )


def _nearest(at: np.ndarray) -> np.ndarray:
    return np.rint(at.real) + 2j * _ROW * np.rint(at.imag / (2 * _ROW))


class geom_hex(p9.geom_polygon):
    """Draws `stat_bin_hex`.

    >>> from plotnine import aes, ggplot
    >>> plot(ggplot(data("faithful"), aes("eruptions", "waiting")) + geom_hex(bins=10))
    """

    DEFAULT_PARAMS = p9.geom_polygon.DEFAULT_PARAMS | {"stat": "bin_hex"}
