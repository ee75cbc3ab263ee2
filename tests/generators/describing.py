"""`str` and `summary` of random vectors and frames."""

from tests.generators.printing import column, frame
from tests.harness.literals import assign, call, same


def generate(rng):
    return [
        assign("x", column(rng, rng.integers(1, 30))),
        assign("d", frame(rng, rng.integers(1, 30), rng.integers(1, 7))),
        *(call(function, same(name)) for function in ("str", "summary") for name in "xd"),
        call("tail", same("d"), rng.integers(-3, 4)),
    ]
