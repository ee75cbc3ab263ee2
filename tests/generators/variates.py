"""Draws from every distribution, with parameters on each side of each change of method."""

import numpy as np

from tests.harness.literals import call, same

SHAPES = [0.05, 0.5, 1, 1.5, 3.6, 3.8, 13, 14, 250]
PROBS = [0.001, 0.2, 0.5, 0.77, 0.999]
PLACES = [-3, 0, 12.5]
SCALES = [0.25, 1, 40]

PARAMETERS = {
    "runif": {"min": [-3, 0, 1], "max": [1, 12.5]},
    "rnorm": {"mean": PLACES, "sd": [0, *SCALES]},
    "rlnorm": {"meanlog": PLACES, "sdlog": [0, 0.25, 1]},
    "rlogis": {"location": PLACES, "scale": [0, *SCALES]},
    "rcauchy": {"location": PLACES, "scale": [0, *SCALES]},
    "rexp": {"rate": [np.inf, *SCALES]},
    "rgamma": {"shape": [0, *SHAPES], "rate": SCALES},
    "rweibull": {"shape": SHAPES[1:], "scale": SCALES},
    "rchisq": {"df": [0, *SHAPES]},
    "rt": {"df": [*SHAPES[1:], np.inf]},
    "rf": {"df1": [*SHAPES[1:], np.inf], "df2": [*SHAPES[1:], np.inf]},
    "rbeta": {"shape1": [0, *SHAPES], "shape2": [0, *SHAPES]},
    "rbinom": {"size": [0, 1, 7, 59, 60, 200, 5000, 10**7], "prob": [0, *PROBS, 1]},
    "rpois": {"lambda": [0, 0.3, 9.9, 10, 14.5, 80, 10**6]},
    "rgeom": {"prob": [*PROBS, 1]},
    "rnbinom": {"size": SHAPES, "prob": [*PROBS, 1]},
}
NONCENTRAL = {
    "rchisq": {"df": SHAPES},
    "rt": {"df": SHAPES[1:]},
    "rf": {"df1": SHAPES[1:], "df2": SHAPES[1:]},
    "rbeta": {"shape1": SHAPES[1:], "shape2": SHAPES[1:]},
}
FORMS = [
    *PARAMETERS.items(),
    *((name, parameters | {"ncp": [0, 2, 50]}) for name, parameters in NONCENTRAL.items()),
    ("rgamma", {"shape": SHAPES, "scale": SCALES}),
    ("rnbinom", {"size": SHAPES, "mu": [0, *SCALES]}),
]


def generate(rng):
    name, choices = FORMS[rng.integers(len(FORMS))]
    parameters = {key: rng.choice(values, rng.choice([1, 1, 2])) for key, values in choices.items()}
    return [
        call("set.seed", int(rng.integers(-(2**31) + 1, 2**31))),
        call(name, 4, **parameters),
        call("sum", call("log1p", call("abs", call(name, 300, **parameters)))),
        same("runif(1)"),
    ]
