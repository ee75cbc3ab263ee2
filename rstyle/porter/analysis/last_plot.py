"""Which sums a port must remember, since a bare `ggsave` saves the plot that was made last."""

from collections.abc import Iterator

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.ggplot.names import is_ggplot_function
from rstyle.syntax import nodes as n


def asks_for_last_plot(scope: Scope) -> bool:
    """Whether the script uses a plot without naming it."""
    calls = (node for node in _nodes(scope) if isinstance(node, n.Call))
    return ("ggsave" in scope.job.source or "last_plot" in scope.job.source) and any(
        node.name == "last_plot" or (node.name == "ggsave" and not _names_its_plot(node))
        for node in calls
    )


def may_be_last_plot(total: n.Binary, scope: Scope) -> bool:
    """Whether `total` is a whole sum that may be a plot, in a script that asks for the last."""
    if total.op != "+" or not asks_for_last_plot(scope):
        return False
    sums = (node for node in _nodes(scope) if isinstance(node, n.Binary) and node.op == "+")
    return all(each.left is not total for each in sums) and _uses_ggplot(total, scope, set())


def _nodes(scope: Scope) -> Iterator[n.Node]:
    return (node for statement in scope.job.statements for node in n.walk(statement))


def _names_its_plot(ggsave: n.Call) -> bool:
    names = [arg.name for arg in ggsave.args]
    has_filename = any(name and "filename".startswith(name) for name in names)
    return "plot" in names or names.count(None) + has_filename > 1


def _uses_ggplot(code: n.Node, scope: Scope, seen: set[str]) -> bool:
    """Whether `code` calls ggplot2, itself or through the script's variables and functions."""
    for node in n.walk(code):
        if isinstance(node, n.Call) and is_ggplot_function(str(node.name)):
            return True
        if isinstance(node, n.Name) and node.name not in seen:
            seen.add(node.name)
            events = (scope.owner(node.name) or scope.top).usage.events.get(node.name, ())
            if any(_uses_ggplot(event.value, scope, seen) for event in events if event.value):
                return True
    return False
