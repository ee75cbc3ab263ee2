"""Random lm and glm fits: scales from 1e-6 to 1e9, NAs, weights, collinearity and every family."""

import numpy as np
import pandas as pd

from tests.harness.literals import Twin, assign, call, same

LINKS = {
    "gaussian": ["identity", "log", "inverse"],
    "binomial": ["logit", "probit", "cauchit", "cloglog"],
    "poisson": ["log", "sqrt", "identity"],
    "Gamma": ["inverse", "log", "identity"],
    "inverse.gaussian": ["1/mu^2", "log", "inverse", "identity"],
    "quasibinomial": ["logit", "probit"],
    "quasipoisson": ["log", "sqrt"],
}
RIGHT_SIDES = [
    "a",
    "a + b",
    "a + b + g",
    "a * g",
    "a * b",
    "g * h",
    "0 + g + a",
    "a + b + both + h",
    "poly(u, 2) + g",
    "h + a + offset(u / 50)",
]


def generate(rng):
    return [*random_fit(rng), same("fit"), call("summary", same("fit"))]


def code(text):
    """A formula or an expression: bare in R, and a string in Python."""
    return Twin(text, f'"{text}"')


def random_fit(rng, families=(None,) * 5 + tuple(LINKS), scales=(-6, 9), most_rows=70):
    """Statements that make the frame `d`, and `fit` from it."""
    family = families[rng.integers(len(families))]
    rows = int(rng.integers(40, most_rows + 1))
    frame, signal = _predictors(rng, rows, scales)
    response = _add_response(rng, frame, signal, family, scales)
    options = {}
    if response == "I(y / n)":
        options["weights"] = code("n")
    elif rng.random() < 0.3:
        frame["w"] = rng.integers(0 if rng.random() < 0.3 else 1, 6, rows).astype(float)
        options["weights"] = code("w")
    if rng.random() < 0.3:
        frame.loc[rng.choice(rows, 3), "a"] = np.nan
        if rng.random() < 0.4:
            options["na_action"] = Twin("na.exclude", "na_exclude")
    right = str(rng.choice(RIGHT_SIDES))
    if family is not None:
        link = str(rng.choice(LINKS[family]))
        options["family"] = call(family, link)
        if link in ("inverse", "1/mu^2", "identity"):
            right = right.replace(" + offset(u / 50)", "")
    formula = code(f"{response} ~ {right}")
    fit = call("lm" if family is None else "glm", formula, data=same("d"), **options)
    statements = [assign("d", frame)]
    if "both" in right:
        statements.append(Twin("d$both <- 3 * d$a", 'd["both"] = 3 * d.a'))
    return [*statements, assign("fit", fit)]


def _predictors(rng, rows, scales):
    a, b, u = rng.normal(size=(3, rows)).round(2)
    g, h = rng.permutation(rows) % 3, rng.permutation(rows) % 2
    frame = pd.DataFrame(
        {
            "a": _scaled(rng, a + rng.choice([0, 3]), scales),
            "b": _scaled(rng, b, scales),
            "u": u,
            "g": np.array(["low", "mid", "high"])[g],
            "h": h == 1,
        }
    )
    return frame, rng.uniform(-0.5, 0.5, 4) @ [a, b, g - 1, h]


def _scaled(rng, values, scales):
    exponent = rng.integers(scales[0], scales[1] + 1)
    return np.array([float(f"{value:.3f}e{exponent}") for value in values])


def _add_response(rng, frame, signal, family, scales):
    """Put `y` in the frame, and give the left side of the formula."""
    rows = len(frame)
    if family is None:
        frame["y"] = _scaled(rng, signal * rng.choice([0.2, 2, 50]) + rng.normal(size=rows), scales)
    elif family.endswith("binomial"):
        form = str(rng.choice(["y", "I(y > 0)", "factor(y)", "cbind(y, n - y)", "I(y / n)"]))
        frame["n"] = rng.integers(1, 12, rows) if "n" in form[5:] else 1
        frame["y"] = rng.binomial(frame.n, 1 / (1 + np.exp(-signal)))
        return form
    elif family.endswith("poisson"):
        frame["y"] = rng.poisson(12 * np.exp(signal / 3))
    else:
        frame["y"] = rng.gamma(30, np.exp(signal / 5) / 6).round(3)
    return "y"
