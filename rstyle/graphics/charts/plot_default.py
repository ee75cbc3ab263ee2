"""The plot of y against x, on which most other charts are built."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from rstyle.errors import RError
from rstyle.formulas.notation import is_formula
from rstyle.graphics.elements.axis import axis, box, date_axis
from rstyle.graphics.elements.lines import check_type, draw_series
from rstyle.graphics.elements.plot_window import limits, start_panel
from rstyle.graphics.elements.title import add_titles
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.panel import Panel, current_panel
from rstyle.graphics.page.settings import RECYCLED, inline_parameters
from rstyle.graphics.page.style import Style
from rstyle.smoothing.xy_coords import XY
from rstyle.typing import NumberLike, VectorLike

P = ParamSpec("P")
T = TypeVar("T")

_OF_DATA = RECYCLED - {"font"}


def plot_xy(
    xy: XY,
    type: str | None = "p",
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    log: str = "",
    main: LabelLike | None = None,
    sub: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    *,
    axes: bool = True,
    panel_first: Callable[[], object] | None = None,
    panel_last: Callable[[], object] | None = None,
    frame_plot: bool | None = None,
    asp: NumberLike | None = None,
    labels: bool = True,
    **pars: Any,
) -> Panel:
    """R's default `plot`."""
    style = Style(**pars)
    type = check_type("p" if type is None else type)
    if not all(hook is None or callable(hook) for hook in (panel_first, panel_last)):
        raise RError("'panel_first' and 'panel_last' must be functions, as in lambda: grid()")
    style.pens()  # A bad colour or line type is refused before a page is started.
    panel = start_panel(limits(xlim, xy.x, "x", log), limits(ylim, xy.y, "y", log), style, log, asp)
    if panel_first is not None:
        panel_first()
    draw_series(panel, xy.x, xy.y, type, style)
    if panel_last is not None:
        panel_last()
    if axes:
        date_axis(1, xy.dates, labels=labels, **for_frame(pars))
        axis(2, labels=labels, **for_frame(pars))
    if axes if frame_plot is None else frame_plot:
        box(**for_frame(pars))
    annotate(style, main, sub, xy.xlab if xlab is None else xlab, xy.ylab if ylab is None else ylab)
    return panel


def data_after_formula(chart: Callable[P, T]) -> Callable[P, T]:
    """Decorates a chart whose second argument is `data` if its first is a formula, as in R."""

    @functools.wraps(chart)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        untyped: Callable[..., T] = chart
        if len(args) < 2 or not is_formula(args[0]):
            return chart(*args, **kwargs)
        if len(args) > 2 or "data" in kwargs:
            raise RError("after a formula and its data, give the other arguments by name")
        return untyped(args[0], data=args[1], **kwargs)

    return call


def for_frame(pars: dict[str, Any], *shared: str) -> dict[str, Any]:
    """A chart's parameters for its axes and box: not those of its data, apart from the `shared`."""
    return {name: value for name, value in pars.items() if name not in _OF_DATA or name in shared}


def with_defaults(pars: dict[str, Any], **defaults: Any) -> dict[str, Any]:
    """The user's arguments, and a chart's own choices for those that are not given."""
    return defaults | pars


def refuse_unknown(pars: dict[str, Any], drawer: Callable[..., object]) -> None:
    """Check the arguments for a function that will not be called, as under `plot=False`."""
    known = inspect.signature(drawer).parameters
    inline_parameters({name: value for name, value in pars.items() if name not in known})


def annotate(
    style: Style,
    main: LabelLike | None,
    sub: LabelLike | None,
    xlab: LabelLike | None,
    ylab: LabelLike | None,
) -> None:
    """A chart's titles, unless the parameter `ann` is off."""
    if style["ann"]:
        add_titles(current_panel(), style, main, sub, xlab, ylab)
