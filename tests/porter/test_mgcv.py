"""Two packages have a `gam`, and a port calls the one that R would."""

import pytest

FIT = "cat(class({}(dist ~ s(speed), data = cars))[1], '')"


@pytest.mark.parametrize(
    ("script", "classes"),
    [
        ("library(mgcv); {fit}", "gam"),
        ("library(gam); library(mgcv); {fit}", "gam"),
        ("library(mgcv); library(gam); library(mgcv); {fit}", "Gam"),
        ("library(gam); {fit}; library(mgcv); {fit}", "Gam gam"),
        ("library(mgcv); {fit}; library(gam); {fit}", "gam Gam"),
        ("library(gam); {qualified}; {fit}", "gam Gam"),
    ],
)
def test_the_package_attached_last_wins(run, script, classes):
    ported = script.format(fit=FIT.format("gam"), qualified=FIT.format("mgcv::gam"))
    assert run(ported).split() == classes.split()


def test_its_arguments_are_not_judged_by_the_other_gam(run):
    script = "library(mgcv); cat(gam(dist ~ s(speed), data = cars, sp = 0.5)$full.sp)"
    assert run(script) == "0.5"


def test_its_methods_take_abbreviations_and_their_full_names(run):
    script = "library(mgcv); m <- gam(dist ~ s(speed), data = cars)"
    assert run(f"{script}; cat(names(predict.gam(m, cars, se = TRUE)))") == "fit se.fit"
