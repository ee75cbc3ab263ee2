"""Calls of rstyle's functions, and the rules that some of them have."""

from collections.abc import Callable
from dataclasses import replace

from rstyle.porter.analysis import library
from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.finishes import without_finishes
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.matching import DOTS, Formals, Passed, match
from rstyle.porter.analysis.methods import as_written, match_method, may_reach_own_method
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.swallowing import in_dots
from rstyle.porter.analysis.tree import OF_CLASS, PipedArgument, call_of, is_formula
from rstyle.porter.analysis.usage import names_in
from rstyle.porter.rules.arguments import NAMING, Arguments, written_call
from rstyle.porter.rules.call_lines import keeps_its_call, with_call_as_written, with_package
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.own_calls import own_call
from rstyle.porter.rules.values import not_provided
from rstyle.porter.writing.code import Code, Unportable, call
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

Handler = Callable[[n.Call, Scope], Code | None]
SPECIAL: dict[str, Handler] = {}
"""Functions that need a rule of their own. A rule that gives None leaves an ordinary call."""

BY_AREA: dict[str, Handler] = {}
"""The rule for every function of an area that has an import of its own."""

_S4 = words("new setClass setGeneric setMethod setRefClass setValidity")


# Where the text of an argument may appear in a heading, a label or a `Call:` line.
_LABELLING_AREAS = words("frames inference models")
_LABELLING = words("by cbind density ecdf hist matplot mosaicplot persp qqplot rbind update")
_NOT_LABELLING = words("attach head kmeans knn merge na.omit prop.table str subset tail")
_SHOWING_A_DOT = words("Arima auto.arima table")
_LABELLING_FITS = words("AIC BIC boot.ci bptest cv.tree plot prune.misclass prune.tree snip.tree")


def handles(*names: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        SPECIAL.update(dict.fromkeys(names, handler))
        return handler

    return register


@expression.register
def _call(node: n.Call, scope: Scope) -> Code:
    name = node.name or ""
    if isinstance(node.function, n.Qualified) and node.function.package not in library.PACKAGES:
        raise not_provided(node.function)
    provided = scope.provided(node.function)
    is_rs_own = isinstance(node.function, n.Qualified) or not scope.holds_function(name)
    rule = (provided and BY_AREA.get(provided.area)) or (is_rs_own and SPECIAL.get(name))
    if rule and (code := rule(node, scope)):
        return code
    if provided:
        return ordinary_call(node, scope)
    if name.endswith("<-") and not scope.owner(name):
        setter = library.required(f"set.{name.removesuffix('<-')}")
        return ordinary_call(replace(node, function=n.Qualified("base", setter.name)), scope)
    if name in _S4:
        raise Unportable("rstyle has no S4 objects")
    if isinstance(node.function, n.Qualified):
        raise not_provided(node.function)
    if name and not scope.may_hold_function(name):
        if package := scope.masking_package(name):
            raise not_provided(n.Qualified(package, name))
        raise Unportable(f"{name}() is not part of rstyle")
    return own_call(name, node, scope)


def ordinary_call(node: n.Call, scope: Scope, function: str | None = None) -> Code:
    """A call of one of rstyle's functions, or of a `function` that takes the same arguments."""
    provided = scope.provided(node.function) or library.required(str(node.name))
    if may_reach_own_method(provided, node.args, scope):  # Which has arguments of its own.
        formals = replace(provided.formals, takes_unnamed=True, takes_named=True)
        provided = replace(provided, formals=formals, methods={})
    if provided.method_for and node.args:
        node = _with_class_checked(node, provided.method_for, scope)
    dots = in_dots(provided, node.args, scope)
    kept = without_finishes(provided, dots.kept(node.args), scope)
    args = [_without_formula_name(arg, provided.formals) for arg in kept]
    passed = match(provided.name, args, provided.formals, keeps_names=provided.name in NAMING)
    function = function or scope.name_of(provided)
    is_generic = len(provided.methods) > 1
    if is_generic and not dots.is_open and (by_method := match_method(provided, args, scope)):
        passed = by_method
    elif is_generic and passed:
        function, passed = call(scope.helper("matching"), function).text, as_written(args, passed)
    scope.job.draws |= provided.area == "graphics" or "plot" in provided.name.lower()
    scope.job.labelled |= _shown_variables(provided, passed, scope)
    arguments = Arguments(provided, passed, scope)
    piped = next((arg.value for arg in args if isinstance(arg, PipedArgument)), None)

    def code(each: Passed) -> Code:
        is_data = each.role == "data" or (each is not passed[0] and is_formula(passed[0].value))
        is_model = provided.area == "models" or provided.name == "update"
        is_shown = provided.name in _SHOWING_A_DOT or (is_model and is_data)
        value = arguments.code(each)
        return _as_dot(value, scope) if is_shown and each.value is piped else value

    written = [(each, code(each)) for each in passed if each.value != DOTS]
    codes = {id(each): code for each, code in written}
    whole = written_call(function, passed, lambda each: codes[id(each)])
    if keeps_its_call(provided):
        whole = with_call_as_written(whole, provided, written, dots, scope)
        return with_package(whole, node.function, scope)
    return whole


def _with_class_checked(node: n.Call, r_class: str, scope: Scope) -> n.Call:
    """The generic serves for `confint.lm(fit)` only if R would choose that method anyway."""
    first, *others = node.args
    classes = infer(first.value, scope).classes if first.value else []
    if not first.value or {*map(library.first_class, classes)} == {r_class}:
        return node
    checked = call_of(OF_CLASS, first.value, n.String(r_class))
    return replace(node, args=(replace(first, value=checked), *others))


def _as_dot(value: Code, scope: Scope) -> Code:
    """Give a piped value the name that R's `Call:` line or heading has for it."""
    scope.job.labelled.add(".")
    scope.job.bound.add(".")
    return Code(f"({scope.spelling('.')} := {value})")


def _without_formula_name(arg: n.Argument, formals: Formals) -> n.Argument:
    """Where R has a method for formulas, rstyle takes the formula as the first argument.

    That method's `data` may be abbreviated, though here it follows the dots.
    """
    if arg.name in ("dat", "da") and "data" in formals.unabbreviated:
        return replace(arg, name="data")
    is_for_another = not {"FUN", "f", "fn", "formula", "statistic"}.isdisjoint(formals.positional)
    if arg.name == "formula" and formals.positional and not is_for_another:
        return replace(arg, name=next(iter(formals.spellings)))
    return arg


def _shown_variables(provided: Provided, passed: list[Passed], scope: Scope) -> set[str]:
    """The variables whose names this call may print or draw."""
    is_in_area = provided.area in _LABELLING_AREAS and provided.name not in _NOT_LABELLING
    if not (is_in_area or provided.name in _LABELLING | _LABELLING_FITS):
        return set()
    shown = (each.value for each in passed if provided.area != "graphics" or not each.keyword)
    names = {name for value in shown if not is_formula(value) for name in names_in(value)}
    if provided.name in _LABELLING_FITS or keeps_its_call(provided):
        return names
    whole = (each.value for each in passed if isinstance(each.value, n.Name))
    return names - {fit.name for fit in whole if infer(fit, scope).is_(Form.RESULT)}
