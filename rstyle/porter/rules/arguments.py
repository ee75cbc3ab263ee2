"""The arguments of rstyle's functions, each translated according to what it is for."""

from collections.abc import Callable

from rstyle.porter.analysis import library
from rstyle.porter.analysis.facts import UNKNOWN, Facts, Form, Kind
from rstyle.porter.analysis.inference import element, infer
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.matching import DOTS, Passed
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.simplify import simplified
from rstyle.porter.analysis.tree import call_of, is_formula, is_operator, with_children
from rstyle.porter.analysis.usage import names_in, unwrapped
from rstyle.porter.rules.definitions import anonymous
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.quoting import quoted
from rstyle.porter.rules.values import without_type
from rstyle.porter.writing.code import Code, Unportable, call, identifier, keyword_arguments, string
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

DELAYING = words("capture.output replicate suppressWarnings system.time tryCatch")
"""Functions that evaluate their `expr` when they choose, so take a function in Python."""

NAMING = words("""
    c cbind cbind.data.frame data.frame expand.grid ftable list rbind rbind.data.frame stopifnot
    structure table transform
""")
"""Functions whose arguments' names are data."""

_DELAYED = words("finally_ key_axes key_title panel_first panel_last plot_axes plot_title")
_FUNCTIONS = words("FUN family na_action")
# Elsewhere these parameters take numbers or text.
_FUNCTION_OF = {"boot": "statistic", "cv.glm": "cost", "do.call": "what"} | dict.fromkeys(
    ("Filter", "Find", "Map", "Negate", "Position", "Reduce"), "f"
)
_OF_ONE_ARGUMENT = words("! as.name as.symbol eval get invisible str2lang")
"""These have rules in the porter rather than functions in rstyle."""
_PER_ROW = words("groups offset select subset weights")
_DRAWING = words("lines plot points text")
# These keep a function for later, when the script's variables may have changed.
_KEEPING = words("c list Vectorize")


