"""Random draws from discrete distributions, draw for draw with R."""

import numpy as np

from rstyle.base.arguments import count, doubles
from rstyle.distributions.arguments import check_weights, prob_or_mean, recycled
from rstyle.distributions.binomial import Binomial
from rstyle.distributions.distribution import anywhere
from rstyle.distributions.random_continuous import rgamma
from rstyle.distributions.random_variate import Variate, draw_count
from rstyle.errors import RError
from rstyle.numerics.random import poisson
from rstyle.numerics.random.binomial import binomials, multinomials
from rstyle.numerics.random.stream import stream
from rstyle.numerics.typing import Numbers
from rstyle.objects import Vector
from rstyle.objects.convert import as_vector
from rstyle.objects.matrix import Matrix
from rstyle.objects.storage import LONGEST
from rstyle.typing import VectorLike


def _binomials(n: int, size: Numbers, prob: Numbers) -> np.ndarray:
    """Like R, invert the distribution function where the size is too large for an integer."""
    if not anywhere(size < LONGEST):
        return np.full(n, Binomial(size, prob).q(stream.uniforms(n), lower=False, log=False))
    return binomials(n, size, prob)


_BINOMIAL = Variate(
    draw=_binomials,
    valid=lambda size, p: (size >= 0) & (size % 1 == 0) & (p >= 0) & (p <= 1),
    degenerate=lambda size, p: [((size == 0) | (p == 0), 0), (p == 1, size)],
    whole=True,
)
_POISSON = Variate(draw=poisson.poissons, valid=lambda mean: mean >= 0, whole=True)
_GEOMETRIC = Variate(
    draw=lambda n, p: poisson.geometrics(n, (1 - p) / p),
    valid=lambda p: (p > 0) & (p <= 1),
    whole=True,
)
# An infinite size, which means a Poisson, gives way to the largest that is safe to compute with.
_HUGE_SIZE = np.finfo(np.float64).max / 2
_NEGATIVE_BINOMIAL = Variate(
    draw=lambda n, size, p: poisson.negative_binomials(n, size, (1 - p) / p),
    valid=lambda size, p: (size > 0) & (p > 0) & (p <= 1),
    degenerate=lambda size, p: [(p == 1, 0)],
    whole=True,
)
_NEGATIVE_BINOMIAL_BY_MEAN = Variate(
    draw=lambda n, size, mu: poisson.negative_binomials(n, size, mu / size),
    valid=lambda size, mu: (size > 0) & (mu >= 0) & (mu < np.inf),
    degenerate=lambda size, mu: [(mu == 0, 0)],
    whole=True,
)


def rbinom(n: VectorLike, size: VectorLike, prob: VectorLike) -> Vector:
    """Draw the number of successes in `size` trials.

    >>> set_seed(1)
    >>> rbinom(5, 10, 0.5)
    [1] 4 4 5 7 4
    """
    return _BINOMIAL(n, size=size, prob=prob)


def rpois(n: VectorLike, lambda_: VectorLike) -> Vector:
    """Draw from the Poisson distribution.

    >>> set_seed(1)
    >>> rpois(5, 3)
    [1] 2 2 3 5 2
    """
    return _POISSON(n, lambda_=lambda_)


def rgeom(n: VectorLike, prob: VectorLike) -> Vector:
    """Draw the number of failures before the first success.

    >>> set_seed(1)
    >>> rgeom(5, 0.2)
    [1]  2  2 12  0  5
    """
    return _GEOMETRIC(n, prob=prob)


def rnbinom(
    n: VectorLike, size: VectorLike, prob: VectorLike | None = None, mu: VectorLike | None = None
) -> Vector:
    """Draw the number of failures before `size` successes, given `prob` or the mean `mu`.

    >>> set_seed(1)
    >>> rnbinom(5, size=2, mu=4)
    [1] 3 2 2 2 2
    """
    variate, given = prob_or_mean(prob, mu, _NEGATIVE_BINOMIAL, _NEGATIVE_BINOMIAL_BY_MEAN)
    size = np.minimum(doubles(size, "size"), _HUGE_SIZE)
    return variate(n, size=size, **given)


def rnegbin(n: VectorLike, mu: VectorLike | None = None, theta: VectorLike | None = None) -> Vector:
    """Draw counts of mean `mu` and variance `mu + mu**2 / theta`, as MASS does.

    Without `mu`, the means are `n`, and there is a draw for each.

    >>> set_seed(1)
    >>> rnegbin(5, mu=4, theta=2)
    [1]  3  7  8 10  7
    """
    if theta is None:
        raise RError("'theta' must be specified")
    draws = draw_count(n)
    means = recycled(doubles(n if mu is None else mu, "mu"), draws)
    shapes = recycled(doubles(theta, "theta"), draws)
    return rpois(draws, means * rgamma(draws, shapes).values / shapes)


def rmultinom(n: VectorLike, size: VectorLike, prob: VectorLike) -> Matrix:
    """Draw `n` columns, each of which spreads `size` trials over the classes of `prob`.

    >>> set_seed(1)
    >>> rmultinom(2, 10, [0.2, 0.8])
         [,1] [,2]
    [1,]    1    1
    [2,]    9    9
    """
    weights = doubles(prob, "prob")
    check_weights(weights, positive=1)
    counts = multinomials(count(n, "n"), count(size, "size"), weights)
    return Matrix(counts.T, "integer", [as_vector(prob).names, None])
