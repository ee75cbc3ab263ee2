"""`lmerControl` and `glmerControl`, and the checks of a model that they govern."""

from dataclasses import dataclass

from rstyle.base.arguments import flag, number
from rstyle.base.functions.conditions import message
from rstyle.base.settings_list import named_settings
from rstyle.errors import RError, match_arg, warn
from rstyle.objects import as_vector
from rstyle.results import Result
from rstyle.typing import ListLike, VectorLike

_OPTIMIZERS = ["nloptwrap", "bobyqa", "Nelder_Mead", "nlminbwrap"]
_ACTIONS = ["stop", "warning", "message", "ignore"]
_EFFORT = ["maxfun", "maxeval", "maxit", "xtol_abs", "ftol_abs"]


@dataclass(frozen=True, repr=False, eq=False)
class MixedControl(Result):
    """The settings of a mixed model. Each check holds its action."""

    optimizer: str
    calc_derivs: bool | None
    check_nobs_vs_nlev: str
    check_nobs_vs_nRE: str
    check_conv_singular: str
    tolPwrss: float

    r_class = "merControl"


def lmerControl(
    optimizer: VectorLike = "nloptwrap",
    *,
    calc_derivs: bool | None = None,
    check_nobs_vs_nlev: str = "stop",
    check_nobs_vs_nRE: str = "stop",
    check_conv_singular: str = "message",
    optCtrl: ListLike | None = None,
) -> MixedControl:
    """The settings of `lmer`.

    Parameters
    ----------
    optimizer : {"nloptwrap", "bobyqa", "Nelder_Mead", "nlminbwrap"}
        The name that a singular fit prints. One search serves for all of them.
    calc_derivs : bool, optional
        Whether `glmer` takes its standard errors from the Hessian; see `glmerControl`.
    check_nobs_vs_nlev, check_nobs_vs_nRE : {"stop", "warning", "message", "ignore"}
        What to do if there are too few rows for a factor's levels, or for a term's effects.
    check_conv_singular : {"message", "warning", "stop", "ignore"}
        What to do about a singular fit.
    optCtrl : dict, optional
        R's limits and tolerances, such as `maxfun`. The search here needs none of them.

    Returns
    -------
    MixedControl
        For `control=`.

    Examples
    --------
    >>> lmerControl("bobyqa").optimizer
    'bobyqa'
    """
    return glmerControl(
        optimizer,
        calc_derivs=calc_derivs,
        check_nobs_vs_nlev=check_nobs_vs_nlev,
        check_nobs_vs_nRE=check_nobs_vs_nRE,
        check_conv_singular=check_conv_singular,
        optCtrl=optCtrl,
    )


def glmerControl(
    optimizer: VectorLike = ("bobyqa", "Nelder_Mead"),
    *,
    calc_derivs: bool | None = None,
    check_nobs_vs_nlev: str = "stop",
    check_nobs_vs_nRE: str = "stop",
    check_conv_singular: str = "message",
    optCtrl: ListLike | None = None,
    tolPwrss: float = 1e-7,
) -> MixedControl:
    """The settings of `glmer`.

    Parameters
    ----------
    optimizer, check_nobs_vs_nlev, check_nobs_vs_nRE, check_conv_singular, optCtrl : optional
        As for `lmerControl`.
    calc_derivs : bool, optional
        Whether standard errors come from the deviance's Hessian, and so allow for the estimated
        variances. By default they do below 10,000 rows and 20 parameters. In a singular fit they
        never do.
    tolPwrss : float
        The relative change in the penalised deviance at which the conditional modes are accepted.

    Returns
    -------
    MixedControl
        For `control=`.

    Examples
    --------
    >>> glmerControl(tolPwrss=1e-10).tolPwrss
    1e-10
    """
    named_settings(optCtrl, _EFFORT, "optCtrl")
    names = [match_arg(each, _OPTIMIZERS, "optimizer") for each in as_vector(optimizer).values]
    if len(names) not in (1, 2):
        raise RError("'optimizer' must be one name, or one for each of glmer's two stages")
    if not 0 < number(tolPwrss, "tolPwrss") < 1:
        raise RError("'tolPwrss' must be between 0 and 1, such as 1e-7")
    return MixedControl(
        names[-1],
        None if calc_derivs is None else flag(calc_derivs, "calc_derivs"),
        match_arg(check_nobs_vs_nlev, _ACTIONS, "check_nobs_vs_nlev"),
        match_arg(check_nobs_vs_nRE, _ACTIONS, "check_nobs_vs_nRE"),
        match_arg(check_conv_singular, _ACTIONS, "check_conv_singular"),
        float(tolPwrss),
    )


def checked_control(control: MixedControl | None, usual: MixedControl) -> MixedControl:
    if not isinstance(control, MixedControl | None):
        raise RError("'control' must come from lmerControl() or glmerControl()")
    return usual if control is None else control


def complain(action: str, problem: str) -> None:
    """Do what a check's setting asks."""
    if action == "stop":
        raise RError(problem)
    if action == "warning":
        warn(problem)
    elif action == "message":
        message(problem)
