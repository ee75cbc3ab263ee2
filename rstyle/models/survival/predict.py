"""Predictions from a Cox model."""

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import RError, match_arg
from rstyle.formulas.accessors import model_matrix
from rstyle.formulas.new_data import new_frame
from rstyle.generics import fitted, predict
from rstyle.models.survival.cox_result import CoxFit, linear
from rstyle.models.survival.reading import SurvivalData
from rstyle.models.survival.surv import follow_up_of
from rstyle.numerics.survival.baseline import baseline_sums, hazard_errors
from rstyle.numerics.survival.risk_sets import sum_by
from rstyle.objects import Matrix, RList, Vector
from rstyle.typing import DataLike


@predict.register
def _predict(
    object: CoxFit,
    newdata: DataLike | None = None,
    type: str = "lp",
    se_fit: bool = False,
    *,
    reference: str | None = None,
) -> Vector | Matrix | RList:
    """Risk, relative to that of the average row.

    type : {"lp", "risk", "expected", "terms", "survival"}
        The linear predictor; its exponential; the events expected in each row's own follow-up
        time; each term's part of the linear predictor; or exp(-expected).
    se_fit : bool
        Whether to give a list with the standard errors too.
    reference : {"strata", "sample", "zero"}, optional
        What to measure predictors from: by default their means in each stratum, if there are any.
    """
    fit, with_errors = object, flag(se_fit, "se_fit")
    type = match_arg(type, ["lp", "risk", "expected", "terms", "survival"], "type")
    default = "sample" if type == "terms" else "strata"
    reference = match_arg(reference or default, ["strata", "sample", "zero"], "reference")
    is_absolute = type in ("expected", "survival")
    by_strata = fit.training.strata is not None and (is_absolute or reference == "strata")
    cases = new_cases(fit, newdata, with_strata=by_strata, response=is_absolute)
    x, columns = cases.x.array("F"), None
    # R's simplest case is that of the fit's `linear_predictors`, whose offset is not centred.
    is_plain = type in ("lp", "risk") and not (with_errors or by_strata or reference == "zero")
    if is_absolute:
        x -= fit.centre
        values, errors = _expected(fit, cases, x, with_errors)
        if type == "survival":
            values = np.exp(-values)
            errors = errors * values
    else:
        if by_strata:
            x -= _stratum_means(fit)[strata_of(fit, cases)]
        elif reference != "zero":
            x -= fit.centre
        if type == "terms":
            columns = list(fit.training.term_columns)
            values, errors = term_parts(fit, x), _term_errors(fit, x)
        else:
            values = linear_predictor(fit, cases, x) + fit.mean_offset * is_plain
            errors = _errors(x, fit.covariance) if with_errors else values
        if type == "risk":
            values = np.exp(values)
            errors = errors * np.sqrt(values)  # As in R, though the delta method has no root.
    found, spread = cases.per_row(values, columns), cases.per_row(errors, columns)
    if is_absolute:
        spread = Vector(spread.values)
    if is_plain if newdata is None else is_absolute:
        found = Vector(found.values)
    if type == "terms":
        found.attributes["constant"] = float(fit.beta @ fit.centre)
    return RList({"fit": found, "se.fit": spread}) if with_errors else found


@model_matrix.register
def _model_matrix(object: CoxFit, data: DataLike | None = None) -> Matrix:
    cases = new_cases(object, data, with_strata=False)
    return Matrix(cases.x.array().copy(), "double", [cases.rows, object.column_names])


@fitted.register
def _fitted(object: CoxFit) -> Vector:
    return object.linear_predictors


def new_cases(
    fit: CoxFit, newdata: DataLike | None, *, with_strata: bool, response: bool = False
) -> SurvivalData:
    """The rows of `newdata`, which needs no clusters, or else those of the fit."""
    training = fit.training
    if newdata is None:
        return training
    return training.like(new_frame(training.blueprint(with_strata), newdata, response))


def strata_of(fit: CoxFit, cases: SurvivalData) -> np.ndarray:
    """Each case's stratum among those of the fit, from 0."""
    known, strata = fit.training.strata, cases.strata
    if known is None or strata is None or cases is fit.training:
        return cases.stratum_codes
    if (strata.codes < 0).any():
        raise RError("'newdata' has NA among its strata")
    places = known.categories.get_indexer(strata.categories)
    if (places < 0).any():
        raise RError(f"'newdata' has a new stratum: {strata.levels[places.argmin()]}")
    return places[strata.codes]


def linear_predictor(fit: CoxFit, cases: SurvivalData, x: np.ndarray) -> np.ndarray:
    """Of centred predictors, with the centred offset."""
    return linear(x, fit.beta) + (0 if cases.offset is None else cases.offset - fit.mean_offset)


def term_parts(fit: CoxFit, x: np.ndarray) -> np.ndarray:
    columns = fit.training.term_columns.values()
    return np.reshape([x[:, j] @ fit.beta[j] for j in columns], (len(columns), len(x))).T


def _term_errors(fit: CoxFit, x: np.ndarray) -> np.ndarray:
    columns = fit.training.term_columns.values()
    errors = [_errors(x[:, j], fit.covariance[np.ix_(j, j)]) for j in columns]
    return np.reshape(errors, (len(columns), len(x))).T


def _errors(x: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    return np.sqrt(np.sum(x @ covariance * x, axis=1))


def _stratum_means(fit: CoxFit) -> np.ndarray:
    strata, weights = fit.sets.strata, fit.training.row_weights
    totals = sum_by(strata, strata.max() + 1, fit.problem.x * weights[:, None])
    return fit.centre + totals / np.bincount(strata, weights)[:, None]


def _expected(
    fit: CoxFit, cases: SurvivalData, x: np.ndarray, with_errors: bool
) -> tuple[np.ndarray, np.ndarray]:
    if cases is fit.training and not with_errors:
        return fit.likelihood.expected, fit.likelihood.expected
    is_own, strata, sets = cases is fit.training, strata_of(fit, cases), fit.sets
    times = sets.follow_up if is_own else follow_up_of(cases.y)
    running = baseline_sums(fit.likelihood)

    def until(limits: np.ndarray) -> np.ndarray:
        after = sets.following(limits, strata)
        begun = np.where(np.isnan(limits), np.nan, after > sets.bounds[strata])
        return running[after - 1] * begun[:, None]

    sums = until(times.stop)
    hazard, errors = sums[:, 0], hazard_errors(sums, x, fit.covariance)
    if times.start is not None:  # As in R, the variance is the difference of the two variances.
        sums = until(times.start)
        with np.errstate(invalid="ignore"):
            errors = np.sqrt(errors**2 - hazard_errors(sums, x, fit.covariance) ** 2)
        hazard = hazard - sums[:, 0]
    risk = np.exp(linear_predictor(fit, cases, x))
    return fit.likelihood.expected if is_own else risk * hazard, risk * errors
