"""Functions whose arguments R takes in a form that their twins do not."""

from dataclasses import replace

from rstyle.porter.analysis import library
from rstyle.porter.analysis.aliases import ALIASES, without_alias
from rstyle.porter.analysis.facts import UNKNOWN, Form, Kind
from rstyle.porter.analysis.inference import CONTINUOUS_DRAWS, infer, is_one_draw
from rstyle.porter.analysis.matching import match
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import (
    COMPONENT,
    OF_CLASS,
    PROSE,
    SWITCH_KEY,
    call_of,
    values_of,
)
from rstyle.porter.rules.calls import handles, ordinary_call
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.plotmath import is_mathematics
from rstyle.porter.rules.values import may_be_call, without_type
from rstyle.porter.writing.code import Code, Unportable, call
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import words

_KERNLAB_SLOTS = words("""
    alpha alphaindex b cross error kernelf kpar lev nSV obj param scaling SVindex type
    xmatrix ymatrix
""")
_CONDITIONS = words("== != < <= > >= & | %in%")
_HELPERS = {
    COMPONENT: "component",
    OF_CLASS: "of_class",
    PROSE: "show_prose",
    SWITCH_KEY: "switch_key",
}


@handles(*_HELPERS)
def _helper(node: n.Call, scope: Scope) -> Code:
    values = (expression(value, scope) for value in values_of(node))
    return call(scope.helper(_HELPERS[str(node.name)]), *values)


@handles("list")
def _one_by_one(node: n.Call, scope: Scope) -> Code | None:
    """Python cannot repeat a keyword, so elements that share a name are made apart and joined."""
    names = [arg.name for arg in node.args if arg.name]
    if len(set(names)) == len(names):
        return None
    return ordinary_call(call_of("c", *(replace(node, args=(arg,)) for arg in node.args)), scope)


@handles("structure")
def _structure(node: n.Call, scope: Scope) -> Code:
    spellings = {"class": "class_", ".Data": None}
    args = (replace(arg, name=spellings.get(arg.name or "", arg.name)) for arg in node.args)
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
        case [n.Member(whole) | n.Index(whole)] if may_be_call(whole):
            return None  # `call_part` gives NULL itself.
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


@handles(*CONTINUOUS_DRAWS)
def _draw(node: n.Call, scope: Scope) -> Code | None:
    """In a loop, one draw becomes Python's own number, on which arithmetic is faster."""
    return call("float", ordinary_call(node, scope)) if scope.loops and is_one_draw(node) else None


@handles("read.csv", "read.csv2", "read.delim", "read.delim2", "read.table")
def _read(node: n.Call, scope: Scope) -> Code | None:
    """By default rstyle strips the spaces around a cell, and R keeps them."""
    names = [arg.name or "" for arg in node.args]
    by_blanks = node.name == "read.table" and "sep" not in names and names.count("") < 3
    if by_blanks or any(name.startswith("strip") for name in names):
        return None
    keeping = n.Argument("strip.white", n.Constant("FALSE"))
    return ordinary_call(replace(node, args=(*node.args, keeping)), scope)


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


@handles("subset")
def _subset(node: n.Call, scope: Scope) -> Code | None:
    """Rows where the condition is NA are always dropped, so `na.rm` changes nothing."""
    args = tuple(arg for arg in node.args if arg.name != "na.rm")
    if args == node.args:
        return None
    scope.job.note("R's subset() ignores na.rm")
    return expression(replace(node, args=args), scope)


@handles("lda", "leveneTest", "naiveBayes", "qda", "rfe", "train")
def _after_named_data(node: n.Call, scope: Scope) -> Code | None:
    """In `train(y ~ ., data = d, "lm")` the unnamed argument is the third, not the second."""
    unnamed = [arg for arg in node.args if arg.name is None]
    data = next((arg for arg in node.args if arg.name == "data"), None)
    if data is None or len(unnamed) < 2:
        return None
    others = (arg for arg in node.args if arg is not data and arg is not unnamed[0])
    return ordinary_call(replace(node, args=(unnamed[0], replace(data, name=None), *others)), scope)


@handles("vif")
def _vif(node: n.Call, scope: Scope) -> Code | None:
    """faraway's takes a factor's columns one by one, and car's takes them together."""
    package = library.last_attached(node.function, scope.workspace.packages, "car", "faraway")
    if package != "faraway":
        return None
    by_column = n.Argument("type", n.String("columns"))
    return ordinary_call(replace(node, args=(*node.args, by_column)), scope)


@handles("filter")
def _filter(node: n.Call, scope: Scope) -> None:
    """Without dplyr this is the linear filter, whose weights are never a condition."""
    conditions = (arg.value for arg in node.args[1:] if arg.name is None)
    if any(isinstance(each, n.Binary) and each.op in _CONDITIONS for each in conditions):
        raise Unportable("this filter() must be dplyr's: put library(dplyr) before it")


@handles("partialPlot")
def _partial_plot(node: n.Call, scope: Scope) -> Code:
    """A bare name for the third parameter is the column's own, even if it is a variable too."""
    passed = match(
        "partialPlot", node.args, library.required("partialPlot").formals, keeps_names=False
    )
    column = next((each.value for each in passed if each.role == "x_var"), None)
    args = (
        replace(arg, value=n.String(column.name))
        if isinstance(column, n.Name) and arg.value is column
        else arg
        for arg in node.args
    )
    return ordinary_call(replace(node, args=tuple(args)), scope)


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


@handles(*ALIASES)
def _alias(node: n.Call, scope: Scope) -> Code | None:
    plain = without_alias(node)
    return None if plain is None else expression(plain, scope)


@handles("slot")
def _slot(node: n.Call, scope: Scope) -> Code:
    match values_of(node):
        case [whole, n.String(name)]:
            return expression(n.Member(whole, name, "@"), scope)
        case [whole, name]:
            return expression(n.Index(whole, (n.Argument(None, name),), double=True), scope)
    raise Unportable("slot() takes an object and a name")


@handles(*_KERNLAB_SLOTS)
def _accessor(node: n.Call, scope: Scope) -> Code | None:
    """kernlab has a function for each slot."""
    is_kernlab = "kernlab" in (*scope.workspace.packages, getattr(node.function, "package", None))
    if not is_kernlab or len(values := values_of(node)) != 1:
        return None
    return expression(n.Member(values[0], str(node.name), "@"), scope)


@handles("slotNames")
def _slot_names(node: n.Call, scope: Scope) -> Code:
    return ordinary_call(call_of("names", *values_of(node)), scope)
