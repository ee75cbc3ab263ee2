"""car's `powerTransform`: the Box-Cox powers that make responses most nearly normal."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import scipy

from rstyle.base import format_pval, rbind
from rstyle.base.arguments import doubles, wrong_type
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.generics import coef, summary, vcov
from rstyle.models.core.columns import read_columns
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.lm.data import RegressionData, read_regression
from rstyle.models.lm.lsfit import column_names
from rstyle.models.lm.regression import DesignFit
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.objects import Frame, Matrix, Vector, as_r, report, to_matrix
from rstyle.objects.labels import as_labels, label_texts
from rstyle.optimisation import optim, optimize
from rstyle.results import Result
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FormulaLike, MatrixLike, VectorLike

_CONVENIENT = np.array([1, 0, -1, 0.5, 0.33, -0.5, -0.33, 2, -2])
_COLUMNS = ["Est Power", "Rounded Pwr", "Wald Lwr Bnd", "Wald Upr Bnd"]
_NORMAL_POINT = 1.96


@dataclass(frozen=True, eq=False)
class _Profile:
    """Minus the log-likelihood of the powers, for responses whose geometric means are one."""

    y: np.ndarray
    roots: np.ndarray
    basis: np.ndarray

    def __call__(self, powers: VectorLike, columns: slice = slice(None)) -> float:
        z = self.roots * scipy.special.boxcox(self.y[:, columns], doubles(powers))
        residuals = z - self.basis @ (self.basis.T @ z)
        residuals -= residuals.mean(axis=0)
        return len(z) / 2 * np.linalg.slogdet(residuals.T @ residuals / len(z))[1]


@dataclass(frozen=True, repr=False, eq=False)
class PowerTransform(Result):
    """`lambda_` are the likeliest powers, and `roundlam` convenient ones that the data allow."""

    r_class = "powerTransform"

    value: float
    hessian: Matrix
    lambda_: Vector
    _profile: _Profile

    invHess = property(lambda self: self.hessian.with_values(np.linalg.inv(self.hessian.values)))

    def component_names(self) -> tuple[str, ...]:
        return ("value", "hessian", "lambda", "roundlam", "invHess")

    @property
    def margins(self) -> np.ndarray:
        """Half the width of each Wald interval."""
        return _NORMAL_POINT * np.sqrt(self.invHess.values.diagonal())

    @property
    def roundlam(self) -> Vector:
        powers = self.lambda_.values
        is_near = np.abs(powers[:, None] - _CONVENIENT) <= self.margins[:, None]
        rounded = np.where(is_near.any(axis=1), _CONVENIENT[is_near.argmax(axis=1)], powers)
        return Vector(rounded, names=self.lambda_.names)


def powerTransform(
    object: DesignFit | FormulaLike | MatrixLike,
    data: DataLike | None = None,
    *,
    family: str = "bcPower",
    **options: Any,
) -> PowerTransform:
    """Estimate a Box-Cox power for each of some positive responses.

    Parameters
    ----------
    object : fit, str, vector, matrix or frame
        An `lm` or its formula, for the response given the predictors; or the variables alone.
    family : {"bcPower"}
        For values that are not all positive, see `preProcess` with "YeoJohnson".
    data, **options
        With a formula, as for `lm`: `subset`, `weights` and `na_action`.

    Returns
    -------
    PowerTransform
        For `summary`, `coef`, `vcov` and `testTransform`.

    Examples
    --------
    >>> powerTransform("dist ~ speed", data("cars")).roundlam
     Y1
    0.5
    """
    match_arg(family, ["bcPower"], "family")
    if is_formula(object):
        training = read_regression(to_formula(object), None, data=data, **options)
    elif data is not None or options:
        raise RError("'data' and the other arguments of lm go with a formula")
    elif isinstance(object, DesignFit):
        training = object.training
    else:
        given = read_columns(object, "object")[0]
        label = call_site(powerTransform).label("object", object)
        names = given.names or ([label] if label and given.width == 1 else None)
        responses = {"y": Matrix(given.array(), dimnames=[None, names])}
        return _estimate(read_regression("y ~ 1", None, data=responses), names)
    names = to_matrix(training.y).dimnames[1]
    return _estimate(training, None if names is None else label_texts(names))


def _estimate(training: RegressionData, names: list[str] | None) -> PowerTransform:
    y = training.numeric_response().reshape(len(training), -1)
    if y.min() <= 0:
        raise RError(f"the responses must be strictly positive, but the least is {y.min():g}")
    roots, width = np.sqrt(training.row_weights)[:, None], y.shape[1]
    x = roots * training.matrix[:]
    basis = x @ least_squares(x, np.zeros(len(x))).solution.to_basis
    profile = _Profile(y / np.exp(np.log(y).mean(axis=0)), roots, basis)
    start = [
        optimize(partial(profile, columns=slice(j, j + 1)), (-3, 3)).minimum for j in range(width)
    ]
    found = optim(start, profile, method="L-BFGS-B", hessian=True)
    names = names or [f"Y{j + 1}" for j in range(width)]
    hessian = Matrix(found.hessian.values, dimnames=[names, names])
    return PowerTransform(found.value, hessian, Vector(doubles(found.par), names=names), profile)


def testTransform(object: PowerTransform, lambda_: VectorLike = 1) -> Frame:
    """The likelihood-ratio test that the powers are `lambda_`.

    >>> testTransform(powerTransform("dist ~ speed", data("cars")), 0.5).df
    [1] 1
    """
    if not isinstance(object, PowerTransform):
        raise wrong_type(object, "object", "the result of powerTransform")
    powers = _one_each(lambda_, width := len(object.lambda_))
    statistic = 2 * (object._profile(powers) - object.value)
    columns = {
        "LRT": as_r(statistic),
        "df": Vector(np.array([width])),
        "pval": as_r(format_pval(chi_squared_tail(statistic, width))),
    }
    shown = " ".join(map(format_number, round_decimals(powers, 2)))
    return Frame.of(columns, as_labels([f"LR test, lambda = ({shown})"]))


def bcPower(U: MatrixLike, lambda_: VectorLike, jacobian_adjusted: bool = False) -> Vector | Matrix:
    """Box and Cox's `(U^lambda - 1) / lambda`, which at 0 is the logarithm; by column.

    >>> bcPower(c(1, 4), 0.5)
    [1] 0 2
    """
    given, table = as_r(U), to_matrix(U, "U")
    values, powers = table.values.astype(float), _one_each(lambda_, table.shape[1])
    if np.nanmin(values) <= 0:
        raise RError("First argument must be strictly positive.")
    z = scipy.special.boxcox(values, powers)
    if jacobian_adjusted:
        z *= np.exp(np.nanmean(np.log(values), axis=0) * (1 - powers))
    if isinstance(given, Vector):
        return Vector(z[:, 0], names=given.names)
    rounded = map(format_number, round_decimals(powers, 2))
    names = [f"{name}^{power}" for name, power in zip(column_names(table, "Z"), rounded)]
    return Matrix(z, dimnames=[table.dimnames[0], names])


def _one_each(lambda_: VectorLike, width: int) -> np.ndarray:
    if len(powers := doubles(lambda_, "lambda_")) not in (1, width):
        raise RError(f"'lambda_' has {len(powers)} powers for {width} variables")
    return np.broadcast_to(powers, width)


@coef.register
def _coef(object: PowerTransform, round: bool = False) -> Vector:
    return object.roundlam if round else object.lambda_


@vcov.register
def _vcov(object: PowerTransform) -> Matrix:
    return object.invHess


@report.register
def _report(x: PowerTransform, digits: int | None = None) -> str:
    plural = "s" * (len(x.lambda_) > 1)
    return f"Estimated transformation parameter{plural} \n{report(x.lambda_, digits)}"


@dataclass(frozen=True, repr=False, eq=False)
class PowerSummary(Result):
    """`result` has the powers with their intervals; `tests` are of all 0 and of all 1."""

    r_class = "summary.powerTransform"

    result: Matrix
    tests: Frame


@summary.register
def _summary(object: PowerTransform) -> PowerSummary:
    powers, margins = object.lambda_.values, object.margins
    table = np.column_stack([powers, object.roundlam.values, powers - margins, powers + margins])
    tests = rbind(testTransform(object, 0), testTransform(object, 1))
    return PowerSummary(Matrix(table, dimnames=[object.lambda_.names, _COLUMNS]), tests)


@report.register
def _report_summary(x: PowerSummary, digits: int | None = None) -> str:
    title, of_logs, of_none = (
        "Transformation to Normality",
        "parameter is equal to 0\n (log transformation)",
        "transformation is",
    )
    if len(x.result) > 1:
        title, of_none = "Transformations to Multinormality", "transformations are"
        of_logs = "parameters are equal to 0\n (all log transformations)"
    lines = [
        f"bcPower {title} ",
        report(x.result.with_values(round_decimals(x.result.values, digits or 4))),
        f"\nLikelihood ratio test that transformation {of_logs}\n{report(x.tests.take([0]))}",
        f"\nLikelihood ratio test that no {of_none} needed\n{report(x.tests.take([1]))}",
    ]
    return "\n".join(lines)
