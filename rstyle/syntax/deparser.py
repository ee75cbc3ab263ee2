"""A tree back to R source, with R's spacing and line breaks."""

import math
from collections.abc import Sequence

from rstyle.syntax import nodes as n
from rstyle.syntax.names import quote_name, quote_string
from rstyle.syntax.operators import (
    ASSIGNMENTS,
    COMPARISONS,
    PREFIX,
    RIGHT_TO_LEFT,
    TIGHTEST,
    infix_rank,
)

_UNSPACED = frozenset({"/", "^", ":", "%%", "%/%", "?"})


def deparse(node: n.Node) -> str:
    """The text of `node`, on one line unless it holds braces.

    Parentheses are added where a tree built by hand needs them.

    >>> from rstyle.syntax.deparser import deparse
    >>> from rstyle.syntax.parser import parse
    >>> deparse(parse("y~a*b+I( x ** 2/3 )"))
    'y ~ a * b + I(x^2/3)'
    """
    return "\n".join(deparse_lines(node, math.inf))


def deparse_lines(node: n.Node, cutoff: float = 60) -> list[str]:
    """R's `deparse`: a line that has passed `cutoff` ends at the next comma or spaced operator.

    >>> from rstyle.syntax.parser import parse
    >>> deparse_lines(parse("lm(formula = mpg ~ wt, data = d)"), 20)
    ['lm(formula = mpg ~ wt, ', '    data = d)']
    """
    writer = _Writer(cutoff)
    writer.node(node)
    return [*writer.lines, "".join(writer.pieces)]


def number_text(value: float) -> str:
    """A number as R writes it in code: 15 digits, in the shorter of the two notations.

    >>> number_text(100000), number_text(123456), number_text(0.1 + 0.2)
    ('1e+05', '123456', '0.3')
    """
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Inf" if value > 0 else "-Inf"
    mantissa, _, exponent = f"{value:.14e}".partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".")
    decimals = len(mantissa.partition(".")[2]) - int(exponent)
    return min(f"{value + 0:.{max(decimals, 0)}f}", f"{mantissa}e{exponent}", key=len)


def _rank(node: n.Node) -> int:
    if isinstance(node, n.Binary):
        return infix_rank(node.op)
    if isinstance(node, n.Unary):
        return PREFIX[node.op]
    if isinstance(node, n.Number) and node.kind == "imaginary":
        return infix_rank("+")
    return 0 if isinstance(node, n.Function | n.If | n.For | n.While | n.Repeat) else TIGHTEST


def _encloses_left(link: n.Binary) -> bool:
    equal_ranks_too = link.op in RIGHT_TO_LEFT or link.op in COMPARISONS
    return _rank(link.left) < infix_rank(link.op) + equal_ranks_too


def _encloses_right(link: n.Binary) -> bool:
    needed = infix_rank(link.op) + (link.op not in RIGHT_TO_LEFT)
    return isinstance(link.right, n.Binary | n.Number) and _rank(link.right) < needed


