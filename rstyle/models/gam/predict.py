"""Predictions from a generalised additive model."""

import numpy as np

from rstyle.base.arguments import flag, number
from rstyle.errors import match_arg, warn
from rstyle.generics import predict
from rstyle.models.gam.result import GamFit
from rstyle.models.lm.new_data import PredictionRows, prediction_rows
from rstyle.models.lm.predict import Prediction, predict_link, predict_terms
from rstyle.models.lm.regression import Regression
from rstyle.objects import Matrix, RList, Vector
from rstyle.typing import DataLike, FunctionLike, NumberLike, VectorLike


@predict.register
def _predict(
    object: GamFit,
    newdata: DataLike | None = None,
    type: str = "link",
    dispersion: NumberLike | None = None,
    se_fit: bool = False,
    na_action: FunctionLike | None = None,
    terms: VectorLike | None = None,
) -> Vector | Matrix | RList:
    """The additive predictor, the mean, or each term's share.

    type : {"link", "response", "terms"}
    se_fit : bool
        If true, a list of `fit`, `se_fit` and `residual_scale`. As in R, not for `newdata`.
    dispersion : float, optional
        To assume for the standard errors.
    terms : vector, optional
        Which terms, by label or number.
    """
    kind = match_arg(type, ["link", "response", "terms"], "type")
    cases, with_errors = prediction_rows(object, newdata, na_action), flag(se_fit, "se_fit")
    if with_errors and cases.are_new and object.smooth_labels:
        warn("No standard errors (currently) for gam predictions with newdata")
        with_errors = False
    if kind == "terms":
        found = additive_terms(object, cases, with_errors, terms)
    else:
        found = predict_link(object, cases, with_errors, "warnif", 1e-6)
        if with_errors and (own := object.var) is not None:
            # R gives those of the link as a matrix of one column.
            found = found._replace(variances=(found.variances + own.values.sum(axis=1))[:, None])
    link = object.family.link_function
    fit = found.labelled(cases, link.inverse(found.values) if kind == "response" else found.values)
    if not with_errors:
        return fit
    variance = object.dispersion if dispersion is None else number(dispersion, "dispersion")
    errors = np.sqrt(found.variances * variance)
    if kind == "response":
        errors = errors.ravel() * np.abs(link.slope(found.values))
    std_errors = cases.labelled(errors, found.columns)
    return RList({"fit": fit, "se.fit": std_errors, "residual.scale": float(np.sqrt(variance))})


def additive_terms(
    fit: Regression, cases: PredictionRows, with_variances: bool, wanted: VectorLike | None
) -> Prediction:
    """Each term's share of the predictor, with its nonlinear part if it has one."""
    found = predict_terms(fit, cases, with_variances, wanted)
    if not isinstance(fit, GamFit):
        return found
    own = dict(zip(fit.smooth_labels, fit.additive.last.smooths))
    smooths = fit.smooths_at(cases.data) if cases.are_new else own
    for column, label in enumerate(found.columns or []):
        if label in smooths:
            found.values[:, column] += smooths[label]
            if with_variances:
                found.variances[:, column] += fit.additive.smoothers[label].variances
    return found
