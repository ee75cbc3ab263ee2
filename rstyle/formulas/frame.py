"""The model frame: a formula's variables, evaluated, on the rows that a model uses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.formulas.blueprint import Blueprint
from rstyle.formulas.data import DataColumns, series_as_frame
from rstyle.formulas.missing import Action, Omitted, action_of, incomplete_rows
from rstyle.formulas.model_terms import Terms, names_in, terms_of
from rstyle.formulas.notation import Formula, to_formula
from rstyle.formulas.recorder import Recorder
from rstyle.formulas.scope import Environment, Scope
from rstyle.formulas.variables import Variable, taken, without_unused_levels
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_vector
from rstyle.objects.labels import (
    distinct_labels,
    has_repeats,
    label_texts,
    row_numbers,
    take_labels,
)
from rstyle.objects.subscripts import resolve
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True, eq=False, repr=False)
class ModelFrame:
    """Variables of one length, by name. Text has become factors; `extras` are such as weights.

    `positions` gives each row's place from 0 in `data`, or is None if they are all there.
    """

    blueprint: Blueprint
    variables: Mapping[str, Any]
    extras: Mapping[str, Any]
    rows: pd.Index
    positions: np.ndarray | None = None
    omitted: Omitted | None = None
    data: Frame | RList | None = None

    def __len__(self) -> int:
        return len(self.rows)

    def __getstate__(self) -> dict[str, Any]:
        kept = ("blueprint", "variables", "extras", "rows", "positions", "omitted")
        return {name: getattr(self, name) for name in kept}

    @property
    def terms(self) -> Terms:
        """The formula, multiplied out."""
        return self.blueprint.terms

    @property
    def formula(self) -> Formula:
        """The formula, with its `.` spelled out."""
        return self.terms.formula

    @property
    def response(self) -> Any:
        """The left side, if there is one. A matrix of one column is a vector."""
        cells = self.variables.get(self.terms.response or "")
        return cells.flat() if isinstance(cells, Matrix) and cells.shape[1] == 1 else cells

    @property
    def predictors(self) -> dict[str, Any]:
        """The variables that are in some term."""
        return {name: self.variables[name] for name in self.terms.predictors}

    @cached_property
    def weights(self) -> np.ndarray | None:
        """The `weights` argument, as floats."""
        return _floats(self.extras["weights"], "weights") if "weights" in self.extras else None

    @cached_property
    def offset(self) -> np.ndarray | None:
        """The sum of the formula's offsets and the `offset` argument."""
        parts = [self.variables[name] for name in self.terms.offsets]
        parts += [self.extras["offset"]] if "offset" in self.extras else []
        return np.sum([_floats(part, "offset") for part in parts], axis=0) if parts else None

    def take(self, rows: np.ndarray) -> "ModelFrame":
        """These rows, counted from 0. Factors keep their levels, and transforms their state."""
        rows = np.flatnonzero(rows) if rows.dtype.kind == "b" else rows
        positions = rows
        if self.positions is not None and len(self):
            positions = np.where(rows < 0, -1, self.positions[rows])
        return replace(
            self,
            variables=taken(self.variables, rows),
            extras=taken(self.extras, rows),
            rows=take_labels(self.rows, rows),
            positions=positions,
            omitted=None,
        )

    def on_same_rows(self, other: "ModelFrame") -> "ModelFrame":
        """The rows of `other`, a frame of all the data, that this one has kept."""
        if self.positions is None or len(other) <= self.positions.max(initial=0):
            return other
        return other.take(self.positions)

    def with_terms(self, terms: FormulaLike) -> "ModelFrame":
        """Other terms on these rows, less any rows on which a new variable is NA."""
        columns = DataColumns(self.data)
        terms = terms_of(terms, columns.names)
        recorder = Recorder(terms, _scope(columns, self.formula), self.blueprint)
        new = recorder.evaluate(name for name in terms.variables if name not in self.variables)
        if self.positions is not None:
            new = taken(new, self.positions)
        known = {**self.variables, **new}
        variables = {name: known[name] for name in terms.variables}
        frame = replace(self, blueprint=recorder.blueprint(variables), variables=variables)
        return _on_used_levels(_complete(frame, "omit", new), True) if new else frame

    def as_frame(self) -> Frame:
        """R's `model.frame`. A matrix is spread over columns, named as R prints them."""
        extras = {f"({name})": cells for name, cells in self.extras.items()}
        named = {**self.variables, **extras}.items()
        return Frame.of((pair for item in named for pair in self._columns(*item)), self.rows)

    def _columns(self, name: str, cells: Variable) -> Iterator[tuple[str, Vector | Factor]]:
        if not isinstance(cells, Matrix):
            is_text = self.blueprint.classes.get(name) == "character"
            yield name, as_vector(cells) if is_text else cells
            return
        titles = cells.dimnames[1]
        suffixes = label_texts(row_numbers(cells.shape[1]) if titles is None else titles)
        for suffix, column in zip(suffixes, cells.values.T):
            yield f"{name}.{suffix}" if len(suffixes) > 1 else name, Vector(column, cells.kind)


