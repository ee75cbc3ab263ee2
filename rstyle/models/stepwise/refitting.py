"""Dropping and adding terms by fitting each model afresh, for fits that have only a likelihood."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from rstyle.base import as_character, identical
from rstyle.errors import RError
from rstyle.formulas.accessors import formula
from rstyle.generics import update
from rstyle.models.core.fit import SelectableFit
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.stepwise.extract_aic import extractAIC
from rstyle.numerics.progress import with_progress
from rstyle.objects import Frame, as_r

AnyFit = TypeVar("AnyFit", bound=SelectableFit)


def refitted(fit: AnyFit, move: str, **changes: object) -> AnyFit:
    """The fit's call run again, after a move such as "- x"."""
    changed = update(_pinned(fit), f". ~ . {move}", **changes)
    require_same_rows(len(changed.training), fit, move)
    return changed


def require_same_rows(rows: int, fit: SelectableFit, move: str) -> None:
    if rows != len(fit.training):
        raise RError(
            f"number of rows in use has changed, since {move[2:]!r} has missing values; "
            "start from a fit to na_omit(data)"
        )


def on_present_data(fit: AnyFit) -> AnyFit:
    """The fit, made again if its data is a global variable whose columns have changed since.

    If the model's own columns hold other values, the variable now names other data.
    """
    then, origin = fit.training.frame.data, fit.call.origin
    now = as_r(origin.current_values()["data"]) if "data" in origin.variables else None
    if not (isinstance(then, Frame) and isinstance(now, Frame) and now.index.equals(then.index)):
        return fit
    own = (name for name in then.columns if name in fit.training.frame.blueprint.inputs)
    if now.equals(then) or not all(_has_same_values(name, then, now) for name in own):
        return fit
    return update(_pinned(fit, "data"), formula(fit))


def _has_same_values(name: str, then: Frame, now: Frame) -> bool:
    """Numbers that were made a factor count as the same."""
    if name not in now.columns:
        return False
    old, new = then.r.item[name], now.r.item[name]
    return identical(old, new) or identical(as_character(old), as_character(new))


def _pinned(fit: AnyFit, afresh: str | None = None) -> AnyFit:
    """The fit, for which `update` reads no global variable again but that of one argument."""
    origin = fit.call.origin
    variables = {argument: x for argument, x in origin.variables.items() if argument == afresh}
    return replace(fit, call=replace(fit.call, origin=replace(origin, variables=variables)))


def likelihood_ratios(
    fit: SelectableFit, moves: list[str], k: float, tested: bool
) -> dict[str, np.ndarray]:
    """The columns of `drop1` or `add1`, whose first row is the fit itself."""
    edf, aic = _criteria(fit, moves, k, refitted)
    growth = np.array([np.nan, *(1 if move[0] == "+" else -1 for move in moves)])
    columns = {"Df": growth * (edf - edf[0]) + 0.0, "AIC": aic}
    if not tested:
        return columns
    deviances = aic - k * edf
    ratios = growth * (deviances[0] - deviances)
    return columns | {"LRT": ratios, "Pr(>Chi)": chi_squared_tail(ratios, columns["Df"])}


def announced_trials(
    fit: SelectableFit, moves: list[str], k: float, traced: bool
) -> dict[str, np.ndarray]:
    """As nnet does it for `multinom`: each trial is announced, and "Df" is the model's own."""

    def trial(fit: SelectableFit, move: str) -> SelectableFit:
        print(f"trying {move} ")
        return refitted(fit, move, trace=traced)

    return dict(zip(("Df", "AIC"), _criteria(fit, moves, k, trial)))


def _criteria(
    fit: SelectableFit,
    moves: list[str],
    k: float,
    trial: Callable[[SelectableFit, str], SelectableFit],
) -> np.ndarray:
    """The number of parameters and the AIC, of the fit and then after each move."""
    others = (trial(fit, move) for move in with_progress(moves, "terms", len(moves)))
    return np.array([extractAIC(fit, k=k).values, *(extractAIC(x, k=k).values for x in others)]).T
