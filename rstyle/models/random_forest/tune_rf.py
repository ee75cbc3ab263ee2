"""The search for the `mtry` with the least out-of-bag error."""

import math
from typing import Any

import numpy as np

from rstyle.base.arguments import count, flag, number
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.generics import plot as draw
from rstyle.graphics import axis
from rstyle.models.random_forest.fit import randomForest
from rstyle.models.random_forest.result import ForestFit
from rstyle.objects import Matrix
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike


def tuneRF(
    x: DataLike | MatrixLike,
    y: VectorLike,
    mtryStart: NumberLike | None = None,
    ntreeTry: NumberLike = 50,
    stepFactor: NumberLike = 2,
    improve: NumberLike = 0.05,
    trace: bool = True,
    plot: bool = True,
    doBest: bool = False,
    **settings: Any,
) -> Matrix | ForestFit:
    """Search down and then up from `mtryStart` while the out-of-bag error keeps falling.

    Parameters
    ----------
    x, y
        The predictors and the response.
    mtryStart : int, optional
        By default, `randomForest`'s `mtry`.
    ntreeTry : int
        The trees in each trial.
    stepFactor, improve : float
        The factor between values of `mtry`, and the share by which the error must fall.
    trace, plot : bool
        Whether to print each trial, and whether to plot them all.
    doBest : bool
        Whether to return a forest grown with the best.
    **settings
        Passed to `randomForest`.

    Returns
    -------
    Matrix or ForestFit

    Examples
    --------
    >>> cars = data("cars")
    >>> colnames(tuneRF(cars[["speed"]], cars.dist, ntreeTry=5, trace=False, plot=False))
    [1] "mtry"     "OOBError"
    """
    step, least = number(stepFactor, "stepFactor"), number(improve, "improve")
    if least < 0 or step <= 0:
        raise RError("'improve' must not be negative, and 'stepFactor' must be positive")
    say = print if flag(trace, "trace") else lambda *parts: None
    trees, errors = count(ntreeTry, "ntreeTry", least=1), {}

    def attempt(mtry: int | None, gap: str) -> ForestFit:
        fit = randomForest(x, y, mtry=mtry, ntree=trees, keep_forest=False, **settings)
        mtry = fit.mtry if mtry is None else mtry
        errors[mtry] = error = float(fit.grown.errors[-1, 0, 0])
        shown = f"{format_number(100 * round(error, 4))}%" if fit.levels else format_number(error)
        say(f"mtry = {mtry} {gap}OOB error = {shown} ")
        return fit

    first = attempt(None if mtryStart is None else round(number(mtryStart, "mtryStart")), " ")
    ((start, best),) = errors.items()
    for direction in ("left", "right"):
        say(f"Searching {direction} ...")
        mtry, gain = start, 1.1 * least
        while gain >= least:
            down, up = math.ceil(mtry / step), min(math.floor(mtry * step), len(first.predictors))
            if mtry == (mtry := down if direction == "left" else up) or not best:
                break
            attempt(mtry, "\t")
            gain = 1 - errors[mtry] / best
            print(f"{format_number(gain)} {format_number(least)} ")
            best = errors[mtry] if gain > least else best
    table = np.array(sorted(errors.items()))
    if flag(plot, "plot"):
        draw(*table.T, xlab="mtry", ylab="OOB Error", type="o", log="x", xaxt="n")
        axis(1, at=table[:, 0])
    if flag(doBest, "doBest"):
        return randomForest(x, y, mtry=table[table[:, 1].argmin(), 0], **settings)
    names = [f"{mtry}{'.OOB' * bool(first.levels)}" for mtry in sorted(errors)]
    return Matrix(table, dimnames=[names, ["mtry", "OOBError"]])
