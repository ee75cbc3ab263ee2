"""The survival curves and the baseline hazard that a Cox model implies."""

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import RError, warn
from rstyle.formulas.data import DataColumns
from rstyle.formulas.model_terms import names_in
from rstyle.models.survival.cox_result import CoxFit, as_cox
from rstyle.models.survival.curves_result import group_factor
from rstyle.models.survival.predict import linear_predictor, new_cases, strata_of
from rstyle.numerics.progress import with_progress
from rstyle.numerics.survival.baseline import baseline_sums, hazard_errors
from rstyle.numerics.survival.curves import Curve, counts_by_stratum
from rstyle.numerics.survival.partial_likelihood import Events, PartialLikelihood
from rstyle.objects import Factor, Frame, Vector
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.typing import DataLike

MOST_CELLS = 2**27
"""The most times x subjects. Each takes six numbers: 6 GiB in all."""

Names = list[str] | None


def cox_curves(
    fit: CoxFit, newdata: DataLike | None, with_errors: bool, split_ties: bool | None = None
) -> tuple[list[Curve], Names, Names]:
    """The curves, with the names of their groups and of their columns.

    A row of `newdata` that names its stratum has one curve; any other has one in every stratum.
    """
    training, sets, likelihood = fit.training, fit.sets, fit.likelihood
    if split_ties is not None:
        events = Events(sets, training.row_weights, split_ties)
        likelihood = PartialLikelihood(events, likelihood.x, likelihood.eta)
    sums, counts = baseline_sums(likelihood), counts_by_stratum(sets, training.row_weights)

    def curve(stratum: int, x: np.ndarray, eta: np.ndarray) -> Curve:
        own, risk = sums[sets.of_stratum(stratum)], np.exp(eta)
        cumhaz = own[:, :1] * risk
        estimates = {"surv": np.exp(-cumhaz), "cumhaz": cumhaz}
        if with_errors:
            errors = [hazard_errors(own, row, fit.covariance) for row in with_progress(x, "curves")]
            estimates |= dict.fromkeys(["std_err", "std_chaz"], np.transpose(errors) * risk)
        return counts[stratum]._replace(estimates=estimates)

    groups = None if training.strata is None else list(training.strata.levels)
    x, rows = np.zeros((1, len(fit.beta))), None
    eta = np.average(fit.problem.offset, weights=training.weights, keepdims=True)
    if newdata is not None:
        cases = new_cases(fit, newdata, with_strata=_names_strata(fit, newdata))
        x, rows = cases.x.array("F") - fit.centre, label_texts(cases.rows)
        eta = linear_predictor(fit, cases, x)
        _check_subjects(eta, sets.size)
        if cases.strata is not None:
            strata = enumerate(strata_of(fit, cases))
            curves = [curve(s, x[i : i + 1], eta[i : i + 1]) for i, s in strata]
            return curves, rows, None
    elif max(training.terms.order, default=0) > 1:
        warn("with interactions, the curve at the columns' means says little; give 'newdata'")
    return [curve(s, x, eta) for s in range(len(counts))], groups, rows if len(x) > 1 else None


def _names_strata(fit: CoxFit, newdata: DataLike) -> bool:
    written, columns = fit.training.terms.variables, DataColumns(newdata, "newdata")
    strata = fit.training.specials("strata")
    return all(name in columns for each in strata for name in names_in(written[each]))


def _check_subjects(eta: np.ndarray, times: int) -> None:
    if not len(eta) or not np.isfinite(eta).all():
        raise RError("'newdata' must have rows, with no NA or infinity among their predictors")
    if len(eta) * times > MOST_CELLS:
        raise RError(
            f"{len(eta):,} curves of {times:,} times each would not fit in memory; give fewer "
            'rows, or use predict(type="survival")'
        )


def basehaz(fit: CoxFit, newdata: DataLike | None = None, centered: bool = True) -> Frame:
    """The cumulative hazard of a Cox model.

    Parameters
    ----------
    fit : CoxFit
    newdata : DataFrame, optional
        Rows to give it for.
    centered : bool
        Without `newdata`: whether it is at the fit's `means`, or where every predictor is 0.

    Returns
    -------
    Frame
        `hazard`, `time` and any `strata`.

    Examples
    --------
    >>> head(basehaz(coxph("Surv(time, status) ~ age", data("lung"))), 2)
           hazard time
    1 0.004324769    5
    2 0.017429543   11
    """
    fit = as_cox(fit, "basehaz")
    curves, groups, subjects = cox_curves(fit, newdata, with_errors=False)
    hazards = np.vstack([each.estimates["cumhaz"] for each in curves])
    if newdata is None and not flag(centered, "centered"):
        hazards = hazards * np.exp(-fit.centre @ fit.beta)
    names = [f"hazard.{j}" for j in range(1, len(subjects) + 1)] if subjects else ["hazard"]
    columns: dict[str, Vector | Factor] = dict(zip(names, map(Vector, hazards.T)))
    columns["time"] = Vector(np.hstack([each.time for each in curves]))
    if groups is not None:
        columns["strata"] = group_factor(curves, groups)
    return Frame.of(columns, row_numbers(len(hazards)))
