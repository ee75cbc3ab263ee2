import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rstyle import coef, dfbeta, lm
from tests.models.lm.frames import random_frame, seeds


@given(seeds, st.integers(0, 59))
def test_dfbeta_is_the_change_from_refitting_without_a_row(seed, row):
    fit = lm("y ~ poly(a, 2) + g", random_frame(seed), weights="w")
    without = fit.refit(fit.training.take(np.delete(np.arange(60), row)))
    np.testing.assert_allclose(dfbeta(fit)[row], coef(fit) - coef(without), atol=1e-10)
