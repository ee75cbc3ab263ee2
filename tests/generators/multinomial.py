"""multinom on random data, with its trace. In some cases the classes are separated."""

import numpy as np
import pandas as pd

from tests.generators.loess import formula
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    n, classes = int(rng.integers(60, 120)), int(rng.integers(2, 5))
    x = np.round(rng.normal(size=n), 3)
    is_separated = rng.random() < 0.15
    scores = np.outer(x, rng.normal(size=classes)) / 2 + rng.gumbel(size=(n, classes))
    codes = np.argsort(np.argsort(x)) * classes // n if is_separated else scores.argmax(axis=1)
    y, g = np.array(list("abcd"))[codes], rng.choice(["u", "v"], n)
    options = {"weights": formula("w")} if rng.random() < 0.5 else {}
    if rng.random() < 0.2:
        options["decay"] = 0.1
    fit, smaller = same("fit"), call("update", same("fit"), formula(". ~ . - g"), trace=False)
    return [
        assign("d", pd.DataFrame({"y": y, "x": x, "g": g, "w": rng.integers(1, 4, n)})),
        assign("fit", call("multinom", formula("y ~ x + g"), same("d"), **options)),
        fit,
        call("head", call("fitted", fit), 3),
        call("predict", fit, Twin("d[1:8, ]", "d.r[1:8, :]")),
        *[call("summary", fit), call("confint", fit)] * (not is_separated),
        *[call("anova", smaller, fit)] * (classes > 2 and not is_separated),
    ]
