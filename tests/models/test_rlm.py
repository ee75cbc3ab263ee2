import numpy as np
import pytest

import rstyle as R
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.rlm)


@pytest.mark.parametrize("psi", [R.psi_huber, R.psi_hampel, R.psi_bisquare])
def test_each_derivative_is_the_slope_of_psi(psi):
    u, step = np.linspace(-9.01, 9, 40), 1e-6
    above, below = (psi(at).values * at for at in (u + step, u - step))
    assert np.allclose((above - below) / (2 * step), psi(u, deriv=1).values, atol=1e-6)
