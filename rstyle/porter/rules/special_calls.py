"""Functions that R gives their arguments unevaluated, or whose twin has another shape."""

import re
from dataclasses import replace

from rstyle.base.text.options import is_option
from rstyle.porter.analysis.facts import UNKNOWN, Form, Kind
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.laziness import has_effects
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.simplify import (
    CALL_PART,
    COMPONENT,
    OF_CLASS,
    PROSE,
    SWITCH_KEY,
    TEST,
    call_of,
    values_of,
)
from rstyle.porter.analysis.swallowing import arguments_text
from rstyle.porter.analysis.usage import reaches_out
from rstyle.porter.rules.arguments import DELAYING
from rstyle.porter.rules.calls import handles, ordinary_call
from rstyle.porter.rules.definitions import anonymous, missing_flag
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.handlers import is_silent
from rstyle.porter.rules.packages import load_packages
from rstyle.porter.rules.plotmath import is_mathematics
from rstyle.porter.rules.values import without_type
from rstyle.porter.writing.code import Code, Rank, Unportable, call
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import words

_HELPERS = {
    CALL_PART: "call_part",
    COMPONENT: "component",
    OF_CLASS: "of_class",
    PROSE: "show_prose",
    SWITCH_KEY: "switch_key",
}
_ENGINE_OPTIONS = words(
    "antialias compression horizontal onefile paper quality title type useDingbats"
)
_PRINTING_OPTION = re.compile(
    r"OutDec|na\.|stringsAsFactors|show\.|str$|pillar|tibble|dplyr\.print"
)


@handles("attach", "data", "detach", "library", "rm")
def _statement_only(node: n.Call, scope: Scope) -> Code:
    raise Unportable(f"{node.name}() is used inside another expression")


@handles("return")
def _return(node: n.Call, scope: Scope) -> Code:
    raise Unportable("return() ends the function before the expression around it is worked out")


@handles("try")
def _try(node: n.Call, scope: Scope) -> Code:
    body = next((arg.value for arg in node.args if arg.name in (None, "expr")), None)
    if body is None or reaches_out(body):
        raise Unportable(
            "the value of try() is used, and its code assigns, returns or leaves a loop"
        )
    function = anonymous(n.Function((), body, start=body.start, end=body.end), scope)
    return call(scope.helper("attempt"), function, *["silent=True"] * is_silent(node))


@handles("interactive")
def _interactive(node: n.Call, scope: Scope) -> Code:
    return Code(str(scope.workspace.is_interactive))


@handles("source")
def _source(node: n.Call, scope: Scope) -> Code:
    raise Unportable("source() ports only at top level, for a file that is named and can be found")


@handles(*_HELPERS)
def _helper(node: n.Call, scope: Scope) -> Code:
    values = (expression(value, scope) for value in values_of(node))
    return call(scope.helper(_HELPERS[str(node.name)]), *values)


@handles("invisible")
def _invisible(node: n.Call, scope: Scope) -> Code:
    return expression(next(iter(values_of(node)), n.Constant("NULL")), scope)


@handles("print")
def _print(node: n.Call, scope: Scope) -> Code:
    """Inside an expression, `print` also gives its argument back."""
    if "print" in scope.job.methods:
        return ordinary_call(node, scope)
    return ordinary_call(node, scope, scope.helper("printed"))


@handles("list")
def _one_by_one(node: n.Call, scope: Scope) -> Code | None:
    """Python cannot repeat a keyword, so elements that share a name are made apart and joined."""
    names = [arg.name for arg in node.args if arg.name]
    if len(set(names)) == len(names):
        return None
    return ordinary_call(call_of("c", *(replace(node, args=(arg,)) for arg in node.args)), scope)


@handles("options")
def _options(node: n.Call, scope: Scope) -> Code | None:
    """An option for another package, or for R's session, changes nothing that a port prints."""
    kept = tuple(
        arg
        for arg in node.args
        if not arg.name or is_option(arg.name) or _PRINTING_OPTION.match(arg.name)
    )
    return ordinary_call(replace(node, args=kept), scope) if kept or not node.args else Code("None")


