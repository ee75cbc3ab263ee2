"""Random vectors, factors, matrices, tables, frames and lists, printed under random options."""

import numpy as np
import pandas as pd

from tests.harness.literals import assign, call, same

WORDS = ["a", "B", "low", "High", "x y", "_z", "10", "9", "é", "이름", 'q"t', "tab\t", "", "Zeta"]


def numbers(rng, n):
    centre = rng.choice([0, 0, 0, 1, 2, 4, 5, 8, 15, -2, -4, -8, 99, -99])
    spread = rng.choice([0, 0, 1, 3])
    values = rng.normal(size=n) * 10.0 ** (centre + rng.integers(-spread, spread + 1, n))
    values = np.array([float(f"{x:.{rng.choice([0, 1, 2, 4, 15])}e}") for x in values])
    if rng.random() < 0.4:
        values = np.abs(values)
    if rng.random() < 0.3:
        odd = rng.random(n) < 0.2
        values[odd] = rng.choice([np.nan, np.inf, -np.inf, 0.0], odd.sum())
    return values


def column(rng, n, kinds="dddilcf"):
    kind = rng.choice(list(kinds))
    if kind == "d":
        return pd.Series(numbers(rng, n))
    if kind == "i":
        cells = pd.Series(rng.integers(-3, 10 ** rng.integers(1, 8), n), dtype="Int64")
    elif kind == "l":
        cells = pd.Series(rng.random(n) < 0.5, dtype="boolean")
    else:
        cells = pd.Series(rng.choice(WORDS, n), dtype=object if kind == "c" else "category")
    return cells.mask(rng.random(n) < rng.choice([0, 0, 0.2]))


def labels(rng, n):
    return [f"{rng.choice(WORDS[:10])}{i}" for i in range(n)]


def frame(rng, rows, width):
    return pd.DataFrame({f"v{'ar' * rng.integers(5)}{j}": column(rng, rows) for j in range(width)})


def generate(rng):
    n, rows, width = rng.integers(1, 40), rng.integers(1, 12), rng.integers(1, 9)
    digits, columns = rng.choice([7, 7, 3, 5, 10]), rng.choice([80, 80, 40, 61])
    cells = column(rng, rows * width, "dddilc")
    dimnames = call("list", labels(rng, rows), labels(rng, width))
    titled = call("list", down=labels(rng, rows), across=labels(rng, width))
    return [
        call("options", digits=digits, width=columns, scipen=rng.choice([0, 0, 0, 3, -2])),
        assign("x", column(rng, n)),
        same("x"),
        call("setNames", same("x"), labels(rng, n)),
        call("factor", same("x")),
        call("table", same("x"), useNA="ifany"),
        assign("m", call("matrix", cells, rows, dimnames=[None, dimnames, titled][n % 3])),
        same("m"),
        call("as.table", same("m")),
        assign("d", frame(rng, rows, width)),
        same("d"),
        call("list", 1.5, a=same("x"), b=call("list", same("m"), u=None)),
    ]
