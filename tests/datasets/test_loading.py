import pandas as pd
import pytest

from rstyle import RError, data
from rstyle.datasets.catalogue import dataset_names, entries


def test_every_listed_set_loads():
    listing = data()
    assert set(listing.Item) > set(dataset_names())
    assert all(len(data(name, package)) for name, package in zip(listing.Item, listing.Package))


def test_a_package_chooses_among_sets_of_one_name():
    assert "black" in data("Boston") and "black" not in data("Boston", package="ISLR2")
    assert data("cars").shape == (50, 2) and data("cars", package="caret").shape == (804, 18)
    with pytest.raises(RError, match="but MASS and ISLR2 have"):
        data("Boston", package="ISLR")


def test_the_last_package_attached_masks_the_others():
    assert entries("ISLR2", "MASS")["Boston"].package == "MASS"
    assert entries("MASS", "ISLR2", "MASS")["Boston"].package == "ISLR2"
    assert "Prestige" in entries("car") and "Prestige" not in entries()


def test_a_package_without_lazy_data_masks_only_for_data():
    assert entries("caret")["cars"].package == "datasets"
    assert entries("caret", for_data=True)["cars"].package == "caret"


def test_identical_tables_are_stored_once():
    assert entries("ISLR2")["Caravan"].member == entries("ISLR")["Caravan"].member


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
        ("survexp.us", "rate tables"),
        (3, "in quotes"),
    ],
)
def test_a_miss_says_what_to_do(name, hint):
    with pytest.raises(RError, match=hint):
        data(name)
