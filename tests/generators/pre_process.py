"""preProcess with random steps, on skewed, correlated, constant and incomplete columns."""

import numpy as np

from tests.generators import labelled
from tests.harness.literals import assign, call, same


def generate(rng):
    y = labelled.classes(rng, 40)
    x = labelled.measurements(rng, y, int(rng.integers(3, 7)))
    x += rng.normal(size=x.shape).round(3) / 10
    x = x.assign(skewed=np.exp(x.x0 / x.x0.std()), twin=x.x1 + rng.normal(size=40) / 3).round(4)
    steps = [step for step in ("zv", "nzv", "corr") if rng.random() < 0.3]
    d = x.assign(flat=1.0) if {"zv", "nzv"} & set(steps) else x
    d = d.assign(rare=np.append(1.0, np.zeros(39))) if "nzv" in steps else d
    if rng.random() < 0.3:
        d = labelled.with_gaps(rng, d, 4)
        steps.append("medianImpute")
    steps += [["range"], ["center"], ["scale", "center"], ["pca"], ["spatialSign"]][rng.integers(5)]
    if "range" not in steps and rng.random() < 0.5:
        steps.append(str(rng.choice(["BoxCox", "YeoJohnson"])))
    options = labelled.some(rng, 0.3, thresh=0.8, pcaComp=3, cutoff=0.7, rangeBounds=[-1, 1])
    cutoff, exact = float(rng.choice([0.4, 0.6, 0.8])), bool(rng.random() < 0.7)
    return [
        assign("x", x),
        call("findCorrelation", same("cor(x)"), cutoff, exact=exact),
        assign("d", labelled.with_factor(rng, d) if rng.random() < 0.4 else d),
        call("nearZeroVar", same("d"), saveMetrics=True),
        assign("learnt", call("preProcess", same("d"), rng.permutation(steps).tolist(), **options)),
        same("learnt"),
        call("print", call("predict", same("learnt"), same("head(d)")), digits=5),
    ]
