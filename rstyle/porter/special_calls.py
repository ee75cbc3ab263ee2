"""Functions that R gives their arguments unevaluated, or whose twin has another shape."""

from collections.abc import Callable
from dataclasses import replace

from rstyle.porter.calls import SPECIAL, provided_call
from rstyle.porter.code import Code, Rank, Unportable, call
from rstyle.porter.definitions import with_columns
from rstyle.porter.facts import UNKNOWN, Form
from rstyle.porter.inference import infer
from rstyle.porter.library import required
from rstyle.porter.quoting import quoted
from rstyle.porter.scope import Scope
from rstyle.porter.simplify import call_of
from rstyle.porter.translation import expression
from rstyle.porter.usage import needs_statements, own_nodes, unwrapped
from rstyle.porter.values import without_type
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse

Handler = Callable[[n.Call, Scope], Code | None]


def _handles(*names: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        SPECIAL.update(dict.fromkeys(names, handler))
        return handler

    return register


def values_of(node: n.Call) -> list[n.Node]:
    return [arg.value for arg in node.args if arg.value is not None]


def ordinary_call(node: n.Call, scope: Scope) -> Code:
    return provided_call(required(str(node.name)), node, scope)


@_handles("attach", "data", "detach", "library", "load", "require", "return", "rm")
def _statement_only(node: n.Call, scope: Scope) -> Code:
    raise Unportable(f"{node.name}() is used inside another expression")


@_handles("UseMethod", "NextMethod")
def _dispatch(node: n.Call, scope: Scope) -> Code:
    raise Unportable("rstyle has no S3 classes of the script's own")


@_handles("invisible")
def _invisible(node: n.Call, scope: Scope) -> Code:
    return expression(next(iter(values_of(node)), n.Constant("NULL")), scope)


@_handles("print")
def _print(node: n.Call, scope: Scope) -> Code:
    """Inside an expression, `print` also gives its argument back."""
    return provided_call(required("print"), node, scope, scope.helper("printed"))


@_handles("c")
def _combine(node: n.Call, scope: Scope) -> Code | None:
    names = [arg.name for arg in node.args if arg.name]
    if len(set(names)) < len(names):
        return ordinary_call(
            call_of("c", *(replace(node, args=(arg,)) for arg in node.args)), scope
        )
    values = values_of(node)
    if values and not names and all(without_type(value) != value for value in values):
        return call(
            scope.ours("as_integer"), expression(call_of("c", *map(without_type, values)), scope)
        )
    return None


@_handles("is.null")
def _is_null(node: n.Call, scope: Scope) -> Code | None:
    """R gives NULL for a component that is not there, where rstyle raises."""
    match values_of(node):
        case [n.Member(whole, name, "$")]:
            key: n.Node = n.String(name)
        case [n.Index(whole, [n.Argument(None, n.Node() as key)], True)]:
            pass
        case _:
            return None
    found = call(scope.helper("component"), expression(whole, scope), expression(key, scope))
    return call(scope.ours("is_null"), found)


@_handles("class", "identical", "inherits", "is.double", "is.integer", "str", "typeof")
def _reveals_type(node: n.Call, scope: Scope) -> Code:
    """A count is Python's `int`, which rstyle would take for a double."""

    def typed(arg: n.Argument) -> n.Argument:
        facts = infer(arg.value, scope) if arg.value else UNKNOWN
        if arg.value is None or not (facts.is_integer and facts.is_(Form.SCALAR)):
            return arg
        return replace(arg, value=call_of("as.integer", call_of("c", arg.value)))

    return ordinary_call(replace(node, args=tuple(map(typed, node.args))), scope)


@_handles("missing")
def _missing(node: n.Call, scope: Scope) -> Code:
    match values_of(node):
        case [n.Name(name)] if name in scope.parameters and name not in scope.defaults:
            return Code(f"{scope.spelling(name)} is None", Rank.COMPARISON)
    raise Unportable("missing() is asked about something other than a parameter with no default")


@_handles("match.arg")
def _match_arg(node: n.Call, scope: Scope) -> Code | None:
    match node.args:
        case [n.Argument(None, n.Name(name) as value)] if name in scope.defaults:
            return ordinary_call(call_of("match.arg", value, scope.defaults[name]), scope)
    return None


@_handles("exists", "ls")
def _about_variables(node: n.Call, scope: Scope) -> None:
    if scope.parent is not None:
        raise Unportable(f"{node.name}() is used inside a function")
    scope.job.labelled.update(scope.workspace.spellings)


@_handles("suppressWarnings", "system.time", "tryCatch")
def _guarded(node: n.Call, scope: Scope) -> None:
    for arg in node.args:
        if arg.value is not None and arg.name in (None, "expr", "finally"):
            if any(map(_reaches_out, own_nodes(arg.value))):
                raise Unportable(f"the code inside {node.name}() assigns, returns or leaves a loop")


def _reaches_out(node: n.Node) -> bool:
    is_assigning = isinstance(node, n.Binary) and node.op in ("<-", "=")
    return is_assigning or isinstance(node, n.Jump | n.For) or getattr(node, "name", "") == "return"


@_handles("with")
def _with(node: n.Call, scope: Scope) -> Code | None:
    if len(node.args) != 2 or len(values := values_of(node)) != 2:
        return None
    data, body = values[::-1] if node.args[0].name == "expr" else values
    frame = expression(data, scope)
    areas = {
        getattr(scope.provided(each.function), "area", None)
        for each in n.walk(body)
        if isinstance(each, n.Call)
    }
    is_plain = not needs_statements(body) and not any(
        isinstance(each, n.Function | n.If) for each in n.walk(body)
    )
    # Only Python code can lend its text to headings and labels.
    if (
        is_plain
        and areas <= {"base"}
        and not {"cbind", "rbind", "print"} & {getattr(each, "name", "") for each in n.walk(body)}
    ):
        return call(scope.ours("with_"), frame, quoted(unwrapped(body), scope, has_data=True))
    return call(scope.ours("with_"), frame, with_columns(body, scope))


@_handles(
    "binomial",
    "Gamma",
    "gaussian",
    "inverse.gaussian",
    "poisson",
    "quasi",
    "quasibinomial",
    "quasipoisson",
)
def _family(node: n.Call, scope: Scope) -> Code:
    """R lets a link's name go without quotes."""
    args = (
        replace(arg, value=n.String(deparse(arg.value)))
        if isinstance(arg.value, n.Name) and scope.owner(arg.value.name) is None
        else arg
        for arg in node.args
    )
    return ordinary_call(replace(node, args=tuple(args)), scope)


@_handles("curve")
def _curve(node: n.Call, scope: Scope) -> Code:
    args = list(node.args)
    named = {arg.name: arg.value for arg in args}
    variable = named["xname"].value if isinstance(named.get("xname"), n.String) else "x"  # type: ignore[union-attr]
    for position, arg in enumerate(args):
        if arg.name == ("expr" if "expr" in named else None) and arg.value is not None:
            if not isinstance(arg.value, n.Name) or arg.value.name == variable:
                function = n.Function((n.Argument(variable, None),), arg.value)
                args[position] = replace(arg, value=function)
            break
    return ordinary_call(replace(node, args=tuple(args)), scope)


@_handles("expression")
def _plotmath(node: n.Call, scope: Scope) -> Code:
    """rstyle draws no mathematics, so a label shows the expression's text."""
    texts = [n.String(_plain_text(value)) for value in values_of(node)]
    return expression(texts[0] if len(texts) == 1 else call_of("c", *texts), scope)


def _plain_text(node: n.Node) -> str:
    match node:
        case n.String(text):
            return text
        case n.Call(n.Name("paste" | "italic" | "bold" | "plain")):
            return "".join(map(_plain_text, values_of(node)))
    return deparse(node)
