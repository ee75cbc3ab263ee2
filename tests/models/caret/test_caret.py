import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as R
from rstyle.models.resampling import loop

IRIS, CARS = R.data("iris"), R.data("mtcars")
FOLDS = R.trainControl("cv", 3)


@settings(max_examples=25)
@given(st.lists(st.sampled_from("abc"), min_size=8, max_size=40), st.integers(2, 7))
def test_folds_hold_each_row_once_and_spread_each_class(y, k):
    folds = R.createFolds(y, k, list=False).values
    for level in set(y):
        counts = np.bincount(folds[np.array(y) == level], minlength=k + 1)[1:]
        assert np.ptp(counts) <= 1
    rows = np.concatenate([fold.values for fold in R.createFolds(y, k)])
    assert sorted(rows) == list(range(1, len(y) + 1))


@pytest.mark.parametrize(("method", "options"), [("knn", {}), ("rf", {"ntree": 3})])
def test_threads_change_neither_the_results_nor_the_stream(monkeypatch, method, options):
    def outcome():
        R.set_seed(1)
        fit = R.train("Species ~ .", IRIS, method, trControl=FOLDS, tuneLength=2, **options)
        return fit.results.to_numpy().tolist(), R.runif(1)

    expected = outcome()
    monkeypatch.setattr(loop, "_CELLS_WORTH_THREADS", 1)
    assert outcome() == expected


def test_pre_processing_is_learnt_from_the_training_rows_alone():
    first = R.seq(1, 20)
    control = R.trainControl(index=[first], savePredictions=True)
    fit = R.train("mpg ~ wt + hp + qsec", CARS, "lm", "pca", trControl=control)
    x = CARS[["wt", "hp", "qsec"]]
    learnt = R.preProcess(x.r[first, :], "pca")
    by_hand = R.lm("mpg ~ .", R.predict(learnt, x).assign(mpg=CARS.mpg), subset=first)
    expected = R.predict(by_hand, R.predict(learnt, x.r[-first, :]))
    np.testing.assert_allclose(np.sort(fit.pred.pred.to_numpy()), np.sort(expected.values))


def test_neighbours_fill_the_gaps():
    d = R.data_frame(a=[1, 2, 3, 10, 11, 2.4], b=[5, 6, 7, 0, 1, np.nan])
    filled = R.predict(R.preProcess(d, "knnImpute", k=2), d).b.tolist()
    assert filled[5] == pytest.approx((filled[1] + filled[2]) / 2)


def test_a_saved_result_predicts_and_prints_alike():
    fit = R.train(IRIS.r[:, 1:4], IRIS.Species, "lda", ["BoxCox", "pca"], trControl=FOLDS)
    restored = pickle.loads(pickle.dumps(fit))
    assert str(restored) == str(fit)
    assert R.predict(restored, IRIS.iloc[:, ::-1]).tolist() == R.predict(fit).tolist()


def test_a_candidate_that_fails_is_reported_and_passed_over():
    with pytest.warns(R.RWarning) as caught:
        fit = R.train("mpg ~ wt", CARS, "knn", trControl=FOLDS, tuneGrid={"k": [3, 30]})
    assert "model fit failed for Fold1: k=30" in str(caught[0].message)
    assert fit.bestTune.k.tolist() == [3]


def test_the_plot_shows_the_results():
    fit = R.train("Species ~ .", IRIS, "knn", trControl=FOLDS)
    R.plot(fit)
    assert fit.results.Accuracy.tolist() in [line.get_ydata().tolist() for line in plt.gca().lines]


def test_a_formula_takes_the_users_variables_and_never_our_functions():
    with pytest.raises(R.RError, match="'prediction'"):
        R.lm("mpg ~ prediction", CARS)
    train, prediction = R.seq(1, 20), CARS.wt  # noqa: F841
    assert R.nobs(R.train("mpg ~ prediction", CARS, "lm", subset="train").finalModel) == 20


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.train("Species ~ .", IRIS, "rparts"), "did you mean 'rpart'"),
        (lambda: R.train("Species ~ .", IRIS, "lm"), "needs a numeric response"),
        (lambda: R.train("Species ~ .", IRIS, "glm", trControl=FOLDS), "every fit failed"),
        (lambda: R.train("Species ~ .", IRIS.head(99), "lda"), "no data: 'virginica'"),
        (lambda: R.train("Species ~ .", IRIS, "knn", k=3), "'tuneGrid'"),
        (lambda: R.train("Species ~ .", IRIS, "knn", tuneGrid={"K": [3]}), "have columns k"),
        (lambda: R.train("Species ~ .", IRIS, "knn", nonesuch=1), "nonesuch"),
        (lambda: R.train("mpg ~ wt", CARS, "knn", weights="hp"), "takes no weights"),
        (lambda: R.train("Ozone ~ Wind", R.data("airquality"), "lm"), "missing values"),
        (lambda: R.trainControl("cv", 1), "'number'"),
        (lambda: R.sample_split(IRIS), "one column"),
        (lambda: R.createDataPartition(IRIS.Species, p=75), "share"),
        (lambda: R.RMSE([1, 2, 3], [1, 2]), "3 values"),
        (lambda: R.predict(R.preProcess(CARS), CARS.iloc[:, 1:]), "no column 'mpg'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((R.RError, TypeError), match=message):
        call()
