"""Text within a panel, and its size."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, like_inputs, number
from rstyle.errors import RError, match_arg
from rstyle.formulas.notation import is_formula
from rstyle.generics import text
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.formulas import added_points
from rstyle.graphics.elements.polygon import Paint
from rstyle.graphics.elements.title import alignment, nearest_anchor, vertical_alignment
from rstyle.graphics.labels import LabelLike, as_texts, content, has_mathematics
from rstyle.graphics.page.devices import current_device, has_window
from rstyle.graphics.page.panel import POINTS_PER_INCH, current_panel, figure_region
from rstyle.graphics.page.style import Style, nth, recyclable, text_points
from rstyle.objects import Factor, Positions, RList, Vector
from rstyle.objects.convert import as_cells
from rstyle.smoothing.xy_coords import recycled, refuse_data, xy_coords
from rstyle.typing import DataLike, NumberLike, VectorLike

# For each `pos`: the direction of the offset, and the text's anchor.
_BESIDE = {1: (0, -1, 0.5, 1), 2: (-1, 0, 1, 0.5), 3: (0, 1, 0.5, 0), 4: (1, 0, 0, 0.5)}


@text.register(object)
def text_default(
    x: VectorLike,
    y: VectorLike | None = None,
    labels: LabelLike | None = None,
    adj: VectorLike | None = None,
    pos: VectorLike | None = None,
    offset: NumberLike = 0.5,
    *,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    **pars: Any,
) -> None:
    """Labels at coordinates, on which they are centred by default.

    y : vector, optional
        The y coordinates, unless `x` holds both.
    labels : vector or expression
        What to write; by default the points' numbers.
    adj : one or two numbers
        The anchor, as shares of a label's width and height.
    pos, offset
        Instead, the side (1 below, 2 left, 3 above, 4 right) and the distance in characters.
    """
    panel = current_panel()
    if labels is None and y is not None and not is_formula(x) and _is_text(y):
        y, labels = None, y
    if y is not None and not is_formula(x):
        refuse_data(data, subset)
        across, up = recycled(x=x, y=y)
    else:
        by_row = {} if subset is None or labels is None else {"labels": as_texts(labels)}
        (across, up, *_), pars = added_points(x, y, data, subset, pars | by_row)
        labels = pars.pop("labels", labels)
    style = Style(**pars)
    texts = as_texts(np.arange(1, len(up) + 1) if labels is None else labels)
    if not texts:
        raise RError("zero-length 'labels' specified")
    anchor = np.append(doubles(style["adj"] if adj is None else adj, "adj"), [0.5, 0.5])[:2]
    sides = [None] if pos is None else np.trunc(doubles(recyclable(pos, "pos"), "pos")).tolist()
    if pos is not None and not set(sides) <= set(_BESIDE):
        raise RError("'pos' must be 1 (below), 2 (left), 3 (above) or 4 (right)")
    gap = number(offset, "offset") * style.line
    for i, font in enumerate(style.fonts(max(len(up), len(texts)) if len(up) else 0)):
        at = nth(across, i), nth(up, i)
        if not (np.isfinite(at).all() and nth(texts, i)):
            continue
        right, above, along, rise = _BESIDE.get(nth(sides, i), (0, 0, *anchor))
        label = nth(texts, i)
        vertical = "center" if "\n" in label and rise == 0.5 else vertical_alignment(rise)
        shift = complex(right, above) * gap + _beyond_anchor(label, font, along, rise, style["srt"])
        panel.axes.text(
            *at,
            "",
            transform=panel.shifted(panel.axes.transData, shift.real, shift.imag),
            horizontalalignment=alignment(along),
            verticalalignment=vertical,
            rotation=style["srt"],
            rotation_mode="anchor",
            **style.placing,
            **font,
        ).set(**content(label))


def boxed_text(
    x: VectorLike,
    y: VectorLike,
    labels: LabelLike,
    *,
    fill: ColourLike = "white",
    border: ColourLike | None = None,
    pad: float = 0.4,
    rounding: float = 0.4,
    **pars: Any,
) -> None:
    """Centred labels, each in a box. `pad` and the corners' `rounding` are in font sizes."""
    panel, style, texts = current_panel(), Style(**pars), as_texts(labels)
    paint = Paint(fill, border, style)
    across, up = recycled(x=x, y=y)
    for i, font in enumerate(style.fonts(len(up))):
        shape = f"round,pad={pad},rounding_size={rounding}" if rounding else f"square,pad={pad}"
        box = paint.nth(i) | {"boxstyle": shape}
        place = {"ha": "center", "va": "center", **style.placing}
        panel.axes.text(across[i], up[i], "", bbox=box, **place, **font).set(
            **content(nth(texts, i))
        )


