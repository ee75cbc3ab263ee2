"""The values that car's plots and heatmap return, and alias, dummy.coef and simulate."""

from tests.generators.loess import formula
from tests.generators.regression_tests import FIT, D, pick, random_frame
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    statements = pick(rng, _plots, _plots, _heatmap, _coefficients, _simulate)(rng)
    return [assign("d", random_frame(rng)), *statements]


def _plots(rng):
    options = pick(rng, {}, {"weights": formula("w")})
    return [
        assign("fit", call("lm", formula(pick(rng, "y ~ a + b + g", "y ~ a * h")), D, **options)),
        call("set.seed", 1),
        call("qqPlot", FIT, reps=20),
        call("runif", 1),
        Twin("qqPlot(d$y)", "qqPlot(d.y)"),
        call("influencePlot", FIT),
        *([] if options else [assign("tests", call("residualPlots", FIT))]),
        call("head", call("round", call("avPlot", FIT, "a"), 6), 2),
    ]


def _heatmap(rng):
    values = rng.normal(size=rng.integers(3, 12, 2)).round(3)
    options = pick(rng, {}, {"scale": "column"}, {"Colv": same("NA")}, {"Rowv": values[:, 0]})
    return [
        assign("found", call("heatmap", values, **options)),
        Twin("c(found$rowInd, found$colInd)", "c(found.rowInd, found.colInd)"),
        Twin("co.intervals(d$k, 4)", "co_intervals(d.k, 4)"),
    ]


def _coefficients(rng):
    contrasts = pick(rng, {}, {"contrasts": call("list", g="contr.sum")})
    model = formula(pick(rng, "y ~ g + a", "y ~ g * h", "y ~ a * g"))
    return [
        call("dummy.coef", call("lm", model, D, **contrasts)),
        call("alias", call("lm", formula(f"y ~ a + b + I({rng.integers(2, 9)} * a - b / 4)"), D)),
    ]


def _simulate(rng):
    model, family = pick(
        rng, ("y", "gaussian"), ("z", "binomial"), ("h", "binomial"), ("k", "poisson")
    )
    return [
        assign("fit", call("glm", formula(f"{model} ~ a"), same(family), D)),
        call("set.seed", 2),
        call("tail", call("simulate", FIT, 2, **pick(rng, {}, {"seed": 5})), 4),
        call("runif", 1),
    ]