@handles("structure")
def _structure(node: n.Call, scope: Scope) -> Code:
    args = (replace(arg, name="class_") if arg.name == "class" else arg for arg in node.args)
    return ordinary_call(replace(node, args=tuple(args)), scope)


@handles("data.frame")
def _data_frame(node: n.Call, scope: Scope) -> Code:
    """A column whose name is taken already goes in a list of its own."""
    args: list[n.Argument] = []
    for arg in node.args:
        is_repeat = arg.name and any(arg.name == earlier.name for earlier in args)
        args.append(n.Argument(None, replace(call_of("list"), args=(arg,))) if is_repeat else arg)
    return ordinary_call(replace(node, args=tuple(args)), scope)


@handles("c")
def _combine(node: n.Call, scope: Scope) -> Code | None:
    if any(arg.name for arg in node.args):
        return _one_by_one(node, scope)
    values = values_of(node)
    if any(map(is_mathematics, values)):
        return Code(f"[{', '.join(expression(value, scope).text for value in values)}]")
    if values and all(without_type(value) != value for value in values):
        return call(
            scope.ours("as_integer"), expression(call_of("c", *map(without_type, values)), scope)
        )
    return None


@handles("is.null")
def _is_null(node: n.Call, scope: Scope) -> Code | None:
    """R gives NULL for a component that is not there, where rstyle raises."""
    match values_of(node):
        case [n.Member(whole, name, "$")]:
            found = expression(call_of(COMPONENT, whole, n.String(name)), scope)
        case [n.Index(whole, [n.Argument(None, n.Node() as key)], True)]:
            parts = expression(whole, scope), expression(key, scope)
            found = call(scope.helper("component"), *parts, "exact=True")
        case _:
            return None
    return call(scope.ours("is_null"), found)


@handles("class", "identical", "inherits", "is.double", "is.integer", "str", "typeof")
def _reveals_type(node: n.Call, scope: Scope) -> Code:
    """A count is Python's `int`, which rstyle would take for a double."""

    def typed(arg: n.Argument) -> n.Argument:
        facts = infer(arg.value, scope) if arg.value else UNKNOWN
        if arg.value is None or not facts.is_(Form.SCALAR):
            return arg
        if facts.is_integer:
            return replace(arg, value=call_of("as.integer", call_of("c", arg.value)))
        is_double = node.name == "str" and facts.kind is Kind.NUMBER
        return replace(arg, value=call_of("c", arg.value)) if is_double else arg

    return ordinary_call(replace(node, args=tuple(map(typed, node.args))), scope)


@handles("missing")
def _missing(node: n.Call, scope: Scope) -> Code:
    match values_of(node):
        case [n.Name(name)] if name in scope.defaults:
            return Code(scope.spelling(missing_flag(name)))
        case [n.Name(name)] if name in scope.parameters:
            return Code(f"{scope.spelling(name)} is None", Rank.COMPARISON)
    raise Unportable("missing() is asked about something other than a parameter")


@handles("match.arg")
def _match_arg(node: n.Call, scope: Scope) -> Code | None:
    match node.args:
        case [n.Argument(None, n.Name(name) as value)] if name in scope.defaults:
            return ordinary_call(call_of("match.arg", value, scope.defaults[name]), scope)
    return None


@handles(*DELAYING - {"replicate"})
def _delaying(node: n.Call, scope: Scope) -> Code | None:
    if any(
        arg.value and arg.name in (None, "expr", "finally") and reaches_out(arg.value)
        for arg in node.args
    ):
        raise Unportable(f"the code inside {node.name}() assigns, returns or leaves a loop")
    match node.name, values_of(node):
        case "capture.output", [n.Call(n.Name("print")) as printing]:
            return call(scope.ours("capture_output"), f"lambda: {ordinary_call(printing, scope)}")
    return None


_FAMILIES = words(
    "binomial Gamma gaussian inverse.gaussian poisson quasi quasibinomial quasipoisson"
)


@handles(*_FAMILIES)
def _family(node: n.Call, scope: Scope) -> Code:
    """R lets a link's name go without quotes."""
    args = (
        replace(arg, value=n.String(deparse(arg.value)))
        if isinstance(arg.value, n.Name) and scope.owner(arg.value.name) is None
        else arg
        for arg in node.args
    )
    return ordinary_call(replace(node, args=tuple(args)), scope)


