import pytest

import rstyle as R
from rstyle import extras as X


def test_the_star_import_has_none_of_them():
    assert set(X.__all__).isdisjoint(R.__all__)


def test_a_port_needs_the_package():
    assert "NOT PORTED" in R.port("phi(1:4)")
    assert "from rstyle.extras import phi" in R.port("psych::phi(1:4)")


@pytest.mark.parametrize(
    ("packages", "module"), [(("car", "purrr"), "tidyverse"), (("purrr", "car"), "extras")]
)
def test_the_last_package_attached_wins(packages, module):
    script = "library({}); library({}); some(1:3, is.na)".format(*packages)
    assert f"from rstyle.{module} import some" in R.port(script)
