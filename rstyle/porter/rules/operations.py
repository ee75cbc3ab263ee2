"""Operators, which keep R's precedence and R's answer for Python's bare numbers."""

import re
from dataclasses import replace

from rstyle.porter.analysis.comparing import may_be_text
from rstyle.porter.analysis.facts import Facts, Form, Kind
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.last_plot import joins_plots, may_be_last_plot
from rstyle.porter.analysis.returns import NEVER_NA
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.usage import reaches_out, unwrapped
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.pairing import by_position
from rstyle.porter.rules.quoting import formula_object
from rstyle.porter.rules.sharing import kept_apart
from rstyle.porter.rules.values import needs_float, without_type
from rstyle.porter.writing.code import Code, Rank, Unportable, call
from rstyle.syntax import nodes as n
from rstyle.syntax.operators import ASSIGNMENTS, COMPARISONS

_ARITHMETIC = {
    "+": ("+", Rank.SUM),
    "-": ("-", Rank.SUM),
    "*": ("*", Rank.PRODUCT),
    "/": ("/", Rank.PRODUCT),
    "%%": ("%", Rank.PRODUCT),
    "%/%": ("//", Rank.PRODUCT),
    "%*%": ("@", Rank.PRODUCT),
    "^": ("**", Rank.POWER),
}
# Where Python's own numbers may raise, or turn complex, these give R's Inf or NaN.
_HELPERS = {"/": "divide", "%%": "modulo", "%/%": "quotient", "^": "raise_to"}
_LARGEST_PLAIN_EXPONENT = 100
_NUMBER_OR_FLAG = re.compile(r"TRUE|FALSE|-?[\d.]+")
_TALK_OF_NA = re.compile(r"\b(NA(_\w+)?|NaN|is\.nan?|is\.finite)\b")


@expression.register
def _parenthesised(node: n.Paren, scope: Scope) -> Code:
    return expression(node.inner, scope)


@expression.register
def _unary(node: n.Unary, scope: Scope) -> Code:
    if node.op == "~":
        return formula_object(node, scope)
    if node.op == "?":
        raise Unportable("`?` opens R's help")
    if scope.job.source.startswith("!!!", node.start):
        raise Unportable("`!!!` belongs to rlang")
    operand, facts = expression(node.operand, scope), infer(node.operand, scope)
    if node.op != "!":
        return Code(node.op + operand.within(Rank.SIGN), Rank.SIGN)
    if facts.is_(Form.CELLS):
        return Code("~" + operand.within(Rank.SIGN), Rank.SIGN)
    if facts.is_(Form.SCALAR) and unwrapped(node.operand) in (
        n.Constant("TRUE"),
        n.Constant("FALSE"),
    ):
        return Code(f"not {operand}", Rank.NOT)
    return call(scope.helper("not_"), operand)


def condition(node: n.Node, scope: Scope) -> Code:
    """An expression of which only the truth matters."""
    match node := unwrapped(node):
        case n.Unary("!", operand):
            return Code("not " + condition(operand, scope).within(Rank.NOT), Rank.NOT)
        case n.Binary("&&" | "||" as op, left, right):
            # Python's `and` and `or` read better, but raise at an NA.
            expects_na = _may_be_na(left, scope) and _TALK_OF_NA.search(scope.job.source)
            if expects_na and not reaches_out(right):
                return _three_valued(node, scope)
            word, rank = ("and", Rank.AND) if op == "&&" else ("or", Rank.OR)
            return _joined(condition(left, scope), word, condition(right, scope), rank)
    code, facts = expression(node, scope), infer(node, scope)
    return call(scope.ours("as_logical"), code) if facts.kind is Kind.TEXT else code


def _may_be_na(node: n.Node, scope: Scope) -> bool:
    match node := unwrapped(node):
        case n.Unary("!", operand):
            return _may_be_na(operand, scope)
        case n.Binary(op, left, right) if op in COMPARISONS or op in ("&&", "||"):
            return _may_be_na(left, scope) or _may_be_na(right, scope)
        case n.Call(function):
            return node.name not in NEVER_NA or not scope.provided(function)
    return not isinstance(node, n.Number | n.String) and infer(node, scope).exact is None


def _three_valued(node: n.Binary, scope: Scope) -> Code:
    helper = scope.helper("and_" if node.op == "&&" else "or_")
    return call(helper, expression(node.left, scope), f"lambda: {expression(node.right, scope)}")


