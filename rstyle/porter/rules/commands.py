"""Calls that act on R's workspace, and so become statements of another shape."""

from collections.abc import Callable
from dataclasses import replace

from rstyle.porter.analysis.absent import likely_columns
from rstyle.porter.analysis.datasets import columns_of
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import values_of
from rstyle.porter.analysis.usage import names_in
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
from rstyle.porter.rules.workspace import arguments_of, loading, require_top_level
from rstyle.porter.writing.code import Unportable, call, comment, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse


def _remove(node: n.Call, scope: Scope) -> list[str]:
    if scope.parent is not None:
        return _remove_locals(node, scope)
    match node.args:
        case [n.Argument("list", n.Call(n.Name("ls"), args))] if all(
            arg.name in ("all", "all.names") for arg in args
        ):
            line = f"{scope.ours('rm')}(list={scope.ours('ls')}())"
            for spelling in scope.workspace.variables & scope.workspace.names.keys():
                scope.forget(scope.workspace.names[spelling])
            return [line]
        case [n.Argument("list", n.Node() as names)] if names_in(names) or n.Name("ls") in n.walk(
            names
        ):
            scope.job.labelled.update(scope.workspace.spellings)
            line = f"{scope.ours('rm')}(list={expression(names, scope)})"
            for name in filter(scope.dataset, list(scope.facts)):  # The set itself may show again.
                scope.forget(name)
                scope.job.unseen.add(name)
            return [line]
    if any(arg.name == "envir" for arg in node.args):
        raise Unportable("rm() is told where to look")
    return _removed(spelled_names(node), scope)


def _remove_locals(node: n.Call, scope: Scope) -> list[str]:
    """A function's variables go when it returns, so this matters only if later code could tell."""
    outer = scope.parent or scope
    around = next(each for each in scope.job.statements if each.start <= node.start < each.end)
    later = {
        each.name for each in n.walk(around) if isinstance(each, n.Name) and each.start > node.end
    }
    looks_elsewhere = any(arg.name not in (None, "list") for arg in node.args)
    uncovers_another = any(map(outer.owner, later.intersection(spelled_names(node))))
    if looks_elsewhere or uncovers_another or "exists" in later:
        require_top_level(node, scope)
    return not_needed(node, scope)


def _removed(names: list[str], scope: Scope) -> list[str]:
    # `del` would raise for a name that is not there, and could leave one of rstyle's missing.
    line = call(scope.ours("rm"), *(string(scope.spelling(name)) for name in names)).text
    for name in names:
        scope.forget(name)
    return [line] if names else []


def _stale_columns(scope: Scope) -> list[str]:
    """After `attach` or `detach`, the columns fetched so far may no longer be the ones R finds."""
    return _removed(list(scope.workspace.columns), scope)


def _attach(node: n.Call, scope: Scope) -> list[str]:
    usual = n.Argument("pos", n.Number(2)), n.Argument("pos", n.Number(2, "integer"))
    args = (arg for arg in node.args if arg.name != "warn.conflicts" and arg not in usual)
    line = ordinary_call(replace(node, args=tuple(args)), scope).text
    label = deparse(values_of(node)[0]) if node.args else ""
    if n.Name("detach") in scope.job.nodes:  # It goes by R's spelling of the name.
        scope.job.labelled.update(names_in(node))
    for frame in values_of(node)[:1]:
        scope.job.column_names.update(likely_columns(frame, scope, set()))
    if scope.parent is not None:
        return [line]
    dataset = scope.workspace.datasets.get(label)
    is_changed = any(event.offset < node.end for event in scope.usage.events.get(label, ()))
    columns = columns_of(dataset) if dataset and not (is_changed or scope.loops) else None
    scope.workspace.attached.insert(0, Attachment(label, node.end, columns))
    return [line, *_stale_columns(scope)]


def _detach(node: n.Call, scope: Scope) -> list[str]:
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
    line, attached = call(scope.ours("detach"), *map(string, names)).text, scope.workspace.attached
    if scope.parent is not None:
        return [line]
    if gone := next((each for each in attached if not names or each.label == names[0]), None):
        attached.remove(gone)
    return [line, *_stale_columns(scope)]


def _load(node: n.Call, scope: Scope) -> list[str]:
    return [loading(node, scope).text]


def _quit(node: n.Call, scope: Scope) -> list[str]:
    status = arguments_of(node, "save status runLast").get("status")
    return [f"raise SystemExit({expression(status, scope)})" if status else "raise SystemExit"]


def _set_environment_variables(node: n.Call, scope: Scope) -> list[str]:
    if any(arg.name == "TZ" for arg in node.args):
        raise Unportable("Sys.setenv() changes the time zone; give `tz` to each function instead")
    return not_needed(node, scope)


def _set_lattice_theme(node: n.Call, scope: Scope) -> list[str]:
    scope.job.note("lattice's plots are drawn without the style that trellis.par.set() gives")
    return [comment(deparse(node))]


COMMANDS: dict[str, Callable[[n.Call, Scope], list[str]]] = {
    "attach": _attach,
    "data": load_data,
    "detach": _detach,
    "load": _load,
    "q": _quit,
    "quit": _quit,
    "remove": _remove,
    "rm": _remove,
    "Sys.setenv": _set_environment_variables,
    "trellis.par.set": _set_lattice_theme,
    **dict.fromkeys(LOADING, load_packages),
    **dict.fromkeys(NOT_NEEDED, not_needed),
    **dict.fromkeys(FOR_THE_PROMPT, for_the_prompt),
}
