"""Random draws from continuous distributions, draw for draw with R."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.distributions.arguments import gamma_scale, recycled
from rstyle.distributions.random_variate import Variate, draw_count
from rstyle.numerics.random import continuous
from rstyle.numerics.random.normal import exact_log, normals
from rstyle.numerics.random.poisson import noncentral_chi_squares
from rstyle.numerics.random.stream import stream
from rstyle.objects import Vector
from rstyle.typing import VectorLike


def _location_scale(standard: Callable[[int], np.ndarray]) -> Variate:
    return Variate(
        draw=lambda n, location, scale: location + scale * standard(n),
        valid=lambda location, scale: (location == location) & (scale >= 0) & (scale < np.inf),
        degenerate=lambda location, scale: [((scale == 0) | (abs(location) == np.inf), location)],
    )


def _logistics(n: int) -> np.ndarray:
    u = stream.uniforms(n)
    return exact_log(u / (1 - u))


_NORMAL = _location_scale(normals)
_LOGISTIC = _location_scale(_logistics)
_CAUCHY = _location_scale(lambda n: np.tan(np.pi * stream.uniforms(n)))
_UNIFORM = Variate(
    draw=lambda n, low, high: low + (high - low) * stream.uniforms(n),
    valid=lambda low, high: (-np.inf < low) & (low <= high) & (high < np.inf),
    degenerate=lambda low, high: [(low == high, low)],
)
_EXPONENTIAL = Variate(
    draw=lambda n, rate: continuous.exponentials(n, 1 / rate),
    valid=lambda rate: rate > 0,
    degenerate=lambda rate: [(rate == np.inf, 0)],
)
_GAMMA = Variate(
    draw=continuous.gammas,
    valid=lambda shape, scale: (shape >= 0) & (scale >= 0),
    degenerate=lambda shape, scale: [
        ((shape == 0) | (scale == 0), 0),
        ((shape == np.inf) | (scale == np.inf), np.inf),
    ],
)
_CHI_SQUARED = Variate(
    draw=noncentral_chi_squares,
    valid=lambda df, ncp: (df >= 0) & (ncp >= 0) & (df + ncp < np.inf),
)
_STUDENT = Variate(draw=continuous.student_ts, valid=lambda df: df > 0)
_F = Variate(draw=continuous.variance_ratios, valid=lambda df1, df2: (df1 > 0) & (df2 > 0))
_BETA = Variate(
    draw=continuous.betas,
    valid=lambda a, b: (a >= 0) & (b >= 0),
    degenerate=lambda a, b: [
        ((a == np.inf) & (b == np.inf), 0.5),
        ((a == np.inf) | ((b == 0) & (a > 0)), 1),
        ((b == np.inf) | ((a == 0) & (b > 0)), 0),
    ],
)
_WEIBULL = Variate(
    draw=lambda n, shape, scale: scale * (-exact_log(stream.uniforms(n))) ** (1 / shape),
    valid=lambda shape, scale: (scale == 0) | (shape > 0) & (scale > 0) & (shape + scale < np.inf),
    degenerate=lambda shape, scale: [(scale == 0, 0)],
)


def runif(n: VectorLike, min: VectorLike = 0, max: VectorLike = 1) -> Vector:
    """Draw from the uniform distribution.

    >>> set_seed(1)
    >>> runif(2, 10, 20)
    [1] 12.65509 13.72124
    """
    return _UNIFORM(n, min=min, max=max)


def rnorm(n: VectorLike, mean: VectorLike = 0, sd: VectorLike = 1) -> Vector:
    """Draw from the normal distribution.

    >>> set_seed(1)
    >>> rnorm(2, mean=[0, 100])
    [1]  -0.6264538 100.1836433
    """
    return _NORMAL(n, mean=mean, sd=sd)


def rlnorm(n: VectorLike, meanlog: VectorLike = 0, sdlog: VectorLike = 1) -> Vector:
    """Draw from the log-normal distribution.

    >>> set_seed(1)
    >>> rlnorm(2)
    [1] 0.5344838 1.2015872
    """
    return np.exp(_NORMAL(n, meanlog=meanlog, sdlog=sdlog))


def rlogis(n: VectorLike, location: VectorLike = 0, scale: VectorLike = 1) -> Vector:
    """Draw from the logistic distribution.

    >>> set_seed(1)
    >>> rlogis(2)
    [1] -1.017531 -0.523116
    """
    return _LOGISTIC(n, location=location, scale=scale)


def rcauchy(n: VectorLike, location: VectorLike = 0, scale: VectorLike = 1) -> Vector:
    """Draw from the Cauchy distribution.

    >>> set_seed(1)
    >>> rcauchy(2)
    [1] 1.102520 2.353831
    """
    return _CAUCHY(n, location=location, scale=scale)


def rexp(n: VectorLike, rate: VectorLike = 1) -> Vector:
    """Draw from the exponential distribution.

    >>> set_seed(1)
    >>> rexp(2)
    [1] 0.7551818 1.1816428
    """
    return _EXPONENTIAL(n, rate=rate)


def rgamma(
    n: VectorLike, shape: VectorLike, rate: VectorLike = 1, scale: VectorLike | None = None
) -> Vector:
    """Draw from the gamma distribution, whose `scale` is 1 / `rate` unless it is given.

    >>> set_seed(1)
    >>> rgamma(2, shape=3)
    [1] 1.607601 5.044689
    """
    return _GAMMA(n, shape=shape, scale=gamma_scale(rate, scale))


def rweibull(n: VectorLike, shape: VectorLike, scale: VectorLike = 1) -> Vector:
    """Draw from the Weibull distribution.

    >>> set_seed(1)
    >>> rweibull(2, shape=3)
    [1] 1.0986506 0.9961614
    """
    return _WEIBULL(n, shape=shape, scale=scale)


def rchisq(n: VectorLike, df: VectorLike, ncp: VectorLike = 0) -> Vector:
    """Draw from the chi-squared distribution.

    >>> set_seed(1)
    >>> rchisq(2, df=3)
    [1] 0.9433146 5.5437816
    """
    return _CHI_SQUARED(n, df=df, ncp=ncp)


def rt(n: VectorLike, df: VectorLike, ncp: VectorLike | None = None) -> Vector:
    """Draw from Student's t distribution.

    >>> set_seed(1)
    >>> rt(2, df=3)
    [1] -0.7027211 -0.5693196
    """
    if ncp is None:
        return _STUDENT(n, df=df)
    with stream.lock:
        return rnorm(n, ncp) / np.sqrt(_mean_squares(n, df))


def rf(n: VectorLike, df1: VectorLike, df2: VectorLike, ncp: VectorLike | None = None) -> Vector:
    """Draw from the F distribution.

    >>> set_seed(1)
    >>> rf(2, 3, 10)
    [1] 0.2025231 1.6457134
    """
    if ncp is None:
        return _F(n, df1=df1, df2=df2)
    with stream.lock:
        return _mean_squares(n, df1, ncp) / _mean_squares(n, df2)


def rbeta(
    n: VectorLike, shape1: VectorLike, shape2: VectorLike, ncp: VectorLike | None = None
) -> Vector:
    """Draw from the beta distribution.

    >>> set_seed(1)
    >>> rbeta(2, 2, 5)
    [1] 0.1754713 0.3242588
    """
    if ncp is None:
        return _BETA(n, shape1=shape1, shape2=shape2)
    with stream.lock:
        first = rchisq(n, 2 * doubles(shape1, "shape1"), ncp)
        return first / (first + rchisq(n, 2 * doubles(shape2, "shape2")))


def _mean_squares(n: VectorLike, df: VectorLike, ncp: VectorLike = 0) -> Vector:
    return rchisq(n, df, ncp) / recycled(doubles(df, "df"), draw_count(n))
