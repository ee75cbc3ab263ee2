"""How much the other terms inflate the variance of each term's coefficients."""

from collections.abc import Iterable
from typing import cast

import numpy as np

from rstyle.base.arguments import numeric_matrix, text_vector
from rstyle.errors import RError, match_arg, warn
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.objects import Frame, Matrix, Vector, as_r
from rstyle.objects.labels import as_labels
from rstyle.typing import MatrixLike


def vif(mod: Regression | MatrixLike, type: str = "terms") -> Vector | Matrix | Frame:
    """Variance inflation factors, as in car.

    Parameters
    ----------
    mod : fit, frame or matrix
        From `lm`, `glm` or `aov`; or, as in faraway, the predictors themselves.
    type : {"terms", "predictor", "columns"}
        With "predictor", each is taken together with those that it interacts with. With "columns",
        as in faraway, each coefficient has its own.

    Returns
    -------
    Vector, Matrix or Frame
        A factor for each term. If a term has several columns, a matrix of Fox and Monette's
        generalised factors. By predictor, a frame.

    Examples
    --------
    >>> vif(lm("mpg ~ wt + hp", data("mtcars")))
          wt       hp
    1.766625 1.766625
    """
    if isinstance(as_r(mod), Frame | Matrix):
        return _of_columns(numeric_matrix(mod, "mod"))
    require_regression(mod, "vif")
    mod = cast(Regression, mod)
    training, solution = mod.training, mod.solution
    if solution.aliased.any():
        names = ", ".join(training.names[solution.aliased])
        raise RError(f"there are aliased coefficients in the model: {names}")
    type = match_arg(type, ["terms", "predictor", "columns"], "type")
    if len(training.labels) < 2 and type != "columns":
        raise RError("model contains fewer than 2 terms")
    if not training.has_intercept:
        warn("No intercept: vifs may not be sensible.")
    if type == "predictor":
        return _by_predictor(mod)
    if type == "columns":
        slopes = training.assign > 0
        inverse = np.linalg.inv(solution.correlation[np.ix_(slopes, slopes)])
        return Vector(inverse.diagonal().copy(), "double", training.names[slopes])
    columns = _inflation(mod, [[term] for term in range(len(training.labels))])
    if (columns["Df"] == 1).all():
        return Vector(columns["GVIF"], "double", training.labels)
    return Matrix(np.column_stack(list(columns.values())), None, [training.labels, list(columns)])


def _of_columns(x: Matrix) -> Vector:
    if x.shape[1] < 2 or not np.isfinite(x.values).all():
        raise RError("vif() needs at least two columns, and no NA or infinite value")
    if np.linalg.matrix_rank(x.values - x.values.mean(axis=0)) < x.shape[1]:
        raise RError("some column is constant, or is determined by the others")
    return Vector(np.diag(np.linalg.inv(np.corrcoef(x.values.T))).copy(), names=x.dimnames[1])


def _inflation(fit: Regression, groups: list[list[int]]) -> dict[str, np.ndarray]:
    """The generalised factor of each group of terms, which are counted from 0."""
    correlation, assign = fit.solution.correlation, fit.training.assign

    def log_volume(columns: np.ndarray) -> float:
        return np.linalg.slogdet(correlation[np.ix_(columns, columns)])[1]

    owned, slopes = [np.isin(assign - 1, group) for group in groups], assign > 0
    apart = np.array([log_volume(own) + log_volume(slopes & ~own) for own in owned])
    factors, df = np.exp(apart - log_volume(slopes)), np.sum(owned, axis=1)
    return {"GVIF": factors, "Df": df, "GVIF^(1/(2*Df))": factors ** (0.5 / df)}


def _by_predictor(fit: Regression) -> Frame:
    terms, names = fit.training.terms.terms, fit.training.terms.predictors
    circles = {name: {v for term in terms if name in term for v in term} for name in names}
    groups = [[i for i, t in enumerate(terms) if set(t) <= near] for near in circles.values()]

    def listed(sets: Iterable[set[str]]) -> Vector:
        return text_vector(", ".join(v for v in names if v in each) or "--  " for each in sets)

    columns = {title: Vector(cells) for title, cells in _inflation(fit, groups).items()}
    columns["Interacts With"] = listed(near - {name} for name, near in circles.items())
    columns["Other Predictors"] = listed(set(names) - near for near in circles.values())
    return Frame.of(columns, as_labels(names))
