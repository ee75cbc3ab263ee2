"""The boot package's `cv.glm`."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import number, wrong_type
from rstyle.errors import RError, warn
from rstyle.generics import predict, update
from rstyle.models.core.folds import fold_count, random_folds
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression
from rstyle.models.resampling.loop import over_resamples
from rstyle.numerics.random.stream import stream
from rstyle.objects import Frame, RList, Vector, as_frame
from rstyle.syntax.model_call import model_call
from rstyle.typing import DataLike, NumberLike

Cost = Callable[[Vector, Vector], NumberLike]


def cv_glm(
    data: DataLike, glmfit: Regression, cost: Cost | None = None, K: NumberLike | None = None
) -> RList:
    """The cross-validated prediction error of a glm or lm.

    Parameters
    ----------
    data : frame
        The rows that the model was fitted to.
    glmfit : fit
        From `glm` or `lm`.
    cost : function, optional
        Of the responses and their predictions. By default, the mean squared error.
    K : int, optional
        The number of folds. By default, one row is left out at a time.

    Returns
    -------
    RList
        `delta` holds the mean cost, and then that corrected for its bias.

    Examples
    --------
    >>> cars = data("cars")
    >>> cv_glm(cars, glm("dist ~ speed", data=cars)).delta
    [1] 246.4054 246.2067
    """
    call = model_call(cv_glm, data=data, glmfit=glmfit, cost=cost, K=K)
    if not isinstance(glmfit, Regression):
        raise wrong_type(glmfit, "glmfit", "a fit from glm or lm")
    frame, y = as_frame(data), glmfit.observed
    rows = len(frame)
    if rows != len(y):
        raise RError(
            f"'data' has {rows} rows but the model was fitted to {len(y)}; "
            "pass the same rows, without any that have NA"
        )
    groups = _equal_groups(rows, rows if K is None else fold_count(K, rows, "K"))
    seed = Vector(stream.bookmark().random_seed())
    folds = random_folds(rows, groups, pool=-(-rows // groups) * groups)
    hat = Influence(glmfit, "cv_glm").hat if groups == rows and cost is None else None
    if hat is not None and hat.max() < 1 and _is_least_squares(glmfit):
        deleted = (y - glmfit.mu) / (1 - hat)
        error = np.mean(deleted**2)
        delta = [error, error - np.mean(hat * deleted**2) / rows]
    else:
        delta = _refitted_errors(frame, glmfit, cost or _squared_error, folds)
    return RList({"call": call, "K": groups, "delta": Vector(np.array(delta)), "seed": seed})


def _refitted_errors(frame: Frame, fit: Regression, cost: Cost, folds: np.ndarray) -> list[float]:
    def measured(predicted: np.ndarray, rows: np.ndarray | slice = slice(None)) -> float:
        return number(cost(Vector(fit.observed[rows]), Vector(predicted[rows])), "the cost")

    def weighted_costs(fold: int) -> np.ndarray:
        """On the fold and on all the rows, of the fit to the other folds."""
        out = folds == fold
        predicted = predict(update(fit, data=frame[~out]), frame, type="response").values
        return out.mean() * np.array([measured(predicted, out), measured(predicted)])

    error, on_all = np.sum(over_resamples(weighted_costs, np.unique(folds).tolist(), "cv_glm"), 0)
    return [error, error + measured(fit.mu) - on_all]


def _squared_error(y: Vector, predicted: Vector) -> float:
    return float(np.mean((y.values - predicted.values) ** 2))


def _is_least_squares(fit: Regression) -> bool:
    """Whether leaving a row out changes only the coefficients; a spline's knots would move."""
    if isinstance(fit, GlmFit) and (fit.family.family, fit.family.link) != ("gaussian", "identity"):
        return False
    learned = fit.training.frame.blueprint.predvars
    same_span = (
        all(name.startswith("poly(") for name in learned)
        and max(fit.training.terms.order, default=1) == 1
    )
    return fit.prior is None and (not learned or (same_span and fit.training.has_intercept))


def _equal_groups(rows: int, wanted: int) -> int:
    """The nearest number of folds that can be of about equal size."""
    possible = np.round(rows / np.arange(1, rows // 2 + 1)).astype(int)
    nearest = int(possible[np.argmin(np.abs(possible - wanted))])
    if nearest != wanted:
        warn(f"'K' has been set to {nearest}")
    return nearest
