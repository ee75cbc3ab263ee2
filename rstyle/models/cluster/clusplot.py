"""`clusplot`: clusters on the first two principal components, each in its ellipse."""

from typing import Any, cast

import numpy as np
import pandas as pd

from rstyle.base import data_matrix
from rstyle.base.arguments import doubles, flag
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals
from rstyle.generics import plot, text
from rstyle.graphics import adjustcolor, points, polygon, segments
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.page.settings import inline_only
from rstyle.models.cluster.dissimilarities import read_distances
from rstyle.models.cluster.pam_result import PamFit
from rstyle.models.prcomp.cmdscale import cmdscale
from rstyle.models.prcomp.princomp import princomp
from rstyle.numerics.ellipse import ellipse_outline
from rstyle.objects import Matrix, RList, as_factor, as_vector, to_matrix
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.syntax.caller import call_site
from rstyle.typing import MatrixLike, VectorLike

_ROUNDS = 200


def clusplot(
    x: MatrixLike | PamFit,
    clus: VectorLike | None = None,
    diss: bool = False,
    *,
    lines: int = 2,
    shade: bool = False,
    color: bool = False,
    labels: int = 0,
    plotchar: bool = True,
    col_p: ColourLike = "dark green",
    span: bool = True,
    col_clus: ColourLike | None = None,
    **pars: Any,
) -> None:
    """Draw the rows in two dimensions, with an ellipse round each cluster.

    Parameters
    ----------
    x, clus : matrix or frame, and each row's cluster; or the result of `pam`
    diss : bool
        Whether `x` holds distances, which `cmdscale` then lays out.
    lines : {0, 1, 2}
        Unless 0, lines join the ellipses' centres.
    shade, color, plotchar : bool
        Whether the ellipses are filled, and whether each cluster has its own colour and symbol.
    labels : {0, 1, 2, 3, 4, 5}
        2 labels the points and the ellipses, 3 the points, and 4 or 5 the ellipses.
    span : bool
        Whether an ellipse is the smallest that holds its points, or has their covariance's shape.
    col_p, col_clus, **pars
        The colours of the points and of the ellipses, and graphical parameters.

    Examples
    --------
    >>> clusplot(pam(data("iris").r[:, 1:4], 3), color=True)
    """
    title = f"CLUSPLOT( {call_site(clusplot).label('x', x)} )"
    if isinstance(x, PamFit):
        if x.data is None and x.diss is None:
            raise RError("the fit kept no data: write clusplot(d, fit.clustering, diss=True)")
        clus, diss = x.clustering, x.data is None
        x = x.diss if diss else x.data
    scores, share = _plane(x, flag(diss, "diss"))
    if clus is None or len(groups := as_factor(clus).without_unused_levels()) != len(scores):
        raise RError(f"'clus' must give a cluster for each of the {len(scores)} rows")
    xy, codes = scores.values[:, :2], groups.codes
    ellipses = [_ellipse(xy[codes == code], span) for code in range(len(groups.levels))]
    percent = format_number(float(round_decimals(100 * share, 2)))
    own = {"main": title, "xlab": "Component 1", "ylab": "Component 2", "type": "n"}
    own["sub"] = f"These two components explain {percent} % of the point variability."
    plot(*np.vstack(ellipses).T, **own | pars)
    usual = [2, 4, 6, 3] if color else [5]
    colours = np.resize(as_vector(usual if col_clus is None else col_clus).values, len(ellipses))
    for outline, colour, level in zip(ellipses, colours.tolist(), groups.levels):
        fill = adjustcolor(colour, 0.15) if shade else None
        polygon(outline[:, 0], outline[:, 1], border=colour, col=fill)
        if labels in (2, 4, 5):
            text(*outline[outline[:, 1].argmax()], level, col=colour, font=4, cex=1.2)
    if lines and len(ellipses) > 1:
        centres = np.array([outline[1:].mean(axis=0) for outline in ellipses])
        first, second = np.triu_indices(len(centres), 1)
        segments(*centres[first].T, *centres[second].T, col=6)
    points(*xy.T, col=col_p, pch=codes % 25 + 1 if plotchar else 1, **inline_only(pars))
    if labels in (2, 3):
        names = row_numbers(len(xy)) if scores.dimnames[0] is None else scores.dimnames[0]
        text(*xy.T, label_texts(names), col=col_p, pos=3, cex=0.8)


def _plane(x: MatrixLike, is_distances: bool) -> tuple[Matrix, float]:
    """The rows' coordinates, and the share of the variance that the first two hold."""
    if is_distances:
        found = cast(RList, cmdscale(read_distances(x, "x"), eig=True))
        return found.points, doubles(found.GOF)[0]
    table = data_matrix(x) if isinstance(x, pd.DataFrame) else to_matrix(x)
    if table.shape[1] < 2:
        raise RError("'x' must have at least two columns")
    components = princomp(table, cor=table.shape[1] > 2)
    variances = components.sdev.values**2
    return components.scores, variances[:2].sum() / variances.sum()


def has_plane(x: Matrix) -> bool:
    """Whether `clusplot` can find two principal components of this data."""
    rows, columns = x.shape
    return rows >= columns > 1 and np.isfinite(x.values).all() and np.ptp(x.values, axis=0).all()


def _ellipse(xy: np.ndarray, is_smallest: bool) -> np.ndarray:
    """An outline round the points. Weight moves to the outermost ones (Titterington, 1976)."""
    weights = np.full(len(xy), 1 / len(xy))
    for _ in range(_ROUNDS if is_smallest else 1):
        centred = xy - (centre := weights @ xy)
        spread = centred.T @ (weights[:, None] * centred)
        reach = np.sum(centred @ np.linalg.pinv(spread) * centred, axis=1)
        weights = weights * (1 + reach) / (weights @ (1 + reach))
    return ellipse_outline(centre, spread * reach.max())
