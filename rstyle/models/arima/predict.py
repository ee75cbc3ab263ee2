"""Forecasts from autoregressions and ARIMA models, with their standard errors."""

import numpy as np

from rstyle.base.arguments import allowed_length, count, doubles, flag, numeric_matrix
from rstyle.base.time_series.series import Timed, TimeSeries, timed
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError, warn
from rstyle.generics import predict
from rstyle.models.arima.ar_fit import ArFit
from rstyle.models.arima.fit import ArimaFit
from rstyle.numerics.time_series.arima import forecasts
from rstyle.numerics.time_series.arma import is_stationary, recursion
from rstyle.objects import Matrix, RList, Vector
from rstyle.objects.labels import label_texts
from rstyle.typing import MatrixLike, NumberLike, VectorLike


@predict.register
def _predict_arima(
    object: ArimaFit,
    n_ahead: NumberLike = 1,
    newxreg: MatrixLike | None = None,
    se_fit: bool = True,
) -> RList | TimeSeries:
    """Forecasts from an ARIMA model.

    n_ahead : int
        How many periods to forecast.
    newxreg : vector, matrix or frame
        The regressors in those periods, if the model has any.
    se_fit : bool
        Whether to give a list of `pred` and `se`, or only the first.
    """
    orders, coefficients = object.orders, object.coef.values
    for kind, part in zip(("MA", "seasonal MA"), orders.parts()[1::2]):
        if not is_stationary(-coefficients[part]):
            warn(f"{kind} part of model is not invertible")
    steps = allowed_length(count(n_ahead, "n_ahead", least=1))
    regression = _regression(object, orders.size, newxreg, steps)
    means, variances = forecasts(object.state, steps)
    return _following(object.x, means + regression, variances * object.sigma2, se_fit)


@predict.register
def _predict_ar(
    object: ArFit, newdata: VectorLike | None = None, n_ahead: NumberLike = 1, se_fit: bool = True
) -> RList | TimeSeries:
    """Forecasts from an autoregression.

    newdata : time series or vector, optional
        The series to continue; by default, the one that was fitted.
    n_ahead, se_fit
        As for an ARIMA model.
    """
    past = object.x if newdata is None else one_series(newdata, "newdata", allow_na=True)
    steps, phi = allowed_length(count(n_ahead, "n_ahead", least=1)), doubles(object.ar)
    if len(past) < len(phi):
        raise RError(f"'newdata' must have {len(phi)} values or more; for a horizon give 'n_ahead'")
    latest = past.values[::-1][: len(phi)] - object.x_mean
    means = recursion(np.full(steps, object.x_intercept), phi, latest) + object.x_mean
    psi = recursion(np.eye(1, steps)[0], phi, np.zeros(len(phi)))
    return _following(past, means, object.var_pred * np.cumsum(psi**2), se_fit)


def _regression(fit: ArimaFit, first: int, newxreg: MatrixLike | None, steps: int) -> np.ndarray:
    """The part of the forecasts that comes from the coefficients after the ARMA ones."""
    start = first + fit.has_mean
    slopes = fit.coef.values[start:]
    given = Matrix(np.empty((1, 0))) if newxreg is None else numeric_matrix(newxreg, "newxreg")
    if given.shape[1] != len(slopes):
        raise RError(
            f"'xreg' and 'newxreg' have different numbers of columns: {len(slopes)} and "
            f"{given.shape[1]}"
        )
    if len(given) not in (1, steps):
        raise RError(f"'newxreg' has {len(given)} rows, but 'n_ahead' is {steps}")
    if len(slopes) and given.dimnames[1] is not None:
        new, own = label_texts(given.dimnames[1]), label_texts(fit.coef.names)[start:]
        if new != own and set(new) == set(own):
            raise RError(f"the columns of 'newxreg' must be in the order of those of 'xreg': {own}")
    return given.values @ slopes + (fit.coef.values[first] if fit.has_mean else 0)


def _following(
    past: Timed, means: np.ndarray, variances: np.ndarray, se_fit: bool
) -> RList | TimeSeries:
    pred, se = (timed(Vector(each), past.last.later(1)) for each in (means, np.sqrt(variances)))
    return RList({"pred": pred, "se": se}) if flag(se_fit, "se_fit") else pred
