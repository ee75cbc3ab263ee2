"""What the recorded cases of forests cannot show: refusals, shortcuts and pictures."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle as r
from rstyle.numerics import parallel
from rstyle.numerics.random_forest import forest, regression, sorting
from rstyle.numerics.trees import ensemble


@pytest.fixture
def iris():
    return r.data("iris")


def seeded(*args, **options):
    r.set_seed(1)
    fit = r.randomForest(*args, **options)
    return fit, r.runif(1).item()


@given(st.integers(0, 999), st.sampled_from([2, 30, 41, 150]), st.sampled_from([2, 50, 10**6]))
def test_both_sorts_sort(seed, count, distinct):
    rng = np.random.default_rng(seed)
    ranks, rows = rng.integers(distinct, size=count), rng.integers(count, size=count)
    keys, buckets = np.zeros(count, np.int64), np.zeros(2048, np.int64)
    span = sorting.fill_keys(ranks, rows, keys)
    given_keys, others = keys.copy(), keys.copy()
    sorting.quick_order(keys, keys.copy(), buckets, *span)
    sorting.singleton_sort(others, buckets)
    for result in (keys, others):
        assert (np.diff(result >> 32) >= 0).all()
        assert sorted(result) == sorted(given_keys)


def test_shortcuts_and_batches_change_no_tree(monkeypatch):
    kernel = regression.grow_regression_trees
    monkeypatch.setattr(kernel, "sized", lambda *_: kernel.interpreted)
    tied = r.data("Boston").to_pandas().head(120).round()
    quick, draw = seeded("medv ~ .", tied, ntree=2)
    monkeypatch.setattr(regression, "_FEW_ROWS", 10**9)
    monkeypatch.setattr(forest, "_ROWS_PER_BATCH", 1)
    exact, same_draw = seeded("medv ~ .", tied, ntree=2)
    assert draw == same_draw
    np.testing.assert_array_equal(quick.trees.nodes, exact.trees.nodes)


def test_predictions_do_not_depend_on_threads_or_blocks(iris, monkeypatch):
    fit, _ = seeded("Sepal.Length ~ .", iris.iloc[::3], ntree=4)
    each = r.predict(fit, iris, predict_all=True)
    np.testing.assert_allclose(each.individual.values.mean(axis=1), each.aggregate.values)
    monkeypatch.setattr(ensemble, "_ROWS_PER_TASK", 7)
    monkeypatch.setattr(parallel, "cores", lambda: 3)
    np.testing.assert_array_equal(r.predict(fit, iris).values, each.aggregate.values)


def test_x_and_y_grow_the_formulas_forest(iris):
    by_formula, _ = seeded("Species ~ .", iris, ntree=2)
    by_columns, _ = seeded(iris.iloc[:, :4], iris.Species, ntree=2)
    assert str(by_columns.votes) == str(by_formula.votes)


def test_text_keeps_its_codes_in_new_data():
    d = pd.DataFrame({"s": list("abc") * 10, "y": np.resize([0, 10, 20], 30) + np.arange(30) / 99})
    fit, _ = seeded("y ~ s", d, ntree=3)
    assert r.predict(fit, pd.DataFrame({"s": ["c"]})).item() == pytest.approx(20, abs=1)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"id": pd.Categorical(range(150))}, {}, "more than 53 levels.*'id' has 150"),
        ({"z": np.nan}, {}, "missing values"),
        ({"z": np.inf}, {}, "Inf not permitted.*'z'"),
        ({}, {"subset": "Species != 'setosa'"}, "empty classes.*'setosa'"),
        ({}, {"ntree": 10**9}, "GiB"),
        ({}, {"sampsize": [60, 5, 5]}, "class frequency"),
        ({}, {"sampsize": 1}, "only one class"),
        ({}, {"cutoff": [0.5, 0.5, 0.5]}, "cutoff"),
        ({}, {"classwt": [1, 2]}, "each of 3 classes"),
        ({}, {"ytest": ["setosa"]}, "needs 'xtest'"),
    ],
)
def test_bad_input_is_refused_and_draws_nothing(iris, change, options, message):
    r.set_seed(1)
    with pytest.raises(r.RError, match=message):
        r.randomForest("Species ~ .", iris.to_pandas().assign(**change), **{"ntree": 1} | options)
    assert r.runif(1).item() == pytest.approx(0.2655087)


def test_plots_show_the_fit(iris):
    fit, _ = seeded("Species ~ .", iris, ntree=3)
    r.plot(fit)
    np.testing.assert_array_equal(plt.gca().lines[0].get_ydata(), fit.err_rate.values[:, 0])
    shown = r.varImpPlot(fit)
    np.testing.assert_array_equal(shown.values, r.importance(fit).values)
    curve = r.partialPlot(fit, iris, "Petal.Width", n_pt=3)
    np.testing.assert_array_equal(plt.gca().lines[0].get_ydata(), curve.y.values)
