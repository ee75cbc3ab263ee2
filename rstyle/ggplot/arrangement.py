"""A grid of plots, and how it is drawn."""

import io
from dataclasses import dataclass

import numpy as np
import plotnine as p9
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from plotnine.composition import Beside, Stack, plot_spacer

from rstyle.ggplot.drawing import drawn, prepared
from rstyle.ggplot.plot_matrix import PlotMatrix
from rstyle.ggplot.unported import Unported
from rstyle.graphics.labels import content

_TITLE_INCHES = 0.35
_LEAST_DPI = 150
# Each margin's title: its place as shares of the page, and its angle.
_TITLES = {
    "top": (0.5, 0.99, 0),
    "bottom": (0.5, 0.04, 0),
    "left": (0.01, 0.5, 90),
    "right": (0.99, 0.5, -90),
}


@dataclass(frozen=True, eq=False)
class Arrangement:
    """`cells` has the place in `plots` of what each cell shows. Any later place is blank."""

    plots: list["Picture | None"]
    cells: np.ndarray
    heights: np.ndarray
    widths: np.ndarray
    titles: dict[str, str]


Drawable = p9.ggplot | Arrangement | PlotMatrix
Picture = Drawable | Unported


def figure_of(picture: Drawable, inches: tuple[float, float], dpi: float) -> Figure:
    """A page of this size."""
    if isinstance(picture, p9.ggplot):
        return drawn(prepared(picture, inches, dpi))
    if isinstance(picture, PlotMatrix):
        return picture.figure(inches, dpi)
    figure = (_composed if _is_regular(picture) else _pasted)(picture, inches, dpi)
    for side, title in picture.titles.items():
        x, y, angle = _TITLES[side]
        text = figure.text(x, y, "", ha="center", va="top", rotation=angle, rotation_mode="anchor")
        text.set(**content(title))
    return figure


def _is_regular(grid: Arrangement) -> bool:
    """Whether plotnine can lay it out: it gives every plot one cell, and every cell one size."""
    is_even = np.ptp(grid.widths) == np.ptp(grid.heights) == 0
    is_flat = not any(isinstance(plot, Arrangement | PlotMatrix) for plot in grid.plots)
    return is_even and is_flat and (grid.cells.ravel() == np.arange(grid.cells.size)).all()


def _composed(grid: Arrangement, inches: tuple[float, float], dpi: float) -> Figure:
    rows, columns = grid.cells.shape

    def cell(i: int, j: int) -> p9.ggplot:
        plot = dict(enumerate(grid.plots)).get(i * columns + j)
        if not isinstance(plot, p9.ggplot):
            return plot_spacer() + p9.theme(figure_size=inches, dpi=dpi)
        edges = {"top": i == 0, "bottom": i == rows - 1, "left": j == 0, "right": j == columns - 1}
        room = {f"plot_margin_{x}": _TITLE_INCHES / inches[0] for x in grid.titles if edges[x]}
        return prepared(plot + p9.theme(**room), inches, dpi)

    return drawn(Stack([Beside([cell(i, j) for j in range(columns)]) for i in range(rows)]))


def _pasted(grid: Arrangement, inches: tuple[float, float], dpi: float) -> Figure:
    """Each plot is drawn on a page of its cells' size, and that goes in as an image."""
    top, bottom, left, right = (_TITLE_INCHES * (side in grid.titles) for side in _TITLES)
    across = _edges(grid.widths, left, inches[0] - right)
    down = _edges(grid.heights, inches[1] - top, bottom)
    page = Figure(inches, dpi)
    for place, plot in enumerate(grid.plots):
        i, j = np.nonzero(grid.cells == place)
        if len(i) and isinstance(plot, Drawable):
            x, y = across[j.min()], down[i.max() + 1]
            size = across[j.max() + 1] - x, down[i.min()] - y
            paste(plot, page, tuple(np.divide([x, y, *size], [*inches, *inches])))
    return page


def paste(plot: Drawable, page: Figure, box: tuple[float, float, float, float]) -> None:
    """Put a plot's image at this left and bottom, with this width and height, as shares."""
    size = tuple(page.get_size_inches() * box[2:])
    figure, image = figure_of(plot, size, max(page.dpi, _LEAST_DPI)), io.BytesIO()
    figure.savefig(image, format="png", dpi="figure")
    image.seek(0)
    axes = page.add_axes(box)
    axes.imshow(plt.imread(image), aspect="auto")
    axes.set_axis_off()


def _edges(sizes: np.ndarray, first: float, last: float) -> np.ndarray:
    return first + (last - first) * np.append(0, np.cumsum(sizes)) / sizes.sum()
