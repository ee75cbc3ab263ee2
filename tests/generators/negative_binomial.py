"""glm.nb, and glm with a known theta, on random overdispersed counts."""

from tests.generators.loess import formula
from tests.generators.regression_tests import FIT, D, pick, random_frame
from tests.harness.literals import Twin, assign, call


def generate(rng):
    terms = pick(rng, "a + g", "a * h + b", "a + b + offset(log(w))")
    options = pick(rng, {}, {}, {"weights": formula("w")}, {"init_theta": 1.5})
    known = call("glm", formula(f"k ~ {terms}"), call("negative.binomial", 2), D)
    return [
        assign("d", random_frame(rng)),
        assign("fit", call("glm.nb", formula(f"k ~ {terms}"), D, **options)),
        call("summary", FIT),
        Twin("c(fit$theta, fit$SE.theta)", "c(fit.theta, fit.SE_theta)"),
        call("c", call("AIC", FIT), call("BIC", FIT)),
        call("predict", FIT, call("head", D, 3), type="response"),
        call("head", call("rstudent", FIT), 3),
        call("signif", call("confint", FIT), 5),
        call("anova", FIT, call("update", FIT, formula(". ~ . + I(b^2)"))),
        call("Anova", FIT),
        call("drop1", FIT),
        call("tail", call("simulate", FIT, seed=1), 3),
        call("summary", known),
    ]
