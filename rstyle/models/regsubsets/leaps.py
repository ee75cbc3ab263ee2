"""`leaps`, the older form of `regsubsets`, and car's plot of the subsets."""

from typing import Any

import numpy as np

from rstyle import graphics
from rstyle.base import abbreviate
from rstyle.base.arguments import flag, number, text_vector, wrong_type
from rstyle.errors import RError, match_arg
from rstyle.generics import plot, text
from rstyle.graphics.labels import as_texts
from rstyle.models.regsubsets.fit import regsubsets
from rstyle.models.regsubsets.result import SubsetsFit
from rstyle.objects import Frame, Matrix, RList, Vector
from rstyle.objects.labels import as_labels
from rstyle.typing import MatrixLike, NumberLike, VectorLike

_STATISTICS = {"Cp": "cp", "adjr2": "adjr2", "r2": "rsq"}
_LABELS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def leaps(
    x: MatrixLike,
    y: VectorLike,
    wt: VectorLike | None = None,
    int_: bool = True,
    method: str = "Cp",
    nbest: NumberLike = 10,
    names: VectorLike | None = None,
    df: NumberLike | None = None,
) -> RList:
    """The best subsets of each size of a matrix's columns, by exhaustive search.

    Parameters
    ----------
    x, y, wt : matrix, vector, and the rows' weights
    int_ : bool
        Whether the models have an intercept.
    method : {"Cp", "adjr2", "r2"}
        The statistic to give.
    nbest : int
        How many subsets of each size to keep.
    names : vector, optional
        The columns'; by default they are numbered.
    df : float, optional
        What stands for the number of rows in the statistic.

    Returns
    -------
    list
        `which` columns each subset has, their `label`, its `size` with the intercept, and the
        statistic.

    Examples
    --------
    >>> swiss = data("swiss")
    >>> round(leaps(swiss.r[:, 2:4], swiss.Fertility, nbest=1).Cp, 2)
    [1] 11.28  6.98  4.00
    """
    method, intercept = match_arg(method, list(_STATISTICS), "method"), flag(int_, "int_")
    fit = regsubsets(x, y, wt, nbest, None, intercept=intercept, really_big=True)
    cells = fit.membership()
    sizes, which = cells.sum(axis=1), cells[:, int(intercept) :]
    labels = list(_LABELS[: which.shape[1]]) if names is None else as_texts(names)
    if len(labels) != which.shape[1]:
        raise RError(f"'names' must have a name for each of the {which.shape[1]} columns")
    statistics = fit.statistics(None if df is None else number(df, "df") - intercept)
    parts = {
        "which": Matrix(which, dimnames=[list(map(str, sizes - intercept)), labels]),
        "label": text_vector(["(Intercept)"] * intercept + labels),
        "size": Vector(sizes.astype(float)),
    }
    return RList(parts | {method: Vector(statistics[_STATISTICS[method]])})


def subsets(
    object: SubsetsFit,
    names: VectorLike | None = None,
    abbrev: NumberLike = 1,
    min_size: NumberLike = 1,
    max_size: NumberLike | None = None,
    legend: str | bool = "interactive",
    statistic: str = "bic",
    **pars: Any,
) -> Frame | None:
    """Draw each subset's name at its size and its statistic, as in car.

    Parameters
    ----------
    object : fit
        From `regsubsets`.
    names, abbrev : vector and int
        The columns' short names; or how many letters to shorten them to.
    min_size, max_size : int
    legend : str or False
        Where the key to the short names goes, by default "topright". With False it is returned.
    statistic : {"bic", "cp", "adjr2", "rsq", "rss"}
    **pars
        Graphical parameters.

    Examples
    --------
    >>> subsets(regsubsets("mpg ~ wt + hp", data("mtcars")), legend=False)
       Abbreviation
    wt            w
    hp            h
    """
    if not isinstance(object, SubsetsFit):
        raise wrong_type(object, "object", "the result of regsubsets")
    first, figures = int(object.intercept), object.statistics()
    full, which = as_texts(object.xnames)[first:], object.membership()[:, first:]
    short = np.array(as_texts(abbreviate(full, abbrev) if names is None else names)[-len(full) :])
    statistic, sizes = match_arg(statistic, list(figures), "statistic"), which.sum(axis=1)
    shown = (sizes >= number(min_size, "min_size")) & (sizes <= (max_size or len(full)))
    x, y = sizes[shown], figures[statistic][shown]
    own = {"xlab": "Subset Size", "ylab": f"Statistic: {statistic}", "type": "n"}
    plot(x, y, **own | {"xlim": (x.min() - 0.5, x.max() + 0.5)} | pars)
    text(x, y, ["-".join(short[row]) for row in which[shown]], xpd=True)
    if legend is False:
        return Frame.of({"Abbreviation": text_vector(short.tolist())}, as_labels(full))
    corner = "topright" if legend in ("interactive", True) else legend
    graphics.legend(corner, legend=[f"{key}: {name}" for key, name in zip(short, full)])
    return None
