"""`scatterplot3d`: points in a box, in a parallel projection."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, flag, has_columns, number
from rstyle.errors import RError
from rstyle.format.numbers import format_numbers
from rstyle.formulas.notation import is_formula
from rstyle.frames import as_data_frame
from rstyle.generics import coef, text
from rstyle.graphics.charts.plot_default import annotate
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.colours.rgb import rgb
from rstyle.graphics.elements.axis import axis as draw_axis
from rstyle.graphics.elements.formulas import drawn_frame
from rstyle.graphics.elements.lines import draw_segments, points
from rstyle.graphics.elements.plot_window import start_panel
from rstyle.graphics.elements.polygon import polygon
from rstyle.graphics.elements.title import mtext
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.par import par
from rstyle.graphics.page.style import Style, recyclable
from rstyle.graphics.pretty import pretty
from rstyle.objects import RList, Vector, as_r
from rstyle.results import Result
from rstyle.smoothing.xy_coords import positions, recycled
from rstyle.syntax.caller import call_site
from rstyle.topics import declare_topic
from rstyle.typing import FormulaLike, ListLike, MatrixLike, VectorLike

declare_topic(__name__, "Graphics", packages=["scatterplot3d"], invisible=["scatterplot3d"])


@dataclass(frozen=True, eq=False)
class Box:
    """The `ticks` of x, y and z, each a unit apart on the page.

    The axis `deep` recedes, by `slant` across and up for each tick.
    """

    ticks: list[np.ndarray]
    deep: int
    slant: np.ndarray

    @property
    def wide(self) -> int:
        return 1 - self.deep

    @property
    def corners(self) -> np.ndarray:
        return np.array(list(itertools.product(*(each[[0, -1]] for each in self.ticks))))

    def project(self, at: np.ndarray) -> np.ndarray:
        """Where points, whose last axis is x, y and z, fall on the page."""
        steps = np.array([each[1] - each[0] for each in self.ticks])
        depth = (at[..., [self.deep]] - self.ticks[self.deep][0]) / steps[self.deep]
        return (at / steps)[..., [self.wide, 2]] + depth * self.slant

    def draw(self, ends: np.ndarray, **pars: Any) -> None:
        """Draw a segment between each pair of points."""
        draw_segments(current_panel(), self.project(ends), Style(**pars))

    def mesh(self, plane: np.ndarray) -> np.ndarray:
        """The lines over each tick of x and y, on a plane of this intercept and slopes."""
        x, y, _ = self.ticks
        ground = np.array(
            [*([(a, y[0]), (a, y[-1])] for a in x), *([(x[0], b), (x[-1], b)] for b in y)]
        )
        return np.dstack([ground, plane[0] + ground @ plane[1:]])


@dataclass(frozen=True, repr=False, eq=False)
class Scatterplot3d(Result):
    """The functions that add to a plot from `scatterplot3d`."""

    _box: Box
    par_mar: RList

    components = ("xyz.convert", "points3d", "plane3d", "box3d", "par.mar")

    def xyz_convert(
        self, x: MatrixLike, y: VectorLike | None = None, z: VectorLike | None = None
    ) -> RList:
        """Where points fall on the page, for `text` and the like."""
        across, up = self._box.project(_coordinates(x, y, z)[0]).T
        return RList({"x": Vector(across), "y": Vector(up)})

    def points3d(
        self,
        x: MatrixLike,
        y: VectorLike | None = None,
        z: VectorLike | None = None,
        type: str = "p",
        **pars: Any,
    ) -> None:
        """Add points; or lines, with the `type` "l"; or points on stalks, with "h"."""
        at = _coordinates(x, y, z)[0]
        if type == "h":
            feet = np.column_stack([at[:, :2], np.full(len(at), self._box.ticks[2][0])])
            self._box.draw(np.stack([feet, at], axis=1), **pars)
        points(*self._box.project(at).T, type="p" if type == "h" else type, **pars)

    def plane3d(
        self,
        Intercept: Result | VectorLike,
        x_coef: float | None = None,
        y_coef: float | None = None,
        lty: VectorLike = "dashed",
        lty_box: VectorLike | None = None,
        draw_lines: bool = True,
        draw_polygon: bool = False,
        polygon_args: ListLike | None = None,
        **pars: Any,
    ) -> None:
        """Add the plane of a fit on x and y, or that with this intercept and these slopes."""
        given = coef(Intercept) if isinstance(Intercept, Result) else Intercept
        parts = [doubles(each, "Intercept") for each in (given, x_coef, y_coef) if each is not None]
        if len(plane := np.concatenate(parts)) != 3:
            raise RError(f"a plane needs an intercept and two slopes, not {len(plane)} numbers")
        mesh, last_x = self._box.mesh(plane), len(self._box.ticks[0]) - 1
        if flag(draw_polygon, "draw_polygon"):
            outline = self._box.project(np.vstack([mesh[0], mesh[last_x, ::-1]]))
            usual = {"border": False, "col": rgb(0, 0, 0, 0.2)}
            polygon(
                *outline.T, **(usual if polygon_args is None else dict(as_r(polygon_args).items()))
            )
        if flag(draw_lines, "draw_lines"):
            is_edge = np.isin(np.arange(len(mesh)), [0, last_x, last_x + 1, len(mesh) - 1])
            self._box.draw(mesh[~is_edge], lty=lty, **pars)
            self._box.draw(mesh[is_edge], lty=lty if lty_box is None else lty_box, **pars)

    def box3d(self, **pars: Any) -> None:
        """Draw the box again."""
        pairs = itertools.combinations(self._box.corners, 2)
        self._box.draw(np.array([(a, b) for a, b in pairs if (a != b).sum() == 1]), **pars)


def scatterplot3d(
    x: MatrixLike | FormulaLike,
    y: VectorLike | None = None,
    z: VectorLike | None = None,
    color: ColourLike = "black",
    pch: VectorLike = 1,
    main: LabelLike | None = None,
    sub: LabelLike | None = None,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    zlim: VectorLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    zlab: LabelLike | None = None,
    scale_y: float = 1,
    angle: float = 40,
    axis: bool = True,
    tick_marks: bool = True,
    *,
    grid: bool = True,
    box: bool = True,
    type: str = "p",
    highlight_3d: bool = False,
    mar: VectorLike = (5.1, 3.1, 4.1, 3.1),
    col_axis: ColourLike = "black",
    col_grid: ColourLike = "grey",
    cex_symbols: VectorLike = 1,
    cex_axis: float = 0.8,
    **pars: Any,
) -> Scatterplot3d:
    """Draw points in three dimensions.

    Parameters
    ----------
    x, y, z : vector
        The points. `x` alone may be a frame or matrix of all three, or a formula "z ~ x + y".
    color, pch, cex_symbols
        The points' colours, symbols and sizes.
    main, sub, xlab, ylab, zlab, xlim, ylim, zlim
        Titles and limits. Points beyond the limits are left out.
    scale_y, angle : float
        The length of the receding axis, and its angle in degrees. Beyond 180 it is x that recedes.
    axis, tick_marks, grid, box : bool
        Whether to draw the axes, their ticks, the floor's grid and the box.
    type : {"p", "l", "h"}
        Points, lines, or points on stalks.
    highlight_3d : bool
        Whether the points go from red at the front to black at the back.
    mar, col_axis, col_grid, cex_axis, **pars
        The margins, which stay so as in R, and other graphical parameters.

    Returns
    -------
    Scatterplot3d
        With the functions `points3d`, `plane3d`, `box3d` and `xyz_convert`.

    Examples
    --------
    >>> trees = data("trees")
    >>> cloud = scatterplot3d(trees, type="h", pch=16)
    >>> cloud.plane3d(lm("Volume ~ Girth + Height", trees))
    """
    site, (at, names) = call_site(scatterplot3d), _coordinates(x, y, z)
    names = names or [site.axis_label(name, each) or name for name, each in zip("xyz", (x, y, z))]
    labels = [name if label is None else label for name, label in zip(names, (xlab, ylab, zlab))]
    spans = [
        each[np.isfinite(each)] if lim is None else doubles(lim, "each limit")
        for each, lim in zip(at.T, (xlim, ylim, zlim))
    ]
    if not all(map(len, spans)):
        raise RError("there are no points to draw")
    shown = np.flatnonzero(((at >= [*map(min, spans)]) & (at <= [*map(max, spans)])).all(axis=1))
    frame = _box(spans, number(angle, "angle"), number(scale_y, "scale_y"))
    plot, style = Scatterplot3d(frame, par(mar=mar)), Style(**pars)
    across, up = frame.project(frame.corners).T
    start_panel((across.min(), across.max()), (up.min(), up.max()), style)
    if flag(grid, "grid"):
        frame.draw(frame.mesh(np.array([frame.ticks[2][0], 0, 0])), col=col_grid)
    if flag(axis, "axis"):
        _draw_axes(frame, labels, flag(tick_marks, "tick_marks"), cex_axis, col_axis)
    if type in ("p", "h"):  # The nearer points hide the farther.
        shown = shown[np.argsort(-at[shown, frame.deep], kind="stable")]
    marks: dict[str, Any] = {"col": color, "pch": pch, "cex": cex_symbols}
    marks = {
        name: np.resize(recyclable(each, name), len(at))[shown] for name, each in marks.items()
    }
    if flag(highlight_3d, "highlight_3d") and type in ("p", "h"):
        marks["col"] = rgb(np.linspace(0, 1, len(shown)), 0, 0)
    plot.points3d(at[shown], type=type, **marks | style.only("lty", "lwd", "bg"))
    if flag(box, "box"):
        plot.box3d(col=col_axis)
    annotate(style, main, sub, None, None)
    return invisible(plot)


def _coordinates(x: object, y: object, z: object) -> tuple[np.ndarray, list[str]]:
    """A row for each point, and the axes' names if the points come with any."""
    if y is not None and z is not None:
        return np.column_stack(recycled(x=x, y=y, z=z)), []
    columns: list[tuple[str, Any]] = []
    if y is None and z is None and is_formula(x):
        height, *ground = drawn_frame(x, None, None, None).variables.items()
        columns = [*ground, height]
    elif y is None and z is None and has_columns(x):
        columns = list(as_data_frame(x).vectors())
    if len(columns) < 3:
        raise RError('give x, y and z; or three columns; or a formula "z ~ x + y"')
    names, cells = zip(*columns[:3])
    return np.column_stack([positions(each, "x") for each in cells]), list(map(str, names))


