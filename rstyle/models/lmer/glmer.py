"""`glmer`: generalised linear mixed models."""

from rstyle.base.arguments import count
from rstyle.errors import RError, warn
from rstyle.models.core import fitting_function
from rstyle.models.glm.families import FamilyLike, as_family, gaussian
from rstyle.models.lmer.control import MixedControl, checked_control, glmerControl, lmerControl
from rstyle.models.lmer.data import read_mixed
from rstyle.models.lmer.lmer import call_with_formula
from rstyle.models.lmer.result import GlmerFit, LmerFit, MixedFit
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


@fitting_function
def glmer(
    formula: FormulaLike,
    data: DataLike | None = None,
    family: FamilyLike = gaussian,
    control: MixedControl | None = None,
    *,
    nAGQ: int = 1,
    subset: VectorLike | None = None,
    weights: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    offset: VectorLike | None = None,
    contrasts: ListLike | None = None,
) -> MixedFit:
    """Fit a binomial or Poisson model with random effects by Laplace's approximation, as in lme4.

    Parameters
    ----------
    formula : str
        The model, with a response as for `glm` and random effects as for `lmer`.
    data, subset, weights, na_action, offset, contrasts : optional
        As for `glm`.
    family : Family, function or str
        `binomial` or `poisson`, with any link. The default, `gaussian`, gives `lmer`'s fit.
    control : optional
        From `glmerControl`.
    nAGQ : {1, 0}
        With 0 the fixed effects are found along with the random ones: quicker, and less exact.

    Returns
    -------
    GlmerFit
        For the same functions as the result of `lmer`.

    Examples
    --------
    >>> round(fixef(glmer("y ~ week + (1 | ID)", data("bacteria"), binomial)), 2)
    (Intercept)        week
           2.55       -0.14
    """
    chosen = as_family(family)
    is_linear = (chosen.family, chosen.link) == ("gaussian", "identity")
    if not (is_linear or chosen.has_unit_dispersion):
        raise RError(f"glmer fits the binomial and poisson families, not {chosen.family}")
    if (points := count(nAGQ, "nAGQ")) > 1:
        raise RError("glmer has no quadrature beyond Laplace's approximation: give nAGQ=1")
    settings = checked_control(control, lmerControl() if is_linear else glmerControl())
    training = read_mixed(
        formula, data, contrasts, subset=subset, na_action=na_action, weights=weights, offset=offset
    )
    call = call_with_formula(training)
    if is_linear:
        warn("with the gaussian family this is a linear mixed model: call lmer() directly")
        return LmerFit.of(call, training, settings, reml=True).announced()
    return GlmerFit.of(call, training, settings, chosen, points).announced()
