"""`lm_ridge`: ridge regression by the singular value decomposition."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.base import format_
from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.format.nan import quotient
from rstyle.models.core import Call, Fit, fitting_function, match_call
from rstyle.models.lm.data import RegressionData, read_regression
from rstyle.models.prcomp.fit import require_spread
from rstyle.objects import Matrix, Vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike

_LEAST_SINGULAR_SHARE = 1e-10


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class RidgeFit(Fit):
    """The result of `lm_ridge`. `scaled` has a column of coefficients for each penalty."""

    training: RegressionData
    scaled: np.ndarray
    scales: Vector
    lambda_: Vector
    ym: float
    xm: Vector
    GCV: Vector
    kHKB: float
    kLW: float

    r_class = "ridgelm"
    components = ("coef", "scales", "Inter", "lambda", "ym", "xm", "GCV", "kHKB", "kLW")
    draws = False

    @classmethod
    def of(cls, call: Call, training: RegressionData, penalties: np.ndarray) -> Self:
        intercept, y = int(training.has_intercept), training.numeric_response()
        x, names = training.x.finite_array()[:, intercept:], training.names[intercept:]
        if y.ndim > 1 or not len(names):
            raise RError("lm_ridge takes a response of one column, and at least one predictor")
        y = y if training.offset is None else y - training.offset
        xm, ym = intercept * x.mean(axis=0), intercept * y.mean()
        x, y, (rows, width) = x - xm, y - ym, x.shape
        scales = np.sqrt(np.square(x).mean(axis=0))
        require_spread(np.append([1.0] * intercept, scales), training.x)
        left, singular, right = np.linalg.svd(x / scales, full_matrices=False)
        # Directions that are only rounding error would swamp the fit when the penalty is 0.
        kept = singular > _LEAST_SINGULAR_SHARE * singular[0]
        left, singular, right = left[:, kept], singular[kept], right[kept]
        effects = y @ left
        least_squares = np.square(y - left @ effects).sum()
        shares = singular**2 / (singular**2 + penalties[:, None])
        squares = least_squares + np.square((1 - shares) * effects).sum(axis=1)
        noise = (width - 2) * quotient(least_squares, rows - width - intercept)
        gcv = quotient(squares, np.square(rows - shares.sum(axis=1)))
        return cls(
            call=call,
            training=training,
            scaled=right.T @ (shares * effects / singular).T,
            scales=Vector(scales, names=names),
            lambda_=Vector(penalties.copy()),
            ym=float(ym),
            xm=Vector(xm, names=names),
            GCV=Vector(gcv, names=list(format_(Vector(penalties)))),
            kHKB=float(noise / np.square(effects / singular).sum()),
            kLW=float(noise * rows / (effects @ effects)),
        )

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        return self.of(self.call, training, self.lambda_.values)

    def predict_response(self, cases: RegressionData) -> Vector:  # type: ignore[override]
        """At the penalty with the least GCV."""
        return Vector(self.predictions(cases)[:, self.GCV.values.argmin()])

    def predictions(self, cases: RegressionData) -> np.ndarray:
        """A column for each penalty."""
        values = cases.matrix[:] @ self.beta
        return values if cases.offset is None else values + cases.offset[:, None]

    @property
    def beta(self) -> np.ndarray:
        """The coefficients in the data's own units, a column for each penalty."""
        slopes = self.scaled / self.scales.values[:, None]
        return np.vstack([self.ym - self.xm.values @ slopes, slopes]) if self.Inter else slopes

    @property
    def Inter(self) -> int:
        return int(self.training.has_intercept)

    @property
    def coef(self) -> Vector | Matrix:
        """As in R, these are for the scaled predictors; `coef(fit)` gives the others."""
        return Matrix(self.scaled.copy(), dimnames=[self.scales.names, self.GCV.names]).r[:, :]


@fitting_function
def lm_ridge(
    formula: FormulaLike,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    lambda_: VectorLike = 0,
    *,
    contrasts: ListLike | None = None,
) -> RidgeFit:
    """Fit ridge regressions on predictors that are scaled to unit variance, as in MASS.

    Parameters
    ----------
    formula, data, subset, na_action, contrasts
        As for `lm`.
    lambda_ : vector
        The penalties on the sum of the squared coefficients.

    Returns
    -------
    RidgeFit
        With each penalty's `GCV`, and two suggested penalties, `kHKB` and `kLW`.

    Examples
    --------
    >>> fit = lm_ridge("mpg ~ .", data("mtcars"), lambda_=c(1, 15, 100))
    >>> fit.lambda_.r[which_min(fit.GCV)]
    15.0
    """
    penalties = doubles(lambda_, "lambda_")
    if not len(penalties) or not (np.isfinite(penalties) & (penalties >= 0)).all():
        raise RError("'lambda_' must be finite numbers, none of them negative")
    training = read_regression(formula, contrasts, data=data, subset=subset, na_action=na_action)
    return RidgeFit.of(match_call(), training, penalties)
