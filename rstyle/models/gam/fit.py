"""`gam`: its arguments, read and checked."""

from rstyle.base.arguments import count, flag, number
from rstyle.base.settings_list import named_settings
from rstyle.errors import RError, match_arg
from rstyle.formulas.notation import to_formula
from rstyle.models.core import fitting_function, match_call
from rstyle.models.gam.local_scoring import Control
from rstyle.models.gam.result import GamFit
from rstyle.models.gam.smooth_terms import lo, s
from rstyle.models.glm.families import FamilyLike, as_family, gaussian
from rstyle.models.glm.glm import starting_coefficients
from rstyle.models.lm.data import read_regression
from rstyle.objects import RList
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, NumberLike, VectorLike


@fitting_function
def gam(
    formula: FormulaLike,
    family: FamilyLike = gaussian,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    start: VectorLike | None = None,
    etastart: VectorLike | None = None,
    mustart: VectorLike | None = None,
    control: ListLike | None = None,
    model: bool = True,
    method: str = "glm.fit",
    x: bool = False,
    y: bool = True,
    **settings: object,
) -> GamFit:
    """Fit a generalised additive model by backfitting and local scoring.

    Parameters
    ----------
    formula : str
        As for `glm`, with two more kinds of term. `s(x, df=4)` or `s(x, spar=)` is a smoothing
        spline. `lo(x, ..., span=0.5, degree=1)` is a local regression on one or more variables.
    family, data, weights, subset, na_action, start, etastart, mustart
        As for `glm`.
    control : list, optional
        The stopping rules, from `gam_control`.
    model, x, y : bool
        In R, which components to keep. Here each is made when it is read, whatever these say.
    method : {"glm.fit"}
        There is no other.
    **settings
        The arguments of `gam_control`. They override `control`.

    Returns
    -------
    GamFit
        With the components of a `glm`, whose `coefficients` are the linear parts of the terms, and
        also `additive_predictors`, `smooth`, `nl_df`, `nl_chisq` and `var`.

    Examples
    --------
    >>> fit = gam("mpg ~ s(wt, 3) + lo(hp, span=0.8) + am", data=data("mtcars"))
    >>> round(fit.nl_df, 1)
              s(wt, 3) lo(hp, span = 0.8)
                   2.0                1.5
    """
    match_arg(method, ["glm.fit"], "method")
    chosen_family, known = as_family(family), Control._fields
    given = named_settings(control, known) | named_settings(settings, known, "gam()")
    stopping_rules = Control(*gam_control(**given))  # type: ignore[arg-type]
    training = read_regression(
        to_formula(formula).with_specials(s=s, lo=lo),
        None,
        data=data,
        subset=subset,
        na_action=na_action,
        weights=weights,
        etastart=etastart,
        mustart=mustart,
    )
    coefficients = starting_coefficients(start, training)
    return GamFit.scored(match_call(), training, chosen_family, stopping_rules, coefficients)


def gam_control(
    epsilon: NumberLike = 1e-7,
    bf_epsilon: NumberLike = 1e-7,
    maxit: NumberLike = 30,
    bf_maxit: NumberLike = 30,
    trace: bool = False,
) -> RList:
    """The stopping rules of `gam`.

    Parameters
    ----------
    epsilon, maxit
        For local scoring: a relative change in deviance, and a limit on iterations.
    bf_epsilon, bf_maxit
        The same for the backfitting within each of those.
    trace : bool
        Whether to print each iteration's deviance.

    Returns
    -------
    RList

    Examples
    --------
    >>> gam_control(maxit=50).maxit
    50
    """
    if number(epsilon, "epsilon") <= 0 or number(bf_epsilon, "bf_epsilon") <= 0:
        raise RError("'epsilon' and 'bf_epsilon' must be positive")
    return RList({
        "epsilon": float(epsilon),
        "maxit": count(maxit, "maxit", least=1),
        "bf.epsilon": float(bf_epsilon),
        "bf.maxit": count(bf_maxit, "bf_maxit", least=1),
        "trace": flag(trace, "trace"),
    })  # fmt: skip
