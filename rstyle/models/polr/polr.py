"""`polr`: proportional odds, and other cumulative link models."""

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.base.settings_list import named_settings
from rstyle.errors import match_arg
from rstyle.models.core import fitting_function, match_call
from rstyle.models.lm.data import read_regression
from rstyle.models.polr.result import OrdinalFit
from rstyle.numerics.optimisation.problem import Stopping
from rstyle.numerics.ordinal import LATENT
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


@fitting_function
def polr(
    formula: FormulaLike,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    start: VectorLike | None = None,
    *,
    control: ListLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    contrasts: ListLike | None = None,
    Hess: bool = False,
    model: bool = True,
    method: str = "logistic",
) -> OrdinalFit:
    """Fit `P(y <= k) = F(zeta[k] - x @ beta)` to an ordered response, as in MASS.

    Parameters
    ----------
    formula : str
        The model. Its response is a factor with three or more levels, in their order.
    data, subset, na_action, contrasts : optional
        As for `lm`.
    weights : str or vector, optional
        How many cases each row stands for.
    start : vector, optional
        The coefficients, and then the intercepts, to start from.
    control : dict, optional
        `maxit` and `reltol`, as for `optim`.
    Hess : bool
        Whether to list the `Hessian` among the components. Standard errors do not need it.
    model : bool
        In R, whether to keep the model frame. Here it is made when it is read.
    method : {"logistic", "probit", "loglog", "cloglog", "cauchit"}
        The distribution `F`.

    Returns
    -------
    OrdinalFit
        With `coefficients`, the intercepts `zeta`, `deviance` and `fitted_values`.

    Examples
    --------
    >>> round(polr("factor(gear) ~ mpg", data("mtcars")).zeta, 2)
     3|4  4|5
    3.71 6.01
    """
    settings, usual = named_settings(control or {}, ["maxit", "reltol"]), Stopping()
    stopping = Stopping(
        maxit=count(settings.get("maxit", usual.maxit), "maxit"),
        reltol=number(settings.get("reltol", usual.reltol), "reltol"),
    )
    training = read_regression(
        formula, contrasts, data=data, subset=subset, na_action=na_action, weights=weights
    )
    return OrdinalFit.of(
        match_call(),
        training,
        match_arg(method, list(LATENT), "method"),
        stopping,
        flag(Hess, "Hess"),
        None if start is None else doubles(start, "start"),
    )
