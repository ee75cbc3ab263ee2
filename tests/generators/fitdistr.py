"""fitdistr on random samples of each distribution."""

from tests.generators.regression_tests import FIT, pick
from tests.harness.literals import assign, call


def generate(rng):
    size = rng.integers(40, 120)
    positive, counts = rng.gamma(3, 2, size) + 0.1, rng.negative_binomial(2, 0.3, size)
    name, sample = pick(
        rng,
        *((name, positive) for name in ("normal", "lognormal", "exponential", "gamma", "weibull")),
        *((name, counts) for name in ("Poisson", "geometric", "negative binomial")),
        *((name, rng.standard_t(2, size)) for name in ("cauchy", "logistic", "t")),
    )
    return [assign("fit", call("fitdistr", sample.round(2), name)), FIT, call("AIC", FIT)]
