"""What a model records of its training data, so as to treat new data in the same way."""

import copy
import importlib
import pickle
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from inspect import ismodule
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.formulas.evaluation import Evaluator
from rstyle.formulas.model_terms import Terms
from rstyle.formulas.predvars import Predvar
from rstyle.formulas.reading import read_expression
from rstyle.formulas.scope import Scope
from rstyle.formulas.variables import Evaluated, Variable, evaluated, of_value
from rstyle.objects import Factor, as_r
from rstyle.objects.labels import row_numbers
from rstyle.syntax import nodes as n

if TYPE_CHECKING:
    from rstyle.formulas.frame import ModelFrame


class Constants(dict[str, Any]):
    """The caller's functions and settings that a formula used, as they were then.

    A pickle leaves out any that cannot be pickled, such as a lambda; those are looked for again.
    """

    def __reduce__(self) -> tuple[Any, ...]:
        modules = {k: v.__name__ for k, v in self.items() if ismodule(v)}
        return _unpickled, ({k: v for k, v in self.items() if _pickles(v)}, modules)


def _pickles(value: Any) -> bool:
    try:
        pickle.dumps(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        return False
    return True


def _unpickled(values: Mapping[str, Any], modules: Mapping[str, str]) -> Constants:
    return Constants(values, **{k: importlib.import_module(v) for k, v in modules.items()})


@dataclass(frozen=True, eq=False, repr=False)
class Blueprint:
    """Everything but the rows.

    `inputs` are the names that held a value for each row, which new data must supply; a factor
    among them maps to its type. `offset` is that argument's code, or True if it was values.
    """

    terms: Terms
    training_rows: int = 0
    classes: Mapping[str, str] = field(default_factory=dict)
    factors: Mapping[str, pd.CategoricalDtype] = field(default_factory=dict)
    predvars: Mapping[str, tuple[Predvar, ...]] = field(default_factory=dict)
    inputs: Mapping[str, pd.CategoricalDtype | None] = field(default_factory=dict)
    constants: Constants = field(default_factory=Constants)
    offset: str | n.Node | bool = False

    @property
    def xlevels(self) -> dict[str, list[str]]:
        """The levels of each predictor that is a factor or text."""
        names = (name for name in self.terms.predictors if name in self.factors)
        return {name: self.factors[name].categories.tolist() for name in names}

    @property
    def lessons(self) -> Mapping[str, tuple[Predvar, ...]]:
        return self.predvars

    def with_levels(self, factors: Mapping[str, Factor]) -> "Blueprint":
        """The same record, with the levels that these factors now have."""
        changed = {name: cells.dtype for name, cells in factors.items()}
        return replace(self, factors={**self.factors, **changed})

    def frame(self, newdata: Any, response: bool = False) -> "ModelFrame":
        """A model frame with a row for every row of `newdata`, NA or not."""
        from rstyle.formulas.new_data import new_frame

        return new_frame(self, newdata, response)


class Recorder:
    """Evaluates a formula's variables on training data, and draws up the blueprint."""

    def __init__(self, terms: Terms, scope: Scope, earlier: Blueprint | None = None) -> None:
        self._terms, self._scope = terms, scope
        self._earlier = earlier or Blueprint(terms)
        self._found: dict[str, Evaluated] = {}
        self._rows = None if earlier is None else earlier.training_rows
        self._offset = self._earlier.offset

    def evaluate(self, names: Iterable[str]) -> dict[str, Variable]:
        """Some of the formula's variables, on all the rows."""
        formula, found = self._terms.formula, {}
        for name in names:
            node = self._terms.variables[name]
            self._found[name] = evaluated(name, node, self._scope, formula.source)
            found[name] = self._found[name].cells
            if problem := self._length_problem(name, found[name]):
                raise formula.error(problem, node)
        return found

    def extra(self, key: str, value: Any) -> Variable:
        """An argument that has a value for each row, such as `weights`."""
        is_code = isinstance(value, str | n.Node)
        if key == "offset":
            self._offset = value if is_code else True
        cells = of_value(f"({key})", self.argument(value, self._scope)).cells
        if problem := self._length_problem(f"({key})", cells):
            raise RError(problem)
        return cells

    def argument(self, value: Any, scope: Scope | None = None) -> Any:
        """The value of an argument that may be given as an expression."""
        scope = scope or Scope(self._scope.columns, *self._scope.environments)
        if isinstance(value, str):
            return Evaluator(scope, value).result(read_expression(value))
        return Evaluator(scope, None).result(value) if isinstance(value, n.Node) else value

    def row_labels(self) -> pd.Index:
        """The frame's row names, or else the response's names, or else 1..n."""
        frame = self._scope.columns.frame
        if frame is not None and self._rows in (None, len(frame)):
            return frame.index
        response = self._found.get(self._terms.response or "")
        if response is not None and response.names is not None:
            return response.names
        return row_numbers(self._rows or 0)

    def blueprint(self, variables: Mapping[str, Variable]) -> Blueprint:
        """The record of these variables, which are new or were in the earlier blueprint."""
        earlier, found = self._earlier, self._found.items()
        inputs, constants = self._inputs_and_constants()
        return Blueprint(
            self._terms,
            len(self.row_labels()),
            {**earlier.classes, **{name: each.r_class for name, each in found}},
            {name: cells.dtype for name, cells in variables.items() if isinstance(cells, Factor)},
            {**earlier.predvars, **{name: each.predvars for name, each in found if each.predvars}},
            inputs,
            constants,
            self._offset,
        )

    def _inputs_and_constants(self) -> tuple[dict[str, Any], Constants]:
        """Sort the names that were used. Other data, such as a whole frame, is in neither."""
        columns, rows = self._scope.columns, self._rows or 0
        inputs, constants = dict(self._earlier.inputs), Constants(self._earlier.constants)
        outside = dict(self._scope.borrowed)
        for name in self._scope.columns_used:
            if columns.frame is None:
                outside[name] = columns[name]
            else:
                inputs[name] = columns.factor_type(name)
        for name, value in outside.items():
            if value is None or np.isscalar(value) or callable(value) or ismodule(value):
                constants[name] = value
            elif isinstance(cells := as_r(value), Variable) and len(cells) == rows:
                inputs[name] = cells.dtype if isinstance(cells, Factor) else None
            elif isinstance(cells, Variable) and len(cells) < rows:
                constants[name] = copy.deepcopy(value)
        return inputs, constants

    def _length_problem(self, name: str, cells: Variable) -> str | None:
        if self._rows is None:
            self._rows = len(cells)
        if len(cells) == self._rows:
            return None
        return (
            f"variable lengths differ (found for '{name}'): it has {len(cells)} values "
            f"where {self._rows} are needed"
        )
