"""Bootstrap confidence intervals, as in chapter 5 of Davison and Hinkley (1997)."""

from dataclasses import dataclass

import numpy as np
import scipy

from rstyle.base.arguments import counts, doubles, number, wrong_type
from rstyle.errors import RError, match_arg, warn
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals
from rstyle.models.resampling.boot import Bootstrap
from rstyle.objects import Matrix, Vector, as_vector, report
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import NumberLike, VectorLike

_COMPONENTS = {
    "norm": "normal",
    "basic": "basic",
    "stud": "student",
    "perc": "percent",
    "bca": "bca",
}
_HEADINGS = {
    "normal": "      Normal        ",
    "basic": "      Basic         ",
    "student": "    Studentized     ",
    "percent": "     Percentile     ",
    "bca": "       BCa          ",
}
_WORDS = {"basic": "basic", "student": "studentized", "percent": "percentile", "bca": "BCa"}
_STABLE_RANK = 10
_DIFFERENCE_STEP = 1e-3


@dataclass(frozen=True, repr=False, eq=False)
class BootstrapIntervals(Result):
    """Each interval has a row for a level: the level, any two ranks used, and the two limits."""

    r_class = "bootci"

    R: int
    t0: Vector
    call: ModelCall
    normal: Matrix | None = None
    basic: Matrix | None = None
    student: Matrix | None = None
    percent: Matrix | None = None
    bca: Matrix | None = None

    def component_names(self) -> tuple[str, ...]:
        return ("R", "t0", "call", *(name for name in _HEADINGS if getattr(self, name) is not None))


def boot_ci(
    boot_out: Bootstrap,
    conf: VectorLike = 0.95,
    type: VectorLike = "all",
    index: VectorLike | None = None,
    var_t0: NumberLike | None = None,
    var_t: VectorLike | None = None,
) -> BootstrapIntervals:
    """Confidence intervals from a bootstrap.

    Parameters
    ----------
    boot_out : Bootstrap
        The result of `boot`.
    conf : float or vector
        The confidence levels.
    type : str or vector
        Any of "norm", "basic", "stud", "perc" and "bca", or "all".
    index : int or two of them
        Which statistic; and which is its variance, which a studentized interval needs.
    var_t0, var_t : float and vector, optional
        That variance for the data and for each resample, if it is not among the statistics.

    Returns
    -------
    BootstrapIntervals
        `normal`, `basic`, `student`, `percent` and `bca` have a row for each level, which ends
        with the two limits.

    Examples
    --------
    >>> set_seed(1)
    >>> means = boot(data("cars").dist, lambda x, i: mean(x.r[i]), R=999)
    >>> boot_ci(means, type="perc").percent.r[4:5]
    [1] 36.28 50.06
    """
    call = model_call(boot_ci, boot_out=boot_out, conf=conf, type=type, index=index)
    if not isinstance(boot_out, Bootstrap):
        raise wrong_type(boot_out, "boot_out", "the result of boot")
    levels, width = doubles(conf, "conf"), len(boot_out.t0)
    if not ((levels > 0) & (levels < 1)).all():
        raise RError("'conf' must be between 0 and 1")
    types = [match_arg(name, [*_COMPONENTS, "all"], "type") for name in as_vector(type)]
    columns = np.arange(min(2, width)) if index is None else counts(index, "index") - 1
    if not len(columns) or not ((columns >= 0) & (columns < width)).all():
        raise RError(f"'index' must be between 1 and {width}, the number of statistics")
    t0, t = boot_out.t0.values[columns[0]], boot_out.t.values[:, columns[0]]
    given_variance = None if var_t0 is None else number(var_t0, "var_t0")
    if len(columns) > 1:
        var_t0 = boot_out.t0.values[columns[1]] if var_t0 is None else var_t0
        var_t = boot_out.t.values[:, columns[1]] if var_t is None else var_t
    finite = np.isfinite(t)
    if not finite.any() or np.ptp(t[finite]) <= 1e-8 * np.abs(t[finite]).max():
        raise RError("the statistic is the same in every resample, so there is no interval")
    wanted = [name for short, name in _COMPONENTS.items() if short in types or "all" in types]
    if "student" in wanted and (var_t0 is None or var_t is None):
        warn("bootstrap variances needed for studentized intervals")
        wanted.remove("student")
    if boot_out.indices is None and "bca" in wanted:
        warn("BCa intervals are not defined for a parametric or a block bootstrap")
        wanted.remove("bca")

    tails = np.column_stack([(1 - levels) / 2, (1 + levels) / 2])
    found = {}
    for name in wanted:
        if name == "normal":
            variance = t[finite].var(ddof=1) if given_variance is None else given_variance
            cells = 2 * t0 - t[finite].mean() + np.sqrt(variance) * scipy.special.ndtri(tails)
        elif name == "basic":
            ranks, limits = _quantiles(t, tails[:, ::-1])
            cells = np.hstack([ranks, 2 * t0 - limits])
        elif name == "student":
            with np.errstate(all="ignore"):
                pivots = (t - t0) / np.sqrt(doubles(var_t, "var_t"))
            ranks, limits = _quantiles(pivots, tails[:, ::-1])
            cells = np.hstack([ranks, t0 - np.sqrt(number(var_t0, "var_t0")) * limits])
        else:
            probabilities = (
                tails if name == "percent" else _bca_probabilities(boot_out, columns[0], tails)
            )
            cells = np.hstack(_quantiles(t, probabilities))
        headings = ["conf", *[""] * cells.shape[1]]
        found[name] = Matrix(np.column_stack([levels, cells]), dimnames=[None, headings])
    return BootstrapIntervals(int(finite.sum()), boot_out.t0.at(columns[:1]), call, **found)


