"""Pie charts."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.errors import RError
from rstyle.generics import text
from rstyle.graphics.charts.plot_default import annotate
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.lines import lines
from rstyle.graphics.elements.plot_window import start_panel
from rstyle.graphics.elements.polygon import polygon
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.style import Style, nth, recyclable
from rstyle.objects.convert import as_vector
from rstyle.typing import NumberLike, VectorLike

_PIE_COLOURS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")


def pie(
    x: VectorLike,
    labels: LabelLike | None = None,
    edges: NumberLike = 200,
    radius: NumberLike = 0.8,
    clockwise: bool = False,
    init_angle: NumberLike | None = None,
    density: VectorLike | None = None,
    angle: VectorLike = 45,
    col: ColourLike | None = None,
    border: ColourLike | None = None,
    lty: VectorLike | None = None,
    main: LabelLike | None = None,
    *,
    sub: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    **pars: Any,
) -> None:
    """A slice for each value.

    Parameters
    ----------
    x : vector
        The slices' sizes.
    labels : vector
        Their labels; by default the names of `x`.
    edges : int
        How many sides make the circle.
    radius : float
        Its size, where 1 fills the panel.
    clockwise : bool
        The direction of the slices.
    init_angle : float
        Where the first starts, in degrees.
    density, angle : numbers
        Hatching in place of a fill: lines to the inch, and their slope in degrees.
    col, border : colours
        The fill and the outline.
    lty : vector
        The lines' type, as in `par`.
    main, sub, xlab, ylab : str or expression
        Titles and axis labels.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> pie(c(tea=3, coffee=5))
    """
    values, style, names = doubles(x), Style(**pars), as_vector(x).names
    if not (values >= 0).all() or not 0 < values.sum() < np.inf:
        raise RError("'x' values must be positive")
    labels = names if labels is None else labels
    texts = as_texts(np.arange(1, len(values) + 1) if labels is None else labels)
    start = np.radians(90 * clockwise if init_angle is None else number(init_angle, "init_angle"))
    shares = np.append(0, np.cumsum(values)) / values.sum()
    angles = start + (-2 if clockwise else 2) * np.pi * shares
    size = number(radius, "radius")
    col = _PIE_COLOURS if col is None and density is None else col
    given = {"col": col, "border": border, "density": density, "angle": angle, "lty": lty}
    styles = {name: recyclable(value, name) for name, value in given.items() if value is not None}
    start_panel((-1, 1), (-1, 1), style, asp=1)
    for i, share in enumerate(np.diff(shares)):
        arc = np.linspace(angles[i], angles[i + 1], max(2, int(number(edges, "edges") * share)))
        rim = np.append(size * np.exp(1j * arc), 0)
        own = {name: nth(values, i) for name, values in styles.items()}
        polygon(rim.real, rim.imag, **own)
        if i < len(texts) and texts[i]:
            ray = size * np.exp(1j * arc.mean()) * np.array([1, 1.05, 1.1])
            lines(ray.real[:2], ray.imag[:2])
            text(
                ray[2].real,
                ray[2].imag,
                texts[i],
                adj=float(ray[2].real < 0),
                **pars | {"xpd": True},
            )
    annotate(style, main, sub, xlab, ylab)
