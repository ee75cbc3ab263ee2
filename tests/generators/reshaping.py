"""Tables, margins, merges and aggregates of random frames."""

import numpy as np
import pandas as pd

from tests.harness.literals import Twin, assign, call, same


def keys(rng, n):
    return pd.DataFrame(
        {
            "g": pd.Categorical(rng.choice(["lo", "mid", "hi"], n), ["lo", "mid", "hi"]),
            "k": rng.choice([1, 9, 10, 25], n),
            "s": rng.choice(np.array(["a", "B", "b", None]), n, p=[0.3, 0.3, 0.3, 0.1]),
        }
    )


def formula(text):
    return Twin(text, repr(text))


def generate(rng):
    n, m = rng.integers(4, 25), rng.integers(2, 12)
    left = keys(rng, n).assign(x=rng.integers(0, 50, n) / 2, y=rng.integers(0, 9, n))
    right = keys(rng, m).assign(x=rng.integers(0, 9, m))
    by = rng.choice(["g", "k", "s"], rng.integers(1, 3), replace=False).tolist()
    groups = " + ".join(by)
    d, counts = same("d"), same("counts")
    chosen = Twin(f"d[{call('c', *by).r}]", f"d.r[{by}]")
    return [
        assign("d", left),
        assign("e", right),
        call("merge", d, same("e"), by=by, all_x=n % 2 == 0, all_y=m % 2 == 0),
        call("aggregate", formula(f"x ~ {groups}"), data=d, FUN=same("mean")),
        call("aggregate", formula(f"cbind(x, y) ~ {groups}"), data=d, FUN=same("median")),
        call("aggregate", Twin("d[4:5]", "d.r[4:5]"), by=chosen, FUN=same("length")),
        call("xtabs", formula(f"y ~ {groups}"), data=d),
        assign("counts", call("table", chosen, useNA=rng.choice(["no", "ifany", "always"]))),
        counts,
        call("prop.table", counts, rng.integers(1, len(by) + 1)),
        call("addmargins", counts),
        call("margin.table", counts, 1),
        call("as.data.frame", counts),
        call("summary", counts),
        call("ftable", Twin("d[1:3]", "d.r[1:3]"), row_vars=by),
    ]
