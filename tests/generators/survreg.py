"""survreg on random censored times."""

import numpy as np
import pandas as pd

from tests.generators.regression_tests import FIT, pick
from tests.harness.literals import Twin, assign, call, same

DATA = same("d")
DISTRIBUTIONS = "weibull", "exponential", "lognormal", "loglogistic", "gaussian", "logistic"


def generate(rng):
    rows = int(rng.integers(25, 60))
    a, b = rng.normal(size=(2, rows)).round(1)
    g = pd.Categorical(rng.choice(["p", "q", "r"], rows))
    time = np.exp(3 + a / 2 + (g == "q")) * rng.weibull(pick(rng, 0.7, 1.5, 4), rows)
    end = rng.exponential(pick(rng, 40, 200), rows)
    columns = {"time": np.minimum(time, end).round(1) + 0.1, "status": time < end}
    d = pd.DataFrame(columns | {"a": a, "b": b, "g": g, "w": rng.integers(1, 4, rows)})
    dist = pick(rng, *DISTRIBUTIONS)
    fixed = {} if dist in ("exponential", "gaussian", "logistic") else {"scale": 0.8}
    options = pick(rng, {}, {}, {"weights": Twin("w", '"w"')}, fixed) | {"dist": dist}
    large, small = (
        call("survreg", _formula(terms), DATA, **options)
        for terms in (pick(rng, "a + g", "a * b", "g + b + a"), pick(rng, "1", "a", "b"))
    )
    asked = pick(
        rng,
        *({"type": type} for type in ("response", "lp", "quantile", "uquantile")),
        {"type": "quantile", "p": 0.5},
    )
    new = call("head", DATA, pick(rng, 1, 3))
    return [
        assign("d", d),
        assign("fit", large),
        assign("small", small),
        FIT,
        *(call(generic, FIT) for generic in ("summary", "anova", "AIC", "BIC", "confint")),
        call("summary", same("small")),
        call("anova", *map(same, rng.permutation(["fit", "small"]))),
        call("predict", FIT, new, se_fit=rng.random() < 0.5, **asked),
    ]


def _formula(terms):
    text = f"Surv(time, status) ~ {terms}"
    return Twin(text, f'"{text}"')
