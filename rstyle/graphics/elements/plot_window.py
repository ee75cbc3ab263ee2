"""Starting a panel and giving it coordinates."""

from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError, warn
from rstyle.graphics.page.panel import Panel, current_panel, new_panel
from rstyle.graphics.page.style import Style
from rstyle.smoothing.xy_coords import positions
from rstyle.typing import NumberLike, VectorLike

_MARGIN = 0.04


def plot_new() -> None:
    """Start an empty panel.

    >>> plot_new()
    >>> par("usr")
    [1] -0.04  1.04 -0.04  1.04
    """
    new_panel()


def plot_window(
    xlim: VectorLike, ylim: VectorLike, log: str = "", asp: NumberLike | None = None, **pars: Any
) -> None:
    """Set the current panel's coordinates. `asp` is the length of a y unit in x units.

    Parameters
    ----------
    xlim, ylim : two numbers
        The limits of the axes.
    log : {"", "x", "y", "xy"}
        Which axes are logarithmic.
    asp : float
        The length of a y unit, in x units.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot_new()
    >>> plot_window(c(0, 10), c(0, 100), yaxs="i")
    >>> par("usr")
    [1]  -0.4  10.4   0.0 100.0
    """
    _set_window(current_panel(), _spans(xlim, ylim, log), log, asp, Style(**pars))


def start_panel(
    xlim: object, ylim: object, style: Style, log: str = "", asp: object = None
) -> Panel:
    """A new panel with these coordinates. Limits that are refused start none."""
    spans = _spans(xlim, ylim, log)
    panel = new_panel()
    _set_window(panel, spans, log, asp, style)
    return panel


def limits(given: VectorLike | None, values: np.ndarray, name: str, log: str = "") -> VectorLike:
    """The limits given for the axis "x" or "y", or else the range of the values it can show."""
    shown = values[np.isfinite(values)]
    if name in _checked_log(log) and (omitted := int((shown <= 0).sum())):
        warn(f"{omitted} {name} value{'s' * (omitted > 1)} <= 0 omitted from logarithmic plot")
        shown = shown[shown > 0]
    if given is not None:
        return given
    if not len(shown):
        raise RError(f"need finite '{name}lim' values: '{name}' has none to take them from")
    return shown.min(), shown.max()


def _checked_log(log: str) -> str:
    if log not in ("", "x", "y", "xy", "yx"):
        raise RError(f'\'log\' must be "x", "y", "xy" or "", not {log!r}')
    return log


def _spans(xlim: object, ylim: object, log: str) -> np.ndarray:
    """A row of limits for each dimension, in powers of ten where it is logarithmic."""
    spans = []
    for name, given in zip("xy", (xlim, ylim)):
        ends = positions(given, f"{name}lim")
        if len(ends) != 2 or not np.isfinite(ends).all():
            raise RError(f"need finite '{name}lim' values, and two of them")
        if name in _checked_log(log):
            if ends.min() <= 0:
                raise RError(f"a logarithmic axis must have positive limits; see '{name}lim'")
            ends = np.log10(ends)
        size = np.abs(ends).max()
        if size > (280 if name in log else 1e300):
            raise RError(f"'{name}lim' is too near the largest or smallest number to be drawn")
        if np.ptp(ends) <= 16 * np.finfo(float).eps * size:
            ends += np.array([-1, 1]) * (size * (0.01 if np.ptp(ends) else 0.4) or 1)
        spans.append(ends)
    return np.array(spans)


def window_ends(span: object) -> np.ndarray:
    """The edges of a panel whose plain axis has these limits."""
    return _widened(_spans(span, span, "")[0])


def _widened(ends: np.ndarray) -> np.ndarray:
    return ends + np.diff(ends) * [-_MARGIN, _MARGIN]


def _set_window(panel: Panel, spans: np.ndarray, log: str, asp: object, style: Style) -> None:
    if asp is not None and not log and not np.isnan(positions(asp, "asp")).all():
        room = panel.inches / [1, number(asp, "asp")]
        lengths = np.diff(spans).ravel()
        spare = np.sign(lengths) * (np.abs(lengths) / room).max() * room - lengths
        spans = spans + np.outer(spare, [-0.5, 0.5])
    for dimension, (name, ends) in enumerate(zip("xy", spans)):
        ends = _widened(ends) if style[f"{name}axs"] == "r" else ends
        panel.set_limits(dimension, 10**ends if name in log else ends)
        if (name in log) != panel.is_log(dimension):
            scale = {"value": "log", "nonpositive": "mask"} if name in log else {"value": "linear"}
            getattr(panel.axes, f"set_{name}scale")(**scale)
            mpl_axis = getattr(panel.axes, f"{name}axis")
            mpl_axis.set_ticks([])
            mpl_axis.set_ticks([], minor=True)
