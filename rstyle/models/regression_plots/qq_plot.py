"""car's quantile plot, with a pointwise confidence envelope."""

from typing import Any

import numpy as np

from rstyle.base import match_fun, range_
from rstyle.base.arguments import count, doubles, number, numbers
from rstyle.base.settings_list import named_settings
from rstyle.distributions import rnorm
from rstyle.errors import RError, match_arg
from rstyle.graphics import abline, adjustcolor, polygon, ppoints
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.models.core import Fit
from rstyle.models.core.p_values import checked_level, critical_value
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.lm.result import LinearFit
from rstyle.models.regression_plots.panels import (
    LINE_COLOUR,
    id_settings,
    mark_extremes,
    page_of,
    scatter,
)
from rstyle.numerics.m_estimation import m_estimate
from rstyle.numerics.progress import with_progress
from rstyle.objects import Positions, as_factor
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.syntax.caller import call_site
from rstyle.typing import ListLike, VectorLike

_SHAPE_PARAMETERS = {"df", "df1", "df2", "mean", "sd", "rate", "scale", "shape", "shape1", "shape2"}


def qqPlot(
    x: VectorLike | LinearFit,
    distribution: str | None = None,
    groups: VectorLike | None = None,
    layout: VectorLike | None = None,
    *,
    envelope: bool | float | ListLike = True,
    line: str | None = None,
    simulate: bool = True,
    reps: int = 100,
    id: bool | ListLike = True,
    col_lines: ColourLike = LINE_COLOUR,
    lwd: float = 2,
    grid: bool = True,
    **pars: Any,
) -> Positions | None:
    """Draw a sample, or a fit's studentised residuals, against the quantiles of a distribution.

    Parameters
    ----------
    x : vector or fit
        The numbers, or a fit from `lm`.
    distribution : str
        The root of its functions' names; by default "norm" for numbers and "t" for a fit.
    groups, layout : vector, optional
        A panel for each group of the numbers, and the page's rows and columns.
    envelope : bool, float or dict
        Whether to draw the envelope, or its `level`, which by default is 0.95.
    line : {"quartiles", "robust", "none"}
        By default through the quartiles for numbers, and by `rlm` for a fit.
    simulate, reps : bool and int
        For a fit, whether the envelope is simulated from the model, and from how many samples.
    id, col_lines, lwd, grid
        As for `avPlot`.
    **pars
        The distribution's parameters, such as `df`, and graphical parameters.

    Returns
    -------
    Vector
        The positions of the labelled points; None with `groups`.

    Examples
    --------
    >>> qqPlot(data("cars").dist)
    [1] 49 48
    """
    label, fit = call_site(qqPlot).axis_label("x", x) or "x", x if isinstance(x, Fit) else None
    if groups is not None:
        values, by = numbers(x), as_factor(groups).without_unused_levels()
        if len(by) != len(values):
            raise RError(f"'x' has {len(values)} values, but 'groups' has {len(by)}")
        name = call_site(qqPlot).label("groups", groups)
        style: dict[str, Any] = {
            "envelope": envelope,
            "line": line,
            "id": id,
            "col_lines": col_lines,
            "lwd": lwd,
        }
        style |= {"grid": grid, "ylab": label, "ylim": range_(values, na_rm=True)}
        values = values.with_names(row_numbers(len(values))) if values.names is None else values
        with page_of(len(by.levels), layout, ""):
            for code, group in enumerate(by.levels):
                part = values.at(np.flatnonzero(by.codes == code))
                style["main"] = f"{name} = {group}"
                qqPlot(part, distribution, **style | pars)
        return None
    shape = {name: pars.pop(name) for name in _SHAPE_PARAMETERS & pars.keys()}
    if fit is None:
        sample, distribution = numbers(x), distribution or "norm"
        own = {"xlab": f"{distribution} quantiles", "ylab": label}
    elif isinstance(fit, LinearFit):
        influence = Influence(fit, "qqPlot")
        sample = influence.labelled(influence.studentised())
        distribution = match_arg(distribution or "t", ["t", "norm"], "distribution")
        shape = {"df": fit.df_residual - 1} if distribution == "t" else {}
        own = {"xlab": f"{distribution} Quantiles", "ylab": f"Studentized Residuals({label})"}
    else:
        raise RError("a QQ plot of studentised residuals needs a fit from lm")
    order = np.argsort(sample.values, kind="stable")[: np.count_nonzero(~np.isnan(sample.values))]
    if len(order) < 2:
        raise RError("'x' must have at least two numbers")
    y, shares = sample.values[order].astype(float), ppoints(len(order)).values
    quantile, density = (
        match_fun(f"{kind}{distribution}", argument="distribution") for kind in "qd"
    )
    z = doubles(quantile(shares, **shape))
    line = match_arg(
        line or ("quartiles" if fit is None else "robust"), ["quartiles", "robust", "none"], "line"
    )
    if line == "robust":
        intercept, slope = m_estimate(np.column_stack([np.ones(len(z)), z]), y).coefficients
    else:
        quartiles = doubles(quantile([0.25, 0.75], **shape))
        slope, intercept = np.polyfit(quartiles, np.quantile(y, [0.25, 0.75]), 1)
    scatter(z, y, grid, **own | pars)
    if line != "none":
        abline(intercept, slope, col=col_lines, lwd=lwd)
    if level := _level(envelope):
        if fit is not None and simulate:
            lower, upper = _simulated_envelope(fit, level, count(reps, "reps", least=2))
        else:
            errors = slope / doubles(density(z, **shape)) * np.sqrt(shares * (1 - shares) / len(z))
            lower, upper = (
                intercept + slope * z + np.outer([-1, 1], errors) * critical_value(level, np.inf)
            )
        outline = np.append(z, z[::-1]), np.append(lower, upper[::-1])
        polygon(*outline, col=adjustcolor(col_lines, 0.15), border=col_lines)
    names = label_texts(row_numbers(len(sample)) if sample.names is None else sample.names)
    places, heights = np.full((2, len(sample)), np.nan)
    places[order], heights[order] = z, y
    if not isinstance(id, bool):
        id = id_settings(id)
    chosen = mark_extremes(places, heights, names, [np.abs(heights - y.mean())], id)
    if fit is not None:
        chosen = np.sort(chosen)
    is_numbered = all(names[i] == str(i + 1) for i in chosen)
    labels = None if is_numbered else [names[i] for i in chosen]
    return Positions(chosen + 1, labels) if len(chosen) else None


def _level(envelope: bool | float | ListLike) -> float:
    """The envelope's confidence level, or 0 for none."""
    if isinstance(envelope, bool):
        return 0.95 * envelope
    if isinstance(envelope, float):
        return checked_level(envelope)
    settings = named_settings(envelope, ["level"], "envelope")
    return checked_level(number(settings.get("level", 0.95), "level"))


def _simulated_envelope(fit: LinearFit, level: float, reps: int) -> np.ndarray:
    """The quantiles of each ordered residual, over normal errors on the fit's own design."""
    roots = np.sqrt(fit.training.row_weights)
    basis = (fit.training.matrix[:] @ fit.solution.to_basis * roots[:, None])[roots > 0]
    hat, df, samples = Influence(fit, "qqPlot").hat[roots > 0], fit.df_residual, []
    for _ in with_progress(range(reps), "samples", reps):
        errors = rnorm(len(basis)).values
        errors = errors - basis @ (errors @ basis)
        scaled = errors[hat < 1] / np.sqrt(1 - hat[hat < 1])
        samples.append(np.sort(scaled / np.sqrt((errors @ errors - scaled**2) / (df - 1))))
    return np.quantile(samples, [(1 - level) / 2, (1 + level) / 2], axis=0)