@handles("roc")
def _roc(node: n.Call, scope: Scope) -> Code | None:
    """After a frame, pROC takes the names of its columns without quotes."""
    values = values_of(node)
    if len(values) < 3 or node.args[0].name or not infer(values[0], scope).is_(Form.FRAME):
        return None
    columns = (
        replace(arg, value=n.String(arg.value.name)) if isinstance(arg.value, n.Name) else arg
        for arg in node.args[1:3]
    )
    return ordinary_call(replace(node, args=(node.args[0], *columns, *node.args[3:])), scope)


@handles("curve")
def _curve(node: n.Call, scope: Scope) -> Code:
    args = list(node.args)
    named = {arg.name: arg.value for arg in args}
    variable = getattr(named.get("xname"), "value", "x")
    for position, arg in enumerate(args):
        if arg.name == ("expr" if "expr" in named else None) and arg.value is not None:
            if not isinstance(arg.value, n.Name) or arg.value.name == variable:
                function = n.Function((n.Argument(variable, None),), arg.value)
                args[position] = replace(arg, value=function)
            break
    return ordinary_call(replace(node, args=tuple(args)), scope)


@handles("ifelse")
def _ifelse(node: n.Call, scope: Scope) -> Code | None:
    """R evaluates only the sides that it needs, which shows if one draws or recurses."""
    values = values_of(node)
    is_in_order = [arg.name or role for arg, role in zip(node.args, ("test", "yes", "no"))] == [
        "test",
        "yes",
        "no",
    ]
    if len(values) != 3 or not is_in_order:
        return None
    if any(map(reaches_out, values[1:])):
        return ordinary_call(call_of("ifelse", *_only_as_needed(*values)), scope)
    if not any(has_effects(side, scope) for side in values[1:]):
        return None
    sides = (anonymous(n.Function((), side), scope) for side in values[1:])
    return call(scope.helper("lazy_ifelse"), expression(values[0], scope), *sides)


def _only_as_needed(test: n.Node, yes: n.Node, no: n.Node) -> list[n.Node]:
    """The arguments of `ifelse`, where a side assigns and so cannot be made a function."""
    needs = (call_of("isTRUE", call_of("any", each)) for each in (TEST, n.Unary("!", TEST)))
    sides = (n.If(need, side, n.Constant("NA")) for need, side in zip(needs, (yes, no)))
    return [n.Binary("<-", TEST, test), *sides]


@handles("require")
def _require(node: n.Call, scope: Scope) -> Code:
    """As in `if (!require(MASS)) install.packages("MASS")`."""
    load_packages(node, scope)
    return Code("True")


@handles("requireNamespace")
def _is_installed(node: n.Call, scope: Scope) -> Code:
    return Code("True")


@handles("slot")
def _slot(node: n.Call, scope: Scope) -> Code:
    match values_of(node):
        case [whole, n.String(name)]:
            return expression(n.Member(whole, name, "@"), scope)
        case [whole, name]:
            return expression(n.Index(whole, (n.Argument(None, name),), double=True), scope)
    raise Unportable("slot() takes an object and a name")


@handles("slotNames")
def _slot_names(node: n.Call, scope: Scope) -> Code:
    return ordinary_call(call_of("names", *values_of(node)), scope)


@handles("quartz", "windows", "x11", "X11")
def _window(node: n.Call, scope: Scope) -> Code:
    return ordinary_call(replace(call_of("dev.new"), args=node.args), scope)


@handles("bmp", "jpeg", "pdf", "png", "postscript", "svg", "tiff")
def _device(node: n.Call, scope: Scope) -> Code:
    """Some arguments only tune R's own engines, and change nothing that is drawn."""
    tuning = [arg for arg in node.args if arg.name in _ENGINE_OPTIONS]
    if tuning:
        scope.job.note(f"{arguments_text(tuning)} is for R's own graphics engine")
    kept = tuple(arg for arg in node.args if arg not in tuning)
    return ordinary_call(replace(node, args=kept), scope)
