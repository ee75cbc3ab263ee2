"""`princomp`: principal components from the eigenvectors of a covariance matrix."""

from dataclasses import dataclass, fields

import numpy as np

from rstyle.base import eigen
from rstyle.base.arguments import flag, numeric_matrix
from rstyle.errors import RError
from rstyle.generics import summary
from rstyle.models.core import ModelData, fitting_function, from_xy, match_call
from rstyle.models.pls.loadings import Loadings
from rstyle.models.prcomp.fit import read_variables, require_spread
from rstyle.models.prcomp.result import Components
from rstyle.models.prcomp.summary import IMPORTANCE
from rstyle.objects import NA, Matrix, RList, Vector, as_r, report
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, MatrixLike, VectorLike

_ROUNDING = 9 * np.finfo(float).eps


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class PrincompFit(Components):
    """The result of `princomp`. From `covmat` alone, `center` and `n_obs` are NA."""

    center: Vector
    scale: Vector
    n_obs: float

    r_class = "princomp"
    components = ("sdev", "loadings", "center", "scale", "n.obs", "scores", "call")

    scores = property(lambda self: self.x)

    @property
    def loadings(self) -> Loadings:
        return Loadings(self.rotation.values.copy(), dimnames=self.rotation.dimnames)


@fitting_function
def princomp(
    x: MatrixLike | FormulaLike | None = None,
    data: DataLike | None = None,
    *,
    cor: bool = False,
    scores: bool = True,
    covmat: MatrixLike | ListLike | None = None,
    subset: VectorLike | None = None,
    fix_sign: bool = True,
    formula: FormulaLike | None = None,
    na_action: FunctionLike | None = None,
) -> PrincompFit:
    """Principal components, with variances that divide by n, where `prcomp` divides by n - 1.

    Parameters
    ----------
    x : matrix, frame or str
        The numeric variables; or a one-sided formula, which its data may follow.
    cor : bool
        Whether to use the correlations rather than the covariances.
    scores : bool
        Whether to keep the rows' scores.
    covmat : matrix or list, optional
        A covariance matrix to use instead, or a list of `cov`, `center` and `n.obs`.
    fix_sign : bool
        Whether to make the first variable's loadings positive.
    formula, data, subset, na_action : optional
        As for `prcomp`.

    Returns
    -------
    PrincompFit
        With `sdev`, `loadings`, `center`, `scale`, `n_obs` and `scores`.

    Examples
    --------
    >>> princomp(data("USArrests"), cor=True).sdev
       Comp.1    Comp.2    Comp.3    Comp.4
    1.5748783 0.9948694 0.5971291 0.4164494
    """
    has_rows = x is not None or formula is not None
    if has_rows or covmat is None:
        training = read_variables(x, formula, data, subset, na_action)
    else:
        training = from_xy(_given_moments(covmat)[0], matching="select", arguments=("covmat", None))
    covariance, centres, rows = _moments(training) if covmat is None else _given_moments(covmat)
    variables, matrix = training.x.names, covariance.values
    if matrix.shape != (training.x.width,) * 2 or len(centres) != len(matrix):
        raise RError(f"'covmat' must be square, and for {training.x.width} variables")
    scales = np.sqrt(matrix.diagonal()) if flag(cor, "cor") else np.ones(len(matrix))
    require_spread(scales, training.x)
    found = eigen(matrix / np.outer(scales, scales), symmetric=True)
    variances, axes = found["values"].values, found["vectors"].values
    if variances[-1] < -_ROUNDING * variances[0] * len(variances):
        raise RError("covariance matrix is not non-negative definite")
    if flag(fix_sign, "fix_sign"):
        axes = axes * np.where(axes[0] < 0, -1, 1)
    names, projected = [f"Comp.{j + 1}" for j in range(len(axes))], None
    if has_rows and flag(scores, "scores"):
        centred = training.x.array("F")
        centred -= centres
        projected = training.per_row(((axes.T / scales) @ centred.T).T, names)
    return PrincompFit(
        call=match_call(),
        training=training,
        sdev=Vector(np.sqrt(np.maximum(variances, 0)), names=names),
        rotation=Matrix(axes, dimnames=[variables, names]),
        center=Vector(centres, names=variables),
        scale=Vector(scales, names=variables),
        x=projected,
        n_obs=rows,
    )


def _moments(training: ModelData) -> tuple[Matrix, np.ndarray, float]:
    """The covariances, the means and the number of rows."""
    values = training.x.finite_array("x", "F")
    if len(values) < values.shape[1]:
        raise RError("'princomp' can only be used with more units than variables; use prcomp")
    values -= (means := values.mean(axis=0))
    return Matrix(values.T @ values / len(values)), means, len(values)


def _given_moments(covmat: MatrixLike | ListLike) -> tuple[Matrix, np.ndarray, float]:
    given = as_r(covmat)
    parts = dict(given.items()) if isinstance(given, RList) else {"cov": given}
    covariance = numeric_matrix(parts.get("cov"), "covmat")
    centres = np.array(parts.get("center", np.full(len(covariance), np.nan)), dtype=float)
    return covariance, centres, parts.get("n.obs", NA)


@report.register
def _report(x: PrincompFit, digits: int | None = None) -> str:
    rows = "NA" if np.isnan(x.n_obs) else int(x.n_obs)
    return (
        f"Call:\n{x.call}\n\nStandard deviations:\n{report(x.sdev, digits)}\n\n"
        f" {len(x.scale)}  variables and  {rows} observations."
    )


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class PrincompSummary(PrincompFit):
    """The fit, with how to print its loadings."""

    cutoff: float
    print_loadings: bool

    r_class = "summary.princomp"
    components = (*PrincompFit.components, "cutoff", "print.loadings")  # type: ignore[assignment]


@summary.register
def _summary(object: PrincompFit, loadings: bool = False, cutoff: float = 0.1) -> PrincompSummary:
    """Each component's standard deviation and share of the variance.

    loadings, cutoff : bool and float
        Whether to print the loadings too, and the size below which they are left blank.
    """
    fit = {field.name: getattr(object, field.name) for field in fields(PrincompFit)}
    return PrincompSummary(**fit, cutoff=cutoff, print_loadings=flag(loadings, "loadings"))


@report.register
def _summary_report(
    x: PrincompSummary,
    digits: int | None = None,
    *,
    loadings: bool | None = None,
    cutoff: float | None = None,
) -> str:
    shares = x.variance_shares()
    table = Matrix(
        np.array([x.sdev.values, shares, shares.cumsum()]), None, [IMPORTANCE, x.sdev.names]
    )
    text = f"Importance of components:\n{report(table)}"
    if x.print_loadings if loadings is None else loadings:
        with_totals = report(x.loadings, digits, cutoff=x.cutoff if cutoff is None else cutoff)
        text += "\n" + with_totals.partition("\n\n")[0]
    return text
