"""Kernel density estimates."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from rstyle.base.arguments import allowed_length, count, doubles, number
from rstyle.errors import RError, match_arg, warn
from rstyle.format.numbers import format_number
from rstyle.generics import summary
from rstyle.numerics.smoothers.binning import binned
from rstyle.numerics.typing import Numbers
from rstyle.objects import Frame, Vector
from rstyle.objects.protocol import report
from rstyle.results import Result
from rstyle.smoothing.bandwidths import RULES
from rstyle.syntax.caller import call_site
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import NumberLike, VectorLike

# Each kernel's density on [-1, 1], and its variance there.
_BOUNDED: dict[str, tuple[Callable[[np.ndarray], Numbers], float]] = {
    "epanechnikov": (lambda u: 3 / 4 * (1 - u**2), 1 / 5),
    "rectangular": (lambda u: 1 / 2, 1 / 3),
    "triangular": (lambda u: 1 - np.abs(u), 1 / 6),
    "biweight": (lambda u: 15 / 16 * (1 - u**2) ** 2, 1 / 7),
    "cosine": (lambda u: (1 + np.cos(np.pi * u)) / 2, 1 / 3 - 2 / np.pi**2),
    "optcosine": (lambda u: np.pi / 4 * np.cos(np.pi * u / 2), 1 - 8 / np.pi**2),
}
_GRID_MARGIN = 4  # Bandwidths by which the grid of bins overhangs the estimate.


@dataclass(frozen=True, repr=False, eq=False)
class Density(Result):
    """A density `y` at the points `x`, estimated with bandwidth `bw` from `n` values."""

    x: Vector
    y: Vector
    bw: float
    n: int
    old_coords: bool
    call: ModelCall
    data_name: str
    has_na: bool
    r_class = "density"


@report.register
def _report(x: Density, digits: int | None = None) -> str:
    bandwidth = format_number(x.bw, 4 if digits is None else digits)
    heading = f"Data: {x.data_name} ({x.n} obs.);\tBandwidth 'bw' = {bandwidth}"
    table = report(summary(Frame.of({"x": x.x, "y": x.y})))
    return f"\nCall:\n\t{x.call}\n\n{heading}\n\n{table}"


def density(
    x: VectorLike,
    bw: NumberLike | str | None = None,
    adjust: NumberLike = 1,
    kernel: str = "gaussian",
    weights: VectorLike | None = None,
    window: str | None = None,
    *,
    width: NumberLike | str | None = None,
    n: NumberLike = 512,
    from_: NumberLike | None = None,
    to: NumberLike | None = None,
    cut: NumberLike = 3,
    old_coords: bool = False,
    na_rm: bool = False,
) -> Density:
    """A kernel estimate of the density of `x`. `bw` is the kernel's standard deviation, or a rule.

    The usual rule is "nrd0". S's `width` is the whole span of the kernel, in place of `bw`.
    `old_coords` gives the slightly larger values of R before 4.4.

    Parameters
    ----------
    x : vector
        The sample.
    bw : float or str
        The bandwidth, or a rule: "nrd0", "nrd", "ucv", "bcv" or "SJ".
    adjust : float
        A factor for it.
    kernel, window : str
        "gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine" or
        "optcosine". `window` is S's name for it.
    weights : vector
        The values' weights, which should sum to 1.
    width : float or str
        The kernel's whole span, in place of `bw`.
    n, from_, to
        The number of points and their range.
    cut : float
        How many bandwidths beyond the sample the range reaches by default.
    old_coords, na_rm : bool
        Whether to follow R before 4.4, and whether to leave out NA.

    Returns
    -------
    Density
        The estimate `y` at each `x`, and `bw`.

    Examples
    --------
    >>> round(density(data("cars").speed).bw, 3)
    2.15
    """
    call = model_call(
        density,
        x=x,
        bw=bw,
        adjust=adjust,
        kernel=kernel,
        weights=weights,
        window=window,
        width=width,
        n=n,
        from_=from_,
        to=to,
        cut=cut,
        old_coords=old_coords,
        na_rm=na_rm,
    )
    values, masses = _weighted_sample(doubles(x), weights, na_rm)
    finite = np.isfinite(values)
    sample = values[finite]
    if not len(sample):
        raise RError("'x' has no finite values")
    shape = match_arg(window or kernel, ["gaussian", *_BOUNDED], "kernel")
    if bw is None:
        bw = _from_width(width, shape)
    if isinstance(bw, str):
        if weights is not None and np.ptp(masses) > 0:
            warn("Selecting bandwidth *not* using 'weights'")
        bw = RULES[match_arg(bw.lower(), list(RULES), "bw")](sample)
    width = number(bw, "bw") * number(adjust, "adjust")
    if width <= 0:
        raise RError("'bw' is not positive")
    reach = number(cut, "cut") * width
    low = sample.min() - reach if from_ is None else number(from_, "from_")
    high = sample.max() + reach if to is None else number(to, "to")
    if low > high:
        raise RError("'from_' must not exceed 'to'")
    at = np.linspace(low, high, allowed_length(count(n, "n", least=1)))
    bins = 2 ** math.ceil(math.log2(max(len(at), 512)))
    grid = np.linspace(low - _GRID_MARGIN * width, high + _GRID_MARGIN * width, bins)
    step = np.ptp(grid) / (bins - (0.5 if old_coords else 1))
    smooth = _smoothed(binned(sample, masses[finite], grid), step, shape, width)
    call, name = replace(call, function="density.default"), call_site(density).label("x", x) or "x"
    return Density(
        Vector(at),
        Vector(np.interp(at, grid, smooth)),
        width,
        len(values),
        old_coords,
        call,
        name,
        False,
    )


def _from_width(width: NumberLike | str | None, kernel: str) -> float | str:
    if width is None or isinstance(width, str):
        return width or "nrd0"
    # The normal kernel counts as ending two standard deviations out.
    deviation = math.sqrt(_BOUNDED[kernel][1]) if kernel in _BOUNDED else 0.5
    return number(width, "width") / 2 * deviation


def _weighted_sample(
    x: np.ndarray, weights: VectorLike | None, na_rm: bool
) -> tuple[np.ndarray, np.ndarray]:
    present = ~np.isnan(x)
    if not (na_rm or present.all()):
        raise RError("'x' contains missing values; give na_rm=True to leave them out")
    if weights is None:
        return x[present], np.full(present.sum(), 1 / max(present.sum(), 1))
    masses = doubles(weights, "weights")
    if len(masses) != len(x) or not (np.isfinite(masses) & (masses >= 0)).all():
        raise RError("'weights' must be finite, not negative, and as many as 'x'")
    if math.isclose(masses.sum(), 1, rel_tol=1.5e-8):
        return x[present], masses[present] / (masses[present].sum() or 1)
    warn("sum(weights) != 1  -- will not get true density")
    return x[present], masses[present]


def _smoothed(masses: np.ndarray, step: float, kernel: str, width: float) -> np.ndarray:
    size = len(masses)
    lags = np.fft.fftfreq(2 * size, 1 / (2 * size)) * step
    if kernel == "gaussian":
        heights = np.exp(-0.5 * (lags / width) ** 2) / (width * math.sqrt(2 * math.pi))
    else:
        shape, variance = _BOUNDED[kernel]
        reach = width / math.sqrt(variance)
        heights = np.where(np.abs(lags) < reach, shape(lags / reach) / reach, 0)
    return np.fft.irfft(np.fft.rfft(masses, 2 * size) * np.fft.rfft(heights))[:size].clip(0)
