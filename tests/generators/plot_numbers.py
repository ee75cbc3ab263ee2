"""`pretty`, histograms, densities, `lowess` and box plots' statistics of random samples."""

import numpy as np

from tests.harness.literals import assign, call, same

KERNELS = ["gaussian", "epanechnikov", "triangular", "biweight", "cosine", "optcosine"]


def sample(rng, n):
    """Values of any size and shape, often rounded so that they tie and lie on breaks."""
    values = [rng.normal, rng.exponential, rng.uniform, rng.standard_cauchy][rng.integers(4)](
        size=n
    )
    values = np.round(values + rng.choice([0, 0, -3, 20]), rng.choice([0, 1, 2, 4]))
    return values * 10.0 ** rng.choice([0, 0, 0, -4, -1, 2, 6])


def generate(rng):
    # With fewer points lowess fits exactly, and R's robustness weights follow rounding error.
    n = int(rng.integers(15, 40))
    x, y = same("x"), same("y")
    breaks = ["Sturges", "Scott", "FD", int(rng.integers(1, 30))][rng.integers(4)]
    smooth = call("lowess", x, y, f=round(rng.uniform(0.3, 1.1), 2), iter=int(rng.integers(5)))
    shape = {"kernel": str(rng.choice(KERNELS)), "adjust": rng.choice([0.5, 1, 2])}
    return [
        assign("x", sample(rng, n)),
        assign("y", sample(rng, n)),
        call("pretty", x, int(rng.integers(0, 15))),
        call("class", call("pretty", x)),
        call("pretty", rng.choice([0, 1, -7.5, 1234, 0.003])),
        assign("h", call("hist", x, breaks=breaks, right=bool(rng.integers(2)), plot=False)),
        ("sum(h$counts * abs(h$mids))", "sum(h.counts * abs(h.mids))"),
        ("head(h$density)", "head(h.density)"),
        assign("d", call("density", x, **shape, n=int(rng.choice([20, 512, 600])))),
        ("c(d$bw, max(d$y), mean(d$y))", "c(d.bw, max(d.y), mean(d.y))"),
        assign("s", smooth),
        ("zapsmall(c(s$y, y))", "zapsmall(c(s.y, y))"),
        call("boxplot.stats", y, coef=rng.choice([0, 1, 1.5])),
    ]
