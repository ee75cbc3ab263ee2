"""Control flow, and what becomes of a statement's value."""

from dataclasses import replace
from typing import cast

from rstyle.dispatch import declared_classes
from rstyle.porter.analysis.absent import showing_null
from rstyle.porter.analysis.facts import Facts, Form, changed
from rstyle.porter.analysis.inference import allow_for_loop, element, infer
from rstyle.porter.analysis.plots import added_plots, title_afterwards
from rstyle.porter.analysis.scope import DISCARD, PRINT, Fate, Scope
from rstyle.porter.analysis.tree import call_of, is_assignment, result_of, values_of
from rstyle.porter.analysis.usage import needs_statements, reaches_out, unwrapped
from rstyle.porter.analysis.visibility import Visibility, visibility
from rstyle.porter.rules.assignments import assigned
from rstyle.porter.rules.blocks import body_lines
from rstyle.porter.rules.calls import ordinary_call
from rstyle.porter.rules.commands import COMMANDS
from rstyle.porter.rules.dispatch import expression, statement
from rstyle.porter.rules.handlers import caught, tolerated, without_warnings
from rstyle.porter.rules.language import evaluation
from rstyle.porter.rules.operations import check_assignment, condition
from rstyle.porter.rules.packages import (
    for_the_prompt,
    load_packages,
    loads_several,
    not_needed,
    sets_up_knitr,
)
from rstyle.porter.writing.code import Unportable, call, indented, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse, deparse_lines


@statement.register
def _value(node: n.Node, scope: Scope, fate: Fate) -> list[str]:
    if fate.assignment is not None:
        return assigned(replace(fate.assignment, right=node), scope)
    if fate.action == "discard":
        return [expression(node, scope).text]
    seen = visibility(node, scope)
    code = expression(showing_null(node, scope) if fate.action == "print" else node, scope)
    if fate.action != "print":
        is_wanted = Visibility.SHOWN in seen or (
            Visibility.HIDDEN in seen and fate.action == "return"
        )
        return [f"return {code}" if is_wanted else code.text]
    if Visibility.SHOWN not in seen:
        return [code.text]
    if Visibility.HIDDEN in seen:
        raise Unportable("whether R prints this value depends on the path that the function takes")
    if Visibility.NOTHING not in seen:
        return [call(scope.ours("print_"), code).text]
    own_print = [scope.ours("print_")] * ("print" in scope.job.methods)
    return [call(scope.helper("autoprint"), code, *own_print).text]


@statement.register
def _call(node: n.Call, scope: Scope, fate: Fate) -> list[str]:
    name = node.name or ""
    if scope.holds_function(name) and isinstance(node.function, n.Name):
        return _value(node, scope, fate)
    if branches := _as_branches(node, fate):
        return statement(branches, scope, fate)
    if fate.action in ("discard", "print") and (steps := title_afterwards(node, scope)):
        return [line for step in steps for line in statement(step, scope, fate)]
    if fate.action in ("assign", "discard") and (after := _after_summary(node, scope)):
        return statement(node, scope, PRINT) + statement(after, scope, fate) * bool(fate.assignment)
    match name, values_of(node):
        case "print", [n.Call() as summary] if after := _after_summary(summary, scope):
            shown = statement(summary, scope, PRINT)
            return shown + statement(call_of("print", after), scope, fate)
    if name == "eval" and fate.action == "print":
        return [evaluation(node, scope, show=True).text]
    if name == "return":
        return _return(node, scope)
    if sets_up_knitr(node):
        return not_needed(node, scope)
    if name in COMMANDS and fate.assignment is None:
        return COMMANDS[name](node, scope)
    # R prints the value only after `finally`, which Python's statement could not do.
    prints_last = fate.action == "print" and any(arg.name == "finally" for arg in node.args)
    if name == "tryCatch" and prints_last and Visibility.SHOWN in visibility(node, scope):
        return _value(node, scope, fate)
    if name == "tryCatch":
        return caught(node, scope, fate)
    if name == "try" and fate.action in ("discard", "print", "conclude"):
        return tolerated(node, scope, fate)
    if name == "suppressWarnings" and len(values := values_of(node)) == 1 and reaches_out(node):
        return without_warnings(values[0], scope, fate)
    if loads_several(node):
        return load_packages(node, scope) + _whether_loaded(node, scope, fate)
    if (
        name == "print"
        and fate.action in ("discard", "print")
        and len(values := values_of(node)) == 1
        and (listing := _listed(values[0], scope))
    ):
        return [listing]
    if name == "stop" or (name == "print" and fate.action in ("discard", "print", "conclude")):
        return [ordinary_call(cast(n.Call, showing_null(node, scope)), scope).text]
    if name == "invisible" and not node.args and fate.action in ("discard", "print"):
        return []
    if name == "invisible" and len(node.args) == 1 and (inner := node.args[0].value):
        return statement(inner, scope, DISCARD if fate.action in ("print", "conclude") else fate)
    return _value(node, scope, fate)


