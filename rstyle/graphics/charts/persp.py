"""A surface in perspective."""

import itertools
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rstyle.base.arguments import count, doubles, number, numeric_matrix
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers
from rstyle.generics import text
from rstyle.graphics.charts.plot_default import annotate
from rstyle.graphics.charts.surface import Surface, as_surface
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.lines import draw_segments
from rstyle.graphics.elements.plot_window import limits, start_panel
from rstyle.graphics.elements.polygon import Paint
from rstyle.graphics.elements.shapes import arrows
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.style import Style
from rstyle.graphics.pretty import linear_ticks
from rstyle.objects import Matrix, RList, Vector
from rstyle.smoothing.xy_coords import recycled
from rstyle.syntax.caller import call_site
from rstyle.typing import MatrixLike, NumberLike, VectorLike

# The box is the cube from -1 to 1, until `expand` and the view move it.
_CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_EDGES = np.array([(a, b) for a, b in itertools.combinations(_CORNERS, 2) if (a != b).sum() == 1])


def persp(
    x: MatrixLike | None = None,
    y: VectorLike | None = None,
    z: MatrixLike | None = None,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    zlim: VectorLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    zlab: LabelLike | None = None,
    main: LabelLike | None = None,
    sub: LabelLike | None = None,
    theta: NumberLike = 0,
    phi: NumberLike = 15,
    r: NumberLike = 3**0.5,
    d: NumberLike = 1,
    scale: bool = True,
    expand: NumberLike = 1,
    col: ColourLike | None = "white",
    border: ColourLike | None = None,
    ltheta: NumberLike = -135,
    lphi: NumberLike = 0,
    shade: VectorLike | None = None,
    box: bool = True,
    axes: bool = True,
    nticks: NumberLike = 5,
    ticktype: str = "simple",
    **pars: Any,
) -> Matrix:
    """Draw `z` as a surface seen from the angles `theta` and `phi`.

    Parameters
    ----------
    x, y : vector
        The grid, in increasing order. `x` alone may be `z`, or a list of all three.
    z : matrix
        The heights, with a row for each `x` and a column for each `y`.
    xlim, ylim, zlim : two numbers
        The limits of the axes.
    xlab, ylab, zlab, main, sub : str or expression
        Titles and axis labels.
    theta, phi : float
        The direction of view, round and above, in degrees.
    r, d : float
        The eye's distance, and the strength of the perspective.
    scale : bool
        Whether each axis is scaled on its own.
    expand : float
        A factor for the z axis.
    col, border : colours
        The fill and the outline.
    ltheta, lphi, shade : float
        The direction of a light, and the strength of its shading.
    box, axes : bool
        Whether to draw the box, and its axes.
    nticks : int
        About how many ticks an axis has.
    ticktype : {"simple", "detailed"}
        An arrow along each axis, or ticks.
    **pars
        Graphical parameters, as in `par`.

    Returns
    -------
    Matrix
        The 4 by 4 transformation, for `trans3d`.

    Examples
    --------
    >>> x = seq(-2, 2, length_out=20)
    >>> view = persp(x, x, outer(x, x), theta=30, phi=20, col="lightblue")
    """
    surface, style, site = as_surface(x, y, z), Style(**pars), call_site(persp)
    given = limits(xlim, surface.x, "x"), limits(ylim, surface.y, "y"), surface.heights(zlim)
    spans = np.array([doubles(span, "each limit")[:2] for span in given])
    if not (spans[:, 1] > spans[:, 0]).all():
        raise RError("invalid limits: x, y and z must each span some range")
    halves = np.ptp(spans, axis=1) / 2
    stretch = np.array([1, 1, number(expand, "expand")]) / (halves if scale else halves.max())
    turns = _turn(2, -number(theta, "theta")) @ _turn(0, number(phi, "phi") - 90)
    view = _moved(-spans.mean(axis=1)) @ np.diag([*stretch, 1]) @ turns
    view = view @ _moved([0, 0, -number(r, "r") - number(d, "d")])
    view[:, 3] -= view[:, 2] / d
    cube = np.diag([*halves, 1]) @ _moved(spans.mean(axis=1)) @ view
    seen = _projected(_CORNERS, cube)
    start_panel(limits(None, seen[:, 0], "x"), limits(None, seen[:, 1], "y"), style, asp=1)
    hidden = _is_in_front(cube)
    if box:
        draw_segments(current_panel(), _projected(_EDGES[~hidden], cube), style.but(col=None))
    paint = Paint(col, border, style)
    if shade is not None:
        paint.fills = _shaded(paint.fills, _facets(surface) * stretch, ltheta, lphi, shade)
    _draw_facets(_facets(surface), view, paint)
    if box:
        draw_segments(current_panel(), _projected(_EDGES[hidden], cube), style.but(lty="dotted"))
    if box and axes:
        named = [site.axis_label(name, value) for name, value in zip("xyz", (x, y, z))]
        usual = [named[0] or "X", named[1] or "Y", named[2] or "Z"]
        detailed = match_arg(ticktype, ["simple", "detailed"], "ticktype") == "detailed"
        for dimension, label in enumerate((xlab, ylab, zlab)):
            low, high = spans[dimension]
            ticks = linear_ticks(low, high, count(nticks, "nticks", least=1)) if detailed else None
            name = usual[dimension] if label is None else label
            _draw_axis(cube, dimension, spans[dimension], ticks, name, style)
    annotate(style, main, sub, None, None)
    return invisible(Matrix(view))


