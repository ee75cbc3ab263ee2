"""Where it shows that R evaluates an argument only once it is used, and Python at once."""

from collections.abc import Iterator, Sequence

from rstyle.porter.analysis.matching import Passed
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.usage import names_in, statements_of
from rstyle.syntax import nodes as n


def draws(node: n.Node, scope: Scope) -> bool:
    """Whether evaluating `node` may take numbers from the random stream."""
    reached = (scope.provided(call.function) for call in _calls_reached(node, scope))
    return any(provided and provided.draws for provided in reached)


def has_effects(node: n.Node, scope: Scope) -> bool:
    """Whether evaluating `node` may draw, print, stop, or enter a function that calls itself."""
    return draws(node, scope) or any(
        call.name in ("cat", "print", "stop") or _is_recursive(call.name or "", scope)
        for call in _calls_reached(node, scope)
    )


def first_use(name: str, function: n.Function) -> int:
    """The place among the function's statements of the first that needs the parameter `name`."""
    needing = {name}
    for _ in function.params:
        needing |= {
            str(p.name) for p in function.params if p.value and needing & set(names_in(p.value))
        }
    statements = statements_of(function.body)
    places = (i for i, statement in enumerate(statements) if needing & set(names_in(statement)))
    return next(places, len(statements))


def is_surely_used(name: str, function: n.Function) -> bool:
    """Whether the function needs a parameter before anything could decide otherwise."""
    statements, place = statements_of(function.body), first_use(name, function)
    earlier = (node for statement in statements[: place + 1] for node in n.walk(statement))
    is_reached = place < len(statements) and not any(isinstance(node, n.If) for node in earlier)
    return is_reached and not is_overwritten(name, function)


def is_overwritten(name: str, function: n.Function) -> bool:
    """Whether the function assigns to a parameter before anything reads it."""
    statements = statements_of(function.body)[first_use(name, function) :]
    match statements[:1]:
        case [n.Binary("<-" | "=", n.Name(target), value) as step] if type(step) is n.Binary:
            return target == name and name not in names_in(value)
    return False


def draws_out_of_turn(function: n.Function, passed: Sequence[Passed], scope: Scope) -> bool:
    """Whether a seeded script would get other numbers from evaluating the arguments first."""
    drawing = [each.parameter for each in passed if each.parameter and draws(each.value, scope)]
    if not drawing or not scope.job.is_seeded:
        return False
    uses = [first_use(scope.workspace.names[parameter], function) for parameter in drawing]
    earlier = statements_of(function.body)[: max(uses)]
    return uses != sorted(uses) or any(draws(statement, scope) for statement in earlier)


def _calls_in(node: n.Node) -> Iterator[n.Call]:
    return (part for part in n.walk(node) if isinstance(part, n.Call))


def _calls_reached(node: n.Node, scope: Scope) -> Iterator[n.Call]:
    """The calls in `node`, and those in the script's own functions that they lead to."""
    pending, entered = [node], set()
    while pending:
        for call in _calls_in(pending.pop()):
            yield call
            if call.name and call.name not in entered and (function := scope.definition(call.name)):
                entered.add(call.name)
                pending.append(function)


def _is_recursive(name: str, scope: Scope) -> bool:
    function = scope.definition(name)
    return function is not None and any(call.name == name for call in _calls_in(function))
