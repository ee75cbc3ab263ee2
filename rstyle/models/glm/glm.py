"""`glm`: generalised linear models."""

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.models.core import fitting_function, match_call
from rstyle.models.glm.control import as_control
from rstyle.models.glm.families import FamilyLike, as_family, gaussian
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.data import RegressionData, read_regression
from rstyle.numerics.parallel import on_one_team
from rstyle.objects import as_vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


@fitting_function
@on_one_team
def glm(
    formula: FormulaLike,
    family: FamilyLike = gaussian,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    start: VectorLike | None = None,
    etastart: VectorLike | None = None,
    mustart: VectorLike | None = None,
    offset: VectorLike | None = None,
    control: ListLike | None = None,
    model: bool = True,
    method: str = "glm.fit",
    x: bool = False,
    y: bool = True,
    singular_ok: bool = True,
    contrasts: ListLike | None = None,
    epsilon: float | None = None,
    maxit: int | None = None,
    trace: bool | None = None,
) -> GlmFit:
    """Fit a generalised linear model by iteratively reweighted least squares.

    Parameters
    ----------
    formula : str
        The model, as in "y ~ a + b". A binomial response is 0/1, logical, a factor or text (whose
        first level is failure), proportions with `weights`, or `cbind(successes, failures)`.
    family : Family, function or str, default gaussian
        A function such as `binomial`, a call of one, its name, or a statsmodels family.
    data : DataFrame or dict, optional
        Where the variables are looked for first.
    subset : str or vector, optional
        The rows to use: an expression, such as "Year < 2005", or a subscript counted as in R.
    weights : str or vector, optional
        Prior weights; for binomial proportions, the numbers of trials.
    na_action : function, default na_omit
        What to do with rows that have an NA: `na_omit`, `na_exclude`, `na_fail` or `na_pass`.
    contrasts : dict, optional
        The contrasts of some factors, as in {"g": "contr.sum"}.
    offset : str or vector, optional
        A term whose coefficient is 1. To predict with it, give it as an expression.
    start, etastart, mustart : vector, optional
        Starting values for the coefficients, the linear predictor or the means.
    control : list, optional
        The stopping rule, from `glm_control`.
    model, x, y : bool
        In R, which components to keep. Here each is made when it is read, whatever these say.
    method : {"glm.fit"}
        There is no other.
    singular_ok : bool, default True
        If false, a column that other columns determine is an error.
    epsilon, maxit, trace : optional
        The arguments of `glm_control`. They override `control`.

    Returns
    -------
    GlmFit
        With R's components: `coefficients`, `fitted_values`, `deviance`, `aic` and the rest.

    Examples
    --------
    >>> coef(glm("am ~ wt", binomial, data("mtcars")))
    (Intercept)          wt
       12.04037    -4.02397
    """
    match_arg(method, ["glm.fit"], "method")
    chosen_family = as_family(family)
    stopping_rule = as_control(control, epsilon=epsilon, maxit=maxit, trace=trace)
    training = read_regression(
        formula,
        contrasts,
        data=data,
        subset=subset,
        na_action=na_action,
        weights=weights,
        offset=offset,
        etastart=etastart,
        mustart=mustart,
    )
    fit = GlmFit.of(
        match_call(), training, chosen_family, stopping_rule, starting_coefficients(start, training)
    )
    if not singular_ok:
        fit.require_full_rank()
    return fit


def starting_coefficients(start: VectorLike | None, training: RegressionData) -> np.ndarray | None:
    """The `start` argument, checked against the design."""
    if start is None:
        return None
    vector, names = as_vector(start, "start"), training.names
    is_numeric = vector.kind in ("double", "integer") and np.isfinite(vector.values).all()
    if not is_numeric or len(vector) != len(names):
        raise RError(f"'start' should be {len(names)} finite numbers, for {', '.join(names)}")
    return vector.values.astype(float)
