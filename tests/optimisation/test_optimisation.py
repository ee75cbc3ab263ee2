import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import RError, RWarning, integrate, optim, optimize, uniroot

QUICKLY = settings(max_examples=15, derandomize=True, deadline=None)
NUMBERS = st.floats(-5, 5)


def bowl(p, centre=(1, 2)):
    return np.sum(np.square(np.asarray(p) - centre) * [1, 3]) + 1


@QUICKLY
@given(NUMBERS, NUMBERS, st.sampled_from(["Nelder-Mead", "BFGS", "CG", "L-BFGS-B"]))
def test_each_method_finds_the_bottom_of_a_bowl(a, b, method):
    found = optim([7, -7], bowl, centre=(a, b), method=method, hessian=True)
    assert found.convergence == 0
    assert np.allclose(found.par, [a, b], atol=0.01)
    assert np.allclose(found.hessian, np.diag([2, 6]), atol=1e-4)


@QUICKLY
@given(NUMBERS)
def test_the_searches_of_one_variable(target):
    assert optimize(lambda x: (x - target) ** 2, [-6, 6]).minimum == pytest.approx(target, abs=1e-4)
    root = uniroot(lambda x: np.tanh(x - target), [0, 1], extendInt="yes").root
    assert root == pytest.approx(target, abs=1e-3)
    assert integrate(np.cos, 0, target).value == pytest.approx(np.sin(target))


def test_bounds_are_never_crossed_and_choose_their_method():
    def inside(p):
        assert (np.asarray(p) <= 0.5).all()
        return bowl(p)

    with pytest.warns(RWarning, match="L-BFGS-B"):
        assert optim([0, 0], inside, upper=0.5).par.tolist() == [0.5, 0.5]


def test_an_interrupt_is_not_swallowed():
    def interrupted(x):
        raise KeyboardInterrupt

    for search in (lambda: optim([0, 0], interrupted), lambda: integrate(interrupted, 0, 1)):
        with pytest.raises(KeyboardInterrupt):
            search()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: optim([0, 0], lambda p: p), "one number, not 2"),
        (lambda: optim([0, 0], lambda p: np.nan), "initial parameters"),
        (lambda: optim([0, np.nan], bowl), "'par'"),
        (lambda: optim([0, 0], bowl, lambda p: 1, method="BFGS"), "'gr' must return 2"),
        (lambda: optim([0, 0], bowl, lambda p: p * np.nan, method="CG"), "not finite"),
        (lambda: optim([0, 0], bowl, control={"maxiter": 5}), "did you mean 'maxit'"),
        (lambda: optim([0, 0], bowl, method="Brent"), "one parameter"),
        (lambda: optimize(abs, [1, 1]), "less than"),
        (lambda: uniroot(np.exp, [0, 1]), "opposite sign"),
        (lambda: uniroot(np.cosh, [0, 1], extendInt="yes", maxiter=5), "no sign change"),
        (lambda: integrate(lambda x: 1 / x, 0, 1), "maximum number of subdivisions"),
        (lambda: integrate(lambda x: 1 / x, -1, 1), "non-finite function value"),
    ],
)
def test_bad_input_names_its_cause(attempt, message):
    with pytest.raises(RError, match=message):
        attempt()


def test_a_gradient_whose_square_overflows_is_still_followed():
    found = optim([4, 4], lambda p: 1e200 * (bowl(p) - 1), method="L-BFGS-B", lower=-5, upper=5)
    assert np.allclose(found.par, [1, 2], atol=1e-3)
