"""The ggplots that caret and pROC make of their results."""

from typing import Any

import pandas as pd
import plotnine as p9

from rstyle.base.arguments import as_elements
from rstyle.errors import RError
from rstyle.generics import augment
from rstyle.models.caret.result import Trained
from rstyle.models.caret.var_imp import Importance
from rstyle.objects import RList
from rstyle.results import Result
from rstyle.typing import ListLike, NumberLike


def ggplot_of(x: Result, highlight: bool = False, top: NumberLike | None = None) -> p9.ggplot:
    """R's `ggplot(x)` of one of caret's results, or else a plot of a fit's `fortify`.

    Parameters
    ----------
    x : result
        Of `train` it is the metric against what was tuned, and of `varImp` a bar for each variable.
    highlight, top : bool and int
        Whether to mark the best candidate, and how many variables to show.

    Returns
    -------
    ggplot

    Examples
    --------
    >>> fit = train("mpg ~ wt", data("mtcars"), method="knn", trControl=trainControl("cv", 3))
    >>> plot(ggplot_of(fit, highlight=True))
    """
    if isinstance(x, Trained):
        return _tuning(x, highlight)
    if isinstance(x, Importance):
        return _importance(x, None if top is None else int(float(top)))
    return p9.ggplot(fortify(x))


def fortify(model: Result) -> pd.DataFrame:
    """A fit's rows, with `.fitted`, `.resid`, `.stdresid` and its measures of influence.

    >>> tail(names(fortify(lm("dist ~ speed", data("cars")))), 1)
    [1] ".stdresid"
    """
    return augment(model).rename(columns={".std_resid": ".stdresid"})


def _tuning(fit: Trained, highlight: bool) -> p9.ggplot:
    results = fit.results.to_pandas()
    varied = [name for name in fit.bestTune.columns if results[name].nunique() > 1]
    if not varied:
        raise RError("there are no tuning parameters with more than 1 value")
    across, *others = sorted(varied, key=lambda name: -results[name].nunique())
    best = results.merge(fit.bestTune.assign(best=True), how="left")["best"].notna().to_numpy()
    results = results.astype(dict.fromkeys(others, "category"))
    colours = {"color": others[0]} if others else {}
    plot = p9.ggplot(results, p9.aes(across, fit.metric, **colours))
    plot += [p9.geom_point(), p9.geom_line()]
    if others[1:]:
        plot += p9.facet_wrap(others[1:], labeller="label_both")
    if highlight:
        plot += p9.geom_point(data=results[best], size=4, shape="D", fill="none")
    return plot


def _importance(x: Importance, top: int | None) -> p9.ggplot:
    table = x.importance.to_pandas()
    ranked = table.loc[table.max(axis=1).sort_values(ascending=False).index[:top]]
    ranked["Feature"] = pd.Categorical(ranked.index, ranked.index[::-1])
    long = ranked.melt("Feature", var_name="class", value_name="Importance")
    plot = p9.ggplot(long, p9.aes("Feature", "Importance")) + p9.geom_col() + p9.coord_flip()
    return plot + p9.facet_wrap("class") if table.shape[1] > 1 else plot


def ggroc(data: Result | ListLike, legacy_axes: bool = False, **looks: Any) -> p9.ggplot:
    """One of pROC's curves, or a list of them in different colours.

    Parameters
    ----------
    data : Roc or list
    legacy_axes : bool
        Whether the x axis is 1 - specificity.
    **looks
        For `geom_path`.

    Returns
    -------
    ggplot

    Examples
    --------
    >>> cars = data("mtcars")
    >>> plot(ggroc(roc(cars.am, cars.mpg, quiet=True)))
    """
    curves = RList([data]) if isinstance(data, Result) else as_elements(data, "data")
    names = [name or str(place) for place, name in enumerate(curves.keys(), start=1)]
    points = pd.concat(
        pd.DataFrame(
            {
                "specificity": each.specificities.values,
                "sensitivity": each.sensitivities.values,
                "name": name,
            }
        )
        for name, each in zip(names, curves)
    )
    points["name"] = pd.Categorical(points["name"], dict.fromkeys(names))
    colours = {} if isinstance(data, Result) else {"color": "name"}
    across = "1 - specificity" if legacy_axes else "specificity"
    plot = p9.ggplot(points, p9.aes(across, "sensitivity", **colours)) + p9.geom_path(**looks)
    return plot if legacy_axes else plot + p9.scale_x_reverse()
