"""`prcomp`: principal components by the singular value decomposition."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.errors import RError
from rstyle.models.core import ModelData, fitting_function, match_call, read_data
from rstyle.models.core.predictors import Predictors
from rstyle.models.prcomp.result import PrcompFit
from rstyle.numerics.principal_axes import principal_axes
from rstyle.numerics.summation import refined_means
from rstyle.objects import Matrix, Vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, VectorLike


@fitting_function
def prcomp(
    x: MatrixLike | FormulaLike | None = None,
    retx: bool | DataLike = True,
    center: bool | VectorLike = True,
    scale_: bool | VectorLike = False,
    tol: float | None = None,
    rank_: int | None = None,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    scale: bool | VectorLike | None = None,
) -> PrcompFit:
    """Principal components, as `prcomp(x)` or `prcomp(formula, data)`.

    Parameters
    ----------
    x : matrix, frame or str
        The numeric variables; or a one-sided formula, which its data may follow.
    retx : bool
        Whether to keep the rows' scores.
    center, scale_ : bool or vector
        Whether to centre each column, and to give it unit variance; or the values to do it with.
        As in R, `scale_` may be shortened to `scale`.
    tol : float, optional
        Drop components whose standard deviation is at most this share of the first one's.
    rank_ : int, optional
        The most components to keep.
    formula, data : str and frame
        The variables, as in "~ a + b", and where to find them.
    subset : vector or str, optional
        The rows to use.
    na_action : function, optional
        What to do with rows that have an NA. A formula drops them; `x` must have none.

    Returns
    -------
    PrcompFit
        With `sdev`, the loadings `rotation`, `center`, `scale` and the scores `x`.

    Examples
    --------
    >>> prcomp(data("USArrests"), scale_=True).sdev
    [1] 1.5748783 0.9948694 0.5971291 0.4164494
    """
    training = read_variables(x, formula, data, subset, na_action)
    columns = training.x
    values = columns.finite_array("x", "F")
    centres = _per_column(center, lambda: refined_means(values), columns, "center")
    if centres is not False:
        values -= centres.values
    scale = scale_ if scale is None else scale
    scales = _per_column(scale, lambda: _root_mean_squares(values), columns, "scale_")
    if scales is not False:
        require_spread(scales.values, columns)
        values /= scales.values

    singular_values, axes = principal_axes(values)
    sdev = singular_values / np.sqrt(max(1, len(values) - 1))
    kept = _components_kept(sdev, tol, rank_)
    names = [f"PC{j}" for j in range(1, kept + 1)]
    rotation = Matrix(axes[:, :kept], dimnames=[columns.names, names])
    scores = training.per_row(values @ rotation.values, names) if flag(retx, "retx") else None
    earlier = x.attributes if isinstance(x, Matrix) else {}
    return PrcompFit(
        call=match_call(),
        training=training,
        sdev=Vector(sdev),
        rotation=rotation,
        center=centres,
        scale=scales,
        x=scores,
        was_prescaled=(centres is False and "scaled:center" in earlier)
        or (scales is False and "scaled:scale" in earlier),
    )


def read_variables(
    x: MatrixLike | FormulaLike | None,
    formula: FormulaLike | None,
    data: DataLike | None,
    subset: VectorLike | None,
    na_action: FunctionLike | None,
) -> ModelData:
    """The numeric variables, from either form of the call."""
    training = read_data(
        x,
        None,
        formula,
        data,
        subset=subset,
        na_action=na_action,
        matching="select",
        arguments=("x", None),
    )
    if formula is not None and (training.y is not None or len(training.xlevels)):
        raise RError('principal components take numeric variables and no response, as in "~ a + b"')
    return training


def _per_column(
    given: bool | VectorLike, estimate: Callable[[], np.ndarray], x: Predictors, argument: str
) -> Vector | Literal[False]:
    """The centres or the scales: none, estimated, or as given."""
    if isinstance(given, bool | np.bool_):
        return Vector(estimate(), names=x.names) if given else False
    if len(cells := doubles(given, argument)) != x.width:
        raise RError(f"'{argument}' must have a value for each of {x.width} columns")
    return Vector(cells.copy(), names=x.names)


def _root_mean_squares(values: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->j", values, values) / max(1, len(values) - 1))


def require_spread(scales: np.ndarray, x: Predictors) -> None:
    """Refuse to scale a constant column."""
    if not scales.all():
        label = x.column_label(int(np.argmin(scales != 0)))
        raise RError(f"column {label} is constant, so it cannot be scaled to unit variance")


def _components_kept(sdev: np.ndarray, tol: float | None, rank: int | None) -> int:
    kept = len(sdev) if rank is None else min(count(rank, "rank_", least=1), len(sdev))
    return kept if tol is None else min(kept, int((sdev > sdev[0] * number(tol, "tol")).sum()))
