"""loglin, loglm and r2dtable on random tables."""

import numpy as np

from tests.generators.loess import formula
from tests.generators.regression_tests import FIT, D, pick, random_frame
from tests.harness.literals import Twin, assign, call, same

X = same("x")


def generate(rng):
    return pick(rng, _by_margins, _by_formula, _by_formula, _drawn)(rng)


def _table(rng):
    return [assign("d", random_frame(rng)), assign("x", call("xtabs", formula("k ~ g + h + w"), D))]


def _by_margins(rng):
    margins = pick(rng, "1, 2, 3", "c(1, 3), 2", "c(1, 2), c(3, 2), c(1, 3)", '"h", c("w", "g")')
    options = {"fit": pick(rng, True, False), "param": True, "eps": pick(rng, 0.1, 1e-3)}
    return [*_table(rng), call("loglin", X, Twin(f"list({margins})", f"[{margins}]"), **options)]


def _by_formula(rng):
    terms = pick(rng, "g + h + w", "w * g + h", "h * g + w")
    left, source = pick(rng, ("", X), ("Freq ", call("as.data.frame", X)))
    return [
        *_table(rng),
        assign("fit", call("loglm", formula(f"{left}~ {terms}"), source)),
        FIT,
        call("coef", FIT),
        call("fitted", FIT),
        call("residuals", FIT, pick(rng, "deviance", "pearson", "response")),
        call("anova", call("update", FIT, formula(". ~ .^2")), FIT),
    ]


def _drawn(rng):
    counts = rng.poisson(pick(rng, 0.5, 5, 500), rng.integers(2, 5, 2))
    return [
        call("set.seed", int(rng.integers(1000))),
        call("r2dtable", 3, np.sum(counts, axis=1), np.sum(counts, axis=0)),
        call("runif", 1),
    ]
