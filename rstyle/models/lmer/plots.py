"""The plot of a mixed model's residuals."""

from typing import Any

from rstyle.errors import RError
from rstyle.generics import fitted, plot, residuals
from rstyle.graphics import abline, grid
from rstyle.models.lmer.result import MixedFit
from rstyle.typing import FormulaLike


@plot.register
def _plot(x: MixedFit, form: FormulaLike | None = None, **pars: Any) -> None:
    """Pearson residuals against fitted values.

    form : None
        R's formula for other axes is not supported.
    **pars
        Graphical parameters, such as `main` and `pch`.
    """
    if form is not None:
        raise RError("plot() of a mixed model takes no formula: plot resid(fit) or fitted(fit)")
    usual = {"xlab": "fitted(.)", "ylab": 'resid(., type = "pearson")', "col": "#0072B2"}
    plot(fitted(x), residuals(x, "pearson"), **usual | pars)
    grid()
    abline(h=0)
