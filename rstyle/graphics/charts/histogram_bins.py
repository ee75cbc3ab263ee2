"""A histogram's cells and counts."""

import math
from dataclasses import dataclass, replace

import numpy as np

from rstyle.base.arguments import as_kind, doubles, without_time_class
from rstyle.base.dates.calendar_steps import Step, calendar_breaks
from rstyle.errors import RError, match_arg, warn
from rstyle.format.kinds import Kind
from rstyle.format.rounding import round_significant
from rstyle.graphics.pretty import pretty
from rstyle.objects import Vector
from rstyle.objects.protocol import report
from rstyle.results import Result

_MOST_CELLS = 1_000_000


@dataclass(frozen=True, repr=False, eq=False)
class Histogram(Result):
    """The `counts` and `density` of the cells between `breaks`."""

    breaks: Vector
    counts: Vector
    density: Vector
    mids: Vector
    xname: str
    equidist: bool
    date_kind: Kind | None = None
    components = ("breaks", "counts", "density", "mids", "xname", "equidist")
    r_class = "histogram"


@report.register
def _report(x: Histogram, digits: int | None = None) -> str:
    return report(x.as_list(), digits) + '\nattr(,"class")\n[1] "histogram"'


def histogram(
    x: object, xname: str, breaks: object, include_lowest: bool = True, right: bool = True
) -> Histogram:
    """Count the finite values of `x`. `breaks` is what `hist` takes."""
    values = np.sort(doubles(x))
    values = values[np.isfinite(values)]
    if not len(values):
        raise RError("'x' has no finite values to count")
    edges, given = _edges(values, breaks)
    widths = np.diff(edges)
    counts = _counts(values, edges, include_lowest or not given, right)
    if counts.sum() < len(values):
        raise RError("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
    with np.errstate(all="ignore"):
        heights = counts / (len(values) * widths)
        even = not given or bool(np.ptp(widths) < 1e-7 * np.ptp(edges))
        mids = 0.5 * (edges[1:] + edges[:-1])
    return Histogram(Vector(edges), Vector(counts), Vector(heights), Vector(mids), xname, even)


def date_histogram(
    x: Vector, xname: str, breaks: object, include_lowest: bool, right: bool
) -> Histogram:
    """Count dates or times. `breaks` may also be a step such as "months"."""
    if isinstance(breaks, str) and breaks.lower() not in RULES:
        step = Step.of(breaks, x.kind, "breaks")
        edges = as_kind(calendar_breaks(x, step), "double")
        if right and step.unit in ("months", "quarters", "years"):
            edges -= 1  # So that the first of a month counts in that month.
        elif right and len(edges) > 2 and edges[-2] == np.nanmax(as_kind(x, "double")):
            edges = edges[:-1]
        breaks = edges
    cells = histogram(
        without_time_class(x), xname, without_time_class(breaks), include_lowest, right
    )
    return replace(cells, date_kind=x.kind)


def _edges(x: np.ndarray, breaks: object) -> tuple[np.ndarray, bool]:
    """The cells' edges, and whether the user chose them."""
    if isinstance(breaks, str):
        breaks = RULES[match_arg(breaks.lower(), list(RULES), "breaks")](x)
    asked = doubles(breaks(Vector(x)) if callable(breaks) else breaks, "breaks")
    if len(asked) > 1 and not np.isnan(asked).any():
        return np.sort(asked), True
    if len(asked) != 1 or not 1 <= asked[0] < np.inf:
        raise RError("invalid number of 'breaks': give a number of cells, their edges, or a rule")
    if asked[0] > _MOST_CELLS:
        warn(f"'breaks = {asked[0]:g}' is too large and set to 1e6")
    return pretty(x[[0, -1]], min(asked[0], _MOST_CELLS), min_n=1).values, False


def _counts(x: np.ndarray, edges: np.ndarray, include_lowest: bool, right: bool) -> np.ndarray:
    """Edges are nudged outwards, so that rounding does not move a value that lies on one."""
    widths = np.diff(edges[np.isfinite(edges)])
    if len(edges) <= 3:
        scale = x[-1] - x[0]
    else:
        scale = np.median(widths) if len(edges) > 5 else min(widths[widths > 0], default=0)
    nudges = np.full(len(edges), 1e-7 * scale * (1 if right else -1))
    ends = np.searchsorted(x, edges + nudges, side="right" if right else "left")
    if include_lowest:
        outer = 0 if right else -1
        ends[outer] = np.searchsorted(x, edges[outer] - nudges[0], "left" if right else "right")
    return np.diff(ends)


def _sturges(x: np.ndarray) -> int:
    return math.ceil(math.log2(len(x)) + 1)


def _scott(x: np.ndarray) -> int:
    return _cells(x, 3.5 * x.std(ddof=1)) if x[-1] > x[0] else 1


def _freedman_diaconis(x: np.ndarray) -> int:
    """Where the quartiles meet, ever more extreme quantiles stand in for them."""
    rounded = round_significant(x, 5)
    for tail in 0.5 ** np.arange(2, 10):
        low, high = np.quantile(rounded, [tail, 1 - tail])
        if high > low:
            return _cells(x, (high - low) / (1 - 2 * tail))
    return _scott(x)


def _cells(x: np.ndarray, spread: float) -> int:
    return max(1, math.ceil((x[-1] - x[0]) / (spread * len(x) ** (-1 / 3))))


RULES = {
    "sturges": _sturges,
    "scott": _scott,
    "fd": _freedman_diaconis,
    "freedman-diaconis": _freedman_diaconis,
}
