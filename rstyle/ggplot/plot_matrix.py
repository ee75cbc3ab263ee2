"""A panel for each pair of columns, drawn on one figure, since plotnine is slow with so many."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cbook import boxplot_stats
from matplotlib.figure import Figure
from mizani.palettes import hue_pal
from plotnine.labels import labs
from scipy import stats

from rstyle.errors import warn
from rstyle.smoothing.density import density
from rstyle.smoothing.lowess import lowess

_GREY = "#333333"
_STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: "."}


@dataclass(frozen=True)
class Group:
    """The rows of one colour, where both of a panel's columns are known."""

    name: str
    colour: str
    x: pd.Series
    y: pd.Series


Panel = Callable[[Axes, list[Group]], None]


@dataclass(frozen=True, eq=False)
class PlotMatrix:
    """`columns` are numbers or categories. `styles` names the panel for numbers in each part."""

    columns: pd.DataFrame
    groups: pd.Categorical | None
    styles: dict[str, str]
    title: str = ""

    def __add__(self, part: object) -> Self:
        if isinstance(part, labs) and part.title:
            return replace(self, title=part.title)
        warn("a matrix of plots takes only a title, so it is drawn without this part")
        return self

    def figure(self, inches: tuple[float, float], dpi: float) -> Figure:
        """A page of this size."""
        page, size = Figure(inches, dpi), self.columns.shape[1]
        margins = {"left": 0.08, "right": 0.95, "bottom": 0.06, "top": 0.9 if self.title else 0.95}
        grid = page.add_gridspec(size, size, wspace=0.06, hspace=0.06, **margins)
        page.suptitle(self.title, x=0.08, ha="left", parse_math=False)
        for i, j in np.ndindex(size, size):
            axes = page.add_subplot(grid[i, j], facecolor="#EBEBEB")
            self._panel(i, j)(axes, list(self._groups(i, j)))
            self._label(axes, i, j)
        return page

    def _groups(self, i: int, j: int) -> Iterator[Group]:
        x, y = self.columns.iloc[:, j], self.columns.iloc[:, i]
        known = (x.notna() & y.notna()).to_numpy()
        if self.groups is None:
            yield Group("", _GREY, x[known], y[known])
            return
        names = self.groups.categories
        for name, colour in zip(names, hue_pal()(len(names))):
            rows = known & (self.groups == name)
            yield Group(name, colour, x[rows], y[rows])

    def _panel(self, i: int, j: int) -> Panel:
        style = self.styles["diag" if i == j else "upper" if i < j else "lower"]
        discrete = sum(_is_discrete(self.columns.iloc[:, k]) for k in (i, j))
        if style == "blank" or not discrete:
            return PANELS[style]
        return _bars if i == j else _counts if discrete == 2 else _boxes

    def _label(self, axes: Axes, i: int, j: int) -> None:
        """The columns' names go along the top and the right, and their scales opposite."""
        names, last = self.columns.columns, self.columns.shape[1] - 1
        size = min(9, 70 / len(names))
        axes.spines[:].set_visible(False)
        axes.tick_params(labelsize=min(7, 50 / len(names)), length=2)
        if i < last:
            axes.set_xticks([])
        if j > 0 or i == 0:
            axes.set_yticks([])
        if i == 0:
            axes.set_title(names[j], size=size, parse_math=False)
        if j == last:
            name = axes.text(1.04, 0.5, names[i], size=size, parse_math=False)
            name.set(transform=axes.transAxes, rotation=-90, va="center")


def _is_discrete(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype)


def _blank(axes: Axes, groups: list[Group]) -> None:
    axes.set_axis_off()


def _points(axes: Axes, groups: list[Group]) -> None:
    for each in groups:
        axes.plot(each.x, each.y, ".", color=each.colour, markersize=3)


def _line(axes: Axes, groups: list[Group]) -> None:
    _points(axes, groups)
    for each in _varying(groups):
        ends = [each.x.min(), each.x.max()]
        fitted = np.polyval(np.polyfit(each.x, each.y, 1), ends)
        axes.plot(ends, fitted, color=each.colour, linewidth=1)


def _curve(axes: Axes, groups: list[Group]) -> None:
    _points(axes, groups)
    for each in _varying(groups):
        smooth = lowess(each.x.to_numpy(), each.y.to_numpy())
        axes.plot(smooth.x.values, smooth.y.values, color=each.colour, linewidth=1)