def _quantiles(t: np.ndarray, probabilities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Ranks and order statistics, interpolated on the scale of normal quantiles."""
    ordered = np.sort(t[np.isfinite(t)])
    ranks = (len(ordered) + 1) * probabilities
    if ranks.min() <= 1 or ranks.max() >= len(ordered):
        warn("extreme order statistics used as endpoints; take more resamples")
    grid = scipy.special.ndtri(np.arange(1, len(ordered) + 1) / (len(ordered) + 1))
    return round_decimals(ranks, 2), np.interp(scipy.special.ndtri(probabilities), grid, ordered)


def _bca_probabilities(resamples: Bootstrap, column: int, tails: np.ndarray) -> np.ndarray:
    """The tail probabilities, corrected for bias and acceleration."""
    t = resamples.t.values[:, column]
    bias = scipy.special.ndtri(np.mean(t[np.isfinite(t)] < resamples.t0.values[column]))
    if not np.isfinite(bias):
        raise RError("there is no BCa interval: every resample lies on one side of the statistic")
    influence = _influence(resamples, column)
    acceleration = np.sum(influence**3) / (6 * np.sum(influence**2) ** 1.5)
    shifted = bias + scipy.special.ndtri(tails)
    return scipy.special.ndtr(bias + shifted / (1 - acceleration * shifted))


def _influence(resamples: Bootstrap, column: int) -> np.ndarray:
    """Each row's empirical influence: by a derivative, by regression, or by the jackknife."""
    sampling, t0 = resamples.sampling, resamples.t0.values[column]
    rows, sizes = sampling.rows, np.empty(sampling.rows)
    for group in sampling.groups:
        sizes[group] = len(group)
    if sampling.stype == "w":
        steps = _DIFFERENCE_STEP / rows * sizes / (1 - _DIFFERENCE_STEP / rows)
        perturbed = (1 + steps * (np.arange(rows) == i) for i in range(rows))
        values = np.array([doubles(sampling.weighted(each))[column] for each in perturbed])
        return (values - t0) / (_DIFFERENCE_STEP / rows)
    t = resamples.t.values[:, column]
    if resamples.indices is None or np.isfinite(t).sum() < rows:
        left_out = (np.delete(np.arange(rows), i) for i in range(rows))
        return (sizes - 1) * (
            t0 - np.array([doubles(sampling.at(each))[column] for each in left_out])
        )
    proportions = (
        np.array([np.bincount(each, minlength=rows) for each in resamples.indices]) / sizes
    )
    # Within a stratum the proportions sum to one, so the least-norm solution is the centred one.
    known = proportions[np.isfinite(t)]
    return np.linalg.lstsq(known - known.mean(axis=0), t[np.isfinite(t)], rcond=1e-9)[0]


@report.register
def _report(x: BootstrapIntervals, digits: int | None = None) -> str:
    intervals = {name: x[name].values for name in x.component_names()[3:]}
    lines = [
        "BOOTSTRAP CONFIDENCE INTERVAL CALCULATIONS",
        f"Based on {x.R} bootstrap replicates\n\nCALL : \n{x.call}\n",
    ]
    if intervals:
        lines += ["Intervals : ", *_interval_lines(intervals, x.t0.item())]
    lines.append("Calculations and Intervals on Original Scale")
    for name, word in _WORDS.items():
        ranks = intervals[name][:, 1:3] if name in intervals else np.array([x.R / 2])
        if ranks.min() <= 1 or ranks.max() >= x.R:
            lines.append(f"Warning : {word[0].upper()}{word[1:]} Intervals used Extreme Quantiles")
        if name in intervals and (
            ranks.min() <= _STABLE_RANK or ranks.max() >= x.R + 1 - _STABLE_RANK
        ):
            lines.append(f"Some {word} intervals may be unstable")
    return "\n".join(lines)


def _interval_lines(intervals: dict[str, np.ndarray], t0: float) -> list[str]:
    """One block of up to three intervals, or two blocks."""
    names, levels = list(intervals), next(iter(intervals.values()))[:, 0]
    decimals = int(np.clip(4 - np.ceil(np.log10(abs(t0) or 1)), 0, 4))
    everything = [*100 * levels, *np.ravel([each[:, -2:] for each in intervals.values()])]
    while decimals and all(f"{value:.{decimals}f}".endswith("0") for value in everything):
        decimals -= 1
    width = max(len(f"{value:.{decimals}f}") for value in everything)
    split = len(names) if len(names) <= 3 else len(names) - 2
    lines: list[str] = []
    for block in filter(None, (names[:split], names[split:])):
        lines += [""] * bool(lines) + ["Level" + "".join(_HEADINGS[name] for name in block)]
        for row, level in enumerate(levels):
            limits = (intervals[name][row, -2:] for name in block)
            cells = (f" ({a:{width}.{decimals}f}, {b:{width}.{decimals}f} )  " for a, b in limits)
            lines.append(f"{format_number(100 * level)}%  " + "".join(cells))
    return lines
