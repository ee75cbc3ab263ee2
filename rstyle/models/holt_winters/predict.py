"""Forecasts from exponential smoothing, with the intervals of Yar and Chatfield (1990, 1991)."""

import numpy as np

from rstyle.base.arguments import allowed_length, count, flag
from rstyle.base.time_series.series import ColumnSeries, MultipleSeries, timed
from rstyle.errors import warn
from rstyle.generics import predict, residuals
from rstyle.models.core.p_values import critical_value
from rstyle.models.holt_winters.fit import HoltWintersFit
from rstyle.objects import Matrix
from rstyle.typing import NumberLike


@predict.register
def _predict(
    object: HoltWintersFit,
    n_ahead: NumberLike = 1,
    prediction_interval: bool = False,
    level: NumberLike = 0.95,
) -> ColumnSeries | MultipleSeries:
    """Forecasts by exponential smoothing.

    n_ahead : int
        How many periods to forecast.
    prediction_interval : bool
        Whether to give the columns `upr` and `lwr` beside `fit`.
    level : float
        Their coverage.
    """
    steps = np.arange(allowed_length(count(n_ahead, "n_ahead", least=1)))
    state, timing = object.coefficients.values, object.x.last.later(1)
    has_trend, has_season = object.beta is not False, object.gamma is not False
    forecast = state[0] + (steps + 1) * (state[1] if has_trend else 0)
    if has_season:
        season = np.resize(state[1 + has_trend :], len(steps))
        forecast = forecast + season if object.seasonal == "additive" else forecast * season
    if not flag(prediction_interval, "prediction_interval"):
        return ColumnSeries.of(forecast, timing, "fit")
    variances = np.var(residuals(object).values, ddof=1) * _growth_of_variance(object, steps)
    reach = critical_value(level, np.inf) * np.sqrt(variances)
    limits = np.column_stack([forecast, forecast + reach, forecast - reach])
    return timed(Matrix(limits, dimnames=[None, ["fit", "upr", "lwr"]]), timing)


def _growth_of_variance(fit: HoltWintersFit, steps: np.ndarray) -> np.ndarray:
    """Each forecast's variance, over that of an error one step ahead."""
    alpha, beta, gamma = float(fit.alpha), float(fit.beta), float(fit.gamma)
    period = max(round(fit.x.timing.frequency), 1)
    psi = alpha * (1 + steps * beta) + (steps % period == 0) * gamma * (1 - alpha)
    if fit.seasonal == "additive" or fit.gamma is False:
        return np.cumsum(np.append(1, psi[1:] ** 2))
    # R takes the second coefficient for the last season's, and counts on as if there were a trend.
    terms = np.append(fit.coefficients.values[1:], np.nan)
    if len(steps) >= period or fit.beta is False:
        warn(
            "these are R's intervals, which for a multiplicative model use a wrong seasonal term "
            "from the end of the first cycle on, or throughout if there is no trend"
        )
    ratios = (terms[1 + h % period] / terms[(1 + h - steps[: h + 1]) % period] for h in steps)
    return np.array([np.sum((psi[: len(each)] * each) ** 2) for each in ratios])
