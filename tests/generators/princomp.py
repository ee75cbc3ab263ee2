"""princomp and cmdscale on random correlated columns."""

import pandas as pd

from tests.generators.loess import formula
from tests.generators.regression_tests import FIT, D, pick
from tests.harness.literals import Twin, assign, call


def generate(rng):
    rows, width = rng.integers(8, 25), rng.integers(3, 6)
    values = rng.normal(size=(rows, width)) @ rng.normal(size=(width, width))
    frame = pd.DataFrame(values.round(2), columns=list("abcde")[:width])
    source = pick(rng, [D], [D], [formula("~ a + b + c"), D])
    # Euclidean distances need no constant, and what is found for one is rounding error.
    metric, add = pick(rng, ("euclidean", False), ("manhattan", False), ("manhattan", True))
    return [
        assign("d", frame),
        assign("fit", call("princomp", *source, cor=pick(rng, True, False))),
        FIT,
        call("summary", FIT, loadings=pick(rng, True, False), cutoff=pick(rng, 0.1, 0.3)),
        call("loadings", FIT),
        Twin("head(fit$scores, 2)", "head(fit.scores, 2)"),
        call("predict", FIT, call("tail", D, 2)),
        call("summary", call("princomp", covmat=call("cov", D), cor=True)),
        assign("mds", call("cmdscale", call("dist", D, metric), 2, eig=True, add=add)),
        Twin("head(mds$points, 3)", "head(mds.points, 3)"),
        Twin("mds$GOF", "mds.GOF"),
    ]
