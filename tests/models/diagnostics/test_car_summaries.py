import pytest

import rstyle as R

CARS = R.data("mtcars")


def test_a_function_serves_as_a_glms_covariance():
    fit = R.glm("am ~ wt", "binomial", CARS)
    errors = R.S(fit, vcov_=R.vcovHC).coefficients.r[:, 2]
    assert list(errors) == pytest.approx(list(R.coeftest(fit, R.vcovHC).r[:, 2]))


def test_box_tidwell_takes_matrices_as_it_takes_formulas():
    by_formula = R.boxTidwell("mpg ~ wt", "~ hp", CARS).result
    assert list(R.boxTidwell(CARS.mpg, CARS.wt, CARS.hp).result) == pytest.approx(list(by_formula))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.S(R.rlm("mpg ~ wt", CARS)), "others have summary"),
        (lambda: R.S(R.lm("mpg ~ wt", CARS), exponentiate=True), "for a fit from glm"),
        (lambda: R.boxTidwell("mpg ~ am", data=CARS), "only positive"),
        (lambda: R.boxTidwell("mpg ~ I(am + 1)", data=CARS), "too few values"),
        (lambda: R.ellipse([0, 0], [[1, 2], [2, 1]], 1), "no covariance matrix"),
        (lambda: R.ellipse([0, 0, 0], R.diag(2), 1), "two numbers"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(R.RError, match=message):
        call()
