"""Cross-validation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import count, number, wrong_type
from rstyle.errors import RError, warn
from rstyle.format.numbers import format_number
from rstyle.format.settings import report_digits
from rstyle.frames.tables.counting import cross_tabulate
from rstyle.generics import held_out, observed, predict, update
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Factor, RList, Table, Vector, as_factor, as_frame, report
from rstyle.results import Result
from rstyle.syntax.model_call import model_call


def cv_glm(
    data: Any, glmfit: Any, cost: Callable[[Any, Any], Any] | None = None, K: int | None = None
) -> RList:
    """The `K`-fold error of a glm or lm, by default leaving out one row at a time.

    `delta` holds the mean `cost(y, predicted)`, by default squared error, then that less its bias.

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
    groups = _equal_groups(rows, rows if K is None else _fold_count(K, rows))
    folds = _random_folds(groups, -(-rows // groups) * groups, rows)
    hat = Influence(glmfit, "cv_glm").hat if groups == rows and cost is None else None
    if hat is not None and hat.max() < 1 and _is_least_squares(glmfit):
        deleted = (y - glmfit.mu) / (1 - hat)
        error = np.mean(deleted**2)
        delta = [error, error - np.mean(hat * deleted**2) / rows]
    else:
        delta = _refitted_errors(frame, glmfit, cost or _squared_error, folds)
    return RList({"call": call, "K": groups, "delta": Vector(np.array(delta))})


def _refitted_errors(
    frame: Any, fit: Any, cost: Callable[[Any, Any], Any], folds: np.ndarray
) -> list[float]:
    def measured(predicted: np.ndarray, rows: Any = slice(None)) -> float:
        return number(cost(Vector(fit.observed[rows]), Vector(predicted[rows])), "the cost")

    error, bias = 0.0, measured(fit.mu)
    for fold in with_progress(numbers := np.unique(folds), "cv_glm", len(numbers)):
        out = folds == fold
        predicted = predict(update(fit, data=frame[~out]), frame, type="response").values
        error += out.mean() * measured(predicted, out)
        bias -= out.mean() * measured(predicted)
    return [error, error + bias]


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


def _fold_count(K: Any, rows: int) -> int:
    folds = count(np.round(number(K, "K")), "K")
    if not 2 <= folds <= rows:
        raise RError(f"'K' must be between 2 and the number of rows, {rows}")
    return folds


def _equal_groups(rows: int, wanted: int) -> int:
    """The nearest number of folds that can be of about equal size."""
    possible = np.round(rows / np.arange(1, rows // 2 + 1)).astype(int)
    nearest = int(possible[np.argmin(np.abs(possible - wanted))])
    if nearest != wanted:
        warn(f"'K' has been set to {nearest}")
    return nearest


def _random_folds(folds: int, pool: int, rows: int) -> np.ndarray:
    """R's `sample(rep(1:folds, length.out=pool), rows)`."""
    return sample_indices(pool, rows) % folds + 1


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(Result):
    """`errors` are each fold's misclassification rate or mean squared error; `error` pools them."""

    errors: Vector
    error: float
    confusion: Table | None
    predicted: Factor | Vector
    folds: Vector


def cross_validate(fit: Any, K: int = 10, folds: Any = None) -> CrossValidation:
    """Refit a model without each of `K` random folds, or of the given `folds`, and test it there.

    The random folds are R's `sample(rep(1:K, length.out = n))`.

    >>> set_seed(1)
    >>> cross_validate(lda("Species ~ .", data("iris")), K=5).error
    0.02
    """
    truth = observed(fit)
    rows = len(truth)
    groups = as_factor(_random_folds(_fold_count(K, rows), rows, rows) if folds is None else folds)
    groups = groups.without_unused_levels()
    if len(groups) != rows or groups.codes.min() < 0 or len(groups.levels) < 2:
        raise RError(f"'folds' must put each of the fit's {rows} rows into one of at least 2 folds")
    classifies = isinstance(truth, Factor)
    found = np.empty(rows, dtype=np.intp if classifies else np.float64)
    for fold in with_progress(range(len(groups.levels)), "cross_validate", len(groups.levels)):
        out = groups.codes == fold
        guess = held_out(fit, np.flatnonzero(~out), np.flatnonzero(out))
        found[out] = guess.codes if classifies else guess.values
    losses = found != truth.codes if classifies else (found - truth.values) ** 2
    errors = np.bincount(groups.codes, losses) / np.bincount(groups.codes)
    predicted = Factor.of(found, truth.levels) if classifies else Vector(found)
    confusion = cross_tabulate([truth, predicted], ["true", "pred"]) if classifies else None
    return CrossValidation(
        Vector(errors, names=groups.levels),
        float(losses.mean()),
        confusion,
        predicted,
        groups.numbers(),
    )


@report.register
def _report(x: CrossValidation, digits: int | None = None) -> str:
    digits = report_digits(digits)
    measure = "Mean squared error" if x.confusion is None else "Misclassification rate"
    lines = [
        f"{len(x.errors)}-fold cross-validation on {len(x.folds)} rows\n",
        f"{measure}: {format_number(x.error, digits)}\n",
        f"By fold:\n{report(x.errors, digits)}",
    ]
    return "\n".join(lines if x.confusion is None else [*lines, "", report(x.confusion)])
