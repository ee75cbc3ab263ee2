"""`predict` for linear and generalised linear fits."""

from typing import Any, NamedTuple

import numpy as np

from rstyle.errors import match_arg, warn
from rstyle.generics import predict
from rstyle.models.linear.cases import Cases, cases_for
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.linear_fit import LinearFit
from rstyle.models.linear.result import Regression
from rstyle.models.linear.selection import positions
from rstyle.models.linear.summaries import chosen_dispersion
from rstyle.models.linear.tails import critical_value
from rstyle.numerics.regression.blocks import Rows, blocks_of, by_rows, over_blocks
from rstyle.objects import Matrix, RList, Vector

_RANK_DEFICIENT = ["warnif", "simple", "non-estim", "NA", "NAwarn"]


class _Prediction(NamedTuple):
    """Linear predictors or terms. `variances` are those of a unit dispersion, if asked for."""

    values: np.ndarray
    variances: np.ndarray
    columns: list[str] | None
    attributes: dict[str, Any]

    def shown(self, cases: Cases, values: np.ndarray) -> Any:
        result = cases.labelled(values, self.columns)
        result.attributes.update(self.attributes)
        return result


@predict.register
def _linear(
    object: LinearFit,
    newdata: Any = None,
    se_fit: bool = False,
    scale: float | None = None,
    df: float = np.inf,
    interval: str = "none",
    level: float = 0.95,
    type: str = "response",
    terms: Any = None,
    na_action: Any = None,
    pred_var: Any = None,
    weights: Any = None,
    rankdeficient: str = "warnif",
    tol: float = 1e-6,
) -> Any:
    interval = match_arg(interval, ["none", "confidence", "prediction"], "interval")
    by_term = match_arg(type, ["response", "terms"], "type") == "terms"
    cases, spread = cases_for(object, newdata, na_action), se_fit or interval != "none"
    if by_term:
        found = _terms(object, cases, spread, terms)
    else:
        found = _whole(object, cases, spread, rankdeficient, tol)
    fit = found.shown(cases, found.values)
    if not spread:
        return fit
    variance, df = (object.dispersion, object.df_residual) if scale is None else (scale**2, df)
    variances, bounds = found.variances * variance, {}
    if interval != "none":
        noise = 0.0
        if interval == "prediction":
            noise = _future_variance(object, cases, variance, pred_var, weights)
        reach = critical_value(level, df) * np.sqrt(variances.T + noise).T
        limits = {"lwr": found.values - reach, "upr": found.values + reach}
        if by_term:
            bounds = {name: found.shown(cases, values) for name, values in limits.items()}
        else:
            fit = cases.labelled(np.array([found.values, *limits.values()]).T, ["fit", *limits])
    if not (se_fit or bounds):
        return fit
    errors = _standard_errors(object, cases, found, np.sqrt(variances))
    scale = float(np.sqrt(variance))
    return RList({"fit": fit, "se.fit": errors, **bounds, "df": df, "residual.scale": scale})


@predict.register
def _generalised(
    object: GlmFit,
    newdata: Any = None,
    type: str = "link",
    se_fit: bool = False,
    dispersion: float | None = None,
    terms: Any = None,
    na_action: Any = None,
    rankdeficient: str = "warnif",
    tol: float = 1e-6,
) -> Any:
    type = match_arg(type, ["link", "response", "terms"], "type")
    cases, link = cases_for(object, newdata, na_action), object.family.link_function
    if type == "terms":
        found = _terms(object, cases, se_fit, terms)
    else:
        found = _whole(object, cases, se_fit, rankdeficient, tol)
    with np.errstate(all="ignore"):
        fit = found.shown(cases, link.inverse(found.values) if type == "response" else found.values)
        if not se_fit:
            return fit
        scale = float(np.sqrt(chosen_dispersion(object, dispersion)[0]))
        errors = scale * np.sqrt(found.variances)
        if type == "response":
            errors *= np.abs(link.slope(found.values))
    errors = _standard_errors(object, cases, found, errors)
    return RList({"fit": fit, "se.fit": errors, "residual.scale": scale})


def term_contributions(fit: Regression) -> Matrix:
    """Each term's share of the linear predictor, about its mean."""
    cases = cases_for(fit)
    found = _terms(fit, cases, False, None)
    return found.shown(cases, found.values)


