"""New data, made to look like the training data, or refused with the reason."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np
import pandas as pd

from rstyle.errors import RError, did_you_mean
from rstyle.format.kinds import Kind, is_temporal, zone_of
from rstyle.formulas.blueprint import Blueprint, InputType
from rstyle.formulas.data import DataColumns, recycled, series_as_frame
from rstyle.formulas.evaluation import as_expression
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.saving import available
from rstyle.formulas.scope import Scope
from rstyle.formulas.variables import Evaluated, Variable, evaluated
from rstyle.objects import Factor, Matrix, Vector, as_factor, as_r
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.objects.storage import all_missing, coerce, is_missing
from rstyle.syntax import nodes as n
from rstyle.typing import DataLike

_CATEGORICAL = ("factor", "ordered", "character")


class _NewScope(Scope):
    """Takes per-row values from the new data alone, and all else as it was in training.

    The caller's present variables play no part, so none can hide a function that the fit used.
    """

    def __init__(self, columns: DataColumns, blueprint: Blueprint) -> None:
        super().__init__(columns, blueprint.environment())
        self._blueprint = blueprint
        self.inputs_used: dict[str, Variable] = {}

    def meanings(self, name: str, function: bool = False) -> Iterator[Any]:
        constants, inputs = self._blueprint.constants.values, self._blueprint.inputs
        is_replaced = name in inputs or (
            name in self._blueprint.constants.tables and name in self.columns
        )
        if name in constants and (function or not is_replaced):
            constant = available(constants[name])
            if callable(constant) or not function:
                yield constant
        if not function and name in inputs:
            self.inputs_used[name] = self._input(name, inputs[name])
            yield self.inputs_used[name]
        yield from super().meanings(name, function)

    def _outside_data(self, name: str) -> Iterator[Any]:
        return iter(())

    def _input(self, name: str, trained: InputType) -> Any:
        spelled = next((x for x in (name, name.replace(".", "_")) if x in self.columns), None)
        if spelled is None:
            raise RError(
                f"object '{name}' not found in 'newdata'{did_you_mean(name, self.columns)}"
            )
        self.columns_used.add(name)
        cells = as_r(self.columns[spelled])
        if isinstance(trained, str):
            return _in_training_units(name, cells, cast(Kind, trained))
        if (factor_type := trained) is None or not (
            isinstance(cells, Factor) or cells.kind == "character"
        ):
            return cells
        # Codes and comparisons, as in as.integer(f), then mean what they did in training.
        found, levels = as_factor(cells), label_texts(factor_type.categories)
        extended = list(dict.fromkeys([*levels, *found.levels]))
        if len(extended) == len(levels):
            return _recoded(found, factor_type)
        return _recoded(found, pd.CategoricalDtype(extended, factor_type.ordered))


def _in_training_units(name: str, cells: Variable, trained: Kind) -> Variable:
    """New dates, times or differences, counted as those of the fit were."""
    kind = getattr(cells, "kind", None)
    if not (is_temporal(kind) and kind == trained):
        return cells
    if (zone_of(kind) is None) != (zone_of(trained) is None):
        raise RError(
            f"variable '{name}' has a time zone in only one of the fit and 'newdata'; "
            "convert it with as_POSIXct(x, tz=) or as_Date(x, tz=)"
        )
    return cells.with_values(coerce(cells.values, kind, trained), trained)


def new_frame(
    blueprint: Blueprint, newdata: DataLike | pd.Series, response: bool = False
) -> ModelFrame:
    """The variables that prediction needs, with a row for every row of `newdata`."""
    if isinstance(newdata, pd.Series):
        newdata = _from_series(newdata, blueprint)
    terms, columns = blueprint.terms, DataColumns(recycled(newdata), "newdata")
    scope = _NewScope(columns, blueprint)
    needed = {*terms.predictors, *terms.offsets, terms.response if response else None}
    variables = {}
    for name, node in terms.variables.items():
        if name in needed:
            found = _from_new_data(name, node, scope, terms.formula.source, blueprint)
            variables[name] = _conformed(name, found, blueprint)
    extras = {} if blueprint.offset is False else {"offset": _offset(blueprint, scope)}
    lengths = {name: len(cells) for name, cells in (variables | extras).items()}
    rows = row_numbers(max(lengths.values(), default=0))
    rows = rows if columns.frame is None else columns.frame.index
    for name, length in lengths.items():
        if length != len(rows):
            raise RError(f"'newdata' has {len(rows)} rows, but variable '{name}' has {length}")
    return ModelFrame(blueprint, variables, extras, rows, data=columns.data)


def _from_series(series: pd.Series, blueprint: Blueprint) -> pd.DataFrame:
    """A row of a frame no longer knows which of its cells were factors, but the fit does."""
    frame = series_as_frame(series, blueprint.inputs, "newdata")
    factors = [
        name
        for name in frame.columns
        if isinstance(blueprint.inputs.get(name), pd.CategoricalDtype)
    ]
    return frame.astype(dict.fromkeys(factors, "category"))


def _from_new_data(
    name: str, node: n.Node, scope: _NewScope, source: str | None, blueprint: Blueprint
) -> Evaluated:
    scope.columns_used.clear()
    scope.inputs_used.clear()
    found = evaluated(name, node, scope, source, blueprint.predvars.get(name, ()))
    if isinstance(node, n.Name) and isinstance(trained := blueprint.inputs.get(name), str):
        found = found._replace(cells=_in_training_units(name, found.cells, cast(Kind, trained)))
    if not scope.columns_used:
        raise RError(
            f"variable '{name}' takes nothing from 'newdata'; to predict, fit with bare column "
            'names, as in lm("y ~ x", data=d)'
        )
    check = blueprint.row_checks.get(name) if scope.inputs_used and found.cells.size else None
    if check is not None and check.would_change(scope.inputs_used, found.cells):
        raise RError(
            f"the value of {name} in a row depends on the other rows, so on 'newdata' it would "
            "not mean what it meant in the fit. Write center(x) or scale(x), which remember the "
            "training data, or compute the column before fitting and before predicting"
        )
    return found


def _offset(blueprint: Blueprint, scope: _NewScope) -> Variable:
    code = blueprint.offset
    if isinstance(code, bool):
        raise RError(
            "the offset was given as values, so it is unknown for 'newdata'; "
            'give it as text, as in offset="log(n)", or put offset() in the formula'
        )
    node, source = as_expression(code)
    return _from_new_data("(offset)", node, scope, source, blueprint).cells


def _conformed(name: str, found: Evaluated, blueprint: Blueprint) -> Variable:
    fitted, cells = blueprint.classes[name], found.cells
    if fitted in _CATEGORICAL and isinstance(cells, Factor):
        return _on_training_levels(name, cells, blueprint.factors[name])
    if fitted == found.r_class:
        return cells
    if isinstance(cells, Vector) and is_missing(cells.values).all():
        # A column of nothing but NA has no type of its own.
        if fitted in _CATEGORICAL:
            return Factor.from_codes(np.full(len(cells), -1), dtype=blueprint.factors[name])
        if fitted in ("numeric", "logical"):
            kind: Any = "double" if fitted == "numeric" else fitted
            return Vector(all_missing(len(cells), kind), kind)
    if {fitted, found.r_class} == {"numeric", "nmatrix.1"}:
        return cells.flat() if isinstance(cells, Matrix) else cells
    raise RError(
        f'variable \'{name}\' was fitted with type "{fitted}" but type "{found.r_class}" '
        "was supplied"
    )


def _on_training_levels(name: str, cells: Factor, trained: pd.CategoricalDtype) -> Factor:
    recoded = _recoded(cells, trained)
    unknown = (recoded.codes < 0) & (cells.codes >= 0)
    if unknown.any():
        new = [cells.levels[code] for code in np.unique(cells.codes[unknown])[:20]]
        raise RError(f"factor {name} has new level{'s' * (len(new) > 1)} {', '.join(new)}")
    return recoded


def _recoded(cells: Factor, dtype: pd.CategoricalDtype) -> Factor:
    position = {level: code for code, level in enumerate(label_texts(dtype.categories))}
    codes = np.array([*(position.get(level, -1) for level in cells.levels), position.get(None, -1)])
    return Factor.from_codes(codes[cells.codes], dtype=dtype, validate=False)
