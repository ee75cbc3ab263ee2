"""R code as a value."""

from rstyle.base import c
from rstyle.base.arguments import string
from rstyle.base.text.paste import as_strings
from rstyle.formulas import as_formula
from rstyle.graphics.plotmath.expression import Expression
from rstyle.objects import RList, Vector, report
from rstyle.objects.labels import find_component
from rstyle.porter.support.values import component
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse, deparse_lines
from rstyle.syntax.model_call import ModelCall
from rstyle.syntax.parser import parse, parse_script
from rstyle.typing import TextLike, VectorLike


class Language(Expression):
    """One call or name."""

    @property
    def node(self) -> n.Node:
        return self.parts[0]

    @property
    def r_class(self) -> str:  # type: ignore[override]
        return "name" if isinstance(self.node, n.Name) else "call"

    def as_character(self) -> Vector:
        """A name, or a call's function and each of its arguments."""
        node = self.node
        parts = (
            [node.function, *(arg.value for arg in node.args)] if isinstance(node, n.Call) else []
        )
        if isinstance(node, n.Binary):
            parts = [n.Name(node.op), node.left, node.right]
        return c(*(_text(part) for part in parts or [node]))


def _text(node: n.Node | None) -> str:
    match node:
        case n.Name(text) | n.String(text):
            return text
    return deparse(node) if node else ""


@report.register
def _report(x: Language, digits: int | None = None) -> str:
    return "\n".join(deparse_lines(x.node))


def quote(code: TextLike) -> Language:
    """R's `quote`.

    >>> quote("a+b")
    a + b
    """
    return Language((parse(string(code, "code")),))


def as_name(name: TextLike) -> Language:
    """R's `as.name`."""
    return Language((n.Name(string(name, "x")),))


def parse_text(text: VectorLike) -> Expression:
    """R's `parse(text = )`.

    >>> parse_text(c("x<-1; y", "z"))
    expression(x <- 1, y, z)
    """
    return Expression(tuple(parse_script("\n".join(as_strings(text))).statements))


def call_part(call: object, key: object) -> object:
    """R's `call$key` or `call[[key]]`, for the call that a fit keeps.

    >>> call_part(lm("dist ~ speed", data("cars")).call, "formula")
    dist ~ speed
    """
    if not isinstance(call, ModelCall):
        return component(call, key)
    parts = [n.Argument(None, call.node.function), *call.node.args]
    if isinstance(key, str):
        position = find_component(key, [part.name for part in parts])
        node = None if position is None else parts[position].value
    else:
        node = RList(part.value for part in parts).r.item[key]
    match node:
        case n.Number(value) | n.String(value):
            return value
        case n.Unary("~") | n.Binary("~"):
            return as_formula(deparse(node))
    return node and Language((node,))
