"""Scores, loadings and the variance that components explain."""

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.dispatch import generic_function
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.generics import component
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.labels import label_texts


class Loadings(Matrix):
    """The variables' weights in the components. Small ones print as blanks."""

    r_class = "loadings"


@report.register
def _report(
    x: Loadings, digits: int | None = None, *, cutoff: float = 0.1, sort: bool = False
) -> str:
    if sort:  # By the factor on which a variable loads most, if that is at least a half.
        sizes = np.abs(x.values)
        groups = np.where(sizes.max(axis=1) < 0.5, x.shape[1], sizes.argmax(axis=1))
        x = x.r(drop=False)[Vector(np.argsort(groups, kind="stable") + 1), :]
    decimals = 3 if digits is None else count(digits, "digits")
    rows, names = (None if each is None else label_texts(each) for each in x.dimnames)
    texts = np.array(format_numbers(round_decimals(x.values.T.ravel(), decimals)), dtype=object)
    texts[np.abs(x.values.T.ravel()) < number(cutoff, "cutoff")] = " " * len(texts[0])
    table = matrix_lines(texts.reshape(x.shape[::-1]).tolist(), rows, names, right=False)
    squares = np.square(x.values).sum(axis=0)
    totals = {"SS loadings": squares, "Proportion Var": squares / len(x)}
    if len(squares) > 1:
        totals["Cumulative Var"] = squares.cumsum() / len(x)
    shares = Matrix(round_decimals(list(totals.values()), decimals), dimnames=[list(totals), names])
    return "\n".join(["", "Loadings:", *table, "", report(shares)])


@generic_function
def scores(object: object) -> Matrix:
    """The rows' coordinates on a fit's components.

    Parameters
    ----------
    object : fit
        As from `pcr` or `plsr`.

    Returns
    -------
    Matrix

    Examples
    --------
    >>> dim(scores(plsr("mpg ~ .", 2, data=data("mtcars"))))
    [1] 32  2
    """
    return component(scores, object, "scores")


@generic_function
def loadings(object: object) -> Matrix:
    """The variables' loadings on a fit's components.

    Parameters
    ----------
    object : fit
        As from `pcr` or `plsr`.

    Returns
    -------
    Matrix

    Examples
    --------
    >>> dim(loadings(plsr("mpg ~ .", 2, data=data("mtcars"))))
    [1] 10  2
    """
    return component(loadings, object, "loadings")


def explvar(object: object) -> Vector:
    """The percentage of the predictors' variance that each component explains.

    >>> round(explvar(pcr("mpg ~ .", 2, data=data("mtcars"), scale=True)), 1)
    Comp 1 Comp 2
      57.6   26.5
    """
    return 100 * component(explvar, object, "Xvar") / component(explvar, object, "Xtotvar")
