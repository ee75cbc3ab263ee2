"""What a lattice formula, "y ~ x | a * b", takes from the data."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.formulas.evaluation import evaluate
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.objects import Vector, as_factor, as_vector
from rstyle.objects.convert import as_cells
from rstyle.smoothing.xy_coords import positions, refuse_data
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.typing import DataLike, VectorLike


class Variable(NamedTuple):
    """One axis's values. Those of a factor are its codes, from 1."""

    label: str
    values: np.ndarray
    levels: list[str] | None = None

    @classmethod
    def of(cls, label: str, given: object) -> "Variable":
        cells = as_cells(given, label)
        if isinstance(cells, Vector) and cells.kind not in ("character", "logical"):
            return cls(label, positions(cells, label))
        factor = as_factor(cells)
        return cls(label, positions(factor, label), list(factor.levels))

    def as_levels(self) -> "Variable":
        """The same, with a place for each distinct value."""
        return self if self.levels else self.of(self.label, as_factor(Vector(self.values)))


class Cases(NamedTuple):
    """The rows of a plot, which `given` divides into panels and `groups` into colours."""

    x: Variable
    y: Variable | None
    given: list[Variable]
    groups: Variable | None
    is_kept: np.ndarray

    def panels(self) -> Iterator[tuple[list[str], np.ndarray]]:
        """Each panel's headings and rows. The first given variable changes fastest."""
        kept = [np.unique(each.values[self.is_kept]).astype(int) for each in self.given]
        for backwards in product(*kept[::-1]):
            pairs = list(zip(self.given, backwards[::-1]))
            is_in = np.all([self.is_kept, *(each.values == code for each, code in pairs)], axis=0)
            yield [(each.levels or [])[code - 1] for each, code in pairs], np.flatnonzero(is_in)

    def by_group(self, rows: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
        """Each group's number from 0, with its part of these rows, if it has any."""
        codes = np.ones(len(rows)) if self.groups is None else self.groups.values[rows]
        return ((int(code) - 1, rows[codes == code]) for code in np.unique(codes))


def read_cases(
    x: object,
    data: DataLike | None,
    groups: VectorLike | None,
    subset: VectorLike | None,
    label: str = "x",
) -> Cases:
    """From a formula, or from one vector. `groups` and `subset` are values, or code as text."""

    def value(code: object) -> object:
        return evaluate(code, data) if isinstance(code, str | n.Node) else code

    def variable(node: n.Node) -> Variable:
        return Variable.of(deparse(node), value(node))

    if is_formula(x):
        formula = to_formula(x)
        side, *conditions = _operands(formula.rhs, "|")
        if any(len(_operands(each, "+")) > 1 for each in (side, formula.lhs) if each):
            raise RError(
                "a side of the formula has several variables; stack them, and use 'groups'"
            )
        across, up = variable(side), None if formula.lhs is None else variable(formula.lhs)
        given = [
            variable(each).as_levels() for part in conditions for each in _operands(part, "*+")
        ]
    else:
        refuse_data(data)
        across, up, given = Variable.of(label, x), None, []
    colours = None if groups is None else Variable.of("groups", value(groups)).as_levels()
    used = [each.values for each in (across, up, colours, *given) if each is not None]
    if len(set(map(len, used))) > 1:
        raise RError("the variables of the plot differ in length")
    is_kept = np.logical_and.reduce(np.isfinite(used))
    if subset is not None:
        chosen = as_vector(Vector(np.arange(len(is_kept))).r[value(subset)])
        is_kept &= np.isin(np.arange(len(is_kept)), chosen.values)
    if not is_kept.any():
        raise RError("there are no rows to plot")
    return Cases(across, up, given, colours, is_kept)


def _operands(node: n.Node, operators: str) -> list[n.Node]:
    if isinstance(node, n.Binary) and node.op in set(operators):
        return [*_operands(node.left, operators), *_operands(node.right, operators)]
    return [node]