@expression.register
def _binary(node: n.Binary, scope: Scope) -> Code:
    op = node.op
    if op == "~":
        return formula_object(node, scope)
    if op in ASSIGNMENTS:
        return _inner_assignment(node, scope)
    if op == ":":
        bounds = (expression(without_type(bound), scope) for bound in (node.left, node.right))
        return call(scope.ours("seq"), *bounds)
    if op in ("&&", "||"):
        if _may_be_na(node, scope) and not reaches_out(node.right):
            return _three_valued(node, scope)
        is_logical = all(infer(side, scope).is_logical for side in (node.left, node.right))
        return condition(node, scope) if is_logical else call("bool", condition(node, scope))
    if joins_plots(node, scope):
        return _patchwork(node, scope)
    if op in ("&", "|"):
        return _connective(node, scope)
    if op in COMPARISONS:
        return _comparison(node, scope)
    if may_be_last_plot(node, scope):
        return call(scope.ours("as_last_plot", "rstyle.ggplot"), _arithmetic(node, scope))
    if op in _ARITHMETIC:
        return _arithmetic(node, scope)
    raise Unportable(f"the operator {op} has no twin in rstyle")


def _patchwork(node: n.Binary, scope: Scope) -> Code:
    left = expression(node.left, scope)
    if not joins_plots(node.left, scope):
        left = call(scope.ours("patchwork", "rstyle.ggplot"), left)
    rank = {"+": Rank.SUM, "/": Rank.PRODUCT, "&": Rank.BIT_AND, "|": Rank.BIT_OR}[node.op]
    whole = _joined(left, node.op, expression(node.right, scope), rank)
    is_last = may_be_last_plot(replace(node, op="+") if node.op != "+" else node, scope)
    return call(scope.ours("as_last_plot", "rstyle.ggplot"), whole) if is_last else whole


def check_assignment(node: n.Binary) -> None:
    if node.op == ":=":
        raise Unportable("`:=` belongs to another package")


def _inner_assignment(node: n.Binary, scope: Scope) -> Code:
    check_assignment(node)
    if not isinstance(node.left, n.Name):
        raise Unportable("part of a variable is assigned inside another expression")
    name = node.left.name
    value, facts = kept_apart(name, node.right, expression(node.right, scope), node.end, scope)
    return Code(f"({scope.define(name, facts)} := {value})")


def _joined(left: Code, symbol: str, right: Code, rank: Rank) -> Code:
    return Code(f"{left.within(rank)} {symbol} {right.within(rank + 1)}", rank)


def _operands(node: n.Binary, scope: Scope) -> tuple[Code, Facts, Code, Facts]:
    left, right = node.left, node.right
    if node.op in COMPARISONS or node.op in ("/", "^"):
        left, right = without_type(left), without_type(right)
    return (
        expression(left, scope),
        infer(left, scope),
        by_position(right, left, scope),
        infer(right, scope),
    )


def _connective(node: n.Binary, scope: Scope) -> Code:
    left, left_facts, right, right_facts = _operands(node, scope)
    if not (left_facts.is_(Form.CELLS) or right_facts.is_(Form.CELLS)):
        # On Python's integers these work bit by bit.
        left = left if left_facts.is_logical else call(scope.ours("as_logical"), left)
        right = right if right_facts.is_logical else call(scope.ours("as_logical"), right)
    return _joined(left, node.op, right, Rank.BIT_AND if node.op == "&" else Rank.BIT_OR)


def _comparison(node: n.Binary, scope: Scope) -> Code:
    left, left_facts, right, right_facts = _operands(node, scope)
    kinds = {left_facts.kind, right_facts.kind}
    # Python orders text by code point, and finds no text equal to a number.
    differs = Kind.TEXT in kinds and (
        node.op not in ("==", "!=") or not kinds <= {Kind.TEXT, Kind.ANY}
    )
    if differs and not (left_facts.is_(Form.CELLS) or right_facts.is_(Form.CELLS)):
        left = _as_object(left, left_facts, scope)
    elif not (left_facts.is_(Form.CELLS) or right_facts.is_(Form.CELLS)) and Kind.ANY in kinds:
        left, right = _comparable(node, left, right, scope)
    left, right = _without_null(left, left_facts, scope), _without_null(right, right_facts, scope)
    rank = Rank.COMPARISON
    return Code(f"{left.within(rank + 1)} {node.op} {right.within(rank + 1)}", rank)


