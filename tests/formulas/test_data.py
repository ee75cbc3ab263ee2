"""Any column's name, and pandas' other shapes, serve as data."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rstyle import RError, coef, drop1, fitted, lm, predict, update, with_

D = pd.DataFrame(
    {"y": [3.1, 4.9, 4.2, 7.7, 8.1, 6.3], "x": [1.0, 2, 3, 4, 5, 6], "z": [2, 7, 1, 8, 2, 8]}
)
BOTH = list(coef(lm("y ~ x + z", D)))
ONE = list(coef(lm("y ~ x", D)))
MICRO, MU = "\u00b5g", "\u03bcg"


@settings(max_examples=40)
@given(st.text(min_size=1, max_size=4).filter(lambda name: name not in ("x", "y")))
@example(".")
@example("..")
@example("...")
@example("..1")
@example("NA")
@example("a`b\\")
@example("log(x)")
@example(MICRO)
def test_any_name_serves_on_either_side(name):
    d = D.rename(columns={"z": name})
    for formula in ("y ~ .", "y ~ x + Q(name)"):
        fit = update(lm(formula, d), ". ~ . + 1")
        assert list(coef(fit)) == BOTH and len(drop1(fit)) == 3
        np.testing.assert_allclose(predict(fit, d), fitted(fit))
    assert list(coef(lm("Q(name) ~ .", d))) == list(coef(lm("z ~ .", D)))


def test_backticks_make_a_dot_a_column():
    d = D.rename(columns={"x": "."})
    assert list(coef(lm("y ~ `.`", d))) == ONE
    assert list(coef(lm("y ~ . - `.`", d))) == list(coef(lm("y ~ z", D)))


@pytest.mark.parametrize("column", [MICRO, MU])
@pytest.mark.parametrize("written", [MICRO, MU])
def test_a_name_that_python_respells_is_found(column, written):
    d = D.rename(columns={"x": column})
    for term in (written, f"I({written} // 1)"):
        fit = lm(f"y ~ {term}", d)
        assert list(coef(fit)) == ONE and len(predict(fit, d.iloc[:2])) == 2
    assert len(coef(lm(f"{written} ~ .", d))) == 3


@pytest.mark.parametrize("response", ["y.astype(float)", "y.values", "I(y.abs() // 1)"])
def test_a_dot_leaves_out_a_response_that_is_written_with_a_method(response):
    assert list(coef(lm(f"{response} ~ .", D)).names) == ["(Intercept)", "x", "z"]


def test_q_reads_its_variable_once_and_never_from_the_data():
    name = "x"
    fit = lm("y ~ Q(name)", D.assign(name="z"), subset="Q(name) > 0")
    assert list(with_(D, "Q(name)")) == list(D.x)
    name = "z"  # noqa: F841
    assert list(coef(update(fit, ". ~ ."))) == ONE
    with pytest.raises(RError, match=r'for the column itself write Q\("x"\)'):
        lm("y ~ Q(x)", D)


def test_a_series_is_one_row_or_one_column():
    d = D.assign(g=pd.Categorical([4, 4, 6, 6, 8, 8]), t=list("ababab"), b=D.z > 2)
    for formula in ("y ~ x + g", "y ~ t", "y ~ b"):
        fit = lm(formula, d)
        assert predict(fit, d.iloc[3])[0] == pytest.approx(fitted(fit)[3])
    fit = lm("y ~ log(x)", d)
    np.testing.assert_allclose(predict(fit, d.x), fitted(fit))
    assert coef(lm("y ~ 1", d.y))[0] == pytest.approx(d.y.mean())
    for unclear in (pd.Series([1.0, 2]), pd.Series([1.0, 2], ["x", "w"], name="x")):
        with pytest.raises(RError, match="'newdata' is a Series"):
            predict(fit, unclear)


@pytest.mark.parametrize("response", ["D$y", "D.y", "I(D$y)", "I(D.y)"])
def test_a_dot_leaves_out_a_response_that_names_its_frame(response):
    assert list(coef(lm(f"{response} ~ .", D))) == BOTH


def test_a_level_of_the_index_is_a_variable_but_not_part_of_a_dot():
    fit = lm("y ~ x + z", D.set_index(["x", "z"]))
    assert list(coef(fit)) == BOTH
    np.testing.assert_allclose(predict(fit, D.set_index("z")), fitted(fit))
    assert list(coef(lm("y ~ .", D.set_index("z")))) == ONE
    assert list(coef(lm("y ~ x", D.set_index("x").y))) == ONE


@pytest.mark.parametrize("rows", [range(4), [0, 1, 2, 3], np.arange(4), pd.Series(range(4))])
def test_a_subset_counted_from_zero_is_refused(rows):
    with pytest.raises(RError, match="0"):
        lm("y ~ x", D, subset=rows)


def test_numeric_categories_are_numbers_in_new_data_too():
    d = D.assign(g=pd.Categorical([4, 4, 6, 6, 8, 8]))
    fit = lm("y ~ g.isin([4, 8])", d)
    np.testing.assert_allclose(predict(fit, d), fitted(fit))
