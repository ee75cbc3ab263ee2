"""nnet on random data, with its trace, for each kind of output, and the state of the stream."""

import numpy as np
import pandas as pd

from tests.generators.loess import formula
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    n = int(rng.integers(40, 100))
    a, b = np.round(rng.normal(size=(2, n)), 2)
    signal = np.sin(2 * a) + a * b + rng.normal(size=n) / 2
    kind = str(rng.choice(["linear", "logistic", "two", "three"]))
    y = {
        "linear": np.round(signal, 2),
        "logistic": np.round(1 / (1 + np.exp(-signal)), 2),
        "two": pd.Categorical(np.where(signal > 0, "yes", "no")),
        "three": pd.Categorical(np.array(list("pqr"))[np.digitize(signal, [-0.5, 0.5])]),
    }[kind]
    columns = {"a": a, "b": b, "g": rng.choice(["u", "v"], n), "y": y, "w": rng.integers(1, 4, n)}
    options = {
        "size": int(rng.integers(1, 5)),
        "decay": float(rng.choice([0, 0.001, 0.1])),
        "maxit": int(rng.choice([30, 100])),
        "skip": bool(rng.random() < 0.25),
        **({"linout": True} if kind == "linear" else {}),
        **({"weights": formula("w")} if rng.random() < 0.25 else {}),
    }
    fit, new = same("fit"), Twin("d[1:6, ]", "d.r[1:6, :]")
    return [
        assign("d", pd.DataFrame(columns)),
        call("set.seed", int(rng.integers(1000))),
        assign("fit", call("nnet", formula("y ~ a + b + g"), same("d"), **options)),
        fit,
        call("summary", fit),
        call("predict", fit, new, type="class" if kind in ("two", "three") else "raw"),
        call("head", call("residuals", fit), 2),
        call("runif", 1),
    ]