def _comparable(node: n.Binary, left: Code, right: Code, scope: Scope) -> tuple[Code, Code]:
    """Operands that may both be Python's own values. To R, "1" equals 1 and "TRUE" equals TRUE."""
    sides = node.left, node.right
    if any(Form.SCALAR not in infer(side, scope).form for side in sides):
        return left, right
    if any(isinstance(x, n.String) and not _NUMBER_OR_FLAG.fullmatch(x.value) for x in sides):
        return left, right
    is_text = [may_be_text(side, scope) for side in sides]
    if node.op not in ("==", "!=") and not all(is_text):
        return left, right  # Python refuses to order a text and a number.

    def wrapped(side: n.Node, code: Code) -> Code:
        is_literal = isinstance(side, n.String)
        return call(scope.ours("c") if is_literal else scope.helper("comparable"), code)

    if isinstance(node.right, n.String):
        return left, wrapped(node.right, right)
    return (
        wrapped(node.left, left) if is_text[0] else left,
        wrapped(node.right, right) if is_text[1] and node.op in ("==", "!=") else right,
    )


def _as_object(code: Code, facts: Facts, scope: Scope) -> Code:
    return call(scope.ours("c") if facts.is_(Form.SCALAR) else scope.helper("copy_of"), code)


def _without_null(code: Code, facts: Facts, scope: Scope) -> Code:
    return call(scope.ours("c")) if facts.is_(Form.NULL) else code


def _arithmetic(node: n.Binary, scope: Scope) -> Code:
    left, left_facts, right, right_facts = _operands(node, scope)
    (symbol, rank), result = _ARITHMETIC[node.op], infer(node, scope)
    if not (left_facts.is_(Form.CELLS) or right_facts.is_(Form.CELLS)):
        if node.op in _HELPERS and not _is_safe(node, left_facts, right_facts, result):
            return call(scope.helper(_HELPERS[node.op]), left, right)
        are_numbers = (
            node.op == "%*%" and left_facts.is_(Form.ATOMIC) and right_facts.is_(Form.ATOMIC)
        )
        if are_numbers or Kind.TEXT in (left_facts.kind, right_facts.kind):
            left = _as_object(left, left_facts, scope)  # Python would join or repeat text.
    if needs_float(result.exact) and not ("." in left.text or needs_float(left_facts.exact)):
        left = Code(f"{left}.0") if left.text.isdecimal() else call("float", left)
    if node.op == "^":
        if (
            left_facts.exact == 10
            and left.text.isdecimal()
            and result.exact is None
            and not right_facts.is_(Form.CELLS)
        ):
            left = Code("10.0")  # Its powers print as 1e+05 only if they are floats.
        is_simple = all(
            side.text.replace(".", "_").replace("_", "x").isalnum() for side in (left, right)
        )
        gap = "" if is_simple else " "
        return Code(f"{left.within(Rank.ATOM)}{gap}**{gap}{right.within(Rank.SIGN)}", rank)
    # Parentheses that only help the reader stay, as in `(a * b) + c`.
    left, right = (
        Code(code.within(Rank.ATOM)) if isinstance(side, n.Paren) else code
        for side, code in ((node.left, left), (node.right, right))
    )
    return _joined(left, symbol, right, rank)


def _is_safe(node: n.Binary, left: Facts, right: Facts, result: Facts) -> bool:
    """Whether Python's own operator gives R's answer."""
    if result.exact is not None:
        return True
    if node.op != "^":
        return right.least > 0 or bool(right.exact)
    if right.exact is None:
        return left.least > 0
    is_real = left.least >= 0 or right.exact.is_integer()
    return (
        is_real and right.exact <= _LARGEST_PLAIN_EXPONENT and (right.exact > 0 or left.least > 0)
    )


@expression.register
def _choice(node: n.If, scope: Scope) -> Code:
    test = condition(node.condition, scope).within(Rank.OR)
    then = expression(node.then, scope).within(Rank.OR)
    otherwise = expression(node.otherwise or n.Constant("NULL"), scope).within(Rank.CONDITIONAL)
    return Code(f"{then} if {test} else {otherwise}", Rank.CONDITIONAL)


@expression.register
def _braces(node: n.Block, scope: Scope) -> Code:
    if len(node.statements) > 1:
        raise Unportable("several statements in braces are used as one value")
    return expression(node.statements[0], scope) if node.statements else Code("None")
