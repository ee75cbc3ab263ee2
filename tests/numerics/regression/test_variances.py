"""A total deviance against the sum of its rows'."""

import numpy as np
import pytest

from rstyle.numerics.regression.links import EPSILON
from rstyle.numerics.regression.variances import VARIANCES

BINOMIAL = VARIANCES["mu(1-mu)"]


@pytest.mark.parametrize("rows", [4096, 4099])
@pytest.mark.parametrize("least", [0.3, EPSILON, 1e-30])
def test_shared_logarithms_do_not_underflow(rows, least):
    mu = np.random.default_rng(rows).uniform(least, 2 * least, rows)
    total = BINOMIAL.total_deviance(np.ones(rows), mu, None)
    assert total == pytest.approx(-2 * np.log(mu).sum(), rel=1e-14)


def test_two_impossible_means_do_not_cancel():
    with np.errstate(invalid="ignore"):
        assert np.isnan(BINOMIAL.total_deviance(np.zeros(4096), np.full(4096, 1.5), None))
