"""Several models' resampled measures, drawn side by side."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.generics import plot
from rstyle.graphics import abline, axis, boxplot, segments
from rstyle.graphics.labels import LabelLike
from rstyle.models.caret.feature_plot import has_free_scales, rows_and_columns
from rstyle.models.caret.resamples import Resamples
from rstyle.models.core.p_values import critical_value
from rstyle.models.regression_plots.panels import page_of
from rstyle.objects import RList, Vector
from rstyle.typing import ListLike, NumberLike, VectorLike


def bwplot(
    x: Resamples,
    *,
    metric: VectorLike | None = None,
    layout: VectorLike | None = None,
    scales: ListLike | None = None,
    main: LabelLike = "",
    **pars: Any,
) -> None:
    """Draw a box of each model's resampled measures.

    Parameters
    ----------
    x : Resamples
    metric : vector, optional
        The measures, each in a panel; by default, all.
    layout, scales, main, **pars
        As for `featurePlot`.

    Examples
    --------
    >>> fit = train("mpg ~ wt", data("mtcars"), "lm", trControl=trainControl("cv", 5))
    >>> bwplot(resamples([fit, fit]), metric="RMSE")
    """
    for models, values, own in _panels(x, metric, layout, scales, main):
        boxes = RList(map(Vector, values), models)
        boxplot(boxes, horizontal=True, ylim=own.pop("xlim"), **own | pars)


def dotplot(
    x: Resamples,
    *,
    metric: VectorLike | None = None,
    conf_level: NumberLike = 0.95,
    layout: VectorLike | None = None,
    scales: ListLike | None = None,
    main: LabelLike = "",
    **pars: Any,
) -> None:
    """Draw each model's mean measures, with confidence intervals.

    Parameters
    ----------
    x, metric, layout, scales, main, **pars
        As for `bwplot`.
    conf_level : float

    Examples
    --------
    >>> fit = train("mpg ~ wt", data("mtcars"), "lm", trControl=trainControl("cv", 5))
    >>> dotplot(resamples([fit, fit]))
    """
    for models, values, own in _panels(x, metric, layout, scales, main):
        means, rows, size = np.nanmean(values, axis=1), np.arange(len(models)) + 1, values.shape[1]
        reach = critical_value(conf_level, size - 1) * np.nanstd(values, 1, ddof=1) / np.sqrt(size)
        ends = np.append(own.pop("xlim") or (), [means - reach, means + reach])
        own |= {"xlim": (ends.min(), ends.max()), "ylim": (0.5, len(models) + 0.5), "yaxt": "n"}
        plot(means, rows, **own | {"xlab": f"Confidence Level: {conf_level}", "ylab": ""} | pars)
        abline(h=rows, lty=3, col="gray")
        segments(means - reach, rows, means + reach, rows)
        axis(2, rows, models, las=1)


def _panels(
    x: Resamples,
    metric: VectorLike | None,
    layout: VectorLike | None,
    scales: ListLike | None,
    main: LabelLike,
) -> Iterator[tuple[list[str], np.ndarray, dict[str, Any]]]:
    """For each measure: the models by their first measure, their values, and the panel's looks."""
    if not isinstance(x, Resamples):
        raise wrong_type(x, "x", "the result of resamples; for other data see boxplot and dotchart")
    tables = {name: x.by_model(name) for name in x.chosen(metric)}
    together = np.array(list(tables.values()))
    order = np.argsort(np.nanmedian(together[0], axis=1), kind="stable")
    limits = None if has_free_scales(scales) else (np.nanmin(together), np.nanmax(together))
    with page_of(len(tables), rows_and_columns(layout), main):
        for name, values in tables.items():
            looks = {"main": name, "cex_main": 0.9, "las": 1, "xlim": limits}
            yield list(x.models.at(order)), values[order], looks
