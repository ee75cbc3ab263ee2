"""ROSE's roc.curve for scores with ties, in either direction, and for predicted classes."""

import numpy as np

from tests.generators.labelled import some
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    y = np.append([0, 1], rng.random(rng.choice([5, 40, 130])) < rng.uniform(0.1, 0.9))
    scores = (rng.normal(size=len(y)) + rng.normal() * y).round(rng.choice([0, 1, 4])) + 0.0
    options = some(rng, 0.4, n_thresholds=int(rng.integers(3, 200)))
    curve = call("roc.curve", same("y"), same("p"), plotit=False, **options)
    return [
        assign("y", np.where(y, "no", "yes") if rng.random() < 0.3 else y),
        assign("p", np.where(scores > 0, "b", "a") if rng.random() < 0.1 else scores),
        # rstyle warns where it turns the scores round, and R does not.
        assign("curve", Twin(curve.r, f"suppressWarnings(lambda: {curve.python})")),
        same("curve"),
        Twin("curve$thresholds", "curve.thresholds"),
        Twin("curve$false.positive.rate", "curve.false_positive_rate"),
        Twin("curve$true.positive.rate", "curve.true_positive_rate"),
    ]
