"""The right side of a nonlinear formula, which is arithmetic rather than a list of terms."""

import copy
from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from rstyle.base.arguments import doubles
from rstyle.errors import RError, warn
from rstyle.formulas.blueprint import Constants
from rstyle.formulas.data import DataColumns
from rstyle.formulas.evaluation import Evaluator
from rstyle.formulas.model_terms import names_in
from rstyle.formulas.notation import Formula
from rstyle.formulas.scope import Environment, Scope
from rstyle.formulas.variables import Variable
from rstyle.models.core import ModelData
from rstyle.objects import Matrix, RList, Vector, as_r
from rstyle.syntax import nodes as n
from rstyle.typing import DataLike, ListLike


class MeanFunction(NamedTuple):
    """`start` has each parameter's values; `variables` have one for each row; the rest is fixed."""

    formula: Formula
    start: Mapping[str, np.ndarray]
    variables: list[str]
    constants: Constants

    @classmethod
    def read(cls, formula: Formula, data: DataLike | None, start: ListLike | None) -> Self:
        """Sort the formula's names into parameters, variables and constants."""
        if formula.lhs is None:
            raise RError("the formula needs a response, as in 'y ~ a * exp(b * x)'")
        scope = Scope(DataColumns(data), formula.environment, Environment.of_caller(formula.source))
        evaluator, names = Evaluator(scope, formula.source), names_in(formula.rhs)
        parameters = _guessed_start(scope, names) if start is None else _given_start(start)
        for name in parameters.keys() - names:
            raise RError(f"the parameter {name!r} of 'start' is not on the right of the formula")
        rows = len(doubles(evaluator.result(formula.lhs), "the response"))
        values = {name: evaluator.result(n.Name(name)) for name in names if name not in parameters}
        for name, value in values.items():
            if callable(value) and not any(True for _ in scope.meanings(name)):
                raise RError(f"parameters without starting value in 'data': {name}")
        variables = [name for name, value in values.items() if _length(value) == rows]
        evaluator.assigned = {name: Vector(each) for name, each in parameters.items()}
        with np.errstate(all="ignore"):
            evaluator.result(formula.rhs)  # This finds the user's functions, and any mistake.
        functions = {name: value for name, value in scope.from_caller.items() if callable(value)}
        fixed = {name: copy.copy(value) for name, value in values.items() if name not in variables}
        tables = frozenset(name for name in fixed if isinstance(fixed[name], pd.DataFrame))
        return cls(formula, parameters, variables, Constants(functions | fixed, tables))

    @property
    def frame_formula(self) -> Formula:
        """The response on the variables, for a model frame."""
        rhs: n.Node = n.Number(1.0, "double")
        for name in self.variables:
            rhs = n.Binary("+", rhs, n.Name(name))
        return Formula(self.formula.lhs, rhs, None, self.formula.environment)

    @property
    def names(self) -> list[str]:
        """Of the coefficients. A parameter with several values gives b1, b2 and so on."""
        return [
            name + (str(i) if len(values) > 1 else "")
            for name, values in self.start.items()
            for i in range(1, len(values) + 1)
        ]

    @property
    def first_values(self) -> np.ndarray:
        return np.concatenate(list(self.start.values()))

    def on(self, data: ModelData) -> Callable[[np.ndarray], np.ndarray]:
        """The right side at these rows, as a matrix, for any coefficients."""
        scope = Scope(DataColumns(None), Environment((self.constants.values,)))
        variables, rows = data.variables, len(data)
        ends = np.cumsum([len(values) for values in self.start.values()])

        @np.errstate(all="ignore")
        def at(par: np.ndarray) -> np.ndarray:
            evaluator = Evaluator(scope, self.formula.source)
            parts = (Vector(part) if len(part) > 1 else part[0] for part in np.split(par, ends))
            evaluator.assigned = {**variables, **dict(zip(self.start, parts))}
            value = evaluator.result(self.formula.rhs)
            cells = doubles(value, "the right side of the formula")
            if len(cells) == 1:
                return np.full((rows, 1), cells[0])
            if _length(value) != rows:
                raise RError(f"the right side of the formula has {len(cells)} values, not {rows}")
            return cells.reshape((rows, -1), order="F")

        return at


def _length(value: object) -> int | None:
    cells = None if callable(value) else as_r(value)
    return len(cells) if isinstance(cells, Variable | Matrix) else None


def _given_start(start: ListLike) -> dict[str, np.ndarray]:
    listed = as_r(start)
    if isinstance(listed, Vector):
        listed = RList(listed, listed.names)
    if not isinstance(listed, RList) or not len(listed) or not all(listed.keys()):
        raise RError("'start' must name each parameter, as in {'a': 1, 'b': 0.5}")
    values = {name: doubles(value, f"start${name}").copy() for name, value in listed.items()}
    for name, cells in values.items():
        if not (len(cells) and np.isfinite(cells).all()):
            raise RError(f"the starting value of {name!r} must be finite")
    return values


def _guessed_start(scope: Scope, names: list[str]) -> dict[str, np.ndarray]:
    unknown = [
        name for name in names if name != "pi" and not any(True for _ in scope.meanings(name))
    ]
    if not unknown:
        raise RError("no starting values supplied: name the parameters in 'start'")
    warn(f"No starting values specified. Initializing {', '.join(map(repr, unknown))} to 1")
    return {name: np.ones(1) for name in unknown}