def _contours(axes: Axes, groups: list[Group]) -> None:
    for each in _varying(groups):
        x, y = np.meshgrid(*(np.linspace(v.min(), v.max(), 40) for v in (each.x, each.y)))
        if abs(each.x.corr(each.y)) < 1 - 1e-8:
            heights = stats.gaussian_kde([each.x, each.y])([x.ravel(), y.ravel()])
            axes.contour(x, y, heights.reshape(x.shape), colors=each.colour, linewidths=0.6)


def _correlations(axes: Axes, groups: list[Group]) -> None:
    x, y = (pd.concat([getattr(each, side) for each in groups]) for side in "xy")
    lines = [Group("Corr", _GREY, x, y), *(each for each in groups if each.name)]
    letters = max(len(each.name) for each in lines) + len(": -0.000***")
    size = min(9, 120 * axes.bbox.width / axes.figure.dpi / letters)
    for place, each in enumerate(lines, start=1):
        height, text = 1 - place / (len(lines) + 1), f"{each.name}: {_correlation(each)}"
        line = axes.text(0.5, height, text, ha="center", va="center", parse_math=False)
        line.set(color=each.colour, size=size)


def _correlation(group: Group) -> str:
    if not _varying([group]):
        return "NA"
    r, p = stats.pearsonr(group.x, group.y)
    return f"{r:.3f}" + next((stars for level, stars in _STARS.items() if p < level), "")


def _varying(groups: list[Group]) -> list[Group]:
    return [each for each in groups if each.x.nunique() > 1 and each.y.nunique() > 1]


def _densities(axes: Axes, groups: list[Group]) -> None:
    for each in _varying(groups):
        curve = density(each.x.to_numpy(), cut=0)
        axes.plot(curve.x.values, curve.y.values, color=each.colour, linewidth=1)


def _histograms(axes: Axes, groups: list[Group]) -> None:
    colours = [each.colour for each in groups]
    axes.hist([each.x for each in groups], bins=30, stacked=True, color=colours)


def _bars(axes: Axes, groups: list[Group]) -> None:
    levels = groups[0].x.cat.categories
    below = np.zeros(len(levels))
    for each in groups:
        heights = each.x.value_counts(sort=False).to_numpy()
        axes.bar(range(len(levels)), heights, bottom=below, color=each.colour)
        below = below + heights
    axes.set_xticks(range(len(levels)), levels, parse_math=False)


def _counts(axes: Axes, groups: list[Group]) -> None:
    x, y = (pd.concat([getattr(each, side) for each in groups]) for side in "xy")
    table = pd.crosstab(y.to_numpy(), x.to_numpy(), dropna=False)
    table = table.reindex(index=y.cat.categories, columns=x.cat.categories, fill_value=0)
    axes.imshow(table, cmap="Greys", vmin=0, aspect="auto", origin="lower")
    axes.set_xticks(range(table.shape[1]), table.columns, parse_math=False)
    axes.set_yticks(range(table.shape[0]), table.index, parse_math=False)


def _boxes(axes: Axes, groups: list[Group]) -> None:
    is_upright = _is_discrete(groups[0].x)
    for each in groups:
        labels, numbers = (each.x, each.y) if is_upright else (each.y, each.x)
        levels = labels.cat.categories
        for place, level in enumerate(levels):
            (box,) = boxplot_stats(numbers[labels == level].to_numpy())
            _box(axes, box, place, each.colour, is_upright)
    (axes.xaxis if is_upright else axes.yaxis).set_ticks(
        range(len(levels)), levels, parse_math=False
    )


def _box(axes: Axes, box: dict, place: int, colour: str, is_upright: bool) -> None:
    low, high, middle = box["q1"], box["q3"], box["med"]
    strokes = [
        ([-1, 1, 1, -1, -1], [low, low, high, high, low], "-"),
        ([-1, 1], [middle, middle], "-"),
        ([0, 0, 0, 0, 0], [box["whislo"], low, np.nan, high, box["whishi"]], "-"),
        ([0] * len(box["fliers"]), box["fliers"], "."),
    ]
    for sides, values, style in strokes:
        points = place + 0.35 * np.array(sides), values
        axes.plot(
            *points[:: 1 if is_upright else -1], style, color=colour, linewidth=0.8, markersize=2
        )


PANELS: dict[str, Panel] = {
    "barDiag": _histograms,
    "blank": _blank,
    "cor": _correlations,
    "density": _contours,
    "densityDiag": _densities,
    "points": _points,
    "smooth": _line,
    "smooth_lm": _line,
    "smooth_loess": _curve,
}
"""The panels for numbers, by GGally's names."""
