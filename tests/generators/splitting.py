"""caret's and caTools' ways of splitting rows, for classes and for numbers."""

import numpy as np

from tests.generators import labelled
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    rows = int(rng.choice([12, 25, 60]))
    y = [
        labelled.classes(rng, rows, least=2),
        (rng.normal(size=rows) * 30).round(int(rng.choice([-1, 2]))) + 0.0,
        rng.permutation(np.arange(rows) % 3 == 0) * 1.0,
    ][rng.integers(3)]
    share, k = float(rng.choice([0.5, 0.7, 0.75, 0.8])), int(rng.choice([2, 3, 5, 10, 30]))
    ratio = share if rng.random() < 0.8 else 7
    groups = labelled.some(rng, 0.2, group=np.arange(rows) // 2)
    window = labelled.some(rng, 0.5, horizon=2, fixedWindow=False, skip=3)
    sampler = str(rng.choice(["downSample", "upSample"]))
    name = same("y")
    return [
        assign("y", y),
        call("createDataPartition", name, 2, share, bool(rng.random() < 0.5)),
        call("createFolds", name, k, bool(rng.random() < 0.5), bool(rng.random() < 0.3)),
        call("createMultiFolds", name, 2, 2),
        call("createResample", name, 2),
        call("sample.split", name, ratio, **groups),
        call("createTimeSlices", name, rows - 5, **window),
        assign("g", labelled.classes(rng, 12)),
        call(sampler, call("data.frame", row=Twin("1:12", "seq(1, 12)")), same("g")),
        labelled.NEXT_RANDOM_NUMBER,
    ]
