"""The methods of lm and glm on random fits: tables, intervals, predictions and diagnostics."""

from tests.generators.fits import code, random_fit
from tests.harness.literals import assign, call, same

FIT = same("fit")
DIAGNOSTICS = [
    "hatvalues", "rstandard", "rstudent", "cooks.distance", "dffits", "covratio", "dfbeta",
    "dfbetas", "fitted", "residuals",
]  # fmt: skip


def generate(rng):
    statements = random_fit(rng, scales=(-2, 3), most_rows=50)
    is_glm = "glm(" in statements[-1].r
    tests = ["Chisq", "F", "Rao"] if is_glm else ["Chisq", "F"]
    new = call("head", same("d"), 4)
    residual = str(rng.choice(["pearson", "working", "response", "deviance"]))
    statements += [
        call("anova", FIT),
        call("drop1", FIT, test=str(rng.choice(tests))),
        call("add1", FIT, code("~ . + I(u^3) + I(b > 0)"), test=str(rng.choice(tests))),
        assign("large", call("update", FIT, code(". ~ . + I(u^3)"))),
        call("anova", FIT, same("large"), test=str(rng.choice([*tests, "Cp"]))),
        call("logLik", FIT),
        call("BIC", FIT, same("large")),
        call("signif", call("confint", FIT, level=float(rng.choice([0.9, 0.95]))), 5),
        call("head", call("residuals", FIT, type=residual), 5),
        *(_first(call(str(name), FIT)) for name in rng.choice(DIAGNOSTICS, 3)),
        call("predict", FIT, new, type="response", se_fit=True),
        call("round", call("predict", FIT, new, type="terms"), 6),
    ]
    if not is_glm:
        statements.append(call("predict", FIT, new, interval="prediction"))
    # NAs stop R's search, and it orders tied terms by their rounding errors.
    if "NA" not in statements[0].r and not statements[1].r.startswith("d$both"):
        statements.append(call("coef", call("step", FIT, code("~ . + b + u"))))
    return statements


def _first(values):
    """A few rows, rounded so that exact zeros do not show as rounding noise."""
    return call("round", call("head", values, 5), 6)
