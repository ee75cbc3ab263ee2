"""`plot(fit)`: chooses diagnostic panels and gives them their captions."""

import numpy as np
import pandas as pd

from rstyle import graphics
from rstyle.base.arguments import count, doubles
from rstyle.errors import RError, warn
from rstyle.generics import plot
from rstyle.graphics.labels import as_texts
from rstyle.models.diagnostics.panels import DRAWERS, Panels, Points
from rstyle.models.lm.regression import Regression
from rstyle.objects import as_vector
from rstyle.objects.labels import as_labels, label_texts
from rstyle.syntax.deparser import deparse
from rstyle.typing import VectorLike

_CAPTIONS = (
    "Residuals vs Fitted",
    "Q-Q Residuals",
    "Scale-Location",
    "Cook's distance",
    "Residuals vs Leverage",
    "Cook's dist vs Leverage* h/(1 - h)",
)
_LONGEST_SUBTITLE = 75


@plot.register
def _plot(
    x: Regression,
    which: VectorLike = (1, 2, 3, 5),
    caption: VectorLike | None = None,
    *,
    sub_caption: str | None = None,
    ask: bool = False,
    id_n: int | None = 3,
    labels_id: VectorLike | None = None,
    cex_id: float = 0.75,
    qqline: bool = True,
    cook_levels: VectorLike = (0.5, 1.0),
    add_smooth: bool = True,
    cex_caption: float = 1,
    **pars: object,
) -> None:
    """R's diagnostic panels.

    which : vector, default (1, 2, 3, 5)
        Among residuals against fitted values (1), Q-Q (2), scale-location (3), Cook's distances
        (4), residuals against leverage (5) and Cook's distance against leverage (6).
    caption, sub_caption, cex_caption : optional
        A heading for each of the six panels, the line below them, and the headings' size.
    id_n, labels_id, cex_id : optional
        How many extreme points to label, with what, and how large.
    qqline, add_smooth : bool
        Whether to draw the line through the quartiles, and the lowess curves.
    cook_levels : vector
        The contours of Cook's distance in panel 5.
    """
    numbers = np.unique(doubles(which, "which"))
    if not np.isin(numbers, range(1, len(DRAWERS) + 1)).all():
        raise RError("'which' must be in 1:6")
    points = Points.of(x, _labels(x, labels_id))
    if numbers.max(initial=0) > 1 and (points.hat == 1).any():
        rows = ", ".join(label_texts(points.labels[points.hat == 1][:20]))
        warn(f"not plotting observations with leverage one: {rows}")
    levels = doubles(cook_levels, "cook_levels")
    panels = Panels(x, points, count(id_n or 0, "id_n"), cex_id, qqline, levels, add_smooth, pars)
    captions = dict(enumerate(_CAPTIONS if caption is None else as_texts(caption)))
    subtitle = _subtitle(x) if sub_caption is None else sub_caption
    alone = graphics.par("mfrow").values.prod() == 1
    for index in numbers.astype(int) - 1:
        special = DRAWERS[index](panels)
        if heading := (caption is None and special) or captions.get(index):
            graphics.mtext(heading, side=3, line=0.25, cex=cex_caption)
        if alone:
            graphics.title(sub=subtitle)
    if not alone and graphics.par("oma").values[2] >= 1:
        graphics.mtext(subtitle, outer=True, cex=1.25)


def _labels(fit: Regression, given: VectorLike | None) -> pd.Index:
    if given is None:
        return fit.training.rows
    labels, omitted = as_vector(given, "labels_id"), fit.training.omitted
    if omitted is not None and len(labels) == len(omitted.rows):
        labels = labels.at(np.delete(np.arange(len(labels)), omitted.positions))
    if len(labels) != len(fit.observed):
        raise RError(f"'labels_id' has {len(labels)} values, but the fit has {len(fit.observed)}")
    return as_labels(labels.values)


def _subtitle(fit: Regression) -> str:
    formula = deparse(fit.call.arguments["formula"])
    whole = f"{fit.call.function}({formula})"
    return whole if len(whole) <= _LONGEST_SUBTITLE else whole[:_LONGEST_SUBTITLE] + " ..."