def trans3d(
    x: VectorLike,
    y: VectorLike,
    z: MatrixLike,
    pmat: MatrixLike,
    continuous: bool = False,
    verbose: bool = True,
) -> RList:
    """Where points in space fall on a `persp` plot, whose result is `pmat`.

    A `continuous` curve is cut off where it passes the eye, beyond which it would be mirrored.

    Parameters
    ----------
    x, y, z : vector
        The points.
    pmat : matrix
        The result of `persp`.
    continuous, verbose : bool
        Whether to cut a curve off where it passes the eye, and whether to say so.

    Returns
    -------
    RList
        x and y.

    Examples
    --------
    >>> view = persp(outer(seq(1, 3), seq(1, 3)))
    >>> points(trans3d(0.5, 0.5, 4, view), pch=16)
    """
    places, view = np.column_stack(recycled(x=x, y=y, z=z)), numeric_matrix(pmat, "pmat").values
    in_front = places @ view[:3, 3] + view[3, 3] > 0
    if continuous and len(crossings := np.flatnonzero(np.diff(in_front))):
        places = places[: crossings[0] + 1]
        if verbose:
            print(f"points cut off after point[{len(places)}]", file=sys.stderr)
    at = _projected(places, view)
    return RList({"x": Vector(at[:, 0]), "y": Vector(at[:, 1])})


def _moved(by: ArrayLike) -> np.ndarray:
    matrix = np.eye(4)
    matrix[3, :3] = by
    return matrix


def _turn(about: int, degrees: float) -> np.ndarray:
    i, j = (about + 1) % 3, (about + 2) % 3
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    matrix = np.eye(4)
    matrix[[i, i, j, j], [i, j, i, j]] = cosine, sine, -sine, cosine
    return matrix


def _projected(at: np.ndarray, view: np.ndarray) -> np.ndarray:
    homogeneous = at @ view[:3] + view[3]
    return homogeneous[..., :2] / homogeneous[..., 3:]


def _is_in_front(cube: np.ndarray) -> np.ndarray:
    """For each edge of the box, whether both of its faces look towards the eye."""
    seen = cube[:, [0, 1, 3]]
    eye = np.linalg.solve(seen[:3].T, -seen[3])
    return (_EDGES.mean(axis=1) * eye > 1).sum(axis=1) == 2


def _facets(surface: Surface) -> np.ndarray:
    """Each cell's four corners in space, with x varying fastest, as the colours do."""
    at = np.stack(np.broadcast_arrays(surface.x, surface.y[:, None], surface.z.T), axis=-1)
    corners = [at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]]
    return np.stack(corners, axis=2).reshape(-1, 4, 3)


def _shaded(
    fills: np.ndarray, facets: np.ndarray, theta: object, phi: object, shade: object
) -> np.ndarray:
    turns = _turn(0, -number(phi, "lphi")) @ _turn(2, number(theta, "ltheta"))
    normals = np.cross(facets[:, 2] - facets[:, 0], facets[:, 3] - facets[:, 1])
    facing = normals @ -turns[1, :3] / np.linalg.norm(normals, axis=1)
    lit = np.resize(fills, (len(facets), 4))
    lit[:, :3] *= np.nan_to_num((facing + 1) / 2).clip(0, 1)[:, None] ** abs(number(shade, "shade"))
    return lit


def _draw_facets(facets: np.ndarray, view: np.ndarray, paint: Paint) -> None:
    """The farthest first, by their distance along the ground, so that nearer ones hide them."""
    from matplotlib.collections import PolyCollection

    whole = np.flatnonzero(np.isfinite(facets).all(axis=(1, 2)))
    order = whole[np.argsort(-facets[whole, 0, :2] @ view[:2, 3], kind="stable")]
    fills = paint.fills[order % len(paint.fills)]
    shapes = PolyCollection(list(_projected(facets[order], view)), facecolors=fills, **paint.pens)
    current_panel().axes.add_collection(shapes, autolim=False)


def _draw_axis(
    cube: np.ndarray,
    dimension: int,
    span: np.ndarray,
    ticks: np.ndarray | None,
    label: object,
    style: Style,
) -> None:
    """Along the lowest edge of the floor or, for z, along the leftmost upright."""
    edges = _EDGES[_EDGES[:, 0, dimension] != _EDGES[:, 1, dimension]]
    if dimension < 2:
        edges = edges[edges[:, 0, 2] < 0]
    edge = edges[_projected(edges, cube)[..., int(dimension < 2)].mean(axis=1).argmin()]

    def beside(shares: Sequence[float] | np.ndarray, distance: float) -> np.ndarray:
        on_edge = edge[0] + np.outer(shares, edge[1] - edge[0])
        return _projected(on_edge + distance * edge.mean(axis=0), cube)

    if ticks is None:
        (x0, y0), (x1, y1) = beside([0.1, 0.9], 0.06)
        arrows(x0, y0, x1, y1, length=0.1, angle=10, **style.only("lty", "lwd"), xpd=True)
    else:
        shares = (ticks - span[0]) / np.ptp(span)
        marks = np.stack([beside(shares, 0), beside(shares, 0.06)], axis=1)
        draw_segments(current_panel(), marks, style.but(xpd=True))
        numbers = [n.strip() for n in format_numbers(ticks, 7)]
        text(*beside(shares, 0.17).T, numbers, **style.as_text("axis"), xpd=True)
    run, rise = np.diff(beside([0, 1], 0), axis=0)[0]
    slant = (np.degrees(np.arctan2(rise, run)) + 90) % 180 - 90
    text(
        *beside([0.5], 0.15 if ticks is None else 0.36).T,
        label,
        srt=slant,
        **style.as_text("lab"),
        xpd=True,
    )
