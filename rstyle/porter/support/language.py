"""R code as a value."""

from rstyle.base.arguments import string
from rstyle.base.classes import deparse as deparsed
from rstyle.base.text.paste import as_strings, paste
from rstyle.formulas import as_formula
from rstyle.formulas.notation import Code, Formula
from rstyle.graphics.plotmath.expression import Expression
from rstyle.objects import RList
from rstyle.objects.labels import find_component
from rstyle.porter.analysis.tree import with_children
from rstyle.porter.support.values import component
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.model_call import ModelCall
from rstyle.syntax.parser import parse, parse_script
from rstyle.typing import TextLike, VectorLike


def quote(code: TextLike) -> Code:
    """R's `quote`.

    >>> quote("a+b")
    a + b
    """
    return Code(parse(string(code, "code")))


def as_name(name: TextLike) -> Code:
    """R's `as.name`."""
    return Code(n.Name(string(name, "x")))


def parse_text(text: VectorLike) -> Expression:
    """R's `parse(text = )`.

    >>> parse_text(c("x<-1; y", "z"))
    expression(x <- 1, y, z)
    """
    return Expression(tuple(parse_script("\n".join(as_strings(text))).statements))


def filled_formula(formula: str, values: RList) -> Formula:
    """R's `substitute` on a formula.

    >>> filled_formula("y ~ poly(x, k)", list_(x=as_name("age"), k=2))
    y ~ poly(age, 2)
    """

    def filled(node: n.Node) -> n.Node:
        if not (isinstance(node, n.Name) and node.name in values):
            return with_children(node, filled)
        value = values[node.name]
        return value.node if isinstance(value, Code) else parse(paste(deparsed(value), collapse=""))

    return as_formula(deparse(filled(parse(formula))))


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
    return node and Code(node)
