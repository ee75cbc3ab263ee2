"""`selectNcomp`."""

import numpy as np

from rstyle import generics
from rstyle.base.arguments import allowed_length, count, flag, number
from rstyle.errors import RError, match_arg
from rstyle.graphics import abline, legend
from rstyle.models.pls.msep import require_mvr
from rstyle.models.pls.predict import read_numbers
from rstyle.models.pls.result import MvrFit, response_of
from rstyle.numerics.random.stream import stream
from rstyle.typing import NumberLike


def selectNcomp(
    object: MvrFit,
    method: str = "randomization",
    nperm: NumberLike = 999,
    alpha: NumberLike = 0.01,
    ncomp: NumberLike | None = None,
    plot: bool = False,
    **pars: object,
) -> int:
    """The fewest components that cross-validate about as well as the best number does.

    Parameters
    ----------
    object : MvrFit
        A cross-validated fit to one response.
    method : {"randomization", "onesigma"}
        Not significantly worse by van der Voet's test, or within a standard error.
    nperm, alpha : int and float
        The test's number of random sign changes, and its level.
    ncomp : int, optional
        The most components to consider.
    plot : bool
        Draw the errors, with lines at the best number and at the chosen one.
    **pars
        Graphical parameters.

    Returns
    -------
    int

    Examples
    --------
    >>> selectNcomp(plsr("mpg ~ .", data=data("mtcars"), scale=True, validation="LOO"), "onesigma")
    1
    """
    fit, method = require_mvr(object), match_arg(method, ["randomization", "onesigma"], "method")
    if fit.held_out is None or len(fit.response_names) > 1:
        raise RError("selectNcomp needs a fit to one response, with validation='CV' or 'LOO'")
    if pars and not flag(plot, "plot"):
        raise RError(f"{min(pars)!r} is not an argument, and graphical ones need plot=True")
    most, y = read_numbers(fit, ncomp, "ncomp").max(), response_of(fit.training)  # type: ignore[arg-type]
    without_any = (y - y.mean()) * len(y) / (len(y) - 1)
    residuals = np.hstack([without_any, y - fit.held_out.predictions[:, 0, :most]])
    errors = np.sqrt(np.square(residuals).mean(axis=0))
    best = int(errors.argmin())
    if method == "onesigma":
        is_near = errors - residuals.std(axis=0, ddof=1) / np.sqrt(len(y)) < errors[best]
    else:
        excess = np.square(residuals[:, :best].T) - np.square(residuals[:, best])
        draws, level = count(nperm, "nperm", least=1), number(alpha, "alpha")
        is_near = np.array([_p_value(each, draws) > level for each in excess], dtype=bool)
    chosen = int(np.append(is_near[:best], True).argmax())
    if flag(plot, "plot"):
        titles = {"xlab": "Number of components", "ylab": "RMSEP", "type": "b"}
        generics.plot(np.arange(most + 1), errors, **titles | pars)
        abline(v=[best, chosen], col=["gray", "blue"], lty=2)
        legend("topright", legend=["Abs. minimum", "Selection"], col=["gray", "blue"], lty=2)
    return chosen


def _p_value(excess: np.ndarray, draws: int) -> float:
    """How often random signs give as large a total of the excess squared errors."""
    uniforms = stream.uniforms(allowed_length(draws * len(excess))).reshape(draws, len(excess))
    # The total is no less when the excesses that change sign sum to no more than zero.
    return (np.count_nonzero((uniforms <= 0.5) @ excess <= 0) + 0.5) / (draws + 1)
