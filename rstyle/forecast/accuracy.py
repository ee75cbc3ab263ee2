"""`accuracy`: the measures of forecast error of Hyndman and Koehler (2006)."""

import numpy as np

from rstyle.base.time_series.series import Timed, on_common_times
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError
from rstyle.forecast.forecast import Forecast
from rstyle.generics import fitted
from rstyle.inference.autocorrelation.acf import acf
from rstyle.models.arima.fit import ArimaFit
from rstyle.models.lm.result import LinearFit
from rstyle.objects import NA, Matrix, Vector, as_vector
from rstyle.typing import VectorLike

_MEASURES = ("ME", "RMSE", "MAE", "MPE", "MAPE", "MASE", "ACF1", "Theil's U")


@np.errstate(all="ignore")
def accuracy(
    object: Forecast | ArimaFit | LinearFit | VectorLike, x: VectorLike | None = None
) -> Matrix:
    """The errors of a model on its training set, and of forecasts on a test set.

    Parameters
    ----------
    object : forecast, ARIMA fit, linear fit, or vector of predictions
    x : vector or time series, optional
        What came to pass. Two series are paired by time, and pairs with an NA are left out.

    Examples
    --------
    >>> accuracy(c(1, 2, 3), c(2, 2, 5))
             ME     RMSE MAE MPE MAPE
    Test set  1 1.290994   1  30   30
    """
    is_fit, rows, scale = isinstance(object, ArimaFit | LinearFit), {}, None
    if not isinstance(object, Forecast) and is_fit == (x is not None):
        raise RError("give a fit alone, or its predictions and then the actual values 'x'")
    if isinstance(object, Forecast | ArimaFit | LinearFit):
        model = object.model if isinstance(object, Forecast) else object
        if isinstance(model, LinearFit):  # Without the gaps of na.exclude.
            past, path = Vector(model.observed), model.mu
        else:
            past, path = as_vector(object.x), fitted(object).values
        scale = _naive_error(past, past if x is None else x)
        rows["Training set"] = _measures(past.values, path, scale, isinstance(past, Timed))
    if x is not None:
        actual, predicted = _paired(x, object)
        rows["Test set"] = _measures(actual, predicted, scale, isinstance(x, Timed))
        if isinstance(x, Timed) and len(actual) > 1:
            misses, moves = (
                (each[1:] - actual[1:]) / actual[:-1] for each in (predicted, np.roll(actual, 1))
            )
            rows["Test set"]["Theil's U"] = np.sqrt(np.nansum(misses**2) / np.nansum(moves**2))
    names = [name for name in _MEASURES if any(name in row for row in rows.values())]
    cells = [[row.get(name, NA) for name in names] for row in rows.values()]
    return Matrix(np.array(cells, dtype=float), dimnames=[list(rows), names])


def _paired(x: VectorLike, object: object) -> tuple[np.ndarray, np.ndarray]:
    mean = object.mean if isinstance(object, Forecast) else object
    actual, predicted = one_series(x, allow_na=True), one_series(mean, "object", allow_na=True)
    if isinstance(x, Timed) and isinstance(mean, Timed):
        actual, predicted = on_common_times([actual, predicted], union=False)
    # A forecast may reach further ahead than the test set does.
    if len(actual) > len(predicted) or (
        len(actual) < len(predicted) and not isinstance(mean, Timed)
    ):
        raise RError(f"there are {len(predicted)} forecasts for the {len(actual)} values of 'x'")
    return actual.values, predicted.values[: len(actual)]


def _naive_error(past: Vector, judged: object) -> float:
    """The mean error of repeating the last cycle, or of the mean if there are no times."""
    if not isinstance(past, Timed):
        return _mean(abs(past.values - _mean(past.values)))
    lag = max(round(judged.timing.frequency), 1) if isinstance(judged, Timed) else 1
    return _mean(abs(past.values[lag:] - past.values[:-lag]))


def _measures(
    actual: np.ndarray, predicted: np.ndarray, scale: float | None, is_timed: bool
) -> dict[str, float]:
    errors = actual - predicted
    percent, size = 100 * errors / actual, _mean(abs(errors))
    values = [_mean(errors), np.sqrt(_mean(errors**2)), size, _mean(percent), _mean(abs(percent))]
    measures = dict(zip(_MEASURES, values if scale is None else [*values, np.divide(size, scale)]))
    if is_timed and len(errors) > 1:
        measures["ACF1"] = acf(errors, 1, plot=False, na_action="na.pass").acf.values.flat[1]
    return measures


def _mean(values: np.ndarray) -> float:
    return np.nansum(values) / np.sum(~np.isnan(values))
