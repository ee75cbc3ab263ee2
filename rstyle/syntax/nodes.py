"""The tree of an R expression. Nodes are frozen, hash and pickle; equality ignores position."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Literal


@dataclass(frozen=True)
class Node:
    """Any piece of R. `source[start:end]` is its text, if it was parsed from one."""

    start: int = field(default=0, compare=False, repr=False, kw_only=True)
    end: int = field(default=0, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Number(Node):
    """A literal, which is never negative: `-1` is a `Unary`."""

    value: float
    kind: Literal["double", "integer", "imaginary"] = "double"


@dataclass(frozen=True)
class String(Node):
    value: str


@dataclass(frozen=True)
class Constant(Node):
    """`TRUE`, `FALSE`, `NULL`, `Inf`, `NaN`, or `NA` of any type."""

    name: str


@dataclass(frozen=True)
class Paren(Node):
    inner: Node


@dataclass(frozen=True)
class Unary(Node):
    op: str
    operand: Node


@dataclass(frozen=True, eq=False)
class Binary(Node):
    """An infix operation, assignment included.

    A formula of thousands of terms leans that far to the left, so follow `chain()` rather than
    recursing into `left`.
    """

    op: str
    left: Node
    right: Node

    def chain(self) -> tuple[Node, list["Binary"]]:
        """The leftmost operand, and the operations applied to it from first to last."""
        links = []
        node: Node = self
        while isinstance(node, Binary):
            links.append(node)
            node = node.left
        return node, links[::-1]

    def _flat(self) -> tuple[object, ...]:
        first, links = self.chain()
        return (first, *((link.op, link.right) for link in links))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Binary) and self._flat() == other._flat()

    def __hash__(self) -> int:
        return hash(self._flat())

    def __reduce__(self) -> tuple[object, ...]:
        first, links = self.chain()
        return _rejoin, (first, [(link.op, link.right, link.start, link.end) for link in links])


def _rejoin(node: Node, links: list[tuple[str, Node, int, int]]) -> Node:
    for op, right, start, end in links:
        node = Binary(op, node, right, start=start, end=end)
    return node


@dataclass(frozen=True)
class Argument(Node):
    """An argument or a parameter. The value is None where it is left out, as in `d[1, ]`."""

    name: str | None
    value: Node | None


@dataclass(frozen=True)
class Call(Node):
    function: Node
    args: tuple[Argument, ...]

    @property
    def name(self) -> str | None:
        """The function's name without its package, or None if the function is computed."""
        function = self.function
        return function.name if isinstance(function, Name | Qualified) else None


@dataclass(frozen=True)
class Index(Node):
    """`target[args]`, or `target[[args]]` if double."""

    target: Node
    args: tuple[Argument, ...]
    double: bool = False


@dataclass(frozen=True)
class Member(Node):
    """`target$name` or `target@name`."""

    target: Node
    name: str
    op: str = "$"


@dataclass(frozen=True)
class Qualified(Node):
    """`package::name` or `package:::name`."""

    package: str
    name: str
    op: str = "::"


@dataclass(frozen=True)
class Block(Node):
    statements: tuple[Node, ...]


@dataclass(frozen=True)
class Function(Node):
    params: tuple[Argument, ...]
    body: Node


@dataclass(frozen=True)
class If(Node):
    condition: Node
    then: Node
    otherwise: Node | None = None


@dataclass(frozen=True)
class For(Node):
    variable: str
    sequence: Node
    body: Node


@dataclass(frozen=True)
class While(Node):
    condition: Node
    body: Node


@dataclass(frozen=True)
class Repeat(Node):
    body: Node


@dataclass(frozen=True)
class Jump(Node):
    """`break` or `next`."""

    word: str


class Cells(Call):
    """A vector that R has put in a call, rather than the code for one. Its lines wrap otherwise."""


@dataclass(frozen=True)
class Verbatim(Node):
    """Text that is shown as it stands: the part of a label that has no spelling in R."""

    text: str


def children(node: Node) -> Iterator[Node]:
    """The nodes directly inside `node`, in the order of the source."""
    for part in fields(node):
        value = getattr(node, part.name)
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            yield from value


def walk(node: Node) -> Iterator[Node]:
    """`node` and everything inside it, in the order of the source."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(list(children(node))))
