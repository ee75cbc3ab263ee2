"""Measures of influence against the rows' numbers."""

from typing import Any

import numpy as np

from rstyle.errors import match_arg
from rstyle.graphics import par, segments
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.models.core.p_values import two_sided
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.lm.regression import Regression
from rstyle.models.regression_plots.panels import mark_extremes, page_of, scatter
from rstyle.objects.labels import label_texts
from rstyle.typing import ListLike, VectorLike


def influenceIndexPlot(
    model: Regression,
    vars: VectorLike = ("Cook", "Studentized", "Bonf", "hat"),
    id: bool | ListLike = True,
    grid: bool = True,
    main: LabelLike = "Diagnostic Plots",
    **pars: Any,
) -> None:
    """Draw each row's Cook's distance, residual, Bonferroni p-value and leverage, as in car.

    Parameters
    ----------
    model : fit
        From `lm` or `glm`.
    vars : vector
        The panels.
    id, grid, main, **pars
        As for `avPlot`.

    Examples
    --------
    >>> influenceIndexPlot(lm("dist ~ speed", data("cars")), vars=["Cook", "hat"])
    """
    of = Influence(model, "influenceIndexPlot")
    cooks, residuals = of.cooks(), of.studentised()
    p = np.minimum(len(residuals) * two_sided(residuals, model.df_residual - 1), 1)
    panels = {
        "cook": ("Cook's distance", cooks, cooks),
        "studentized": ("Studentized residuals", residuals, np.abs(residuals)),
        "bonf": ("Bonferroni p-value", p, np.abs(residuals)),
        "hat": ("hat-values", of.hat, of.hat),
    }
    chosen = [panels[match_arg(name.lower(), list(panels), "vars")] for name in as_texts(vars)]
    index = np.arange(1.0, len(residuals) + 1)
    with page_of(len(chosen), (len(chosen), 1), main):
        par(mar=(2.5, 4, 0.5, 1))
        for title, values, oddness in chosen:
            scatter(index, values, grid, **{"xlab": "", "ylab": title} | pars)
            segments(index, 1 if values is p else 0, index, values)
            mark_extremes(index, values, label_texts(model.training.rows), [oddness], id)
