"""k-means from random and given starts, by each algorithm."""

from tests.generators.labelled import NEXT_RANDOM_NUMBER, classes, measurements, some
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    y = classes(rng, int(rng.choice([8, 25, 60, 150])))
    x = measurements(rng, y, int(rng.integers(1, 5)), scales=[rng.choice([1, 1, 1e-7, 1e8])])
    distinct = x.drop_duplicates()
    k = int(rng.integers(1, min(len(distinct), 9) + 1))
    given = rng.random() < 0.2 and k > 1
    centers = distinct.to_numpy()[:k] if given else k
    options = some(
        rng,
        0.4,
        iter_max=int(rng.choice([1, 2, 30])),
        nstart=int(rng.integers(2, 9)),
        algorithm=str(rng.choice(["Lloyd", "MacQueen", "Forgy"])),
    )
    statements = [assign("x", x), call("set.seed", int(rng.integers(1e6)))]
    if k == len(x):
        options["algorithm"] = "Lloyd"
    return [
        *statements,
        assign("km", call("kmeans", same("x"), centers, **options)),
        same("km"),
        Twin(
            "c(km$totss, km$tot.withinss, km$iter, km$ifault)",
            "c(km.totss, km.tot_withinss, km.iter, km.ifault)",
        ),
        same("head(fitted(km), 3)"),
        NEXT_RANDOM_NUMBER,
    ]
