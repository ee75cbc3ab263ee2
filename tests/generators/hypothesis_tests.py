"""Each classical test on random data, with random arguments."""

import numpy as np
import pandas as pd

from tests.harness.literals import Twin, assign, call, same

X, Y = same("x"), same("y")


def generate(rng):
    tests = [_t, _wilcox, _wilcox, _cor, _chisq, _fisher, _prop, _binom, _shapiro, _adjust]
    return tests[rng.integers(len(tests))](rng)


def _flag(rng, chance=0.5):
    return bool(rng.random() < chance)


def _sides(rng):
    return {
        "alternative": rng.choice(["two.sided", "two.sided", "less", "greater"]),
        "conf_level": rng.choice([0.95, 0.95, 0.9, 0.99, 0.5]),
    }


def _size(rng):
    return int(rng.choice([rng.integers(3, 11), rng.integers(10, 50), rng.integers(50, 90)]))


def _sample(rng, size, decimals):
    values = rng.normal(rng.uniform(-1, 1), rng.uniform(1, 3), size).round(decimals)
    if size > 5 and _flag(rng, 0.2):
        values[rng.integers(size)] = np.nan
    return values


def _location_test(rng, name, **options):
    decimals, size = rng.choice([0, 1, 5, 5]), _size(rng)
    options |= _sides(rng) | {"mu": rng.choice([0, 0, 0.5, -1])}
    design = rng.choice(["one", "two", "paired", "formula"])
    x = _sample(rng, size, decimals)
    if design == "formula":
        groups = rng.permutation(np.resize(["b", "a"], size + 3))
        frame = pd.DataFrame({"v": _sample(rng, size + 3, decimals), "g": groups})
        return [assign("d", frame), call(name, Twin("v ~ g", '"v ~ g"'), same("d"), **options)]
    if design == "one":
        return [assign("x", x), call(name, X, **options)]
    y = _sample(rng, size if design == "paired" else _size(rng), decimals)
    return [assign("x", x), assign("y", y), call(name, X, Y, paired=design == "paired", **options)]


def _t(rng):
    return _location_test(rng, "t.test", var_equal=_flag(rng))


def _wilcox(rng):
    exact = rng.choice([None, None, True, False])
    return _location_test(rng, "wilcox.test", exact=exact, correct=_flag(rng), conf_int=_flag(rng))


def _cor(rng):
    size, decimals = _size(rng), rng.choice([0, 5, 5])
    x = _sample(rng, size, decimals)
    y = (rng.uniform(-0.5, 0.5) * x + _sample(rng, size, 5)).round(decimals)
    method = rng.choice(["pearson", "kendall", "spearman"])
    options = {"exact": rng.choice([None, None, True, False]), "continuity": _flag(rng)}
    test = call("cor.test", X, Y, method=method, **options, **_sides(rng))
    return [assign("x", x), assign("y", y), test]


def _table(rng, shape, mean):
    return rng.poisson(mean * rng.uniform(0.5, 1.5, shape)).astype(float) + np.eye(*shape)


def _chisq(rng):
    options = {"correct": _flag(rng, 0.7), "simulate_p_value": _flag(rng, 0.3), "B": 199}
    if _flag(rng, 0.3):
        x = rng.poisson(rng.choice([3, 30]), rng.integers(2, 7)) + 1.0
        options |= {"p": rng.integers(1, 6, len(x)) * 1.0, "rescale_p": True} if _flag(rng) else {}
    else:
        x = _table(rng, rng.choice([2, 2, 3, 5], 2), rng.choice([1, 4, 40]))
    parts = [Twin(f"h${name}", f"h.{name}") for name in ("expected", "stdres")]
    test = call("chisq.test", X, **options)
    return [
        assign("x", x),
        assign("h", test),
        same("h"),
        parts[0],
        _rounded(parts[1]),
        _next_draw(),
    ]


def _fisher(rng):
    if _flag(rng):
        x = _table(rng, (2, 2), rng.choice([1, 5, 300]))
        options = {"or": rng.choice([1, 1, 0.5, 3]), "conf_int": _flag(rng, 0.9), **_sides(rng)}
    else:
        x = _table(
            rng, rng.permutation([rng.integers(2, 4), rng.integers(3, 6)]), rng.choice([1, 3])
        )
        options = {"simulate_p_value": _flag(rng, 0.3), "B": 199}
    return [assign("x", x), call("fisher.test", X, **options), _next_draw()]


def _prop(rng):
    trials = rng.integers(5, rng.choice([20, 500]), rng.integers(1, 4))
    options = {"correct": _flag(rng, 0.7), **_sides(rng)}
    if _flag(rng, 0.4):
        options["p"] = rng.uniform(0.1, 0.9, len(trials)).round(2)
    successes = rng.binomial(trials, rng.uniform(0, 1))
    test = call("prop.test", X, same("n"), **options)
    return [assign("x", successes), assign("n", trials), test]


def _binom(rng):
    trials, p = (
        int(rng.integers(1, rng.choice([12, 200, 50000]))),
        rng.choice([0.5, 0.25, 0.9, 0.03]),
    )
    successes = int(rng.binomial(trials, p * rng.uniform(0.9, 1.1)))
    return [call("binom.test", successes, trials, p, **_sides(rng))]


def _shapiro(rng):
    x = np.exp(_sample(rng, _size(rng), 3) * rng.uniform(0.02, 0.4)).round(4)
    return [assign("x", x), call("shapiro.test", X)]


def _adjust(rng):
    p = (rng.random(rng.integers(1, 12)) ** 3).round(3)
    p[rng.random(len(p)) < 0.1] = np.nan
    method = rng.choice(["holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "none"])
    options = {"n": len(p) + int(rng.integers(5))} if _flag(rng, 0.3) else {}
    return [assign("x", p), call("p.adjust", X, method, **options)]


def _rounded(value):
    return Twin(f"round({value.r}, 6) + 0", f"round({value.python}, 6) + 0")


def _next_draw():
    return same("runif(2)")
