"""`deparse(substitute(x))`: the function gets a further parameter, for its caller's code."""

from collections.abc import Sequence

from rstyle.porter.analysis.tree import is_assignment
from rstyle.porter.analysis.usage import own_nodes
from rstyle.syntax import nodes as n

IN_APPLY = "X[[i]]"
"""The code that `lapply` and `sapply` give as an argument."""


def substituted(node: n.Node) -> str | None:
    """The `x` of `deparse(substitute(x))`."""
    match node:
        case n.Call(
            n.Name("as.character" | "deparse" | "deparse1"),
            [n.Argument(_, n.Call(n.Name("substitute"), [n.Argument(_, n.Name(name))]))],
        ):
            return name
    return None


def text_variable(parameter: str) -> str:
    return f"{parameter} as written"


def quoted_parameters(function: n.Function) -> list[str]:
    """The parameters whose code the function asks for."""
    asked = set(map(substituted, own_nodes(function.body)))
    return [str(param.name) for param in function.params if param.name in asked]


def is_only_quoted(name: str, function: n.Function) -> bool:
    """Whether the function never asks for the value, so that the code need not mean anything."""
    nodes = list(n.walk(function))
    return nodes.count(n.Name(name)) == sum(substituted(node) == name for node in nodes) > 0


def is_called_unseen(function: n.Function, script: Sequence[n.Node]) -> bool:
    """Whether anything but the script, `lapply` or `sapply` may call it."""
    assignments = [node for node in script if isinstance(node, n.Binary) and is_assignment(node)]
    names = [each.left for each in assignments if each.right is function]
    uses = [node for node in script if node in names] if names else [function]
    seen = [each.left for each in assignments]
    for call in (node for node in script if isinstance(node, n.Call)):
        is_apply = call.name in ("lapply", "sapply")
        seen += [call.function, *(arg.value for arg in call.args if is_apply and arg.value)]
    return not {*map(id, uses)} <= {*map(id, seen)}
