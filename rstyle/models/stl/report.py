"""The printout and the summary of `stl`."""

import numpy as np

from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.generics import summary
from rstyle.models.stl.stl import PARTS, StlFit
from rstyle.objects import Matrix, report


class StlSummary(StlFit):
    """A decomposition, to be printed in brief."""


@summary.register
def _summary(object: StlFit) -> StlSummary:
    return StlSummary(**vars(object))


@report.register
def _report(x: StlFit, digits: int | None = None) -> str:
    return f" Call:\n {x.call}\n\nComponents\n{report(x.time_series, digits)}"


@report.register
def _summary_report(fit: StlSummary, digits: int | None = None) -> str:
    is_even = (fit.weights.values == 1).all()
    weights = " all == 1" if is_even else f"\n{report(summary(fit.weights), digits)}"
    smoothers = [
        f" $ {name:5}: Named {kind} [1:3] {' '.join(f'{each:g}' for each in fit[name].values)}"
        for name, kind in (("win", "num"), ("deg", "int"), ("jump", "num"))
    ]
    lines = [
        f" Call:\n {fit.call}\n\n Time.series components:",
        report(summary(fit.time_series.untimed()), digits),
        f" IQR:\n{report(_spreads(fit.time_series), quote=False)}",
        f"\n Weights:{weights}\n\n Other components: List of 5",
        *smoothers,
        f" $ inner: int {fit.inner}\n $ outer: int {fit.outer}",
    ]
    return "\n".join(lines)


def _spreads(parts: Matrix) -> Matrix:
    """The interquartile range of each part and of the data, and each as a share of the data's."""
    lower, upper = np.quantile(np.c_[parts.values, parts.values.sum(axis=1)], [0.25, 0.75], axis=0)
    ranges = upper - lower
    rows = [format_numbers(ranges, 4), format_numbers(round_decimals(100 * ranges / ranges[-1], 1))]
    names = [*(f"STL.{name}" for name in PARTS), "data"]
    return Matrix(np.array(rows, dtype=object), "character", [["", "   %"], names])
