"""The predictors of naive Bayes: columns of numbers and factors, each taken on its own."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rstyle.base.factors.making import factor
from rstyle.errors import RError
from rstyle.formulas.blueprint import Blueprint
from rstyle.formulas.frame import build_frame
from rstyle.formulas.model_terms import terms_of
from rstyle.frames.build import as_data_frame
from rstyle.models.training import read_classes, response_classes
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_factor, as_r
from rstyle.syntax.nodes import Name

MOST_CASES = 20_000_000


@dataclass(frozen=True)
class Evidence:
    """Each predictor by name, with the classes and their `title`.

    `blueprint` works out computed predictors, such as log(x), from new data; others go by name.
    """

    columns: dict[str, Any]
    y: Factor
    title: str
    blueprint: Blueprint | None = None

    def on_rows(self, rows: np.ndarray) -> "Evidence":
        """Some of the rows, by position from 0."""
        columns = {name: cells.at(rows) for name, cells in self.columns.items()}
        return replace(self, columns=columns, y=self.y.at(rows))

    def read(self, newdata: Any) -> dict[str, Any]:
        """Whichever of the predictors `newdata` has; columns without names go by position."""
        if self.blueprint is not None:
            return self.blueprint.frame(newdata).predictors
        value = as_r(newdata)
        found = dict(_columns(value))
        has_names = isinstance(value, Frame | RList) or (
            isinstance(value, Matrix) and value.dimnames[-1] is not None
        )
        if not has_names and len(found) == len(self.columns):
            return dict(zip(self.columns, found.values()))
        return found


def from_columns(x: Any, y: Any, title: str) -> Evidence:
    columns = _coded(_columns(x))
    rows = len(next(iter(columns.values())))
    return Evidence(columns, read_classes(y, rows, ("x", "y")), title)


def from_formula(formula: Any, data: Any, subset: Any, na_action: Any) -> Evidence:
    action = "na.pass" if na_action is None else na_action
    frame = build_frame(formula, data, subset=subset, na_action=action, drop_unused_levels=False)
    if any(len(term) > 1 for term in frame.terms.terms):
        raise RError("naiveBayes cannot handle interaction terms")
    by_name = all(isinstance(frame.terms.variables[name], Name) for name in frame.predictors)
    columns = _coded(frame.predictors.items())
    return Evidence(columns, response_classes(frame), "Y", None if by_name else frame.blueprint)


def from_table(formula: Any, counts: Table, subset: Any) -> Evidence:
    """A row for each case that the table counts."""
    cells = counts.flat().values
    if not ((cells >= 0) & (cells == np.floor(cells))).all() or cells.sum() > MOST_CASES:
        raise RError(f"the table must hold whole counts that add up to at most {MOST_CASES:,}")
    levels = as_data_frame(counts).iloc[:, :-1]
    cases = levels.iloc[np.arange(len(cells)).repeat(cells.astype(np.intp))].reset_index(drop=True)
    title = str(terms_of(formula, list(levels.columns)).response)
    return replace(from_formula(formula, cases, subset, None), title=title)


def _columns(x: Any) -> Iterable[tuple[str, Any]]:
    value = as_r(x)
    if isinstance(value, Vector | Factor):
        return [("x", value.with_names(None))]
    return as_data_frame(value).vectors()


def _coded(columns: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Numbers stay as they are, and everything else becomes a factor."""
    coded = {}
    for name, cells in columns:
        if name in coded:
            raise RError(f"two predictors are named {name!r}")
        if isinstance(cells, Matrix):
            raise RError(f"predictor {name!r} is a matrix; give its columns one by one")
        if isinstance(cells, Factor) or cells.kind in ("character", "date"):
            coded[name] = as_factor(cells).copy()
        elif cells.kind == "logical":
            coded[name] = factor(cells, ["FALSE", "TRUE"])
        elif np.isinf(cells.values).any():
            raise RError(f"predictor {name!r} has infinite values")
        else:
            coded[name] = cells.copy()
    if not coded:
        raise RError("there are no predictors")
    return coded
