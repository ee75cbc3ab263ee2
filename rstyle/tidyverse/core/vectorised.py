"""Evaluates an expression for all groups at once, where that gives what each group would.

That holds for arithmetic and other functions of single cells, applied to columns and to the
common summaries. Anything else is left to be evaluated group by group.
"""

from dataclasses import replace
from enum import IntEnum
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.objects import Vector, as_r
from rstyle.syntax import nodes as n
from rstyle.syntax.names import python_name, words
from rstyle.syntax.respell import belongs_to_us
from rstyle.tidyverse.core.aggregates import AGGREGATES, GroupedNumbers
from rstyle.tidyverse.core.combining import read_cells
from rstyle.tidyverse.core.expansion import CASE, GROUP_NUMBER, GROUP_SIZE
from rstyle.tidyverse.core.expressions import Expression
from rstyle.tidyverse.core.typing import Cells

if TYPE_CHECKING:
    from rstyle.tidyverse.core.mask import Mask

_OPERATORS = words("+ - * / ^ %% %/% == != < <= > >= & | !")
_CELLWISE = words("""
    abs as.character as.double as.integer as.logical as.numeric between case_when ceiling coalesce
    exp floor if_else is.finite is.na log log10 log1p log2 nchar pmax pmin round sign signif sqrt
    tolower toupper trunc xor
""")
_TRUTH: dict[n.Node | None, bool] = {
    n.Constant("TRUE"): True, n.Name("T"): True, n.Constant("FALSE"): False, n.Name("F"): False,
}  # fmt: skip


class _Varies(IntEnum):
    NEVER = 0
    BY_GROUP = 1
    BY_ROW = 2


class _NeedsEachGroup(Exception):
    """The expression has a part that can only be evaluated group by group."""


def value_at_once(code: Expression, mask: "Mask", for_rows: bool) -> Cells | None:
    """A value for each row or for each group; None if it cannot be found in this way."""
    plan = _Plan(code, mask)
    try:
        node, varies = plan.lifted(code.node)
    except _NeedsEachGroup:
        return None
    if varies is _Varies.BY_ROW and not for_rows:
        return None
    value = plan.value(node, varies)
    if value is None:
        return None
    cells = read_cells(value, code.label)
    if varies is _Varies.NEVER:
        cells = cells.at(np.zeros(mask.groups.count, dtype=np.intp))
    return cells.at(mask.groups.codes) if for_rows and varies is not _Varies.BY_ROW else cells


class _Plan:
    """Replaces each summary in a tree by a variable that has a value for each group."""

    def __init__(self, code: Expression, mask: "Mask") -> None:
        self.code, self.mask = code, mask
        self.outside = code.evaluator()
        self.by_group: dict[str, Cells] = {}

    def value(self, node: n.Node, varies: _Varies) -> Any:
        used = {part.name for part in n.walk(node) if isinstance(part, n.Name)}
        values = {name: cells for name, cells in self.by_group.items() if name in used}
        if varies is _Varies.BY_ROW:
            values = {name: cells.at(self.mask.groups.codes) for name, cells in values.items()}
        code = replace(self.code, node=node, bindings={**self.code.bindings, **values})
        return code.value(self.mask.whole_columns())

    def lifted(self, node: n.Node) -> tuple[n.Node, _Varies]:
        match node:
            case n.Number() | n.String() | n.Constant():
                return node, _Varies.NEVER
            case n.Name(name):
                return self.variable(node, name)
            case n.Paren(inner):
                return self.lifted(inner)
            case n.Unary(op, operand) if op in _OPERATORS:
                operand, varies = self.lifted(operand)
                return replace(node, operand=operand), varies
            case n.Binary(op, left, right) if op in _OPERATORS:
                (left, first), (right, second) = self.lifted(left), self.lifted(right)
                return replace(node, left=left, right=right), max(first, second)
            case n.Binary("%in%", left, n.Call(n.Name("c"), listed)) if all(
                isinstance(each.value, n.Number | n.String) for each in listed
            ):
                left, varies = self.lifted(left)
                return replace(node, left=left), varies
            case n.Call(n.Name(name) | n.Qualified(_, name)):
                return self.call(node, name)
        raise _NeedsEachGroup

    def variable(self, node: n.Node, name: str) -> tuple[n.Node, _Varies]:
        groups = self.mask.groups
        if node in (GROUP_SIZE, GROUP_NUMBER):
            counts = groups.sizes if node == GROUP_SIZE else np.arange(groups.count) + 1
            return self.for_groups(Vector(counts))
        if name in self.mask.summaries:
            return self.for_groups(self.mask.summaries[name])
        if name in self.mask.frame.columns:
            return node, _Varies.BY_ROW
        value = as_r(self.code.bindings.get(name, next(self.outside.scope.meanings(name), None)))
        if isinstance(value, Vector) and len(value) == 1:
            return node, _Varies.NEVER
        raise _NeedsEachGroup

    def for_groups(self, cells: Cells) -> tuple[n.Node, _Varies]:
        name = f"summary {len(self.by_group)}"
        self.by_group[name] = cells
        return n.Name(name), _Varies.BY_GROUP

    def call(self, node: n.Call, name: str) -> tuple[n.Node, _Varies]:
        function = self.outside.function(name)
        if not belongs_to_us(function) or any(arg.value is None for arg in node.args):
            raise _NeedsEachGroup
        if function in AGGREGATES:
            return self.summary(node, AGGREGATES[function])
        is_cellwise = name in _CELLWISE and function.__name__ == python_name(name)
        if not (is_cellwise or name in (CASE, "ifelse")) or not node.args:
            raise _NeedsEachGroup
        values, varies = zip(*(self.lifted(arg.value) for arg in node.args if arg.value))
        if name == "ifelse" and (node.args[0].name or varies[0] < max(varies)):
            raise _NeedsEachGroup  # Its test alone decides the length.
        args = tuple(replace(arg, value=value) for arg, value in zip(node.args, values))
        return replace(node, args=args), max(varies)

    def summary(self, node: n.Call, method: str) -> tuple[n.Node, _Varies]:
        match node.args:
            case [n.Argument(None, n.Node() as of)]:
                na_rm = False
            case [n.Argument(None, n.Node() as of), n.Argument("na.rm" | "na_rm", flag)] if (
                flag in _TRUTH
            ):
                na_rm = _TRUTH[flag]
            case _:
                raise _NeedsEachGroup
        inner, varies = self.lifted(of)
        if varies is not _Varies.BY_ROW:
            raise _NeedsEachGroup
        known = self.mask.grouped_numbers
        numbers = known.get(inner.name) if isinstance(inner, n.Name) else None
        if numbers is None:
            cells = self.value(inner, varies)
            if not isinstance(cells, Vector):
                raise _NeedsEachGroup
            numbers = GroupedNumbers(cells, self.mask.groups)
        if isinstance(inner, n.Name):
            known[inner.name] = numbers
        if (result := numbers.summary(method, na_rm)) is None:
            raise _NeedsEachGroup
        return self.for_groups(result)
