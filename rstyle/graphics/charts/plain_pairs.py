"""`pairs` of many columns with nothing but points in its panels.

matplotlib takes longer to make an Axes than to fill it, so these panels all lie on one, whose
coordinates are inches from the corner of the page.
"""

from typing import Any

import numpy as np

from rstyle.format.numbers import format_numbers
from rstyle.generics import text
from rstyle.graphics.elements.axis import fitting_labels
from rstyle.graphics.elements.lines import as_segments, draw_segments
from rstyle.graphics.elements.plot_window import limits, window_ends
from rstyle.graphics.elements.symbols import draw_symbols
from rstyle.graphics.elements.ticks import axTicks
from rstyle.graphics.elements.title import margin_points
from rstyle.graphics.page.panel import POINTS_PER_INCH, panel_over_regions
from rstyle.graphics.page.style import Style


def draw_plain_pairs(
    columns: list[np.ndarray], sides: list[list[int]], marks: dict[str, Any]
) -> np.ndarray:
    """Fill a page that has a region for each pair, with axes on the `sides` given for each.

    It gives the regions of the diagonal: left, right, bottom and top.
    """
    plain, style, size = Style(), Style(**marks), len(columns)
    ends = [window_ends(limits(None, column, "x")) for column in columns]
    shares = [(column - low) / (high - low) for column, (low, high) in zip(columns, ends)]
    panel, regions = panel_over_regions()
    strokes = []
    for (i, j), region, own_sides in zip(np.ndindex(size, size), regions, sides):
        left, right, bottom, top = region
        if i != j:
            at = left + shares[j] * (right - left), bottom + shares[i] * (top - bottom)
            draw_symbols(panel, *at, style)
        across, up = region[[0, 1, 1, 0, 0]], region[[2, 2, 3, 3, 2]]
        strokes.append(as_segments(across[:-1], up[:-1], across[1:], up[1:]))
        strokes += [_axis(side, region, ends[j if side % 2 else i], plain) for side in own_sides]
    draw_segments(panel, np.concatenate(strokes), plain.but(col=plain["fg"]))
    return regions[:: size + 1]


def _axis(side: int, region: np.ndarray, ends: np.ndarray, style: Style) -> np.ndarray:
    """Write an axis's labels, and give its ticks as segments."""
    turn, outwards = 1 if side % 2 else -1, 1 if side > 2 else -1
    along, edges = region.reshape(2, 2)[::turn]
    values = axTicks(side, usr=ends, log=False).values
    values = values[(ends[0] <= values) & (values <= ends[1])]
    places, edge = np.interp(values, ends, along), edges[int(side > 2)]
    labels = [each.strip() for each in format_numbers(values, 7)]
    gap = margin_points(side, style["mgp"][1], style.line, False) / POINTS_PER_INCH
    text(
        *(places, edge + outwards * gap)[::turn],
        fitting_labels(side, labels, places * POINTS_PER_INCH, style),
        adj=(0.5, 0),
        srt=0 if side % 2 else 90,
        **style.as_text("axis"),
    )
    tip = edge - outwards * style["tcl"] * style.line / POINTS_PER_INCH
    return as_segments(places, edge, places, tip)[..., ::turn]
