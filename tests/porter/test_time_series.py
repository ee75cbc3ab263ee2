"""Ports of R's linear filter, of forecasts and of zoo's lag."""

import pytest

from rstyle import RError, port
from rstyle.porter.script import translate

DATA = "d <- data.frame(x = c(2, 4, 8, 6))\n"


def run(script):
    exec(port(DATA + script), {})


@pytest.mark.parametrize(
    ("script", "printed"),
    [
        ("cat(filter(d$x, rep(1/2, 2)))", "3 6 7 NA"),
        ("library(dplyr)\ncat(stats::filter(filter(d, x > 2)$x, 2))", "8 16 12"),
        (
            "library(dplyr)\ncat(mutate(d, m = stats::filter(x, c(1, 1), sides = 1))$m)",
            "NA 6 12 14",
        ),
        ("cat(predict(HoltWinters(d$x, 1, F, F), n.ahead = 2, se.fit = F))", "6 6"),
        ("cat(predict(arima(d$x, c(0, 1, 0)), n.ahead = 2)$pred)", "6 6"),
        ("cat(ar.ols(lh)$order, stl(UKgas, s.window = 'per')$inner)", "1 2"),
        ("library(zoo)\ncat(coredata(lag(zoo(d$x), -2, na.pad = TRUE)))", "NA NA 2 4"),
        ("library(zoo)\nz = lag(zoo(d$x), 1, na.pad = T)\nd$z = coredata(z)\ncat(d$z)", "4 8 6 NA"),
        ("cat(zoo::coredata(lag(zoo::zoo(d$x), k = -1, na.pad = TRUE)))", "NA 2 4 8"),
    ],
)
def test_a_port_prints_what_r_does(script, printed, capsys):
    run(script)
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize(
    "script",
    [
        "zoo(d$x)",
        "lag(zoo(d$x), -1)",
        "lag(zoo(d$x, 4:1), -1, na.pad = TRUE)",
        "library(dplyr)\nlag(zoo(d$x), -1, na.pad = TRUE)",
    ],
)
def test_the_rest_of_zoo_is_not_ported(script):
    assert translate(f"{DATA}library(zoo)\n{script}").pieces[-1].problems


@pytest.mark.parametrize("use", ["z[1:2] - z[2:3]", "head(z)"])
def test_a_part_of_a_zoo_series_is_refused(use):
    with pytest.raises(RError, match="coredata"):
        run(f"library(zoo)\nz <- lag(zoo(d$x), -1, na.pad = TRUE)\n{use}")


@pytest.mark.parametrize("use", ["filter(d, x > 2)", "d |> filter(x %in% 1:4 & x != 2)"])
def test_a_filter_of_rows_without_dplyr_asks_for_it(use):
    with pytest.raises(NotImplementedError, match=r"library\(dplyr\)"):
        run(f"library(tidymodels)\n{use}")
