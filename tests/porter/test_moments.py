"""Ports call the `skewness` and `kurtosis` of the package that R would."""

import pytest

import rstyle as R


def run(script):
    names = {}
    exec(R.port(script), names)
    return names["k"]


@pytest.mark.parametrize(
    "use",
    [
        "k <- kurtosis(c(1, 3))",
        "k <- summarise(data.frame(x = c(1, 3)), k = kurtosis(x))$k",
        "k <- summarise(data.frame(x = c(1, 3)), across(x, kurtosis))$x",
    ],
)
def test_the_package_attached_last_decides(use):
    assert R.sum_(run(f"library(dplyr); library(e1071); library(moments); {use}")) == 1
    assert R.sum_(run(f"library(dplyr); library(moments); library(e1071); {use}")) == -2.75


def test_another_package_of_the_same_names_is_refused_until_e1071_hides_it():
    with pytest.raises(NotImplementedError, match="PerformanceAnalytics"):
        run("library(PerformanceAnalytics); k <- kurtosis(c(1, 3))")
    assert run("library(PerformanceAnalytics); library(e1071); k <- kurtosis(c(1, 3))") == -2.75
