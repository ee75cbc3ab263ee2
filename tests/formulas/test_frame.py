"""Model frames and designs: their independence of the data, their blocks and their limits."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import RError, as_formula, c, colnames, data, model_matrix, sapply, update
from rstyle.formulas.design import Design
from rstyle.formulas.frame import build_frame

AIR = data("airquality")


def test_later_writes_do_not_reach_the_frame():
    frame = pd.DataFrame({"y": [1.0, 2, 3], "g": pd.Categorical(["a", "b", "a"])})
    array, vector, matrix = np.array([4.0, 5, 6]), c(7, 8, 9), np.eye(3, 2)
    design = Design(build_frame("~ y + g + array + vector + matrix", frame))
    before = design.array()
    frame.loc[0, ["y", "g"]] = [0, "b"]
    array[0] = matrix[0, 0] = vector.r[1] = 0
    np.testing.assert_array_equal(design.array(), before)


@given(start=st.integers(0, 120), size=st.integers(0, 40))
def test_a_block_is_those_rows_of_the_whole(start, size):
    design = Design(build_frame("Ozone ~ poly(Wind, 2) * ordered(Month) + factor(Day > 9)", AIR))
    rows = slice(start, start + size)
    np.testing.assert_array_equal(design[rows], design.array("C")[rows])


def test_other_terms_keep_the_rows_that_are_still_complete():
    frame = build_frame("Ozone ~ Wind", AIR, subset="Month > 5")
    larger = frame.with_terms(frame.terms.plus("Solar.R"))
    direct = build_frame("Ozone ~ Wind + Solar.R", AIR, subset="Month > 5")
    assert larger.rows.equals(direct.rows)
    np.testing.assert_array_equal(Design(larger).array(), Design(direct).array())
    assert len(larger.with_terms(larger.terms.without("Solar.R"))) == len(larger) < len(frame)


def test_a_formula_remembers_where_it_was_made():
    def made():
        power = 3  # noqa: F841
        return as_formula("~ I(Day^power)")

    assert model_matrix(made(), AIR).values[1, 1] == 8


def test_a_lambda_sees_the_variables_of_the_function_around_it():
    base = np.array([2.0, 3.0])  # noqa: F841
    powers = sapply([2, 3], lambda k: model_matrix("~ I(base^k)").values[1, 1])
    assert list(powers) == [9, 27]


def test_a_columns_name_is_never_evaluated():
    frame = pd.DataFrame({"y": [1, 2], "1/0": [3, 4], "a`b": [5, 6], "stop()": [7, 8]})
    formula = update(build_frame("y ~ .", frame).formula, ". ~ . - 1")
    assert model_matrix(formula, frame).values.tolist() == [[3, 5, 7], [4, 6, 8]]


def test_thousands_of_terms():
    frame = pd.DataFrame(np.ones((2, 2500))).add_prefix("v")
    written = "~ " + " + ".join(frame.columns)
    assert list(colnames(model_matrix(written, frame))) == ["(Intercept)", *frame.columns]
    assert model_matrix("v0 ~ .:v1", frame).shape == (2, 2500)
    with pytest.raises(RError, match="more than 200,000 terms"):
        model_matrix("v0 ~ .^2", frame)


def test_an_identifier_is_refused_by_name():
    frame = pd.DataFrame({"x": np.arange(20_000), "id": np.arange(20_000).astype(str)})
    with pytest.raises(RError, match=r"too large.*The term id makes 19,999"):
        model_matrix("~ .", frame, contrasts_arg={"id": "contr.sum"})


@pytest.mark.parametrize(
    ("formula", "message", "culprit"),
    [
        ("Ozone ~ Temp + log(wind)", "object 'wind' not found; did you mean 'Wind'?", "wind"),
        ("Ozone ~ lgo(Wind)", 'could not find function "lgo"', "lgo(Wind)"),
        ("Ozone ~ I(1 + sqrt('a'))", "needs numbers", "sqrt('a')"),
        ("Ozone ~ Wind + 2", "invalid model formula", "2"),
        ("Ozone ~ Wind + I(1:3)", "variable lengths differ", "I(1:3)"),
        ("Ozone ~ Day.nope(1) + 1", "could not find function", "Day.nope(1)"),
        ("Ozone ~ I(Day // 2) + * Wind", "unexpected", "*"),
    ],
)
def test_errors_point_into_the_formula(formula, message, culprit):
    with pytest.raises(RError) as raised:
        build_frame(formula, AIR)
    first, source, carets = str(raised.value).split("\n")
    assert message in first
    assert source[carets.index("^") : len(carets)] == culprit


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"subset": "Month = 5"}, "write =="),
        ({"subset": [True, False]}, "2 logical values, but there are 153 rows"),
        ({"na_action": "drop"}, "must be one of na_omit"),
        ({"weights": [1, 2]}, r"found for '\(weights\)'"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(RError, match=message):
        build_frame("Ozone ~ Wind", AIR, **options)
