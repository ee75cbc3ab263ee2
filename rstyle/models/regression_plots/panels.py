"""What car's plots share: a page of panels, a grid, a smooth, and labels on unusual points."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from rstyle.base.arguments import count, counts
from rstyle.base.settings_list import named_settings
from rstyle.errors import RError, match_arg
from rstyle.formulas.accessors import formula
from rstyle.formulas.model_terms import terms_of
from rstyle.formulas.variables import Variable
from rstyle.generics import plot, text, update
from rstyle.graphics import grid, lines, mtext, par, points
from rstyle.graphics.charts.plot_default import for_frame
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.settings import inline_only
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression
from rstyle.models.loess import loess_smooth
from rstyle.objects import RList
from rstyle.typing import FormulaLike, ListLike, VectorLike

LINE_COLOUR, SMOOTH_COLOUR = "blue", "magenta"
PALETTE = (LINE_COLOUR, SMOOTH_COLOUR, "cyan", "orange", "gray", "green3", "red")
_LEAST_DISTINCT_TO_SMOOTH = 6


def chosen_terms(fit: Regression, terms: FormulaLike) -> list[int]:
    """The positions from 0 of the fit's terms that a formula such as "~ . - x" leaves."""
    own, wanted = fit.training.labels, terms_of(update(formula(fit), terms), []).labels
    if unknown := [label for label in wanted if label not in own]:
        raise RError(f"{unknown[0]} is not a term of the model, which has {', '.join(own)}")
    return [own.index(label) for label in wanted]


def main_effects(fit: Regression, terms: FormulaLike) -> dict[str, Variable]:
    """The chosen terms that are one variable each."""
    training = fit.training
    return {
        training.labels[j]: training.frame.variables[training.terms.terms[j][0]]
        for j in chosen_terms(fit, terms)
        if training.terms.order[j] == 1
    }


def fitted_label(fit: Regression) -> str:
    return "Linear Predictor" if isinstance(fit, GlmFit) else "Fitted values"


@contextmanager
def page_of(
    panels: int, layout: VectorLike | None, main: LabelLike, ask: bool = False
) -> Iterator[None]:
    """Up to nine panels to a page, under one title."""
    if not panels:
        raise RError("there are no terms to draw")
    rows = min(3, math.ceil(math.sqrt(panels)))
    usual = (1, 2) if panels == 2 else (rows, min(3, math.ceil(panels / rows)))
    if panels == 1 and layout is None:
        yield
        return
    before = par("mfrow", "cex", "mar", "oma", "ask")
    shape = usual if layout is None else counts(layout, "layout")
    try:
        par(mfrow=shape, mar=(5, 4, 1, 2), oma=(0, 0, 1.5, 0), ask=ask)
        yield
        mtext(main, outer=True, cex=1.2)
    finally:
        par(before)


def scatter(x: np.ndarray, y: np.ndarray, with_grid: bool, **pars: Any) -> None:
    """Points, over a grid."""
    plot(x, y, **for_frame(pars) | {"type": "n"})
    if with_grid:
        grid(lty=1)
    points(x, y, **inline_only(pars))


def smooth_curve(x: np.ndarray, y: np.ndarray, robust: bool = True) -> RList | None:
    """A local line, unless `x` has too few values for one."""
    if len(np.unique(x)) < _LEAST_DISTINCT_TO_SMOOTH:
        return None
    try:
        return loess_smooth(x, y, family="symmetric" if robust else "gaussian")
    except RError:  # Ties can leave a neighbourhood without spread.
        return None


def trend(
    x: np.ndarray, y: np.ndarray, with_line: bool, with_curve: bool, colour: ColourLike
) -> None:
    """Draw the least-squares line and a smooth, where the points allow."""
    if with_line and len(ends := np.unique(x)) > 1:
        lines(ends[[0, -1]], np.polyval(np.polyfit(x, y, 1), ends[[0, -1]]), col=colour, lwd=2)
    if with_curve and (curve := smooth_curve(x, y)) is not None:
        lines(curve, lty=2, col=colour, lwd=2)


def id_settings(id: bool | ListLike) -> dict[str, Any]:
    """The settings in `id`, for a plot that can choose its points only by their height."""
    if isinstance(id, bool):
        return {}
    settings = named_settings(id, ["method", "n", "labels", "cex", "col"], "id")
    match_arg(str(settings.pop("method", "y")), ["y"], "method")
    return settings


def mark_extremes(
    x: np.ndarray,
    y: np.ndarray,
    labels: Sequence[str],
    measures: Sequence[np.ndarray],
    id: bool | ListLike,
) -> np.ndarray:
    """Label the points that are largest by each measure, and give their positions from 0."""
    settings = (
        {} if isinstance(id, bool) else named_settings(id, ["n", "labels", "cex", "col"], "id")
    )
    most = 0 if id is False else count(settings.pop("n", 2), "n")
    if "labels" in settings and len(labels := as_texts(settings.pop("labels"))) != len(x):
        raise RError(f"there are {len(labels)} labels for {len(x)} points")
    ranked = (np.argsort(-each, kind="stable")[:most] for each in measures)
    chosen = np.array(list(dict.fromkeys(np.concatenate(list(ranked)))), dtype=np.intp)
    if len(chosen):
        sides = np.where(x[chosen] > (np.nanmin(x) + np.nanmax(x)) / 2, 2, 4)
        text(x[chosen], y[chosen], [labels[i] for i in chosen], pos=sides, xpd=True, **settings)
    return chosen
