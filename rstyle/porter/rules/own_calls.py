"""Calls of the script's own functions."""

from itertools import takewhile

from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.laziness import draws_out_of_turn, is_surely_used
from rstyle.porter.analysis.matching import DOTS, Formals, Passed, match
from rstyle.porter.analysis.s3 import is_generic
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.substitution import is_only_quoted, quoted_parameters, text_variable
from rstyle.porter.analysis.tree import PipedArgument, values_of
from rstyle.porter.analysis.usage import names_in
from rstyle.porter.rules.arguments import NAMING, written_call
from rstyle.porter.rules.definitions import formals_of
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code, Rank, Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse

_ANY_FUNCTION = Formals({}, [], takes_unnamed=True, takes_named=True)


def own_call(name: str, node: n.Call, scope: Scope) -> Code:
    function = scope.spelling(name) if name else expression(node.function, scope).within(Rank.ATOM)
    definition = node.function if isinstance(node.function, n.Function) else scope.definition(name)
    parts = list(n.walk(definition)) if definition else []
    keeps_names = any(
        isinstance(part, n.Call) and part.name in NAMING and DOTS in values_of(part)
        for part in parts
    )
    multiplies = any(isinstance(part, n.Binary) and part.op in "*^" for part in parts)
    defaults = [param.value for param in definition.params if param.value] if definition else []
    tells_null_from_missing = n.Name("missing") in parts or any(map(names_in, defaults))

    def code(passed: Passed) -> Code:
        if tells_null_from_missing and infer(passed.value, scope).is_(Form.NULL):
            return call(scope.ours("c"))  # None would stand for a missing argument.
        # Products of round numbers print as 1e+06 in R, and in rstyle only if they are floats.
        value = expression(passed.value, scope)
        is_round = value.text.isdecimal() and value.text.endswith("00")
        return Code(f"{value}.0") if multiplies and is_round else value

    formals = formals_of(definition, scope) if definition else _ANY_FUNCTION
    passed = match(name, node.args, formals, keeps_names)
    if definition and draws_out_of_turn(definition, passed, scope):
        raise Unportable("R would draw an argument's random numbers only when the function uses it")
    if definition:
        passed = _with_texts(definition, passed, node, scope) + _unneeded(definition, passed, scope)
    return written_call(function, passed, code)


def _unneeded(function: n.Function, passed: list[Passed], scope: Scope) -> list[Passed]:
    """R minds an argument that is left out only once the function uses it, which it may not."""
    given = {each.parameter for each in passed}
    names = [str(param.name) for param in takewhile(lambda p: not p.value, function.params)]
    is_optional_anyway = is_generic(function) or n.Name("missing") in n.walk(function)
    if is_optional_anyway or any(each.value == DOTS for each in passed):
        return []
    return [
        Passed(n.Verbatim(f"{scope.helper('Omitted')}({string(name)})"), None, scope.spelling(name))
        for name in names
        if name != DOTS.name
        and scope.spelling(name) not in given
        and not is_surely_used(name, function)
    ]


def _with_texts(
    function: n.Function, passed: list[Passed], node: n.Call, scope: Scope
) -> list[Passed]:
    """The arguments, and the code of each that the function deparses."""
    piped = [id(arg.value) for arg in node.args if isinstance(arg, PipedArgument)]
    quoted = {scope.spelling(name): name for name in quoted_parameters(function)}
    values, texts = [], []
    for each in passed:
        if name := quoted.get(each.parameter or ""):
            text = "." if id(each.value) in piped else deparse(scope.job.as_written(each.value))
            texts.append(Passed(n.String(text), None, scope.spelling(text_variable(name))))
        is_unused = name and is_only_quoted(name, function)
        values.append(each._replace(value=n.Constant("NULL")) if is_unused else each)
    return values + texts
