"""A cross-validated path, with R's components."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from rstyle.errors import RError
from rstyle.models.core import Call, Fit, ModelData
from rstyle.models.core.folds import random_folds
from rstyle.models.glmnet.data import problem_of
from rstyle.models.glmnet.result import GlmnetFit, checked_paths
from rstyle.numerics.elastic_net.problem import Settings
from rstyle.numerics.elastic_net.validation import Scoring, held_out_curve
from rstyle.objects import Factor, Matrix, Vector, as_vector

_MEASURE_NAMES = {
    "mse": "Mean-Squared Error",
    "mae": "Mean Absolute Error",
    "class": "Misclassification Error",
    "auc": "AUC",
    "gaussian": "Mean-squared Error",
}


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class CvGlmnetFit(Fit):
    """The held-out loss `cvm` at each lambda of `glmnet_fit`, and its standard error `cvsd`."""

    r_class = "cv.glmnet"

    glmnet_fit: GlmnetFit
    cvm: Vector
    cvsd: Vector
    foldid: Vector
    fit_preval: Matrix | None
    scoring: Scoring

    @classmethod
    def of(
        cls,
        training: ModelData,
        settings: Settings,
        folds: np.ndarray,
        scoring: Scoring,
        call: Call,
        glmnet_call: Call,
    ) -> Self:
        """Fit the path to all the rows, and without each of the `folds`."""
        order = np.argsort(folds, kind="stable")
        slices = [slice(*ends) for ends in pairwise(np.bincount(folds).cumsum().tolist())]
        problem = problem_of(training, settings.family, order)
        path, *others = checked_paths(problem, settings, slices)
        fit = GlmnetFit(call=glmnet_call, training=training, path=path, settings=settings)
        mean, error, eta = held_out_curve(
            problem, settings.family, path.lambdas, list(zip(slices, others)), scoring
        )
        if np.isnan(mean).all():
            raise RError(f"no fold can be scored by type_measure={scoring.measure!r}")
        names = None if scoring.is_grouped else fit.step_names
        kept = None
        if eta is not None:
            kept = fit.by_case(eta[..., order.argsort()], training.rows, fit.step_names)
        return cls(
            call=call,
            training=training,
            glmnet_fit=fit,
            cvm=Vector(mean, names=names),
            cvsd=Vector(error, names=names),
            foldid=Vector(folds),
            fit_preval=kept,
            scoring=scoring,
        )

    def component_names(self) -> tuple[str, ...]:
        return (
            *("lambda", "cvm", "cvsd", "cvup", "cvlo", "nzero", "call", "name", "glmnet.fit"),
            *("fit.preval", "foldid") * self.scoring.keeps_predictions,
            *("lambda.min", "lambda.1se", "index"),
        )

    @property
    def lambda_(self) -> Vector:
        return self.glmnet_fit.lambda_

    @property
    def cvup(self) -> Vector:
        return self.cvm + self.cvsd

    @property
    def cvlo(self) -> Vector:
        return self.cvm - self.cvsd

    @property
    def nzero(self) -> Vector:
        """The number of non-zero coefficients; with several classes, their median."""
        counts = np.median(np.count_nonzero(self.glmnet_fit.path.beta, axis=2), axis=0)
        return Vector(np.ceil(counts).astype(np.int64), names=self.glmnet_fit.step_names)

    @property
    def name(self) -> Vector:
        measure, family = self.scoring.measure, self.glmnet_fit.settings.family
        key = family if measure == "deviance" else measure
        return as_vector([_MEASURE_NAMES.get(key, f"{family.title()} Deviance")]).with_names(
            [measure]
        )

    @property
    def chosen_steps(self) -> list[int]:
        """From 0, the best lambda, and the largest within a standard error of it."""
        loss = self.cvm.values * (-1 if self.scoring.measure == "auc" else 1)
        best = int(np.argmax(loss <= np.nanmin(loss) + 1e-14 * np.abs(loss)))
        return [best, int(np.argmax(loss <= loss[best] + self.cvsd.values[best]))]

    @property
    def lambda_min(self) -> float:
        return float(self.glmnet_fit.path.lambdas[self.chosen_steps[0]])

    @property
    def lambda_1se(self) -> float:
        return float(self.glmnet_fit.path.lambdas[self.chosen_steps[1]])

    @property
    def index(self) -> Matrix:
        steps = np.array(self.chosen_steps)[:, None] + 1
        return Matrix(steps, dimnames=[["min", "1se"], ["Lambda"]])

    def refit(self, training: ModelData) -> Self:
        """With as many folds, drawn afresh."""
        folds = random_folds(len(training), min(int(self.foldid.values.max()), len(training)))
        fit = self.glmnet_fit
        return self.of(training, fit.settings, folds, self.scoring, self.call, fit.call)

    def predict_response(self, cases: ModelData) -> Factor | Vector:
        return self.glmnet_fit.response_at(cases, self.lambda_1se)
