"""prcomp, dist, hclust and cutree on random data, rounded so that distances tie."""

import numpy as np

from rstyle.numerics.agglomeration import LINKAGES
from tests.harness.literals import assign, call, same, twin

METRICS = ["euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"]


def part(name, component):
    return f"{name}${component}", f"{name}.{component}"


def generate(rng):
    rows, width = int(rng.integers(5, 30)), int(rng.integers(2, 5))
    x = np.round(rng.normal(size=(rows, width)) * 3, rng.choice([0, 1, 3]))
    holed = np.where(rng.random(x.shape) < 0.1, np.nan, x)[:5]
    scaled = twin(bool(rng.integers(2)))
    return [
        assign("x", x),
        (f"p <- prcomp(x, scale. = {scaled.r})", f"p = prcomp(x, scale_={scaled.python})"),
        same("p"),
        call("summary", same("p")),
        call("round", call("predict", same("p"), x[:2] + 1), 6),
        call("dist", holed, rng.choice(METRICS), diag=rows % 2 == 0, upper=rows % 3 == 0, p=3),
        assign(
            "h", call("hclust", call("dist", same("x"), rng.choice(METRICS)), rng.choice(LINKAGES))
        ),
        same("h"),
        *(part("h", component) for component in ("merge", "height", "order")),
        call("cutree", same("h"), k=[2, 4]),
    ]
