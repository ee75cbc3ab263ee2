import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle
from rstyle import RError, mvrnorm, rbinom, rmvnorm, rnorm, runif, sample, set_seed

POSITIVE = st.floats(0.5, 200)
PROBABILITY = st.floats(0.001, 0.999)
CONTINUOUS = {
    "norm": 2,
    "lnorm": 1,
    "logis": 2,
    "cauchy": 2,
    "exp": 1,
    "weibull": 2,
    "gamma": 2,
    "chisq": 1,
    "t": 1,
    "f": 2,
    "beta": 2,
}


def functions(name):
    return (getattr(rstyle, letter + name) for letter in "dpq")


@pytest.mark.parametrize(("name", "count"), CONTINUOUS.items())
@given(
    p=PROBABILITY, parameters=st.tuples(POSITIVE, POSITIVE), lower=st.booleans(), log=st.booleans()
)
def test_the_quantile_inverts_the_distribution_function(name, count, p, parameters, lower, log):
    _, probability, quantile = functions(name)
    level, options = np.log(p) if log else p, {"lower_tail": lower, "log_p": log}
    x = quantile(level, *parameters[:count], **options)
    assert probability(x, *parameters[:count], **options) == pytest.approx(level, rel=1e-6)


@pytest.mark.parametrize("name", ["binom", "nbinom"])
@given(size=st.integers(1, 300), prob=PROBABILITY)
def test_masses_add_up_to_the_distribution_function_whose_steps_are_quantiles(name, size, prob):
    mass, probability, quantile = functions(name)
    counts = np.arange(size + 1)
    below = probability(counts, size, prob).values
    assert mass(counts, size, prob).values.cumsum() == pytest.approx(below, rel=1e-10, abs=1e-280)
    inner = (below > 1e-200) & (below < 0.999)
    assert list(quantile(below[inner], size, prob)) == counts[inner].tolist()


def test_a_binomial_of_great_variance_has_that_variance():
    # R's own draws are 8% too dispersed here.
    assert rbinom(20_000, 2e9, 0.5).values.std() == pytest.approx(np.sqrt(5e8), rel=0.02)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: rnorm(1e12),
        lambda: rnorm(2, mean="a"),
        lambda: sample(3, 2, replace="no"),
        lambda: set_seed(1, kind="Wichmann-Hill"),
        lambda: rmvnorm(2, sigma=[[1, 2], [2, 1]]),
        lambda: rmvnorm(2, sigma=[[1, 2], [2, 1]], method="chol"),
        lambda: mvrnorm(2, [0, 0], [[1, 0.5], [0, 1]]),
        lambda: mvrnorm(2, [0, 0], np.eye(2), empirical=True),
    ],
)
def test_a_refused_call_leaves_the_stream_alone(mistake):
    set_seed(2)
    expected = float(runif(1))
    set_seed(2)
    with pytest.raises(RError):
        mistake()
    assert float(runif(1)) == expected


def test_a_weibull_quantile_outlasts_the_underflow_of_its_probability():
    assert np.log(rstyle.qweibull(-900, 4, log_p=True)) == pytest.approx(-225)
