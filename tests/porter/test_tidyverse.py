"""How the porter writes the tidyverse."""

import pytest

from rstyle.porter.script import translate


def last(script):
    return translate(f"d <- cars\n{script}").pieces[-1]


@pytest.mark.parametrize(
    ("statement", "python"),
    [
        (
            "d %>% filter(x %in% 1:2) |> select(-y)",
            'd.pipe(filter_, "x %in% 1:2").pipe(select, "-y")',
        ),
        ("filter(d, n() > 1, .by = g)", 'filter_(d, "n() > 1", _by="g")'),
        ("mutate(d, a.b = 1, c = x, e = NULL)", 'mutate(d, "a.b = 1", c="x", e=None)'),
        ("mutate(d, a = x, a = a + 1)", 'mutate(d, "a = x", "a = a + 1")'),
        ('mutate(d, unit = "kg")', "mutate(d, unit='\"kg\"')"),
        ("gather(d, -id, key = k, value = v)", 'gather(d, "k", "v", "-id")'),
        ("map(d, ~ .x + 1)", "map_(d, lambda _x: _x + 1)"),
    ],
)
def test_spelling(statement, python):
    assert last(f"library(tidyverse)\nz <- {statement}").code == f"z = {python}"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("mutate(d, z = 1)", "mutate"),
        ("library(dplyr)\npivot_longer(d, speed)", "pivot_longer"),
        ("library(dplyr)\nlibrary(MASS)\nselect(d, speed)", "MASS's select"),
        ("library(dplyr)\ngroup_by(d, speed, .drop = FALSE)", "no argument .drop"),
        ("library(dplyr)\nfilter(d, !!rule)", "no !!"),
        ("library(dplyr)\nmutate(d, z = unheard_of(x))", "unheard_of"),
    ],
)
def test_what_is_not_reachable_is_reported(script, reason):
    assert reason in last(script).problems[0].reason


@pytest.mark.parametrize(
    "script",
    [
        "library(MASS)\nlibrary(dplyr)\nlibrary(MASS)\nselect(d, speed)",
        "library(dplyr)\nlibrary(MASS)\ndplyr::select(d, speed)",
        "dplyr::select(d, speed)",
    ],
)
def test_dplyrs_select_is_reached(script):
    port = translate(f"d <- cars\n{script}")
    assert not port.problems
    assert "from rstyle.tidyverse import select" in port.header


def test_readrs_reader_does_not_hide_base_rs():
    script = 'library(readr)\nwrite_csv(cars, "f")\na <- read.csv("f")\nb <- read_csv("f")'
    variables = {}
    exec(translate(script).code, variables)
    assert [type(variables[name]).__name__ for name in "ab"] == ["Frame", "Tibble"]
