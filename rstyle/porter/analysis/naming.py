"""The names in a script that need a Python spelling."""

from collections.abc import Collection, Sequence

from rstyle.porter.analysis import library
from rstyle.porter.analysis.tree import values_of
from rstyle.porter.analysis.usage import definitions
from rstyle.syntax import nodes as n


def variables_in(statements: Sequence[n.Node]) -> list[str]:
    """Every name that may be a variable."""
    names = []
    for node in (each for statement in statements for each in n.walk(statement)):
        if isinstance(node, n.Function):
            names += [str(param.name) for param in node.params]
        elif isinstance(node, n.Name | n.For):
            names.append(node.name if isinstance(node, n.Name) else node.variable)
    return list(dict.fromkeys(names))


def _is_own_function(node: n.Node, names: Collection[str]) -> bool:
    return isinstance(node, n.Function) or (isinstance(node, n.Name) and node.name in names)


def forwarded_parameters(statements: Sequence[n.Node]) -> set[str]:
    """The parameters whose arguments may come by name through another function.

    Such a keyword is written before its destination is known, so the parameter keeps its name.
    """
    nodes = [each for statement in statements for each in n.walk(statement)]
    functions = {name: {p.name for p in function.params} for name, function in definitions(nodes)}
    applies_lists = n.Name("do.call") in nodes
    forwarded = set()
    for call in (node for node in nodes if isinstance(node, n.Call)):
        labels = {arg.name for arg in call.args if arg.name}
        if call.name in functions:
            forwarded |= labels - functions[call.name] if "..." in functions[call.name] else set()
        elif (
            library.function(call.name or "") is None
            or (applies_lists and call.name == "list")
            or any(_is_own_function(value, functions) for value in values_of(call))
        ):
            forwarded |= labels
    return forwarded & {
        p.name for node in nodes if isinstance(node, n.Function) for p in node.params
    }
