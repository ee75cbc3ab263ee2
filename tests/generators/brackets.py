"""Reading and writing through R's brackets with every kind of subscript."""

import numpy as np
import pandas as pd

from tests.harness.literals import Twin, assign, call, same, twin


def subscript(rng, length, names, beyond=False):
    count = rng.integers(1, 4)
    top = length + 2 * beyond
    match rng.integers(7):
        case 0:
            return twin(int(rng.integers(1, top + 1)))
        case 1:
            return twin([*rng.integers(1, top + 1, count).tolist(), 0])
        case 2:
            return twin((-rng.integers(1, length + 1, count)).tolist())
        case 3:
            return twin((rng.random(length) < 0.6).tolist())
        case 4 if names:
            return twin(rng.choice(names, count).tolist())
        case 5:
            return same(f"{rng.integers(1, length + 1)}:{rng.integers(1, length + 1)}")
    return Twin("", ":")


def bracketed(name, *keys):
    return Twin(
        f"{name}[{', '.join(key.r for key in keys)}]",
        f"{name}.r[{', '.join(key.python for key in keys)}]",
    )


def written(target, value):
    return Twin(f"{target.r} <- {twin(value).r}", f"{target.python} = {twin(value).python}")


def generate(rng):
    n, width = int(rng.integers(2, 6)), int(rng.integers(2, 5))
    names = list("abcde")[:n] if rng.random() < 0.5 else None
    columns = list("uvwz")[:width]
    value = [2.5, "s", True, np.nan][rng.integers(4)]
    frame = pd.DataFrame({name: rng.integers(0, 9, n) for name in columns})
    cells = rng.integers(0, 9, n * width)

    def both():
        return subscript(rng, n, names), subscript(rng, width, columns)

    def distinct():
        return subscript(rng, n, names), twin(columns[rng.integers(width)])

    return [
        assign("x", call("setNames", rng.integers(0, 9, n), names)),
        bracketed("x", subscript(rng, n, names, beyond=True)),
        written(bracketed("x", subscript(rng, n, names, beyond=True)), value),
        same("x"),
        assign("m", call("matrix", cells, n, dimnames=call("list", names, columns))),
        bracketed("m", *both()),
        bracketed("m", subscript(rng, n * width, None)),
        written(bracketed("m", *both()), value),
        same("m"),
        assign("d", call("data.frame", frame, row_names=names)),
        bracketed("d", subscript(rng, n, names, beyond=True), subscript(rng, width, columns)),
        written(bracketed("d", *distinct()), value),
        call("str", same("d")),
    ]
