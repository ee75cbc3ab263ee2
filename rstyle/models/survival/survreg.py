"""`survreg`: parametric survival regression."""

from rstyle.base.arguments import count, number
from rstyle.errors import RError, match_arg
from rstyle.models.core import fitting_function, match_call
from rstyle.models.lm.data import RegressionData
from rstyle.models.survival.reading import read_survival
from rstyle.models.survival.survreg_result import DISTRIBUTIONS, SurvregFit, SurvregSettings
from rstyle.typing import DataLike, FormulaLike, FunctionLike, NumberLike, VectorLike


@fitting_function
def survreg(
    formula: FormulaLike,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    dist: str = "weibull",
    *,
    scale: NumberLike = 0,
    maxiter: NumberLike = 30,
    rel_tolerance: NumberLike = 1e-9,
) -> SurvregFit:
    """Fit an accelerated failure time model: a linear model for the log of a censored time.

    Parameters
    ----------
    formula : str
        Such as "Surv(time, status) ~ age + sex". It may have `offset` terms.
    data, weights, subset, na_action
        As for `lm`. Weights must be positive.
    dist : {"weibull", "exponential", "lognormal", "loglogistic", "gaussian", "logistic"}
        The distribution of the time. The last two model the time itself, and not its log.
    scale : float
        The scale of the errors, or 0 to estimate it.
    maxiter, rel_tolerance : float
        The search stops after so many steps, or at this relative change in the likelihood.

    Returns
    -------
    SurvregFit
        For `summary`, `predict`, `anova`, `AIC` and `confint`.

    Examples
    --------
    >>> coef(survreg("Surv(time, status) ~ age", data("lung")))
    (Intercept)         age
     6.88712062 -0.01360829
    """
    dist, scale = match_arg(dist, list(DISTRIBUTIONS), "dist"), number(scale, "scale")
    if scale < 0 or (scale and dist == "exponential"):
        raise RError("'scale' must not be negative, and the exponential's is fixed at 1")
    settings = SurvregSettings(
        dist,
        1.0 if dist == "exponential" else scale or None,
        number(rel_tolerance, "rel_tolerance"),
        count(maxiter, "maxiter", least=1),
    )
    given = read_survival(formula, data, subset, na_action, weights=weights)
    if given.specials("strata") or given.specials("cluster"):
        raise RError("survreg() takes no strata() or cluster() terms; fit each group apart")
    if given.follow_up(timefix=False, allow_left=True).start is not None:
        raise RError("survreg() takes no start times: write Surv(time, status)")
    if not given.row_weights.all():
        raise RError("weights must be positive; leave out rows with 'subset'")
    training = RegressionData.of(given.frame, None, intercept=True)
    return SurvregFit.of(match_call(), training, settings)
