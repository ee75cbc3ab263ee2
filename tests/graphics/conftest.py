import pytest

from rstyle import data


@pytest.fixture
def cars():
    return data("cars")


@pytest.fixture
def iris():
    return data("iris")
