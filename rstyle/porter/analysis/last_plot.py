"""Which operations make a ggplot: a bare `ggsave` saves the last, and patchwork joins them."""

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import is_assignment
from rstyle.porter.analysis.usage import root_variable, unwrapped
from rstyle.porter.ggplot.names import is_ggplot_function, is_part
from rstyle.syntax import nodes as n


def may_be_last_plot(total: n.Binary, scope: Scope) -> bool:
    """Whether `total` is a whole sum that may be a plot, in a script that asks for the last."""
    if total.op != "+" or not scope.job.asks_for_last_plot:
        return False
    return id(total) not in scope.job.continued_sums and _uses_ggplot(total, scope, set())


def joins_plots(node: n.Node, scope: Scope) -> bool:
    """Whether this may be one of patchwork's operations on plots, or goes on from one."""
    node = unwrapped(node)
    if not (isinstance(node, n.Binary) and node.op in ("+", "|", "/", "&")):
        return False
    if "patchwork" not in scope.workspace.packages:
        return False
    adds_part = isinstance(node.right, n.Call) and is_part(node.right.name or "")
    if adds_part and node.op == "+":
        return joins_plots(node.left, scope)
    return all(_uses_ggplot(side, scope, set()) for side in (node.left, node.right))


def _uses_ggplot(code: n.Node, scope: Scope, seen: set[str]) -> bool:
    """Whether `code` calls ggplot2, itself or through the script's variables and functions."""
    for node in n.walk(code):
        if isinstance(node, n.Call) and is_ggplot_function(str(node.name)):
            return True
        if isinstance(node, n.Name) and node.name not in seen:
            seen.add(node.name)
            if any(_uses_ggplot(value, scope, seen) for value in _assigned(node.name, scope)):
                return True
    return False


def _assigned(name: str, scope: Scope) -> list[n.Node]:
    """What the script assigns to a variable of this name, or to a part of one."""
    steps = (node for node in scope.job.nodes if isinstance(node, n.Binary) and is_assignment(node))
    return [step.right for step in steps if root_variable(step.left) == name]
