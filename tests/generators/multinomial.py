"""multinom on random data, beside R's optimiser run to convergence."""

import numpy as np
import pandas as pd

from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    n, classes = int(rng.integers(60, 120)), int(rng.integers(2, 5))
    x = np.round(rng.normal(size=n), 3)
    scores = np.outer(x, rng.normal(size=classes)) / 2 + rng.gumbel(size=(n, classes))
    y = np.array(list("abcd"))[scores.argmax(axis=1)]
    frame = pd.DataFrame(
        {"y": y, "x": x, "g": rng.choice(["u", "v"], n), "w": rng.integers(1, 4, n)}
    )
    fit = same("fit")
    return [
        assign("d", frame),
        (
            "fit <- multinom(y ~ x + g, d, w, trace = FALSE, reltol = 1e-15, maxit = 1000)",
            'fit = multinom("y ~ x + g", d, "w", trace=False)',
        ),
        call("round", call("coef", fit), 3),
        call("round", call("confint", fit), 2),
        call("round", call("AIC", fit), 3),
        call("round", call("head", call("fitted", fit), 3), 4),
        call("predict", fit, Twin("d[1:8, ]", "d.r[1:8, :]")),
    ]