def identify(
    x: VectorLike,
    y: VectorLike | None = None,
    labels: LabelLike | None = None,
    *,
    n: NumberLike | None = None,
    **pars: Any,
) -> Positions:
    """Label the points that are clicked on until Enter is pressed. With no window, there are none.

    Parameters
    ----------
    x, y : vector
        The points.
    labels : vector
        Their labels; by default their numbers.
    n : int
        The most points to choose.
    **pars
        Graphical parameters, as in `par`.

    Returns
    -------
    Positions
        The points that were chosen.

    Examples
    --------
    >>> plot(seq(1, 3))
    >>> identify(seq(1, 3))
    integer(0)
    """
    panel, xy = current_panel(), xy_coords(x, y)
    figure, places = panel.axes.figure, np.column_stack([xy.x, xy.y])
    clicks = figure.ginput(-1 if n is None else count(n, "n"), 0) if has_window(figure) else []
    gaps = panel.to_inches(np.reshape(clicks, (-1, 2)))[:, None] - panel.to_inches(places)
    chosen = np.nanargmin(np.linalg.norm(gaps, axis=2), axis=1)
    texts = as_texts(np.arange(1, len(places) + 1) if labels is None else labels)
    for i in chosen:
        text_default(xy.x[i], xy.y[i], nth(texts, i), pos=4, **pars)
    return Positions(chosen + 1)


def locator(n: NumberLike = 512) -> RList | None:
    """The `x` and `y` of up to `n` clicks, until Enter is pressed. With no window there are none.

    >>> plot(seq(1, 3))
    >>> locator(1) is None
    True
    """
    figure = current_panel().axes.figure
    clicks = figure.ginput(count(n, "n"), 0) if has_window(figure) else []
    return RList(map(Vector, np.transpose(clicks)), ["x", "y"]) if clicks else None


def strwidth(s: LabelLike, units: str = "user", **pars: Any) -> Vector | float:
    """The width of each text, in the panel's coordinates, "inches" or shares of the "figure".

    Parameters
    ----------
    s : vector or expression
        The texts.
    units : {"user", "inches", "figure"}
        The unit of the result.
    **pars
        Graphical parameters, as in `par`.

    Returns
    -------
    Vector or float
        The widths.

    Examples
    --------
    >>> strwidth("wide", "inches") > strwidth("i", "inches")
    True
    """
    return _extent(s, 0, units, Style(**pars))


def strheight(s: LabelLike, units: str = "user", **pars: Any) -> Vector | float:
    """The height of each text, in the panel's coordinates, "inches" or shares of the "figure".

    Parameters
    ----------
    s : vector or expression
        The texts.
    units : {"user", "inches", "figure"}
        The unit of the result.
    **pars
        Graphical parameters, as in `par`.

    Returns
    -------
    Vector or float
        The heights.

    Examples
    --------
    >>> round(strheight("M", "inches"), 2)
    0.12
    """
    return _extent(s, 1, units, Style(**pars))


def _extent(s: object, dimension: int, units: str, style: Style) -> Vector | float:
    (font,) = style.fonts(1)
    sizes = np.array([text_points(label, font)[dimension] for label in as_texts(s, "s")])
    scale = 1.0
    if (units := match_arg(units, ["user", "inches", "figure"], "units")) == "user":
        scale = current_panel().units_per_inch(dimension)
    elif units == "figure":
        scale /= np.ptp(figure_region(current_device()).reshape(2, 2)[dimension])
    return like_inputs(Vector(sizes * scale / POINTS_PER_INCH), s)


def _is_text(y: object) -> bool:
    if has_mathematics(y):
        return True
    cells = as_cells(y, "y")
    return isinstance(cells, Factor) or cells.kind == "character"


def _beyond_anchor(
    label: str, font: dict[str, Any], along: float, rise: float, srt: float
) -> complex:
    """The move, in points, from matplotlib's nearest anchor to the one that `adj` asks for."""
    spare = nearest_anchor(along) - along, nearest_anchor(rise) - rise
    if not any(spare):
        return 0
    return complex(*np.multiply(spare, text_points(label, font))) * np.exp(1j * np.radians(srt))
