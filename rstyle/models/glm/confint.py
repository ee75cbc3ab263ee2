"""Profile-likelihood intervals for the coefficients of a generalised linear model."""

from collections.abc import Iterator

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
_MOST_STEPS = 9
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
            sides = [point for sign in (-1, 1) for point in _profile(object, column, sign, z_max)]
            values, roots = np.array(sorted([(object.beta[column], 0.0), *sides])).T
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


def _profile(fit: GlmFit, column: int, sign: int, z_max: float) -> Iterator[tuple[float, float]]:
    """Hold a coefficient ever further away; give it with the signed root of the excess deviance."""
    training, solution = fit.training, fit.solution
    others = ColumnSubset(training.matrix, solution.kept[solution.kept != column])
    held = by_rows(lambda block: block[:, column].copy(), training.matrix)
    std_error = np.linalg.norm(solution.to_basis[column]) * np.sqrt(fit.dispersion)
    eta = fit.eta
    for step in range(1, _MOST_STEPS + 1):
        value = fit.beta[column] + sign * step * std_error * z_max / _STEPS_TO_Z_MAX
        offset = held * value + (0.0 if training.offset is None else training.offset)
        estimate = fit.irls.run(eta=eta, x=others, offset=offset)
        excess = (estimate.deviance - fit.deviance) / fit.dispersion
        if excess < -_SLACK:
            raise RError("profiling has found a better solution, so original fit had not converged")
        root, eta = np.sqrt(max(excess, 0.0)), estimate.eta
        yield value, sign * root
        if root >= z_max:
            return
