"""knn1 on data full of distances that tie, exactly or nearly."""

from tests.generators.labelled import NEXT_RANDOM_NUMBER, classes, measurements
from tests.harness.literals import assign, call, same


def generate(rng):
    y = classes(rng, int(rng.choice([16, 40, 80])))
    x = measurements(rng, y, int(rng.integers(1, 4)), scales=[rng.choice([1, 1, 1e-7, 1e8])])
    if rng.random() < 0.6:
        x = (x / x.abs().max() * 3).round() + rng.choice([0, 1e-6, 1e-4]) * rng.random(x.shape)
        x.iloc[:10] += 0.5
    return [
        assign("train", x[10:]),
        assign("test", x[:10]),
        assign("cl", y[10:]),
        call("set.seed", int(rng.integers(1e6))),
        call("knn1", same("train"), same("test"), same("cl")),
        NEXT_RANDOM_NUMBER,
    ]
