"""boot, boot_ci and cv_glm on random data, with the next random number after each."""

import pandas as pd

from tests.harness.literals import Twin, assign, call, same

STATISTICS = {
    "i": Twin(
        "function(d, i) c(mean(d$y[i]), var(d$y[i]) / length(i))",
        "lambda d, i: c(mean(d.y.r[i]), var(d.y.r[i]) / length(i))",
    ),
    "f": Twin("function(d, f) sum(d$y * f) / sum(f)", "lambda d, f: sum_(d.y * f) / sum_(f)"),
    "w": Twin(
        "function(d, w) sum(d$y * w) / sum(exp(d$x) * w)",
        "lambda d, w: sum_(d.y * w) / sum_(exp(d.x) * w)",
    ),
}
MODELS = [("y ~ x", "gaussian"), ("y ~ poly(x, 2)", "gaussian"), ("k ~ x", "poisson")]


def generate(rng):
    n = int(rng.integers(15, 40))
    x = rng.normal(size=n)
    y = (x + rng.exponential(size=n)) * 10.0 ** rng.integers(-2, 5)
    frame = pd.DataFrame({"x": x, "y": y, "k": rng.poisson(3, n), "g": rng.integers(0, 2, n)})
    stype, (formula, family) = rng.choice(list(STATISTICS)), MODELS[rng.integers(len(MODELS))]
    # With strata, R's weights do not sum to one in each; the manual lists this difference.
    strata = {"strata": Twin("d$g", "d.g")} if rng.random() < 0.3 and stype != "w" else {}
    types = rng.choice(["norm", "basic", "stud", "perc", "bca"], rng.integers(1, 6), replace=False)
    folds = {"K": int(rng.integers(2, 11))} if rng.random() < 0.6 else {}
    validated = call("cv.glm", same("d"), same("fit"), **folds)
    return [
        assign("d", frame),
        assign("f", STATISTICS[stype]),
        assign(
            "b",
            call("boot", same("d"), same("f"), R=rng.choice([12, 99, 400]), stype=stype, **strata),
        ),
        same("b"),
        call("boot.ci", same("b"), conf=[0.9, 0.95][: rng.integers(1, 3)], type=types),
        assign("fit", call("glm", Twin(formula, repr(formula)), family, same("d"))),
        Twin(f"{validated.r}$delta", f"{validated.python}.delta"),
        call("runif", 1),
    ]
