"""`predict` for linear models, and the linear predictor of any regression."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.errors import match_arg, warn
from rstyle.generics import predict
from rstyle.models.core.confint import chosen_positions
from rstyle.models.core.p_values import critical_value
from rstyle.models.lm.new_data import PredictionRows, prediction_rows
from rstyle.models.lm.regression import Regression
from rstyle.models.lm.result import LinearFit
from rstyle.numerics.regression.blocks import Rows, blocks_of, by_rows, over_blocks
from rstyle.objects import Matrix, RList, Vector
from rstyle.typing import DataLike, FunctionLike, VectorLike

_RANK_DEFICIENT = ["warnif", "simple", "non-estim", "NA", "NAwarn"]


class Prediction(NamedTuple):
    """Linear predictors or terms. `variances` are those of a unit dispersion, if asked for."""

    values: np.ndarray
    variances: np.ndarray
    columns: list[str] | None
    attributes: dict[str, Any]

    def labelled(self, cases: PredictionRows, values: np.ndarray) -> Vector | Matrix:
        result = cases.labelled(values, self.columns)
        result.attributes.update(self.attributes)
        return result


@predict.register
def _linear(
    object: LinearFit,
    newdata: DataLike | None = None,
    se_fit: bool = False,
    scale: float | None = None,
    df: float = np.inf,
    interval: str = "none",
    level: float = 0.95,
    type: str = "response",
    terms: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    pred_var: VectorLike | None = None,
    weights: VectorLike | None = None,
    rankdeficient: str = "warnif",
    tol: float = 1e-6,
) -> Vector | Matrix | RList:
    """The expected response at each row.

    se_fit : bool
        Give a list of `fit`, `se_fit`, `df` and `residual_scale`.
    scale, df : float, optional
        A residual standard deviation to use in place of the fit's, and its degrees of freedom.
    interval : {"none", "confidence", "prediction"}
        Give a matrix of `fit`, `lwr` and `upr`, for the mean or for a new observation.
    level : float, default 0.95
        The confidence level.
    type : {"response", "terms"}
        With "terms", a matrix of each term's share, or of those in `terms`.
    na_action : function, optional
        What to do with new rows that have an NA. By default they are predicted as NA.
    pred_var, weights : vector or str, optional
        For prediction intervals, the variance of each new observation, or its weight.
    rankdeficient : {"warnif", "simple", "non-estim", "NA", "NAwarn"}
        What to do with rows that a rank-deficient fit does not determine, to within `tol`.
    """
    interval = match_arg(interval, ["none", "confidence", "prediction"], "interval")
    by_term = match_arg(type, ["response", "terms"], "type") == "terms"
    cases = prediction_rows(object, newdata, na_action)
    with_variances = se_fit or interval != "none"
    if by_term:
        prediction = predict_terms(object, cases, with_variances, terms)
    else:
        prediction = predict_link(object, cases, with_variances, rankdeficient, tol)
    fit = prediction.labelled(cases, prediction.values)
    if not with_variances:
        return fit
    variance, df = (object.dispersion, object.df_residual) if scale is None else (scale**2, df)
    variances, bounds = prediction.variances * variance, {}
    if interval != "none":
        noise: float | np.ndarray = 0.0
        if interval == "prediction":
            noise = _future_variance(object, cases, variance, pred_var, weights)
        half_width = critical_value(level, df) * np.sqrt(variances.T + noise).T
        limits = {"lwr": prediction.values - half_width, "upr": prediction.values + half_width}
        if by_term:
            bounds = {name: prediction.labelled(cases, values) for name, values in limits.items()}
        else:
            fit = cases.labelled(
                np.array([prediction.values, *limits.values()]).T, ["fit", *limits]
            )
    if not (se_fit or bounds):
        return fit
    std_errors = labelled_std_errors(object, cases, prediction, np.sqrt(variances))
    scale = float(np.sqrt(variance))
    return RList({"fit": fit, "se.fit": std_errors, **bounds, "df": df, "residual.scale": scale})


def term_contributions(fit: Regression) -> Matrix:
    """Each term's share of the linear predictor, about its mean."""
    cases = prediction_rows(fit)
    prediction = predict_terms(fit, cases, False, None)
    return prediction.labelled(cases, prediction.values)


