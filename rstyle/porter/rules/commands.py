"""Calls that act on R's workspace, and so become statements of another shape."""

from collections.abc import Callable

from rstyle.porter.analysis import library
from rstyle.porter.analysis.datasets import columns_of
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.simplify import values_of
from rstyle.porter.analysis.workspace import Attachment
from rstyle.porter.rules.calls import ordinary_call
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.packages import (
    FOR_THE_PROMPT,
    LOADING,
    NOT_NEEDED,
    for_the_prompt,
    load_data,
    load_packages,
    not_needed,
    spelled_names,
)
from rstyle.porter.rules.workspace import allow_for_new_variables, require_top_level
from rstyle.porter.writing.code import Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse


def _remove(node: n.Call, scope: Scope) -> list[str]:
    require_top_level(node, scope)
    match node.args:
        case [n.Argument("list", n.Call(n.Name("ls"), args))] if all(
            arg.name in ("all", "all.names") for arg in args
        ):
            line = f"{scope.ours('rm')}(list={scope.ours('ls')}())"
            for spelling in scope.workspace.variables & scope.workspace.names.keys():
                scope.forget(scope.workspace.names[spelling])
            return [line]
    return _removed(spelled_names(node), scope)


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
    require_top_level(node, scope)
    line = ordinary_call(node, scope).text
    label = deparse(values_of(node)[0]) if node.args else ""
    dataset = scope.workspace.datasets.get(label)
    columns = columns_of(dataset) if dataset else None
    scope.workspace.attached.insert(0, Attachment(label, node.end, columns))
    return [line, *_stale_columns(scope)]


def _detach(node: n.Call, scope: Scope) -> list[str]:
    require_top_level(node, scope)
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
        return not_needed(node, scope)
    attached = scope.workspace.attached
    if gone := next((each for each in attached if not names or each.label == names[0]), None):
        attached.remove(gone)
    return [call(scope.ours("detach"), *map(string, names)).text, *_stale_columns(scope)]


def _load(node: n.Call, scope: Scope) -> list[str]:
    require_top_level(node, scope)
    if len(values := values_of(node)) != 1:
        raise Unportable("load() is given more than a file")
    line = call(scope.ours("load"), expression(values[0], scope), "globals()").text
    allow_for_new_variables(scope)
    return [line]


COMMANDS: dict[str, Callable[[n.Call, Scope], list[str]]] = {
    "attach": _attach,
    "data": load_data,
    "detach": _detach,
    "load": _load,
    "remove": _remove,
    "rm": _remove,
    **dict.fromkeys(LOADING, load_packages),
    **dict.fromkeys(NOT_NEEDED, not_needed),
    **dict.fromkeys(FOR_THE_PROMPT, for_the_prompt),
}
