"""grid's lengths, `unit()` and `margin()`, as the plain numbers that plotnine takes."""

import numpy as np

from rstyle.porter.ggplot.arguments import constant, given_to
from rstyle.porter.writing.code import Unportable
from rstyle.syntax import nodes as n

POINTS_PER_INCH, LINE_POINTS, BASE_POINTS = 72.27, 13.2, 11.0
PAGE_POINTS = 7 * POINTS_PER_INCH
_POINTS = {
    "pt": 1, "point": 1, "in": POINTS_PER_INCH, "inch": POINTS_PER_INCH, "inche": POINTS_PER_INCH,
    "cm": POINTS_PER_INCH / 2.54, "mm": POINTS_PER_INCH / 25.4, "line": LINE_POINTS,
    "char": BASE_POINTS, "npc": PAGE_POINTS,
}  # fmt: skip


def is_length(node: n.Node) -> bool:
    return isinstance(node, n.Call) and node.name in ("margin", "unit")


def lengths(node: n.Node, per: float = 1) -> list[float]:
    """In multiples of `per` points. A margin's go from the top, clockwise."""
    if not (isinstance(node, n.Call) and is_length(node)):
        raise Unportable("a length is computed")
    if node.name == "unit":
        given = given_to(node, "x units")
        sizes, unit = constant(given["x"], "unit"), constant(given["units"], "unit")
    else:
        given = given_to(node, "t r b l unit")
        sizes = [constant(given.get(side, n.Number(0.0)), "margin") for side in "trbl"]
        unit = constant(given.get("unit", n.String("pt")), "margin")
    if (points := _POINTS.get(str(unit).removesuffix("s"))) is None:
        raise Unportable(f"plotnine has no lengths in {unit!r}")
    return (np.atleast_1d(sizes) * points / per).round(3).tolist()


def as_number(node: n.Node, per: float = 1) -> n.Node:
    """One length in multiples of `per` points. Anything else stays."""
    return n.Number(max(lengths(node, per))) if is_length(node) else node
