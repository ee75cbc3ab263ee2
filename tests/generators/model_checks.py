"""Influence tables, Box-Cox powers and lmtest's tests, on random linear models."""

import numpy as np
import pandas as pd

from tests.generators.labelled import some
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    rows = int(rng.choice([16, 25, 60]))
    d = pd.DataFrame(rng.uniform(1, 5, (rows, 2)).round(2), columns=["a", "b"])
    d["y"] = np.exp(0.3 * d.a + rng.normal(0, 0.3, rows)).round(3)
    fit = same("fit")
    checks = [
        Twin("summary(influence.measures(fit))", "summary(influence_measures(fit))"),
        same("summary(powerTransform(fit))"),
        call("resettest", fit, **some(rng, 0.4, power=2, type="regressor")),
        call("bgtest", fit, **some(rng, 0.4, order=3, type="F")),
        call("gqtest", fit, **some(rng, 0.4, point=0.45, fraction=3, alternative="two.sided")),
    ]
    return [assign("d", d), Twin("fit <- lm(y ~ a + b, d)", 'fit = lm("y ~ a + b", d)'), *checks]
