"""A machine for each pair of classes, or one for a regression, with kernlab's slots."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple, Self

import numpy as np

from rstyle.errors import RError
from rstyle.models.core import Call, Fit, ModelData
from rstyle.models.svm.kernlab.kernels import KernelFunction
from rstyle.models.svm.settings import Scaling, Settings
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.svm.machine import Machine, Problem, solve
from rstyle.numerics.typing import Floats, Indices
from rstyle.objects import Factor, Matrix, Positions, RList, Vector, as_vector
from rstyle.objects.labels import row_numbers, take_labels

TYPES = {
    "C-svc": "C-classification",
    "nu-svc": "nu-classification",
    "eps-svr": "eps-regression",
    "nu-svr": "nu-regression",
}
"""kernlab's name for each type, and e1071's."""


class Machines(NamedTuple):
    """Each decision value is positive for the later of its two classes, or is a regression's."""

    problem: Problem
    each: list[Machine]

    @classmethod
    def of(cls, problem: Problem, x: Floats, y: np.ndarray) -> Self:
        if not problem.classifies:
            return cls(problem, [solve(problem, x, y)])
        each = []
        for earlier, later in combinations(np.unique(y), 2):
            rows = np.append(np.flatnonzero(y == later), np.flatnonzero(y == earlier))
            machine = solve(problem, x[rows], y[rows])
            each.append(replace(machine, index=rows[machine.index]))
        if not each:
            raise RError("the training rows are all of one class")
        return cls(problem, each)

    def decisions(self, x: Floats) -> Floats:
        return np.hstack([machine.decision_values(x) for machine in self.each])

    def votes(self, x: Floats, classes: int) -> Indices:
        """A row for each class, and a column for each row of `x`."""
        winners = np.array([machine.predict(x) for machine in self.each])
        return (winners == np.arange(classes)[:, None, None]).sum(axis=1)

    def predict(self, x: Floats) -> np.ndarray:
        if self.problem.regresses:
            return self.decisions(x)[:, 0]
        return self.votes(x, self.each[-1].labels.max() + 1).argmax(axis=0)

    def error(self, x: Floats, y: np.ndarray) -> float:
        """The share misclassified, or the mean squared error."""
        found = self.predict(x)
        return float(np.mean((found - y) ** 2 if self.problem.regresses else found != y))


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class KsvmFit(Fit):
    """The result of `ksvm`. `xmatrix`, `coef`, `b` and `error` are on the scaled data's scale."""

    r_class, is_s4, r_package = "ksvm", True, "kernlab"
    components = (
        *("param", "scaling", "coef", "alphaindex", "b", "obj", "SVindex", "nSV", "alpha", "type"),
        *("kernelf", "xmatrix", "ymatrix", "fitted", "lev", "nclass", "error", "cross", "kcall"),
    )
    draws = False

    settings: Settings
    kernelf: KernelFunction
    machines: Machines
    x_scaling: Scaling
    y_scaling: Scaling
    cross: float = -1.0

    @classmethod
    def of(
        cls, training: ModelData, settings: Settings, kernel: KernelFunction, call: Call
    ) -> Self:
        problem = settings.problem(training)
        x, y, x_scaling, y_scaling = settings.scaled(training, problem)
        return cls(
            call=call,
            training=training,
            settings=settings,
            kernelf=kernel,
            machines=Machines.of(problem, x, y),
            x_scaling=x_scaling,
            y_scaling=y_scaling,
        )

    def with_validation(self, folds: int) -> Self:
        """The fit with the mean error of folds that are dealt from a shuffle, and not rescaled."""
        x, y = self._scaled_data
        order, errors = sample_indices(len(y), len(y)), []
        parts = [order[fold::folds] for fold in range(folds)]
        for fold, test in enumerate(with_progress(parts, "ksvm", folds)):
            train = np.concatenate(parts[:fold] + parts[fold + 1 :])
            errors.append(Machines.of(self.problem, x[train], y[train]).error(x[test], y[test]))
        return replace(self, cross=float(np.mean(errors) * self.y_scaling.spreads[0] ** 2))

    def refit(self, training: ModelData) -> Self:
        return self.of(training, self.settings, self.kernelf, self.call)

    def predict_response(self, cases: ModelData) -> Factor | Vector:
        outcomes = self.machines.predict(self.scaled_rows(cases))
        if self.problem.classifies:
            return Factor.of(outcomes, self.training.classes.levels)
        return Vector(self.y_scaling.undone(outcomes))

    def scaled_rows(self, cases: ModelData) -> Floats:
        return self.x_scaling.applied(cases.x.finite_array("newdata"))

    def as_predicted(self, cases: ModelData) -> Factor | Vector | Matrix:
        """As in kernlab, a regression gives a column, and classes that were numbers stay so."""
        found = self.predict_response(cases)
        if not isinstance(found, Factor):
            return Matrix(found.values[:, None])
        return self.lev.at(found.codes) if self.numbered_classes else found

    @cached_property
    def _scaled_data(self) -> tuple[Floats, np.ndarray]:
        training, x = self.training, self.scaled_rows(self.training)
        if self.problem.classifies:
            return x, training.classes.codes
        return x, self.y_scaling.applied(training.numeric_response())

    def _by_machine(self, of_vectors: Callable[[Indices, Floats], Any]) -> Any:
        """A list by pair of classes, or a regression's one value. Vectors go in the rows' order."""
        if self.problem.regresses:
            return of_vectors(self.machines.each[0].index, self.machines.each[0].coefs[:, 0])
        orders = ((each, np.argsort(each.index)) for each in self.machines.each)
        return RList(of_vectors(each.index[order], each.coefs[order, 0]) for each, order in orders)

    def _vectors(self, index: Indices, coefs: Floats) -> Matrix:
        rows = row_numbers(len(self.training)) if self.training.rows is None else self.training.rows
        names = [take_labels(rows, index), self.training.x.names]
        return Matrix(self._scaled_data[0][index], "double", names)

    problem = property(lambda self: self.machines.problem)
    kcall = property(lambda self: self.call)
    type = property(lambda self: next(k for k, v in TYPES.items() if v == self.problem.type))
    coef = property(lambda self: self._by_machine(lambda index, coefs: Vector(coefs.copy())))
    alphaindex = property(lambda self: self._by_machine(lambda index, coefs: Positions(index + 1)))
    xmatrix = property(lambda self: self._by_machine(self._vectors))
    b = property(lambda self: Vector(np.concatenate([each.rho for each in self.machines.each])))
    nSV = property(lambda self: len(self.SVindex))
    nclass = property(lambda self: len(self.lev))
    fitted = property(lambda self: self.as_predicted(self.training))
    error = property(lambda self: self.machines.error(*self._scaled_data))

    @property
    def numbered_classes(self) -> bool:
        return self.problem.classifies and isinstance(self.training.y, Vector)

    @property
    def alpha(self) -> RList | Vector:
        if self.problem.regresses:
            return self.coef
        return self._by_machine(lambda index, coefs: Vector(np.abs(coefs)))

    @property
    def SVindex(self) -> Positions:
        return Positions(np.unique(np.concatenate([m.index for m in self.machines.each])) + 1)

    @property
    def ymatrix(self) -> Vector:
        if self.numbered_classes:
            return as_vector(self.training.y).with_names(None)
        return Vector(self._scaled_data[1] + self.problem.classifies)

    @property
    def lev(self) -> Vector:
        if isinstance(y := self.training.y, Factor):
            return as_vector(y.levels)
        return Vector(np.unique(as_vector(y).values), as_vector(y).kind)

    @property
    def param(self) -> RList:
        problem = self.problem
        penalty = {"nu": problem.nu} if problem.type.startswith("nu") else {"C": problem.cost}
        return RList({"epsilon": problem.epsilon} | penalty if problem.regresses else penalty)

    @property
    def scaling(self) -> RList | None:
        if not self.x_scaling.chosen.any():
            return None
        parts = self.x_scaling.as_list(self.training.x.names), self.y_scaling.as_list(None)
        return RList(
            {"scaled": Vector(self.x_scaling.chosen), "x.scale": parts[0], "y.scale": parts[1]}
        )

    @property
    def obj(self) -> Vector:
        """Each machine's minimum of the dual problem."""
        problem, values = self.problem, []
        for machine in self.machines.each:
            coefs = machine.coefs[:, 0]
            value = machine.squared_norm() / 2
            if problem.regresses:
                value -= coefs @ self._scaled_data[1][machine.index]
            per_unit = {"C-svc": -1, "eps-svr": problem.epsilon}.get(self.type, 0)
            values.append(value + per_unit * np.abs(coefs).sum())
        return Vector(np.array(values))
