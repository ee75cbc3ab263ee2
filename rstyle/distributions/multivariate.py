"""The multivariate normal distribution, as in mvtnorm and MASS, and the multinomial."""

import math

import numpy as np
import scipy

from rstyle.base.arguments import count, doubles, flag, number, numbers, numeric_matrix
from rstyle.base.matrices.decompositions import eigen
from rstyle.distributions.arguments import check_weights
from rstyle.errors import RError, match_arg, warn
from rstyle.numerics.random.normal import normals
from rstyle.objects import Frame, Matrix, Vector, as_r
from rstyle.typing import MatrixLike, NumberLike, VectorLike

_TOLERANCE = math.sqrt(np.finfo(np.float64).eps)


def dmvnorm(
    x: MatrixLike,
    mean: VectorLike | None = None,
    sigma: MatrixLike | None = None,
    log: bool = False,
    checkSymmetry: bool = True,
) -> Vector | float:
    """The multivariate normal density at each row of `x`, or at a vector.

    >>> dmvnorm(c(0, 1), mean=c(0, 0), sigma=diag(2))
    [1] 0.09653235
    """
    x = as_r(x)
    points = numeric_matrix(x)
    if not isinstance(x, Matrix | Frame):
        points = Matrix(points.values.T)
    p = points.shape[1]
    centre = np.zeros(p) if mean is None else doubles(mean, "mean")
    if len(centre) != p:
        raise RError(f"x and mean have non-conforming size: {p} columns and {len(centre)} means")
    covariance = _covariance(sigma, p, "sigma", checkSymmetry)
    try:
        root = scipy.linalg.cholesky(covariance)
    except np.linalg.LinAlgError:
        warn("'sigma' is not positive definite, so the density is 0 except at the mean")
        log_density = np.where((points.values == centre).all(axis=1), np.inf, -np.inf)
    else:
        deviations = (points.values - centre).T
        z = scipy.linalg.solve_triangular(root, deviations, trans="T", check_finite=False)
        log_peak = -np.log(root.diagonal()).sum() - p / 2 * math.log(2 * math.pi)
        log_density = log_peak - 0.5 * np.einsum("ij,ij->j", z, z)
    values = log_density if flag(log, "log") else np.exp(log_density)
    return Vector(values, "double", x.index if isinstance(x, Frame) else points.dimnames[0])


def rmvnorm(
    n: VectorLike,
    mean: VectorLike | None = None,
    sigma: MatrixLike | None = None,
    method: str = "eigen",
    pre0_9_9994: bool = False,
    checkSymmetry: bool = True,
) -> Matrix:
    """Draw `n` rows from the multivariate normal distribution, as mvtnorm does.

    >>> set_seed(1)
    >>> rmvnorm(2, mean=c(0, 10))
               [,1]     [,2]
    [1,] -0.6264538 10.18364
    [2,] -0.8356286 11.59528
    """
    if mean is None and sigma is None:
        raise RError("give 'mean' or 'sigma', or both")
    centre = numbers(
        np.zeros(len(numeric_matrix(sigma, "sigma"))) if mean is None else mean, "mean"
    )
    rows, p = count(n, "n"), len(centre)
    covariance = _covariance(sigma, p, "sigma", checkSymmetry)
    if match_arg(method, ["eigen", "svd", "chol"], "method") == "chol":
        root = pivoted_cholesky(covariance)
    else:
        variances, axes = np.linalg.eigh(covariance)
        if variances[0] < -_TOLERANCE * abs(variances[-1]):
            raise RError("'sigma' is no covariance matrix: it has a negative eigenvalue")
        root = axes * np.sqrt(np.maximum(variances, 0)) @ axes.T
    z = normals(rows * p).reshape((rows, p), order="F" if pre0_9_9994 else "C")
    return Matrix(z @ root + centre.values, "double", [None, centre.names])


