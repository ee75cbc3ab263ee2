"""polr on random ordered classes, with each of its distributions."""

import pandas as pd

from tests.generators.loess import formula
from tests.generators.regression_tests import FIT, D, pick, random_frame
from tests.harness.literals import assign, call


def generate(rng):
    frame, classes = random_frame(rng), rng.integers(3, 6)
    frame["y"] = pd.qcut(frame.y, classes, list("ABCDE")[:classes]).cat.as_unordered()
    terms = pick(rng, "a + g", "a * h + b", "a + b + offset(w / 10)")
    options = pick(rng, {}, {"weights": formula("w")}) | {
        "method": pick(rng, "logistic", "logistic", "probit", "loglog", "cloglog"),
        "Hess": pick(rng, True, False),
    }
    # R's predictions for new rows leave out an offset.
    unless_offset = [
        call("predict", FIT, call("head", D, 3), type="probs"),
        call("table", call("predict", FIT)),
    ]
    return [
        assign("d", frame),
        assign("fit", call("polr", formula(f"y ~ {terms}"), D, **options)),
        FIT,
        call("summary", FIT),
        call("signif", call("confint", FIT), 4),
        call("c", call("AIC", FIT), call("BIC", FIT)),
        call("anova", FIT, call("update", FIT, formula(". ~ . + I(b^2)"))),
        *([] if "offset" in terms else unless_offset),
    ]