class _Writer:
    def __init__(self, cutoff: float) -> None:
        self.cutoff = cutoff
        self.lines: list[str] = []
        self.pieces: list[str] = []
        self.width = 0
        self.indent = 0
        self.braces = 0

    def write(self, *parts: str | n.Node) -> None:
        for part in parts:
            if isinstance(part, n.Node):
                self.node(part)
                continue
            if not self.pieces:
                # Four spaces for each of the first four levels, then two.
                part = "  " * (self.indent + min(self.indent, 4)) + part
            self.pieces.append(part)
            self.width += len(part)

    def end_line(self) -> None:
        self.lines.append("".join(self.pieces))
        self.pieces, self.width = [], 0

    def wrap(self, indent: int) -> None:
        """Continue on a new line, at `indent`, if this one is full."""
        if self.width > self.cutoff:
            self.indent = indent
            self.end_line()

    def enclosed(self, node: n.Node, needed: bool) -> None:
        self.write(*(("(", node, ")") if needed else (node,)))

    def node(self, node: n.Node) -> None:
        match node:
            case n.Name(name):
                self.write(quote_name(name))
            case n.Number(value, kind):
                text = f"{value:.0f}L" if kind == "integer" else number_text(value)
                self.write(f"0+{text}i" if kind == "imaginary" else text)
            case n.String(text):
                self.write(quote_string(text))
            case n.Constant(word) | n.Jump(word) | n.Verbatim(word):
                self.write(word)
            case n.Binary():
                self.chain(node)
            case n.Unary(op, operand):
                self.write(op)
                self.enclosed(
                    operand,
                    isinstance(operand, n.Binary | n.Number) and _rank(operand) < PREFIX[op],
                )
            case n.Paren(inner):
                self.write("(", inner, ")")
            case n.Cells(function, args):
                self.write(function, "(")
                for position, arg in enumerate(args, start=1):
                    self.write(arg.value or "", ", " * (position < len(args)))
                    self.wrap(self.indent)
                self.write(")")
            case n.Call(function, args):
                self.enclosed(function, _rank(function) < TIGHTEST)
                self.arguments("(", args, ")")
            case n.Index(target, args, double):
                self.enclosed(target, _rank(target) < TIGHTEST)
                self.arguments("[" * (1 + double), args, "]" * (1 + double))
            case n.Member(target, name, op):
                self.enclosed(target, _rank(target) < TIGHTEST)
                self.write(op, quote_name(name))
            case n.Qualified(package, name, op):
                self.write(quote_name(package), op, quote_name(name))
            case _:
                self.control(node)

    def control(self, node: n.Node) -> None:
        match node:
            case n.Block(statements):
                self.block(statements)
            case n.Function(params, body):
                self.arguments("function(", params, ") ", equals_when_empty=False)
                self.write(body)
            case n.If():
                self.branch(node)
            case n.For(variable, sequence, body):
                self.write(f"for ({quote_name(variable)} in ", sequence, ") ", body)
            case n.While(condition, body):
                self.write("while (", condition, ") ", body)
            case n.Repeat(body):
                self.write("repeat ", body)

    def chain(self, node: n.Binary) -> None:
        first, links = node.chain()
        indent = self.indent
        self.write("(" * sum(map(_encloses_left, links)), first)
        for link in links:
            op = link.op
            self.write(")" * _encloses_left(link), op if op in _UNSPACED else f" {op} ")
            if op not in _UNSPACED and op not in ASSIGNMENTS:
                self.wrap(indent + 1)
            self.enclosed(link.right, _encloses_right(link))
            self.indent = indent

    def arguments(
        self, opener: str, args: Sequence[n.Argument], closer: str, equals_when_empty: bool = True
    ) -> None:
        indent = self.indent
        self.write(opener)
        for position, arg in enumerate(args):
            if position:
                self.write(", ")
                self.wrap(indent + 1)
            if arg.name:
                self.write(quote_name(arg.name), " = " if arg.value or equals_when_empty else "")
            self.write(arg.value or "")  # Even an empty one starts its line.
        self.indent = indent
        self.write(closer)

    def block(self, statements: Sequence[n.Node]) -> None:
        self.write("{")
        self.braces += 1
        self.indented(statements)
        self.braces -= 1
        self.end_line()
        self.write("}")

    def indented(self, statements: Sequence[n.Node]) -> None:
        self.indent += 1
        for statement in statements:
            self.end_line()
            self.node(statement)
        self.indent -= 1

    def branch(self, node: n.If) -> None:
        self.write("if (", node.condition, ") ")
        if self.braces and not isinstance(node.then, n.Block):
            self.indented([node.then])
        else:
            self.node(node.then)
        if node.otherwise is not None:
            if self.braces:
                self.end_line()
            self.write("else " if self.braces else " else ", node.otherwise)
