"""Evaluates a formula on training data, and records its blueprint."""

import copy
from collections.abc import Iterable, Mapping
from inspect import ismodule
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.format.kinds import is_temporal
from rstyle.formulas.blueprint import Blueprint, Constants, InputType
from rstyle.formulas.data import DataColumns, recycled
from rstyle.formulas.evaluation import Evaluator, as_expression
from rstyle.formulas.model_terms import Terms
from rstyle.formulas.row_dependence import RowCheck, is_plainly_rowwise
from rstyle.formulas.scope import Environment, Scope
from rstyle.formulas.variables import Evaluated, Variable, evaluated, of_column, of_value
from rstyle.numerics.random.stream import stream
from rstyle.objects import Factor, Frame, RList, as_r
from rstyle.objects.labels import label_texts, object_index, row_numbers
from rstyle.syntax import nodes as n
from rstyle.syntax.names import unique_names
from rstyle.typing import VectorLike


class Recorder:
    """Evaluates a formula's variables, adding to the `earlier` blueprint if there is one."""

    def __init__(self, terms: Terms, scope: Scope, earlier: Blueprint | None = None) -> None:
        self._terms, self._scope = terms, scope
        self._earlier = earlier or Blueprint(terms)
        self._found: dict[str, Evaluated] = {}
        self._rows = None if earlier is None else earlier.training_rows
        self._offset = self._earlier.offset
        self._inputs = dict(self._earlier.inputs)
        self._constants = dict(self._earlier.constants.values)
        self._tables = set(self._earlier.constants.tables)
        self._row_checks = dict(self._earlier.row_checks)

    def evaluate(self, names: Iterable[str]) -> dict[str, Variable]:
        """Some of the formula's variables, on all the rows."""
        columns, variables = self._scope.columns, {}
        for name in names:
            node = self._terms.variables[name]
            if isinstance(node, n.Name) and columns.frame is not None and name in columns:
                self._keep(name, node, of_column(name, columns))
                self._inputs[name] = columns.input_type(name)
            else:
                self._compute(name, node)
            variables[name] = self._found[name].cells
        return variables

    def extra(self, key: str, value: VectorLike | n.Node) -> Variable:
        """An argument that has a value for each row, such as `weights`."""
        name, scope, node = f"({key})", self._scope.fresh(), None
        if isinstance(value, str | n.Node):
            node, source = as_expression(value)
            value = Evaluator(scope, source).result(node)
        cells = of_value(name, value).cells
        if problem := self._length_problem(name, cells):
            raise RError(problem)
        if key == "offset":
            self._offset = True if node is None else source or node
            if node is not None:
                self._record_row_check(name, node, scope, self._record_names(scope), cells)
        return cells

    def argument(self, value: object) -> Any:
        """The value of an argument that may be given as an expression."""
        if not isinstance(value, str | n.Node):
            return value
        node, source = as_expression(value)
        return Evaluator(self._scope.fresh(), source).result(node)

    def row_labels(self) -> pd.Index:
        """The frame's row names, or else the response's names, or else 1..n."""
        frame = self._scope.columns.frame
        if frame is not None and self._rows in (None, len(frame)):
            return frame.index
        response = self._found.get(self._terms.response or "")
        if response is not None and response.names is not None:
            names = response.names
            if names.dtype == object and names.has_duplicates:
                return object_index(
                    unique_names("NA" if x is None else x for x in label_texts(names))
                )
            return names
        return row_numbers(self._rows or 0)

    def blueprint(self, variables: Mapping[str, Variable]) -> Blueprint:
        """The record of these variables, which are new or were in the earlier blueprint."""
        earlier, found = self._earlier, self._found.items()
        return Blueprint(
            self._terms,
            len(self.row_labels()),
            {**earlier.classes, **{name: each.r_class for name, each in found}},
            {name: cells.dtype for name, cells in variables.items() if isinstance(cells, Factor)},
            {**earlier.predvars, **{name: each.predvars for name, each in found if each.predvars}},
            self._inputs,
            Constants(self._constants, frozenset(self._tables)),
            self._row_checks,
            self._offset,
        )

    def _compute(self, name: str, node: n.Node) -> None:
        scope = self._scope.fresh()
        next_draw = None if isinstance(node, n.Name) else _next_draw()
        self._keep(name, node, evaluated(name, node, scope, self._terms.formula.source))
        inputs = self._record_names(scope)
        # Evaluating a random term again would take numbers from the user's stream.
        if next_draw is not None and next_draw == _next_draw():
            self._record_row_check(name, node, scope, inputs, self._found[name].cells)

    def _keep(self, name: str, node: n.Node, found: Evaluated) -> None:
        self._found[name] = found
        if problem := self._length_problem(name, found.cells):
            raise self._terms.formula.error(problem, node)

    def _record_names(self, scope: Scope) -> list[str]:
        """Sort the names that one variable used into inputs, which are returned, and constants."""
        columns, others = scope.columns, dict(scope.from_caller)
        inputs: dict[str, InputType] = {}
        for name in scope.columns_used:
            if columns.frame is None:
                others[name] = columns[name]
            else:
                inputs[name] = columns.input_type(name)
        for name, value in others.items():
            is_simple = value is None or np.isscalar(value) or callable(value) or ismodule(value)
            cells = None if is_simple else as_r(value)
            if isinstance(cells, Variable) and len(cells) == self._rows:
                inputs[name] = _input_type(cells)
            elif _is_table(cells, self._rows or 0):
                self._constants[name] = value
                self._tables.add(name)
            else:
                self._constants[name] = _snapshot(value, cells)
        self._inputs |= inputs
        return list(inputs)

    def _record_row_check(
        self, name: str, node: n.Node, scope: Scope, inputs: list[str], cells: Variable
    ) -> None:
        if not (inputs and cells.size) or is_plainly_rowwise(node, scope.from_caller):
            return
        values = {key: as_r(next(scope.meanings(key))) for key in inputs}
        if not all(isinstance(x, Variable) and len(x) == len(cells) for x in values.values()):
            return
        constants = Environment((self._constants,), specials=scope.environments[0].specials)
        predvars = self._found[name].predvars if name in self._found else ()

        def evaluate(rows: Mapping[str, Variable]) -> Variable:
            among = Scope(DataColumns(recycled(rows)), constants)
            return evaluated(name, node, among, None, predvars).cells

        self._row_checks[name] = RowCheck.of(values, cells, evaluate)

    def _length_problem(self, name: str, cells: Variable) -> str | None:
        if self._rows is None:
            self._rows = len(cells)
        if len(cells) == self._rows:
            return None
        return (
            f"variable lengths differ (found for '{name}'): it has {len(cells)} values "
            f"where {self._rows} are needed"
        )


def _next_draw() -> float:
    return float(stream.peek(1)[0])


def _input_type(cells: Variable) -> InputType:
    if isinstance(cells, Factor):
        return cells.dtype
    return cells.kind if is_temporal(cells.kind) else None


def _is_table(value: object, rows: int) -> bool:
    """Whether this is a frame, a list of columns or a vector, with as many rows as the model."""
    if isinstance(value, RList):
        return any(_is_table(as_r(each), rows) for each in value)
    return isinstance(value, Variable | Frame) and len(value) >= rows


def _snapshot(value: object, cells: object) -> object:
    """A copy of a setting that its owner could change. Any other object is kept as it is."""
    if isinstance(cells, Variable | Frame):
        return copy.deepcopy(value)
    return copy.copy(value) if isinstance(cells, RList) else value
