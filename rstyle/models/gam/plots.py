"""A panel for each term of an additive or linear model."""

from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import doubles, flag, number
from rstyle.distributions import jitter, runif
from rstyle.errors import RError, warn
from rstyle.formulas.model_terms import names_in
from rstyle.formulas.variables import Variable
from rstyle.generics import plot
from rstyle.graphics import axis, lines, persp, points, rug, segments
from rstyle.models.core.confint import chosen_positions
from rstyle.models.gam.predict import additive_terms
from rstyle.models.gam.result import GamFit
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.new_data import prediction_rows
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.objects import Factor, Matrix, RList, Vector, as_factor, as_vector
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.typing import DataLike, NumberLike, VectorLike

_SURFACE_GRID = 40


class TermPlots(RList):
    """What `preplot` returns, which `plot` draws."""

    r_class = "preplot.Gam"


class _Options(NamedTuple):
    residuals: np.ndarray | None
    rugplot: bool
    se: bool
    scale: float


def preplot(
    object: Regression, newdata: DataLike | None = None, terms: VectorLike | None = None
) -> TermPlots:
    """The numbers behind `plot_Gam`.

    Parameters
    ----------
    object : fit
        From `gam`, `glm` or `lm`.
    newdata : DataFrame, optional
        Rows to use in place of the fit's own. They get no standard errors.
    terms : vector, optional
        Which terms, by label or number. Interactions are left out.

    Returns
    -------
    RList
        For each term, its variable `x`, its share `y` of the predictor, `se_y`, `xlab` and `ylab`.

    Examples
    --------
    >>> fit = gam("dist ~ s(speed, 3)", data=data("cars"))
    >>> round(preplot(fit)["s(speed, 3)"].y.r[1], 2)
         1
    -38.53
    """
    require_regression(object, "preplot")
    cases, training = prediction_rows(object, newdata), object.training
    chosen = chosen_positions(training.labels, terms, "term")
    labels = [training.labels[i] for i in chosen if len(training.terms.terms[i]) == 1]
    if len(labels) < len(chosen):
        warn('No terms saved for "a:b" style interaction terms')
    if not labels:
        raise RError("the model has no main effects to plot")
    found, panels = additive_terms(object, cases, not cases.are_new, labels), []
    for column, label in enumerate(labels):
        variables = _variables_of(cases.data, label)
        is_plain = list(variables) == [label]
        errors = None if cases.are_new else np.sqrt(found.variances[:, column] * object.dispersion)
        first, *others = variables.values()
        panels.append(RList({
            "x": RList([first, *others]) if others else first,
            "y": Vector(found.values[:, column], "double", cases.data.rows),
            "se.y": None if errors is None else Vector(errors, "double", cases.data.rows),
            "xlab": as_vector(list(variables)),
            "ylab": f"partial for {label}" if is_plain else label,
        }))  # fmt: skip
    return TermPlots(panels, labels)


def _variables_of(data: RegressionData, label: str) -> dict[str, Variable]:
    """What to plot a term against: the columns that it is a function of, or else its own value."""
    frame, node = data.frame, data.terms.variables[label]
    own = frame.variables[label]
    inputs = [name for name in dict.fromkeys(names_in(node)) if name in frame.blueprint.inputs]
    is_surface = isinstance(own, Matrix) and len(inputs) == 2
    if isinstance(own, Factor) or isinstance(node, n.Name) or not (len(inputs) == 1 or is_surface):
        return {label: own.flat() if isinstance(own, Matrix) and own.shape[1] == 1 else own}
    names = [deparse(n.Name(name)) for name in inputs]
    source = frame.with_terms(f"~ {' + '.join(names)}")
    return dict(source.variables) if len(source) == len(frame) else {label: own}


def plot_Gam(
    x: Regression | TermPlots,
    residuals: bool | VectorLike | None = None,
    rugplot: bool = True,
    se: bool = False,
    scale: NumberLike = 0,
    ask: bool = False,
    terms: VectorLike | None = None,
    **pars: object,
) -> None:
    """Draw each term's share of the predictor against its variable. `plot` of a gam is this.

    Parameters
    ----------
    x : fit
        From `gam`, `glm` or `lm`; or the result of `preplot`.
    residuals : bool or vector, optional
        Whether to show the partial deviance residuals, or other residuals to show.
    rugplot : bool
        Whether to mark each row along the axis. As in R, the marks are jittered at random.
    se : bool
        Whether to draw twice the standard error on each side.
    scale : float
        The least range of each y axis, so that panels can be compared.
    ask : bool
        R's menu of terms, which is not available; choose with `terms`.
    terms : vector, optional
        Which terms, by label or number.
    **pars
        Graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> plot_Gam(lm("mpg ~ ns(wt, 3) + factor(cyl)", data("mtcars")), se=True, col="red")
    """
    if flag(ask, "ask"):
        raise RError("there is no menu of terms; choose them with terms=")
    if isinstance(x, TermPlots):
        panels = list(x.at(chosen_positions(x.keys(), terms, "term")))
    else:
        panels = list(preplot(x, terms=terms))
    options = _Options(
        _residuals(x, residuals, len(panels[0].y)),
        flag(rugplot, "rugplot"),
        flag(se, "se") and panels[0]["se.y"] is not None,
        number(scale, "scale"),
    )
    for panel in panels:
        if isinstance(panel.x, Matrix):
            warn(f"{panel.ylab} has no one or two variables to be plotted against")
        elif isinstance(panel.x, RList):
            _draw_surface(panel, pars)
        elif isinstance(panel.x, Factor) or panel.x.kind == "logical":
            _draw_levels(panel, options, pars)
        else:
            _draw_curve(panel, options, pars)


