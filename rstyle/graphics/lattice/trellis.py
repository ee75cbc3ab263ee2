"""A page of panels with common scales, each under the levels that it shows."""

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import as_elements, counts, doubles, number
from rstyle.errors import RError
from rstyle.generics import plot, text
from rstyle.graphics.elements.axis import axis, box
from rstyle.graphics.elements.legend import legend
from rstyle.graphics.elements.plot_window import plot_new, plot_window
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.elements.text import strwidth
from rstyle.graphics.elements.title import mtext
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.lattice.cases import Cases, Variable
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.par import layout as divide_page
from rstyle.graphics.page.par import par
from rstyle.graphics.page.style import Style, nth, recyclable
from rstyle.objects import RList, report
from rstyle.objects.protocol import Reported
from rstyle.typing import ListLike, VectorLike

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#F0E442", "#CC79A7")
FILLS = ("#94C6FF", "#FFD6AD", "#76E3B8", "#FFBBA9", "#BCE1FF", "#FFF691", "#FFC1E1")
_TICK_SIZE, _STRIP_LINES = 0.8, 1.2


class Trellis(Reported):
    """A lattice plot. As in R, it is drawn when it is printed."""

    r_class = "trellis"

    def __init__(self, draw: Callable[[], None]) -> None:
        self.draw = draw


@plot.register
def _plot(x: Trellis) -> None:
    """Draw a lattice plot, as printing it does."""
    with _own_page():
        x.draw()


@report.register
def _report(x: Trellis, digits: int | None = None) -> str:
    _plot(x)
    return ""


@contextlib.contextmanager
def _own_page() -> Iterator[None]:
    before = par("mfrow", "cex", "mar", "oma")
    try:
        yield
    finally:
        par(before)


class Content(NamedTuple):
    """One panel: how to draw it, and the values that its axes must reach."""

    draw: Callable[[], None]
    x: np.ndarray
    y: np.ndarray


class Marks:
    """The graphical parameters of each group: the user's, or else lattice's."""

    def __init__(self, cases: Cases, pars: dict[str, Any], **usual: object) -> None:
        Style(**pars)
        self.is_grouped, self.given = cases.groups is not None, pars
        self.usual = {"col": COLOURS} | usual

    def of(self, group: int) -> dict[str, Any]:
        """Without groups, the user's values are recycled over the points."""
        chosen = self.usual | self.given if self.is_grouped else self.usual
        own = {name: nth(recyclable(value, name), group) for name, value in chosen.items()}
        return own if self.is_grouped else own | self.given


class _Scale(NamedTuple):
    is_free: bool
    las: int
    cex: float


def trellis(
    cases: Cases,
    content: Callable[[np.ndarray, Marks], Content],
    axes: tuple[Variable, Variable],
    key: Mapping[str, object],
    *,
    auto_key: bool | ListLike = False,
    layout: VectorLike | None = None,
    as_table: bool = False,
    scales: ListLike | None = None,
    main: LabelLike | None = None,
    sub: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    **pars: Any,
) -> Trellis:
    """`content` makes a panel from some rows. `key` has the marks' defaults, which a key shows."""
    marks, panels = Marks(cases, pars, **key), list(cases.panels())
    columns, rows = _shape(cases, len(panels), layout)
    settings = [_scale(scales, name) for name in "xy"]
    groups = cases.groups.levels if cases.groups and auto_key is not False else None

    def draw() -> None:
        contents = [content(chosen, marks) for _, chosen in panels]
        places = np.arange(1, rows * columns + 1).reshape(rows, columns)
        divide_page(places if as_table else places[::-1])
        par(cex=1 if rows * columns <= 9 else 0.7)
        below, left = (_room(each, setting, side) for side, each, setting in _sides(axes, settings))
        own = [room * setting.is_free for room, setting in zip((below, left), settings)]
        right = 1.5 if groups is None else key_lines(groups)
        outer = (
            below - own[0] + 2 + (sub is not None),
            left - own[1] + 2,
            1 + 2 * (main is not None),
        )
        par(oma=(*outer, right), mar=(*own, _STRIP_LINES * len(cases.given), 0))
        for i, ((headings, _), panel) in enumerate(zip(panels, contents)):
            plot_new()
            across, up = (
                _limits(axes[k], [panel] if settings[k].is_free else contents, k, given)
                for k, given in enumerate((xlim, ylim))
            )
            plot_window(across, up)
            panel.draw()
            box()
            _draw_strips(headings)
            is_outermost = i + columns >= len(panels) if as_table else i < columns, i % columns == 0
            for (side, each, setting), is_shown in zip(_sides(axes, settings), is_outermost):
                if is_shown or setting.is_free:
                    _draw_axis(side, each, setting)
        mtext(axes[0].label if xlab is None else xlab, 1, below - own[0] + 0.5, outer=True)
        mtext(axes[1].label if ylab is None else ylab, 2, left - own[1] + 0.5, outer=True)
        mtext(as_texts(sub), 1, outer[0] - 1.2, outer=True, font=2)
        mtext(as_texts(main), 3, 1, outer=True, font=2, cex=1.2)
        if groups is not None:
            draw_key(groups, [marks.of(group) for group in range(len(groups))])

    return Trellis(draw)


