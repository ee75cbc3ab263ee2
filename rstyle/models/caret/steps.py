"""The steps of `preProcess`. Each is learnt from numeric columns, and then applied to others."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError, warn
from rstyle.models.prcomp import prcomp
from rstyle.numerics import power_transforms
from rstyle.numerics.summation import column_variances, refined_means
from rstyle.numerics.typing import Floats
from rstyle.objects import Matrix, Vector
from rstyle.typing import NumberLike


class Options(NamedTuple):
    """The arguments of `preProcess` that its steps use."""

    thresh: float
    pcaComp: int | None
    k: int
    knnSummary: Callable[[Vector], NumberLike]
    fudge: float
    numUnique: int
    rangeBounds: tuple[float, float]


class Step(NamedTuple):
    """A change to the `columns`, and what was `learnt` for it, which R shows as a component."""

    columns: list[str]
    apply: Callable[[Floats], Floats]
    learnt: Vector | Matrix | None = None


def _by_column(statistic: Callable[[Floats], float], x: Floats) -> Floats:
    """The statistic of each column's known values."""
    known = (column[~np.isnan(column)] for column in x.T)
    return np.array([statistic(values) if len(values) else np.nan for values in known])


def _shifted(centres: Floats | float, spreads: Floats | float, x: Floats) -> Floats:
    return (x - centres) / spreads


def _powered(transform: Callable[[Floats, float], Floats], powers: Floats, x: Floats) -> Floats:
    for column, power in zip(x.T, powers):
        column[:] = transform(column, power)
    return x


def _power_step(
    x: Floats,
    names: list[str],
    estimate: Callable[[Floats], float],
    transform: Callable[[Floats, float], Floats],
    least_distinct: int,
) -> Step:
    powers = _by_column(lambda v: estimate(v) if len(np.unique(v)) >= least_distinct else np.nan, x)
    found = Vector(powers, names=names).at(np.flatnonzero(~np.isnan(powers)))
    columns = [name for name, power in zip(names, powers) if not np.isnan(power)]
    return Step(columns, partial(_powered, transform, found.values), found)


def _box_cox(x: Floats, names: list[str], options: Options) -> Step:
    def estimate(values: Floats) -> float:
        return power_transforms.box_cox_power(values) if values.min() > 0 else np.nan

    transform = partial(power_transforms.box_cox, fudge=options.fudge)
    return _power_step(x, names, estimate, transform, options.numUnique)


def _yeo_johnson(x: Floats, names: list[str], options: Options) -> Step:
    estimate, transform = power_transforms.yeo_johnson_power, power_transforms.yeo_johnson
    return _power_step(x, names, estimate, transform, options.numUnique)


def _centre(x: Floats, names: list[str], options: Options) -> Step:
    means = _by_column(refined_means, x)
    return Step(names, partial(_shifted, means, 1), Vector(means, names=names))


def _scale(x: Floats, names: list[str], options: Options) -> Step:
    spreads = np.sqrt(_by_column(column_variances, x))
    if constant := [name for name, spread in zip(names, spreads) if not spread > 0]:
        warn(f"These variables have zero variances: {', '.join(constant)}")
        spreads[~(spreads > 0)] = 1
    return Step(names, partial(_shifted, 0, spreads), Vector(spreads, names=names))


def _rescaled(ranges: Floats, bounds: tuple[float, float], x: Floats) -> Floats:
    return (x - ranges[0]) / (ranges[1] - ranges[0]) * (bounds[1] - bounds[0]) + bounds[0]


def _range(x: Floats, names: list[str], options: Options) -> Step:
    ranges = np.array([_by_column(np.min, x), _by_column(np.max, x)])
    varies = ranges[1] > ranges[0]
    if not varies.all():
        warn(f"No variation for: {', '.join(np.array(names)[~varies])}")
    ranges, columns = ranges[:, varies], np.array(names)[varies].tolist()
    learnt = Matrix(ranges, dimnames=[None, columns])
    return Step(columns, partial(_rescaled, ranges, options.rangeBounds), learnt)


def _filled(medians: Floats, x: Floats) -> Floats:
    return np.where(np.isnan(x), medians, x)


def _median_imputation(x: Floats, names: list[str], options: Options) -> Step:
    medians = _by_column(np.median, x)
    return Step(names, partial(_filled, medians), Vector(medians, names=names))


def _filled_from_neighbours(complete: Floats, options: Options, x: Floats) -> Floats:
    from scipy.spatial import KDTree

    missing = np.isnan(x)
    for gaps in np.unique(missing[missing.any(axis=1)], axis=0):
        if gaps.all():
            raise RError("cannot impute a row in which every predictor is missing")
        rows = np.flatnonzero((missing == gaps).all(axis=1))
        _, nearest = KDTree(complete[:, ~gaps]).query(x[rows][:, ~gaps], range(1, options.k + 1))
        for row, donors in zip(rows, complete[:, gaps][nearest]):
            x[row, gaps] = [float(options.knnSummary(Vector(values))) for values in donors.T]
    return x


def _neighbour_imputation(x: Floats, names: list[str], options: Options) -> Step:
    complete = x[~np.isnan(x).any(axis=1)]
    if len(complete) < options.k:
        raise RError(
            f"knnImpute needs k = {options.k} complete rows, and there are {len(complete)}"
        )
    learnt = Matrix(complete, dimnames=[None, names])
    return Step(names, partial(_filled_from_neighbours, complete, options), learnt)


def _rotated(rotation: Floats, x: Floats) -> Floats:
    return x @ rotation


def _principal_components(x: Floats, names: list[str], options: Options) -> Step:
    fit = prcomp(Matrix(x[~np.isnan(x).any(axis=1)], dimnames=[None, names]), scale_=True)
    shares = np.cumsum(fit.sdev.values**2) / np.sum(fit.sdev.values**2)
    wanted = options.pcaComp or max(2, np.count_nonzero(shares <= options.thresh) + 1)
    rotation = fit.rotation.r(drop=False)[:, 1 : min(wanted, len(shares))]
    return Step(names, partial(_rotated, rotation.values), rotation)


def _on_unit_sphere(x: Floats) -> Floats:
    lengths = np.sqrt(np.nansum(x**2, axis=1, keepdims=True))
    return x / np.where(lengths > 0, lengths, 1)


STEPS: dict[str, Callable[[Floats, list[str], Options], Step]] = {
    "BoxCox": _box_cox,
    "YeoJohnson": _yeo_johnson,
    "center": _centre,
    "scale": _scale,
    "range": _range,
    "knnImpute": _neighbour_imputation,
    "medianImpute": _median_imputation,
    "pca": _principal_components,
    "spatialSign": lambda x, names, options: Step(names, _on_unit_sphere),
}
"""How each step is learnt, in the order in which they are applied."""
