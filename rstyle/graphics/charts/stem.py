"""Tukey's stem-and-leaf plot, which is printed."""

import math
from collections.abc import Iterator

import numpy as np

from rstyle.base.arguments import count, doubles, number
from rstyle.errors import RError
from rstyle.typing import NumberLike, VectorLike

_MOST_SCALE = 100_000
_MARGIN = 12  # R shows so many fewer leaves than `width`, but counts only those beyond it.


def stem(
    x: VectorLike, scale: NumberLike = 1, width: NumberLike = 80, atom: NumberLike = 1e-8
) -> None:
    """Print each value's last digit beside its leading digits.

    Parameters
    ----------
    x : vector
        The sample.
    scale : float
        2 makes the plot about twice as long.
    width : int
        The most characters on a line.
    atom : float
        A tolerance that is added to the range.

    Examples
    --------
    >>> stem(c(11, 12, 25, 31, 33, 38))
    <BLANKLINE>
      The decimal point is 1 digit(s) to the right of the |
    <BLANKLINE>
      1 | 12
      2 | 5
      3 | 138
    <BLANKLINE>
    """
    values, stretch = np.sort(doubles(x)), number(scale, "scale")
    values = values[np.isfinite(values)]
    if not len(values):
        raise RError("no finite and non-missing values")
    if not 0 < stretch <= _MOST_SCALE:
        raise RError(f"'scale' must be positive, and at most {_MOST_SCALE}")
    span = number(atom, "atom") + (np.ptp(values) or abs(values[0])) / stretch
    if not 0 < span < math.inf:
        raise RError("the range of 'x', plus 'atom', must be positive and finite")
    power = 1 - math.floor(math.log10(span))
    step = _units_per_line(span * 10.0**power, len(values)) if np.ptp(values) else 10
    if step < 5:  # The leaves then show one more digit.
        step, power = 10 * step, power + 1
    place = f"{abs(1 - power)} digit(s) to the {'right' if power < 1 else 'left'} of"
    print(f"\n  The decimal point is {'at' if power == 1 else place} the |\n")
    print(*_lines(values * 10.0**power, step, count(width, "width")), "", sep="\n")


def _units_per_line(span: float, size: int) -> int:
    """For a span of 10 to 100 units. A larger sample gets more lines."""
    steps = ((5, 2, 1), (10, 5, 2), (20, 10, 5))[min(2, int(span / 25))]
    return steps[(size > 25) + (size > 100)]


def _lines(scaled: np.ndarray, step: int, width: int) -> Iterator[str]:
    """`scaled` is sorted, and in units of a leaf."""
    first, last = (math.floor(end / step) * step for end in scaled[[0, -1]])
    lowest = first - step * (math.floor(scaled[0]) == first)
    digits = max(len(str(-lowest)) if first < 0 else 0, len(str(last)) - 1 if last > 0 else 0)
    leaves = np.trunc(np.abs(scaled) + 0.5)
    # Each value's line counts away from zero, where -0 and 0 have a line each.
    rows = np.where(scaled < 0, -1 - leaves // step, leaves // step)
    for row in range(min(int(rows[0]), first // step), int(rows[-1]) + 1):
        own = leaves[rows.searchsorted(row) : rows.searchsorted(row, "right")]
        label = f"-{(-1 - row) * step // 10}" if row < 0 else str(row * step // 10)
        shown = "".join(str(int(leaf % 10)) for leaf in own[: max(0, width - _MARGIN)])
        yield f"  {label:>{digits}} | {shown}" + f"+{len(own) - width}" * (len(own) > width)
