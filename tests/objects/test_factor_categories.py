"""A factor's levels are text to R's functions, and keep their own type in pandas."""

import pickle

import pandas as pd
import pytest

import rstyle as R


@pytest.mark.parametrize(
    ("values", "categories", "levels"),
    [
        (R.c(6, 4, 6), [4, 6], ["4", "6"]),
        ([0.5, 100000.0, 0.5], [0.5, 100000.0], ["0.5", "1e+05"]),
        ([True, False, None], [False, True], ["FALSE", "TRUE"]),
        (["6", "4", "6"], ["4", "6"], ["4", "6"]),
    ],
)
def test_categories_survive_rs_functions(values, categories, levels):
    f = R.factor(values)
    d = R.data_frame(f=f)
    remade = [R.droplevels(f), R.c(f, f), R.factor(f), R.rbind(d, d).f.array, R.rev(f)]
    for each in [f, R.factor(values, levels=categories), *remade]:
        assert each.categories.tolist() == categories
        assert list(R.levels(each)) == levels


def test_new_labels_are_text():
    assert R.factor([0, 1], labels=["0", "1"]).categories.tolist() == ["0", "1"]


def test_a_factor_with_na_compares_inside_a_plain_frame():
    plain = pd.DataFrame({"v": [1, 2, 3]}).assign(g=R.factor(["a", "b", None]))
    assert plain[plain.g == "a"].v.tolist() == [1]


def test_pandas_bins_are_not_ordered():
    assert not R.is_ordered(pd.cut([1, 5, 9], 3))


def test_na_can_be_a_level():
    g = pickle.loads(pickle.dumps(R.addNA(R.factor(["NA", "EU", None]))))
    assert str(R.levels(g)).strip() == '[1] "EU" "NA" NA'
    assert (list(R.is_na(g)), list(R.is_na(R.as_character(g)))) == ([0, 0, 0], [0, 0, 1])
    assert R.nlevels(R.factor(g)) == 2
