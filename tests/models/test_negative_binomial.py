import numpy as np
import pytest

import rstyle as R
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.glm_nb)
    response = "round(time)"
    exceptions = {  # noqa: RUF012
        "test_update_formula": "as in R, update starts from theta, so it stops a little elsewhere"
    }


def test_the_fit_is_a_glm_at_its_own_theta():
    quine = R.data("quine")
    fit = R.glm_nb("Days ~ Eth + Age", quine)
    known = R.glm("Days ~ Eth + Age", R.negative_binomial(fit.theta), quine)
    assert np.allclose(R.coef(fit), R.coef(known), atol=1e-4)
    assert fit.to_statsmodels().llf == pytest.approx(float(R.logLik(fit)))


def test_counts_that_are_not_overdispersed_warn():
    with pytest.warns(R.RWarning, match="not overdispersed"):
        assert R.glm_nb("carb ~ hp", R.data("mtcars")).theta > 1000
