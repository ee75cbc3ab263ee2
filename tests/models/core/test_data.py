import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle as R
from rstyle.models.core import from_formula, from_xy
from rstyle.models.core.folds import random_folds, read_folds, splits
from tests.models.contract import ROWS, sample_data

DATA = sample_data()
X = DATA[["a", "b", "g"]]


@given(rows=st.lists(st.integers(0, ROWS - 1), min_size=1, max_size=8))
def test_both_forms_give_the_same_rows_with_every_level(rows):
    weights = np.arange(1.0, ROWS + 1)
    by_formula = from_formula("kind ~ a + b + g", DATA, weights=weights).take(np.array(rows))
    by_columns = from_xy(X, DATA.kind, weights=weights, factors="any").take(np.array(rows))
    for part in (by_formula, by_columns):
        assert part.weights.tolist() == weights[rows].tolist()
        assert part.classes.tolist() == DATA.kind.iloc[rows].tolist()
        assert part.variables["g"].tolist() == X.g.iloc[rows].tolist()
        assert part.variables["g"].levels == ["p", "q", "r"]


def test_new_columns_are_coded_as_in_training():
    training = from_xy(X, DATA.kind, factors="any", matching="quiet")
    new = pd.DataFrame({"g": ["r", None], "b": [1, 2], "a": [3, 4]})
    np.testing.assert_array_equal(training.read(new).x.array(), [[3, 1, 3], [4, 2, np.nan]])
    for bad, message in [("z", "new level"), (0.5, "fitted as a factor")]:
        with pytest.raises(R.RError, match=message):
            training.read(new.assign(g=bad))
    with pytest.raises(R.RError, match="not numeric"):
        training.read(new.assign(a="text"))


def test_na_exclude_pads_the_matrix_form_too():
    training = from_xy([[1.0], [np.nan], [3.0]], [1, 2, 3], na_action=R.na_exclude)
    np.testing.assert_array_equal(training.per_row(np.array([7.0, 8.0])).values, [7, np.nan, 8])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"y": [1, 2]}, "different lengths"),
        ({"weights": [1, 2]}, "different lengths"),
        ({"weights": [1, -1, 1]}, "negative weights"),
        ({"weights": [0, 0, 0]}, "every weight is zero"),
        ({"offset": [0, -np.inf, 0]}, "offset"),
        ({"subset": [False] * 3}, "no rows"),
        ({"y": [1, None, 3], "na_action": R.na_fail}, "missing values"),
    ],
)
def test_bad_training_data_is_refused(arguments, message):
    with pytest.raises(R.RError, match=message):
        from_xy([1, 2, 3], **{"y": [1, 2, 3]} | arguments)


def test_classes_are_one_column():
    with pytest.raises(R.RError, match="not 2 columns"):
        R.lda(DATA[["a"]], DATA[["a", "b"]])


def test_folds_are_rs_and_split_the_rows():
    R.set_seed(3)
    expected = R.sample(R.rep(R.seq(1, 4), length_out=10)).tolist()
    R.set_seed(3)
    folds = random_folds(10, 4)
    assert folds.tolist() == expected
    assert sorted(np.concatenate([test for _, test in splits(folds)])) == list(range(10))
    assert all(sorted([*train, *test]) == list(range(10)) for train, test in splits(folds))
    assert read_folds(["b", "a", "b"], 3, "folds").tolist() == [2, 1, 2]
    with pytest.raises(R.RError, match="at least 2 folds"):
        read_folds([1, 1, 1], 3, "folds")


def test_a_factor_of_numbers_is_known_again_in_new_data():
    cars = R.data("mtcars")
    x = R.data_frame(wt=cars.wt, cyl=R.factor(cars.cyl / 2.5))
    training = from_xy(x, cars.am, factors="any")
    assert training.read(x.r[[3, 5], :]).variables["cyl"].tolist() == [1.6, 3.2]
    assert set(R.predict(R.naiveBayes(x, cars.am), x).tolist()) == {0, 1}
