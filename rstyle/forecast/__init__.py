"""The parts of the forecast and tseries packages that courses use.

Names such as `accuracy` and `ma` are common for variables, so `import rstyle` leaves these out.
"""

from rstyle.forecast import plot  # noqa: F401  (registers methods)
from rstyle.forecast.accuracy import accuracy
from rstyle.forecast.acf_ma import Acf, Pacf, ma
from rstyle.forecast.arima import Arima
from rstyle.forecast.auto_arima import auto_arima
from rstyle.forecast.box_cox import BoxCox, BoxCox_lambda, InvBoxCox
from rstyle.forecast.forecast import forecast
from rstyle.forecast.ndiffs import ndiffs, nsdiffs
from rstyle.forecast.summary import summary_Arima
from rstyle.forecast.tseries import adf_test, jarque_bera_test, kpss_test, runs_test
from rstyle.topics import declare_topic

__all__ = [
    "Acf", "Arima", "BoxCox", "BoxCox_lambda", "InvBoxCox", "Pacf", "accuracy", "adf_test",
    "auto_arima", "forecast", "jarque_bera_test", "kpss_test", "ma", "ndiffs", "nsdiffs",
    "runs_test", "summary_Arima",
]  # fmt: skip

declare_topic(__name__, "forecast and tseries", packages=["forecast"], invisible=["Acf", "Pacf"])
