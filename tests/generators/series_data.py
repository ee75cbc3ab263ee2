"""What the generators for the models of time series share."""

import re

from rstyle.syntax.names import python_name

_SPELLINGS = {
    " <- ": " = ",
    "TRUE": "True",
    "FALSE": "False",
    "list(": "list_(",
    "$": ".",
    "(sum(": "(sum_(",
}


def seasonal_series(rng):
    """The statements that make `x`, a wandering series of at least three cycles."""
    period, seed = int(rng.choice([2, 4, 7, 12])), int(rng.integers(1e6))
    size = int(rng.integers(3 * period + 14, 9 * period + 40))
    values = (
        f"100 + cumsum(rnorm({size}, 0.3)) + rep_len(rnorm({period}, 0, 4), {size}) + rnorm({size})"
    )
    start = f"c(2001, {rng.integers(1, period + 1)})"
    return [f"set.seed({seed})", f"x <- ts({values}, start={start}, frequency={period})"]


def some_of(rng, *choices):
    """One argument from each list, where "" is none, as the end of a call."""
    return "".join(f", {chosen}" for each in choices if (chosen := rng.choice(each)))


def with_twins(statements):
    """Each statement of R with its Python, which differs only in spelling."""
    for code in statements:
        twin = re.sub(r"[A-Za-z]\w*(\.\w+)+", lambda name: python_name(name[0]), code)
        for in_r, in_python in _SPELLINGS.items():
            twin = twin.replace(in_r, in_python)
        yield code, twin.replace("stats::", "stats_")