def mvrnorm(
    n: NumberLike = 1,
    mu: VectorLike | None = None,
    Sigma: MatrixLike | None = None,
    tol: float = 1e-6,
    empirical: bool = False,
) -> Vector | Matrix:
    """Draw `n` rows from the multivariate normal distribution, as MASS does; one is a vector.

    With `empirical`, the rows have exactly this mean and covariance.

    >>> set_seed(1)
    >>> mvrnorm(2, c(0, 10), matrix(c(2, 1, 1, 2), 2))
               [,1]      [,2]
    [1,] -0.1763674  8.641875
    [2,] -0.9031177 11.352950
    """
    if mu is None or Sigma is None:
        raise RError("give both 'mu' and 'Sigma'")
    centre = numbers(mu, "mu")
    rows, p = count(n, "n"), len(centre)
    decomposition = eigen(_covariance(Sigma, p, "Sigma", check_symmetry=True), symmetric=True)
    variances, axes = decomposition["values"].values, decomposition["vectors"].values
    if variances[-1] < -number(tol, "tol") * abs(variances[0]):
        raise RError("'Sigma' is not positive definite")
    if empirical and rows <= p:
        raise RError(f"empirical=True needs more rows than variables, not {rows} for {p}")
    z = normals(rows * p).reshape((rows, p), order="F")
    if empirical:
        z = _whitened(z)
    drawn = z @ (axes * np.sqrt(np.maximum(variances, 0))).T + centre.values
    names = numeric_matrix(Sigma).dimnames[0] if centre.names is None else centre.names
    return (
        Vector(drawn[0], "double", names) if rows == 1 else Matrix(drawn, "double", [None, names])
    )


def dmultinom(
    x: VectorLike, size: VectorLike | None = None, prob: VectorLike | None = None, log: bool = False
) -> float:
    """The multinomial probability of the counts `x`.

    >>> print_(dmultinom(c(1, 2, 1), prob=c(1, 3, 1)))
    [1] 0.1728
    """
    counts, weights = np.rint(doubles(x)), doubles(prob, "prob")
    if len(counts) != len(weights):
        raise RError(f"'x' has {len(counts)} counts, but 'prob' has {len(weights)} values")
    check_weights(weights, positive=1)
    if not (counts >= 0).all():
        raise RError("'x' must hold counts, none of them negative or NA")
    if size is not None and number(size, "size") != counts.sum():
        raise RError(f"'size' must be the sum of 'x', which is {counts.sum():g}")
    terms = scipy.special.xlogy(counts, weights / weights.sum()) - scipy.special.gammaln(counts + 1)
    log_probability = math.lgamma(counts.sum() + 1) + float(terms.sum())
    return log_probability if flag(log, "log") else math.exp(log_probability)


def _covariance(sigma: object, p: int, argument: str, check_symmetry: bool) -> np.ndarray:
    if p == 0:
        raise RError("the distribution needs at least one variable")
    if sigma is None:
        return np.eye(p)
    values = numeric_matrix(sigma, argument).values.astype(np.float64)
    if values.shape != (p, p):
        rows, columns = values.shape
        raise RError(f"'{argument}' must be {p} x {p} for {p} variables, not {rows} x {columns}")
    if not np.isfinite(values).all():
        raise RError(f"'{argument}' has infinite or missing values")
    if check_symmetry and np.abs(values - values.T).max() > _TOLERANCE * np.abs(values).max():
        raise RError(f"'{argument}' must be a symmetric matrix")
    return values


def pivoted_cholesky(covariance: np.ndarray, argument: str = "sigma") -> np.ndarray:
    """A root whose cross product is `covariance`, which may be singular."""
    factor, pivots, rank, _ = scipy.linalg.lapack.dpstrf(covariance)
    root = np.triu(factor)
    root[rank:] = 0
    root = root[:, np.argsort(pivots)]
    if np.abs(root.T @ root - covariance).max() > _TOLERANCE * np.abs(covariance).max():
        raise RError(f"'{argument}' is no covariance matrix: it has a negative eigenvalue")
    return root


def _whitened(z: np.ndarray) -> np.ndarray:
    """The principal components of `z`, scaled to variance 1."""
    centred = z - z.mean(axis=0)
    components = centred @ np.linalg.svd(centred, full_matrices=False).Vh.T
    return components / components.std(axis=0, ddof=1)
