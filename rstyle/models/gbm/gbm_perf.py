"""The best number of trees for a boosted model."""

from dataclasses import replace

import numpy as np

from rstyle.base import message
from rstyle.base.arguments import flag
from rstyle.errors import RError, match_arg
from rstyle.generics import plot
from rstyle.graphics import abline, axis, lines, mtext, par
from rstyle.models.gbm.result import GbmFit, as_gbm
from rstyle.models.loess import loess
from rstyle.models.loess.result import LoessFit
from rstyle.objects import Vector, report
from rstyle.syntax.parser import parse

_LOSS_NAMES = {
    "gaussian": "Squared error loss",
    "bernoulli": "Bernoulli deviance",
    "poisson": "Poisson deviance",
    "adaboost": "AdaBoost exponential bound",
}


class SmoothedBest(int):
    """The best number of trees out of bag. As in R, it prints with the curve that found it."""

    attributes: dict[str, LoessFit]


@report.register
def _report(x: SmoothedBest, digits: int | None = None) -> str:
    return f'[1] {int(x)}\nattr(,"smoother")\n{report(x.attributes["smoother"], digits)}'


def gbm_perf(
    object: GbmFit,
    plot_it: bool = True,
    oobag_curve: bool = False,
    overlay: bool = True,
    method: str | None = None,
) -> int:
    """Estimate the best number of trees, and plot the deviance against that number.

    Parameters
    ----------
    object : GbmFit
    plot_it : bool
        Whether to draw the deviance: of training in black, test rows in red and folds in green.
    oobag_curve, overlay : bool
        Whether to plot each tree's gain out of bag, and whether to add their sum to the first plot.
    method : {"test", "cv", "OOB"}, optional
        What judges; by default, the first of these that the fit has.

    Returns
    -------
    int

    Examples
    --------
    >>> set_seed(1)
    >>> cars = data("cars")
    >>> gbm_perf(gbm("dist ~ speed", "gaussian", cars, n_trees=9, n_minobsinnode=3, cv_folds=2))
    9
    """
    fit = as_gbm(object)
    method = match_arg(method or fit.best_count()[1] or "OOB", ["OOB", "test", "cv"], "method")
    has_test, gains = fit.nTrain < len(fit.training), np.empty(0)
    if method == "OOB" or flag(oobag_curve, "oobag_curve"):
        gains = (smoother := _smoother(fit)).fitted.values
    if method == "OOB":
        message(
            "OOB generally underestimates the optimal number of iterations although predictive "
            "performance is reasonably competitive. Using cv_folds>1 when calling gbm usually "
            "results in improved predictive performance."
        )
    curves = {"test": fit.valid_error if has_test else None, "cv": fit.cv_error}
    judged = curves[method] if method in curves else Vector(-np.cumsum(gains))
    if judged is None:
        needed = "train_fraction below 1" if method == "test" else "cv_folds of 2 or more"
        raise RError(f'method "{method}" needs a fit with a {needed}')
    best = int(judged.values.argmin()) + 1
    if flag(plot_it, "plot_it"):
        shown = {"red": curves["test"], "green": curves["cv"] if method == "cv" else None}
        _draw_errors(fit, {colour: c for colour, c in shown.items() if c is not None}, best)
        if oobag_curve:
            _draw_gains(fit, gains, best, flag(overlay, "overlay"))
    if method == "OOB":
        best = SmoothedBest(best)
        best.attributes = {"smoother": smoother}
    return best


def _smoother(fit: GbmFit) -> LoessFit:
    if fit.bag_fraction == 1:
        raise RError("Cannot compute OOB estimate or the OOB curve when bag_fraction=1")
    curve = {"x": np.arange(1.0, fit.n_trees + 1), "gain": fit.oobag_improve}
    smoother = loess("gain ~ x", curve, enp_target=min(max(4, fit.n_trees / 10), 50))
    shown = {"formula": "object$oobag.improve ~ x", "enp_target": "min(max(4, length(x)/10), 50)"}
    arguments = {name: parse(code) for name, code in shown.items()}
    return replace(smoother, call=replace(smoother.call, arguments=arguments))


def _draw_errors(fit: GbmFit, curves: dict[str, Vector], best: int) -> None:
    trees, every = np.arange(1, fit.n_trees + 1), [fit.train_error, *curves.values()]
    limits = [min(c.values.min() for c in every), max(c.values.max() for c in every)]
    loss = _LOSS_NAMES[fit.settings.distribution]
    plot(trees, fit.train_error, type="l", ylim=limits, xlab="Iteration", ylab=loss)
    for colour, curve in curves.items():
        lines(trees, curve, col=colour)
    abline(v=best, col="blue", lwd=2, lty=2)


def _draw_gains(fit: GbmFit, gains: np.ndarray, best: int, overlay: bool) -> None:
    trees, loss = np.arange(1, fit.n_trees + 1), _LOSS_NAMES[fit.settings.distribution]
    if overlay:
        par(new=True)
        plot(trees, gains.cumsum(), type="l", col="blue", xlab="", ylab="", axes=False)
        axis(4)
        mtext(f"OOB improvement in {loss}", side=4, line=-1, col="blue")
    plot(trees, fit.oobag_improve, type="l", xlab="Iteration", ylab=f"OOB change in {loss}")
    lines(trees, gains, col="red", lwd=2)
    abline(h=0, v=best, col="blue")
