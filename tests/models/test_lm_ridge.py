import numpy as np

import rstyle as R
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.lm_ridge)
    arguments = {"lambda_": 2}  # noqa: RUF012


def test_no_penalty_gives_least_squares_even_with_aliased_columns():
    cars, formula = R.data("mtcars"), "mpg ~ wt + hp + I(wt + hp)"
    assert np.allclose(R.predict(R.lm_ridge(formula, cars)), R.fitted(R.lm(formula, cars)))