def unit_variances(fit: Regression, x: Rows) -> np.ndarray:
    """The variance of the linear predictor at each row of `x`, but for the dispersion."""
    to_basis = fit.solution.to_basis
    return by_rows(lambda block: _squared_lengths(block @ to_basis), x)


def _squared_lengths(rows: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", rows, rows)


def predict_link(
    fit: Regression, cases: PredictionRows, with_variances: bool, rankdeficient: str, tol: float
) -> Prediction:
    rule = match_arg(rankdeficient, _RANK_DEFICIENT, "rankdeficient")
    variances = unit_variances(fit, cases.data.matrix) if with_variances else np.empty(0)
    if not cases.are_new:
        # The rounding of lm's fitted values differs between rows that have the same predictors.
        values = fit.linear_predictor(cases.data) if isinstance(fit, LinearFit) else fit.eta.copy()
        return Prediction(values, variances, None, {})
    values = fit.linear_predictor(cases.data)
    attributes = {}
    if fit.rank < len(fit.beta):
        doubtful = not_estimable(fit, cases.data.matrix, tol)
        if rule == "simple" or (doubtful.size and rule in ("warnif", "NAwarn")):
            warn("prediction from rank-deficient fit: the data do not determine some cases")
        if rule.startswith("NA"):
            values[doubtful] = np.nan
        elif doubtful.size and rule != "simple":
            attributes["non-estim"] = Vector(doubtful + 1, "integer", cases.data.rows[doubtful])
    return Prediction(values, variances, None, attributes)


def not_estimable(fit: Regression, x: Rows, tol: float) -> np.ndarray:
    """The rows whose prediction depends on which aliased columns were set aside."""
    null_space = fit.solution.null_space()

    def is_doubtful(block: np.ndarray) -> np.ndarray:
        return _squared_lengths(block @ null_space) > tol**2 * _squared_lengths(block)

    return np.flatnonzero(by_rows(is_doubtful, x))


def predict_terms(
    fit: Regression, cases: PredictionRows, with_variances: bool, wanted: VectorLike | None
) -> Prediction:
    training, to_basis = fit.training, fit.solution.to_basis
    chosen = chosen_positions(training.labels, wanted, "term")
    labels = [training.labels[i] for i in chosen]
    groups = [(training.assign == i + 1) & ~fit.solution.aliased for i in chosen]
    centre = np.zeros(len(fit.beta))
    if training.has_intercept:
        sums = over_blocks(
            lambda rows: training.matrix[rows].sum(axis=0), blocks_of(training.matrix)
        )
        centre += sum(sums) / len(fit.observed)

    def by_term(measure: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> np.ndarray:
        def of_block(block: np.ndarray) -> np.ndarray:
            cells = [measure(block[:, group] - centre[group], group) for group in groups]
            return np.reshape(cells, (len(groups), len(block))).T

        return by_rows(of_block, cases.data.matrix)

    values = by_term(lambda x, group: x @ fit.beta[group])
    variances = np.empty(0)
    if with_variances:
        variances = by_term(lambda x, group: _squared_lengths(x @ to_basis[group]))
    return Prediction(values, variances, labels, {"constant": float(centre @ fit.beta)})


def labelled_std_errors(
    fit: Regression, cases: PredictionRows, prediction: Prediction, std_errors: np.ndarray
) -> Vector | Matrix:
    result = cases.labelled(std_errors, prediction.columns)
    # R leaves them unnamed for a single case, and for the rows of an unweighted fit.
    named = len(std_errors) > 1 and (cases.are_new or fit.working_weights is not None)
    return result if named or isinstance(result, Matrix) else result.with_names(None)


def _future_variance(
    fit: LinearFit,
    cases: PredictionRows,
    variance: float,
    pred_var: VectorLike | None,
    weights: VectorLike | None,
) -> float | np.ndarray:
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
