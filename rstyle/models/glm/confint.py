"""Profile-likelihood intervals for the coefficients of a generalised linear model."""

from collections.abc import Callable, Sequence

import numpy as np

from rstyle.errors import RError
from rstyle.format.numbers import number_label
from rstyle.format.rounding import round_decimals
from rstyle.generics import confint
from rstyle.models.core.confint import chosen_positions, tail_percents
from rstyle.models.core.p_values import critical_value
from rstyle.models.glm.result import GlmFit
from rstyle.numerics.interpolation import cubic_spline
from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.blocks import ColumnSubset, by_rows
from rstyle.objects import Matrix, Vector
from rstyle.objects.labels import label_texts
from rstyle.typing import VectorLike

_STEPS_TO_Z_MAX = 5
_SLACK = 1e-3


@confint.register
def _profiled(
    object: GlmFit, parm: VectorLike | None = None, level: float = 0.95
) -> Matrix | Vector:
    """Profile-likelihood intervals. `confint_default` gives Wald's."""
    names = object.training.names
    chosen = chosen_positions(label_texts(names), parm, "coefficient")
    cutoff = critical_value(level, np.inf)
    df = np.inf if object.family.has_unit_dispersion else len(object.mu) - len(names)
    z_max = critical_value(1 - (1 - level) / 4, df)
    limits = np.full((len(chosen), 2), np.nan)
    for row, column in enumerate(with_progress(chosen, "profiles", len(chosen))):
        if column in object.solution.kept and object.dispersion > 0:
            std_error = np.linalg.norm(object.solution.to_basis[column]) * np.sqrt(
                object.dispersion
            )
            sides = [_excess_deviance(object, column) for _ in range(2)]
            values, roots = profile_points(sides, object.beta[column], std_error, z_max)
            limits[row] = profile_limits(values, roots, cutoff)
    return labelled_limits(limits, label_texts(names[chosen]), level)


def profile_limits(values: np.ndarray, signed_roots: np.ndarray, cutoff: float) -> np.ndarray:
    """Where a profile over ascending `values` passes the cutoff on each side, or else NA."""
    grid = np.linspace(values[0], values[-1], 3 * len(values))
    curve = cubic_spline(values, signed_roots, grid)
    order = np.argsort(curve)
    return np.interp([-cutoff, cutoff], curve[order], grid[order], left=np.nan, right=np.nan)


def labelled_limits(limits: np.ndarray, names: list[str], level: float) -> Vector | Matrix:
    """A row of limits for each name. As in R, one row is a vector."""
    percents = [f"{number_label(percent)} %" for percent in round_decimals(tail_percents(level), 1)]
    if len(names) == 1:
        return Vector(limits[0], "double", percents)
    return Matrix(limits, "double", [names, percents])


def profile_points(
    sides: Sequence[Callable[[float], float]],
    estimate: float,
    std_error: float,
    z_max: float,
    most_steps: int = 9,
) -> np.ndarray:
    """Values ever further from an estimate, and the signed roots of their excess deviances.

    `sides` give the scaled excess below the estimate, and above it.
    """
    points = [(estimate, 0.0)]
    for sign, excess_at in zip((-1, 1), sides):
        for step in range(1, most_steps + 1):
            value = estimate + sign * step * std_error * z_max / _STEPS_TO_Z_MAX
            if (excess := excess_at(value)) < -_SLACK:
                raise RError(
                    "profiling has found a better solution, so original fit had not converged"
                )
            points.append((value, sign * (root := np.sqrt(max(excess, 0.0)))))
            if root >= z_max:
                break
    return np.array(sorted(points)).T


def _excess_deviance(fit: GlmFit, column: int) -> Callable[[float], float]:
    """What it costs to hold a coefficient at a value. Each fit starts from the one before."""
    training, kept, eta = fit.training, fit.solution.kept, fit.eta
    others = ColumnSubset(training.matrix, kept[kept != column])
    held = by_rows(lambda block: block[:, column].copy(), training.matrix)

    def excess(value: float) -> float:
        nonlocal eta
        offset = held * value + (0.0 if training.offset is None else training.offset)
        estimate = fit.irls.run(eta=eta, x=others, offset=offset)
        eta = estimate.eta
        return (estimate.deviance - fit.deviance) / fit.dispersion

    return excess
