"""The residuals of a Cox model."""

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import RError, match_arg
from rstyle.format.nan import mark_undefined, quotient
from rstyle.format.numbers import number_label
from rstyle.generics import residuals
from rstyle.models.survival.cox_result import CoxFit
from rstyle.models.survival.predict import term_parts
from rstyle.numerics.survival.risk_sets import sum_by
from rstyle.objects import Matrix, Vector, as_factor
from rstyle.typing import VectorLike

_OF_COLUMNS = ["score", "schoenfeld", "dfbeta", "dfbetas", "scaledsch"]


@residuals.register
def _residuals(
    object: CoxFit,
    type: str = "martingale",
    collapse: VectorLike | None = None,
    weighted: bool | None = None,
) -> Vector | Matrix:
    """Residuals for each row; Schoenfeld's are for each event.

    type : str
        "martingale", "deviance", "score", "schoenfeld", "dfbeta", "dfbetas", "scaledsch" or
        "partial".
    collapse : vector, optional
        A label for each row, such as its subject. Rows with one label are summed.
    weighted : bool, optional
        Whether to multiply by the weights: by default, only for "dfbeta" and "dfbetas".
    """
    fit, training = object, object.training
    type = match_arg(type, ["martingale", "deviance", *_OF_COLUMNS, "partial"], "type")
    if type in _OF_COLUMNS and (fit.method == "exact" or not len(fit.beta)):
        raise RError(f"{type} residuals are not available for a null model or for exact ties")
    weighted = type.startswith("dfbeta") if weighted is None else flag(weighted, "weighted")
    weights = training.row_weights if weighted else np.ones(fit.n)
    if type in ("schoenfeld", "scaledsch"):
        if collapse is not None:
            raise RError("Schoenfeld residuals are one for each event, and cannot be collapsed")
        return _schoenfeld(fit, weights, scaled=type == "scaledsch")

    values, columns = _by_row(fit, type)
    values, events = values * weights[:, None], fit.sets.event * 1.0
    if type == "partial":
        values = values + term_parts(fit, fit.problem.x)
    labels = None
    if collapse is not None:
        groups = as_factor(collapse).without_unused_levels()
        if len(groups) != fit.n or (groups.codes < 0).any():
            raise RError(f"'collapse' must have a label for each of the fit's {fit.n} rows")
        labels = groups.levels
        values, events = (sum_by(groups.codes, len(labels), each) for each in (values, events))
    if type == "deviance":
        values = _deviance(values[:, 0], events)[:, None]
    if values.shape[1] == 1 and type != "partial":
        return (
            training.per_row(values[:, 0]) if labels is None else Vector(values[:, 0], None, labels)
        )
    if labels is None:
        return training.per_row(values, columns)
    return Matrix(values, "double", [labels, columns])


def _by_row(fit: CoxFit, type: str) -> tuple[np.ndarray, list[str] | None]:
    if type not in _OF_COLUMNS:
        return fit.residuals.values[:, None], list(fit.training.term_columns)
    scores, covariance = fit.likelihood.score_residuals(), fit.maximum.covariance
    if type == "score":
        return scores, fit.column_names
    errors = np.sqrt(covariance.diagonal()) if type == "dfbetas" else 1
    return quotient(scores @ covariance, errors), None


def _deviance(martingale: np.ndarray, events: np.ndarray) -> np.ndarray:
    from scipy.special import xlogy

    squares = -2 * (martingale + xlogy(events, events - martingale))
    return np.sign(martingale) * mark_undefined(np.sqrt(np.where(squares < 0, np.nan, squares)))


def _schoenfeld(fit: CoxFit, weights: np.ndarray, scaled: bool) -> Vector | Matrix:
    events = fit.problem.events
    values = fit.likelihood.schoenfeld_residuals() * weights[events.rows, None]
    if scaled:
        values = values @ fit.maximum.covariance * fit.nevent + fit.beta
    times = [number_label(time) for time in fit.sets.time[events.set]]
    if values.shape[1] == 1:
        return Vector(values[:, 0], "double", times)
    return Matrix(values, "double", [times, fit.column_names])
