"""The terms of a formula that have a bar, such as `(1 + x | g)`, and what is left without them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple

from rstyle.formulas.algebra import OPERATORS
from rstyle.formulas.model_terms import terms_of
from rstyle.formulas.notation import Formula
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse

_BARS = ("|", "||")
_STRUCTURES = ("ar1", "cs", "diag", "us")


class Bar(NamedTuple):
    """Effects of `columns` for each combination of the `factors`."""

    columns: n.Node
    factors: tuple[n.Node, ...]

    @property
    def group(self) -> str:
        return ":".join(map(deparse, self.factors))

    @property
    def text(self) -> str:
        return f"({deparse(self.columns)} | {self.group})"


def without_double_bars(formula: Formula) -> Formula:
    """With `(x || g)` spelled out as `((1 | g) + (0 + x | g))`."""

    def separated(bar: n.Binary) -> n.Node:
        if bar.op == "|":
            return bar
        terms = terms_of(Formula(None, bar.left))
        slopes = ([terms.variables[name] for name in term] for term in terms.terms)
        parts = [n.Number(1)] * terms.intercept + [
            joined("+", [n.Number(0), joined(":", term)]) for term in slopes
        ]
        if not parts:
            raise formula.error("a random-effects term needs an intercept or a slope", bar)
        return joined("+", [n.Paren(n.Binary("|", part, bar.right)) for part in parts])

    return replace(formula, rhs=_with_bars_replaced(formula.rhs, separated) or formula.rhs)


def fixed_part(formula: Formula) -> Formula:
    """The formula without its bars."""
    rhs = _with_bars_replaced(formula.rhs, lambda bar: None) or n.Number(1)
    for variable in _operands(rhs):
        if _is_bar(variable):
            raise formula.error("a random-effects term can only be added, with +", variable)
        if isinstance(variable, n.Call) and variable.name in _STRUCTURES:
            raise formula.error("the only covariance structures are (x | g) and (x || g)", variable)
    return replace(formula, rhs=rhs)


def bars_of(formula: Formula) -> list[Bar]:
    """The random-effects terms, with `a/b` spelled out as `b:a` and `a`."""
    found: list[n.Binary] = []
    _with_bars_replaced(without_double_bars(formula).rhs, found.append)
    return [Bar(bar.left, factors) for bar in found for factors in _groups(bar.right, formula)]


def joined(op: str, parts: Sequence[n.Node]) -> n.Node:
    return reduce(partial(n.Binary, op), parts)


def _groups(node: n.Node, formula: Formula) -> list[tuple[n.Node, ...]]:
    """The grouping factors that the right side of a bar stands for, innermost first."""
    match node:
        case n.Paren(inner):
            return _groups(inner, formula)
        case n.Binary("/", outer, inner):
            outers = _groups(outer, formula)
            return [*(each + outers[0] for each in _groups(inner, formula)), *outers]
        case n.Binary(":", left, right):
            if len(both := _groups(left, formula) + _groups(right, formula)) == 2:
                return [both[0] + both[1]]
        case n.Name() | n.Call() | n.Member() | n.Index() | n.Verbatim():
            return [(node,)]
    raise formula.error("after the bar, write a grouping factor, or a:b, or a/b", node)


def _is_bar(node: n.Node) -> bool:
    return isinstance(node, n.Binary) and node.op in _BARS


def _with_bars_replaced(node: n.Node, change: Callable[[n.Binary], n.Node | None]) -> n.Node | None:
    """A sum in which each added bar is changed, or left out if it becomes None."""
    match node:
        case n.Binary("|" | "||"):
            return change(node)
        case n.Paren(inner):
            kept = _with_bars_replaced(inner, change)
            return kept and replace(node, inner=kept)
        case n.Binary("+", left, right):
            first, second = (_with_bars_replaced(each, change) for each in (left, right))
            return replace(node, left=first, right=second) if first and second else first or second
        case n.Binary("-", left):
            return replace(node, left=_with_bars_replaced(left, change) or n.Number(1))
    return node


def _operands(node: n.Node) -> Iterator[n.Node]:
    if isinstance(node, n.Paren) or (isinstance(node, n.Unary | n.Binary) and node.op in OPERATORS):
        for child in n.children(node):
            yield from _operands(child)
    else:
        yield node
