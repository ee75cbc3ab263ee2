"""Cross-validation of any fitted model."""

from dataclasses import dataclass

import numpy as np

from rstyle.format.numbers import format_number
from rstyle.format.settings import report_digits
from rstyle.frames.tables.table import cross_tabulate
from rstyle.generics import held_out, observed
from rstyle.models.core import Fit
from rstyle.models.core.folds import fold_count, random_folds, read_folds
from rstyle.models.resampling.loop import over_resamples
from rstyle.models.resampling.losses import losses
from rstyle.objects import Factor, Table, Vector, as_factor, report
from rstyle.results import Result
from rstyle.typing import NumberLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(Result):
    """`errors` are each fold's misclassification rate or mean squared error; `error` pools them."""

    errors: Vector
    error: float
    confusion: Table | None
    predicted: Factor | Vector
    folds: Vector


def cross_validate(
    fit: Fit, K: NumberLike = 10, folds: VectorLike | None = None
) -> CrossValidation:
    """Refit a model without each fold of its rows, and test it on that fold.

    Parameters
    ----------
    fit : fit
        Any model of a response.
    K : int
        The number of folds, which are R's `sample(rep(1:K, length.out = n))`.
    folds : vector, optional
        Each row's fold, in place of random ones.

    Returns
    -------
    CrossValidation
        It has each fold's `errors`, the pooled `error`, each row's `predicted` value from the fit
        that left it out, and for classes their `confusion` matrix.

    Examples
    --------
    >>> set_seed(1)
    >>> cross_validate(lda("Species ~ .", data("iris")), K=5).error
    0.02
    """
    truth = observed(fit)
    rows = len(truth)
    if folds is None:
        folds = numbers = random_folds(rows, fold_count(K, rows, "K"))
    else:
        numbers = read_folds(folds, rows, "folds")

    def predictions(fold: int) -> np.ndarray:
        cells = held_out(fit, np.flatnonzero(numbers != fold), np.flatnonzero(numbers == fold))
        return cells.codes if isinstance(cells, Factor) else cells.values

    is_independent = isinstance(fit, Fit) and not fit.draws
    cells = rows * len(fit.training.variables) if is_independent else 0
    by_fold = over_resamples(predictions, range(1, numbers.max() + 1), "cross_validate", cells)
    found = np.empty(rows, dtype=by_fold[0].dtype)
    found[np.argsort(numbers, kind="stable")] = np.concatenate(by_fold)
    predicted, confusion = Vector(found), None
    if isinstance(truth, Factor):
        predicted = Factor.of(found, truth.levels)
        confusion = cross_tabulate([truth, predicted], ["true", "pred"])
    by_row = losses(truth, predicted)
    errors = np.bincount(numbers - 1, by_row) / np.bincount(numbers - 1)
    return CrossValidation(
        Vector(errors, names=as_factor(folds).without_unused_levels().levels),
        float(by_row.mean()),
        confusion,
        predicted,
        Vector(numbers.astype(np.int64)),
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
