"""`factanal`: factor analysis by maximum likelihood."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import count, number, numeric_matrix
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number, format_significant
from rstyle.format.rounding import round_decimals
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.models.core import Updatable, fitting_function, from_formula, from_xy, match_call
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.lm.regression import available_components
from rstyle.models.pls.loadings import Loadings
from rstyle.numerics.factor_analysis import (
    best_loadings,
    best_uniquenesses,
    promax_rotation,
    varimax_rotation,
)
from rstyle.objects import NA, Matrix, RList, Vector, as_r, report
from rstyle.typing import DataLike, FormulaLike, ListLike, MatrixLike, NumberLike

_ROTATIONS = {"varimax": varimax_rotation, "promax": promax_rotation, "none": None}
_LEAST_UNIQUENESS = 0.005


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class FactorFit(Updatable):
    """`uniquenesses` are the shares of the variables' variances that the factors leave."""

    r_class = "factanal"

    loadings: Loadings
    uniquenesses: Vector
    correlation: Matrix
    criteria: Vector
    rotmat: Matrix | None
    scores: Matrix | None
    n_obs: float

    converged, method = True, "mle"  # A search that fails raises.
    factors = property(lambda self: self.loadings.shape[1])
    dof = property(lambda self: _degrees_of_freedom(*self.loadings.shape))

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "converged loadings uniquenesses correlation criteria factors dof method rotmat? "
            "scores? STATISTIC? PVAL? n.obs call",
        )

    @property
    def STATISTIC(self) -> Vector | None:
        """The likelihood ratio that the factors suffice, with Bartlett's correction."""
        if np.isnan(self.n_obs) or not self.dof:
            return None
        size = self.n_obs - 1 - (2 * len(self.loadings) + 5) / 6 - 2 * self.factors / 3
        return Vector(size * self.criteria.values[:1], names=["objective"])

    @property
    def PVAL(self) -> Vector | None:
        found = self.STATISTIC
        return (
            None if found is None else found.with_values(chi_squared_tail(found.values, self.dof))
        )


@fitting_function
def factanal(
    x: MatrixLike | FormulaLike | None = None,
    factors: NumberLike | None = None,
    data: DataLike | None = None,
    covmat: MatrixLike | ListLike | None = None,
    n_obs: NumberLike = NA,
    *,
    scores: str = "none",
    rotation: str = "varimax",
) -> FactorFit:
    """Explain the correlations of some variables by a few common factors.

    Parameters
    ----------
    x, data : matrix, frame or str, and frame
        The variables; or a formula such as "~ a + b + c", and where to find them.
    factors : int
    covmat, n_obs : matrix or list, and int
        In place of `x`, their covariances and the number of rows, or the result of `cov_wt`.
    scores : {"none", "regression", "Bartlett"}
        How to estimate each row's factors.
    rotation : {"varimax", "promax", "none"}

    Returns
    -------
    FactorFit
        With `loadings`, `uniquenesses`, and the test that the factors suffice.

    Examples
    --------
    >>> round(factanal(data("mtcars").r[:, 1:4], 1).uniquenesses, 2)
     mpg  cyl disp   hp
    0.20 0.08 0.12 0.26
    """
    scores = match_arg(scores, ["none", "regression", "Bartlett"], "scores")
    rotate = _ROTATIONS[match_arg(rotation, list(_ROTATIONS), "rotation")]
    rows, wanted = None, count(factors, "factors", least=1)
    if data is not None and not is_formula(x):
        raise RError("'data' goes with a formula, as in factanal(\"~ a + b + c\", 1, data)")
    if covmat is None:
        rows = _read(x, data)
        covariance = Matrix(np.atleast_2d(np.cov(rows.values.T)), dimnames=[rows.dimnames[1]] * 2)
        n_obs = len(rows)
    elif x is not None or scores != "none":
        raise RError("'covmat' stands in for 'x', and gives no scores")
    elif isinstance(given := as_r(covmat), RList):
        covariance, n_obs = numeric_matrix(given["cov"]), given["n.obs"]
    else:
        covariance = numeric_matrix(covmat)
    correlation, names = _correlations(covariance.values, wanted), covariance.dimnames[1]
    found = best_uniquenesses(correlation, wanted, _LEAST_UNIQUENESS)
    if found.convergence:
        raise RError("unable to optimize from this starting value; try fewer factors")
    loadings, rotmat = best_loadings(correlation, found.par, wanted), None
    loadings = loadings @ _arrangement(loadings)
    if rotate is not None and wanted > 1:
        rotmat = rotate(loadings)
        rotmat = rotmat @ _arrangement(loadings @ rotmat)
        loadings = loadings @ rotmat
    columns, estimates = [f"Factor{j + 1}" for j in range(wanted)], None
    if rows is not None and scores != "none":
        weights = _score_weights(scores, loadings, found.par, correlation)
        standard = (rows.values - rows.values.mean(axis=0)) / rows.values.std(axis=0, ddof=1)
        estimates = Matrix(standard @ weights, dimnames=[rows.dimnames[0], columns])
    criteria = np.array([found.value, found.evaluations, found.gradients])
    return FactorFit(
        call=match_call(),
        loadings=Loadings(loadings, "double", [names, columns]),
        uniquenesses=Vector(found.par, names=names),
        correlation=Matrix(correlation, dimnames=[names, names]),
        criteria=Vector(criteria, names=["objective", "counts.function", "counts.gradient"]),
        rotmat=None if rotmat is None else Matrix(rotmat),
        scores=estimates,
        n_obs=np.nan if n_obs is NA else number(n_obs, "n_obs"),
    )


