import numpy as np
import pytest

import rstyle as R
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(R.lqs)
    arguments = {"nsamp": 50}  # noqa: RUF012


@pytest.mark.parametrize("fit", [R.ltsreg, R.lmsreg])
def test_a_minority_of_wild_rows_changes_nothing(fit):
    x = np.arange(21.0)
    y = np.where(x < 9, 1000 + x**2, 3 + 2 * x)
    assert list(R.coef(fit("y ~ x", {"x": x, "y": y}))) == pytest.approx([3, 2])


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("dist ~ speed", {"quantile": 50}, "from 1 to 49"),
        ("dist ~ speed", {"method": "S"}, "should be one of"),
        ("dist ~ speed + I(2 * speed)", {}, "singular design"),
        ("dist ~ speed + offset(speed)", {}, "no offset"),
    ],
)
def test_bad_input(formula, options, message):
    with pytest.raises(R.RError, match=message):
        R.lqs(formula, R.data("cars"), **options)


def test_the_call_has_the_settings_before_the_method_and_the_subset():
    cars = R.data("cars")
    fit = R.ltsreg("dist ~ speed", cars, subset="speed > 4", nsamp=10, quantile=30)
    assert list(fit.call.arguments) == ["formula", "data", "nsamp", "quantile", "method", "subset"]
