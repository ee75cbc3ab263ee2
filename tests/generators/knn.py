"""knn and knn.cv on data full of tied distances and tied votes."""

from tests.generators.labelled import NEXT_RANDOM_NUMBER, classes, measurements, some
from tests.harness.literals import assign, call, same


def generate(rng):
    y = classes(rng, int(rng.choice([16, 40, 120])))
    x = measurements(rng, y, int(rng.integers(1, 5)), scales=[rng.choice([1, 1, 1e-7, 1e8])])
    if rng.random() < 0.2:
        x *= 1 + 1e-5 * rng.random(x.shape)
    k = int(rng.choice([1, 1, 2, 3, 4, 5, 8, 15]))
    options = some(rng, 0.3, l=int(rng.integers(1, k + 2)), use_all=False)
    options |= {"k": k, "prob": True}
    return [
        assign("train", x[10:]),
        assign("test", x[:10]),
        assign("cl", y[10:]),
        call("set.seed", int(rng.integers(1e6))),
        call("knn", same("train"), same("test"), same("cl"), **options),
        call("knn.cv", same("train"), same("cl"), **options),
        NEXT_RANDOM_NUMBER,
    ]
