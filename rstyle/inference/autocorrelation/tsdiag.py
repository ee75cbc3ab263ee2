"""Plots that show whether an ARIMA model has left any autocorrelation."""

import math

import numpy as np

from rstyle.base.arguments import count, wrong_type
from rstyle.generics import plot
from rstyle.graphics import abline, par
from rstyle.inference.autocorrelation.acf import acf
from rstyle.inference.autocorrelation.box_test import Box_test
from rstyle.models.arima.fit import ArimaFit
from rstyle.typing import NumberLike


def tsdiag(object: ArimaFit, gof_lag: NumberLike = 10) -> None:
    """Plot a model's standardised residuals, their autocorrelations and Ljung-Box p-values.

    Parameters
    ----------
    object : ArimaFit
        The result of `arima`.
    gof_lag : int
        The greatest lag to test. As in R, the tests allow for no estimated coefficients.

    Examples
    --------
    >>> tsdiag(arima(data("lh"), c(1, 0, 1)))
    """
    if not isinstance(object, ArimaFit):
        raise wrong_type(object, "object", "the result of arima()")
    errors, lags = object.residuals, np.arange(1, count(gof_lag, "gof_lag", least=1) + 1)
    p_values = [Box_test(errors, lag, "Ljung-Box").p_value for lag in lags]
    old = par(mfrow=(3, 1))
    try:
        plot(errors / math.sqrt(object.sigma2), type="h", main="Standardized Residuals", ylab="")
        abline(h=0)
        acf(errors, na_action="na.pass", main="ACF of Residuals")
        title = "p values for Ljung-Box statistic"
        plot(lags, p_values, xlab="lag", ylab="p value", ylim=(0, 1), main=title)
        abline(h=0.05, lty=2, col="blue")
    finally:
        par(old)
