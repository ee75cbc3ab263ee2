"""Tests of several groups, of variances and of whole distributions, and power, on random data."""

import numpy as np
import pandas as pd

from tests.harness.literals import Twin, assign, call, same

X, Y, D = same("x"), same("y"), same("d")
FORMULA, SIDES = Twin("v ~ g", '"v ~ g"'), ["two.sided", "less", "greater"]


def generate(rng):
    tests = [_several, _pairwise, _var, _ks, _ks, _mcnemar, _power]
    return tests[rng.integers(len(tests))](rng)


def _flag(rng, chance=0.5):
    return bool(rng.random() < chance)


def _sample(rng, size, gaps=True):
    values = rng.normal(rng.uniform(-1, 1), rng.uniform(1, 3), size).round(rng.choice([0, 1, 6]))
    if gaps and size > 9 and _flag(rng, 0.3):
        values[rng.integers(size)] = np.nan
    return values


def _groups(rng):
    levels = list("cabde")[: rng.integers(2, 6)]
    groups = rng.permutation(np.repeat(levels, rng.integers(5, 12)))
    shifts = rng.choice([0, 0.3, 3]) * np.unique(groups, return_inverse=True)[1]
    return pd.DataFrame({"v": _sample(rng, len(groups)) + shifts, "g": groups})


def _several(rng):
    name, frame = rng.choice(["kruskal.test", "bartlett.test"]), _groups(rng)
    if _flag(rng):
        return [assign("d", frame), call(name, FORMULA, D)]
    return [assign("x", frame.v.to_numpy()), assign("y", frame.g.to_numpy(str)), call(name, X, Y)]


def _pairwise(rng):
    frame = _groups(rng)
    options = [{}, {"pool_sd": False}, {"paired": True}][rng.integers(3)] | {
        "p_adjust_method": rng.choice(["holm", "bonferroni", "BH", "none"]),
        "alternative": rng.choice(SIDES),
    }
    data = [assign("x", frame.v.to_numpy()), assign("y", frame.g.to_numpy(str))]
    return [*data, call("pairwise.t.test", X, Y, **options)]


def _two_samples(rng, most):
    return [assign(name, _sample(rng, rng.integers(4, most))) for name in "xy"]


def _var(rng):
    options = {"alternative": rng.choice(SIDES), "conf_level": rng.choice([0.95, 0.8])}
    return [*_two_samples(rng, 40), call("var.test", X, Y, ratio=rng.choice([1, 2.5]), **options)]


def _ks(rng):
    options = [{}, {}, {"exact": False}][rng.integers(3)] | {"alternative": rng.choice(SIDES)}
    data = _two_samples(rng, rng.choice([20, 130]))
    if _flag(rng, 0.4):
        return [data[0], call("ks.test", X, "pnorm", 0.2, sd=2, **options)]
    if _flag(rng, 0.3):
        options |= {"exact": False, "simulate_p_value": True, "B": 99}
    return [*data, call("set.seed", 1), call("ks.test", X, Y, **options), call("runif", 1)]


def _mcnemar(rng):
    size = rng.integers(2, 5)
    counts = rng.integers(1, 12, (size, size)).astype(float)
    return [assign("x", counts), call("mcnemar.test", X, correct=_flag(rng))]


def _power(rng):
    design = {
        "n": rng.integers(8, 60),
        "delta": round(rng.uniform(0.3, 1), 2),
        "sd": round(rng.uniform(1, 2), 1),
        "sig_level": rng.choice([0.05, 0.01]),
        "power": rng.choice([0.8, 0.9]),
    }
    design[rng.choice(["n", "n", "delta", "sd", "power"])] = None
    options = {
        "type": rng.choice(["two.sample", "one.sample", "paired"]),
        "alternative": rng.choice(["two.sided", "one.sided"]),
    }
    return [call("power.t.test", **design, **options, strict=_flag(rng))]
