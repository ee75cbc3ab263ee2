"""boot's confidence bands for a curve, by Davison and Hinkley (1997, section 4.2.4)."""

import numpy as np

from rstyle.base.arguments import doubles, numeric_matrix, wrong_type
from rstyle.errors import RError, warn
from rstyle.models.core.p_values import checked_level
from rstyle.objects import Matrix, RList, Vector
from rstyle.results import Result
from rstyle.topics import declare_topic
from rstyle.typing import MatrixLike, VectorLike

declare_topic(__name__, "Extras: other packages", packages=["boot"])

_ROUNDING = 1e-10


def envelope(
    boot_out: Result | None = None,
    mat: MatrixLike | None = None,
    level: VectorLike = 0.95,
    index: VectorLike | None = None,
) -> RList:
    """Pointwise and simultaneous bands around a curve, from its replicates.

    Parameters
    ----------
    boot_out, mat
        The result of `boot`, or else a matrix with a row for each replicate.
    level : float or pair
        The confidence of the pointwise band, and of the overall one.
    index : vector, optional
        The columns that make up the curve.

    Returns
    -------
    RList
        The bands `point` and `overall`, upper limit first; the ranks that they use, `k_pt` and
        `k_ov`; and their pointwise and overall errors, `err_pt` and `err_ov`.

    Examples
    --------
    >>> set_seed(1)
    >>> envelope(mat=matrix(rnorm(600), 200), level=0.8).k_pt
    [1]  20 181
    """
    from scipy.stats import rankdata

    if mat is None:
        if not isinstance(boot_out, Result) or "t" not in boot_out.component_names():
            raise wrong_type(boot_out, "boot_out", "the result of boot, unless 'mat' is given")
        mat = boot_out["t"]
    table = numeric_matrix(mat, "mat")
    table = table if index is None else table.r(drop=False)[:, index]
    if table.shape[1] < 2 or np.isnan(table.values).any():
        raise RError("a band needs two columns or more, without NA; for one, use boot_ci")
    nominal = 1 - np.resize([checked_level(each) for each in doubles(level, "level")], 2)
    ranks, slots = rankdata(table.values, axis=0), len(table) + 1
    # A replicate leaves the band of rank k if it is among the k most extreme at any point.
    depths = np.sort(np.minimum(ranks, slots - ranks).min(axis=1))
    overall_errors = np.searchsorted(depths, np.arange(slots), "right") / slots
    pointwise = int(slots * nominal[0] / 2 + _ROUNDING)
    if pointwise < 1:
        raise RError(f"{len(table)} replicates are too few for this level: draw more")
    overall = int(np.count_nonzero(overall_errors[1:] <= nominal[1] + _ROUNDING))
    if overall < 1:
        warn("unable to achieve requested overall error rate")
        overall = 1
    ordered = np.sort(table.values, axis=0)
    parts: dict[str, Matrix | Vector] = {
        name: Matrix(ordered[[-k, k - 1]], None, [None, table.dimnames[1]])
        for name, k in (("point", pointwise), ("overall", overall))
    }
    for name, k in (("pt", pointwise), ("ov", overall)):
        parts[f"k.{name}"] = Vector(np.array([k, slots - k], dtype=float))
        parts[f"err.{name}"] = Vector(np.array([2 * k / slots, overall_errors[k]]))
    return RList(parts | {"err.nom": Vector(nominal)})