plot_gam = plot_Gam  # Its name before version 1.15 of R's package.
plot.register(GamFit, plot_Gam)


@plot.register
def _plot_terms(x: TermPlots, **arguments: Any) -> None:
    """With the arguments of `plot_Gam`."""
    plot_Gam(x, **arguments)


def _residuals(
    fit: Regression | TermPlots, wanted: bool | VectorLike | None, rows: int
) -> np.ndarray | None:
    values = np.zeros(1) if wanted is None else doubles(wanted, "residuals")
    if len(values) == rows:
        return values
    if len(values) != 1 or (values[0] and isinstance(fit, TermPlots)):
        raise RError(f"'residuals' must be True for a fit, or {rows} numbers")
    return fit.deviance_residuals() if values[0] else None


def _y_limits(panel: RList, options: _Options) -> list[float]:
    y = panel.y.values
    shown = [y] if options.residuals is None else [y, y + options.residuals]
    if options.se:
        shown += [y - 2 * panel["se.y"].values, y + 2 * panel["se.y"].values]
    low, high = np.nanmin(shown), np.nanmax(shown)
    margin = max(0.0, options.scale - (high - low)) / 2
    return [low - margin, high + margin]


def _draw_curve(panel: RList, options: _Options, pars: dict[str, Any]) -> None:
    x, y = panel.x.values.astype(float), panel.y.values
    distinct, firsts = np.unique(x, return_index=True)
    # R gives a straight line's band one more point, where it closes at the mean, and jitters that.
    is_line = options.se and panel.ylab == f"partial for {panel.xlab[0]}"
    marks = np.append(x, [x.mean()] * is_line)
    marks = doubles(jitter(marks))[: len(x)] if options.rugplot else x
    frame = {"xlim": [np.nanmin(marks), np.nanmax(marks)], "ylim": _y_limits(panel, options)}
    labels = {"xlab": panel.xlab, "ylab": panel.ylab}
    plot(distinct, y[firsts], **{"type": "l"} | frame | labels | pars)
    if options.rugplot:
        rug(marks)
    if options.se:
        for side in (-2, 2):
            lines(distinct, (y + side * panel["se.y"].values)[firsts], lty=3)
    if options.residuals is not None:
        points(x, y + options.residuals)


def _draw_levels(panel: RList, options: _Options, pars: dict[str, Any]) -> None:
    """A bar for each level, as wide as its share of the rows."""
    factor = as_factor(panel.x)
    present, firsts, places, counts = np.unique(factor.codes, True, True, True)
    centres, y = np.cumsum(counts) - counts / 2, panel.y.values
    left, right, heights = centres - counts / 8, centres + counts / 8, y[firsts]
    marks = runif(len(y), left[places], right[places]).values
    frame = {"xlim": [0, len(y)], "ylim": _y_limits(panel, options), "xaxt": "n"}
    labels = {"xlab": panel.xlab, "ylab": panel.ylab}
    plot(centres, heights, **{"type": "n"} | frame | labels | pars)
    axis(3, centres, [factor.levels[code] for code in present], tick=False)
    segments(centres - 3 * counts / 8, heights, centres + 3 * counts / 8, heights)
    if options.rugplot:
        rug(marks)
    if options.se:
        low, high = (heights + side * panel["se.y"].values[firsts] for side in (-2, 2))
        segments(centres, low, centres, high, lty=2)
        for end in (low, high):
            segments(left, end, right, end)
    if options.residuals is not None:
        points(marks, y + options.residuals)


def _draw_surface(panel: RList, pars: dict[str, Any]) -> None:
    """The term over a grid, by linear interpolation between the rows."""
    from scipy.interpolate import griddata

    columns = [doubles(each, "a variable of the surface") for each in panel.x]
    across, along = (np.linspace(each.min(), each.max(), _SURFACE_GRID) for each in columns)
    heights = griddata(tuple(columns), panel.y.values, (across[:, None], along), rescale=True)
    labels = dict(zip(("xlab", "ylab", "zlab"), (*panel.xlab, panel.ylab)))
    persp(across, along, heights, **labels | pars)
