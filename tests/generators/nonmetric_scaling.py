"""sammon and isoMDS on the distances between random points."""

from tests.generators.regression_tests import FIT, D, pick
from tests.harness.literals import Twin, assign, call


def generate(rng):
    points = rng.normal(size=(rng.integers(8, 25), 5)).round(3)
    distances = call("dist", points, pick(rng, "euclidean", "manhattan"))
    function, options = pick(
        rng,
        ("sammon", pick(rng, {}, {"niter": 15}, {"magic": 0.4})),
        ("isoMDS", pick(rng, {}, {"maxit": 6}, {"p": 3}, {"tol": 1e-4})),
    )
    return [
        assign("d", distances),
        assign("fit", call(function, D, k=pick(rng, 2, 2, 3), **options)),
        Twin("fit$stress", "fit.stress"),
        call("head", Twin(f"{FIT.r}$points", "fit.points"), 3),
    ]
