"""Classes and posterior probabilities from a naive Bayes fit."""

from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.base.factors.making import factor
from rstyle.errors import RError, match_arg, warn
from rstyle.generics import held_out, observed, predict
from rstyle.models.naive_bayes.result import NaiveBayes
from rstyle.numerics.naive_bayes import Floats, level_evidence, normal_evidence
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.regression.blocks import over_blocks
from rstyle.numerics.summation import widened
from rstyle.objects import Factor, Matrix, Table
from rstyle.objects.storage import NUMERIC_KINDS, is_missing

_BLOCK_CELLS = 1 << 16


@predict.register
def _predict(
    object: NaiveBayes,
    newdata: Any = None,
    type: str = "class",
    threshold: float = 0.001,
    eps: float = 0,
) -> Any:
    wants_class = match_arg(type, ("class", "raw"), "type") == "class"
    threshold, eps = number(threshold, "threshold"), number(eps, "eps")
    if not (threshold >= 0 and eps >= 0):
        raise RError("'threshold' and 'eps' must not be negative")
    columns = object.training.columns if newdata is None else _new_columns(object, newdata)
    logs = _log_posteriors(object, columns, threshold, eps)
    if wants_class:
        return _likeliest(logs, object.training.y.levels)
    with np.errstate(invalid="ignore"):
        weights = np.exp(logs - logs.max(axis=0))
    weights[:, np.isnan(weights).any(axis=0)] = np.nan  # NA throughout, never R's NaN.
    return Matrix((weights / weights.sum(axis=0)).T, dimnames=[None, object.training.y.levels])


@observed.register
def _observed(fit: NaiveBayes) -> Factor:
    return fit.training.y.copy()


@held_out.register
def _held_out(fit: NaiveBayes, train: np.ndarray, test: np.ndarray) -> Factor:
    refit = NaiveBayes.fit(fit.training.on_rows(train), fit.laplace, fit.call)
    return _predict(replace(refit, training=fit.training.on_rows(test)))


def _likeliest(logs: Floats, levels: list[str]) -> Factor:
    """A class whose density is unknown, having a single value of some predictor, never wins."""
    unknown = np.isnan(logs)
    best = np.where(unknown, -np.inf, logs).argmax(axis=0)
    return Factor.of(np.where(unknown.all(axis=0), -1, best), levels)


def _new_columns(fit: NaiveBayes, newdata: Any) -> dict[str, Any]:
    """The fit's predictors as they were coded. A level that it never saw counts as missing."""
    known = fit.training.columns
    found = fit.training.read(newdata)
    lacking = [name for name in known if name not in found]
    if len(lacking) == len(known):
        raise RError(f"'newdata' has none of the predictors, such as {lacking[0]!r}")
    if lacking:
        warn(f"'newdata' lacks {', '.join(map(repr, lacking))}; predicting from the rest")
    return {name: _like(known[name], found[name], name) for name in known if name in found}


def _like(known: Any, cells: Any, name: str) -> Any:
    is_number = not isinstance(cells, Factor) and cells.kind in NUMERIC_KINDS
    if not isinstance(known, Factor):
        if not is_number:
            raise RError(f"{name!r} was fitted as numbers, but is not numeric in 'newdata'")
        return cells
    coded = factor(cells, known.levels)
    if is_number and (coded.codes < 0).all() and not is_missing(cells.values).all():
        raise RError(f"{name!r} was fitted as a factor, but 'newdata' has other numbers")
    return coded


def _log_posteriors(
    fit: NaiveBayes, columns: dict[str, Any], threshold: float, eps: float
) -> Floats:
    """Up to a constant, with a row for each class."""
    counts, tables = fit.apriori.values[:, None], dict(fit.tables.items())
    rows = len(next(iter(columns.values())))
    logs = np.zeros((len(counts), rows))

    def fill(block: slice) -> None:
        total = widened(logs[:, block])  # R's extended precision settles exact ties.
        for name, cells in columns.items():
            table = tables[name]
            if isinstance(table, Table):
                total += level_evidence(cells.codes[block], table.values, threshold, eps)
            else:
                total += normal_evidence(cells.values[block], table.values, threshold, eps)
        logs[:, block] = np.where(counts > 0, np.log(counts) + total.astype(np.float64), -np.inf)

    list(over_blocks(fill, row_blocks(rows, 1 + _BLOCK_CELLS // len(counts))))
    return logs
