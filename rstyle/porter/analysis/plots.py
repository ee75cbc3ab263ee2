"""Which statements only draw, so that a script can go on without them."""

import re
from dataclasses import replace

from rstyle.porter.analysis.laziness import draws
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.usage import reaches_out
from rstyle.porter.ggplot.names import is_part
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

# Other packages' functions are known only by their names.
_PLOT_NAME = re.compile(r"plot|^gg|^fviz_|^vis_|^chart\.|^pairs|^hist|^heatmap|3d$", re.IGNORECASE)
_OTHER_PLOTS = words("""
    cloud corrgram draw.tree grid.arrange marginalModelPlots missmap mmps mosaic parcoord partimat
    pheatmap scatter.smooth splom symbols visreg wireframe
""")
_ADDING = words("""
    abline arrows axis box grid legend lines matlines matpoints mtext points polygon qqline rect rug
    segments text title
""")
_SETTINGS = words("layout options palette par")
_GIVING_NULL = words("abline lines plot points qqline segments text title")


def drawing_call(node: n.Node, scope: Scope) -> n.Call | None:
    """The call that `node` comes down to, if all that it does is to draw."""
    if reaches_out(node) or draws(node, scope):
        return None
    while True:
        match node:
            case n.Binary("+", _, n.Call() as part) if is_part(part.name or ""):
                return n.Call(n.Name("ggplot"), ())
            case n.Binary("+", node) | n.Paren(node):
                pass
            case n.Call(n.Name("print"), [n.Argument(_, n.Node() as node)]):
                pass
            case n.Call(n.Name("with"), [_, n.Argument(_, n.Node() as node)]):
                pass
            case n.Call() if _is_plot(node, scope):
                return node
            case _:
                return None


def added_plots(node: n.Binary, scope: Scope) -> list[n.Node]:
    """The calls of base graphics that are joined by `+`, as if they were ggplot2's layers."""
    first, links = node.chain()
    layers = [first, *(link.right for link in links)]
    is_sum = all(link.op == "+" for link in links)
    return layers if is_sum and all(_is_base_plot(layer, scope) for layer in layers) else []


def title_afterwards(node: n.Call, scope: Scope) -> list[n.Node]:
    """`plot(x, y, title("a"))` as two calls, since R draws that title once the plot has begun."""
    if node.name != "plot" or not _is_base_plot(node, scope):
        return []
    titles = [
        arg for arg in node.args[2:] if not arg.name and getattr(arg.value, "name", "") == "title"
    ]
    if len(titles) != 1 or not isinstance(titles[0].value, n.Call):
        return []
    others = tuple(arg for arg in node.args if arg is not titles[0])
    return [replace(node, args=others), titles[0].value]


def _is_base_plot(node: n.Node, scope: Scope) -> bool:
    return (
        isinstance(node, n.Call)
        and node.name in _GIVING_NULL
        and bool(scope.provided(node.function))
    )


def starts_a_page(call: n.Call) -> bool:
    return call.name not in _ADDING and all(arg.name != "add" for arg in call.args)


def _is_plot(call: n.Call, scope: Scope) -> bool:
    name = call.name
    if name is None or name in _SETTINGS or scope.holds_function(name):
        return False
    provided = scope.provided(call.function)
    is_graphical = provided is not None and provided.area == "graphics" and provided.is_invisible
    return is_graphical or name in _OTHER_PLOTS | _ADDING or bool(_PLOT_NAME.search(name))
