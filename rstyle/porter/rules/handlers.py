"""`try` and `tryCatch` as Python's statements, inside which code can assign and return."""

from rstyle.porter.analysis.facts import UNKNOWN
from rstyle.porter.analysis.inference import allow_for_loop
from rstyle.porter.analysis.scope import DISCARD, Fate, Scope
from rstyle.porter.analysis.usage import names_in, reaches_out
from rstyle.porter.rules.blocks import body_lines
from rstyle.porter.writing.code import Unportable, indented
from rstyle.syntax import nodes as n

_CAUGHT = {"error": "R_ERRORS", "warning": "RWarning"}


def tolerated(node: n.Call, scope: Scope, fate: Fate) -> list[str]:
    """`try(expr)`, whose value nobody keeps."""
    body = next((arg.value for arg in node.args if arg.name in (None, "expr")), None)
    if body is None:
        raise Unportable("try() is given no code")
    opening = f"with {scope.helper('surviving_errors')}({'silent=True' * is_silent(node)}):"
    return [opening, *_guarded(body, scope, fate)]


def is_silent(node: n.Call) -> bool:
    return len(node.args) > 1 and node.args[-1].value in (n.Constant("TRUE"), n.Name("T"))


def without_warnings(body: n.Node, scope: Scope, fate: Fate) -> list[str]:
    """`suppressWarnings(body)`, where the body could not be a function's."""
    return [f"with {scope.helper('warnings_ignored')}():", *indented(body_lines(body, scope, fate))]


def caught(node: n.Call, scope: Scope, fate: Fate) -> list[str]:
    """`tryCatch(expr, error = , warning = , finally = )`."""
    parts = {arg.name or "expr": arg.value for arg in node.args if arg.value is not None}
    if unknown := parts.keys() - {"expr", "finally", *_CAUGHT}:
        raise Unportable(f"rstyle signals no condition of the class {min(unknown)}")
    body = _guarded(parts.get("expr", n.Constant("NULL")), scope, fate)
    if "warning" in parts:
        body = indented([f"with {scope.helper('warnings_raised')}():", *body])
    lines = ["try:", *body]
    for condition in (name for name in parts if name in _CAUGHT):
        lines += _handler(condition, parts[condition], scope, fate)
    if "finally" in parts or len(parts) < 2:
        lines += ["finally:", *_guarded(parts.get("finally", n.Block(())), scope, DISCARD)]
    return lines


def _guarded(body: n.Node, scope: Scope, fate: Fate) -> list[str]:
    """Code that may stop at any point, after which only what always held is known."""
    allow_for_loop(body, scope)
    before = dict(scope.facts)
    lines = indented(body_lines(body, scope, fate))
    scope.merge(before)
    return lines


def _handler(condition: str, handler: n.Node, scope: Scope, fate: Fate) -> list[str]:
    caught = (scope.helper if condition == "error" else scope.ours)(_CAUGHT[condition])
    name, body = "condition", None
    if isinstance(handler, n.Function) and len(handler.params) == 1:
        name = str(handler.params[0].name)
        # Python's clause has no scope of its own, and deletes its variable at the end.
        if not reaches_out(handler.body) and not scope.binds(name):
            body = handler.body
    if body is None:
        name = "the condition"
        body = n.Call(
            handler, (n.Argument(None, n.Name(name)),), start=handler.start, end=handler.end
        )
    if name not in names_in(body):
        return [f"except {caught}:", *_guarded(body, scope, fate)]
    scope.parameters |= {name}
    scope.facts[name] = UNKNOWN
    lines = [f"except {caught} as {scope.spelling(name)}:", *_guarded(body, scope, fate)]
    scope.parameters -= {name}
    del scope.facts[name]
    return lines
