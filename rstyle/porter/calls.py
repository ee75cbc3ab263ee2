"""Calls of rstyle's functions and of the script's own."""

from collections.abc import Callable
from dataclasses import replace

from rstyle.porter import library
from rstyle.porter.code import Code, Rank, Unportable, call, keyword_arguments, string
from rstyle.porter.definitions import formals_of
from rstyle.porter.facts import UNKNOWN, Facts, Form, Kind
from rstyle.porter.inference import element, infer
from rstyle.porter.library import Provided
from rstyle.porter.matching import DOTS, Formals, Passed, match
from rstyle.porter.plotmath import as_label
from rstyle.porter.quoting import quoted
from rstyle.porter.scope import Scope
from rstyle.porter.simplify import call_of, is_formula, is_operator, simplified
from rstyle.porter.translation import expression
from rstyle.porter.usage import names_in, unwrapped
from rstyle.porter.values import without_type
from rstyle.syntax import nodes as n

Handler = Callable[[n.Call, Scope], Code | None]
SPECIAL: dict[str, Handler] = {}
"""Functions whose arguments R does not evaluate as usual. None means: an ordinary call."""

# fmt: off
_NAMING = frozenset({
    "c", "cbind", "data.frame", "expand.grid", "ftable", "list", "rbind", "stopifnot", "table",
    "transform",
})
_S4 = frozenset({"new", "setClass", "setGeneric", "setMethod", "setRefClass", "setValidity"})
# fmt: on
_LABELLED_AREAS = frozenset({"frames", "inference", "models"})
_LABELLED = frozenset(
    {
        "by",
        "cbind",
        "density",
        "ecdf",
        "hist",
        "matplot",
        "mosaicplot",
        "persp",
        "qqplot",
        "rbind",
        "update",
    }
)
_UNLABELLED = frozenset(
    {
        "attach",
        "head",
        "knn",
        "kmeans",
        "merge",
        "na.omit",
        "prop.table",
        "str",
        "subset",
        "tail",
    }
)
_NAMING_FITS = frozenset({"AIC", "BIC", "boot.ci", "bptest", "plot"})
_TAKING_FUNCTIONS = frozenset({"FUN", "statistic", "cost", "family", "na_action"})
_HIGHER_ORDER = frozenset({"do.call", "Filter", "Find", "Map", "Negate", "Reduce"})
_PER_ROW = frozenset({"subset", "weights", "offset", "select"})
_DELAYED = {
    "capture.output": "expr",
    "replicate": "expr",
    "suppressWarnings": "expr",
    "system.time": "expr",
    "tryCatch": "expr",
}
_DRAWING_FORMULAS = frozenset({"lines", "plot", "points", "text"})
_ANY_FUNCTION = Formals({}, [], takes_unnamed=True, takes_named=True)


