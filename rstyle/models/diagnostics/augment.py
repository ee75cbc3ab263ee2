"""`augment`: the data with each row's fitted value, residual and influence, as in broom."""

from contextlib import suppress

import numpy as np
import pandas as pd

from rstyle.errors import RError, match_arg
from rstyle.formulas.data import series_as_frame
from rstyle.formulas.new_data import new_frame
from rstyle.generics import augment, predict
from rstyle.models.core.tidying import plain_frame, with_columns
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression
from rstyle.models.lm.result import LinearFit
from rstyle.objects import Matrix, RList, Vector
from rstyle.typing import DataLike

_Added = dict[str, np.ndarray]


@augment.register
def _linear(
    x: LinearFit,
    data: DataLike | None = None,
    newdata: DataLike | None = None,
    se_fit: bool = False,
    interval: str = "none",
    conf_level: float = 0.95,
) -> pd.DataFrame:
    """`.fitted` and `.resid`, and for the fit's own rows their measures of influence.

    data : DataFrame, optional
        The data of the fit. Rows that `na_exclude` dropped stay in it, with NA for results.
    se_fit, interval, conf_level
        Add `.se_fit`, or `.lower` and `.upper`, as from `predict`.
    """
    added = _prediction_columns(predict(x, newdata, se_fit, interval=interval, level=conf_level))
    if newdata is None:
        return _with_influence(x, data, added, x.working_residuals, x.pearson_residuals())
    with suppress(RError):  # New data need not have the response.
        observed = new_frame(x.training.frame.blueprint, newdata, response=True).response
        added[".resid"] = (observed - Vector(added[".fitted"])).values
    return _with_new_rows(x, newdata, added)


@augment.register
def _generalised(
    x: GlmFit,
    data: DataLike | None = None,
    newdata: DataLike | None = None,
    type_predict: str = "link",
    type_residuals: str = "deviance",
    se_fit: bool = False,
) -> pd.DataFrame:
    """As for lm, but `newdata` gets no residuals.

    type_predict : {"link", "response"}
        The scale of `.fitted`.
    type_residuals : {"deviance", "pearson"}
        The kind of `.resid` and `.std_resid`.
    """
    scale = match_arg(type_predict, ["link", "response"], "type_predict")
    kind = match_arg(type_residuals, ["deviance", "pearson"], "type_residuals")
    added = _prediction_columns(predict(x, newdata, type=scale, se_fit=se_fit))
    if newdata is not None:
        return _with_new_rows(x, newdata, added)
    residuals = x.deviance_residuals() if kind == "deviance" else x.pearson_residuals()
    return _with_influence(x, data, added, residuals, residuals)


def _prediction_columns(predicted: Vector | Matrix | RList) -> _Added:
    if isinstance(predicted, RList):
        return _prediction_columns(predicted["fit"]) | {".se_fit": predicted["se.fit"].values}
    if isinstance(predicted, Matrix):
        return dict(zip((".fitted", ".lower", ".upper"), predicted.values.T))
    return {".fitted": predicted.values}


def _with_new_rows(fit: Regression, newdata: DataLike, added: _Added) -> pd.DataFrame:
    if isinstance(newdata, pd.Series):
        newdata = series_as_frame(newdata, fit.training.frame.blueprint.inputs, "newdata")
    return with_columns(newdata, added)


def _with_influence(
    fit: Regression,
    data: DataLike | None,
    predicted: _Added,
    residuals: np.ndarray,
    weighted_residuals: np.ndarray,
) -> pd.DataFrame:
    """The fit's own rows. `predicted` already has NA for any that `na_exclude` dropped."""
    training, influence = fit.training, Influence(fit, "augment")
    has_weight = True if fit.prior is None else fit.prior > 0

    def column(values: np.ndarray, no_weight: float, excluded: float = np.nan) -> np.ndarray:
        return training.per_row(np.where(has_weight, values, no_weight), fill=excluded).values

    added = predicted | {
        ".resid": training.per_row(residuals).values,
        ".hat": column(influence.hat, 0.0, excluded=0.0),
        ".sigma": column(influence.sigma, 0.0, excluded=influence.overall_sigma),
        ".cooksd": column(influence.cooks(), 0.0),
        ".std_resid": column(influence.standardised(weighted_residuals), np.nan),
    }
    rows = fit.model if data is None else plain_frame(data)
    if len(rows) != len(added[".resid"]):
        added = {name: training.without_padding(values) for name, values in added.items()}
        used = training.frame.positions
        if used is not None and len(rows) != len(used) and len(rows) > used.max():
            rows = rows.iloc[used]
    return with_columns(rows, added)
