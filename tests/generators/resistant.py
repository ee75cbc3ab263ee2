"""lqs and rq on random data with a skewed response, and no ties."""

from tests.generators.loess import formula
from tests.generators.regression_tests import FIT, D, pick, random_frame
from tests.harness.literals import Twin, assign, call


def generate(rng):
    d = random_frame(rng)
    d[["y", "a", "b"]] = (d[["y", "a", "b"]] + rng.uniform(0, 0.01, (len(d), 3))).round(5)
    statements = pick(rng, _resistant, _quantiles)(rng)
    return [assign("d", d), *statements, call("predict", FIT, call("head", D, 3))]


def _resistant(rng):
    model = formula(f"y ~ {pick(rng, 'a', 'a + b', 'a + b - 1', 'a + h')}")
    function, method = pick(rng, ("ltsreg", {}), ("lmsreg", {}), ("lqs", {"method": "lqs"}))
    options = pick(rng, {}, {}, {"nsamp": 200}, {"quantile": 35}, {"adjust": False})
    return [
        call("set.seed", int(rng.integers(1000))),
        assign("fit", call(function, model, D, **method, **options)),
        FIT,
        Twin("fit$sing", "fit.sing"),
        call("runif", 1),
    ]


def _quantiles(rng):
    """No quantile falls exactly between two rows, so the solutions are unique."""
    model = formula(f"y ~ {pick(rng, 'a', 'a + b', 'a + g', 'a * h + b')}")
    errors = call("summary", FIT, se=pick(rng, "iid", "nid", "ker"))
    weights = pick(rng, {}, {}, {"weights": formula("w")})
    return [
        assign(
            "fit", call("rq", model, pick(rng, 0.501, 0.307, 0.799, [0.253, 0.601]), D, **weights)
        ),
        FIT,
        call("summary", FIT),
        Twin(f"suppressWarnings({errors.r})", f"suppressWarnings(lambda: {errors.python})"),
    ]
