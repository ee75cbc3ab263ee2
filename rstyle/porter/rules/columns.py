"""`with` and `within`, in which a frame's columns serve as variables."""

from rstyle.porter.analysis import library
from rstyle.porter.analysis.facts import UNKNOWN, Facts, Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.swallowing import arguments_text
from rstyle.porter.analysis.usage import (
    Usage,
    names_in,
    read_before_assigned,
    statements_of,
    unwrapped,
)
from rstyle.porter.rules.assignments import replacement_call
from rstyle.porter.rules.calls import handles
from rstyle.porter.rules.definitions import Definition
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.quoting import quoted
from rstyle.porter.writing.code import Code, Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse

_IN_STRINGS = n.Name | n.Number | n.String | n.Constant | n.Paren | n.Unary | n.Index | n.Argument


def _data_and_body(node: n.Call, scope: Scope) -> tuple[n.Node, n.Node]:
    if ignored := [
        arg for arg in node.args[2:] if arg.name not in (None, "data", "expr", "subset")
    ]:
        if any(arg.name == "na.rm" for arg in ignored):
            raise Unportable(f"R's {node.name}() ignores 'na.rm' in silence, so it has no effect")
        scope.job.note(f"R's {node.name}() ignores {arguments_text(ignored)}")
    values = [arg.value for arg in node.args if arg.value and arg not in ignored]
    if len(values) != 2:
        raise Unportable(f"{node.name}() is given more than a frame and an expression")
    data, body = values[::-1] if node.args[0].name == "expr" else values
    return data, body


@handles("with")
def _with(node: n.Call, scope: Scope) -> Code:
    data, body = _data_and_body(node, scope)
    frame = expression(data, scope)
    if all(_suits_a_string(part, scope) for part in n.walk(body)):
        return call(scope.ours("with_"), frame, quoted(unwrapped(body), scope, has_data=True))
    return call(scope.ours("with_"), frame, _function_of_columns(data, body, scope))


def _suits_a_string(node: n.Node, scope: Scope) -> bool:
    """Plain computing, with no function passed as a value, stays as short as it was in R."""
    if isinstance(node, n.Call):
        provided = scope.provided(node.function)
        is_plain = provided is not None and provided.area == "base" and not provided.is_invisible
        return (
            is_plain and isinstance(node.function, n.Name) and node.name not in ("cbind", "rbind")
        )
    return isinstance(node, _IN_STRINGS) or (
        isinstance(node, n.Binary) and node.op not in ("<-", "=", "<<-")
    )


@handles("within")
def _within(node: n.Call, scope: Scope) -> Code:
    data, body = _data_and_body(node, scope)
    steps = [_without_replacement(step, scope) for step in statements_of(body)]
    if not all(map(_is_plain_step, steps)):
        raise Unportable("the code inside within() does more than assign and remove columns")
    for step in steps:
        quoted(step, scope, has_data=True)
    return call(
        scope.ours("within"), expression(data, scope), string("; ".join(map(deparse, steps)))
    )


def _without_replacement(step: n.Node, scope: Scope) -> n.Node:
    """`levels(g) <- v` as `g <- set.levels(g, v)`."""
    match step:
        case n.Binary("<-" | "=", n.Call(_, [n.Argument(_, n.Name() as whole), *_]) as part, value):
            changed = replacement_call(part, value, scope)
            return n.Binary("<-", whole, n.Call(n.Name(str(changed.name)), changed.args))
    return step


def _is_plain_step(node: n.Node) -> bool:
    match node:
        case n.Binary("<-" | "=", n.Name() | n.Index(n.Name(), [_], False)) | n.Call(n.Name("rm")):
            return True
    return False


def _function_of_columns(data: n.Node, body: n.Node, scope: Scope) -> Code:
    """A function whose parameters are the columns. One that may be a variable defaults to it."""
    own = Usage([body])
    local = own.events.keys() - set(read_before_assigned(n.Function((), body), own))
    columns = [
        name for name in names_in(body) if name not in local and _may_be_column(name, body, scope)
    ]
    optional = [name for name in columns if _has_other_meaning(name, scope)]
    params = [n.Argument(name, None) for name in columns if name not in optional]
    params += [n.Argument(name, n.Name(name)) for name in optional]
    function = Definition(
        n.Function(tuple(params), body, start=body.start), scope, runs_at_once=True
    )
    function.eager = set(optional)
    column = Facts(Form.VECTOR, is_filled=True) if infer(data, scope).is_(Form.FRAME) else UNKNOWN
    for name in columns:
        function.scope.facts[name] = (
            column | infer(n.Name(name), scope) if scope.owner(name) else column
        )
    scope.job.labelled.update(columns)
    return function.as_value("among_columns")


def _has_other_meaning(name: str, scope: Scope) -> bool:
    return bool(scope.owner(name) or library.function(name) or _is_bundled(name, scope))


def _is_bundled(name: str, scope: Scope) -> bool:
    return (dataset := scope.dataset(name)) is not None and dataset.bundled


def _takes_function(call: n.Call, place: int, scope: Scope) -> bool:
    """Whether the argument at this place, if it names one of R's functions, is the `FUN`."""
    provided, name = scope.provided(call.function), getattr(call.args[place].value, "name", "")
    if not (provided and "FUN" in provided.formals.positional and library.function(name)):
        return False
    return call.args[place].name is None and place >= provided.formals.positional.index("FUN")


def _may_be_column(name: str, body: n.Node, scope: Scope) -> bool:
    if scope.owner(name):
        return not scope.holds_function(name)
    if name in ("T", "F", ".", "...") or library.constant(name):
        return False
    calls = (node for node in n.walk(body) if isinstance(node, n.Call))
    return not any(
        arg.value == n.Name(name)
        and (arg.name in ("FUN", "family") or (place > 0 and _takes_function(each, place, scope)))
        for each in calls
        for place, arg in enumerate(each.args)
    )
