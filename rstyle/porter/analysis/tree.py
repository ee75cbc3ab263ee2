"""Small questions about R's syntax tree, and the nodes and names that only the porter makes."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any

from rstyle.syntax import nodes as n
from rstyle.syntax.operators import ASSIGNMENTS, infix_rank

MAX_DEPTH = 100
"""How many operations may lie one inside another. Python's own compiler has such a limit."""

SWITCH_KEY = "switch key"
"""A function that no script can name: it tells which alternative a `switch` takes."""
SWITCH_VALUE = n.Name("switch value")
"""Holds that answer. Nothing outside the `switch` reads it, so it may be local to a lambda."""
START_TIME = n.Name("start time")
"""Holds the clock's reading while `system.time` runs its code."""
TEST = n.Name("ifelse test")
"""Holds the test of an `ifelse` whose sides assign."""
HIDDEN_VARIABLES = SWITCH_VALUE, START_TIME, TEST
OF_CLASS = "of the class"
"""A function that no script can name: it gives a value back, if that has the class."""
COMPONENT = "component or null"
"""A function that no script can name: R's `$`, where NULL is wanted for what is not there."""
PROSE = "inline prose"
"""A function that no script can name: it shows a paragraph of a document, with its values."""


@dataclass(frozen=True)
class Refused(n.Node):
    """Stands for R that has no twin, so that only the statement around it is abandoned."""

    reason: str


@dataclass(frozen=True, eq=False)
class OuterAssignment(n.Binary):
    """`<<-`. Python writes it as a plain assignment, once the variable is declared."""


@dataclass(frozen=True)
class PipedArgument(n.Argument):
    """The value on the left of `%>%`. R's printouts show it as a dot."""


def is_formula(node: n.Node | None) -> bool:
    return isinstance(node, n.Binary | n.Unary) and node.op == "~"


def is_assignment(node: n.Node | None) -> bool:
    return isinstance(node, n.Binary) and node.op in ASSIGNMENTS


def result_of(assignment: n.Binary) -> n.Node:
    """An assignment's value is its right side, which is not to be computed twice."""
    is_plain = isinstance(assignment.right, n.Name | n.Number | n.String | n.Constant)
    return assignment.right if is_plain else assignment.left


def is_global_environment(node: n.Node | None) -> bool:
    return node in (n.Name(".GlobalEnv"), n.Call(n.Name("globalenv"), ()), n.Number(1))


def call_of(name: str, *values: n.Node) -> n.Call:
    """A call of R's own function `name`, whatever the script has defined."""
    return n.Call(n.Qualified("base", name), tuple(n.Argument(None, value) for value in values))


def values_of(node: n.Call) -> list[n.Node]:
    return [arg.value for arg in node.args if arg.value is not None]


def is_operator(name: str) -> bool:
    return name not in ("", "sign", "->", "->>", "|>") and infix_rank(name) > 0


def with_children(node: n.Node, change: Callable[[n.Node], n.Node]) -> n.Node:
    changed: dict[str, Any] = {}
    for part in fields(node):
        value = getattr(node, part.name)
        if isinstance(value, n.Node | tuple):
            changed[part.name] = (
                tuple(map(change, value)) if isinstance(value, tuple) else change(value)
            )
    return replace(node, **changed)
