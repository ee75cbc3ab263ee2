"""`lmer`: linear mixed models."""

from rstyle.base.arguments import flag
from rstyle.models.core import Call, fitting_function, match_call
from rstyle.models.lmer.control import MixedControl, checked_control, lmerControl
from rstyle.models.lmer.data import MixedData, read_mixed
from rstyle.models.lmer.result import LmerFit
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


@fitting_function
def lmer(
    formula: FormulaLike,
    data: DataLike | None = None,
    REML: bool = True,
    control: MixedControl | None = None,
    *,
    subset: VectorLike | None = None,
    weights: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    offset: VectorLike | None = None,
    contrasts: ListLike | None = None,
) -> LmerFit:
    """Fit a linear model with random effects, as in lme4.

    Parameters
    ----------
    formula : str
        The model. `(1 | g)` adds an intercept for each level of `g`, `(x | g)` a correlated slope
        too, and `(x || g)` an uncorrelated one. A group may be `a:b`, or `a/b` for `b` within `a`.
    data, subset, weights, na_action, offset, contrasts : optional
        As for `lm`.
    REML : bool, default True
        Whether to maximise the restricted likelihood, rather than the likelihood.
    control : optional
        From `lmerControl`.

    Returns
    -------
    LmerFit
        For `summary`, `fixef`, `ranef`, `VarCorr`, `predict`, `anova` and the other generics.

    Examples
    --------
    >>> round(fixef(lmer("weight ~ Time + (Time | Chick)", data("ChickWeight"))), 2)
    (Intercept)        Time
          29.18        8.45
    """
    settings, reml = checked_control(control, lmerControl()), flag(REML, "REML")
    training = read_mixed(
        formula, data, contrasts, subset=subset, na_action=na_action, weights=weights, offset=offset
    )
    return LmerFit.of(call_with_formula(training), training, settings, reml).announced()


def call_with_formula(training: MixedData) -> Call:
    """As in R, the call shows the formula itself, with any `||` spelled out."""
    return match_call().updated(formula=training.written.node)
