"""Plots of survival curves."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import doubles, flag, number
from rstyle.errors import match_arg
from rstyle.generics import plot
from rstyle.graphics import lines, points
from rstyle.models.survival.curves_result import SurvivalCurves
from rstyle.objects import Vector, as_vector
from rstyle.typing import NumberLike, VectorLike

Scale = str | Callable[[Vector], VectorLike]

_SCALES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    **dict.fromkeys(["S", "surv", "identity", "log"], lambda surv: surv),
    **dict.fromkeys(["event", "F"], lambda surv: 1 - surv),
    **dict.fromkeys(["pct", "logpct"], lambda surv: 100 * surv),
    "cumhaz": lambda surv: -np.log(surv),
    "cloglog": lambda surv: np.log(-np.log(surv)),
}
_LOG_AXES = {"log": "y", "logpct": "y", "cloglog": "x"}


class _Steps(NamedTuple):
    """One curve as it is drawn: itself, then any limits, and the points that are marked on it."""

    time: np.ndarray
    heights: list[np.ndarray]
    marks: tuple[np.ndarray, np.ndarray]


@plot.register
def _plot(
    x: SurvivalCurves,
    conf_int: bool | None = None,
    mark_time: bool | VectorLike = False,
    pch: VectorLike = 3,
    col: VectorLike = 1,
    lty: VectorLike = 1,
    lwd: VectorLike = 1,
    cex: float = 1,
    log: bool | str = False,
    xscale: NumberLike = 1,
    yscale: NumberLike = 1,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    xmax: NumberLike | None = None,
    fun: Scale | None = None,
    xlab: str = "",
    ylab: str = "",
    *,
    cumhaz: bool = False,
    **graphical: Any,
) -> None:
    """Step curves.

    conf_int : bool, optional
        Whether to draw the limits, dashed: by default, if there is one curve.
    mark_time : bool or vector
        Whether to mark the times of censoring, or the times to mark.
    xscale, yscale : float
        What to divide times by, and what to multiply heights by.
    fun : {"event", "cumhaz", "cloglog", "log", "pct"} or function, optional
        What to draw in place of survival. `cumhaz=True` is the same as "cumhaz".
    """
    fun = "cumhaz" if flag(cumhaz, "cumhaz") else _matched(fun)
    axes = log if isinstance(log, str) else "y" * flag(log, "log")
    axes = axes or (_LOG_AXES.get(fun, "") if isinstance(fun, str) else "")
    limits = x.is_single if conf_int is None else flag(conf_int, "conf_int")
    xscale, yscale = number(xscale, "xscale"), number(yscale, "yscale")
    if xmax is None and xlim is not None:
        xmax = doubles(xlim, "xlim").max()
    curves = list(_steps(x, limits, mark_time, fun, xmax, xscale, yscale))
    across = _span(np.hstack([each.time for each in curves]), "x" in axes)
    up = _span(np.hstack([height for each in curves for height in each.heights]), "y" in axes)
    if "y" not in axes and fun != "cloglog":
        up[0] = min(up[0], 0)
    across = across if xlim is None else doubles(xlim, "xlim") / xscale
    up = up if ylim is None else doubles(ylim, "ylim") * yscale
    plot(across, up, type="n", xlim=across, ylim=up, log=axes, xlab=xlab, ylab=ylab, **graphical)
    _draw(curves, axes, pch=pch, col=col, lty=lty, lwd=lwd, cex=cex)


@lines.register
def _lines(
    x: SurvivalCurves,
    *,
    pch: VectorLike = 3,
    col: VectorLike = 1,
    lty: VectorLike = 1,
    lwd: VectorLike = 1,
    cex: float = 1,
    mark_time: bool | VectorLike = False,
    xmax: NumberLike | None = None,
    fun: Scale | None = None,
    conf_int: bool | None = None,
    cumhaz: bool = False,
    xscale: NumberLike = 1,
    yscale: NumberLike = 1,
) -> None:
    """Add step curves to a plot. Give the same `fun`, `xscale` and `yscale` as it had."""
    fun = "cumhaz" if flag(cumhaz, "cumhaz") else _matched(fun)
    limits = x.is_single if conf_int is None else flag(conf_int, "conf_int")
    scales = number(xscale, "xscale"), number(yscale, "yscale")
    curves = list(_steps(x, limits, mark_time, fun, xmax, *scales))
    _draw(curves, "", pch=pch, col=col, lty=lty, lwd=lwd, cex=cex)


def cycled(values: VectorLike, length: int) -> list[Any]:
    """A graphical parameter, with a value for each of `length` things."""
    return np.resize(np.array(as_vector(values).tolist(), dtype=object), length).tolist()


def _matched(fun: Scale | None) -> Scale:
    return fun if callable(fun) else match_arg(fun or "S", list(_SCALES), "fun")


def _span(values: np.ndarray, is_log: bool) -> np.ndarray:
    shown = values[np.isfinite(values) & ((values > 0) | (not is_log))]
    return np.array([shown.min(), shown.max()]) if len(shown) else np.ones(2)


def _steps(
    x: SurvivalCurves,
    with_limits: bool,
    mark_time: bool | VectorLike,
    fun: Scale,
    xmax: NumberLike | None,
    xscale: float,
    yscale: float,
) -> Iterator[_Steps]:
    end = np.inf if xmax is None else number(xmax, "xmax")
    names = ["surv", "lower", "upper"] if with_limits and x.has_limits else ["surv"]
    for whole in x.singles():
        curve = whole.at(np.unique(np.minimum(np.append(x.t0, whole.time), end)), summed=False)
        found = {name: values[:, 0] for name, values in curve.estimates.items()}
        with np.errstate(all="ignore"):
            if callable(fun):
                heights = [doubles(fun(Vector(found[name])), "fun") for name in names]
            else:
                heights = [_SCALES[fun](found[name]) for name in names]
        heights = [found["cumhaz"], *heights[1:]] if fun == "cumhaz" else heights
        time, heights = np.append(x.t0, curve.time), [np.append(each[0], each) for each in heights]
        if isinstance(mark_time, bool):
            marked = curve.time[(curve.n_censor > 0) & mark_time]
        else:
            marked = doubles(mark_time, "mark_time")
            marked = marked[(marked >= x.t0) & (marked <= time[-1])]
        # A mark at the time of an event goes halfway down its step.
        sides = [np.searchsorted(time[1:], marked, side) for side in ("left", "right")]
        marks = marked / xscale, heights[0][sides].mean(axis=0) * yscale
        yield _Steps(time / xscale, [each * yscale for each in heights], marks)


def _draw(
    curves: list[_Steps], log_axes: str, *, pch: VectorLike, cex: float, **styles: VectorLike
) -> None:
    """A style has a value for each curve, or one for each curve and each of its limits."""
    count, each = len(curves), len(curves[0].heights)
    by_line = {
        name: cycled(values, count * each)
        if len(as_vector(values)) >= count * each
        else [value for value in cycled(values, count) for _ in range(each)]
        for name, values in styles.items()
    }
    dashed_limits = len(as_vector(styles["lty"])) == 1
    for i, (curve, symbol) in enumerate(zip(curves, cycled(pch, count))):
        for j, height in enumerate(curve.heights):
            style = {name: values[i * each + j] for name, values in by_line.items()}
            style |= {"lty": 2} if j and dashed_limits else {}
            shown = np.isfinite(height) & ((curve.time > 0) | ("x" not in log_axes))
            shown &= (height > 0) | ("y" not in log_axes)
            lines(curve.time[shown], height[shown], type="s", **style)
        if len(curve.marks[0]):
            points(*curve.marks, pch=symbol, cex=cex, col=by_line["col"][i * each])
