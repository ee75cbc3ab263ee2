"""Functions that name variables in text: `ls`, `exists`, `get`, `assign`, `load` and `save`."""

from dataclasses import replace

from rstyle.porter.analysis.facts import UNKNOWN
from rstyle.porter.analysis.matching import Formals, match
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import HIDDEN_VARIABLES, call_of, is_global_environment
from rstyle.porter.rules.calls import handles, ordinary_call
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.values import editions
from rstyle.porter.writing.code import Code, Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.names import python_name

_PARAMETERS = {
    "assign": "x value pos envir",
    "exists": "x where envir mode inherits",
    "get": "x pos envir",
    "load": "file envir",
    "ls": "name pos envir all.names pattern",
}


def require_top_level(node: n.Call, scope: Scope) -> None:
    if scope.parent is not None:
        raise Unportable(f"{node.name}() is used inside a function")


def arguments_of(node: n.Call, parameters: str) -> dict[str, n.Node]:
    """A call's arguments, by R's names for the `parameters`."""
    names = parameters.split()
    passed = match(str(node.name), node.args, Formals(dict(zip(names, names)), names), False)
    return {str(each.parameter): each.value for each in passed}


def _arguments(node: n.Call, name: str, *required: str) -> tuple[dict[str, n.Node], n.Node | None]:
    """Those apart from the one that says where to look, and that one."""
    given = arguments_of(node, _PARAMETERS[name])
    if missing := [each for each in required if each not in given]:
        raise Unportable(f"{name}() is given no '{missing[0]}'")
    places = [given.pop(each) for each in ("envir", "name", "pos", "where") if each in given]
    return given, next(iter(places), None)


def _place(place: n.Node, scope: Scope) -> str:
    return "globals()" if is_global_environment(place) else expression(place, scope).text


def _declare_spellings(scope: Scope) -> None:
    """A name that is computed must find any of the variables."""
    scope.job.labelled.update(scope.workspace.spellings)


@handles("exists")
def _exists(node: n.Call, scope: Scope) -> Code:
    given, place = _arguments(node, "exists", "x")
    _declare_spellings(scope)
    if place is None and scope.parent is None:
        return ordinary_call(node, scope)
    if "mode" in given:
        raise Unportable("exists() is asked for a mode, other than at top level")
    options = [_place(place, scope)] if place else []
    options += [f"inherits={expression(given['inherits'], scope)}"] if "inherits" in given else []
    return call(scope.helper("has_variable"), expression(given["x"], scope), *options)


@handles("ls", "objects")
def _ls(node: n.Call, scope: Scope) -> Code:
    """The port's own variables, such as the data sets that it loads, are left out."""
    given, place = _arguments(node, "ls")
    if place is not None and not is_global_environment(place):
        if given or isinstance(place, n.Number | n.String):
            raise Unportable("ls() is asked about the search path, or for a pattern in a list")
        names = call_of("as.character", call_of("names", place))
        return expression(call_of("sort", names), scope)
    if place is None:
        require_top_level(node, scope)
    workspace = scope.workspace
    _declare_spellings(scope)
    own = {*workspace.datasets, *workspace.columns, *scope.job.temporaries}
    own |= scope.job.bound & {each.name for each in HIDDEN_VARIABLES}
    own |= {python_name(name) for name in workspace.generics if not scope.binds(name)}
    options = tuple(n.Argument(name, value) for name, value in given.items())
    listing = ordinary_call(replace(call_of("ls"), args=options), scope)
    if not own:
        return listing
    return call(scope.ours("setdiff"), listing, call(scope.ours("c"), *map(string, sorted(own))))


@handles("get")
def _get(node: n.Call, scope: Scope) -> Code:
    given, place = _arguments(node, "get", "x")
    _declare_spellings(scope)
    places = [_place(place, scope)] if place else []
    return call(
        scope.helper("get_variable"),
        expression(given["x"], scope),
        *places,
        *editions(scope.job.given_names, scope),
    )


@handles("assign")
def _assign(node: n.Call, scope: Scope) -> Code:
    given, place = _arguments(node, "assign", "x", "value")
    if place is None:
        require_top_level(node, scope)
    _declare_spellings(scope)
    name, value = expression(given["x"], scope), expression(given["value"], scope)
    target = _place(place, scope) if place else "globals()"
    if target == "globals()":
        allow_for_new_variables(scope.top, _prefix(given["x"]))
    return call(scope.helper("assign_variable"), name, value, target)


@handles("load")
def _load(node: n.Call, scope: Scope) -> Code:
    return call(scope.ours("names"), loading(node, scope))


def loading(node: n.Call, scope: Scope) -> Code:
    """R's `load`, whose variables no one can know beforehand."""
    given, place = _arguments(node, "load", "file")
    if place is None:
        require_top_level(node, scope)
    elif not is_global_environment(place):
        raise Unportable("load() is given an environment")
    code = call(scope.ours("load"), expression(given["file"], scope), "globals()")
    allow_for_new_variables(scope.top)
    return code


@handles("save")
def _save(node: n.Call, scope: Scope) -> Code:
    """R's `list` has the names of variables, where rstyle's has their values too."""
    getting = n.Function((n.Argument("saved_name", None),), call_of("get", n.Name("saved_name")))

    def with_values(names: n.Node) -> n.Node:
        return call_of("lapply", n.Call(n.Name("setNames"), (n.Argument("nm", names),)), getting)

    args = (
        replace(arg, value=with_values(arg.value)) if arg.name == "list" and arg.value else arg
        for arg in node.args
    )
    return ordinary_call(replace(node, args=tuple(args)), scope)


@handles("save.image")
def _save_image(node: n.Call, scope: Scope) -> None:
    """The variables are saved under R's spelling of their names."""
    _declare_spellings(scope)


@handles("new.env")
def _new_environment(node: n.Call, scope: Scope) -> Code:
    parent = arguments_of(node, "hash parent size").get("parent")
    if parent == n.Call(n.Name("emptyenv"), ()):
        return call(scope.helper("SharedList"), "inherits=False")
    if parent is not None and not is_global_environment(parent):
        raise Unportable("new.env() is given a parent other than the global or the empty one")
    return call(scope.helper("SharedList"))


def _prefix(name: n.Node) -> str:
    """How a computed name must start: the "fit" of `paste0("fit", i)`."""
    match name:
        case n.Call(n.Name("paste" | "paste0"), [n.Argument(None, n.String(prefix)), *_]):
            return prefix
    return ""


def allow_for_new_variables(scope: Scope, prefix: str = "") -> None:
    """Any variable whose name starts so may now exist, and hold anything."""
    names = {name for name in scope.workspace.spellings if name.startswith(prefix)}
    scope.job.unseen |= names
    scope.facts |= dict.fromkeys(names & scope.facts.keys(), UNKNOWN)
    scope.shared |= names
    if prefix:
        scope.job.bound |= names
