"""What the recorded cases of boosting cannot show: refusals, folds and pictures."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import rstyle as r
from rstyle.numerics import parallel
from rstyle.numerics.gbm import boosting, growth, search


@pytest.fixture
def iris():
    return r.data("iris").to_pandas()


def boosted(data, formula="Sepal.Length ~ .", **options):
    r.set_seed(1)
    return r.gbm(formula, **{"distribution": "gaussian", "data": data, "n_trees": 4} | options)


def test_folds_do_not_depend_on_threads_or_batches(iris, monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    alone = boosted(iris, cv_folds=3)
    monkeypatch.setattr(parallel, "cores", lambda: 3)
    monkeypatch.setattr(boosting, "_ROWS_PER_BATCH", 1)
    shared = boosted(iris, cv_folds=3)
    np.testing.assert_array_equal(alone.cv_error.values, shared.cv_error.values)
    np.testing.assert_array_equal(alone.fit.values, shared.fit.values)


def test_weights_stay_with_their_rows_in_folds(iris):
    is_wild = np.arange(150) % 10 == 0
    iris.loc[is_wild, "Sepal.Length"] = 1e6
    assert boosted(iris, weights=1.0 - is_wild, cv_folds=3).cv_error.values.max() < 1


def test_more_trees_continue_the_model(iris):
    more, whole = r.gbm_more(boosted(iris), 3), boosted(iris, n_trees=7)
    np.testing.assert_array_equal(more.fit.values, whole.fit.values)
    np.testing.assert_allclose(r.predict(more, iris, 7).values, whole.fit.values)


def test_a_level_without_training_rows_counts_as_missing(iris):
    fit, new = boosted(iris.head(100), "Sepal.Length ~ Species"), iris.tail(2).copy()
    new.loc[new.index[0], "Species"] = np.nan
    assert np.ptp(r.predict(fit, new, 4).values) == 0


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"Sepal.Length": np.nan}, {}, "Missing values.*response"),
        ({"z": np.nan}, {}, "z has only missing"),
        (
            {"Sepal.Length": pd.Categorical(["a", "b"] * 75)},
            {"distribution": "bernoulli"},
            '== "b"',
        ),
        ({}, {"distribution": "gausian"}, "gaussian"),
        ({}, {"bag_fraction": 0.1}, "too small"),
        ({}, {"n_trees": 10**9}, "GiB"),
        ({}, {"var_monotone": [1]}, "each of the 4"),
    ],
)
def test_bad_input_is_refused(iris, change, options, message):
    with pytest.raises(r.RError, match=message):
        boosted(iris.assign(**change), **options)


def test_plots_show_the_fit(iris):
    fit = boosted(iris, train_fraction=0.8)
    grid = r.plot(fit, "Petal.Length", continuous_resolution=5, return_grid=True)
    r.plot(fit, i="Petal.Length", continuous_resolution=5)
    np.testing.assert_array_equal(plt.gca().lines[0].get_xydata(), grid.to_numpy())
    assert r.gbm_perf(fit) == fit.valid_error.values.argmin() + 1
    np.testing.assert_array_equal(plt.gca().lines[1].get_ydata(), fit.valid_error.values)
    r.plot(fit, [4, 1, 2], continuous_resolution=3)
    assert len(plt.gcf().axes) >= 3


@pytest.mark.parametrize("seed", range(3))
def test_ruling_out_blocks_of_cuts_changes_no_tree(monkeypatch, seed):
    rng = np.random.default_rng(seed)
    d = pd.DataFrame(rng.normal(size=(300, 5)), columns=[*"abcdy"])
    d = d.assign(a=d.a.round(), b=d.b.mask(d.c > 1), y=d.y + 9 * (d.d > 0))
    options = {"weights": rng.uniform(0, 2, 300), "interaction_depth": 3, "n_trees": 2}
    monkeypatch.setattr(growth.add_trees, "sized", lambda *_: growth.add_trees.interpreted)
    plain = boosted(d, "y ~ .", **options)
    monkeypatch.setattr(search, "_MANY_ROWS", 0)
    monkeypatch.setattr(search, "_BLOCK", 4)
    np.testing.assert_array_equal(boosted(d, "y ~ .", **options).fit.values, plain.fit.values)
