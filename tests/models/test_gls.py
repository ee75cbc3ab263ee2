import numpy as np
import pytest

import rstyle as R
from tests.models import contract

LONGLEY = R.data("longley")


class TestContract(contract.ModelContract):
    model = staticmethod(R.gls)
    arguments = {"correlation": R.corAR1()}  # noqa: RUF012
    missing = "refuse"


def test_with_a_time_the_order_of_the_rows_does_not_matter():
    shuffled = LONGLEY.iloc[np.random.default_rng(1).permutation(16)]
    fits = (R.gls("Employed ~ GNP", d, R.corAR1(form="~ Year")) for d in (LONGLEY, shuffled))
    assert next(fits).logLik == pytest.approx(next(fits).logLik)


@pytest.mark.parametrize(
    ("structure", "message"),
    [
        (lambda: R.corAR1(1), "below 1"),
        (lambda: R.corAR1(form="~ Year + GNP"), "one time"),
        (lambda: R.corAR1(form="~ GNP"), "whole numbers"),
        (lambda: R.corAR1(form="~ 1 | Year"), "one row"),
        (lambda: "AR1", "result of corAR1"),
    ],
)
def test_bad_input(structure, message):
    with pytest.raises(R.RError, match=message):
        R.gls("Employed ~ GNP", LONGLEY, structure())


def test_sigma_is_the_residual_standard_error():
    fit = R.gls("Employed ~ GNP", LONGLEY)
    assert R.sigma(fit) == pytest.approx(R.sigma(R.lm("Employed ~ GNP", LONGLEY)))


@pytest.mark.parametrize("response", ["I(0 * GNP)", "I(0 * GNP + 1)", "I(2 * GNP + 1)"])
def test_a_perfect_fit_is_refused(response):
    with pytest.raises(R.RError, match="perfect"):
        R.gls(f"{response} ~ GNP", LONGLEY, R.corAR1())
