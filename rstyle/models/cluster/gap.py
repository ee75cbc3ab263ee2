"""The gap statistic, and the number of clusters that it suggests."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import (
    allowed_length,
    count,
    doubles,
    flag,
    number,
    numeric_matrix,
    wrong_type,
)
from rstyle.errors import RError, match_arg
from rstyle.models.core import Updatable, fitting_function, match_call
from rstyle.numerics.cluster.gap import dispersion, reference_sets
from rstyle.numerics.progress import with_progress
from rstyle.objects import Matrix, RList, as_factor, as_r, report
from rstyle.results import Result
from rstyle.typing import MatrixLike, VectorLike

_METHODS = ("firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax")
_DOTS_IN_A_LINE = 50


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class GapStatistic(Updatable):
    """`Tab` has a row for each number of clusters."""

    r_class = "clusGap"
    components = ("Tab", "call", "spaceH0", "n", "B", "FUNcluster")

    Tab: Matrix
    spaceH0: str
    n: int
    B: int
    FUNcluster: Callable[..., object]


@fitting_function
def clusGap(
    x: MatrixLike,
    FUNcluster: Callable[..., object],
    K_max: int,
    B: int = 100,
    d_power: float = 1,
    spaceH0: str = "scaledPCA",
    verbose: bool | None = None,
    **arguments: object,
) -> GapStatistic:
    """How much tighter the clusters are than those of uniform noise. The same seed gives R's.

    Parameters
    ----------
    x : matrix or frame
        The numeric variables. NA is refused.
    FUNcluster : function
        Takes a matrix and a number of clusters, and returns something with a `cluster`, as
        `kmeans` and `pam` do.
    K_max : int
        The most clusters to try.
    B : int
        The number of sets of noise.
    d_power : float
        The power of the distances that are summed. The original paper has 2.
    spaceH0 : {"scaledPCA", "original"}
        Whether the noise fills a box along the principal axes, or along the variables.
    verbose : bool, optional
        True prints R's dot for each set, and False nothing. By default long work shows a bar.
    **arguments
        For `FUNcluster`, such as `nstart`.

    Returns
    -------
    GapStatistic
        Its `Tab` has the columns "logW", "E.logW", "gap" and "SE.sim".

    Examples
    --------
    >>> set_seed(1)
    >>> clusGap(data("USArrests"), kmeans, 4, B=5, nstart=2).Tab.r[:, "gap"]
    [1] -0.001338233  0.053222668  0.083805326  0.100533452
    """
    data = numeric_matrix(x)
    K_max, B = count(K_max, "K_max", least=2), count(B, "B", least=1)
    spaceH0 = match_arg(spaceH0, ("scaledPCA", "original"), "spaceH0")
    if not callable(FUNcluster):
        raise wrong_type(FUNcluster, "FUNcluster", "a function, such as kmeans")
    if not (power := number(d_power, "d_power")) > 0:
        raise RError(f"'d_power' must be positive, not {d_power}")
    if not (data.size and np.isfinite(data.values).all()):
        raise RError("'x' must have rows and columns, and no NA or infinite values; see na_omit()")
    if len(data) < K_max:
        raise RError(f"'K_max' must be at most the number of rows, {len(data)}")
    allowed_length(B * K_max)

    def log_dispersions(points: Matrix) -> np.ndarray:
        fits = (FUNcluster(points.copy(), k, **arguments) for k in range(2, K_max + 1))
        clusterings = [np.zeros(len(points)), *(_clusters(fit, len(points)) for fit in fits)]
        with np.errstate(divide="ignore"):
            return np.log([dispersion(points.values, labels, power) for labels in clusterings])

    observed = log_dispersions(data)
    noise = reference_sets(data.values, B, rotate=spaceH0 == "scaledPCA")
    if verbose is None:
        noise = with_progress(noise, "reference sets", total=B)
    elif flag(verbose, "verbose"):
        noise = _with_dots(noise, K_max, B)
    names = data.dimnames[1] if spaceH0 == "original" else None
    simulated = np.array([log_dispersions(Matrix(z, dimnames=[None, names])) for z in noise])
    with np.errstate(invalid="ignore"):
        expected = simulated.mean(axis=0)
        variances = simulated.var(axis=0, ddof=1) if B > 1 else np.full(K_max, math.nan)
        table = [observed, expected, expected - observed, np.sqrt((1 + 1 / B) * variances)]
    return GapStatistic(
        call=match_call(),
        Tab=Matrix(np.column_stack(table), dimnames=[None, ["logW", "E.logW", "gap", "SE.sim"]]),
        spaceH0=spaceH0,
        n=len(data),
        B=B,
        FUNcluster=FUNcluster,
    )


def _clusters(fit: object, rows: int) -> np.ndarray:
    result = as_r(fit)
    clusters = getattr(result, "cluster", None) if isinstance(result, Result | RList) else None
    if clusters is None or len(codes := as_factor(clusters).codes) != rows or (codes < 0).any():
        raise RError(
            f"'FUNcluster' must return a fit or a list with the 'cluster' of all {rows} rows"
        )
    return codes


def _with_dots(sets: Iterator[np.ndarray], K_max: int, B: int) -> Iterator[np.ndarray]:
    print(f"Clustering k = 1,2,..., K.max (= {K_max}): .. done")
    print(f'Bootstrapping, b = 1,2,..., B (= {B})  [one "." per sample]:')
    for done, each in enumerate(sets, start=1):
        yield each
        ends_line = done % _DOTS_IN_A_LINE == 0 or done == B
        print(".", end=f" {done} \n" if ends_line else "", flush=True)


def maxSE(f: VectorLike, SE_f: VectorLike, method: str = "firstSEmax", SE_factor: float = 1) -> int:
    """The position of a maximum of `f`, or of the first value within a standard error of it.

    Parameters
    ----------
    f, SE_f : vector
        The values, such as gaps, and their standard errors.
    method : {"firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax"}
        The first local maximum or the global one; with "SE", the first value within a standard
        error of that. "Tibs2001SEmax" takes the first that is within one of the next value.
    SE_factor : float
        How many standard errors to allow.

    Returns
    -------
    int
        The position, from 1.

    Examples
    --------
    >>> maxSE(c(1, 4.5, 5, 3), c(1, 1, 1, 1))
    2
    """
    method = match_arg(method, _METHODS, "method")
    values, errors = doubles(f, "f"), doubles(SE_f, "SE_f")
    if not 0 < len(values) == len(errors):
        raise RError("'f' and 'SE_f' must have the same length, of at least 1")
    if np.isnan(values).any() or not (errors >= 0).all() or number(SE_factor, "SE_factor") < 0:
        raise RError("'f' and 'SE_f' must have no NA, and 'SE_f' and 'SE_factor' no negative value")
    floors = values - number(SE_factor, "SE_factor") * errors if "SE" in method else values
    if method.startswith("global"):
        peak = values.argmax()
    else:
        following = floors[1:] if method == "Tibs2001SEmax" else values[1:]
        peak = np.append(values[:-1] >= following, True).argmax()
    return 1 + int(peak if method == "Tibs2001SEmax" else (values >= floors[peak]).argmax())


@report.register
def _report(
    x: GapStatistic, digits: int | None = None, *, method: str = "firstSEmax", SE_factor: float = 1
) -> str:
    method = match_arg(method, _METHODS, "method")
    gaps, errors = x.Tab.values[:, 2:].T
    best = "NA" if np.isnan(gaps + errors).any() else maxSE(gaps, errors, method, SE_factor)
    allowance = f", SE.factor={number(SE_factor, 'SE_factor'):g}" if "SE" in method else ""
    return "\n".join(
        [
            'Clustering Gap statistic ["clusGap"] from call:',
            *x.call.lines(150),
            f'B={x.B} simulated reference sets, k = 1..{len(gaps)}; spaceH0="{x.spaceH0}"',
            f" --> Number of clusters (method '{method}'{allowance}): {best}",
            report(x.Tab, digits),
        ]
    )
