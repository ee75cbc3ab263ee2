"""Wald intervals, and the choice of the coefficients to give them for."""

from collections.abc import Sequence

import numpy as np

from rstyle.errors import RError
from rstyle.format.numbers import format_numbers
from rstyle.models.core.p_values import critical_value
from rstyle.objects import Matrix, Vector, as_vector
from rstyle.objects.labels import NoSuchName, label_texts
from rstyle.typing import VectorLike


def wald_intervals(
    estimates: Vector, covariance: Matrix, parm: VectorLike | None, level: float, df: float
) -> Matrix:
    """Intervals by t, or by z if `df` is infinite. `covariance` may go on to other parameters."""
    names = label_texts(estimates.names)
    chosen = chosen_positions(names, parm, "coefficient")
    reach = critical_value(level, df) * np.sqrt(covariance.values.diagonal()[: len(names)])
    limits = np.array([estimates.values - reach, estimates.values + reach]).T
    percents = [f"{text.strip()} %" for text in format_numbers(tail_percents(level), 3, scipen=99)]
    return Matrix(limits[chosen], "double", [[names[i] for i in chosen], percents])


def tail_percents(level: float) -> np.ndarray:
    """The two percentiles that bound an interval."""
    tail = (1 - level) / 2
    return 100 * np.array([tail, 1 - tail])


def chosen_positions(names: Sequence[str], wanted: VectorLike | None, what: str) -> np.ndarray:
    """The positions from 0 of those `wanted`, or with None of all."""
    everything = np.arange(len(names))
    if wanted is None:
        return everything
    key = as_vector(wanted)
    if key.kind == "character":
        for name in key.values:
            if name not in names:
                raise NoSuchName.among(str(name), names, what)
    chosen = as_vector(Vector(everything, "integer", names).r[key]).values
    if np.isnan(chosen).any():
        raise RError(f"the model has only {len(names)} {what}s")
    return chosen.astype(np.intp)
