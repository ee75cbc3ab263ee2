import numpy as np
import pytest

import rstyle as R
from rstyle.models.prcomp.princomp import PrincompSummary
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.princomp)
    response = ""
    predictors = ("a", "b")
    derived = (PrincompSummary,)


def test_cmdscale_of_euclidean_distances_gives_the_scores():
    arrests = R.data("USArrests")
    points = R.cmdscale(R.dist(arrests), 3)
    assert np.allclose(abs(points.values), abs(R.princomp(arrests).scores.values[:, :3]))


def test_more_variables_than_rows_are_refused():
    with pytest.raises(R.RError, match="more units than variables"):
        R.princomp(R.head(R.data("mtcars")))
