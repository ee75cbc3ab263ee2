"""Survival curves, log-rank tests and Cox models, with ties, strata, weights and late entry."""

import numpy as np
import pandas as pd

from tests.generators.loess import formula
from tests.generators.regression_tests import FIT, D, pick
from tests.harness.literals import Twin, assign, call, same

RIGHT, COUNTING = "Surv(time, status)", "Surv(start, time, status)"
NEW, CURVES, TEST = same("new"), same("curves"), same("test")
_SCALES = ("log", "log", "log-log", "plain", "logit", "arcsin", "none")


def random_frame(rng):
    """Predictors `a`, `b`, `g` and `h`, subjects `id`, and weights: whole `w`, fractional `v`."""
    n = int(rng.integers(40, 90))
    a, b = rng.normal(size=(2, n)).round(2)
    g, h = rng.permutation(np.resize(list("pqr"), n)), rng.permutation(np.resize(list("uv"), n))
    wait = rng.exponential(np.exp(0.3 * b - 0.5 * a - 0.5 * (g == "q")))
    time = np.ceil(wait * pick(rng, 5, 20, 1000))
    return pd.DataFrame(
        {
            "start": np.floor(time * rng.random(n) * (rng.random(n) < 0.4)),
            "time": time,
            "status": (rng.random(n) < 0.75) + pick(rng, 0, 1),
            "a": np.where(rng.random(n) < pick(rng, 0, 0.05), np.nan, a),
            "b": b + pick(rng, 0, 50),
            "g": pd.Categorical(g),
            "h": pd.Categorical(h),
            "id": rng.integers(n // 2, size=n),
            "w": rng.integers(1, 4, n) * 1.0,
            "v": rng.uniform(0.5, 2, n).round(5),
        }
    )


def generate(rng):
    statements = pick(rng, _kaplan_meier, _log_rank, _cox, _cox_predictions, _cox_checks)(rng)
    return [assign("d", random_frame(rng)), *statements]


def _part(owner, name):
    return Twin(f"{owner.r}${name}", f'{owner.python}["{name}"]')


def _rounded(value):
    """Without the rounding noise in numbers that should be 0."""
    return call("round", value, 7)


def _weights(rng):
    return pick(rng, {}, {}, {"weights": formula("w")}, {"weights": formula("v")})


def _curve_statements(rng):
    return [
        CURVES,
        call("summary", CURVES, times=pick(rng, [1, 2, 4], [0, 3, 10, 500]), extend=True),
        _part(call("summary", CURVES), "table"),
        call("quantile", CURVES),
        *(call("head", _part(CURVES, name)) for name in ("std.err", "cumhaz", "std.chaz")),
    ]


def _kaplan_meier(rng):
    model = f"{pick(rng, RIGHT, RIGHT, COUNTING)} ~ {pick(rng, '1', 'g', 'h + g', 'I(a > 0)')}"
    options = _weights(rng) or pick(rng, {}, {}, {"stype": 2}, {"stype": 2, "ctype": 2})
    options |= {"conf_type": pick(rng, *_SCALES), "conf_int": pick(rng, 0.95, 0.9)}
    return [
        assign("curves", call("survfit", formula(model), D, **options)),
        call("summary", CURVES, censored=pick(rng, True, False)),
        call("print", CURVES, rmean=pick(rng, "common", "individual", 8)),
        *_curve_statements(rng),
    ]


def _log_rank(rng):
    groups = pick(rng, "g", "h", "g + h", "g + strata(h)", "I(a > 0) + strata(g, h)")
    test = call("survdiff", formula(f"{RIGHT} ~ {groups}"), D, rho=pick(rng, 0, 0, 1, 0.5))
    return [
        assign("test", test),
        TEST,
        *(_part(TEST, name) for name in ("n", "obs", "exp", "var", "chisq", "pvalue")),
    ]


def _cox_fit(rng, exact=False, plain=False):
    """A `plain` model has no weights, clusters or offset."""
    terms = pick(rng, "a", "a + b + g", "a * g", "a + b", "g + I(a^2)")
    terms += pick(rng, "", "", " + strata(h)", "" if plain else " + offset(w / 10)")
    options = {"ties": "exact" if exact else pick(rng, "efron", "efron", "breslow")}
    if "offset" in terms:  # R's robust score test leaves out an offset.
        options |= {} if exact else pick(rng, {}, {"weights": formula("w")})
    elif not (exact or plain):
        options |= _weights(rng) | pick(rng, {}, {}, {}, {"cluster": formula("id")})
    response = RIGHT if exact else pick(rng, RIGHT, RIGHT, COUNTING)
    return assign("fit", call("coxph", formula(f"{response} ~ {terms}"), D, **options))


def _cox(rng):
    plain = pick(rng, True, False)  # R's sequence of models drops weights and offsets.
    tables = [call("anova", FIT), call("anova", FIT, call("update", FIT, formula("~ . + v")))]
    return [
        _cox_fit(rng, exact=rng.random() < 0.2, plain=plain),
        FIT,
        call("summary", FIT),
        call("confint", FIT),
        call("c", call("AIC", FIT), call("BIC", FIT), _part(FIT, "iter")),
        _part(FIT, "means"),
        *(tables if plain else []),
    ]


def _cox_predictions(rng):
    fit, reference = _cox_fit(rng), pick(rng, "strata", "sample", "zero")
    types = ("lp", "risk", "terms", "expected", "survival")
    # With an offset, R's expected events for new rows contradict those of the fit.
    for_new = types[:3] if "offset" in fit.r else types
    options = pick(rng, {}, {"newdata": NEW}, {"newdata": NEW})
    options |= {"conf_type": pick(rng, "log", "log", "log-log", "plain", "none")}
    return [
        fit,
        assign("new", call("head", call("na.omit", D), pick(rng, 1, 3))),
        *(call("predict", FIT, NEW, type=each, se_fit=True) for each in for_new),
        call("predict", FIT, NEW, reference=reference),
        *(_rounded(call("head", call("predict", FIT, type=each))) for each in types),
        call("head", call("basehaz", FIT, centered=pick(rng, True, False))),
        assign("curves", call("survfit", FIT, **options)),
        *_curve_statements(rng),
    ]


def _cox_checks(rng):
    types = ("martingale", "deviance", "score", "schoenfeld", "dfbeta", "dfbetas", "scaledsch")
    options = {"transform": pick(rng, "km", "km", "rank", "identity", "log")}
    return [
        _cox_fit(rng),
        *(_rounded(call("head", call("residuals", FIT, each))) for each in (*types, "partial")),
        call("concordance", FIT),
        call("concordance", FIT, newdata=call("head", D, 30)),
        assign("test", call("cox.zph", FIT, terms=pick(rng, True, False), **options)),
        TEST,
        call("head", _part(TEST, "y")),
        _part(TEST, "var"),
    ]
