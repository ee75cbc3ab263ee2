"""`augment` against figures from broom 1.0 on the same eight rows."""

import numpy as np
import pandas as pd
import pytest

import rstyle
from rstyle import augment, glm, hatvalues, lm, na_exclude, poisson

NA = np.nan
D = pd.DataFrame(
    {"y": [1, 3, NA, 4, 6, 5, 9, 7], "x": [1, 2, 3, 4, NA, 6, 7, 9], "w": [1, 2, 1, 0, 1, 1, 3, 1]}
)
INFLUENCE = [".fitted", ".resid", ".hat", ".sigma", ".cooksd", ".std_resid"]


def assert_row(table, label, expected):
    np.testing.assert_allclose(table.loc[label, list(expected)], list(expected.values()), rtol=1e-4)


def test_excluded_rows_stay_in_the_data():
    rows = augment(lm("y ~ x", D, na_action=na_exclude), D)
    assert list(rows.index) == list(D.index)
    assert_row(rows, 2, dict(zip(INFLUENCE, [NA, NA, 0, 1.46914, NA, NA])))
    assert_row(
        rows, 3, dict(zip(INFLUENCE, [4.1423, -0.14235, 0.18149, 1.694, 0.0012717, -0.1071]))
    )


def test_a_row_of_no_weight_has_no_influence():
    rows = augment(lm("y ~ x", D, weights="w"))
    assert_row(rows, 3, dict(zip(INFLUENCE, [4.6899, -0.68986, 0, 0, 0, NA])))
    assert_row(rows, 6, dict(zip(INFLUENCE, [7.5169, 1.4831, 0.54274, 0.78574, 1.6401, 1.66239])))


@pytest.mark.parametrize("options", [{}, {"subset": "x != 2 | is.na(x)"}])
@pytest.mark.parametrize("data", [None, D])
def test_each_result_is_in_its_own_row(data, options):
    fit = glm("y ~ x", poisson, D, weights="w", na_action=na_exclude, **options)
    rows, hat = augment(fit, data), hatvalues(fit).to_pandas()
    assert rows[".hat"][rows[".hat"] > 0].tolist() == hat[hat > 0].tolist()
    assert rows[".hat"].idxmax() == int(hat.idxmax())


def test_new_data_gets_intervals_and_residuals_if_it_has_the_response():
    fit = lm("y ~ x", D)
    rows = augment(fit, newdata=D, se_fit=True, interval="confidence")
    expected = {".fitted": 1.6548, ".lower": -1.17245, ".upper": 4.4821, ".se_fit": 1.0183}
    assert list(rows) == [*D, *expected, ".resid"]
    assert_row(rows, 0, expected | {".resid": -0.6548})
    assert list(augment(fit, newdata=D[["x"]])) == ["x", ".fitted"]
    assert_row(augment(fit, newdata=D.iloc[0]), 0, {".resid": -0.6548})


def test_a_glm_can_give_pearson_residuals():
    rows = augment(glm("y ~ x", poisson, D), se_fit=True, type_residuals="pearson")
    assert_row(rows, 0, {".se_fit": 0.4133, ".resid": -0.78347, ".std_resid": -0.98471})


def test_augment_keeps_the_rows_that_were_fitted():
    air = rstyle.data("airquality")
    rows = augment(lm("Ozone ~ Wind", air), air)
    assert list(rows.index) == list(air.dropna(subset="Ozone").index)
    np.testing.assert_allclose(rows[".fitted"] + rows[".resid"], rows.Ozone.astype(float))
    assert len(augment(lm("Ozone ~ Wind", air), newdata=air)) == len(air)
