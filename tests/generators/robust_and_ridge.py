"""rlm and lm.ridge on random data with a skewed response."""

from tests.generators.loess import formula
from tests.generators.regression_tests import FIT, D, pick, random_frame
from tests.harness.literals import Twin, assign, call


def generate(rng):
    model = formula(f"y ~ {pick(rng, 'a + g', 'a * h + b', 'a + b + g - 1')}")
    return [assign("d", random_frame(rng)), *pick(rng, _robust, _ridge)(rng, model)]


def _robust(rng, model):
    psi = pick(rng, "huber", "hampel", "bisquare")
    options = pick(rng, {}, {"weights": formula("w")}, {"scale_est": "Huber"})
    return [
        assign("fit", call("rlm", model, D, psi=Twin(f"psi.{psi}", f"psi_{psi}"), **options)),
        FIT,
        call("summary", FIT),
        call("predict", FIT, call("head", D, 3)),
        Twin("c(unname(head(fit$w)), fit$s)", "c(head(fit.w), fit.s)"),
    ]


def _ridge(rng, model):
    penalties = pick(rng, "2", "c(0, 0.5, 20)")
    return [
        Twin(
            f"fit <- lm.ridge({model.r}, d, lambda = {penalties})",
            f"fit = lm_ridge({model.python}, d, lambda_={penalties})",
        ),
        FIT,
        *(Twin(f"fit${name}", f"fit.{name}") for name in ("coef", "GCV")),
        Twin("c(fit$kHKB, fit$kLW)", "c(fit.kHKB, fit.kLW)"),
    ]
