"""psych's, MASS's and others' smaller functions, on random data."""

import numpy as np

from tests.generators.regression_tests import pick
from tests.harness.literals import Twin, assign, call, same

_IMPORT = Twin(
    "suppressMessages({library(psych); library(MASS); library(viridisLite); library(e1071)})",
    "from rstyle.extras import *",
)


def generate(rng):
    rows, columns = int(rng.integers(25, 50)), int(rng.integers(4, 7))
    mixed = rng.normal(size=(rows, columns)) @ (
        np.eye(columns) + rng.normal(size=(columns,) * 2) / 4
    )
    values, x = mixed.round(2).ravel(order="F"), same("x")
    values[rng.random(len(values)) < pick(rng, 0, 0.03)] = np.nan
    rotate, kept = pick(rng, "none", "varimax", "promax"), int(rng.integers(1, 4))
    adjust, method = pick(rng, "holm", "BH", "none"), pick(rng, "pearson", "spearman")
    begin, end = np.sort(rng.random(2).round(2)).tolist()
    return [
        _IMPORT,
        assign("x", call("as.data.frame", call("matrix", values, rows))),
        call("principal", x, kept, rotate=rotate),
        call("corr.test", x, method=method, adjust=adjust),
        call("KMO", x),
        call("skew", x, type=int(rng.integers(1, 4))),
        call("fractions", rng.normal(size=4).round(int(rng.integers(1, 7)))),
        call("viridis", int(rng.integers(1, 12)), begin=begin, end=end, option=pick(rng, *"ABCDH")),
        call(
            "classAgreement", call("matrix", rng.integers(0, 20, 12).astype(float), pick(rng, 3, 4))
        ),
        call("pairwise.prop.test", rng.integers(10, 30, 4).astype(float), np.full(4, 45.0), adjust),
    ]
