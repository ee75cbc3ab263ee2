"""Polar coordinates, for pie charts."""

from dataclasses import replace
from typing import cast

import numpy as np
import pandas as pd
import plotnine as p9
from plotnine.iapi import labels_view, panel_ranges, panel_view
from plotnine.scales.scale import scale

from rstyle.errors import match_arg

_RADIUS = 0.4
_Range = tuple[float, float]


class coord_polar(p9.coord_cartesian):
    """Bends the axis `theta` round a circle, from `start` radians past twelve o'clock.

    A `direction` of -1 goes anticlockwise. The axes have no ticks.

    >>> from plotnine import aes, geom_bar, ggplot
    >>> plot(ggplot(data("iris"), aes(1, fill="Species")) + geom_bar() + coord_polar("y"))
    """

    is_linear = False

    def __init__(self, theta: str = "x", start: float = 0, direction: int = 1) -> None:
        super().__init__(expand=False)
        self.theta = match_arg(theta, ["x", "y"], "theta")
        self.start, self.direction = start, direction

    def setup_panel_params(self, scale_x: scale, scale_y: scale) -> panel_view:
        """The panel is a unit square, and its views keep the data's ranges as their limits."""
        flat = super().setup_panel_params(scale_x, scale_y)
        return panel_view(
            *(
                replace(
                    view, limits=view.range, range=(0, 1), breaks=[], minor_breaks=[], labels=[]
                )
                for view in (flat.x, flat.y)
            )
        )

    def backtransform_range(self, panel_params: panel_view) -> panel_ranges:
        return panel_ranges(
            *(cast(_Range, view.limits) for view in (panel_params.x, panel_params.y))
        )

    def transform(
        self, data: pd.DataFrame, panel_params: panel_view, munch: bool = False
    ) -> pd.DataFrame:
        data = self.munch(data, panel_params) if munch else data
        if "x" not in data or "y" not in data:
            return data
        turn, reach = self._shares(data["x"], data["y"], panel_params)
        angle = self.direction * (self.start + 2 * np.pi * turn)
        radius = _RADIUS * reach
        return data.assign(x=0.5 + radius * np.sin(angle), y=0.5 + radius * np.cos(angle))

    def distance(self, x: pd.Series, y: pd.Series, panel_params: panel_view) -> np.ndarray:
        turn, reach = self._shares(x, y, panel_params)
        return np.hypot(np.pi * np.diff(turn), np.diff(reach))

    def aspect(self, panel_params: panel_view) -> float:
        return 1

    def labels(self, cur_labels: labels_view) -> labels_view:
        if self.theta == "y":
            cur_labels.x, cur_labels.y = cur_labels.y, cur_labels.x
        return cur_labels

    def _shares(self, x: pd.Series, y: pd.Series, view: panel_view) -> list[np.ndarray]:
        """How far round, and how far out, each point is."""
        ranges = self.backtransform_range(view)
        shares = [
            np.interp(np.asarray(at), ends, (0, 1)) for at, ends in ((x, ranges.x), (y, ranges.y))
        ]
        return shares if self.theta == "x" else shares[::-1]