def formula_data(unnamed: T, data: U | None) -> T | U:
    """The data of a function that takes them after a formula, either unnamed or as `data`."""
    if unnamed is not None and data is not None:
        raise RError("with a formula, give 'data' once, and then every other argument by name")
    return unnamed if data is None else data


def build_frame(
    formula: FormulaLike,
    data: DataLike | None = None,
    *,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    drop_unused_levels: bool = True,
    **per_row: VectorLike | None,
) -> ModelFrame:
    """Evaluate a formula on all of `data`, then keep the `subset`, then deal with NA.

    `subset` and the `per_row` arguments, such as `weights`, are values or expressions.
    """
    written = to_formula(formula)
    if isinstance(data, pd.Series):
        data = series_as_frame(data, names_in(written.node, method_calls=True), "data")
    action, columns = action_of(na_action), DataColumns(data)
    scope = _scope(columns, written)
    terms = terms_of(written.within(scope.environments[0]), columns.names)
    recorder = Recorder(terms, scope)
    variables = recorder.evaluate(terms.variables)
    extras = {
        key: recorder.extra(key, value) for key, value in per_row.items() if value is not None
    }
    rows = recorder.row_labels()
    frame = ModelFrame(recorder.blueprint(variables), variables, extras, rows, data=columns.data)
    if subset is not None:
        frame = _subset(frame, recorder.argument(subset))
    frame = _complete(frame, action, {**frame.variables, **frame.extras})
    return _on_used_levels(frame, drop_unused_levels)


def _scope(columns: DataColumns, formula: Formula) -> Scope:
    return Scope(columns, formula.environment, Environment.of_caller(formula.source))


def _subset(frame: ModelFrame, subset: VectorLike) -> ModelFrame:
    key = as_vector(subset, "subset") if not isinstance(subset, Factor | slice) else subset
    if isinstance(key, Vector) and key.kind == "logical" and len(key) not in (1, len(frame)):
        raise RError(f"'subset' has {len(key)} logical values, but there are {len(frame)} rows")
    rows = resolve(subset, len(frame), frame.rows).within(len(frame))
    chosen = frame.take(rows)
    if has_repeats(rows):
        return replace(chosen, rows=distinct_labels(chosen.rows))
    return chosen


def _complete(frame: ModelFrame, action: Action, checked: Mapping[str, Any]) -> ModelFrame:
    masks = {} if action == "pass" else incomplete_rows(checked, len(frame))
    if not masks:
        return frame
    if action == "fail":
        raise RError(f"missing values in object: {', '.join(masks)}")
    incomplete = np.logical_or.reduce(list(masks.values()))
    omitted = Omitted(np.flatnonzero(incomplete), frame.rows, action == "exclude")
    return replace(frame.take(~incomplete), omitted=omitted)


def _on_used_levels(frame: ModelFrame, drop: bool) -> ModelFrame:
    """Drop levels that no row has. Text never has any, as it becomes a factor only when coded."""
    changed: dict[str, Factor] = {}
    for name, cells in frame.variables.items():
        if not isinstance(cells, Factor):
            continue
        is_text = frame.blueprint.classes[name] == "character"
        if (frame.positions is not None) if is_text else drop:
            kept = without_unused_levels(name, cells)
            changed |= {} if kept is cells else {name: kept}
    if not changed:
        return frame
    blueprint = frame.blueprint.with_levels(changed)
    return replace(frame, blueprint=blueprint, variables={**frame.variables, **changed})


def _floats(cells: Variable, argument: str) -> np.ndarray:
    is_numeric = not isinstance(cells, Factor) and cells.kind != "date"
    if not is_numeric or cells.size != len(cells):
        raise RError(f"'{argument}' must be a numeric vector")
    return as_vector(cells).values.astype(np.float64, copy=False)
