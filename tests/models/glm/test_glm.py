import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given

from rstyle import RError, RWarning, binomial, coef, data, glm, summary
from tests.models.lm.frames import random_frame, seeds


@given(seeds)
def test_whole_weights_act_as_repeated_rows(seed):
    d = random_frame(seed)
    repeated = d.loc[d.index.repeat(d.w)]
    weighted = glm("y > 0 ~ a + g", binomial, d, weights="w", epsilon=1e-13)
    plain = glm("y > 0 ~ a + g", binomial, repeated, epsilon=1e-13)
    np.testing.assert_allclose(coef(weighted), coef(plain), atol=1e-7)


def test_a_large_fit_needs_less_memory_than_twice_its_design():
    rng = np.random.default_rng(0)
    d = pd.DataFrame(rng.normal(size=(100_000, 25))).add_prefix("x")
    glm("x0 > 0 ~ .", binomial, d.head(20_000))
    tracemalloc.start()
    summary(glm("x0 > 0 ~ .", binomial, d))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * d.size * 8


def test_a_warning_from_the_iterations_points_at_the_user_s_line():
    with pytest.warns(RWarning) as caught:
        glm("am ~ wt", binomial("log"), data("mtcars"), start=[-0.1, -0.3])
    assert {warning.filename for warning in caught} == {__file__}


def test_a_statsmodels_family_serves_as_a_family():
    theirs = sm.families.Binomial(sm.families.links.Probit())
    assert glm("am ~ wt", theirs, data("mtcars")).family.link == "probit"
    assert glm("mpg ~ wt", sm.families.InverseGaussian, data("mtcars")).family.link == "1/mu^2"
    with pytest.raises(RError, match="no family 'Tweedie'"):
        glm("mpg ~ wt", sm.families.Tweedie(), data("mtcars"))
