"""`lm`: linear models."""

from typing import cast

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg
from rstyle.models.core import fitting_function, match_call
from rstyle.models.lm.data import read_regression
from rstyle.models.lm.mlm import MultivariateFit
from rstyle.models.lm.result import LinearFit
from rstyle.numerics.parallel import on_one_team
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


@fitting_function
@on_one_team
def lm(
    formula: FormulaLike,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    weights: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    method: str = "qr",
    model: bool = True,
    x: bool = False,
    y: bool = False,
    qr: bool = True,
    singular_ok: bool = True,
    contrasts: ListLike | None = None,
    offset: VectorLike | None = None,
    tol: float = 1e-7,
) -> LinearFit:
    """Fit a linear model by least squares.

    Parameters
    ----------
    formula : str
        The model, as in "y ~ a + b".
    data : DataFrame or dict, optional
        Where the variables are looked for first.
    subset : str or vector, optional
        The rows to use: an expression, such as "Year < 2005", or a subscript counted as in R.
    weights : str or vector, optional
        Weights, inversely proportional to each row's variance.
    na_action : function, default na_omit
        What to do with rows that have an NA: `na_omit`, `na_exclude`, `na_fail` or `na_pass`.
    contrasts : dict, optional
        The contrasts of some factors, as in {"g": "contr.sum"}.
    offset : str or vector, optional
        A term whose coefficient is 1. To predict with it, give it as an expression.
    method : {"qr", "model.frame"}
        "model.frame" gives the model frame, and fits nothing.
    model, x, y, qr : bool
        In R, which components to keep. Here each is made when it is read, whatever these say.
    singular_ok : bool, default True
        If false, a column that other columns determine is an error.
    tol : float, default 1e-7
        A column of which earlier columns leave less than this share gets the coefficient NA.

    Returns
    -------
    LinearFit
        With R's components: `coefficients`, `residuals`, `fitted_values`, `df_residual` and the
        rest. For a matrix response it is a `MultivariateFit`, with a column of each a response.

    Examples
    --------
    >>> coef(lm("mpg ~ wt + factor(am)", data("mtcars"), subset="cyl > 4"))
    (Intercept)          wt factor(am)1
     29.2987606  -3.3704887  -0.6839241
    """
    method = match_arg(method, ["qr", "model.frame"], "method")
    tol = number(tol, "tol")
    if not (0 <= tol < 1):
        raise RError(f"'tol' must be a number from 0 to below 1, not {tol!r}")
    training = read_regression(
        formula,
        contrasts,
        data=data,
        subset=subset,
        na_action=na_action,
        weights=weights,
        offset=offset,
    )
    # The two rare results are left out of the return type, so that editors can use it.
    if method == "model.frame":
        return cast(LinearFit, training.as_frame())
    fit = (MultivariateFit if training.has_many_responses else LinearFit).of(
        match_call(), training, tol
    )
    if not singular_ok:
        fit.require_full_rank()
    return cast(LinearFit, fit)
