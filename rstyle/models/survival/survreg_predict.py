"""The predictions and residuals of a parametric survival model."""

from collections.abc import Sized

import numpy as np
import pandas as pd

from rstyle.base.arguments import doubles, flag
from rstyle.errors import RError, match_arg
from rstyle.generics import augment, fitted, predict, residuals
from rstyle.models.core import ModelData
from rstyle.models.core.tidying import with_columns
from rstyle.models.survival.survreg_result import SurvregFit
from rstyle.objects import Matrix, RList, Vector
from rstyle.typing import DataLike, VectorLike

_TYPES = ["response", "link", "lp", "linear", "quantile", "uquantile"]


@predict.register
def _predict(
    object: SurvregFit,
    newdata: DataLike | None = None,
    type: str = "response",
    se_fit: bool = False,
    *,
    p: VectorLike = (0.1, 0.9),
) -> Vector | Matrix | RList:
    """A parametric survival model's location, or quantiles of the time.

    type : {"response", "link", "lp", "linear", "quantile", "uquantile"}
        The location as a time; three names for it as the linear predictor; and the quantiles at
        the probabilities `p`, as times or on the scale of the linear predictor.
    se_fit : bool
        Whether to give a list of the `fit` and its standard errors.
    """
    fit, type = object, match_arg(type, _TYPES, "type")
    cases, is_quantile = fit.training.cases(newdata), type.endswith("quantile")
    errors = _error_quantiles(fit, p) if is_quantile else np.zeros(1)
    values = fit.linear_predictor(cases)[:, None] + errors
    x = cases.design.array()
    spreads = np.column_stack([_standard_errors(fit, x, error) for error in errors])
    if is_exponentiated := fit.distribution.takes_log and type in ("response", "quantile"):
        values = np.exp(values)
        spreads *= values
    names, is_single = None if newdata is None else cases.rows, len(errors) == 1
    predictions = _shaped(cases, values, names if is_single else None)
    if not flag(se_fit, "se_fit"):
        return predictions
    # Whether R's standard errors have names depends on the way in which it came by them.
    is_named = fit.settings.fixed_scale or (is_single and (is_exponentiated or not is_quantile))
    return RList(
        {"fit": predictions, "se.fit": _shaped(cases, spreads, names if is_named else None)}
    )


def _shaped(cases: ModelData, cells: np.ndarray, names: pd.Index | None) -> Vector | Matrix:
    """Cases by quantiles, or a vector if there is only one of either."""
    padded = cases.per_row(cells).values
    if 1 not in padded.shape:
        return Matrix(padded)
    return Vector(padded.ravel(), names=None if names is None else names.repeat(padded.shape[1]))


def _error_quantiles(fit: SurvregFit, p: VectorLike) -> np.ndarray:
    shares = doubles(p, "p")
    if not len(shares) or not ((shares >= 0) & (shares <= 1)).all():
        raise RError("'p' must be probabilities, from 0 to 1")
    with np.errstate(divide="ignore"):
        return fit.scale * fit.distribution.errors.quantile(shares)


@np.errstate(invalid="ignore")
def _standard_errors(fit: SurvregFit, x: np.ndarray, error: float) -> np.ndarray:
    """Of the linear predictor plus `error`, which is also its own slope in the log of the scale."""
    slopes = np.column_stack([x, np.full(len(x), error)])[:, : fit.df]
    return np.sqrt((slopes @ fit.estimate.covariance * slopes).sum(axis=1))


@fitted.register
def _fitted(object: SurvregFit) -> Vector | Matrix | RList:
    """A parametric survival model's locations, as times."""
    return _predict(object)


@residuals.register
def _residuals(object: SurvregFit, type: str = "response") -> Vector | Matrix:
    """Each time, censored or not, less its fitted location. There is no other `type`."""
    match_arg(type, ["response"], "type")
    location = object.training.without_padding(doubles(_predict(object)))
    return object.training.per_row(object.y.values[:, 0] - location)


@augment.register
def _augment(
    x: SurvregFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    found = predict(x, newdata, se_fit=True)
    added: dict[str, Sized] = {".fitted": found["fit"].values, ".se.fit": found["se.fit"].values}
    if newdata is not None:
        return with_columns(newdata, added)
    added[".resid"] = residuals(x).values
    return with_columns(x.training.as_frame() if data is None else data, added)
