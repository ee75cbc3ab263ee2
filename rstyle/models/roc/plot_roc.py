"""The picture of pROC's curve."""

from typing import Any

import numpy as np

from rstyle.base import sprintf
from rstyle.base.arguments import doubles, flag
from rstyle.generics import plot, text
from rstyle.graphics import abline, axis, box, lines, par, points, polygon
from rstyle.graphics.charts.plot_default import for_frame
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.settings import inline_only
from rstyle.models.roc.area import Auc
from rstyle.models.roc.coords import coords
from rstyle.models.roc.result import Roc
from rstyle.objects import as_frame, as_vector
from rstyle.typing import NumberLike, VectorLike


@plot.register
def _plot(x: Roc, **options: Any) -> Roc:
    """A ROC curve from `roc` takes the arguments of `plot_roc`."""
    draw_roc(x, **options)
    return invisible(x)


@lines.register
def _lines(x: Roc, **options: Any) -> None:
    """A ROC curve from `roc` is added, with the arguments of `plot_roc`."""
    draw_roc(x, add=True, **options)


def draw_roc(
    x: Roc,
    add: bool = False,
    axes: bool = True,
    legacy_axes: bool = False,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    asp: NumberLike | None = 1,
    mar: VectorLike = (4.1, 4.1, 2.1, 2.1),
    mgp: VectorLike = (2.5, 1, 0),
    col: VectorLike = "black",
    lwd: NumberLike = 2,
    type: str = "l",
    identity: bool | None = None,
    identity_col: VectorLike = "darkgrey",
    identity_lty: VectorLike = 1,
    identity_lwd: NumberLike = 1,
    print_thres: VectorLike = False,
    print_thres_pch: VectorLike = 20,
    print_thres_adj: VectorLike = (-0.05, 1.25),
    print_thres_col: VectorLike = "black",
    print_thres_pattern: str | None = None,
    print_thres_cex: NumberLike = 1,
    print_thres_best_method: str = "youden",
    print_thres_best_weights: VectorLike = (1, 0.5),
    print_auc: bool = False,
    print_auc_pattern: str | None = None,
    print_auc_x: NumberLike | None = None,
    print_auc_y: NumberLike | None = None,
    print_auc_adj: VectorLike = (0, 1),
    print_auc_col: VectorLike | None = None,
    print_auc_cex: NumberLike = 1,
    grid: VectorLike = False,
    grid_lty: VectorLike = 3,
    grid_lwd: NumberLike = 1,
    grid_col: VectorLike = "#DDDDDD",
    auc_polygon: bool = False,
    auc_polygon_col: VectorLike = "gainsboro",
    max_auc_polygon: bool = False,
    max_auc_polygon_col: VectorLike = "#EEEEEE",
    **graphical: Any,
) -> None:
    """pROC's `plot.roc`. Specificity falls from left to right."""
    unit, suffix = x.region.unit, " (%)" * x.percent
    if not flag(add, "add"):
        par(mar=mar, mgp=mgp)
        across = f"{unit} - Specificity" if flag(legacy_axes, "legacy_axes") else "Specificity"
        plot(
            [0, unit],
            [0, unit],
            type="n",
            axes=False,
            xlim=(unit, 0) if xlim is None else xlim,
            ylim=(0, unit) if ylim is None else ylim,
            xlab=across + suffix if xlab is None else xlab,
            ylab="Sensitivity" + suffix if ylab is None else ylab,
            asp=asp,
            **graphical,
        )
        if flag(axes, "axes"):
            _draw_axes(unit, legacy_axes, graphical)
    if flag(max_auc_polygon, "max_auc_polygon"):
        _shade(x, np.array([0, unit, unit]), np.array([unit, unit, 0]), max_auc_polygon_col)
    _draw_grid(unit, grid, grid_col, lty=grid_lty, lwd=grid_lwd)
    if flag(auc_polygon, "auc_polygon"):
        inside = as_frame(coords(x, "all"))
        _shade(x, doubles(inside["specificity"]), doubles(inside["sensitivity"]), auc_polygon_col)
    if not add if identity is None else flag(identity, "identity"):
        abline(unit, -1, col=identity_col, lty=identity_lty, lwd=identity_lwd)
    lines(x.specificities, x.sensitivities, type=type, col=col, lwd=lwd, **inline_only(graphical))
    if print_thres is not False:
        marked = coords(
            x,
            "best" if print_thres is True else print_thres,
            best_method=print_thres_best_method,
            best_weights=print_thres_best_weights,
        )
        columns = [cells for _, cells in as_frame(marked).vectors()]
        usual = "%.1f (%.1f%%, %.1f%%)" if x.percent else "%.3f (%.3f, %.3f)"
        labels = sprintf(print_thres_pattern or usual, *columns)
        style = {"col": print_thres_col, "cex": print_thres_cex}
        points(*columns[1:], pch=print_thres_pch, **style)
        text(*columns[1:], labels, adj=print_thres_adj, **style)
    if flag(print_auc, "print_auc"):
        text(
            unit / 2 if print_auc_x is None else print_auc_x,
            unit / 2 if print_auc_y is None else print_auc_y,
            _area_label(x, print_auc_pattern),
            adj=print_auc_adj,
            col=col if print_auc_col is None else print_auc_col,
            cex=print_auc_cex,
        )


def _draw_axes(unit: float, legacy_axes: bool, graphical: dict[str, Any]) -> None:
    style = for_frame(inline_only(graphical))
    ticks = np.linspace(0, unit, 6)
    labels = [f"{tick:.{int(unit == 1)}f}" for tick in (ticks[::-1] if legacy_axes else ticks)]
    axis(1, at=ticks, labels=labels, **style)
    axis(2, **style)
    box(**style)


def _draw_grid(unit: float, grid: VectorLike, col: VectorLike, **pen: Any) -> None:
    """`grid` has a flag or a spacing, for the upright lines and then for the level ones."""
    given, colours = as_vector(grid, "grid"), np.resize(as_vector(col, "grid_col").values, 2)
    spacings = doubles(given, "grid") * (unit / 10 if given.kind == "logical" else 1)
    for way, spacing, colour in zip("vh", np.resize(spacings, 2), colours):
        if spacing > 0:
            places: dict[str, Any] = {way: np.arange(0, unit + spacing / 2, spacing)}
            abline(**places, col=colour, **pen)


def _shade(curve: Roc, specificity: np.ndarray, sensitivity: np.ndarray, col: VectorLike) -> None:
    """Fill what lies between a line and the axis that the curve's area is measured from."""
    region, by_specificity = curve.region, curve.region.focus == "specificity"
    along, height = (specificity, sensitivity) if by_specificity else (sensitivity, specificity)
    along = np.clip([along[0], *along, along[-1]], *(region.bounds or (0, region.unit)))
    height = np.array([0, *height, 0])
    across, up = (along, height) if by_specificity else (height, along)
    polygon(across, up, col=col)


def _area_label(curve: Roc, pattern: str | None) -> object:
    area = Auc.of(curve.scores, curve.region) if curve.auc is None else curve.auc
    limits = [] if curve.ci is None else curve.ci.values[[0, -1]].tolist()
    if pattern is None:
        figure = "%.1f%%" if curve.percent else "%.3f"
        pattern = f"{'Partial ' * bool(area.region.bounds)}AUC: {figure}"
        pattern += f" ({figure}\N{EN DASH}{figure})" * bool(limits)
    return sprintf(pattern, float(area), *limits)
