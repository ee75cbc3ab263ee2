"""The predictions, printout and plot of a `ksvm`."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number, number_label
from rstyle.format.rounding import round_decimals
from rstyle.generics import augment, coef, fitted, glance, plot, predict, tidy
from rstyle.graphics import contour, hcl_colors, image, points
from rstyle.models.core.tidying import augmented, one_row
from rstyle.models.svm.kernlab.result import KsvmFit
from rstyle.objects import Factor, Matrix, RList, Vector, report
from rstyle.typing import DataLike, MatrixLike


@predict.register
def _predict(
    object: KsvmFit, newdata: DataLike | MatrixLike | None = None, type: str = "response"
) -> Factor | Vector | Matrix:
    """A `ksvm` gives classes or values.

    type : {"response", "decision", "votes"}
        The decision values have a column for each pair of classes, and the votes a row for each.
    """
    type = match_arg(type, ["response", "decision", "votes"], "type")
    cases = object.training.cases(newdata)
    if type == "response" or object.problem.regresses:
        return object.as_predicted(cases)
    x, machines = object.scaled_rows(cases), object.machines
    return Matrix(machines.decisions(x) if type == "decision" else machines.votes(x, object.nclass))


@fitted.register
def _fitted(object: KsvmFit) -> Factor | Vector | Matrix:
    return object.fitted


@coef.register
def _coef(object: KsvmFit) -> RList | Vector:
    return object.coef


@report.register
def _report(x: KsvmFit, digits: int | None = None) -> str:
    def rounded(values: float | np.ndarray, places: int) -> str:
        return " ".join(map(format_number, round_decimals(np.atleast_1d(values), places)))

    names = {"C": "cost C"}
    parameters = (f"{names.get(k, k)} = {number_label(float(v))} " for k, v in x.param.items())
    lines = [
        'Support Vector Machine object of class "ksvm" \n',
        f"SV type: {x.type}  ({'classification' if x.problem.classifies else 'regression'}) ",
        f" parameter : {' '.join(parameters)}\n",
        f"{report(x.kernelf)}\n",
        f"Number of Support Vectors : {x.nSV} \n",
        f"Objective Function Value : {rounded(x.obj.values, 4)} ",
        f"Training error : {rounded(x.error, 6)} ",
    ]
    return "\n".join(lines + [f"Cross validation error : {rounded(x.cross, 6)} "] * (x.cross >= 0))


@plot.register
def _plot(
    x: KsvmFit, data: DataLike | MatrixLike | None = None, grid: int = 50, **pars: Any
) -> None:
    """The decision value over the plane of two predictors, with the support vectors filled.

    data, grid
        The rows whose range is shown, by default the fit's; and the number of steps across it.
    """
    if len(x.b) > 1 or x.problem.regresses or x.training.x.width != 2:
        raise RError("only a classifier of two classes by two predictors can be plotted")
    # As in kernlab, the first predictor is on the vertical axis.
    up, across = (np.linspace(v.min(), v.max(), grid) for v in x.training.cases(data).x.array().T)
    mesh = np.column_stack([np.tile(up, grid), across.repeat(grid)])
    heights = x.machines.decisions(x.x_scaling.applied(mesh)).reshape(grid, grid)
    ylab, xlab = x.training.x.names or ("X1", "X2")
    reach = np.abs(heights).max()
    titles: dict[str, Any] = {"main": "SVM classification plot", "xlab": xlab, "ylab": ylab}
    image(
        across, up, heights, zlim=(-reach, reach), col=hcl_colors(21, "Blue-Red"), **titles | pars
    )
    contour(across, up, heights, levels=0, drawlabels=False, add=True)
    rows = x.training.x.array()
    is_support = np.isin(np.arange(len(rows)), x.machines.each[0].index)
    points(rows[:, 1], rows[:, 0], pch=1 + x.training.classes.codes + 15 * is_support)


@tidy.register
def _tidy(x: KsvmFit) -> pd.DataFrame:
    """A `ksvm` gives a row for each support vector of each machine."""
    tables = [
        pd.DataFrame({"machine": number, "index": each.index + 1, "coef": each.coefs[:, 0]})
        for number, each in enumerate(x.machines.each, start=1)
    ]
    return pd.concat(tables, ignore_index=True)


@glance.register
def _glance(x: KsvmFit) -> pd.DataFrame:
    return one_row(type=x.type, support_vectors=x.nSV, error=x.error, nobs=len(x.training))


@augment.register
def _augment(
    x: KsvmFit,
    data: DataLike | MatrixLike | None = None,
    newdata: DataLike | MatrixLike | None = None,
) -> pd.DataFrame:
    name = ".class" if x.problem.classifies else ".fitted"

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, np.ndarray]:
        return {name: x.predict_response(x.training.cases(rows)).column()}

    return augmented(x.training, data, newdata, predictions)
