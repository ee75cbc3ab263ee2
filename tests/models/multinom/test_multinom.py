import numpy as np
import pytest

from rstyle import RError, anova, coef, data, glm, multinom, predict, summary, update, vcov
from tests.models import contract

CLOSELY = {"trace": False, "reltol": 1e-15, "maxit": 500}


class TestContract(contract.ModelContract):
    model = staticmethod(multinom)
    response = "kind"
    arguments = {"trace": False}  # noqa: RUF012


@pytest.mark.parametrize("formula", ["am ~ wt", "am ~ wt + offset(qsec / 10)"])
def test_two_classes_are_logistic_regression(formula):
    cars = data("mtcars")
    ours, logistic = multinom(formula, cars, **CLOSELY), glm(formula, "binomial", cars)
    assert np.allclose(coef(ours), coef(logistic))
    assert np.allclose(vcov(ours), vcov(logistic), rtol=1e-3)
    assert np.allclose(predict(ours, cars, "probs"), predict(logistic, cars, type="response"))
    assert "Values Std. Err." in str(summary(ours))


def test_weights_count_as_repeated_rows():
    housing = data("housing")
    weighted = multinom("Sat ~ Infl", housing, "Freq", **CLOSELY)
    repeated = multinom("Sat ~ Infl", housing.loc[housing.index.repeat(housing.Freq)], **CLOSELY)
    assert np.allclose(coef(weighted), coef(repeated))
    assert np.allclose(vcov(weighted), vcov(repeated))


def test_a_collinear_column_adds_no_degrees_of_freedom():
    fit = multinom("gear ~ wt", data("mtcars"), trace=False)
    assert anova(fit, update(fit, "~ . + I(2 * wt)"))["   Df"].tolist()[1] == 0


def test_a_row_with_na_has_no_class():
    fit = multinom("gear ~ wt", data("mtcars"), trace=False)
    assert str(predict(fit, {"wt": [2, None]})).startswith("[1] 4    <NA>")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("factor(am > 2) ~ wt", "two or more classes"),
        ("gear ~ log(am)", "Inf in row"),
        ("gear ~ wt + offset(hp)", "offset only"),
        ("mpg ~ factor(qsec) + factor(wt)", "too many"),
        ("cbind(am, -vs) ~ wt", "negative"),
    ],
)
def test_bad_input_names_its_cause(formula, message):
    with pytest.raises(RError, match=message):
        multinom(formula, data("mtcars"))


def test_standard_errors_do_not_depend_on_a_predictors_units():
    default = data("Default")
    ours = multinom("default ~ balance + income", default, **CLOSELY)
    logistic = glm("default ~ balance + income", "binomial", default)
    assert np.allclose(np.diag(vcov(ours)), np.diag(vcov(logistic)), rtol=1e-2, atol=0)
