"""Labels that R draws as mathematics."""

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import values_of, with_children
from rstyle.porter.rules.calls import handles
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.quoting import quoted
from rstyle.porter.writing.code import Code, Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse


def is_mathematics(node: n.Node) -> bool:
    return isinstance(node, n.Call) and node.name in ("as.expression", "bquote", "expression")


@handles("expression")
def _expression(node: n.Call, scope: Scope) -> Code:
    return call(scope.ours("expression"), *(string(deparse(each)) for each in values_of(node)))


@handles("as.expression")
def _as_expression(node: n.Call, scope: Scope) -> Code:
    match values_of(node):
        case [n.Call(n.Name("bquote" | "c" | "substitute")) as labels]:
            return expression(labels, scope)
    raise Unportable("as.expression() is given something other than labels")


@handles("bquote")
def _bquote(node: n.Call, scope: Scope) -> Code:
    if len(values := values_of(node)) != 1:
        raise Unportable("bquote() is given more than an expression")
    return _label(values[0], {}, scope)


@handles("substitute")
def _substitute(node: n.Call, scope: Scope) -> Code:
    match values_of(node):
        case [n.Binary("~") as model, n.Call(n.Name("list"), args) as values] if any(
            getattr(arg.value, "name", None) in ("as.name", "as.symbol") for arg in args
        ):
            formula = quoted(model, scope, has_data=True)
            return call(scope.helper("filled_formula"), formula, expression(values, scope))
        case [label, n.Call(n.Name("list"), args)]:
            return _label(
                label, {arg.name: arg.value for arg in args if arg.name and arg.value}, scope
            )
    raise Unportable("substitute() computes on code, other than to fill in a label")


def _label(label: n.Node, substitutes: dict[str, n.Node], scope: Scope) -> Code:
    """A `bquote` whose values are computed in Python, where the script's variables are."""
    where: dict[str, Code] = {}

    def filled(node: n.Node) -> n.Node:
        match node:
            case n.Call(n.Name("."), [n.Argument(_, n.Node() as value)]):
                name = value.name if isinstance(value, n.Name) else f"value{len(where) + 1}"
            case n.Name(name) if name in substitutes:
                value = substitutes[name]
            case _:
                return with_children(node, filled)
        where[name] = expression(value, scope)
        return n.Call(n.Name("."), (n.Argument(None, n.Name(name)),))

    text = string(deparse(filled(label)))
    values = ", ".join(f"{string(name)}: {value}" for name, value in where.items())
    return call(scope.ours("bquote"), text, *[f"{{{values}}}"] * bool(where))
