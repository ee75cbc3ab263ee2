import pickle

import pytest

import rstyle as R

TRAINING = R.data("iris")


@pytest.fixture
def iris():
    return R.data("iris")


def test_every_spelling_of_the_formula_form_is_one_call(iris):
    fits = [
        R.lda("Species ~ .", iris),
        R.lda("Species ~ .", data=iris),
        R.lda(iris, formula="Species ~ ."),
        R.lda(data=iris, formula="Species ~ ."),
    ]
    assert {str(fit.call) for fit in fits} == {"lda(formula = Species ~ ., data = iris)"}


def test_a_call_can_be_shown_as_it_was_written(iris):
    call = R.lda("Species ~ .", iris, method="mle", tol=0.1).call
    assert str(call.as_written()) == 'lda(Species ~ ., iris, method = "mle", tol = 0.1)'


def test_a_formula_takes_no_second_response(iris):
    with pytest.raises(R.RError, match="by name"):
        R.lda("Species ~ .", iris.Species, data=iris)
    with pytest.raises(R.RError, match="leave out 'grouping'"):
        R.lda("Species ~ .", grouping=iris.Species, data=iris)


def test_update_adds_abbreviates_and_drops_arguments(iris):
    changed = R.update(R.lda("Species ~ Petal.Width", iris), meth="mle", subset="Sepal.Width < 4")
    assert (
        str(changed.call).split()
        == str(
            R.lda("Species ~ Petal.Width", iris, method="mle", subset="Sepal.Width < 4").call
        ).split()
    )
    assert R.nobs(changed) == 146
    assert R.nobs(R.update(changed, subset=None)) == 150
    with pytest.raises(R.RError, match="nonesuch"):
        R.update(changed, nonesuch=1)


def test_update_works_without_a_formula(iris):
    fit = R.lda(iris.r[:, 1:4], iris.Species)
    assert R.update(fit, prior=[0.5, 0.25, 0.25]).prior.tolist() == [0.5, 0.25, 0.25]
    assert R.update(R.hclust(R.dist(R.c(1, 2, 6))), method="single").height.tolist() == [1, 4]
    assert R.nobs(R.update(R.lm(R.data("cars")), subset="speed > 4")) == 48
    assert len(R.coef(R.update(R.lm(R.data("trees")), ". ~ . - Height"))) == 2
    with pytest.raises(R.RError, match="made with one"):
        R.update(fit, ". ~ . - Sepal.Width")


def test_update_reads_a_global_variable_afresh(monkeypatch):
    fit = R.lda("Species ~ .", TRAINING)
    monkeypatch.setitem(globals(), "TRAINING", TRAINING.r[-1, :])
    assert R.nobs(R.update(fit)) == 149


def test_a_saved_fit_can_lose_terms_but_needs_its_data_for_more(iris):
    saved = pickle.loads(pickle.dumps(R.lda("Species ~ .", iris)))
    smaller = R.update(saved, ". ~ . - Sepal.Width")
    assert smaller.svd.tolist() == R.lda("Species ~ . - Sepal.Width", iris).svd.tolist()
    with pytest.raises(R.RError, match="keeps no 'data'"):
        R.update(saved, method="mle")
    assert R.nobs(R.update(saved, data=iris.r[-1, :])) == 149


def test_a_surplus_or_repeated_argument_is_an_error(iris):
    with pytest.raises(TypeError, match="positional"):
        R.hclust(R.dist([1, 2]), "single", None, 4)
    with pytest.raises(TypeError, match="multiple values"):
        R.lda("Species ~ .", iris, x=iris)


def test_a_saved_fit_carries_the_functions_among_its_arguments(iris):
    coding = {"Species": lambda levels: R.contr_sum(levels)}
    fit = R.lm("Petal.Width ~ Species", iris, contrasts=coding)
    saved = pickle.loads(pickle.dumps(fit))
    assert str(R.coef(R.update(saved, data=iris))) == str(R.coef(fit))


def test_a_dot_is_spelled_out_anew_with_the_formulas_own_variables(iris):
    def fitted():
        def squash(x):
            return x**0.5

        return R.lm("Petal.Width ~ . + squash(Sepal.Width)", iris.r[:, 2:4])

    assert len(R.coef(R.update(fitted(), data=iris.r[:, 1:4]))) == 5
