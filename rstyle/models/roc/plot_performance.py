"""The picture of ROCR's performance curves."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, flag, number
from rstyle.errors import RError, match_arg
from rstyle.generics import plot, text
from rstyle.graphics import arrows, boxplot, lines, par, points, rainbow, segments
from rstyle.models.evaluation.colour_key import draw_scale
from rstyle.models.roc.performance import Performance
from rstyle.numerics.typing import Floats
from rstyle.objects import Vector, as_vector
from rstyle.typing import NumberLike, VectorLike

_OF_LINES = ("col", "lty", "lwd", "type", "pch", "cex")
_AVERAGED_ALONG = {"vertical": 0, "horizontal": 1, "threshold": 2}
_SPREAD_MARKS = 11


@plot.register
def plot_performance(
    x: Performance,
    *,
    avg: str = "none",
    spread_estimate: str = "none",
    spread_scale: NumberLike = 1,
    show_spread_at: VectorLike | None = None,
    colorize: bool = False,
    colorize_palette: VectorLike | None = None,
    colorkey: bool | None = None,
    print_cutoffs_at: VectorLike | None = None,
    cutoff_label_function: Callable[[Vector], object] = lambda cutoffs: round(cutoffs, 2),
    text_adj: VectorLike | None = None,
    text_cex: NumberLike | None = None,
    text_col: VectorLike | None = None,
    add: bool = False,
    **graphical: Any,
) -> None:
    """The result of `performance` shows a curve for each run, or their average.

    avg, spread_estimate : str
        "vertical", "horizontal" or "threshold"; and "stddev", "stderror" or "boxplot".
    colorize, print_cutoffs_at : bool and vector
        Whether to show the cutoff by colour, and which cutoffs to label.
    add : bool
        Whether to draw on the current panel.
    """
    if not len(x.x_values):
        raise RError(f"{x.y_name!r} is one number, so there is no curve to draw")
    avg = match_arg(avg, ("none", *_AVERAGED_ALONG), "avg")
    spread = match_arg(
        spread_estimate, ("none", "stddev", "stderror", "boxplot"), "spread_estimate"
    )
    colorize = flag(colorize, "colorize")
    if (colorize or print_cutoffs_at is not None or avg == "threshold") and not len(x.alpha_values):
        raise RError("cutoffs can be shown only on a curve of one measure against another")
    if avg == "none" and spread != "none":
        raise RError("'spread_estimate' needs 'avg'")
    runs = [_finite_points(x, run) for run in range(len(x.y_values))]
    curves = runs if avg == "none" else [_aligned(runs, avg).mean(axis=0)]
    pen = {"type": "l"} | {name: graphical.pop(name) for name in _OF_LINES if name in graphical}
    every = np.hstack(curves)
    if not flag(add, "add"):
        xlab, ylab = (
            name if avg in ("none", held) else f"Average {name.lower()}"
            for name, held in ((x.x_name, "vertical"), (x.y_name, "horizontal"))
        )
        plot(
            *(np.hstack(runs) if spread == "boxplot" else every)[:2],
            type="n",
            **{"xlab": xlab, "ylab": ylab, **graphical},
        )
    if spread != "none":
        scale = number(spread_scale, "spread_scale")
        scale /= np.sqrt(len(runs)) if spread == "stderror" else 1
        _draw_spread(runs, avg, show_spread_at, scale, spread == "boxplot")
    if colorize:
        usual = rainbow(256, end=4 / 6).values[::-1]
        palette = usual if colorize_palette is None else as_vector(colorize_palette).values
        edges = np.linspace(every[2].min(), every[2].max(), len(palette) + 1)
        if not add if colorkey is None else flag(colorkey, "colorkey"):
            draw_scale(palette, edges[0], edges[-1])
    for across, up, cutoffs in curves:
        if colorize:
            shades = palette[np.searchsorted(edges[1:-1], (cutoffs[1:] + cutoffs[:-1]) / 2)]
            style = {name: pen[name] for name in ("lty", "lwd") if name in pen}
            segments(across[:-1], up[:-1], across[1:], up[1:], col=shades, **style)
        else:
            lines(across, up, **pen)
        if print_cutoffs_at is not None:
            marked = doubles(print_cutoffs_at, "print_cutoffs_at")
            places = _interpolated(np.array([across, up, cutoffs]), 2, marked)[:2]
            points(*places)
            labels = cutoff_label_function(Vector(marked))
            text(*places, labels, adj=text_adj, cex=text_cex, col=text_col)


def _finite_points(x: Performance, run: int) -> Floats:
    """Rows of x, y and cutoff. The infinite first cutoff is put one usual step above the next."""
    cutoffs = (x.alpha_values if len(x.alpha_values) else x.x_values)[run].values.copy()
    if len(cutoffs) > 1 and np.isinf(cutoffs[0]):
        cutoffs[0] = cutoffs[1] + (cutoffs[1] - cutoffs[-1]) / max(len(cutoffs) - 2, 1)
    rows = np.array([x.x_values[run].values, x.y_values[run].values, cutoffs])
    return rows[:, np.isfinite(rows).all(axis=0)]


def _interpolated(curve: Floats, along: int, at: Floats) -> Floats:
    """The curve where its row `along` has the values `at`; tied points count at their mean."""
    distinct, group, sizes = np.unique(curve[along], return_inverse=True, return_counts=True)
    return np.array([np.interp(at, distinct, np.bincount(group, row) / sizes) for row in curve])


def _aligned(runs: list[Floats], avg: str, at: Floats | None = None, count: int = 0) -> Floats:
    """Every run at the same values of the coordinate that an average holds fixed."""
    along = _AVERAGED_ALONG[avg]
    if at is None:
        values = np.hstack(runs)[along]
        at = np.linspace(values.min(), values.max(), count or max(run.shape[1] for run in runs))
    return np.array([_interpolated(run, along, at) for run in runs])


def _draw_spread(
    runs: list[Floats], avg: str, at: VectorLike | None, scale: float, as_boxes: bool
) -> None:
    if len(runs) < 2 and not as_boxes:
        raise RError("'spread_estimate' needs at least two runs")
    places = None if at is None else doubles(at, "show_spread_at")
    aligned = _aligned(runs, avg, places, _SPREAD_MARKS)[:, :2]
    centres = aligned.mean(axis=0)
    for row in {0, 1} - {_AVERAGED_ALONG[avg]}:
        if as_boxes:
            width = np.ptp(par("usr").values.reshape(2, 2)[1 - row]) / (2 * centres.shape[1] + 2)
            boxes = {"at": centres[1 - row], "boxwex": width, "horizontal": row == 0}
            boxplot(aligned[:, row], add=True, axes=False, **boxes)
            continue
        spreads = scale * aligned.std(axis=0, ddof=1)
        reach = spreads * (np.arange(2) == row)[:, None]
        x0, y0, x1, y1 = np.vstack([centres - reach, centres + reach])[:, spreads[row] > 0]
        arrows(x0, y0, x1, y1, length=0.04, angle=90, code=3)
