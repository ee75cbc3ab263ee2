"""A generalised additive model, fitted by penalised regression splines."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from rstyle.errors import RError, warn
from rstyle.formulas.notation import Formula
from rstyle.mgcv.design import GamDesign, parametric_part
from rstyle.mgcv.formula import GamFormula
from rstyle.models.core import Call, Fit
from rstyle.models.glm.control import Control
from rstyle.models.glm.families import Family
from rstyle.models.glm.irls import Irls
from rstyle.models.glm.response import starting_means
from rstyle.models.glm.result import as_response
from rstyle.models.lm.data import RegressionData
from rstyle.numerics.penalised.criteria import GCV, REML, UBRE, Criterion
from rstyle.numerics.penalised.regression import PenalisedRegression
from rstyle.numerics.penalised.search import Minimum, minimise
from rstyle.numerics.penalised.uncertainty import extra_covariance
from rstyle.numerics.regression.likelihoods import FittedData
from rstyle.objects import Factor, Frame, Matrix, Vector


class Settings(NamedTuple):
    """What `gam` was asked for, apart from the data."""

    formula: GamFormula
    family: Family
    method: str
    sp: np.ndarray


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MgcvFit(Fit):
    """The result of mgcv's `gam`."""

    training: RegressionData
    settings: Settings
    design: GamDesign
    irls: Irls
    criterion: Criterion
    minimum: Minimum

    r_class = ("gam", "glm", "lm")
    draws = False
    components = (
        "coefficients", "residuals", "fitted.values", "family", "linear.predictors", "deviance",
        "null.deviance", "weights", "prior.weights", "df.null", "y", "converged", "sig2", "edf",
        "edf1", "hat", "sp", "nsdf", "Ve", "Vp", "gcv.ubre", "aic", "rank", "scale.estimated",
        "method", "full.sp", "formula", "model", "df.residual", "call",
    )  # fmt: skip

    @classmethod
    def of(cls, call: Call, training: RegressionData, settings: Settings) -> Self:
        design, x = GamDesign.of(settings.formula, training)
        irls = Irls.of(parametric_part(training, design.parametric), settings.family, Control())
        criterion = _criterion(_regression(irls, design, x, settings.sp), irls, settings)
        with np.errstate(all="ignore"):
            minimum = minimise(criterion)
        if not (minimum.converged and minimum.trial.fit.converged):
            warn("the fit did not converge: check the results, or simplify the model")
        return cls(
            call=call,
            training=training,
            settings=settings,
            design=design,
            irls=irls,
            criterion=criterion,
            minimum=minimum,
        )

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        return self.of(self.call, training, self.settings)

    def predict_response(self, cases: RegressionData) -> Factor | Vector:  # type: ignore[override]
        eta = self.design.matrix(cases) @ self.beta + (0 if cases.offset is None else cases.offset)
        return as_response(self.irls, self.family.link_function.inverse(eta))

    @property
    def beta(self) -> np.ndarray:
        return self.minimum.trial.fit.beta

    @cached_property
    def eta(self) -> np.ndarray:
        return self.criterion.model.predictor(self.beta)

    @cached_property
    def mu(self) -> np.ndarray:
        with np.errstate(all="ignore"):
            return self.family.link_function.inverse(self.eta)

    @cached_property
    def information_root(self) -> np.ndarray:
        """The triangular factor of the weighted design."""
        return self.criterion.model.information_root(self.beta)

    @cached_property
    def unscaled_covariance(self) -> np.ndarray:
        root = self.minimum.trial.fit.root
        return root @ root.T

    @cached_property
    def shrinkage(self) -> np.ndarray:
        """The matrix that takes unpenalised coefficients to penalised ones."""
        root = self.minimum.trial.fit.root
        return root @ ((self.information_root @ root).T @ self.information_root)

    @cached_property
    def total_edf(self) -> float:
        return self.criterion.edf(self.minimum.trial.fit)

    @cached_property
    def corrected_edf(self) -> float | None:
        """The degrees of freedom, with those that REML spent on the smoothing parameters."""
        if not (isinstance(self.criterion, REML) and len(self.criterion.free)):
            return None
        extra, root = extra_covariance(self.criterion, self.minimum.trial), self.information_root
        spent = np.vdot(root @ extra, root) / self.sig2
        return float(min(self.total_edf + spent, self.edf1.values.sum()))

    @property
    def test_df(self) -> float:
        """The degrees of freedom of the scale: infinite if it is known."""
        return self.df_residual if self.scale_estimated else np.inf

    @property
    def coefficients(self) -> Vector:
        return self._by_column(self.beta)

    @property
    def residuals(self) -> Vector:
        """The working residuals."""
        return Vector((self.irls.response.y - self.mu) / self.family.link_function.slope(self.eta))

    @property
    def fitted_values(self) -> Vector:
        return Vector(self.mu.copy())

    @property
    def family(self) -> Family:
        return self.settings.family

    @property
    def linear_predictors(self) -> Vector:
        return Vector(self.eta.copy())

    @property
    def deviance(self) -> float:
        return self.minimum.trial.fit.deviance

    @cached_property
    def null_deviance(self) -> float:
        if self.training.has_intercept or not self._null_has_mean:
            return self.irls.null_deviance(self.mu)
        mean = np.average(self.irls.response.y, weights=self.criterion.model.prior, keepdims=True)
        return self.irls.problem.total_deviance(mean)

    @property
    def _null_has_mean(self) -> bool:
        """Unlike `glm`, mgcv compares a model without an intercept with the mean, but for GCV."""
        return self.training.has_intercept or self.method != "GCV"

    @property
    def weights(self) -> Vector:
        return Vector(self.criterion.model.weights(self.eta))

    @property
    def prior_weights(self) -> Vector:
        return Vector(self.criterion.model.prior.copy())

    @property
    def df_null(self) -> int:
        return int(np.count_nonzero(self.criterion.model.prior)) - self._null_has_mean

    @property
    def y(self) -> Vector:
        return Vector(self.irls.response.y.copy())

    @property
    def converged(self) -> bool:
        return self.minimum.trial.fit.converged

    @cached_property
    def sig2(self) -> float:
        return self.criterion.scale(self.minimum.trial.fit)

    @property
    def edf(self) -> Vector:
        return self._by_column(self.shrinkage.diagonal())

    @property
    def edf1(self) -> Vector:
        """The degrees of freedom that tests use, which allow for the bias of smoothing."""
        squared = np.einsum("ij,ji->i", self.shrinkage, self.shrinkage)
        return self._by_column(2 * self.shrinkage.diagonal() - squared)

    @property
    def hat(self) -> Vector:
        whitened = self.criterion.model.x @ self.minimum.trial.fit.root
        return Vector(self.weights.values * np.square(whitened).sum(axis=1))

    @property
    def sp(self) -> Vector:
        """The smoothing parameters that were estimated."""
        labels, free = [smooth.label for smooth in self.design.penalised], self.criterion.free
        return Vector(self.minimum.trial.fit.sp[free], "double", [labels[j] for j in free])

    @property
    def full_sp(self) -> Vector:
        labels = [smooth.label for smooth in self.design.penalised]
        return Vector(self.minimum.trial.fit.sp.copy(), "double", labels)

    @property
    def nsdf(self) -> int:
        return self.design.fixed

    @property
    def Ve(self) -> Matrix:
        """The frequentist covariance of the coefficients."""
        return Matrix(self.shrinkage @ self.unscaled_covariance * self.sig2)

    @property
    def Vp(self) -> Matrix:
        """The Bayesian covariance of the coefficients."""
        return Matrix(self.unscaled_covariance * self.sig2)

    @property
    def gcv_ubre(self) -> Vector:
        return Vector(np.array([self.minimum.trial.score]), "double", [self.settings.method])

    @property
    def aic(self) -> float:
        response, prior = self.irls.response, self.criterion.model.prior
        fitted = FittedData(response.y, self.mu, prior, self.deviance, response.trials)
        return _minus_two_loglik(self.family, fitted) + 2 * (self.total_edf + self.scale_estimated)

    @property
    def rank(self) -> int:
        return len(self.beta)

    @property
    def scale_estimated(self) -> bool:
        return not self.family.has_unit_dispersion

    @property
    def method(self) -> str:
        return type(self.criterion).__name__

    @property
    def formula(self) -> Formula:
        return self.settings.formula.whole.within(self.training.frame.formula.environment)

    @property
    def model(self) -> Frame:
        return self.training.as_frame()

    @property
    def df_residual(self) -> float:
        return len(self.training) - self.total_edf

    def _by_column(self, values: np.ndarray) -> Vector:
        return Vector(values.copy(), "double", self.design.names)


