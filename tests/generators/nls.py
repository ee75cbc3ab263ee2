"""nls on random growth curves: fits, summaries, profile intervals and anova."""

import numpy as np
import pandas as pd

from tests.generators.loess import formula
from tests.harness.literals import Twin, assign, call, same

MODELS = {
    "a * (1 - exp(-b * x))": lambda x, a, b: a * (1 - np.exp(-b * x)),
    "a * x / (b + x)": lambda x, a, b: a * x / (b + x),
    "a * x^b": lambda x, a, b: a * x**b,
    "a / (1 + exp(2 - b * x))": lambda x, a, b: a / (1 + np.exp(2 - b * x)),
}


def generate(rng):
    n, a, b = int(rng.integers(15, 60)), rng.uniform(5, 20), rng.uniform(0.5, 1.2)
    mean = str(rng.choice(list(MODELS)))
    x = np.round(rng.uniform(0.2, 8, n), 2)
    y = np.round(MODELS[mean](x, a, b) + rng.normal(size=n) * a / 20, 3)
    start = {"a": round(a * rng.uniform(0.6, 1.5), 1), "b": round(b * rng.uniform(0.6, 1.5), 1)}
    options = {"weights": formula("w")} if rng.random() < 0.3 else {}
    fit, d = same("fit"), same("d")
    larger = call("list", **start, k=0)
    return [
        assign("d", pd.DataFrame({"x": x, "y": y, "w": rng.integers(1, 4, n)})),
        assign("fit", call("nls", formula(f"y ~ {mean}"), d, call("list", **start), **options)),
        call("signif", call("coef", call("summary", fit)), 4),
        Twin("fit$convInfo$finIter", "fit.convInfo.finIter"),
        call("signif", call("confint", fit), 4),
        call("signif", call("predict", fit, pd.DataFrame({"x": [1, 4.5, 9]})), 5),
        call("signif", call("AIC", fit), 6),
        call("anova", fit, call("nls", formula(f"y ~ {mean} + k"), d, larger, **options)),
    ]
