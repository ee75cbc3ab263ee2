"""Functions that name the script's variables in text: `ls`, `exists`, `get` and `assign`."""

from dataclasses import replace

from rstyle.porter.analysis.facts import UNKNOWN
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.simplify import START_TIME, SWITCH_VALUE, call_of, values_of
from rstyle.porter.rules.calls import handles, ordinary_call
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code, Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.names import python_name


def require_top_level(node: n.Call, scope: Scope) -> None:
    if scope.parent is not None:
        raise Unportable(f"{node.name}() is used inside a function")


@handles("exists")
def _exists(node: n.Call, scope: Scope) -> None:
    require_top_level(node, scope)


@handles("ls", "objects")
def _ls(node: n.Call, scope: Scope) -> Code:
    """The port's own variables, such as the data sets that it loads, are left out."""
    require_top_level(node, scope)
    workspace = scope.workspace
    scope.job.labelled.update(workspace.spellings)
    own = {*workspace.datasets, *workspace.columns, *scope.temporaries}
    own |= scope.job.bound & {SWITCH_VALUE.name, START_TIME.name}
    own |= {python_name(name) for name in workspace.generics if not scope.binds(name)}
    listing = ordinary_call(replace(call_of("ls"), args=node.args), scope)
    if not own:
        return listing
    return call(scope.ours("setdiff"), listing, call(scope.ours("c"), *map(string, sorted(own))))


@handles("assign", "get")
def _by_computed_name(node: n.Call, scope: Scope) -> Code:
    require_top_level(node, scope)
    values = values_of(node)
    if len(values) != (2 if node.name == "assign" else 1) or node.args[0].name not in (None, "x"):
        raise Unportable(f"{node.name}() is told where to look")
    scope.job.labelled.update(scope.workspace.spellings)
    helper = scope.helper(f"{node.name}_variable")
    code = call(helper, *(expression(value, scope) for value in values), "globals()")
    if node.name == "assign":
        allow_for_new_variables(scope, _prefix(values[0]))
    return code


def _prefix(name: n.Node) -> str:
    """How a computed name must start: the "fit" of `paste0("fit", i)`."""
    match name:
        case n.Call(n.Name("paste" | "paste0"), [n.Argument(None, n.String(prefix)), *_]):
            return prefix
    return ""


def allow_for_new_variables(scope: Scope, prefix: str = "") -> None:
    """Any variable whose name starts so may now exist, and hold anything."""
    names = {name for name in scope.workspace.spellings if name.startswith(prefix)}
    scope.job.loads_variables = True
    scope.facts |= dict.fromkeys(names & scope.facts.keys(), UNKNOWN)
    scope.shared |= names
    if prefix:
        scope.job.bound |= names
