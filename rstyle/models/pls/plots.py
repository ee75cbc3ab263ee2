"""Plots of a regression on components. Several responses or models get a panel each."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import RError, match_arg
from rstyle.generics import coef, plot, text
from rstyle.graphics import abline, axis, legend, matplot, pairs, par
from rstyle.graphics.charts.plot_default import for_frame
from rstyle.graphics.page.settings import inline_only
from rstyle.models.pls.msep import MSEP, R2, RMSEP, Errors, require_mvr, rows_with_response
from rstyle.models.pls.predict import membership, predictions, read_numbers
from rstyle.models.pls.result import MvrFit, response_of
from rstyle.objects import Matrix
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, VectorLike


@contextmanager
def _panels(count: int) -> Iterator[None]:
    columns = math.ceil(math.sqrt(count))
    before = par(mfrow=[math.ceil(count / columns), columns]) if count > 1 else None
    try:
        yield
    finally:
        if before is not None:
            par(before)


def _curves(
    across: np.ndarray,
    curves: np.ndarray,
    names: Sequence[str],
    legendpos: str | None,
    pars: dict[str, Any],
) -> None:
    """A line for each column, in its own colour and dashes."""
    numbers = np.arange(1, len(names) + 1)
    pars = {"type": "l", "lty": numbers, "col": numbers, "pch": numbers} | pars
    matplot(across, curves, **pars)
    if legendpos is not None:
        keys = ["col", *["lty"] * (pars["type"] != "p"), *["pch"] * (pars["type"] in "pbo")]
        legend(legendpos, legend=list(names), **{key: pars[key] for key in keys})


def validationplot(
    object: MvrFit,
    val_type: str = "RMSEP",
    estimate: VectorLike | None = None,
    newdata: DataLike | None = None,
    ncomp: VectorLike | None = None,
    comps: VectorLike | None = None,
    intercept: bool | None = None,
    **pars: object,
) -> None:
    """The error of prediction against the number of components.

    Parameters
    ----------
    object : MvrFit
    val_type : {"RMSEP", "MSEP", "R2"}
    estimate, newdata, ncomp, comps, intercept
        As in `MSEP`.
    **pars
        `legendpos`, such as "top", and graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> validationplot(pcr("mpg ~ .", data=data("mtcars"), validation="LOO"), val_type="MSEP")
    """
    measures: dict[str, Any] = {"RMSEP": RMSEP, "MSEP": MSEP, "R2": R2}
    measure = measures[match_arg(val_type, list(measures), "val_type")]
    plot(measure(require_mvr(object), estimate, newdata, ncomp, comps, intercept), **pars)


@plot.register
def _plot_errors(x: Errors, *, legendpos: str | None = None, **pars: object) -> None:
    """Each estimate against the number of components, with a legend at any `legendpos`."""
    if not x.cumulative:
        raise RError("only errors by 'ncomp' can be plotted, not those of 'comps'")
    estimates, responses = (label_texts(each) for each in x.val.dimnames[:2])
    with _panels(len(responses)):
        for j, response in enumerate(responses):
            titles = {"xlab": "number of components", "ylab": x.type, "main": response}
            _curves(x.comps.values, x.val.values[:, j].T, estimates, legendpos, titles | pars)


def predplot(
    object: MvrFit,
    ncomp: VectorLike | None = None,
    which: str | None = None,
    newdata: DataLike | None = None,
    line: bool = False,
    **pars: object,
) -> None:
    """Predictions against the measured response.

    Parameters
    ----------
    object : MvrFit
    ncomp : vector, optional
        The sizes of the models; by default, the largest.
    which : {"train", "validation", "test"}, optional
        By default, the last of these that there is.
    newdata : frame, optional
        The test rows.
    line : bool
        Draw the line on which the two are equal.
    **pars
        Graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> predplot(plsr("mpg ~ .", data=data("mtcars"), validation="LOO"), ncomp=2, line=True)
    """
    fit = require_mvr(object)
    sizes = read_numbers(fit, fit.ncomp if ncomp is None else ncomp, "ncomp")
    best = "test" if newdata is not None else "validation" if fit.held_out else "train"
    which = match_arg(which or best, ["train", "validation", "test"], "which")
    rows = rows_with_response(fit, newdata) if which == "test" else fit.training
    if which != "validation":
        predicted = predictions(fit, rows.x, membership(fit, sizes, None))
    elif fit.held_out is None:
        raise RError("which='validation' needs a fit with validation='CV' or 'LOO'")
    else:
        predicted = fit.held_out.predictions[..., sizes - 1]
    with _panels(predicted[0].size):
        for j, k in np.ndindex(predicted.shape[1:]):
            main = f"{fit.response_names[j]}, {sizes[k]} comps, {which}"
            titles = {"xlab": "measured", "ylab": "predicted", "main": main}
            plot(response_of(rows)[:, j], predicted[:, j, k], **titles | pars)
            if flag(line, "line"):
                abline(0, 1)


def coefplot(
    object: MvrFit,
    ncomp: VectorLike | None = None,
    comps: VectorLike | None = None,
    intercept: bool = False,
    *,
    labels: VectorLike | None = None,
    legendpos: str | None = None,
    **pars: object,
) -> None:
    """The coefficients against the predictors, with a line for each model.

    Parameters
    ----------
    object : MvrFit
    ncomp, comps, intercept
        As in `coef`.
    labels : "names", or a vector, optional
        Labels for the predictors, in the place of their numbers.
    legendpos : str, optional
    **pars
        Graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> coefplot(plsr("mpg ~ .", data=data("mtcars"), scale=True), ncomp=[1, 3], labels="names")
    """
    found = coef(require_mvr(object), ncomp, comps, intercept)
    with _panels(found.shape[1]):
        for j, response in enumerate(object.response_names):
            cells = Matrix(found.values[:, j], dimnames=found.dimnames[::2])
            titles = {"ylab": "regression coefficient", "main": response}
            _by_variable(cells, labels, legendpos, titles | pars)
            abline(h=0, col="gray")


def _by_variable(
    cells: Matrix, labels: VectorLike | None, legendpos: str | None, pars: dict[str, Any]
) -> None:
    across = np.arange(1, len(cells) + 1)
    defaults = {"xlab": "variable"} | ({} if labels is None else {"xaxt": "n"})
    _curves(across, cells.values, label_texts(cells.dimnames[1]), legendpos, defaults | pars)
    if labels is not None:
        axis(1, at=across, labels=_labels(labels, cells), **for_frame(inline_only(pars)))


def _labels(labels: VectorLike, cells: Matrix) -> VectorLike:
    if not isinstance(labels, str):
        return labels
    by_name = match_arg(labels, ["names", "numbers"], "labels") == "names"
    return label_texts(cells.dimnames[0]) if by_name else np.arange(1, len(cells) + 1)


def _chosen(fit: MvrFit, cells: Matrix, comps: VectorLike) -> Matrix:
    """The columns of some components, named with their shares of the variance."""
    numbers, shares = read_numbers(fit, comps, "comps"), fit.explvar.values
    names = [f"Comp {number} ({shares[number - 1]:.1f} %)" for number in numbers]
    return Matrix(cells.values[:, numbers - 1], dimnames=[cells.dimnames[0], names])


def _scatter(cells: Matrix, labels: VectorLike | None, pars: dict[str, Any]) -> None:
    names, values = label_texts(cells.dimnames[1]), cells.values
    if len(names) > 2:
        if labels is not None:
            raise RError("'labels' can be drawn for one or two components only")
        pairs(cells, **pars)
        return
    if len(names) == 1:
        names, values = ["index", *names], np.column_stack([np.arange(len(cells)) + 1, values])
    defaults = {"xlab": names[0], "ylab": names[1], "type": "p" if labels is None else "n"}
    plot(*values.T, **defaults | pars)
    if labels is not None:
        text(*values.T, _labels(labels, cells), **inline_only(pars))


def scoreplot(
    object: MvrFit, comps: VectorLike = (1, 2), labels: VectorLike | None = None, **pars: object
) -> None:
    """The rows in the plane of two components, or in each pair of several.

    Parameters
    ----------
    object : MvrFit
    comps : vector
    labels : "names", "numbers" or a vector, optional
        Draw these in the place of points.
    **pars
        Graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> scoreplot(pcr("mpg ~ .", data=data("mtcars"), scale=True), labels="names")
    """
    _scatter(_chosen(require_mvr(object), object.scores, comps), labels, pars)


def loadingplot(
    object: MvrFit,
    comps: VectorLike = (1, 2),
    scatter: bool = False,
    labels: VectorLike | None = None,
    *,
    legendpos: str | None = None,
    **pars: object,
) -> None:
    """The loadings against the predictors, with a line for each component.

    Parameters
    ----------
    object : MvrFit
    comps : vector
    scatter : bool
        Plot instead one component's loadings against another's.
    labels : "names", "numbers" or a vector, optional
    legendpos : str, optional
    **pars
        Graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> loadingplot(pcr("mpg ~ .", data=data("mtcars"), scale=True), legendpos="topright")
    """
    cells = _chosen(require_mvr(object), object.loadings, comps)
    if flag(scatter, "scatter"):
        _scatter(cells, labels, pars)
    else:
        _by_variable(cells, labels, legendpos, {"ylab": "loading value"} | pars)


@plot.register
def _plot(x: MvrFit, plottype: str = "prediction", **options: object) -> None:
    """One of `predplot`, `validationplot`, `coefplot`, `scoreplot` and `loadingplot`.

    plottype : {"prediction", "validation", "coefficients", "scores", "loadings"}
    """
    plots: dict[str, Any] = {
        "prediction": predplot,
        "validation": validationplot,
        "coefficients": coefplot,
        "scores": scoreplot,
        "loadings": loadingplot,
    }
    plots[match_arg(plottype, list(plots), "plottype")](x, **options)
