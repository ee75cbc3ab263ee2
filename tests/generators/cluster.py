"""Medoids, silhouettes and gap statistics, on data with and without ties."""

from tests.generators.labelled import NEXT_RANDOM_NUMBER, classes, measurements, some
from tests.harness.literals import Twin, assign, call, same

METHODS = ["firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax"]


def generate(rng):
    y = classes(rng, int(rng.choice([12, 25, 60, 120])))
    x = measurements(rng, y, int(rng.integers(1, 5)))
    kind = [_pam, _pam, _silhouette, _gap][rng.integers(4)]
    return [call("set.seed", int(rng.integers(1e6))), *kind(rng, x), NEXT_RANDOM_NUMBER]


def _pam(rng, x):
    k = int(rng.integers(1, 7))
    if x.shape[1] > 2 and rng.random() < 0.3:
        x = x.astype(float)
        x.iloc[rng.choice(len(x), 3), 0] = float("nan")
    options = some(rng, 0.15, do_swap=False, keep_diss=True)
    options |= [{}, {}, {"nstart": 3}, {"medoids": rng.permutation(len(x))[:k] + 1}][
        rng.integers(4)
    ]
    source = same("x" if rng.random() < 0.7 else "dist(x)")
    if source == same("x"):
        options |= some(rng, 0.3, metric="manhattan", stand=True)
    statements = [assign("x", x), assign("fit", call("pam", source, k, **options))]
    return [*statements, same("summary(fit)"), same("summary(silhouette(fit))" if k > 1 else "fit")]


def _silhouette(rng, x):
    groups = rng.choice([[1, 2, 3, 4], [0, 1, 5, 9]][rng.integers(2)], len(x))
    return [
        assign("x", x),
        assign("groups", groups),
        assign("s", same("silhouette(groups, dist(x))")),
        same("s"),
        same("summary(s)"),
    ]


def _gap(rng, x):
    options = some(rng, 0.4, d_power=int(rng.integers(2, 4)), spaceH0="original", verbose=True)
    function, extra = [("kmeans", {"nstart": 3}), ("pam", {"metric": "manhattan"})][rng.integers(2)]
    sizes = {"K_max": int(rng.integers(2, 5)), "B": int(rng.integers(2, 9))}
    gap = call("clusGap", same("x"), same(function), **sizes, **options, **some(rng, 0.5, **extra))
    columns = Twin("gap$Tab[, 3], gap$Tab[, 4]", "gap.Tab.r[:, 3], gap.Tab.r[:, 4]")
    return [
        assign("x", x),
        assign("gap", gap),
        same("gap"),
        call("maxSE", columns, str(rng.choice(METHODS)), float(rng.choice([0.25, 1, 2]))),
    ]
