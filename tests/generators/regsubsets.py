"""regsubsets by each method, on correlated columns and a factor."""

import numpy as np
import pandas as pd

from tests.generators.labelled import some, with_factor, with_gaps
from tests.harness.literals import Twin, assign, call, same


def regression(rng, rows, width):
    """A response `y`, and correlated predictors on several scales."""
    x = rng.normal(size=(rows, width)) @ (np.eye(width) + rng.normal(size=(width, width)) / 2)
    y = x @ (rng.normal(size=width) * rng.integers(2, size=width)) + 2 * rng.normal(size=rows)
    x = (x * rng.choice([0.1, 1, 30], width) + rng.choice([0, 5], width)).round(3) + 0.0
    return pd.DataFrame(x).add_prefix("x").assign(y=y.round(3) + 0.0)


def generate(rng):
    rows, width = int(rng.choice([25, 50])), int(rng.integers(3, 15))
    d = regression(rng, rows, width)
    options = some(rng, 0.5, nbest=int(rng.integers(2, 5)), nvmax=int(rng.integers(3, 16)))
    options["method"] = str(rng.choice(["exhaustive", "forward", "backward", "seqrep"]))
    # R mislabels its table of forced columns unless they keep their places, and cuts a row from
    # it when there is no intercept; so only the rest is compared in those cases.
    odd = some(rng, 0.15, force_in=2, force_out=1, intercept=False)
    # Without an intercept, R also leaves the weights out of the total sum of squares.
    if rng.random() < 0.2 and "intercept" not in odd:
        options["weights"] = rng.uniform(0.5, 2, rows).round(2)
    elif rng.random() < 0.4:
        d = with_gaps(rng, with_factor(rng, d), 2)
    fit = call("regsubsets", Twin("y ~ .", '"y ~ ."'), data=same("d"), **options, **odd)
    return [
        assign("d", d),
        assign("fit", fit),
        assign("s", same("summary(fit)")),
        Twin("s$which", "s.which") if odd else same("s"),
        Twin(
            "cbind(s$rsq, s$rss, s$adjr2, s$cp, s$bic)", "cbind(s.rsq, s.rss, s.adjr2, s.cp, s.bic)"
        ),
        Twin("coef(fit, length(s$cp))", "coef(fit, length(s.cp))"),
        Twin("vcov(fit, length(s$cp))", "vcov(fit, length(s.cp))"),
    ]
