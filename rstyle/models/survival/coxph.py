"""`coxph`: Cox's proportional hazards regression."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.errors import RError, match_arg, warn
from rstyle.models.core import fitting_function, match_call
from rstyle.models.survival.cox_result import CoxControl, CoxFit, CoxProblem
from rstyle.models.survival.reading import SurvivalData, read_survival
from rstyle.numerics.survival.newton import SINGULAR, Maximum
from rstyle.numerics.survival.partial_likelihood import Events
from rstyle.numerics.survival.risk_sets import RiskSets
from rstyle.typing import DataLike, FormulaLike, FunctionLike, NumberLike, VectorLike


def coxph_control(
    eps: NumberLike = 1e-9,
    toler_chol: NumberLike = SINGULAR,
    iter_max: NumberLike = 20,
    toler_inf: NumberLike | None = None,
    *,
    timefix: bool = True,
) -> CoxControl:
    """The settings of the search in `coxph`.

    Parameters
    ----------
    eps, iter_max : float
        It stops at a relative change in the likelihood of `eps`, or after `iter_max` steps.
    toler_chol : float
        A column is aliased if it adds less than this share of its information.
    toler_inf : float, optional
        A coefficient may be infinite if it is still moving by this share; sqrt(eps) by default.
    timefix : bool
        Whether times that differ only by rounding are tied.

    Returns
    -------
    CoxControl

    Examples
    --------
    >>> coxph_control(iter_max=50).iter_max
    50
    """
    eps, singular = number(eps, "eps"), number(toler_chol, "toler_chol")
    infinite = abs(eps) ** 0.5 if toler_inf is None else number(toler_inf, "toler_inf")
    if not (eps > 0 and singular > 0 and infinite > 0):
        raise RError("'eps', 'toler_chol' and 'toler_inf' must be positive")
    steps = count(iter_max, "iter_max")
    return CoxControl(eps, singular, steps, infinite, flag(timefix, "timefix"))


@fitting_function
def coxph(
    formula: FormulaLike,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    init: VectorLike | None = None,
    control: CoxControl | None = None,
    ties: str = "efron",
    singular_ok: bool = True,
    robust: bool | None = None,
    model: bool = False,
    x: bool = False,
    *,
    method: str | None = None,
    cluster: VectorLike | None = None,
    **settings: Any,
) -> CoxFit:
    """Fit Cox's proportional hazards model.

    Parameters
    ----------
    formula : str
        Such as "Surv(time, status) ~ age + strata(sex)". It may have `offset` and `cluster` terms.
    data, weights, subset, na_action
        As for `lm`. Weights must be positive.
    init : vector, optional
        The coefficients to start from, which the three tests then take as their null hypothesis.
    control, **settings
        A `coxph_control`, or its arguments.
    ties, method : {"efron", "breslow", "exact"}
        Two names for the treatment of tied events.
    singular_ok : bool
        Whether an aliased column gets the coefficient NA, or is an error.
    robust : bool, optional
        Whether to use the sandwich variance: by default, with clusters or fractional weights.
    model, x : bool
        The model frame is always kept, for `model_frame`. `x` adds the design as a component.
    cluster : vector or str, optional
        Labels for groups of rows that are not independent.

    Returns
    -------
    CoxFit
        For `summary`, `predict`, `residuals`, `anova`, `survfit`, `basehaz` and `cox_zph`.

    Examples
    --------
    >>> coef(coxph("Surv(time, status) ~ age + sex", data("lung")))
            age         sex
     0.01704533 -0.51321852
    """
    flag(model, "model")
    if control is not None and (settings or not isinstance(control, CoxControl)):
        raise RError("give either a 'control' from coxph_control(), or its arguments")
    control = control or coxph_control(**settings)
    ties = match_arg(method or ties, ["efron", "breslow", "exact"], "ties")
    training = read_survival(formula, data, subset, na_action, weights=weights, cluster=cluster)
    if robust is None:
        robust = training.clusters is not None or training.has_fractional_weights
    elif not flag(robust, "robust") and training.clusters is not None:
        raise RError("clusters call for a robust variance: leave out 'robust'")
    if ties == "exact" and (robust or (training.row_weights != 1).any()):
        raise RError('ties="exact" allows neither weights nor a robust variance')

    problem, centre = _problem(training, ties, control)
    start = np.zeros(len(centre)) if init is None else doubles(init, "init").astype(float)
    if len(start) != len(centre) or not np.isfinite(start).all():
        raise RError(f"'init' must have a finite number for each of the {len(centre)} columns")
    maximum = problem.solve(start)
    _check_convergence(maximum, control)
    fit = CoxFit(
        call=match_call(),
        training=training,
        problem=problem,
        maximum=maximum,
        centre=centre,
        start=start,
        robust=bool(robust),
        keeps_x=flag(x, "x"),
    )
    if not flag(singular_ok, "singular_ok") and not fit.estimable.all():
        aliased = np.array(fit.column_names)[~fit.estimable]
        raise RError(f"X matrix deemed to be singular; variable {', '.join(aliased)}")
    return fit


def _problem(
    training: SurvivalData, ties: str, control: CoxControl
) -> tuple[CoxProblem, np.ndarray]:
    """Also the columns' centres: their means, but 0 for those that hold only -1, 0 and 1."""
    times, weights = training.follow_up(control.timefix), training.row_weights
    if not weights.all():
        raise RError("weights must be positive; leave out rows with 'subset'")
    if not times.event.any():
        raise RError("every time is censored: a Cox model needs at least one event")
    x = training.x.finite_array("data", "F")
    # As in R, the means of start-stop data take no account of weights.
    shares = weights if times.start is None else np.ones(len(x))
    centre = np.einsum("i,ij->j", shares, x) / shares.sum()
    centre[[_is_indicator(column) for column in x.T]] = 0
    x -= centre
    offset = np.zeros(len(x)) if training.offset is None else training.offset
    events = Events(RiskSets(times, training.stratum_codes), weights, ties == "efron")
    return CoxProblem(events, x, offset - offset.mean(), ties, control), centre


def _is_indicator(column: np.ndarray) -> bool:
    return column[0] in (-1, 0, 1) and bool((column == np.sign(column)).all())


def _check_convergence(maximum: Maximum, control: CoxControl) -> None:
    if not np.isfinite(maximum.logliks[0]):
        raise RError("the risk scores overflow: 'init' or the offset is too large")
    moving = np.abs(maximum.next_step) > np.maximum(
        control.eps, control.toler_inf * np.abs(maximum.beta)
    )
    if not maximum.converged and control.iter_max > 1:
        warn("Ran out of iterations and did not converge")
    elif maximum.converged and moving.any():
        numbers = ",".join(map(str, np.flatnonzero(moving) + 1))
        warn(f"Loglik converged before variable {numbers}; coefficient may be infinite")
