"""What the recorded cases of `tree` cannot show: our own answers, refusals and pictures."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as r


@pytest.fixture
def iris():
    return r.data("iris").to_pandas()


@settings(max_examples=10)
@given(st.integers(0, 999))
def test_whole_weights_repeat_rows(seed):
    rng = np.random.default_rng(seed)
    d, weights = pd.DataFrame(rng.normal(size=(40, 2)), columns=["x", "y"]), rng.integers(1, 4, 40)
    weighted, repeated = (
        r.tree("y ~ x", d, weights),
        r.tree("y ~ x", d.loc[d.index.repeat(weights)]),
    )
    pd.testing.assert_frame_equal(r.tidy(weighted), r.tidy(repeated))


def test_gini_finds_the_best_cut(iris):
    assert r.tidy(r.tree("Species ~ .", iris, split="gini")).condition[1] == "Petal.Length < 2.45"


def test_predictions_do_not_round_a_cut_past_a_row():
    d = pd.DataFrame({"x": 1e7 + np.arange(20), "y": np.repeat([0.0, 1.0], 10)})
    assert r.predict(r.tree("y ~ x", d), d).values.tolist() == d.y.tolist()


def test_cv_tree_says_that_its_folds_have_the_default_limits(iris):
    with pytest.warns(r.RWarning, match="default settings"):
        r.cv_tree(r.tree("Species ~ .", iris, mindev=0), K=2)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"id": pd.Categorical(range(150))}, {}, "more than 32 levels"),
        ({"id": pd.Categorical(np.arange(150) % 30)}, {}, "more than two classes"),
        ({"z": np.inf}, {}, "infinite"),
        ({}, {"mincut": 8, "minsize": 10}, "mincut"),
        ({}, {"mindevv": 0}, "mindev"),
    ],
)
def test_bad_input_is_refused(iris, change, options, message):
    with pytest.raises(r.RError, match=message):
        r.tree("Species ~ .", iris.assign(**change), **options)


def test_plots_label_splits_leaves_and_regions(iris):
    fit = r.prune_tree(r.tree("Species ~ Petal.Length + Petal.Width", iris), best=3)
    r.plot(fit)
    r.text(fit)
    written = [text.get_text() for text in plt.gca().texts]
    assert written[1:] == ["Petal.Length < 2.45", "Petal.Width < 1.75", *iris.Species.unique()]
    r.partition_tree(fit)
    assert plt.gca().texts[0].get_position() == pytest.approx(((1 + 2.45) / 2, 1.3))