def _box(spans: list[np.ndarray], angle: float, scale: float) -> Box:
    ticks = [doubles(pretty(span)) for span in spans]
    ticks = [each if len(each) > 1 else each + np.array([-1, 0, 1]) for each in ticks]
    is_turned = angle % 360 > 180
    quarters = (-angle if is_turned else angle) % 360 / 90
    return Box(ticks, int(not is_turned), scale * np.array([1 - quarters, 1 - abs(1 - quarters)]))


def _draw_axes(
    frame: Box, labels: list[Any], with_ticks: bool, cex: float, col: ColourLike
) -> None:
    """The receding axis is on the side to which it leans, and the upright one on the other."""
    leans_right = bool(frame.slant[0] >= 0)
    for dimension, side in ((frame.wide, 1), (frame.deep, 4), (2, 2)):
        side = side if leans_right or side == 1 else 6 - side
        ticks = frame.ticks[dimension]
        at = np.tile(frame.corners[0], (len(ticks), 1))
        at[:, frame.wide] = frame.ticks[frame.wide][-1 if side == 4 else 0]
        at[:, dimension] = ticks
        frame.draw(at[None, [0, -1]], col=col)
        places, numbers = frame.project(at), [each.strip() for each in format_numbers(ticks)]
        along = int(side != 1)
        if with_ticks and dimension == frame.deep:
            text(*places.T, numbers, pos=side, cex=cex, xpd=True)
        elif with_ticks:
            draw_axis(side, places[:, along], numbers, pos=places[0, 1 - along], cex_axis=cex)
        middle = places[:, along].mean()
        mtext(labels[dimension], side, 2 if side == 1 else 1.5, at=middle, cex=par("cex"))
