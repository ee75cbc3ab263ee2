"""Assignment to a variable, to a part of one, or through a replacement function."""

from dataclasses import replace

from rstyle.porter.analysis import library
from rstyle.porter.analysis.absent import is_only_shown, showing_null
from rstyle.porter.analysis.factors import may_be_factor
from rstyle.porter.analysis.facts import UNKNOWN, Facts, Form, changed
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import COMPONENT, call_of, is_formula, values_of
from rstyle.porter.analysis.usage import holder, root_variable, unwrapped
from rstyle.porter.rules.classes import defined
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.pairing import by_position
from rstyle.porter.rules.sharing import kept_apart
from rstyle.porter.rules.values import brackets
from rstyle.porter.writing.code import Code, Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_PARTS_OF_FITS = words("call coefficients finalModel rotation terms xlevels")


def assigned(node: n.Binary, scope: Scope) -> list[str]:
    """`target <- value`, where the value is one expression."""
    target, value = node.left, unwrapped(node.right)
    if isinstance(target, n.Name):
        if isinstance(value, n.Function):
            return defined(target.name, value, scope)
        if isinstance(value, n.Member) and is_only_shown(target.name, scope):
            value = showing_null(value, scope)
        code, facts = kept_apart(target.name, value, expression(value, scope), node.end, scope)
        scope.shared.discard(target.name)
        if code.text.isdecimal() and scope.usage.accumulates(target.name):
            code = Code(f"{code}.0")  # A total of 100000 prints as 1e+05 only if it is a float.
        return [f"{scope.define(target.name, facts)} = {code}"]
    name = root_variable(target)
    if name is None:
        raise Unportable("the left side of the assignment is no variable")
    if scope.parent is not None and not scope.binds(name):
        raise Unportable(f"'{name}' is changed from inside another call")
    variable = expression(n.Name(name), scope)  # This loads it, if it is a data set or a column.
    if scope.owner(name) is None and variable.text != scope.spelling(name):
        scope.job.preamble.append(f"{scope.spelling(name)} = {scope.helper('copy_of')}({variable})")
        variable = Code(scope.define(name, changed(UNKNOWN)))
        scope.shared.discard(name)
    if name in scope.job.assigned_from_inside:  # Who else holds its value cannot be known.
        copying = f"{variable} = {scope.helper('copy_of')}({variable})"
        return [copying, *_replaced(target, value, node, scope)]
    if name in scope.shared:
        scope.shared.remove(name)
        scope.job.preamble.append(f"{variable} = {scope.helper('copy_of')}({variable})")
    return _replaced(target, value, node, scope)


def _replaced(target: n.Node, value: n.Node, whole: n.Binary, scope: Scope) -> list[str]:
    """As R does, make a changed copy of the holder and assign that, out to the variable."""
    inner = holder(target)
    if inner is None:
        return assigned(replace(whole, left=target, right=value), scope)
    match target:
        case n.Call():
            return _replaced(inner, replacement_call(target, value, scope), whole, scope)
        case n.Member(_, slot, "@"):
            return _replaced(inner, _with_component(inner, slot, value, scope), whole, scope)
        case n.Member(n.Name(name) as fit, part) if _may_be_result(infer(fit, scope), part):
            return [f"{scope.spelling(name)} = {_with_component(fit, part, value, scope).text}"]
        case n.Index(n.Name(name), [n.Argument(None, n.Node() as key)]) if _is_formula(name, scope):
            parts = (expression(part, scope) for part in (inner, key, value))
            return [f"{scope.spelling(name)} = {call(scope.helper('with_sides'), *parts)}"]
        case n.Member(n.Name(name)) | n.Index(n.Name(name)):
            is_element = isinstance(target, n.Member) or target.double  # It may be a whole factor.
            if not is_element or infer(inner, scope).is_(Form.ATOMIC):
                value = _as_stored(value, inner, scope)
            line = _in_place(expression(inner, scope), target, value, scope)
            scope.define(name, changed(infer(inner, scope)))
            return [line]
        case n.Member(_, part):
            return _replaced(inner, _with_component(inner, part, value, scope), whole, scope)
        case n.Index(n.Member(n.Name() as d, column), [rows], False) if infer(d, scope).is_(
            Form.FRAME
        ):
            # This also makes the column, as R does if it is not there yet.
            value = _as_stored(value, _or_null(inner), scope)
            return _replaced(
                n.Index(d, (rows, n.Argument(None, n.String(column)))), value, whole, scope
            )
        case n.Index(_, [n.Argument(None, n.Node() as key)], False):
            old = _or_null(inner)
            new = call_of("replace", old, key, _as_stored(value, old, scope))
            return _replaced(inner, new, whole, scope)
    return _through_temporary(target, inner, value, whole, scope)


