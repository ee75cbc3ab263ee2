"""emmeans and kableExtra are imported where a script uses them."""

import pytest

from rstyle import port
from rstyle.porter.script import translate

FIT = "fit <- lm(breaks ~ wool, warpbreaks)"


@pytest.mark.parametrize(
    "script",
    [
        "library(emmeans); rm(list = ls()); {fit}; pairs(emmeans(fit, 'wool'), adj = 'none')",
        "{fit}; emmeans::emmeans(fit, ~ wool) |> pairs()",
        "library(emmeans); {fit}; test <- 1; test(emmeans(fit, pairwise ~ wool)$contrasts)",
        "library(emmeans); {fit}; contrast(emmeans(fit, ~ wool), list('A - B' = c(1, -1)))",
    ],
)
def test_means_are_compared(run, script):
    assert "A - B 5.78 3.54 52 1.634 0.1084" in " ".join(run(script.format(fit=FIT)).split())


def test_pairs_still_draws(run):
    assert run("library(emmeans); pairs(cars); pairs(~ dist + speed, cars, col = 2)") == ""
    assert "emmeans" not in port("pairs(cars)")


def test_a_shared_name_needs_its_package():
    assert translate("contrast(x)").problems
    assert translate("library(emmeans); library(contrast); contrast(x)").problems
    assert translate("footnote(x)").problems


def test_a_style_that_is_lacking_is_noted(run):
    script = (
        "library(kableExtra); rm(list = ls()); kbl(cars) |> column_spec(1, border_left = TRUE, "
    )
    script += "tooltip = 'a') |> kable_paper(position = 'right')"
    assert "border-left:1px solid;" in run(script)
    assert "margin-right: 0" in run(script)
    assert [text for _, text in translate(script).messages()] == [
        'note: column_spec() goes without tooltip = "a"'
    ]
