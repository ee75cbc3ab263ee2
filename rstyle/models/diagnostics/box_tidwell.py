"""car's `boxTidwell`: the powers of predictors that make a regression linear."""

from dataclasses import dataclass, replace

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number, numeric_matrix
from rstyle.errors import RError, warn
from rstyle.format.numbers import format_number
from rstyle.format.p_values import format_p_values
from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.formulas.data import DataColumns
from rstyle.formulas.model_terms import terms_of
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.models.core.p_values import f_tail, two_sided
from rstyle.models.lm.data import read_regression
from rstyle.numerics.regression.least_squares import LeastSquares, least_squares
from rstyle.objects import Matrix, report
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.results import Result
from rstyle.syntax import nodes as n
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, VectorLike

_COLUMNS = ["MLE of lambda", "Score Statistic (t)", "Pr(>|t|)"]


@dataclass(frozen=True, repr=False, eq=False)
class BoxTidwell(Result):
    """The powers and their score tests. `joint_f` tests them all at once."""

    result: Matrix
    iterations: int
    joint_f: float
    df: int

    r_class = "boxTidwell"
    components = ("result", "iterations")


def boxTidwell(
    formula: FormulaLike | VectorLike,
    other_x: FormulaLike | MatrixLike | None = None,
    data: DataLike | MatrixLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    verbose: bool = False,
    tol: float = 0.001,
    max_iter: int = 25,
) -> BoxTidwell:
    """Estimate a power for each of some predictors, by Box and Tidwell's method, as in car.

    Parameters
    ----------
    formula : str or vector
        The response on the predictors to transform, which must be positive. In its place may come
        the response, a matrix of those predictors, and a matrix of any others.
    other_x : str, optional
        The predictors to leave as they are, as in "~ a + b".
    data, subset, na_action
        As for `lm`.
    verbose : bool
        Whether to print the powers at each iteration.
    tol, max_iter : number
        The relative change in the powers at which to stop, and the most iterations.

    Returns
    -------
    BoxTidwell
        Its `result` has each power, and a score test of its being 1.

    Examples
    --------
    >>> round(boxTidwell("mpg ~ wt", data=data("mtcars")).result.r[1, 1], 3)
    -0.273
    """
    if is_formula(formula):
        y, x, others = _from_formula(formula, other_x, data, subset=subset, na_action=na_action)
    elif subset is None and na_action is None:
        y, x, others = _from_matrices(formula, other_x, data)
    else:
        raise RError("'subset' and 'na_action' need a formula")
    if not (x.size and (x.values > 0).all()):
        raise RError("the variables to be transformed must have only positive values")
    values, width = x.values.astype(float), x.shape[1]
    linear, extended = _regressions(y, values, others)
    if not least_squares(others, y).solution.rank + 2 * width == extended.solution.rank < len(y):
        raise RError("the variables to be transformed are collinear, or have too few values")
    powers, iterations = _powers(
        y, values, others, number(tol, "tol"), count(max_iter, "max_iter"), flag(verbose, "verbose")
    )
    df = len(y) - extended.solution.rank
    variance = extended.residuals @ extended.residuals / df
    std_errors = np.sqrt(extended.solution.unscaled_covariance.diagonal()[:width] * variance)
    t = extended.coefficients[:width] / std_errors
    joint_f = (linear.residuals @ linear.residuals / variance - df) / width
    names = row_numbers(width) if x.dimnames[1] is None else x.dimnames[1]
    table = np.column_stack([powers, t, two_sided(t, df)])
    result = Matrix(table, "double", [label_texts(names) if width > 1 else [""], _COLUMNS])
    return BoxTidwell(result, iterations, float(joint_f), df)


def _from_formula(
    formula: object, other_x: object, data: object, **rows: object
) -> tuple[np.ndarray, Matrix, np.ndarray]:
    """The response, the columns to transform, and the rest of the design."""
    whole = to_formula(formula)
    if other_x is not None:
        whole = replace(whole, rhs=n.Binary("+", whole.rhs, to_formula(other_x, "other_x").rhs))
    training = read_regression(replace(whole, source=None), None, data=data, **rows)
    if training.offset is not None or not training.has_intercept:
        raise RError("boxTidwell() needs a formula with an intercept and no offset")
    own = terms_of(to_formula(formula), DataColumns(training.frame.data).names).labels
    chosen = np.isin(training.design.assign, [training.labels.index(label) + 1 for label in own])
    x = training.x.finite_array()
    columns = Matrix(x[:, chosen], "double", [None, training.names[chosen]])
    return training.numeric_response(), columns, x[:, ~chosen]


def _from_matrices(y: object, x1: object, x2: object) -> tuple[np.ndarray, Matrix, np.ndarray]:
    response, x = doubles(y, "y"), numeric_matrix(x1, "x1")
    others = [np.ones(len(x)), *([] if x2 is None else [numeric_matrix(x2, "x2").values])]
    if any(
        len(part) != len(response) or not np.isfinite(part).all()
        for part in [response, x.values, *others]
    ):
        raise RError("the response and the predictors must have the same rows, and no NA")
    return response, x, np.column_stack(others)


def _regressions(
    y: np.ndarray, x: np.ndarray, others: np.ndarray
) -> tuple[LeastSquares, LeastSquares]:
    """On `x`, and also on x log x, which is the derivative of its power at 1. These come first."""
    with np.errstate(all="ignore"):
        derivatives = x * np.log(x)
    if not np.isfinite(derivatives).all():
        raise RError("the powers diverge; leave a weak predictor as it is, in 'other_x'")
    linear = np.hstack([x, others])
    return least_squares(linear, y), least_squares(np.hstack([derivatives, linear]), y)


def _powers(
    y: np.ndarray, x: np.ndarray, others: np.ndarray, tol: float, most: int, verbose: bool
) -> tuple[np.ndarray, int]:
    """The powers, and the iterations that followed their first estimate."""

    def improved(powers: np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"):
            linear, extended = _regressions(y, x**powers, others)
            return powers * (1 + extended.coefficients[:width] / linear.coefficients[:width])

    width = x.shape[1]
    powers = improved(np.ones(width))
    for iteration in range(1, most + 2):
        before, powers = powers, improved(powers)
        if verbose:
            print(f" iter = {iteration}     powers =", *map(format_number, powers), "")
        if (np.abs(before - powers) / (np.abs(powers) + tol)).max() <= tol:
            break
    if iteration > most:
        warn("maximum iterations exceeded")
    return powers, iteration


@report.register
def _report(x: BoxTidwell, digits: int | None = None) -> str:
    digits = settings.digits - 2 if digits is None else digits
    rows = label_texts(x.result.dimnames[0])
    lines = statistics_lines(x.result.values, rows, _COLUMNS, digits, estimates=[0], tests=[1])
    lines += ["", f"iterations =  {x.iterations} "]
    if len(rows) > 1:
        (p_value,) = format_p_values([float(f_tail(x.joint_f, len(rows), x.df))], digits - 1)
        lines += [
            "\nScore test for null hypothesis that all lambdas = 1:",
            f"F = {format_number(x.joint_f, digits)}, df = {len(rows)} and {x.df}, "
            f"Pr(>F) = {p_value}\n",
        ]
    return "\n".join(lines)
