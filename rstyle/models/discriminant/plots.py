"""The training rows on their linear discriminants."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.base.text.abbreviation import abbreviate
from rstyle.errors import RError, match_arg
from rstyle.generics import plot, text
from rstyle.graphics import lines, pairs, par, pretty, rect
from rstyle.graphics.page.settings import inline_only
from rstyle.models.discriminant.result import LdaFit
from rstyle.numerics.discriminant.linear import classify
from rstyle.numerics.typing import Floats
from rstyle.objects import Matrix, Vector, as_factor
from rstyle.smoothing import density
from rstyle.syntax.caller import call_site
from rstyle.typing import VectorLike


@plot.register
def _plot(
    x: LdaFit,
    panel: Callable[..., object] | None = None,
    *,
    cex: float = 0.7,
    dimen: int | None = None,
    abbrev: int | bool = False,
    xlab: str = "LD1",
    ylab: str = "LD2",
    **graphical: Any,
) -> None:
    """Histograms for one discriminant, class names at the scores for two, and pairs for more.

    panel : function, optional
        Draws one panel from its x and y, in place of the class names.
    dimen : int, optional
        How many discriminants to show; by default, all.
    abbrev : int or bool
        The length to which class names are abbreviated.
    """
    used = slice(None if dimen is None else count(dimen, "dimen", least=1))
    scaling = x.scaling.values[:, used]
    # As in MASS, the origin is the plain mean of the groups' means, whatever the prior.
    even = np.full(len(x.groups), 1 / len(x.groups))
    _, scores = classify(x.training.x.values, x.means.values, scaling, even)
    classes = x.training.classes
    if scores.shape[1] == 1:
        ldahist(scores[:, 0], classes, xlab=xlab, **graphical)
        return
    names = abbreviate(classes.levels, abbrev) if abbrev else x.lev
    labels = Vector(names.values[classes.codes])

    def write_classes(x: VectorLike, y: VectorLike, **style: Any) -> None:
        text(x, y, labels, cex=cex, **style)

    if scores.shape[1] > 2:
        titles = [f"LD{i + 1}" for i in range(scores.shape[1])]
        pairs(Matrix(scores), titles, panel=panel or write_classes, **graphical)
        return
    plot(*scores.T, type="n", xlab=xlab, ylab=ylab, **{"asp": 1, **graphical})
    (panel or write_classes)(*scores.T, **inline_only(graphical))


def ldahist(
    data: VectorLike,
    g: VectorLike,
    nbins: int = 25,
    h: float | None = None,
    x0: float | None = None,
    breaks: VectorLike | None = None,
    xlim: VectorLike | None = None,
    ymax: float = 0,
    width: float | None = None,
    type: str = "histogram",
    sep: bool | None = None,
    col: VectorLike = 5,
    xlab: str | None = None,
    bty: str = "n",
    **graphical: Any,
) -> None:
    """A histogram or a density of `data` for each group in `g`, all on the same scales.

    Parameters
    ----------
    data : vector
        The values, such as the scores on one discriminant.
    g : factor
        Each value's group.
    nbins, h, x0, breaks
        The bins: roughly how many; or their width and an edge; or all their edges.
    xlim, ymax
        The range across, and the least height of the panel.
    width : float, optional
        Four times the density's bandwidth, which by default is Sheather and Jones's.
    type : {"histogram", "density", "both"}
        What to draw.
    sep : bool, optional
        Whether each group has its own panel. By default only densities share one.
    col, xlab, bty, **graphical
        The bars' colour, the label of a shared panel, and graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> iris = data("iris")
    >>> ldahist(predict(lda("Species ~ .", iris)).x.r[:, 1], iris.Species)
    """
    label = xlab or call_site(ldahist).label("data", data) or "data"
    type = match_arg(type, ("histogram", "density", "both"), "type")
    samples = _samples(data, g)
    edges = _edges(np.concatenate(list(samples.values())), nbins, h, x0, breaks)
    bandwidth = "SJ" if width is None else number(width, "width") / 4
    bars = {
        k: np.histogram(v, edges)[0] / (len(v) * np.diff(edges))
        for k, v in samples.items()
        if type != "density"
    }
    curves = {k: density(v, bw=bandwidth) for k, v in samples.items() if type != "histogram"}
    top = max(
        ymax, *map(np.max, bars.values()), *(curve.y.values.max() for curve in curves.values())
    )
    apart = type != "density" if sep is None else flag(sep, "sep")

    before = par(mfrow=[len(samples), 1]) if apart else None
    try:
        for place, group in enumerate(samples):
            if apart or not place:
                across = edges[[0, -1]] if xlim is None else xlim
                title = f"group {group}" if apart else label
                plot(
                    across,
                    [0, top],
                    type="n",
                    xlab=title,
                    ylab="",
                    bty=bty,
                    **inline_only(graphical),
                )
            if bars:
                rect(edges[:-1], 0, edges[1:], bars[group], col=col, **graphical)
            if curves:
                lines(curves[group].x, curves[group].y, **graphical)
    finally:
        if before is not None:
            par(before)


def _samples(data: VectorLike, g: VectorLike) -> dict[str, Floats]:
    """The finite values of each group that has some."""
    values = doubles(data, "data")
    classes = as_factor(g)
    if len(classes) != len(values):
        raise RError(f"'data' and 'g' have different lengths: {len(values)} and {len(classes)}")
    codes = np.where(np.isfinite(values), classes.codes, -1)
    if codes.max(initial=-1) < 0:
        raise RError("there are no finite values to draw")
    return {classes.levels[code]: values[codes == code] for code in np.unique(codes[codes >= 0])}


def _edges(
    values: Floats, nbins: int, h: float | None, x0: float | None, breaks: VectorLike | None
) -> Floats:
    if breaks is not None:
        edges = doubles(breaks, "breaks")
        if not (np.diff(edges) > 0).all() or edges[0] > values.min() or edges[-1] < values.max():
            raise RError("'breaks' must increase, and must cover the data")
        return edges
    step = np.diff(pretty(values, nbins).values[:2]).sum() or 1.0 if h is None else number(h, "h")
    if not 0 < step >= np.ptp(values) / 1e6:
        raise RError("'h' must be positive, and give at most a million bins")
    origin = -step / 1000 if x0 is None else number(x0, "x0")
    first = math.floor((values.min() - origin) / step)
    return origin + step * np.arange(first, math.floor((values.max() - origin) / step) + 2)
