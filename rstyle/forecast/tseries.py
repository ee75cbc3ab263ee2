"""The tseries package's tests: of a unit root, stationarity, normality and randomness."""

import math
from collections.abc import Sequence

import numpy as np

from rstyle.base.arguments import count, flag, wrong_type
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError, match_arg, warn
from rstyle.inference.result import HypothesisTest, chi_squared_test, named
from rstyle.inference.samples import labels
from rstyle.inference.sides import Sides
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.numerics.time_series.covariances import centred, lagged_covariances
from rstyle.objects import Factor, as_r
from rstyle.topics import declare_topic
from rstyle.typing import NumberLike, VectorLike

declare_topic(__name__, "forecast and tseries", packages=["tseries"])

# Fuller's (1976) quantiles of the statistic with a trend, by the number of differences.
_ADF_P = (0.01, 0.025, 0.05, 0.1, 0.9, 0.95, 0.975, 0.99)
_ADF = {
    25: (-4.38, -3.95, -3.60, -3.24, -1.14, -0.80, -0.50, -0.15),
    50: (-4.15, -3.80, -3.50, -3.18, -1.19, -0.87, -0.58, -0.24),
    100: (-4.04, -3.73, -3.45, -3.15, -1.22, -0.90, -0.62, -0.28),
    250: (-3.99, -3.69, -3.43, -3.13, -1.23, -0.92, -0.64, -0.31),
    500: (-3.98, -3.68, -3.42, -3.13, -1.24, -0.93, -0.65, -0.32),
    100_000: (-3.96, -3.66, -3.41, -3.12, -1.25, -0.94, -0.66, -0.33),
}
# The critical values of Kwiatkowski, Phillips, Schmidt and Shin (1992).
KPSS_P = (0.1, 0.05, 0.025, 0.01)
KPSS = {"Level": (0.347, 0.463, 0.574, 0.739), "Trend": (0.119, 0.146, 0.176, 0.216)}


def adf_test(
    x: VectorLike, alternative: str = "stationary", k: NumberLike | None = None
) -> HypothesisTest:
    """The augmented Dickey-Fuller test of a unit root, with a trend and `k` lagged differences.

    >>> round(adf_test(data("lh")).p_value, 4)
    0.0462
    """
    alternative = match_arg(alternative, ["stationary", "explosive"], "alternative")
    changes = np.diff(values := _varying(x))
    lags = int(len(changes) ** (1 / 3)) if k is None else count(k, "k")
    if (df := len(changes) - 2 * lags - 3) < 1:
        raise RError(f"'x' is too short for {lags} lags: give a smaller 'k'")
    t = np.arange(lags, len(changes))
    earlier = (changes[t - lag] for lag in range(1, lags + 1))
    fit = least_squares(np.column_stack([values[t], np.ones(len(t)), t, *earlier]), changes[t])
    if fit.solution.rank < lags + 3:
        raise RError("'x' follows a trend or its own past exactly, so there is nothing to test")
    variance = fit.residuals @ fit.residuals / df * fit.solution.unscaled_covariance[0, 0]
    statistic = fit.coefficients[0] / math.sqrt(variance)
    quantiles = [np.interp(len(changes), list(_ADF), column) for column in zip(*_ADF.values())]
    p = _ADF_P if alternative == "stationary" else [1 - each for each in _ADF_P]
    return HypothesisTest(
        statistic=named({"Dickey-Fuller": statistic}),
        parameter=named({"Lag order": lags}),
        p_value=_from_table(statistic, quantiles, p),
        alternative=alternative,
        method="Augmented Dickey-Fuller Test",
        data_name=labels(adf_test, x=x)[0],
        listed=("statistic", "parameter", "alternative", "p.value", "method", "data.name"),
    )


def kpss_test(x: VectorLike, null: str = "Level", lshort: bool = True) -> HypothesisTest:
    """The KPSS test that a series is stationary about a "Level" or a "Trend".

    >>> round(kpss_test(data("WWWusage")).p_value, 4)
    0.0538
    """
    null, values = match_arg(null, list(KPSS), "null"), _varying(x)
    lags = int((4 if flag(lshort, "lshort") else 12) * (len(values) / 100) ** 0.25)
    statistic = kpss_statistic(values, null, lags)
    return HypothesisTest(
        statistic=named({f"KPSS {null}": statistic}),
        parameter=named({"Truncation lag parameter": lags}),
        p_value=_from_table(statistic, KPSS[null], KPSS_P),
        method=f"KPSS Test for {null} Stationarity",
        data_name=labels(kpss_test, x=x)[0],
    )


def kpss_statistic(values: np.ndarray, null: str, lags: int) -> float:
    """The squared partial sums of the residuals, over Newey and West's long-run variance."""
    n = len(values)
    errors = least_squares(
        np.vander(np.arange(1.0, n + 1), 1 + (null == "Trend")), values
    ).residuals
    covariances = lagged_covariances(errors, errors, min(lags, n - 1))
    weights = 1 - np.arange(len(covariances)) / (lags + 1)
    return np.sum(errors.cumsum() ** 2) / n**2 / (2 * weights @ covariances - covariances[0])


def jarque_bera_test(x: VectorLike) -> HypothesisTest:
    """Test normality by the skewness and the kurtosis.

    >>> round(jarque_bera_test(data("lh")).p_value, 4)
    0.4155
    """
    z = (errors := centred(_varying(x))) / errors.std()
    statistic = len(z) * (np.mean(z**3) ** 2 / 6 + (np.mean(z**4) - 3) ** 2 / 24)
    (name,) = labels(jarque_bera_test, x=x)
    return chi_squared_test("X-squared", statistic, 2, "Jarque Bera Test", name)


def runs_test(x: VectorLike, alternative: str = "two.sided") -> HypothesisTest:
    """Test whether a factor's two levels come in random order; "less" is for too few runs.

    >>> round(runs_test(factor(data("lh") > 2.4)).p_value, 4)
    0.0024
    """
    sides = Sides.of(alternative, 0.95)
    if not isinstance(levels := as_r(x), Factor):
        raise wrong_type(x, "x", "a factor, such as factor(x > 0)")
    codes = one_series(levels.numbers()).values
    if len(sizes := np.unique(codes, return_counts=True)[1]) != 2 or (n := len(codes)) < 3:
        raise RError("'x' must have two different values, and three observations or more")
    mixing = 2 * float(sizes.prod()) / n
    z = (np.count_nonzero(np.diff(codes)) - mixing) / math.sqrt(mixing * (mixing - 1) / (n - 1))
    return HypothesisTest(
        statistic=named({"Standard Normal": z}),
        p_value=sides.normal_p_value(z),
        alternative=sides.alternative,
        method="Runs Test",
        data_name=labels(runs_test, x=x)[0],
    )


def _varying(x: VectorLike) -> np.ndarray:
    if len(np.unique(values := one_series(x).values)) < 2:
        raise RError("'x' is constant, so there is nothing to test")
    return values


def _from_table(statistic: float, quantiles: Sequence[float], p: Sequence[float]) -> float:
    found = float(np.interp(statistic, quantiles, p))
    if not quantiles[0] <= statistic <= quantiles[-1]:
        warn(f"p-value {'smaller' if found == min(p) else 'greater'} than printed p-value")
    return found