def handles(*names: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        SPECIAL.update(dict.fromkeys(names, handler))
        return handler

    return register


@expression.register
def _call(node: n.Call, scope: Scope) -> Code:
    name = node.name or ""
    is_ours = isinstance(node.function, n.Qualified) or not scope.holds_function(name)
    if is_ours and name in SPECIAL and (code := SPECIAL[name](node, scope)):
        return code
    if provided := scope.provided(node.function):
        return provided_call(provided, node, scope)
    if name in _S4:
        raise Unportable("rstyle has no S4 objects")
    is_defined = isinstance(node.function, n.Name) and (scope.owner(name) or scope.top.binds(name))
    if name and not is_defined:
        raise Unportable(f"{name}() is not part of rstyle")
    function = scope.spelling(name) if name else expression(node.function, scope).within(Rank.ATOM)
    definition = scope.definition(name)
    formals = formals_of(definition, scope) if definition else _ANY_FUNCTION
    passed = match(name, node.args, formals, keeps_names=_names_its_dots(definition))
    multiplies = any(
        getattr(part, "op", "") in ("*", "^") for part in n.walk(definition or node.function)
    )
    return _written(function, passed, lambda each: _own_argument(each.value, multiplies, scope))


def _own_argument(value: n.Node, is_multiplied: bool, scope: Scope) -> Code:
    """Products of round numbers print as 1e+06 in R, and in rstyle only if they are floats."""
    code = expression(value, scope)
    return (
        Code(f"{code}.0")
        if is_multiplied and code.text.isdecimal() and code.text.endswith("00")
        else code
    )


def _names_its_dots(function: n.Function | None) -> bool:
    calls = (node for node in n.walk(function) if isinstance(node, n.Call)) if function else ()
    return any(c.name in _NAMING and any(arg.value == DOTS for arg in c.args) for c in calls)


def ordinary_call(node: n.Call, scope: Scope) -> Code:
    """A call of one of rstyle's functions, with no special handling."""
    return provided_call(library.required(str(node.name)), node, scope)


def provided_call(provided: Provided, node: n.Call, scope: Scope, function: str = "") -> Code:
    name, formals = provided.name, provided.formals
    args = [_without_formula_name(arg, formals) for arg in node.args]
    passed = match(name, args, formals, keeps_names=name in _NAMING)
    if _shows_its_arguments(provided):
        shown = (each.value for each in passed if provided.area != "graphics" or not each.keyword)
        names = {name for value in shown if not is_formula(value) for name in names_in(value)}
        scope.job.labelled |= {
            each for each in names if name in _NAMING_FITS or not _is_fit(each, scope)
        }
    return _written(
        function or scope.ours(provided.spelling), passed, _Arguments(provided, passed, scope).code
    )


def _shows_its_arguments(provided: Provided) -> bool:
    """Whether the text of an argument may appear in a heading, a label or a `Call:` line."""
    if provided.name in _LABELLED or provided.name in _NAMING_FITS:
        return True
    return provided.area in _LABELLED_AREAS and provided.name not in _UNLABELLED


def _is_fit(name: str, scope: Scope) -> bool:
    return infer(n.Name(name), scope).is_(Form.RESULT)


def _without_formula_name(arg: n.Argument, formals: Formals) -> n.Argument:
    """Where R has a method for formulas, rstyle takes the formula as the first argument."""
    if arg.name == "formula" and "formula" not in formals.positional and formals.positional:
        return replace(arg, name=next(iter(formals.spellings)))
    return arg


def _written(function: str, passed: list[Passed], code: Callable[[Passed], Code]) -> Code:
    by_position, by_keyword = [], []
    for each in passed:
        if each.value == DOTS:
            by_position.append("*args")
        elif each.keyword is None:
            by_position.append(code(each).text)
        else:
            by_keyword.append((each.keyword, code(each)))
    if len(dict(by_keyword)) < len(by_keyword):
        raise Unportable("Python cannot give two arguments one name")
    dots = ["**kwargs"] * any(each.value == DOTS for each in passed)
    return call(function, *by_position, *keyword_arguments(by_keyword), *dots)


class _Arguments:
    """Translates each argument of one of rstyle's functions by what it is for."""

    def __init__(self, provided: Provided, passed: list[Passed], scope: Scope) -> None:
        self.name, self.scope = provided.name, scope
        self.has_formula = any(is_formula(unwrapped(each.value)) for each in passed)
        by_role = {each.parameter or each.keyword: each.value for each in passed}
        self.data, self.mapped = by_role.get("data"), by_role.get("X")
        self.area = provided.area
        if self.data is None and self.has_formula and len(passed) > 1 and not passed[1].keyword:
            self.data = passed[1].value if not passed[1].parameter else None
        self.is_model = self.has_formula or "formula" in by_role or "data" in by_role
        self.is_model |= self.name in ("subset", "update")

    def code(self, passed: Passed) -> Code:
        value, scope = unwrapped(passed.value), self.scope
        role = passed.parameter or passed.keyword
        if self.area == "graphics" or self.name in _DRAWING_FORMULAS:
            value = as_label(value)
        if role == "FUN" and isinstance(value, n.Function):
            scope.argument_facts = self.piece_facts()
            code = expression(value, scope)
            scope.argument_facts = UNKNOWN
            return code
        if is_formula(value) and (self.name not in _NAMING and self.name not in _AS_VALUES):
            return quoted(value, scope, has_data=self.data is not None or self.name == "update")
        if role in _PER_ROW and self.is_model and self.mentions_columns(value):
            return quoted(value, scope, has_data=True)
        if self.name == "transform" and passed.keyword:
            return quoted(value, scope, has_data=True)
        if role and (
            _DELAYED.get(self.name) == role or role in ("finally_", "panel_first", "panel_last")
        ):
            return expression(n.Function((), value, start=value.start, end=value.end), scope)
        if role in _TAKING_FUNCTIONS or (role in ("f", "what") and self.name in _HIGHER_ORDER):
            return function_value(
                value,
                scope,
                keeps_text=role in ("family", "na_action") or self.name in _TAKING_OPERATORS,
            )
        if (
            self.name in _DRAWING_FORMULAS
            and self.has_formula
            and self.data
            and value is not self.data
        ):
            if any(_is_unknown(name, scope) for name in names_in(value)):
                value = call_of("with", self.data, value)
        is_setting = passed.parameter is not None and passed.keyword is not None
        return expression(without_type(value) if is_setting else value, scope)

    def piece_facts(self) -> Facts:
        """What one of the apply family passes to its function."""
        if self.name in ("aggregate", "apply", "outer", "tapply"):
            return Facts(Form.VECTOR, is_filled=True)
        if self.name not in ("lapply", "sapply", "vapply") or self.mapped is None:
            return UNKNOWN
        whole = infer(self.mapped, self.scope)
        if whole.is_(Form.FRAME):
            return Facts(Form.VECTOR, is_filled=whole.is_filled)
        return element(whole) if whole.kind is Kind.NUMBER else UNKNOWN

    def mentions_columns(self, value: n.Node) -> bool:
        """Whether R could find one of the names in the data, which it searches first."""
        if self.data is None and self.name not in ("subset", "update"):
            return False
        containers = {part.target for part in n.walk(value) if isinstance(part, n.Member)}
        return any(n.Name(name) not in containers for name in names_in(value))


_AS_VALUES = frozenset({"class", "length", "print"})
_TAKING_OPERATORS = frozenset({"outer", "sweep"})


def _is_unknown(name: str, scope: Scope) -> bool:
    return scope.owner(name) is None and not library.constant(name) and name not in ("T", "F")


def function_value(node: n.Node, scope: Scope, keeps_text: bool = False) -> Code:
    """An argument that must be a function. R accepts its name, and skips other variables."""
    if not isinstance(node, n.Name | n.String):
        return expression(node, scope)
    name = node.name if isinstance(node, n.Name) else node.value
    if (
        keeps_text
        and (isinstance(node, n.String) or is_operator(name))
        and not scope.holds_function(name)
    ):
        return Code(string(name))
    if is_operator(name) or name in ("[", "[["):
        params = tuple(n.Argument(each, None) for each in "xy")
        body = simplified(call_of(name, n.Name("x"), n.Name("y")))
        return expression(n.Function(params, body), scope)
    owner = scope.owner(name)
    is_parameter = owner is not None and name in owner.parameters
    if not is_parameter and (provided := scope.provided(n.Name(name))):
        return Code(scope.ours(provided.spelling))
    if owner is None and not scope.top.binds(name):
        raise Unportable(f"{name}() is not part of rstyle")
    return Code(scope.spelling(name))
