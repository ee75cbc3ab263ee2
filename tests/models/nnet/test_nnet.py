import numpy as np
import pytest

from rstyle import RError, coef, data, lm, nnet, predict
from rstyle.numerics.neural_network import Criterion, Network, Output
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(nnet)
    response = "kind"
    arguments = {"size": 1, "maxit": 3, "trace": False}  # noqa: RUF012


@pytest.mark.parametrize("output", Output)
@pytest.mark.parametrize("skip", [False, True])
def test_the_gradient_is_that_of_the_criterion(output, skip):
    rng, network = np.random.default_rng(1), Network(2, 2, 3, skip, output)
    targets = np.array([[1.0, 0, 0], [0, 1, 1], [0, 0, 1], [1, 1, 0]])
    decay = np.full(network.size, 0.1)
    criterion = Criterion(network, rng.normal(size=(4, 2)), targets, np.arange(1.0, 5), decay)
    weights = rng.normal(size=network.size)
    steps = 1e-6 * np.eye(network.size)
    slopes = [(criterion.value(weights + h) - criterion.value(weights - h)) / 2e-6 for h in steps]
    assert np.allclose(criterion.gradient(weights), slopes, atol=1e-6)


def test_without_hidden_units_it_is_a_linear_model():
    cars = data("cars")
    fit = nnet("dist ~ speed", cars, size=0, skip=True, linout=True, trace=False, Hess=True)
    assert np.allclose(coef(fit).values, coef(lm("dist ~ speed", cars)).values, rtol=1e-3)
    assert fit.Hessian.values[0, 0] == pytest.approx(2 * len(cars))


def test_masked_weights_stay_and_na_spreads():
    start, mask = [0.1, 0.2, 0.3, 0.4], [False, True, True, True]
    fit = nnet([1.0, 2, 3], [0, 1, 1], size=1, Wts=start, mask=mask, trace=False, maxit=5)
    assert (fit.wts.values == start).tolist() == [True, False, False, False]
    assert np.isnan(predict(fit, [2, np.nan]).values[:, 0]).tolist() == [False, True]


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        ("am ~ wt", {}, "'size' is missing"),
        ("am ~ wt", {"size": 0}, "skip=True"),
        ("am ~ wt", {"size": 400}, r"too many \(1201\) weights"),
        ("am ~ wt", {"size": 1, "Wts": [1, 2]}, "there are 4 weights"),
        ("am ~ wt", {"size": 1, "decay": -1}, "'decay'"),
        ("am ~ wt", {"size": 1, "softmax": True}, "two response categories"),
        ("mpg ~ wt", {"size": 1, "entropy": True}, "from 0 to 1"),
        ("factor(am) ~ wt", {"size": 1, "linout": True}, "logistic units"),
    ],
)
def test_bad_input_names_its_cause(formula, arguments, message):
    with pytest.raises(RError, match=message):
        nnet(formula, data("mtcars"), **arguments)
