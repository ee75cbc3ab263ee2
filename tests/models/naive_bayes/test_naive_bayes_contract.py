import numpy as np
import pytest

import rstyle as R
from tests.models import contract


class TestContract(contract.ModelContract):
    """As in R, what new data lacks is left out of the prediction; but there is a warning."""

    model = staticmethod(R.naiveBayes)
    response = "kind"
    missing = "keep"

    def test_new_level(self, data):
        fit = self.fit(data)
        with pytest.warns(R.RWarning, match="'g' is ignored where it has a new level: z"):
            found = self.predictions(fit, data.assign(g="z"))
        assert found == self.predictions(fit, data.assign(g=np.nan))

    def test_absent_column(self, data):
        with pytest.warns(R.RWarning, match="lacks 'a'"):
            found = self.predictions(self.fit(data), data.drop(columns="a"))
        assert found == self.predictions(self.fit(data, ["b", "g"]), data)


def test_a_class_that_cannot_be_chosen_is_named():
    fit = R.naiveBayes(R.data_frame(x=[1, 2, 3, 50]), ["a", "a", "a", "rare"])
    with pytest.warns(R.RWarning, match="class rare is ignored"):
        assert R.predict(fit, R.data_frame(x=50)).tolist() == ["a"]