def _as_stored(value: n.Node, target: n.Node, scope: Scope) -> n.Node:
    """`value` for a part of `target`, into which R would write a factor's codes."""
    if infer(target, scope).is_(Form.FRAME) or not may_be_factor(value, scope):
        return value
    parts = expression(value, scope), expression(target, scope)
    return n.Verbatim(call(scope.helper("as_stored"), *parts).text)


def _is_formula(name: str, scope: Scope) -> bool:
    values = [x.value for x in (scope.owner(name) or scope).usage.events.get(name, ()) if x.value]
    makers = ("as.formula", "formula", "reformulate")
    return bool(values) and all(
        is_formula(value) or (isinstance(value, n.Call) and value.name in makers)
        for value in values
    )


def _may_be_result(facts: Facts, part: str) -> bool:
    """Whether `x$part <- ` must allow for a fit, which cannot be changed in place."""
    is_likely = facts.result_classes or part in _PARTS_OF_FITS or Form.FRAME not in facts.form
    return Form.RESULT in facts.form and bool(is_likely)


def _through_temporary(
    target: n.Node, inner: n.Node, value: n.Node, whole: n.Binary, scope: Scope
) -> list[str]:
    part = scope.temporary("part")
    lines = [
        f"{part} = {call(scope.helper('copy_of'), expression(inner, scope))}",
        _in_place(Code(part), target, value, scope),
        *_replaced(inner, n.Verbatim(part), whole, scope),
    ]
    scope.temporaries.remove(part)
    return lines


def _with_component(whole: n.Node, name: str, value: n.Node, scope: Scope) -> n.Verbatim:
    parts = expression(_or_null(whole), scope), string(name), expression(value, scope)
    return n.Verbatim(call(scope.helper("with_component"), *parts).text)


@expression.register
def _temporary(node: n.Verbatim, scope: Scope) -> Code:
    return Code(node.text)


def _or_null(node: n.Node) -> n.Node:
    """An assignment to `x$a[i]` makes `x$a` if it is not there."""
    if not isinstance(node, n.Member) or node.op != "$":
        return node
    return call_of(COMPONENT, node.target, n.String(node.name))


def _in_place(whole: Code, target: n.Node, value: n.Node, scope: Scope) -> str:
    code = by_position(value, target, scope)
    if isinstance(target, n.Index):
        return f"{brackets(whole, changed(UNKNOWN), target, scope)} = {code}"
    assert isinstance(target, n.Member)
    # Only R's brackets take None to mean removal.
    indexer = ".r" if infer(value, scope).is_(Form.NULL) else ""
    return f"{whole}{indexer}[{string(target.name)}] = {code}"


def replacement_call(target: n.Call, value: n.Node, scope: Scope) -> n.Call:
    """`names(x) <- v` assigns `set_names(x, v)`, and a script may define its own `f<-`."""
    if target.name == "attr" and values_of(target)[1:] == [n.String("class")]:
        target = call_of("class", *values_of(target)[:1])
    name = str(target.name)
    if scope.owner(f"{name}<-"):
        function: n.Node = n.Name(f"{name}<-")
    elif library.function(f"set.{name}") and name != "seed":
        function = n.Qualified("base", f"set.{name}")
    else:
        raise Unportable(f"`{name}<-` is not part of rstyle")
    is_named = any(arg.name for arg in target.args)
    return n.Call(function, (*target.args, n.Argument("value" if is_named else None, value)))