def linear_predictor(fit: Regression, x: Rows, offset: np.ndarray | None) -> np.ndarray:
    values = by_rows(lambda block: block @ fit.beta, x)
    return values if offset is None else values + offset


def unit_variances(fit: Regression, x: Rows) -> np.ndarray:
    """The variance of the linear predictor at each row of `x`, but for the dispersion."""
    to_basis = fit.solution.to_basis
    return by_rows(lambda block: _squared_lengths(block @ to_basis), x)


def _squared_lengths(rows: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", rows, rows)


def _whole(
    fit: Regression, cases: Cases, spread: bool, rankdeficient: str, tol: float
) -> _Prediction:
    rule = match_arg(rankdeficient, _RANK_DEFICIENT, "rankdeficient")
    variances = unit_variances(fit, cases.x) if spread else np.empty(0)
    if not cases.are_new:
        return _Prediction(fit.eta.copy(), variances, None, {})
    values = linear_predictor(fit, cases.x, cases.offset)
    attributes = {}
    if fit.rank < len(fit.beta):
        doubtful = _not_estimable(fit, cases.x, tol)
        if rule == "simple" or (doubtful.size and rule in ("warnif", "NAwarn")):
            warn("prediction from rank-deficient fit: the data do not determine some cases")
        if rule.startswith("NA"):
            values[doubtful] = np.nan
        elif doubtful.size and rule != "simple":
            attributes["non-estim"] = Vector(doubtful + 1, "integer", cases.rows[doubtful])
    return _Prediction(values, variances, None, attributes)


def _not_estimable(fit: Regression, x: Rows, tol: float) -> np.ndarray:
    """The rows whose prediction depends on which aliased columns were set aside."""
    null_space = fit.solution.null_space()

    def is_doubtful(block: np.ndarray) -> np.ndarray:
        return _squared_lengths(block @ null_space) > tol**2 * _squared_lengths(block)

    return np.flatnonzero(by_rows(is_doubtful, x))


def _terms(fit: Regression, cases: Cases, spread: bool, wanted: Any) -> _Prediction:
    spec, to_basis = fit.spec, fit.solution.to_basis
    chosen = positions(spec.labels, wanted, "term")
    labels = [spec.labels[i] for i in chosen]
    groups = [(spec.assign == i + 1) & ~fit.solution.aliased for i in chosen]
    centre = np.zeros(len(fit.beta))
    if spec.intercept:
        sums = over_blocks(lambda rows: spec.x[rows].sum(axis=0), blocks_of(spec.x))
        centre += sum(sums) / len(fit.observed)

    def by_term(measure: Any) -> np.ndarray:
        def of_block(block: np.ndarray) -> np.ndarray:
            cells = [measure(block[:, group] - centre[group], group) for group in groups]
            return np.reshape(cells, (len(groups), len(block))).T

        return by_rows(of_block, cases.x)

    values = by_term(lambda x, group: x @ fit.beta[group])
    variances = np.empty(0)
    if spread:
        variances = by_term(lambda x, group: _squared_lengths(x @ to_basis[group]))
    return _Prediction(values, variances, labels, {"constant": float(centre @ fit.beta)})


def _standard_errors(fit: Regression, cases: Cases, found: _Prediction, errors: np.ndarray) -> Any:
    result = cases.labelled(errors, found.columns)
    # R leaves them unnamed for a single case, and for the rows of an unweighted fit.
    named = len(errors) > 1 and (cases.are_new or fit.working_weights is not None)
    return result if named or found.columns is not None else result.with_names(None)


def _future_variance(
    fit: LinearFit, cases: Cases, variance: float, pred_var: Any, weights: Any
) -> Any:
    """The variance of a new response about its mean."""
    if not cases.are_new:
        warn("predictions on current data refer to _future_ responses")
    if pred_var is not None:
        return cases.numbers(pred_var, "pred_var")
    if weights is None and fit.prior is not None:
        if cases.are_new:
            warn("assuming constant prediction variance even though model fit is weighted")
        else:
            warn("assuming prediction variance inversely proportional to weights used for fitting")
            weights = fit.prior
    with np.errstate(divide="ignore"):
        return variance / (1.0 if weights is None else cases.numbers(weights, "weights"))