class Arguments:
    """The arguments of one call."""

    def __init__(self, provided: Provided, passed: list[Passed], scope: Scope) -> None:
        self.name, self.scope = provided.name, scope
        self.is_model = provided.area == "models" and not provided.is_invisible
        self.shows_its_data = provided.area == "inference"
        self.draws = provided.area == "graphics" or self.name in _DRAWING
        # To most of base R a formula is a value like any other, which a string could not stand for.
        self.reads_formulas = provided.area != "base" or self.name == "split"
        self.by_role = {each.role: each.value for each in passed}
        self.in_dots = {each.keyword for each in passed if each.keyword and not each.parameter}
        self.data = self.by_role.get("data")
        if self.data is None and len(passed) > 1 and is_formula(unwrapped(passed[0].value)):
            second = passed[1]  # as in t.test(y ~ g, d), where Python calls it `y`
            self.data = second.value if second.keyword is None and second.role != "family" else None

    def code(self, passed: Passed) -> Code:
        code = self.as_given(passed)
        return call(self.scope.helper("matching"), code) if self.needs_matching(passed) else code

    def needs_matching(self, passed: Passed) -> bool:
        """Whether this is a function to which Python would not pass the dots as R does.

        R abbreviates them, and in `optim(start, f, data = d)` gives `start` to the first parameter
        that is not `data`.
        """
        if not self.in_dots or self.name in _KEEPING:
            return False
        value = passed.value
        function = self.scope.definition(value.name) if isinstance(value, n.Name) else value
        if isinstance(function, n.Function):
            names = [identifier(str(param.name)) for param in function.params]
            others = tuple(self.in_dots - {*names})
            return any(name.startswith(others) for name in names) or bool(
                self.in_dots & {*names[:1]}
            )
        provided = self.scope.provided(value) if passed.role == "FUN" else None
        if provided is None or (provided.formals.takes_named and not provided.methods):
            return False
        exact = {*provided.formals.spellings.values()} - {*provided.formals.positional[:1]}
        return provided.name == "predict" or not self.in_dots <= exact

    def as_given(self, passed: Passed) -> Code:
        value, role, scope = unwrapped(passed.value), passed.role, self.scope
        if is_formula(value) and self.reads_formulas:
            return quoted(value, scope, has_data=self.has_data)
        if self.is_among_columns(passed):
            return quoted(
                passed.value if isinstance(passed.value, n.Paren) else value, scope, has_data=True
            )
        is_code = role == "expr" or (role is None and self.name == "capture.output")
        if role in _DELAYED or (is_code and self.name in DELAYING):
            return anonymous(n.Function((), value, start=value.start, end=value.end), scope)
        if role in _FUNCTIONS or role == _FUNCTION_OF.get(self.name, ""):
            return self.function(value, role)
        if isinstance(value, n.Function) and self.name not in _KEEPING:
            return anonymous(value, scope)
        match value:
            case n.Call(n.Name("quote"), args) if self.draws:
                return expression(n.Call(n.Name("expression"), args), scope)
            case n.Name("T" | "F" as letter) if self.is_model and not scope.owner(letter):
                return Code(scope.helper(letter))  # A `Call:` line shows it as it was written.
        if self.shows_its_data and passed.keyword is None:
            value = _with_letters(value, scope)
        if self.draws:
            value = self.for_drawing(value)
        is_setting = passed.keyword is not None and self.name not in NAMING
        return expression(_as_setting(value) if is_setting else value, scope)

    @property
    def has_data(self) -> bool:
        return self.data is not None or self.name in ("subset", "update")

    def is_among_columns(self, passed: Passed) -> bool:
        """Whether R could find one of the argument's names in the data, which it searches first."""
        if self.name == "transform":
            return passed.keyword is not None
        if passed.role not in _PER_ROW or not self.has_data:
            return False
        frames = {part.target for part in n.walk(passed.value) if isinstance(part, n.Member)}
        return any(n.Name(name) not in frames for name in names_in(passed.value))

    def for_drawing(self, value: n.Node) -> n.Node:
        """With a formula, R also finds the `col` of `plot(y ~ x, d, col = g)` in the data."""
        if self.name not in _DRAWING or self.data is None or value is unwrapped(self.data):
            return value
        unknown = (name for name in names_in(value) if self.scope.owner(name) is None)
        uses_columns = any(
            name not in ("T", "F") and not library.constant(name) for name in unknown
        )
        return call_of("with", self.data, value) if uses_columns else value

    def function(self, value: n.Node, role: str | None) -> Code:
        """An argument that must be a function. R accepts its name, and skips other variables."""
        if isinstance(value, n.Function):
            return anonymous(value, self.scope, self.piece_facts() if role == "FUN" else UNKNOWN)
        if not isinstance(value, n.Name | n.String):
            return expression(value, self.scope)
        name = value.name if isinstance(value, n.Name) else value.value
        takes_text = role in ("family", "na_action") or self.name in ("outer", "sweep")
        is_text = isinstance(value, n.String) or is_operator(name)
        if takes_text and is_text and not self.scope.holds_function(name):
            return Code(string(name))
        return _function_called(name, self.scope)

    def piece_facts(self) -> Facts:
        """What one of the apply family passes to its function."""
        if self.name in ("aggregate", "apply", "outer", "tapply"):
            return Facts(Form.VECTOR, is_filled=True)
        if self.name not in ("lapply", "sapply", "vapply") or "X" not in self.by_role:
            return UNKNOWN
        whole = infer(self.by_role["X"], self.scope)
        if whole.is_(Form.FRAME):
            return Facts(Form.VECTOR, is_filled=whole.is_filled)
        return element(whole) if whole.kind is Kind.NUMBER else UNKNOWN


def _with_letters(node: n.Node, scope: Scope) -> n.Node:
    """`node` with `T` and `F` as they were written, for a test's `data:` line."""
    if isinstance(node, n.Name) and node.name in ("T", "F") and not scope.owner(node.name):
        return n.Verbatim(scope.helper(node.name))
    return (
        node if is_formula(node) else with_children(node, lambda each: _with_letters(each, scope))
    )


def _as_setting(value: n.Node) -> n.Node:
    """An option is a plain scalar in Python, though R may have `c("link")` or `2L`."""
    match value:
        case n.Call(n.Name("c"), [n.Argument(None, n.String() as only)]):
            return only
    return without_type(value)


def _function_called(name: str, scope: Scope) -> Code:
    owner = scope.owner(name)
    if owner is None and (is_operator(name) or name in ("[", "[[")):
        params = tuple(n.Argument(each, None) for each in "xy")
        body = simplified(call_of(name, n.Name("x"), n.Name("y")))
        return anonymous(n.Function(params, body), scope)
    if owner is None and name in _OF_ONE_ARGUMENT:
        body = simplified(call_of(name, n.Name("x")))
        return anonymous(n.Function((n.Argument("x", None),), body), scope)
    if owner is None and name == "print" and name not in scope.job.methods:
        return Code(scope.helper("printed"))
    is_parameter = owner is not None and name in owner.parameters
    if not is_parameter and (provided := scope.provided(n.Name(name))):
        return Code(scope.name_of(provided))
    if not scope.may_hold_function(name):
        raise Unportable(f"{name}() is not part of rstyle")
    return Code(scope.spelling(name))


def written_call(function: str, passed: list[Passed], code: Callable[[Passed], Code]) -> Code:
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
