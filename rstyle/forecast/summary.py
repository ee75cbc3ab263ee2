"""The summaries of an ARIMA fit and of a forecast: their printouts, with their errors."""

from dataclasses import dataclass

from rstyle.forecast.accuracy import accuracy
from rstyle.forecast.arima import ForecastArima
from rstyle.forecast.forecast import Forecast
from rstyle.generics import summary
from rstyle.models.arima.fit import ArimaFit
from rstyle.models.core.fit_summary import FitSummary
from rstyle.objects import report


@dataclass(frozen=True, repr=False, eq=False)
class ErrorSummary(FitSummary[ArimaFit | Forecast]):
    """It has the components of the fit or the forecast."""


def summary_Arima(object: object) -> object:
    """`summary` as it is once forecast is loaded, when a plain `arima` also shows its errors.

    >>> "Training set error measures" in str(summary_Arima(arima(data("lh"), c(1, 0, 0))))
    True
    """
    return ErrorSummary(object) if isinstance(object, ArimaFit) else summary(object)


@summary.register
def _summary(object: ForecastArima | Forecast) -> ErrorSummary:
    return ErrorSummary(object)


@report.register
def _report(x: ErrorSummary, digits: int | None = None) -> str:
    shown, errors = report(x._fit, digits), report(accuracy(x._fit))
    if not isinstance(x._fit, Forecast):
        return f"{shown}\n\nTraining set error measures:\n{errors}"
    model = f"\nForecast method: {x._fit.method}\n\nModel Information:\n{report(x._fit.model)}"
    return f"{model}\n\nError measures:\n{errors}\n\nForecasts:\n{shown}"
