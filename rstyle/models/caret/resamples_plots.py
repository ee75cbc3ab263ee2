"""Several models' resampled measures, drawn side by side."""

from typing import Any

import numpy as np

from rstyle.graphics import bwplot, densityplot, dotplot
from rstyle.graphics.lattice.trellis import Trellis
from rstyle.models.caret.resamples import Resamples
from rstyle.models.core.p_values import critical_value
from rstyle.objects import Factor, Vector
from rstyle.typing import NumberLike, VectorLike


@bwplot.register
def _bwplot(x: Resamples, *, metric: VectorLike | None = None, **options: Any) -> Trellis:
    """The result of `resamples` has a box for each model, and a panel for each `metric`."""
    stacked = _stacked(x, {name: x.by_model(name) for name in x.chosen(metric)})
    return bwplot("model ~ value | metric", stacked, **{"xlab": ""} | options)


@densityplot.register
def _densityplot(x: Resamples, *, metric: VectorLike | None = None, **options: Any) -> Trellis:
    """The result of `resamples` has a curve for each model, and a panel for each `metric`."""
    stacked = _stacked(x, {name: x.by_model(name) for name in x.chosen(metric)})
    options = {"xlab": "", "groups": stacked["model"]} | options
    return densityplot("~ value | metric", stacked, **options)


@dotplot.register
def _dotplot(
    x: Resamples, *, metric: VectorLike | None = None, conf_level: NumberLike = 0.95, **options: Any
) -> Trellis:
    """The result of `resamples` has each model's mean between the ends of its interval."""
    size, intervals = len(x.values), {}
    for name in x.chosen(metric):
        values = x.by_model(name)
        reach = critical_value(conf_level, size - 1) * np.nanstd(values, 1, ddof=1) / np.sqrt(size)
        intervals[name] = np.nanmean(values, axis=1)[:, None] + np.outer(reach, [-1, 0, 1])
    stacked = _stacked(x, intervals)
    is_mean = Factor.of(np.resize([0, 1, 0], len(stacked["value"])), ["end", "mean"])
    looks = {"xlab": f"Confidence Level: {conf_level}", "pch": (3, 1), "col": "#0072B2"}
    return dotplot("model ~ value | metric", stacked, groups=is_mean, **looks | options)


def _stacked(x: Resamples, tables: dict[str, np.ndarray]) -> dict[str, Vector | Factor]:
    """One value to a row. The models are in the order of their first measure."""
    values = np.array(list(tables.values()))
    order = np.argsort(np.nanmedian(values[0], axis=1), kind="stable")
    metric, model, _ = np.indices(values.shape).reshape(3, -1)
    return {
        "value": Vector(values[:, order].ravel()),
        "model": Factor.of(model, list(x.models.at(order))),
        "metric": Factor.of(metric, list(tables)),
    }
