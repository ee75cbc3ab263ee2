import numpy as np
import pytest

import rstyle as R
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.polr)
    response = "kind"


def test_standard_errors_do_not_depend_on_a_predictors_units():
    data, closely = contract.sample_data(), {"reltol": 1e-14, "maxit": 1000}
    plain, large = (R.polr(f"kind ~ {x} + b", data, control=closely) for x in ("a", "I(1e4 * a)"))
    ratios = [R.coef(R.summary(fit)).values[:, 2] for fit in (plain, large)]
    assert np.allclose(*ratios, rtol=1e-3)


def test_anova_of_type_2_drops_each_term():
    data = contract.sample_data()
    fit, smaller = R.polr("kind ~ a + g", data), R.polr("kind ~ a", data)
    gain = R.Anova(fit).to_pandas().loc["g", "LR Chisq"]
    assert gain == pytest.approx(smaller.deviance - fit.deviance, rel=1e-5)


def test_predictions_include_the_offset():
    data = contract.sample_data()
    fit = R.polr("kind ~ a + offset(b)", data)
    assert np.allclose(R.predict(fit, data, "probs").values, R.fitted(fit).values)


@pytest.mark.parametrize(("response", "message"), [("number", "factor"), ("binary", "3 or more")])
def test_an_unsuitable_response_is_refused(response, message):
    with pytest.raises(R.RError, match=message):
        R.polr(f"{response} ~ a", contract.sample_data())
