import numpy as np
import pytest

import rstyle as R
from rstyle.models.prcomp.summary import PrcompSummary
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.prcomp)
    response = ""
    predictors = ("a", "b")
    derived = (PrcompSummary,)


def test_arguments_come_in_rs_order():
    arrests = R.data("USArrests")
    fit = R.prcomp(arrests, False, True, True, None, 2)
    assert fit.x is None
    assert str(fit) == str(R.prcomp("~ .", arrests, scale_=True, rank_=2))
    assert R.prcomp("~ .", data=arrests, retx=False).x is None


def test_predicting_from_a_scaled_matrix_warns_and_does_not_scale_twice():
    scaled = R.scale(R.data("USArrests"))
    fit = R.prcomp(scaled)
    with pytest.warns(R.RWarning, match="scale it again"):
        np.testing.assert_allclose(R.predict(fit, scaled), fit.x, atol=1e-12)
    np.testing.assert_allclose(R.predict(R.prcomp(scaled, scale_=True), scaled), fit.x, atol=1e-12)
