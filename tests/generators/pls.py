"""pcr and plsr, tall and wide, with one response or two, and each kind of validation."""

from tests.generators.labelled import NEXT_RANDOM_NUMBER, some, with_factor, with_gaps
from tests.generators.regsubsets import regression
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    rows, width = [(30, 4), (80, 5), (45, 8), (15, 20)][rng.integers(4)]
    d = regression(rng, rows, width)
    if rows > 15 and rng.random() < 0.3:
        d = with_gaps(rng, with_factor(rng, d), 2)
    function = str(rng.choice(["pcr", "plsr"]))
    formula = "y ~ ." if rng.random() < 0.75 else "cbind(y, x0) ~ ."
    options = some(rng, 0.5, scale=True) | some(rng, 0.1, center=False)
    if width > 8 or rng.random() < 0.4:
        options["ncomp"] = int(rng.integers(2, 4))
    if function == "plsr" and formula == "y ~ .":
        options |= some(rng, 0.4, method=str(rng.choice(["simpls", "oscorespls", "widekernelpls"])))
    options["validation"] = str(rng.choice(["none", "CV", "CV", "LOO"]))
    if options["validation"] == "CV":
        kind = str(rng.choice(["consecutive", "interleaved"]))
        options |= some(rng, 0.3, segments=int(rng.integers(3, 8)), segment_type=kind)
    can_select = options["validation"] != "none" and formula == "y ~ ."
    rule = "onesigma" if rows % 2 else "randomization"
    first = Twin("d[1:3, ]", "d.r[1:3, :]")
    return [
        assign("d", d),
        call("set.seed", int(rng.integers(1e6))),
        assign("fit", call(function, Twin(formula, f'"{formula}"'), data=same("d"), **options)),
        same("summary(fit)"),
        call("coef", same("fit"), ncomp=2, intercept=True),
        call("predict", same("fit"), first, ncomp=call("c", 1, 2)),
        call("predict", same("fit"), first, comps=call("c", 1, 2), type="scores"),
        call("MSEP", same("fit"), "all", newdata=Twin("d[1:9, ]", "d.r[1:9, :]")),
        call("R2", same("fit"), ncomp=call("c", 1, 2)),
        same("loadings(fit)"),
        *[call("selectNcomp", same("fit"), rule, alpha=0.2)] * can_select,
        NEXT_RANDOM_NUMBER,
    ]
