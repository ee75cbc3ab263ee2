"""`describeBy` refuses what it would otherwise ignore."""

import pytest

from rstyle import RError, data, describeBy


def test_a_formula_takes_its_data_once():
    cars = data("mtcars")
    with pytest.raises(RError, match="give 'data' once"):
        describeBy("mpg ~ am", cars, data=cars.r[1:9, :])
