"""Palettes of random sizes, and random colours mixed and faded."""

from tests.harness.literals import assign, call, same

NAMES = ["red", "steelblue", "Dark Green", "gray40", "#12AB9C", "#12AB9C80", "3", "transparent"]


def generate(rng):
    n, some = int(rng.integers(1, 20)), rng.choice(NAMES, 3).tolist()
    opacity = round(rng.uniform(), 2)
    palettes = ["rainbow", *(f"{x}.colors" for x in ("heat", "terrain", "topo", "gray", "cm"))]
    scheme = str(rng.choice(["Set2", "Dark2", "Blues", "RdYlBu", "Spectral"]))
    brewer, faded = (
        call("brewer.pal", int(rng.integers(3, 9)), scheme),
        call("alpha", some, opacity),
    )
    return [
        *(call(name, n) for name in palettes),
        (f"RColorBrewer::{brewer.r}", brewer.python),
        (f"scales::{faded.r}", faded.python),
        call("adjustcolor", some, opacity),
        call("rgb", *rng.uniform(size=(4, 2)).round(2)),
        call("col2rgb", some, alpha=True),
        assign("ramp", call("colorRampPalette", some)),
        same(f"ramp({n})"),
    ]
