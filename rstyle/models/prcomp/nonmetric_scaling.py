"""MASS's `sammon` and `isoMDS`: non-metric multidimensional scaling."""

import numpy as np
import scipy

from rstyle.base.arguments import count, flag, number, numeric_matrix
from rstyle.errors import RError
from rstyle.models.core import fitting_function, match_call
from rstyle.models.prcomp.cmdscale import cmdscale, square_distances
from rstyle.numerics.multidimensional_scaling import KruskalStress, sammon_direction, sammon_stress
from rstyle.numerics.optimisation.bfgs import bfgs
from rstyle.numerics.optimisation.problem import Stopping
from rstyle.objects import Matrix, RList
from rstyle.topics import declare_topic
from rstyle.typing import MatrixLike

declare_topic(__name__, "Principal components", packages=["MASS"], calls=["sammon"])

_LEAST_MAGIC, _MOST_MAGIC = 1e-3, 0.5
_NEGLIGIBLE_PERCENT = 0.01


def _problem(d: MatrixLike, y: MatrixLike | None, k: int) -> tuple[np.ndarray, Matrix]:
    """The dissimilarity of each pair, and the first configuration with the objects' labels."""
    square, k = square_distances(d), count(k, "k", least=1)
    first, second = np.triu_indices(len(square), 1)
    targets = square.values[second, first].astype(float)
    if len(bad := np.flatnonzero(targets <= 0)):
        i, j = first[bad[0]] + 1, second[bad[0]] + 1
        raise RError(f"zero or negative distance between objects {i} and {j}; leave one out")
    if y is None and not np.isfinite(targets).all():
        raise RError("with NA or infinite distances, give a first configuration as 'y'")
    start = numeric_matrix(cmdscale(d, k) if y is None else y, "y").values.astype(float)
    if start.shape != (len(square), k) or not np.isfinite(start).all():
        raise RError(f"the first configuration must be {len(square)} by {k}, and have no NA")
    if not scipy.spatial.distance.pdist(start).all():
        raise RError("two points of the first configuration coincide; give another as 'y'")
    return targets, Matrix(start, "double", [square.dimnames[0], None])


@fitting_function
def sammon(
    d: MatrixLike,
    y: MatrixLike | None = None,
    k: int = 2,
    niter: int = 100,
    trace: bool = True,
    magic: float = 0.2,
    tol: float = 1e-4,
) -> RList:
    """Sammon's mapping: points whose distances are close to those given, above all the short ones.

    Parameters
    ----------
    d : dist or matrix
        The dissimilarities, which must be positive or NA.
    y : matrix, optional
        The first configuration; by default that of `cmdscale`.
    k, niter : int
        The number of dimensions, and the most iterations.
    trace : bool
        Whether to print the stress every ten iterations.
    magic : float
        The first step's length, as a share of Newton's.
    tol : float
        It stops once ten iterations lower the stress by less than this.

    Returns
    -------
    RList
        The `points`, their `stress`, and the `call`.

    Examples
    --------
    >>> round(sammon(data("eurodist"), trace=False).stress, 4)
    0.0094
    """
    targets, start = _problem(d, y, k)
    if np.isinf(targets).any():
        raise RError("sammon() takes no infinite distances; make them NA")
    magic, tol = number(magic, "magic"), number(tol, "tol")
    say = print if flag(trace, "trace") else lambda line: None
    points = start.values
    stress = earlier = sammon_stress(points, targets)
    say(f"Initial stress        : {stress:7.5f}")
    for iteration in range(1, count(niter, "niter") + 1):
        if (step := _sammon_step(points, targets, stress, magic)) is None:
            say(f"stress after {iteration - 1:3d} iters: {stress:7.5f}")
            break
        points, stress, magic = step
        if iteration % 10 == 0:
            say(f"stress after {iteration:3d} iters: {stress:7.5f}, magic = {magic:5.3f}")
            if earlier - stress < tol:
                break
            earlier = stress
    placed = Matrix(points, "double", start.dimnames)
    return RList({"points": placed, "stress": stress, "call": match_call()})


def _sammon_step(
    points: np.ndarray, targets: np.ndarray, stress: float, magic: float
) -> tuple[np.ndarray, float, float] | None:
    """The next points, their stress and the next step's length, unless no step goes downhill."""
    direction = sammon_direction(points, targets)
    while not (lower := sammon_stress(moved := points + magic * direction, targets)) <= stress:
        if (magic := magic * 0.2) <= _LEAST_MAGIC:
            return None
    return moved - moved.mean(axis=0), lower, min(1.5 * magic, _MOST_MAGIC)


def isoMDS(
    d: MatrixLike,
    y: MatrixLike | None = None,
    k: int = 2,
    maxit: int = 50,
    trace: bool = True,
    tol: float = 1e-3,
    p: float = 2,
) -> RList:
    """Kruskal's scaling: points whose distances are as nearly as possible in the order given.

    Parameters
    ----------
    d, y, k
        As for `sammon`.
    maxit : int
        The most iterations.
    trace : bool
        Whether to print the stress every five iterations.
    tol : float
        The relative change in the stress at which to stop.
    p : float
        The power of the Minkowski distance between the points.

    Returns
    -------
    RList
        The `points`, and their `stress` in percent.

    Examples
    --------
    >>> round(isoMDS(data("eurodist"), trace=False).stress, 2)
    7.51
    """
    targets, start = _problem(d, y, k)
    if number(p, "p") < 1:
        raise RError("'p' must be at least 1")
    stress, shape = KruskalStress(targets, number(p, "p")), start.shape
    found = bfgs(
        lambda flat: stress.value(flat.reshape(shape)),
        lambda flat: stress.gradient(flat.reshape(shape)).ravel(),
        start.values.ravel(),
        stress.value(start.values),
        Stopping(count(maxit, "maxit"), _NEGLIGIBLE_PERCENT, number(tol, "tol")),
        report_every=5 * flag(trace, "trace"),
    )
    points = Matrix(found.par.reshape(shape), "double", start.dimnames)
    return RList({"points": points, "stress": found.value})
