import matplotlib.pyplot as plt
import numpy as np
import pytest

from rstyle import (
    RError,
    boot,
    boot_ci,
    cross_validate,
    cv_glm,
    data,
    glm,
    lda,
    lm,
    mean,
    multinom,
    naiveBayes,
    plot,
    predict,
    qda,
    rep,
    rpart,
    sample,
    seq,
    set_seed,
)

CLASSIFIERS = {
    "lda": (lda, lambda fit, d: predict(fit, d).class_),
    "qda": (qda, lambda fit, d: predict(fit, d).class_),
    "naiveBayes": (naiveBayes, predict),
    "rpart": (rpart, lambda fit, d: predict(fit, d, type="class")),
    "multinom": (lambda *args: multinom(*args, trace=False), predict),
}


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_cross_validate_equals_the_loop_that_one_would_write(name):
    (model, classify), iris, formula = CLASSIFIERS[name], data("iris"), "Species ~ Sepal.Width"
    fit = model(formula, iris)
    set_seed(3)
    folds = sample(rep(seq(1, 4), length_out=150))
    errors = [
        mean(
            classify(model(formula, iris[folds != k]), iris[folds == k]) != iris[folds == k].Species
        )
        for k in (1, 2, 3, 4)
    ]
    set_seed(3)
    found = cross_validate(fit, K=4)
    assert np.allclose(found.errors, errors)
    assert found.error == pytest.approx(1 - np.trace(found.confusion) / 150)


def test_leaving_one_out_in_closed_form_equals_refitting():
    cars = data("cars")
    fit = lm("dist ~ poly(speed, 2)", cars)
    refitted = cv_glm(cars, fit, cost=lambda y, guess: mean((y - guess) ** 2)).delta
    assert np.allclose(cv_glm(cars, fit).delta, refitted)
    assert cross_validate(fit, K=50).error == pytest.approx(refitted[0])


def test_a_logistic_fit_is_judged_by_its_classes():
    found = cross_validate(glm("vs ~ mpg", "binomial", data("mtcars")), folds=rep([1, 2], 16))
    assert sum(found.confusion) == 32
    assert "Misclassification rate" in str(found)


def test_weights_sum_to_one_in_each_stratum():
    resampled = boot(seq(1, 5), lambda x, w: w, R=9, stype="w", strata=[1, 2, 1, 2, 2])
    assert np.allclose(np.asarray(resampled.t)[:, [0, 2]].sum(axis=1), 1)


def test_a_statistic_cannot_take_the_positions_for_pythons():
    with pytest.raises(IndexError, match="counted from 1"):
        boot(np.arange(5), lambda x, i: x[i].mean(), R=3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cv_glm(data("airquality"), glm("Ozone ~ Wind", data=data("airquality"))), "116"),
        (lambda: cv_glm(data("cars"), lm("dist ~ speed", data("cars")), K=1), "between 2 and"),
        (lambda: cross_validate(lm("dist ~ speed", data("cars")), folds=[1, 2]), "50 rows"),
        (lambda: cross_validate(data("cars")), "not a model"),
        (lambda: boot([1, 2], 3, R=9), "a function"),
        (lambda: boot([], mean, R=9), "no data"),
        (lambda: boot_ci(boot([1, 2], lambda x, i: 1, R=9)), "the same in every resample"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(RError, match=message):
        call()


def test_the_plot_shows_the_sorted_resamples():
    resampled = boot(data("cars").dist, lambda x, i: mean(x.r[i]), R=40)
    plot(resampled)
    assert np.allclose(plt.gca().collections[-1].get_offsets()[:, 1], sorted(resampled.t))


def test_a_dict_of_columns_is_resampled_by_rows():
    assert boot({"x": [1, 2, 3]}, lambda d, i: len(i), R=2).t0.item() == 3
