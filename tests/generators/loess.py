"""loess on random curves and surfaces: summaries, predictions, standard errors and anova."""

import numpy as np
import pandas as pd

from tests.generators.smooth_spline import curve_data
from tests.harness.literals import Twin, assign, call, same


def formula(text):
    return Twin(text, f'"{text}"')


def generate(rng):
    x, y = curve_data(rng, 50, 140)
    z = np.round(rng.normal(size=len(x)), 2)
    frame = pd.DataFrame(
        {"x": x, "z": z, "y": np.round(y + z**2, 3), "w": rng.integers(1, 4, len(x))}
    )
    is_surface = rng.random() < 0.4
    options = {"span": round(rng.uniform(0.4, 1), 2), "degree": int(rng.integers(1, 3))}
    for chance, name, value in [
        (0.25, "family", "symmetric"),
        (0.25, "weights", formula("w")),
        (0.2, "surface", "direct"),
        (0.1, "statistics", "exact"),
        (0.1, "cell", 0.1),
        (0.2 * is_surface, "normalize", False),
        (0.2 * is_surface, "parametric", "z"),
        (0.2 * is_surface * (options["degree"] == 2), "drop_square", "z"),
    ]:
        if rng.random() < chance:
            options[name] = value
    model, fit = formula("y ~ x + z" if is_surface else "y ~ x"), same("fit")
    new = pd.DataFrame({"x": [-1, 2.5, 5, 7.25], "z": [0, 0.3, -0.5, 0.1]})
    return [
        assign("d", frame),
        assign("fit", call("loess", model, same("d"), **options)),
        call("summary", fit),
        call("predict", fit, new, se=True),
        call("head", call("residuals", fit)),
        call("anova", call("loess", model, same("d"), span=1, degree=1), fit),
    ]