def _after_summary(node: n.Call, scope: Scope) -> n.Node | None:
    """What R gives for a summary that it prints at once, whatever becomes of the value."""
    match node:
        case n.Call(n.Name("summary"), [n.Argument(None, n.Name() as fit), *_]):
            values = {"rpart": fit, "mvr": n.Constant("NULL")}
            kinds = {declared_classes(kind) for kind in infer(fit, scope).classes}
            return next((value for kind, value in values.items() if kinds == {(kind,)}), None)
    return None


def _whether_loaded(node: n.Call, scope: Scope, fate: Fate) -> list[str]:
    """`sapply(packages, require, ...)` gives a TRUE for each."""
    if fate is DISCARD or (n.Name("require") not in values_of(node) and not fate.assignment):
        return []
    always = n.Function((n.Argument("package", None),), n.Constant("TRUE"))
    return _value(call_of(str(node.name), values_of(node)[0], always), scope, fate)


def _as_branches(node: n.Node, fate: Fate) -> n.If | None:
    """An `if` for what is used as one: `ifelse(a, return(1), x[i] <- 2)` or `ok || return()`."""
    match node:
        case n.Binary("&&" | "||" as op, test, step) if reaches_out(step) and fate is DISCARD:
            return n.If(test if op == "&&" else n.Unary("!", test), step)
        case n.Call(
            n.Name("ifelse"),
            [n.Argument(None, n.Node() as test), n.Argument(None, yes), n.Argument(None, no)],
        ) if yes and no and any(map(_is_statement if fate.assignment else reaches_out, (yes, no))):
            return n.If(test, _shown(yes), _shown(no))
    return None


def _is_statement(node: n.Node) -> bool:
    """Whether `node` reaches out by more than an assignment, which an expression could make."""
    match node := unwrapped(node):
        case n.Binary("<-" | "=", n.Name(), value):
            return needs_statements(value)
    return needs_statements(node)


def _shown(node: n.Node) -> n.Node:
    """`node`, made to show its value even if that is an assignment's."""
    if isinstance(node, n.Block) and node.statements:
        return replace(node, statements=(*node.statements[:-1], _shown(node.statements[-1])))
    return n.Paren(node, start=node.start, end=node.end) if is_assignment(node) else node


@statement.register
def _name(node: n.Name, scope: Scope, fate: Fate) -> list[str]:
    """At R's prompt, a function's name prints its code."""
    if fate.action == "print" and (listing := _listed(node, scope)):
        return [listing]
    if (
        fate.action == "print"
        and infer(node, scope).is_(Form.FUNCTION)
        and not scope.owner(node.name)
    ):
        raise Unportable("it prints the code of one of R's own functions")
    return _value(node, scope, fate)


def _listed(node: n.Node, scope: Scope) -> str | None:
    """The line that prints the code of one of the script's functions, if `node` names one."""
    function = scope.definition(node.name) if isinstance(node, n.Name) else None
    if function is None or scope.workspace.is_interactive:
        return None
    if not isinstance(original := scope.job.as_written(function), n.Function):
        return None
    head = deparse(replace(original, body=n.Verbatim(""))).replace("function(", "function (", 1)
    listing = "\n".join([head, *deparse_lines(original.body)])
    return call(scope.ours("writeLines"), string(listing)).text


@statement.register
def _unary(node: n.Unary, scope: Scope, fate: Fate) -> list[str]:
    return for_the_prompt(node, scope) if node.op == "?" else _value(node, scope, fate)


def _return(node: n.Call, scope: Scope) -> list[str]:
    if scope.fate is None:
        raise Unportable("return() is used outside a function")
    if len(node.args) > 1:
        raise Unportable("return() is given several values")
    if not node.args or node.args[0].value is None:
        return ["return None"]
    lines = statement(node.args[0].value, scope, scope.fate)
    return lines if lines and lines[-1].startswith("return") else [*lines, "return None"]


