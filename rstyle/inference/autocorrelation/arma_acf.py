"""The autocorrelations that an ARMA process has in theory."""

import numpy as np

from rstyle.base.arguments import allowed_length, count, doubles, flag
from rstyle.errors import RError
from rstyle.numerics.time_series.arma import is_stationary
from rstyle.objects import Vector
from rstyle.typing import NumberLike, VectorLike


def ARMAacf(
    ar: VectorLike = (), ma: VectorLike = (), lag_max: NumberLike | None = None, pacf: bool = False
) -> Vector:
    """The autocorrelations from lag 0 to `lag_max`, or with `pacf` the partial ones from lag 1.

    >>> ARMAacf(0.5, lag_max=3)
        0     1     2     3
    1.000 0.500 0.250 0.125
    """
    from statsmodels.tsa.arima_process import arma_acf
    from statsmodels.tsa.stattools import levinson_durbin

    phi, theta = doubles(ar, "ar"), doubles(ma, "ma")
    if not len(phi) + len(theta):
        raise RError("empty model supplied: give 'ar', 'ma' or both")
    if not (is_stationary(phi) and np.isfinite(theta).all()):
        raise RError("'ar' must be stationary, and 'ma' finite")
    order = max(len(phi), len(theta) + 1)
    last = order if lag_max is None else allowed_length(count(lag_max, "lag_max", int(bool(pacf))))
    values = arma_acf(np.append(1, -phi), np.append(1, theta), max(last, order) + 1)[: last + 1]
    if flag(pacf, "pacf"):
        return Vector(levinson_durbin(values, last, isacov=True)[2][1:])
    return Vector(values, names=[str(lag) for lag in range(last + 1)])
