"""R code as a value."""

from dataclasses import replace

from rstyle.base.arguments import string
from rstyle.base.classes import deparse as deparsed
from rstyle.base.text.paste import as_strings, paste
from rstyle.errors import RError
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
        return _as_node(values[node.name])

    return as_formula(deparse(filled(parse(formula))))


def _as_node(value: object) -> n.Node:
    return value.node if isinstance(value, Code) else parse(paste(deparsed(value), collapse=""))


def with_sides(formula: Formula, key: object, value: object) -> Formula:
    """A formula after R's `formula[key] <- value`, in which its sides are 2 and 3.

    >>> with_sides(as_formula("y ~ x"), 3, as_name("z")), with_sides(as_formula("y ~ x"), 2, None)
    (y ~ z, ~x)
    """
    parts = RList(map(Code, Code(formula.node).parts()))
    parts.r[key] = value if value is None or isinstance(value, RList) else RList([value])
    tilde, *sides = map(_as_node, parts)
    if tilde != n.Name("~") or len(sides) not in (1, 2):
        raise RError("a formula must keep its tilde, and have one side or two")
    return replace(formula, lhs=sides[0] if sides[1:] else None, rhs=sides[-1], source=None)


def call_parts(call: object) -> object:
    """The call that a fit keeps, as code that can be subset. Any other value stays as it is.

    >>> call_parts(lm("dist ~ speed", data("cars")).call).r[1:2]
    lm(formula = dist ~ speed)
    """
    return Code(call.node) if isinstance(call, ModelCall) else call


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
