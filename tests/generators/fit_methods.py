"""The methods of lm and glm on random fits: tables, intervals, predictions and diagnostics."""

from tests.generators.fits import code, random_fit
from tests.harness.literals import Twin, assign, call, same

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
        *(call("head", call(str(name), FIT), 5) for name in rng.choice(DIAGNOSTICS, 3)),
        call("predict", FIT, new, type="response", se_fit=True),
        call("predict", FIT, new, type="terms"),
    ]
    if not is_glm:
        statements.append(call("predict", FIT, new, interval="prediction"))
    if "NA" not in statements[0].r:
        search = call("step", FIT, code("~ . + b + u"))
        statements += [assign("best", search), Twin("best$anova", "best.anova")]
    return statements