def _sides(
    axes: tuple[Variable, Variable], settings: list[_Scale]
) -> Iterator[tuple[int, Variable, _Scale]]:
    return zip((1, 2), axes, settings)


def _shape(cases: Cases, panels: int, layout: VectorLike | None) -> tuple[int, int]:
    """The columns and the rows. More panels than fit in a `layout` get more rows."""
    if layout is not None:
        columns = max(1, counts(layout, "layout")[0])
    elif len(cases.given) > 1:
        columns = len(np.unique(cases.given[0].values[cases.is_kept]))
    else:
        columns = panels if panels <= 3 else math.ceil(math.sqrt(panels))
    return columns, math.ceil(panels / columns)


def _scale(scales: ListLike | None, name: str) -> _Scale:
    """What `scales` says of both axes, and then of this one."""
    given = dict(as_elements({} if scales is None else scales, "scales").items())
    own = {axis: given.pop(axis, RList()) for axis in "xy"}[name]
    given |= {"relation": own} if isinstance(own, str) else dict(as_elements(own, name).items())
    if unknown := given.keys() - {"relation", "rot", "cex"}:
        raise RError(f"'scales' may have relation, rot and cex, but not {min(unknown)}")
    is_turned = doubles(given.get("rot", 0), "rot")[0] != 0
    size = number(given.get("cex", _TICK_SIZE), "cex")
    return _Scale(given.get("relation", "same") != "same", 3 if is_turned else 1, size)


def _lines(texts: list[str], cex: float = 1) -> float:
    """The width of the longest text, in lines of margin."""
    return float(doubles(strwidth(texts, "inches", cex=cex)).max() / par("csi"))


def _room(variable: Variable, setting: _Scale, side: int) -> float:
    """The lines that an axis's ticks and labels need."""
    if (setting.las == 3) == (side == 2):
        return 2
    return 1.2 + _lines(variable.levels or ["0.000"], setting.cex)


def _limits(
    variable: Variable, contents: list[Content], dimension: int, given: VectorLike | None
) -> VectorLike:
    if given is not None:
        return given
    if variable.levels:
        return 0.5, len(variable.levels) + 0.5
    values = np.concatenate([each.y if dimension else each.x for each in contents])
    return (values.min(), values.max()) if len(values) else (0, 1)


def _draw_axis(side: int, variable: Variable, setting: _Scale) -> None:
    at = np.arange(len(variable.levels)) + 1 if variable.levels else None
    style: dict[str, Any] = {"las": setting.las, "cex_axis": setting.cex, "mgp": (3, 0.6, 0)}
    axis(side, at, variable.levels or True, tick=at is None, tcl=-0.35, **style)


def _draw_strips(headings: list[str]) -> None:
    panel = current_panel()
    (left, right), top = panel.limits(0), panel.limits(1)[1]
    height = _STRIP_LINES * par("csi") * panel.units_per_inch(1)
    for i, heading in enumerate(headings):
        rect(left, top + i * height, right, top + (i + 1) * height, col="gray95", xpd=True)
        text((left + right) / 2, top + (i + 0.5) * height, heading, xpd=True)


def draw_key(groups: list[str], styles: list[dict[str, Any]]) -> None:
    """The marks of each group, in the right margin of the page."""
    shown: dict[str, Any] = {
        name: [each[name] for each in styles] for name in ("col", "pch", "lty") if name in styles[0]
    }
    axes = current_panel().axes
    x, y = (axes.figure.transFigure - axes.transData).transform((1, 0.5))
    legend(x, y, groups, xjust=1, yjust=0.5, bty="n", xpd=True, **shown)


def key_lines(groups: list[str]) -> float:
    """The margin that `draw_key` needs."""
    return 4 + _lines(groups)
