"""The limits, ticks and regions of random plots."""

import numpy as np

from tests.generators.plot_numbers import sample
from tests.harness.literals import assign, call, same


def generate(rng):
    n = int(rng.integers(2, 8))
    x, y, m = same("x"), same("y"), same("m")
    usr, ticks = call("par", "usr"), [call("axTicks", side) for side in (1, 2)]
    grid = rng.integers(1, 3, 2).tolist()
    horizontal, beside = (bool(flag) for flag in rng.integers(2, size=2))
    view = {"theta": int(rng.integers(-180, 180)), "phi": int(rng.integers(60)), "expand": 0.5}
    return [
        call("pdf", None),
        assign("old", call("par", mfrow=grid, mar=rng.integers(1, 5, 4).tolist())),
        assign("x", sample(rng, n)),
        assign("y", np.round(10 ** rng.uniform(-1, rng.choice([0.3, 1, 3, 9]), n), 2)),
        call("plot", x, y, xaxs=str(rng.choice(["r", "i"]))),
        usr,
        *ticks,
        call("par", "pin"),
        call("plot", y, x, log="x"),
        usr,
        # R also lists the ticks of the first decade that lie off the axis.
        ('Filter(function(at) at >= 10^par("usr")[1], axTicks(1))', "axTicks(1)"),
        call("plot", x, y, asp=2),
        call("signif", usr, 5),
        assign("h", call("hist", y)),
        usr,
        assign("b", call("boxplot", x, y, horizontal=horizontal)),
        usr,
        assign("m", rng.permutation(12).reshape(3, 4) + 1.0),
        assign("b", call("barplot", m, beside=beside, horiz=horizontal)),
        same("b"),
        usr,
        assign("v", call("persp", m, **view)),
        ("round(v, 6)", "round(v, 6)"),
        ("closed <- dev.off()", "closed = dev_off()"),
    ]
