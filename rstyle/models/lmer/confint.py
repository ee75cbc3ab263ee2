"""Confidence intervals for a mixed model's variance parameters and fixed effects."""

from itertools import combinations

import numpy as np

from rstyle.base.arguments import flag
from rstyle.base.functions.conditions import message
from rstyle.errors import RError, match_arg
from rstyle.generics import confint, vcov
from rstyle.models.core.confint import chosen_positions, wald_intervals
from rstyle.models.core.p_values import critical_value
from rstyle.models.lmer.effects import fixef
from rstyle.models.lmer.result import GlmerFit, LmerFit, MixedFit
from rstyle.numerics.mixed.profile import laplace_profiles, linear_profiles
from rstyle.objects import Matrix
from rstyle.typing import VectorLike


@confint.register
def _confint(
    object: MixedFit,
    parm: VectorLike | None = None,
    level: float = 0.95,
    method: str = "profile",
    *,
    quiet: bool = False,
    oldNames: bool | None = None,
    signames: bool = True,
) -> Matrix:
    """Intervals for the standard deviations, the correlations and the fixed effects.

    parm : vector, optional
        Names or positions; or "theta_" for the variance parameters, or "beta_" for the rest.
    method : {"profile", "Wald"}
        Wald's intervals are only for the fixed effects.
    quiet : bool
        Whether not to announce the profiling.
    signames, oldNames : bool
        Whether the variance parameters are numbered, as in ".sig01", rather than described.
    """
    is_wald = match_arg(method, ["profile", "Wald"], "method") == "Wald"
    spreads = _variance_names(object, flag(signames if oldNames is None else oldNames, "signames"))
    names = [*spreads, *object.fixed_names]
    if isinstance(parm, str):
        parm = {"theta_": spreads, "beta_": object.fixed_names}.get(parm, parm)
    chosen = chosen_positions(names, parm, "parameter")
    wald = wald_intervals(fixef(object), vcov(object), None, level, np.inf)
    if is_wald:
        limits = np.vstack([np.full((len(spreads), 2), np.nan), wald.values])[chosen]
    else:
        if not flag(quiet, "quiet"):
            message("Computing profile confidence intervals ...")
        chosen = np.unique(chosen)
        limits = _profile_limits(object, chosen, critical_value(level, np.inf))
    return Matrix(limits, "double", [[names[i] for i in chosen], wald.dimnames[1]])


def _profile_limits(fit: MixedFit, chosen: np.ndarray, z: float) -> np.ndarray:
    if isinstance(fit, LmerFit):
        estimate = fit.by_maximum_likelihood.estimate
        profiles = linear_profiles(fit.problem, estimate)
    elif isinstance(fit, GlmerFit) and fit.nAGQ:
        estimate, profiles = fit.estimate, laplace_profiles(fit.problem, fit.estimate)
    else:
        raise RError('a fit with nAGQ=0 has no likelihood to profile: give method="Wald"')
    with np.errstate(all="ignore"):
        limits = [
            each.limits(estimate.deviance, z) for i, each in enumerate(profiles) if i in chosen
        ]
    return np.reshape(limits, (-1, 2))


def _variance_names(fit: MixedFit, numbered: bool) -> list[str]:
    names = []
    for term in fit.training.random:
        names += [f"sd_{name}|{term.bar.group}" for name in term.names]
        names += [f"cor_{b}.{a}|{term.bar.group}" for a, b in combinations(term.names, 2)]
    if numbered:
        names = [f".sig{i:02}" for i in range(1, len(names) + 1)]
    return names + [".sigma" if numbered else "sigma"] * fit.has_sigma