@statement.register
def _parenthesised(node: n.Paren, scope: Scope, fate: Fate) -> list[str]:
    inner = unwrapped(node)
    if isinstance(inner, n.Call) and inner.name == "return":
        return statement(inner, scope, fate)
    if isinstance(inner, n.Binary) and is_assignment(inner):
        lines = statement(inner, scope, DISCARD)
        return lines if fate is DISCARD else lines + _value(result_of(inner), scope, fate)
    return _value(node, scope, fate)


@statement.register
def _assignment(node: n.Binary, scope: Scope, fate: Fate) -> list[str]:
    if fate.action in ("discard", "print") and (layers := added_plots(node, scope)):
        drawn = [line for layer in layers for line in statement(layer, scope, DISCARD)]
        total = call_of("integer", n.Number(0.0))  # R's sum of their NULLs.
        return drawn + statement(total, scope, fate) * (fate.action == "print")
    if not is_assignment(node):
        branches = _as_branches(node, fate)
        return statement(branches, scope, fate) if branches else _value(node, scope, fate)
    check_assignment(node)
    value = unwrapped(node.right)
    value = _as_branches(value, Fate("assign", node)) or value
    is_handled = isinstance(value, n.Call) and (
        value.name in ("return", "tryCatch") or loads_several(value) or _after_summary(value, scope)
    )
    if (
        is_assignment(value)
        or is_handled
        or (isinstance(value, n.If | n.Block) and _is_long(value))
    ):
        lines = statement(value, scope, Fate("assign", node))
    else:
        lines = assigned(node, scope)
    if fate.action in ("return", "assign"):
        lines += _value(result_of(node), scope, fate)
    return lines


def _is_long(node: n.Node) -> bool:
    """Whether a value reads better, or only works, as statements that each assign it."""
    if isinstance(node, n.If) and isinstance(node.otherwise, n.If):
        return True
    return needs_statements(node) or any(
        getattr(each, "name", "") == "stop" for each in n.walk(node)
    )


@statement.register
def _block(node: n.Block, scope: Scope, fate: Fate) -> list[str]:
    return body_lines(node, scope, fate)


@statement.register
def _branch(node: n.If, scope: Scope, fate: Fate) -> list[str]:
    lines, word, outcomes = [], "if", []
    rest: n.Node | None = node
    while isinstance(rest, n.If):
        lines.append(f"{word} {condition(rest.condition, scope)}:")
        before = dict(scope.facts)
        lines += indented(body_lines(rest.then, scope, fate))
        outcomes.append(scope.facts)
        scope.facts, rest, word = before, rest.otherwise, "elif"
    if rest is not None or fate.action == "assign":
        lines += ["else:", *indented(body_lines(rest or n.Block(()), scope, fate))]
    for outcome in outcomes:
        scope.merge(outcome)
    return lines


@statement.register
def _for(node: n.For, scope: Scope, fate: Fate) -> list[str]:
    sequence, facts = expression(node.sequence, scope), infer(node.sequence, scope)
    if not facts.is_(Form.VECTOR | Form.LIST) or isinstance(node.sequence, n.Member):
        # Python would run over a frame's labels, a string's letters or a column's categories.
        sequence = call(scope.helper("elements"), sequence)
    allow_for_loop(node, scope)
    settled = dict(scope.facts)
    variable, opening = scope.define(node.variable, element(facts)), []
    if scope.usage.next_change(node.variable, node.sequence.end):
        opening = [f"{variable} = {scope.helper('copy_of')}({variable})"]
        scope.facts[node.variable] = changed(element(facts))
    return [f"for {variable} in {sequence}:", *_loop_body(node.body, scope, settled, opening)]


@statement.register
def _while(node: n.While | n.Repeat, scope: Scope, fate: Fate) -> list[str]:
    allow_for_loop(node, scope)
    test = condition(node.condition, scope) if isinstance(node, n.While) else True
    return [f"while {test}:", *_loop_body(node.body, scope, dict(scope.facts), [])]


def _loop_body(
    body: n.Node, scope: Scope, settled: dict[str, Facts], opening: list[str]
) -> list[str]:
    scope.loops += 1
    lines = indented(opening + body_lines(body, scope, DISCARD))
    scope.loops -= 1
    scope.merge(settled)
    return lines


@statement.register
def _jump(node: n.Jump, scope: Scope, fate: Fate) -> list[str]:
    if not scope.loops:
        raise Unportable(f"`{node.word}` is used outside a loop")
    return ["break" if node.word == "break" else "continue"]
