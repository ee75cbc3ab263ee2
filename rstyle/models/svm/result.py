"""A fitted support vector machine, with R's components."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.formulas.model_terms import Terms
from rstyle.models.core import Call, Fit, ModelData
from rstyle.models.svm.settings import Scaling, Settings
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.stream import stream
from rstyle.numerics.svm.machine import KERNELS, TYPES, Machine, solve
from rstyle.numerics.svm.probability import laplace_scale, shuffled_folds, sigmoids
from rstyle.numerics.typing import Floats
from rstyle.objects import Factor, Matrix, Positions, Vector, as_vector
from rstyle.objects.labels import row_numbers

_ALWAYS = (
    *("call", "type", "kernel", "cost", "degree", "gamma", "coef0", "nu", "epsilon", "sparse"),
    *("scaled", "x.scale", "y.scale", "nclasses", "levels", "tot.nSV", "nSV", "labels", "SV"),
    *("index", "rho", "compprob", "probA", "probB", "sigma", "coefs", "na.action", "xlevels"),
)


def _of_problem(name: str) -> property:
    return property(lambda self: float(getattr(self.machine.problem, name)))


def _of_validation(name: str) -> property:
    return property(lambda self: self.validation.get(name))


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class SvmFit(Fit):
    """`SV`, `coefs` and `rho` are on the scale of the scaled data, as in R."""

    draws = False

    settings: Settings
    machine: Machine
    x_scaling: Scaling
    y_scaling: Scaling
    compprob: bool = False
    sigmoids: Floats | None = None
    sigma: float | None = None
    validation: dict[str, Vector | float] = field(default_factory=dict)
    per_row: tuple[str, ...] = ("fitted", "decision.values")
    """Which of these are components. They are computed only when they are read."""

    @classmethod
    def of(cls, training: ModelData, settings: Settings, call: Call) -> Self:
        """The machine alone, which draws no random numbers."""
        problem = settings.problem(training)
        x, y, x_scaling, y_scaling = settings.scaled(training, problem)
        machine = solve(problem, x, y)
        if problem.classifies and len(machine.labels) < 2:
            raise RError("Model is empty: the training rows are all of one class")
        return cls(
            call=call,
            training=training,
            settings=settings,
            machine=machine,
            x_scaling=x_scaling,
            y_scaling=y_scaling,
        )

    def with_probabilities(self) -> Self:
        """The fit with its probability model, which is fitted by cross-validation."""
        problem, (x, y) = self.machine.problem, self._scaled_data()
        if problem.classifies:
            return replace(self, compprob=True, sigmoids=sigmoids(self.machine, x, y))
        return replace(self, compprob=True, sigma=laplace_scale(problem, x, y))

    def with_validation(self, folds: int) -> Self:
        """The fit with the result of libsvm's own cross-validation, which does not rescale."""
        problem, (x, y) = self.machine.problem, self._scaled_data()
        splits, predicted = shuffled_folds(len(y), folds), np.empty(len(y))
        for train, test in with_progress(splits, "svm", folds):
            machine = solve(problem, x[train], y[train])
            predicted[test] = machine.predict(x[test])
            if self.compprob:  # R fits each fold's probabilities too, and so draws for them.
                stream.skip(len(train) * (len(machine.labels) - 1 if problem.classifies else 1))
        if problem.regresses:
            names, scores = ("MSE", "tot.MSE"), (self.y_scaling.spreads * (predicted - y)) ** 2
        else:
            names = ("accuracies", "tot.accuracy")
            scores = 100.0 * (predicted == (y if problem.classifies else 1))
        by_fold = Vector(np.array([scores[test].mean() for _, test in splits]))
        validation: dict[str, Vector | float] = {names[0]: by_fold, names[1]: float(scores.mean())}
        if problem.regresses:
            validation["scorrcoeff"] = float(np.corrcoef(predicted, y)[0, 1] ** 2)
        return replace(self, validation=validation)

    def _scaled_data(self) -> tuple[Floats, np.ndarray]:
        problem, x = self.machine.problem, self.x_scaling.applied(self.training.x.array())
        if problem.regresses:
            return x, self.y_scaling.applied(self.training.numeric_response())
        return x, self.training.classes.codes if problem.classifies else np.zeros(len(x))

    def refit(self, training: ModelData) -> Self:
        return self.of(training, self.settings, self.call)

    def predict_response(self, cases: ModelData) -> Factor | Vector:
        decisions = self.decisions_at(cases.x.finite_array("newdata"))
        return self.as_response(self.machine.outcomes(decisions))

    def decisions_at(self, x: Floats) -> Floats:
        """The decision values at rows that are not yet scaled."""
        return self.machine.decision_values(self.x_scaling.applied(x))

    def as_response(self, outcomes: np.ndarray, names: pd.Index | None = None) -> Factor | Vector:
        """The machine's outcomes as classes, as values on the scale of y, or as truth values."""
        problem = self.machine.problem
        if problem.classifies:
            return Factor.of(outcomes, self.training.classes.levels, names=names)
        return Vector(
            self.y_scaling.undone(outcomes) if problem.regresses else outcomes, None, names
        )

    @property
    def class_names(self) -> list[str]:
        """The classes in the machine's order, which is that of their first appearance."""
        return [self.training.classes.levels[code] for code in self.machine.labels]

    def decision_matrix(self, decisions: Floats, rows: pd.Index) -> Matrix:
        """Decision values, with each column named for the two classes that it compares."""
        names = self.class_names
        pairs = [f"{names[i]}/{names[j]}" for i, j in self.machine.pairs]
        return Matrix(decisions, "double", [rows, pairs or ["/"]])

    def component_names(self) -> tuple[str, ...]:
        residuals = ["residuals"] if self.per_row and self.machine.problem.regresses else []
        terms = [] if self.terms is None else ["terms"]
        return (*_ALWAYS, *self.validation, *self.per_row, *residuals, *terms)

    @property
    def terms(self) -> Terms | None:
        """As in R, their intercept is a double."""
        terms = super().terms
        return terms and replace(terms, of_frame={**terms.of_frame, "intercept": 0.0})

    @property
    def r_class(self) -> tuple[str, ...]:
        return ("svm",) if self.terms is None else ("svm.formula", "svm")

    cost = _of_problem("cost")
    degree = _of_problem("degree")
    gamma = _of_problem("gamma")
    coef0 = _of_problem("coef0")
    nu = _of_problem("nu")
    epsilon = _of_problem("epsilon")
    accuracies = _of_validation("accuracies")
    tot_accuracy = _of_validation("tot.accuracy")
    MSE = _of_validation("MSE")
    tot_MSE = _of_validation("tot.MSE")
    scorrcoeff = _of_validation("scorrcoeff")
    sparse = False
    type = property(lambda self: float(TYPES.index(self.machine.problem.type)))
    kernel = property(lambda self: float(list(KERNELS).index(self.machine.problem.kernel)))
    scaled = property(lambda self: Vector(self.x_scaling.chosen))
    x_scale = property(lambda self: self.x_scaling.as_list(self.training.x.names))
    y_scale = property(lambda self: self.y_scaling.as_list(None))
    nclasses = property(lambda self: len(self.machine.labels) or 2)
    tot_nSV = property(lambda self: len(self.machine.index))
    nSV = property(lambda self: self._by_class(self.machine.counts))
    labels = property(lambda self: self._by_class(self.machine.labels + 1))
    index = property(lambda self: Positions(self.machine.index + 1))
    rho = property(lambda self: Vector(self.machine.rho))
    coefs = property(lambda self: Matrix(self.machine.coefs))
    probA = property(lambda self: None if self.sigmoids is None else Vector(self.sigmoids[0]))
    probB = property(lambda self: None if self.sigmoids is None else Vector(self.sigmoids[1]))

    def _by_class(self, values: np.ndarray) -> Vector:
        return Vector(values.astype(np.int64) if len(values) else np.zeros(2, dtype=np.int64))

    @property
    def levels(self) -> Vector | None:
        return as_vector(self.training.classes.levels) if self.machine.problem.classifies else None

    @property
    def SV(self) -> Matrix:
        columns = self.training.x.names or row_numbers(self.training.x.width)
        rows = row_names(self.training).take(self.machine.index)
        return Matrix(self.machine.vectors, "double", [rows, columns])

    @cached_property
    def decision_values(self) -> Matrix:
        decisions = self.decisions_at(self.training.x.array())
        return self.decision_matrix(decisions, row_names(self.training))

    @property
    def fitted(self) -> Factor | Vector:
        outcomes = self.machine.outcomes(self.decision_values.values)
        return self.as_response(outcomes, row_names(self.training))

    @property
    def residuals(self) -> Vector:
        if not self.machine.problem.regresses:
            raise RError("only a regression has residuals")
        errors = self.training.numeric_response() - as_vector(self.fitted).values
        return Vector(errors, names=row_names(self.training))


def row_names(cases: ModelData) -> pd.Index:
    """R's `svm` numbers the rows that have no names."""
    return row_numbers(len(cases)) if cases.rows is None else cases.rows
