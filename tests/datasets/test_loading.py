import pandas as pd
import pytest

from rstyle import RError, data
from rstyle.datasets.catalogue import dataset_names


def test_every_listed_set_loads():
    assert list(data().Item) == dataset_names()
    assert all(len(data(name)) for name in dataset_names())


def test_each_call_gives_a_fresh_copy():
    cars = data("cars")
    cars.loc[:, "speed"] = 0
    assert max(data("cars").speed) == 25


def test_case_tells_the_two_titanics_apart():
    assert isinstance(data("titanic"), pd.DataFrame)
    assert data("Titanic").shape == (4, 2, 2, 2)


def test_dots_may_be_spelled_as_underscores():
    assert data("Pima_tr").equals(data("Pima.tr", package="MASS"))


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("boston", "did you mean 'Boston'"),
        ("zzz", r"data\(\) lists"),
        ("state", "'state.x77'"),
        ("Nile", "time series"),
        (3, "in quotes"),
    ],
)
def test_a_miss_says_what_to_do(name, hint):
    with pytest.raises(RError, match=hint):
        data(name)