def _regression(
    irls: Irls, design: GamDesign, x: np.ndarray, sp: np.ndarray
) -> PenalisedRegression:
    names = np.array(design.names)
    if not (finite := np.isfinite(x).all(axis=0)).all():
        raise RError(f"NA/NaN/Inf in 'x': {', '.join(names[~finite])} must be finite")
    if np.ptp(irls.response.y) == 0:
        raise RError("the response is constant, so there is nothing to smooth")
    start = irls.linked(starting_means(irls.response, irls.family))
    model = PenalisedRegression(irls.problem._replace(x=x), design.penalties(sp), start)
    if (aliased := model.aliased()).any():
        raise RError(
            f"the model is not identifiable: other terms determine {names[aliased][0]}. A smooth "
            "includes the straight line in its variables, so put each variable in one term only"
        )
    return model


def _criterion(model: PenalisedRegression, irls: Irls, settings: Settings) -> Criterion:
    if settings.method == "GCV.Cp":
        return GCV(model) if model.is_linear else UBRE(model)
    if model.is_linear:
        return REML(model)
    y, _, trials = irls.response
    perfect = FittedData(y, np.maximum(y, np.finfo(float).tiny), model.prior, 0.0, trials)
    saturated = -_minus_two_loglik(irls.family, perfect) / 2
    if not np.isfinite(saturated):
        raise RError('REML needs whole counts; use method="GCV.Cp"')
    return REML(model, saturated)


def _minus_two_loglik(family: Family, fitted: FittedData) -> float:
    assert family.minus_two_loglik is not None
    with np.errstate(all="ignore"):
        return float(family.minus_two_loglik(fitted))
