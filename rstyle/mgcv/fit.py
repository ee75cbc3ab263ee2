"""mgcv's `gam`: its arguments, read and checked."""

from rstyle.errors import RError, match_arg
from rstyle.formulas.data import DataColumns
from rstyle.formulas.model_terms import terms_of
from rstyle.formulas.notation import as_formula
from rstyle.mgcv.formula import smoothing_parameters, split_formula
from rstyle.mgcv.result import MgcvFit, Settings
from rstyle.models.core import fitting_function, match_call
from rstyle.models.glm.families import FamilyLike, as_family, gaussian
from rstyle.models.lm.data import read_regression
from rstyle.numerics.parallel import on_one_team
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike

_LINKS = {"gaussian": "identity", "binomial": "logit", "poisson": "log"}


@fitting_function
@on_one_team
def gam(
    formula: FormulaLike,
    family: FamilyLike = gaussian,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    *,
    method: str = "GCV.Cp",
    sp: VectorLike | None = None,
) -> MgcvFit:
    """Fit a generalised additive model by penalised regression splines, and choose its smoothness.

    Parameters
    ----------
    formula : str
        As for `glm`, with smooth terms `s(x)` and `s(x, z)`. Their settings are `k`, the size of
        the basis; `bs`, "tp" for thin plate or "cr" for cubic; `fx`, for no penalty; `sp`, a
        smoothing parameter; and `by`, a factor that has a smooth for each level.
    family : Family, function or str, default gaussian
        `gaussian`, `binomial` or `poisson`, with its usual link.
    data, weights, subset, na_action
        As for `glm`.
    method : {"GCV.Cp", "REML"}
        The criterion for smoothness. The first is GCV for a Gaussian model, and otherwise UBRE.
    sp : vector, optional
        A smoothing parameter for each penalised smooth. A negative one is estimated.

    Returns
    -------
    MgcvFit
        With R's components: `coefficients`, `fitted_values`, `sp`, `edf`, `gcv_ubre` and others.

    Examples
    --------
    >>> from rstyle import mgcv
    >>> fit = mgcv.gam("mpg ~ s(wt) + s(hp, k = 5)", data=data("mtcars"), method="REML")
    >>> round(summary(fit).edf, 2)
    [1] 2.34 2.43
    """
    chosen = as_family(family)
    if _LINKS.get(chosen.family) != chosen.link:
        raise RError(
            f"the {chosen.family} family with the {chosen.link} link is not available; "
            "mgcv's gam here fits gaussian, binomial and poisson, each with its usual link"
        )
    criterion = match_arg(method, ["GCV.Cp", "REML"], "method")
    parts = split_formula(terms_of(as_formula(formula), DataColumns(data).names))
    training = read_regression(
        parts.of_variables, None, data=data, subset=subset, na_action=na_action, weights=weights
    )
    settings = Settings(parts.without_variables(), chosen, criterion, smoothing_parameters(sp))
    return MgcvFit.of(match_call(), training, settings)
