"""Random formulas on random frames: the names, order, rows and values of the model matrix."""

import numpy as np
import pandas as pd

from tests.harness.literals import Twin, assign, call, same, twin

ROWS = 14
PLAIN = ["x", "z", "k", "f", "g", "o", "s", "b"]
MADE = [
    "log(x)",
    "I(z^2)",
    "I(x * z - 1)",
    "I(z > 0)",
    "poly(x, 2)",
    "poly(z, 2, raw = TRUE)",
    "poly(x, k, degree = 2)",
    "bs(x, df = 4)",
    "ns(z, 3)",
    "scale(z)",
    "cut(x, 3)",
    "factor(k)",
    "relevel(f, ref = 2)",
    "C(f, sum)",
    "C(g, contr.helmert)",
    "cbind(x, z)",
    "interaction(g, b)",
    "offset(x)",
]
CONTRASTS = ["contr.sum", "contr.helmert", "contr.poly", "contr.treatment", "contr.SAS"]


def generate(rng):
    use_dot = rng.random() < 0.15
    names = list(rng.choice(PLAIN, 3, replace=False)) if use_dot else PLAIN
    pool = [*names, "."] if use_dot else [*rng.choice(PLAIN, 4), *rng.choice(MADE, 2)]
    parts = [_expression(rng, pool, depth=2) for _ in range(rng.integers(1, 4))]
    ending = rng.choice(["", "", "", " - 1", " + 0", " + 1", f" - {rng.choice(pool)}"])
    text = f"{rng.choice(['y', ''])} ~ {' + '.join(parts)}{ending}".strip()
    options = {}
    if rng.random() < 0.25 and not use_dot and "f" in pool and "f" in parts:
        options["contrasts_arg"] = call("list", f=rng.choice(CONTRASTS))
    return [
        Twin("library(splines)", "pass"),
        assign("d", _frame(rng)[["y", *names]]),
        assign("m", call("model.matrix", Twin(text, twin(text).python), same("d"), **options)),
        same("colnames(m)"),
        same("rownames(m)"),
        same('attr(m, "assign")'),
        # Each row has its own weight, so that every cell bears on the result.
        Twin(
            "round(as.vector(sqrt(seq_len(nrow(m)) + 1) %*% m) + 1e-8, 5) + 0",
            "round(as_vector(sqrt(seq_len(nrow(m)) + 1) @ m) + 1e-8, 5) + 0",
        ),
    ]


def _expression(rng, pool, depth):
    if depth == 0 or rng.random() < 0.35:
        return rng.choice(pool)
    left, right = (_expression(rng, pool, depth - 1) for _ in range(2))
    op = rng.choice(["+", "+", ":", ":", "*", "*", "/", "%in%", "-", "^"])
    if op == "^":
        return f"({left} + {right})^{rng.integers(2, 4)}"
    return f"({left} {op} {right})" if rng.random() < 0.5 else f"{left} {op} {right}"


def _frame(rng):
    def spread(levels):
        return rng.permutation(np.resize(levels, ROWS))

    y = rng.normal(size=ROWS).round(2)
    y[rng.random(ROWS) < 0.05] = np.nan
    return pd.DataFrame(
        {
            "y": y,
            "x": rng.uniform(1, 5, ROWS).round(2),
            "z": rng.normal(size=ROWS).round(2),
            "k": spread([9, 10, 2]),
            "f": pd.Categorical(spread(["u", "w", "v"]), ["w", "u", "v"]),
            "g": pd.Categorical(spread(["no", "yes"])),
            "o": pd.Categorical(spread(["lo", "mid", "hi"]), ["lo", "mid", "hi"], ordered=True),
            "s": spread(["b", "A", "a"]),
            "b": spread([True, False]),
        }
    )