def _read(x: MatrixLike | FormulaLike | None, data: DataLike | None) -> Matrix:
    training = (
        from_formula(to_formula(x), data) if is_formula(x) else from_xy(x, arguments=("x", None))
    )
    if training.y is not None or len(training.xlevels):
        raise RError('factor analysis takes numeric variables and no response, as in "~ a + b + c"')
    return Matrix(training.x.finite_array(), dimnames=[training.rows, training.x.names])


def _degrees_of_freedom(variables: int, factors: int) -> float:
    return ((variables - factors) ** 2 - variables - factors) / 2


def _correlations(covariance: np.ndarray, factors: int) -> np.ndarray:
    size = len(covariance)
    if factors >= size or _degrees_of_freedom(size, factors) < 0:
        raise RError(f"{factors} factors are too many for {size} variables")
    if covariance.shape != (size, size) or not (covariance.diagonal() > 0).all():
        raise RError("every variable must vary, and 'covmat' must be square")
    correlation = covariance / np.sqrt(np.outer(covariance.diagonal(), covariance.diagonal()))
    if not np.linalg.eigvalsh(correlation)[0] > size * np.finfo(float).eps:
        raise RError("the correlations are singular: some variables determine another")
    return correlation


def _arrangement(loadings: np.ndarray) -> np.ndarray:
    """What puts the largest factors first, and makes each one's loadings sum above zero."""
    order = np.argsort(-np.square(loadings).sum(axis=0), kind="stable")
    return np.diag(np.where(loadings.sum(axis=0) < 0, -1.0, 1.0))[:, order]


def _score_weights(
    kind: str,
    loadings: np.ndarray,
    uniquenesses: np.ndarray,
    correlation: np.ndarray,
) -> np.ndarray:
    if kind == "Bartlett":
        weighted = loadings / uniquenesses[:, None]
        return weighted @ np.linalg.inv(loadings.T @ weighted)
    return np.linalg.solve(correlation, loadings)


@report.register
def _report(
    x: FactorFit, digits: int | None = None, *, cutoff: float = 0.1, sort: bool = False
) -> str:
    digits = 3 if digits is None else count(digits, "digits")
    unique = x.uniquenesses.with_values(round_decimals(x.uniquenesses.values, digits))
    lines = [f"\nCall:\n{x.call}\n\nUniquenesses:\n{report(unique)}"]
    lines.append(report(x.loadings, digits, cutoff=cutoff, sort=sort))
    if x.rotmat is not None:
        between = np.linalg.inv(x.rotmat.values.T @ x.rotmat.values)
        if not np.allclose(between, np.eye(x.factors)):
            table = Matrix(between, dimnames=[x.loadings.dimnames[1]] * 2)
            lines.append(f"\nFactor Correlations:\n{report(table, digits)}")
    dof = format_number(x.dof)
    if x.STATISTIC is None or x.PVAL is None:
        fit = format_number(float(round_decimals(x.criteria.values[0], 4)))
        lines.append(f"\nThe degrees of freedom for the model is {dof} and the fit was {fit} ")
    else:
        statistic = format_number(float(round_decimals(x.STATISTIC.values[0], 2)))
        degrees = f"{dof} degree{'s' * (x.dof != 1)} of freedom"
        subject = "factor is" if x.factors == 1 else "factors are"
        lines += [
            f"\nTest of the hypothesis that {x.factors} {subject} sufficient.",
            f"The chi square statistic is {statistic} on {degrees}.",
            f"The p-value is {format_significant(x.PVAL.values[0], 3)} ",
        ]
    return "\n".join(lines)
