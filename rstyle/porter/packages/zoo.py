"""zoo's way to shift a column: `coredata(lag(zoo(x), -2, na.pad = TRUE))`."""

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import values_of
from rstyle.porter.rules.calls import handles
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code, Unportable, call
from rstyle.syntax import nodes as n

_ONLY_IDIOM = "of zoo, rstyle has only coredata(lag(zoo(x), k, na.pad = TRUE))"


@handles("lag")
def _lag(node: n.Call, scope: Scope) -> Code | None:
    series = node.args[0].value if node.args else None
    if not (isinstance(series, n.Call) and series.name == "zoo" and _is_zoos(series, scope)):
        return None
    match series.args, node.args[1:]:
        case [n.Argument(None | "x", n.Node() as x)], [
            n.Argument(None | "k", n.Node() as k),
            n.Argument(None | "na.pad", n.Constant("TRUE") | n.Name("T")),
        ]:
            return call(scope.helper("lag_zoo"), expression(x, scope), expression(k, scope))
    raise Unportable(_ONLY_IDIOM)


@handles("coredata")
def _coredata(node: n.Call, scope: Scope) -> Code | None:
    if not _is_zoos(node, scope) or len(values := values_of(node)) != 1:
        return None
    return call(scope.helper("coredata"), expression(values[0], scope))


def _is_zoos(node: n.Call, scope: Scope) -> bool:
    if isinstance(node.function, n.Qualified):
        return node.function.package == "zoo"
    return "zoo" in scope.workspace.packages and not scope.holds_function(str(node.name))
