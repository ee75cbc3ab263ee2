import pickle

import numpy as np
import pytest

import rstyle as R
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.kmeans)
    response = ""
    arguments = {"centers": 3}  # noqa: RUF012
    missing = "refuse"


def test_a_saved_clustering_has_none_of_the_data():
    x = np.random.default_rng(1).normal(size=(40, 2))
    fit = R.kmeans(x, 2)
    saved = pickle.dumps(fit)
    assert not any(cell.tobytes() in saved for cell in x.ravel())
    assert R.model_frame(fit).shape == (40, 2)
    assert len(R.update(fit, centers=3).size) == 3
    with pytest.raises(R.RError, match="keeps no data"):
        R.model_frame(pickle.loads(saved))
