"""Which sums a port must remember, since a bare `ggsave` saves the plot that was made last."""

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.ggplot.names import is_ggplot_function
from rstyle.syntax import nodes as n


def may_be_last_plot(total: n.Binary, scope: Scope) -> bool:
    """Whether `total` is a whole sum that may be a plot, in a script that asks for the last."""
    if total.op != "+" or not scope.job.asks_for_last_plot:
        return False
    return id(total) not in scope.job.continued_sums and _uses_ggplot(total, scope, set())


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
