"""`nls`: its arguments, read and checked."""

import math

import numpy as np

from rstyle.base import unlist
from rstyle.base.arguments import count, flag, number, numbers
from rstyle.base.settings_list import named_settings
from rstyle.errors import RError, match_arg
from rstyle.formulas.notation import to_formula
from rstyle.models.core import fitting_function, from_formula, match_call
from rstyle.models.nls.mean_function import MeanFunction
from rstyle.models.nls.result import NlsFit, Settings
from rstyle.models.nls.self_start import own_start, starts_itself
from rstyle.numerics.nonlinear_least_squares import Control
from rstyle.objects import RList, as_r
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, NumberLike, VectorLike


@fitting_function
def nls(
    formula: FormulaLike,
    data: DataLike | None = None,
    start: ListLike | None = None,
    control: ListLike | None = None,
    algorithm: str = "default",
    trace: bool = False,
    subset: VectorLike | None = None,
    weights: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    model: bool = False,
    lower: VectorLike = -math.inf,
    upper: VectorLike = math.inf,
) -> NlsFit:
    """Fit a nonlinear model by least squares.

    Parameters
    ----------
    formula : str
        The response, and on the right any arithmetic on variables and parameters.
    data, subset, weights, na_action
        As for `lm`.
    start : dict or named vector
        Each parameter's first value. Without it, every unknown name starts at 1, unless the right
        side is `SSmicmen` or `SSasymp`.
    control : list, optional
        The stopping rule, from `nls_control`.
    algorithm : {"default", "plinear", "port"}
        Gauss-Newton; the same where the right side gives columns, whose linear coefficients need
        no start; or a search within bounds.
    trace : bool
        Whether to print each Gauss-Newton step.
    model : bool
        Whether the fit has the model frame as its component `model`.
    lower, upper : vector
        Bounds for "port", in the order of `start`.

    Returns
    -------
    NlsFit
        For `coef`, `summary`, `predict`, `confint`, `anova` and the other generics.

    Examples
    --------
    >>> fit = nls("demand ~ a * (1 - exp(-b * Time))", data("BOD"), start={"a": 20, "b": 0.4})
    >>> round(coef(fit), 3)
         a      b
    19.143  0.531
    """
    method = match_arg(algorithm, ["default", "plinear", "port"], "algorithm")
    stopping_rule = Control(*nls_control(**named_settings(control, Control._fields)))  # type: ignore[arg-type]
    if starts_itself(curve := to_formula(formula)):
        # R has these curves' exact slopes, to which central differences come closest.
        stopping_rule = stopping_rule._replace(nDcentral=True)
        start = own_start(curve, data, subset, na_action) if start is None else start
    mean = MeanFunction.read(curve, data, start)
    bounds = np.array([_bound(lower, "lower", mean), _bound(upper, "upper", mean)])
    if method != "port" and np.isfinite(bounds).any():
        raise RError("'lower' and 'upper' need algorithm=\"port\"")
    if method == "port" and trace:
        raise RError("algorithm \"port\" has no 'trace'")
    training = from_formula(
        mean.frame_formula, data, subset=subset, na_action=na_action, weights=weights
    )
    settings = Settings(method, stopping_rule, bounds, flag(model, "model"))
    return NlsFit.of(match_call(), training, mean, settings, flag(trace, "trace"))


def nls_control(
    maxiter: NumberLike = 50,
    tol: NumberLike = 1e-5,
    minFactor: NumberLike = 1 / 1024,
    printEval: bool = False,
    warnOnly: bool = False,
    scaleOffset: NumberLike = 0,
    nDcentral: bool = False,
) -> RList:
    """The stopping rule of `nls`.

    Parameters
    ----------
    maxiter : int
    tol : float
        For the relative offset: what a step would explain, over what it would leave.
    minFactor : float
        The least share of a step to try.
    printEval : bool
        Whether to print every try.
    warnOnly : bool
        Whether a fit that did not converge is returned with a warning, rather than refused.
    scaleOffset : float
        Added to the residuals' scale in the test. Data without noise need it.
    nDcentral : bool
        Whether derivatives are central differences, rather than forward ones.

    Returns
    -------
    RList

    Examples
    --------
    >>> nls_control(maxiter=200).maxiter
    200
    """
    if number(minFactor, "minFactor") <= 0:
        raise RError("'minFactor' must be positive")
    control = Control(
        count(maxiter, "maxiter", least=1),
        number(tol, "tol"),
        float(minFactor),
        flag(printEval, "printEval"),
        flag(warnOnly, "warnOnly"),
        number(scaleOffset, "scaleOffset"),
        flag(nDcentral, "nDcentral"),
    )
    return RList(control._asdict())


def _bound(bound: VectorLike, argument: str, mean: MeanFunction) -> np.ndarray:
    given = as_r(bound)
    cells = numbers(unlist(given) if isinstance(given, RList) else given, argument)
    names = mean.names
    if len(cells) not in (1, len(names)) or np.isnan(cells.values).any():
        raise RError(f"'{argument}' must be one number, or one for each of {', '.join(names)}")
    if cells.names is not None and list(cells.names) != names:
        raise RError(f"the names in '{argument}' must be those of 'start': {', '.join(names)}")
    return np.resize(cells.values.astype(float), len(names))
