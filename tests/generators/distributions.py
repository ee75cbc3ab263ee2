"""The d, p and q functions, in both tails, on both scales and at the edges of the support."""

import numpy as np

from tests.harness.literals import call

SHAPES = [0.5, 1, 2, 7.5, 40, 3000]
PROBS = [0.001, 0.23, 0.6, 0.97]
PLACES = [-3, 0, 5.5]
SCALES = [0.3, 1, 40]
POINTS = [-np.inf, -40, -1.3, 0, 1e-5, 0.31, 0.9, 1, 2.7, 11, 55, 2900, np.inf, np.nan]
COUNTS = [-1, 0, 1, 2, 5, 11, 55, 2900, np.inf, np.nan]
LEVELS = [0, 1e-12, 0.013, 0.31, 0.52, 0.975, 1 - 1e-6, 1, np.nan]

CONTINUOUS = [
    ("norm", {"mean": PLACES, "sd": [0, *SCALES]}),
    ("lnorm", {"meanlog": PLACES, "sdlog": [0.5, 1, 4]}),
    ("logis", {"location": PLACES, "scale": SCALES}),
    ("cauchy", {"location": PLACES, "scale": SCALES}),
    ("unif", {"min": [-3, 0], "max": [1, 12.5]}),
    ("exp", {"rate": SCALES}),
    ("weibull", {"shape": SHAPES[:4], "scale": SCALES}),
    ("gamma", {"shape": SHAPES, "rate": SCALES}),
    ("gamma", {"shape": SHAPES, "scale": SCALES}),
    ("chisq", {"df": SHAPES}),
    ("t", {"df": [*SHAPES[1:], np.inf]}),
    ("f", {"df1": SHAPES[1:5], "df2": [*SHAPES[1:5], np.inf]}),
    ("beta", {"shape1": SHAPES[:5], "shape2": SHAPES[:5]}),
]
DISCRETE = [
    ("binom", {"size": [0, 1, 11, 60, 5000], "prob": [0, *PROBS, 1]}),
    ("pois", {"lambda": [0, *SHAPES]}),
    ("geom", {"prob": [*PROBS, 1]}),
    ("nbinom", {"size": SHAPES[:5], "prob": [*PROBS, 1]}),
    ("nbinom", {"size": SHAPES, "mu": SCALES}),
    ("hyper", {"m": [5, 60], "n": [7, 90], "k": [0, 3, 12]}),
]


def generate(rng):
    name, choices = (CONTINUOUS + DISCRETE)[rng.integers(len(CONTINUOUS) + len(DISCRETE))]
    parameters = {key: rng.choice(values, rng.choice([1, 1, 2])) for key, values in choices.items()}
    x = rng.choice(COUNTS if name in dict(DISCRETE) else POINTS[: -2 if name == "f" else None], 4)
    # At the extremes R's qf loses digits, and its qhyper and df warn for no reason.
    p = rng.choice(LEVELS[2:-3] if name in ("f", "hyper") else LEVELS, 4)
    lower, log = bool(rng.integers(2)), bool(rng.integers(2))
    level = call("log", p) if log else p
    return [
        call(f"d{name}", x, **parameters, log=log),
        call(f"p{name}", x, **parameters, lower_tail=lower, log_p=log),
        call(f"q{name}", level, **parameters, lower_tail=lower, log_p=log),
    ]
