"""Autoregressions and ARIMA models."""

from rstyle.models.arima import predict  # noqa: F401  (registers methods)
from rstyle.models.arima.ar import ar, ar_ols, ar_yw
from rstyle.models.arima.arima import arima
from rstyle.topics import declare_topic

__all__ = ["ar", "ar_ols", "ar_yw", "arima"]

declare_topic(__name__, "Time series", calls=["arima"])
