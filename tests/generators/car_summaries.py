"""car's S, boxTidwell and ellipse."""

import numpy as np

from tests.generators.loess import formula
from tests.generators.regression_tests import FIT, D, pick, random_frame
from tests.harness.literals import assign, call, same


def generate(rng):
    return pick(rng, _summary, _summary, _powers, _ellipse)(rng)


def _summary(rng):
    terms = pick(rng, "a", "a + g", "a * h + b - 1", "a + b + g + h + I(a^2) + I(b^2) + a:b + b:h")
    function, response, *family = pick(
        rng, ("lm", "y"), ("aov", "y"), ("glm", "z", "binomial"), ("glm", "k", "quasipoisson")
    )
    weights = pick(rng, {}, {"weights": formula("w")})
    inflated = {"vcov.": same("vcov(fit) * 2")}
    options = pick(rng, {}, {}, {"brief": True}, {"resid_summary": True}, inflated)
    model = formula(f"{response} ~ {terms}")
    return [
        assign("d", random_frame(rng)),
        assign("fit", call(function, model, *family, data=D, **weights)),
        call("S", FIT, **options),
    ]


def _powers(rng):
    d = random_frame(rng)
    d["a"], d["b"] = rng.uniform(1, 20, (2, len(d))).round(2)
    d["y"] = (20 * np.sqrt(d.a) + d.b ** pick(rng, 1.3, 1.8) + d.y / 4).round(2)
    model, others = pick(rng, ("y ~ a + b", "~ g"), ("y ~ b", "~ sqrt(a)"), ("y ~ a + b", None))
    others = [formula(others)] if others else []
    verbose = pick(rng, True, False)
    return [assign("d", d), call("boxTidwell", formula(model), *others, data=D, verbose=verbose)]


def _ellipse(rng):
    root = rng.integers(-9, 10, (3, 2)).astype(float)
    outline = call("ellipse", [0.5, 2.5], root.T @ root, 1.5, segments=7, draw=False)
    return [call("print", outline)]
