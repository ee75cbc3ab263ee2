"""How much each variable matters to a forest."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, flag, string
from rstyle.errors import RError, match_arg
from rstyle.graphics import dotchart, mtext, par
from rstyle.graphics.page.invisible import invisible
from rstyle.models.random_forest.result import ForestFit, as_forest
from rstyle.objects import Matrix, Vector
from rstyle.objects.labels import label_texts
from rstyle.syntax.caller import call_site
from rstyle.typing import NumberLike, TextLike

_MOST_SHOWN = 30


def importance(
    x: ForestFit,
    type: NumberLike | None = None,
    class_: TextLike | None = None,
    scale: bool = True,
) -> Matrix:
    """Each variable's importance in a forest.

    Parameters
    ----------
    x : ForestFit
    type : {1, 2}, optional
        1 is the rise in out-of-bag error when the variable is permuted, which needs a fit with
        `importance=True`. 2 is the fall in impurity at its splits. By default, all that there is.
    class_ : str, optional
        With type 1, the class whose error is meant.
    scale : bool
        Whether type 1 is divided by its standard error.

    Returns
    -------
    Matrix

    Examples
    --------
    >>> set_seed(1)
    >>> importance(randomForest("mpg ~ wt + hp", data("mtcars"), ntree=10, importance=True))
        %IncMSE IncNodePurity
    wt 4.830366      572.3094
    hp 3.762669      375.0337
    """
    fit = as_forest(x)
    values, titles = fit.importance.values.copy(), label_texts(fit.importance.dimnames[1])
    if flag(scale, "scale") and (errors := fit.importanceSD) is not None:
        spreads = errors.values.reshape(len(values), -1)
        values[:, :-1] /= np.where(spreads >= np.finfo(float).eps, spreads, 1)
    chosen = _columns(fit, len(titles), type, class_)
    return Matrix(values[:, chosen], dimnames=[fit.variable_names, titles[chosen]])


def _columns(fit: ForestFit, width: int, type: NumberLike | None, level: TextLike | None) -> slice:
    kind = None if type is None else count(type, "type")
    if kind not in (None, 1, 2):
        raise RError("Wrong type specified: it must be 1 or 2")
    if level is not None and (kind == 2 or not fit.levels):
        raise RError("No class-specific measure for that type")
    if kind != 1:
        return slice(None) if kind is None else slice(-1, None)
    if width == 1:
        raise RError("type 1 was not measured: fit the forest with importance=True")
    if level is None:
        return slice(-2, -1)
    place = fit.levels.index(match_arg(string(level, "class_"), fit.levels, "class_"))
    return slice(place, place + 1)


def varImpPlot(
    x: ForestFit,
    sort: bool = True,
    n_var: NumberLike | None = None,
    type: NumberLike | None = None,
    class_: TextLike | None = None,
    scale: bool = True,
    main: TextLike | None = None,
    **pars: Any,
) -> Matrix:
    """Dot charts of a forest's `importance`, side by side if there are two measures.

    Parameters
    ----------
    x : ForestFit
    sort : bool
        Whether the most important come first.
    n_var : int, optional
        How many to show; by default up to 30.
    type, class_, scale
        As for `importance`.
    main : str, optional
    **pars
        Passed to `dotchart`.

    Returns
    -------
    Matrix
        The measures, invisibly.

    Examples
    --------
    >>> varImpPlot(randomForest("mpg ~ .", data("mtcars"), ntree=10))
    """
    measures = importance(x, type, class_, scale)
    values, titles = measures.values[:, -2:], label_texts(measures.dimnames[1])[-2:]
    names, is_sorted = np.array(label_texts(measures.dimnames[0])), flag(sort, "sort")
    most = _MOST_SHOWN if n_var is None else count(n_var, "n_var", least=1)
    main = call_site(varImpPlot).label("x", x) if main is None else main
    is_pair = len(titles) == 2
    layout: dict[str, Any] = {
        "mfrow": [1, 2],
        "mar": [4, 5, 4, 1],
        "mgp": [2, 0.8, 0],
        "oma": [0, 0, 2, 0],
    }
    old = par(**layout) if is_pair else None
    try:
        for column, title in zip(values.T, titles):
            order = np.argsort(-column, kind="stable") if is_sorted else np.arange(len(column))
            shown = order[:most][::-1]
            least = 0 if title in ("IncNodePurity", "MeanDecreaseGini") else column[shown].min()
            own = {"xlab": title, "xlim": [least, column.max()], "main": None if is_pair else main}
            dotchart(Vector(column[shown], names=names[shown].tolist()), **own | pars)
        if is_pair and main is not None:
            mtext(main, outer=True, side=3, cex=1.2)
    finally:
        if old is not None:
            par(old)
    return invisible(Matrix(values, dimnames=[names.tolist(), titles]))
