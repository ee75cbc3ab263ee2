"""A port has the functions of forecast and tseries once the script has loaded their package."""

import pytest

from rstyle import port


@pytest.mark.parametrize(
    "script",
    ["ndiffs(Nile)", "library(forecast); adf.test(Nile)", "library(forecast); ets(Nile)"],
)
def test_other_names_are_not_ported(script):
    assert "is not part of rstyle" in port(script)


def test_loading_forecast_changes_the_summary_of_an_arima(run):
    before, after = run(
        "fit <- arima(lh); summary(fit); cat('then'); library(forecast); summary(fit)"
    ).split("then")
    assert "Length Class" in before
    assert "Training set error measures" in after


def test_a_variable_may_have_the_name_of_a_function(run):
    script = "library(forecast); accuracy <- accuracy(1, 3); cat(accuracy[1], accuracy(1, 5)[1])"
    assert run(script) == "2 4"


def test_clearing_the_workspace_keeps_the_imports(run):
    assert run("rm(list = ls()); cat(forecast::ndiffs(Nile))") == "1"


def test_a_plotted_acf_is_not_printed(run):
    assert run("library(forecast); Acf(lh); Pacf(lh)") == ""
