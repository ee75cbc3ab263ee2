"""approx, spline, splinefun, ksmooth and lowess on random points."""

import numpy as np

from tests.generators.smooth_spline import curve_data
from tests.harness.literals import assign, call, same


def generate(rng):
    # With fewer points, lowess weighs residuals that are only rounding.
    points = curve_data(rng, 10, 30)
    x, y, at = same("x"), same("y"), np.round(rng.uniform(-1, 11, 5), 1)
    steps = (
        {"method": "constant", "f": float(rng.choice([0, 0.3, 1]))} if rng.random() < 0.4 else {}
    )
    ties = same(str(rng.choice(["mean", "median"])))
    method = str(rng.choice(["fmm", "natural", "periodic", "hyman", "monoH.FC"]))
    monotone = call("sort", x), call("sort", y)
    through = monotone if method in ("hyman", "monoH.FC") else (x, y)
    kernel = str(rng.choice(["box", "normal"]))
    return [
        assign("x", points[0]),
        assign("y", points[1]),
        call("approx", x, y, at, rule=rng.integers(1, 3, 2), ties=ties, **steps),
        call("spline", x, y, n=5, method=str(rng.choice(["fmm", "natural"]))),
        assign("f", call("splinefun", *through, method=method)),
        call("round", call("f", at + 0.013, deriv=int(rng.integers(3))), 4),
        call("ksmooth", x, y, kernel, bandwidth=round(rng.uniform(0.5, 4), 2), n_points=6),
        call("lowess", x, y, f=round(rng.uniform(0.5, 1), 1), iter=int(rng.integers(3))),
    ]
