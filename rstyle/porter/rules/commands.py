"""Calls that act on R's workspace, and so become statements of another shape."""

from collections.abc import Callable

from rstyle.porter.analysis import library
from rstyle.porter.analysis.facts import UNKNOWN
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.simplify import values_of
from rstyle.porter.rules.calls import ordinary_call
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.values import dataset_assignment
from rstyle.porter.writing.code import Unportable, call, comment, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse


def _spelled_names(node: n.Call) -> list[str]:
    """The names given bare, in quotes, or in a `c()` of strings."""
    given = [arg.value for arg in node.args if arg.name in (None, "list", "pkgs")]
    if node.name in ("library", "require"):
        given = [arg.value for arg in node.args if arg.name in (None, "package")][:1]
    is_computed = any(arg.name in ("list", "character.only") for arg in node.args)
    names = []
    for value in given:
        for part in (
            values_of(value) if isinstance(value, n.Call) and value.name == "c" else [value]
        ):
            if isinstance(part, n.String):
                names.append(part.value)
            elif isinstance(part, n.Name) and not is_computed:
                names.append(part.name)
            else:
                raise Unportable(f"{node.name}() is given a name that is computed")
    return names


def _package(node: n.Call, scope: Scope) -> list[str]:
    for name in _spelled_names(node):
        if name not in library.PACKAGES:
            raise Unportable(f"rstyle has nothing of the package {name}")
        if node.name != "install.packages" and name not in scope.workspace.packages:
            scope.workspace.packages.append(name)
    return [comment(f"{deparse(node)} is not needed")]


def _data(node: n.Call, scope: Scope) -> list[str]:
    package = next(
        (getattr(a.value, "value", None) for a in node.args if a.name == "package"), None
    )
    if package is not None and package not in library.PACKAGES:
        raise Unportable(f"rstyle has nothing of the package {package}")
    names = [name for file in _spelled_names(node) for name in library.datasets_in(file) or [file]]
    if not names:
        return for_the_prompt(node, scope)
    lines = [dataset_assignment(name, scope.top, package) for name in names]
    if scope.parent is None:
        return lines
    scope.job.preamble += lines  # R puts them at top level, wherever it is asked.
    return [comment(f"{deparse(node)} is done beforehand")]


def _at_top_level(node: n.Call, scope: Scope) -> None:
    if scope.parent is not None:
        raise Unportable(f"{node.name}() is used inside a function")


def _remove(node: n.Call, scope: Scope) -> list[str]:
    _at_top_level(node, scope)
    match node.args:
        case [n.Argument("list", n.Call(n.Name("ls"), args))] if all(
            arg.name in ("all", "all.names") for arg in args
        ):
            line = f"{scope.ours('rm')}(list={scope.ours('ls')}())"
            for spelling in scope.workspace.variables & scope.workspace.names.keys():
                scope.forget(scope.workspace.names[spelling])
            return [line]
    return _removed(_spelled_names(node), scope)


def _removed(names: list[str], scope: Scope) -> list[str]:
    spellings = [scope.spelling(name) for name in names]
    # `del` would raise for a name that is not there, and could leave one of rstyle's missing.
    is_plain = scope.workspace.variables - library.exported().keys() >= set(spellings)
    line = (
        f"del {', '.join(spellings)}"
        if is_plain
        else call(scope.ours("rm"), *map(string, spellings)).text
    )
    for name in names:
        scope.forget(name)
    return [line] if names else []


def _stale_columns(scope: Scope) -> list[str]:
    """After `attach` or `detach`, the columns fetched so far may no longer be the ones R finds."""
    return _removed(list(scope.workspace.columns), scope)


def _attach(node: n.Call, scope: Scope) -> list[str]:
    _at_top_level(node, scope)
    line = ordinary_call(node, scope).text
    scope.workspace.attached += 1
    return [line, *_stale_columns(scope)]


def _detach(node: n.Call, scope: Scope) -> list[str]:
    _at_top_level(node, scope)
    if any(
        arg.name in ("pos", "character.only") or isinstance(arg.value, n.Number)
        for arg in node.args
    ):
        raise Unportable("detach() is given a position or a computed name")
    names = [
        value.value if isinstance(value, n.String) else deparse(value)
        for value in values_of(node)[:1]
    ]
    if names and names[0].startswith("package:"):
        return [comment(f"{deparse(node)} is not needed")]
    scope.workspace.attached = max(scope.workspace.attached - 1, 0)
    return [call(scope.ours("detach"), *map(string, names)).text, *_stale_columns(scope)]


def _load(node: n.Call, scope: Scope) -> list[str]:
    _at_top_level(node, scope)
    if len(values := values_of(node)) != 1:
        raise Unportable("load() is given more than a file")
    line = call(scope.ours("load"), expression(values[0], scope), "globals()").text
    scope.job.loads_variables = True
    scope.facts = dict.fromkeys(scope.facts, UNKNOWN)
    scope.shared |= set(scope.workspace.spellings)
    return [line]


def for_the_prompt(node: n.Node, scope: Scope) -> list[str]:
    """Help pages and the data viewer, which are no part of a script's work."""
    return [comment(f"{deparse(node)} is for R's own prompt")]


COMMANDS: dict[str, Callable[[n.Call, Scope], list[str]]] = {
    "attach": _attach,
    "data": _data,
    "detach": _detach,
    "help": for_the_prompt,
    "install.packages": _package,
    "library": _package,
    "load": _load,
    "remove": _remove,
    "require": _package,
    "rm": _remove,
    "View": for_the_prompt,
}
