"""gls on random data. The correlation is fixed where every digit is printed."""

from tests.generators.loess import formula
from tests.generators.regression_tests import FIT, D, pick, random_frame
from tests.harness.literals import Twin, assign, call


def generate(rng):
    d = random_frame(rng)
    d["y"] += d.y.shift(fill_value=0).mul(pick(rng, -0.5, 0.7)).round(2)
    d["t"] = rng.choice([1, 1, 1, 2, 3], len(d)).cumsum()
    model = formula(f"y ~ {pick(rng, '1', 'a', 'a * h + g')}")
    form, method = formula(pick(rng, "~ 1", "~ t", "~ 1 | g", "~ t | h")), pick(rng, "REML", "ML")
    fixed = call("corAR1", pick(rng, -0.3, 0.6), form, fixed=True)
    return [
        assign("d", d),
        assign("fit", call("gls", model, D, pick(rng, fixed, fixed, None), method=method)),
        FIT,
        call("summary", FIT),
        call("confint", FIT),
        assign("fit", call("gls", model, D, call("corAR1", form=form), method=method)),
        call("round", call("c", call("coef", FIT), Twin("fit$sigma", "fit.sigma")), 3),
        call("BIC", FIT),
    ]
