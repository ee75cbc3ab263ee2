import numpy as np
import pytest

import rstyle as R

WEATHER = {
    "play": list("yynny"),
    "sky": ["sun", "sun", "rain", "fog", "rain"],
    "heat": [3, 5, 1, 2, 9],
}


def test_smoothed_proportions_of_text_add_up_to_one():
    sky = R.naiveBayes("play ~ .", WEATHER, laplace=1).tables["sky"]
    np.testing.assert_allclose(sky.values.sum(axis=1), 1)


def test_an_unseen_level_counts_as_missing():
    fit = R.naiveBayes("play ~ .", WEATHER)
    with pytest.warns(R.RWarning, match="new level: snow"):
        raw = R.predict(fit, {"sky": ["snow", None], "heat": [2, 2]}, type="raw").values
    assert (raw[0] == raw[1]).all()


def test_absent_predictors_are_reported():
    fit = R.naiveBayes("play ~ .", WEATHER)
    with pytest.warns(R.RWarning, match="lacks 'heat'"):
        R.predict(fit, {"sky": ["sun"]})
    with pytest.raises(R.RError, match="none of the predictors"):
        R.predict(fit, {"wind": [1]})
    with pytest.raises(R.RError, match="fitted as numbers"):
        R.predict(fit, {"sky": ["sun"], "heat": ["hot"]})


def test_a_computed_predictor_is_computed_from_new_data():
    computed = R.naiveBayes("play ~ log(heat)", WEATHER).predict({"heat": [4]}, type="raw")
    direct = R.naiveBayes(np.log(WEATHER["heat"]), WEATHER["play"]).predict(np.log([4]), type="raw")
    assert (computed.values == direct.values).all()


def test_a_class_without_rows_has_no_chance():
    iris = R.data("iris")
    raw = R.naiveBayes("Species ~ .", iris.r[1:100, :]).predict(iris, type="raw").values
    assert (raw[:, 2] == 0).all()
    np.testing.assert_allclose(raw.sum(axis=1), 1)
