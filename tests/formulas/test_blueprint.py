"""New data is treated as the training data was, or refused."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import RError, as_formula, data
from rstyle.formulas.design import Design
from rstyle.formulas.frame import build_frame
from rstyle.formulas.new_data import new_frame

CARS = data("mtcars")
CARS["box"] = np.where(CARS.am == 1, "manual", "auto")
CARS["gears"] = pd.Categorical(CARS.gear, [5, 3, 4]).rename_categories(str)
STATEFUL = [
    "poly(wt, 3)",
    "poly(wt, hp, degree = 2)",
    "bs(hp, df = 5)",
    "ns(hp, 3)",
    "scale(wt)",
    "I(center(wt)^2)",
    "cr(hp, df=3)",
    "cut(wt, 3)",
    "factor(cyl, labels = c('s', 'm', 'l'))",
    "relevel(factor(cyl), '8')",
    "C(cyl, Treatment(8))",
    "C(gears, sum)",
    "as.integer(gears)",
    "box",
]


def columns_for(design, newdata):
    return Design(new_frame(design.frame.blueprint, newdata), design.contrasts).array()


def design_of(formula, frame=CARS):
    return Design(build_frame(formula, frame))


@given(
    terms=st.lists(st.sampled_from(STATEFUL), min_size=1, max_size=3),
    joint=st.sampled_from([" + ", ":"]),
    rows=st.lists(st.integers(0, 31), max_size=4, unique=True),
)
def test_any_training_rows_get_their_training_columns(terms, joint, rows):
    design = pickle.loads(pickle.dumps(design_of(f"mpg ~ {joint.join(terms)}")))
    newdata = CARS.iloc[rows].astype({"gears": str})
    np.testing.assert_allclose(columns_for(design, newdata), design.array()[rows], atol=1e-9)


def test_every_new_row_gets_a_result():
    found = columns_for(design_of("mpg ~ wt + box"), {"wt": [None, 2], "box": [None, "manual"]})
    np.testing.assert_array_equal(found, [[1, np.nan, np.nan], [1, 2, 1]])


def test_settings_are_those_at_fitting():
    knots = np.array([100.0, 200.0])
    design = Design(build_frame("mpg ~ pmax(hp, knots[1])", CARS))
    knots[0] = 0
    assert columns_for(design, {"hp": 50}).tolist() == [[1, 100]]


def test_a_removed_variable_is_not_needed():
    assert columns_for(design_of("mpg ~ wt + box - box"), {"wt": 2}).tolist() == [[1, 2]]


def test_a_predictor_is_never_taken_from_the_caller():
    wt = np.ones(32)  # noqa: F841
    with pytest.raises(RError, match="object 'wt' not found in 'newdata'"):
        new_frame(build_frame("mpg ~ log(wt)", CARS).blueprint, CARS[["hp"]])
    with pytest.raises(RError, match="takes nothing from 'newdata'"):
        columns_for(design_of("CARS$mpg ~ CARS$wt", None), CARS)


def test_an_offset_is_evaluated_again_or_refused():
    blueprint = build_frame("mpg ~ offset(wt)", CARS, offset="2 * hp").blueprint
    assert new_frame(blueprint, {"wt": 1, "hp": 10}).offset.tolist() == [21]
    with pytest.raises(RError, match="offset was given as values"):
        new_frame(build_frame("mpg ~ wt", CARS, offset=CARS.hp).blueprint, CARS)


def test_a_pickle_holds_only_the_models_own_data():
    secret = "a password"  # noqa: F841
    stored = pickle.dumps(Design(build_frame("mpg ~ wt", CARS.assign(note="an unused column"))))
    assert b"password" not in stored and b"unused" not in stored


def test_a_special_hides_no_variable_and_survives_a_pickle():
    s = 2  # noqa: F841
    formula = as_formula("mpg ~ s(wt, s)").with_specials(s=np.power)
    assert (
        columns_for(pickle.loads(pickle.dumps(Design(build_frame(formula, CARS)))), {"wt": 3})[0, 1]
        == 9
    )
