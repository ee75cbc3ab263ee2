"""caTools' `colAUC`."""

from itertools import combinations

import numpy as np

from rstyle.base.arguments import flag, numeric_matrix
from rstyle.errors import RError
from rstyle.generics import plot
from rstyle.graphics import abline, lines
from rstyle.models.roc.area import Scores
from rstyle.numerics.roc import full_area
from rstyle.objects import Matrix, as_factor
from rstyle.typing import MatrixLike, VectorLike


def colAUC(X: MatrixLike, y: VectorLike, plotROC: bool = False) -> Matrix:
    """How well each column separates each pair of classes: the area under its ROC curve.

    Parameters
    ----------
    X, y : matrix, frame or vector, and the classes
    plotROC : bool
        Whether to draw the curves.

    Returns
    -------
    Matrix
        A row for each pair. A curve is taken in the direction that gives at least a half.

    Examples
    --------
    >>> colAUC(c(1, 2, 3, 4), c("a", "b", "a", "b"))
            [,1]
    a vs. b 0.75
    """
    x, classes = numeric_matrix(X, "X"), as_factor(y).without_unused_levels()
    if len(classes) != len(x) or len(classes.levels) < 2 or np.isnan(x.values).any():
        raise RError("'X' must have no NA, and 'y' a class for each row, of at least two")
    if flag(plotROC, "plotROC"):
        titles = {"xlab": "probability of false alarm", "ylab": "probability of detection"}
        plot([0, 1], [0, 1], type="n", main="ROC Curves", **titles)
        abline(0, 1, col="gray")
    pairs = list(combinations(range(len(classes.levels)), 2))
    areas = np.empty((len(pairs), x.shape[1]))
    for row, column in np.ndindex(areas.shape):
        controls, cases = (x.values[classes.codes == code, column] for code in pairs[row])
        if full_area(controls, cases) < 0.5:
            controls, cases = cases, controls
        areas[row, column] = full_area(controls, cases)
        if plotROC:
            is_case = np.repeat([False, True], [len(controls), len(cases)])
            specificity, sensitivity = Scores(controls, cases, is_case).curve()
            lines(1 - specificity, sensitivity, type="o", pch=20, col=column + 1, lty=row + 1)
    names = [f"{classes.levels[i]} vs. {classes.levels[j]}" for i, j in pairs]
    return Matrix(areas, dimnames=[names, x.dimnames[1]])
