"""car's and lmtest's tests of a regression, Box-Cox profiles and tests of groups."""

import numpy as np
import pandas as pd

from tests.generators.loess import formula
from tests.harness.literals import Twin, assign, call, same

D, FIT = same("d"), same("fit")


def random_frame(rng):
    """Predictors `a`, `b`, `g` and `h`, weights `w`, and a response of each sort."""
    n = int(rng.integers(45, 130))
    a, b, noise = rng.normal(size=(3, n)).round(2)
    g, h = rng.permutation(np.resize(list("pqr"), n)), rng.permutation(np.resize(list("uv"), n))
    signal = 0.5 * a - 0.3 * b + 0.5 * (g == "q")
    return pd.DataFrame(
        {
            "y": np.exp(2 + (signal + noise) / 3).round(2),
            "k": rng.negative_binomial(2, 2 / (2 + np.exp(1.5 + signal))),
            "z": (signal + rng.logistic(size=n) > 0).astype(int),
            "a": a,
            "b": b,
            "g": pd.Categorical(g),
            "h": pd.Categorical(h),
            "w": rng.integers(1, 4, n),
        }
    )


def pick(rng, *choices):
    return choices[rng.integers(len(choices))]


def generate(rng):
    statements = pick(rng, _linear, _linear, _generalised, _serial, _groups)(rng)
    return [assign("d", random_frame(rng)), *statements]


def _hypothesis(rng):
    equations = ["a = b", "2*a + 3 * b = 1", "a + b", "-a + gq = 0.5 - 2 b", "gr = 1"]
    return [str(each) for each in rng.choice(equations, rng.integers(1, 3), replace=False)]


def _linear(rng):
    terms = pick(rng, "a + b + g", "a * g + b", "a + b + g * h")
    options = pick(rng, {}, {}, {"weights": formula("w")})
    white = pick(rng, {}, {}, {"white_adjust": pick(rng, True, "hc0", "hc1")})
    profile = call("boxcox", FIT, plotit=False, interp=pick(rng, True, False))
    return [
        assign("fit", call("lm", formula(f"y ~ {terms}"), D, **options)),
        call("Anova", FIT, type=pick(rng, 2, "III"), **white),
        call("linearHypothesis", FIT, _hypothesis(rng), test=pick(rng, "F", "Chisq"), **white),
        call("ncvTest", FIT, *pick(rng, [], [formula("~ a + g")])),
        call("outlierTest", FIT, cutoff=pick(rng, 0.05, 0.9)),
        call("lrtest", FIT, *pick(rng, [], ["b"], [formula(". ~ . - b"), formula(". ~ a")])),
        call("waldtest", FIT, "b", **pick(rng, {}, {"vcov": same("vcovHC"), "test": "Chisq"})),
        call("head", call(pick(rng, "stdres", "studres"), FIT)),
        *([] if options else [Twin(f"head({profile.r}$y)", f"head({profile.python}.y)")]),
    ]


def _generalised(rng):
    response, family = pick(rng, ("z", "binomial"), ("k", "poisson"), ("k", "quasipoisson"))
    model = formula(f"{response} ~ {pick(rng, 'a + b + g', 'a * g + b')}")
    return [
        assign("fit", call("glm", model, same(family), D)),
        call("Anova", FIT, type=pick(rng, "II", 3), test=pick(rng, "LR", "Wald", "F")),
        call("linearHypothesis", FIT, _hypothesis(rng)),
        call("waldtest", FIT, "b"),
        call("outlierTest", FIT),
    ]


def _serial(rng):
    options = pick(rng, {}, {"max_lag": 3}, {"alternative": "positive"}, {"method": "normal"})
    order = pick(rng, {}, {"order_by": formula("~ b"), "data": D})
    return [
        assign("fit", call("lm", formula("y ~ a + g"), D)),
        call("dwtest", FIT, alternative=pick(rng, "greater", "two.sided", "less"), **order),
        call("set.seed", 1),
        call("durbinWatsonTest", FIT, reps=200, **options),
        call("runif", 1),
    ]


def _groups(rng):
    blocks = rng.integers(1, 9, (rng.integers(4, 12), rng.integers(2, 6))).astype(float)
    centre = pick(rng, {}, {"center": same("mean")}, {"center": same("mean"), "trim": 0.1})
    return [
        call("leveneTest", formula(pick(rng, "y ~ g", "y ~ g * h")), D, **centre),
        call("oneway.test", formula("y ~ g"), D, var_equal=pick(rng, True, False)),
        assign("m", blocks),
        call("friedman.test", same("m")),
    ]
