"""`lda` and `qda`: their arguments, in the formula form and the matrix form."""

from rstyle.base.arguments import flag, number
from rstyle.errors import RError, match_arg
from rstyle.models.core import Call, ModelData, fitting_function, match_call, read_data
from rstyle.models.discriminant.estimation import Settings, read_prior
from rstyle.models.discriminant.result import LdaFit, QdaFit
from rstyle.numerics.parallel import on_one_team
from rstyle.objects import Matrix, RList, as_r
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, VectorLike

_DDOF = {"moment": 1, "mle": 0}


@fitting_function
@on_one_team
def lda(
    x: MatrixLike | FormulaLike | None = None,
    grouping: VectorLike | DataLike | None = None,
    prior: VectorLike | None = None,
    tol: float = 1e-4,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> LdaFit | RList:
    """Linear discriminant analysis, as `lda(formula, data)` or `lda(x, grouping)`.

    Parameters
    ----------
    x, grouping : matrix or frame, and factor
        The predictors and each row's class; or a formula and its data.
    prior : vector, optional
        The classes' probabilities, in the order of the levels. By default, their shares of rows.
    tol : float
        A variable or a combination whose standard deviation is below this counts as constant.
    method : {"moment", "mle"}
        Whether the covariance divides by the degrees of freedom or by the number of rows.
    CV : bool
        Classify each row by the fit to all the other rows, instead of returning a fit.
    formula, data : str and frame
        The classes and the predictors, as in "y ~ a + b", and where to find them.
    subset : vector or str, optional
        The rows to use.
    na_action : function, optional
        What to do with rows that have an NA. A formula drops them; `x` must have none.

    Returns
    -------
    LdaFit or RList
        The fit, with `prior`, `means`, `scaling` and `svd`; with `CV`, `class_` and `posterior`.

    Examples
    --------
    >>> lda("Species ~ .", data("iris")).svd
    [1] 48.642644  4.579983
    """
    call, training = _read(x, grouping, formula, data, subset, na_action)
    estimate = LdaFit.leave_one_out if flag(CV, "CV") else LdaFit.of
    return estimate(training, _settings(training, prior, method, tol), call)


@fitting_function
@on_one_team
def qda(
    x: MatrixLike | FormulaLike | None = None,
    grouping: VectorLike | DataLike | None = None,
    prior: VectorLike | None = None,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> QdaFit | RList:
    """Quadratic discriminant analysis: as `lda`, but each class has its own covariance.

    Parameters
    ----------
    x, grouping, prior, method, CV, formula, data, subset, na_action
        As for `lda`.

    Returns
    -------
    QdaFit or RList
        The fit, with `prior`, `means`, `scaling` and `ldet`; with `CV`, `class_` and `posterior`.

    Examples
    --------
    >>> qda("Species ~ .", data("iris")).ldet
    [1] -13.067360 -10.874325  -8.927058
    """
    call, training = _read(x, grouping, formula, data, subset, na_action)
    estimate = QdaFit.leave_one_out if flag(CV, "CV") else QdaFit.of
    return estimate(training, _settings(training, prior, method, tol=0), call)


def _read(
    x: MatrixLike | FormulaLike | None,
    grouping: VectorLike | DataLike | None,
    formula: FormulaLike | None,
    data: DataLike | None,
    subset: VectorLike | None,
    na_action: FunctionLike | None,
) -> tuple[Call, ModelData]:
    training = read_data(
        x,
        grouping,
        formula,
        data,
        subset=subset,
        na_action=na_action,
        drop_unused_levels=False,
        factors="ordinal",
        arguments=("x", "grouping"),
    )
    # R shows the name of `grouping` beside a matrix, but beside a frame only if it was written.
    is_frame = formula is None and not isinstance(as_r(x), Matrix)
    call = match_call()
    is_unnamed = is_frame and "grouping" not in call.by_keyword
    return call.positional("grouping") if is_unnamed else call, training.with_classes()


def _settings(training: ModelData, prior: VectorLike | None, method: str, tol: float) -> Settings:
    tol = number(tol, "tol")
    if not 0 <= tol < 1:
        raise RError("'tol' must be at least 0 and less than 1")
    ddof = _DDOF[match_arg(method, list(_DDOF), "method")]
    return Settings(read_prior(prior, training.classes.levels), ddof, tol)
