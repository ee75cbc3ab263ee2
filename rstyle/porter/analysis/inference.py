"""Works out the facts of an expression from those of its variables."""

import math
from contextlib import suppress
from operator import add, mul, sub, truediv

from rstyle.porter.analysis import library
from rstyle.porter.analysis.datasets import dataset_facts
from rstyle.porter.analysis.facts import (
    FUNCTION,
    NULL,
    UNKNOWN,
    Facts,
    Form,
    Kind,
    cellwise,
    changed,
    number,
    of_class,
    scalar,
)
from rstyle.porter.analysis.returns import component_of, is_vector_part, returned_by
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import values_of
from rstyle.porter.analysis.usage import own_nodes, root_variable, unwrapped
from rstyle.syntax import nodes as n
from rstyle.syntax.operators import COMPARISONS

CONTINUOUS_DRAWS = ("rbeta", "rchisq", "rexp", "rgamma", "rnorm", "rt", "runif")
_FOLDED = {"+": add, "-": sub, "*": mul, "/": truediv, "^": math.pow}


def infer(node: n.Node, scope: Scope) -> Facts:
    match node := unwrapped(node):
        case n.Number(value, "integer"):
            return Facts(Form.VECTOR, Kind.NUMBER, value, is_filled=True, is_integer=True)
        case n.Number(value):
            return number(value)
        case n.String():
            return scalar(Kind.TEXT)
        case n.Constant("TRUE" | "FALSE" | "NA"):
            return scalar(Kind.LOGICAL)
        case n.Constant(word):
            return NULL if word == "NULL" else Facts(Form.ATOMIC, is_filled=True)
        case n.Name(name):
            return _variable(name, scope)
        case n.Unary("-", n.Number(value, "double")):
            return number(-value)
        case n.Unary("!" | "-" | "+" as op, operand):
            return cellwise([infer(operand, scope)], Kind.LOGICAL if op == "!" else Kind.NUMBER)
        case n.Binary(op) if op != "~":
            return _operation(node, scope)
        case n.Member(target, name):
            whole = infer(target, scope)
            is_result = whole.is_(Form.RESULT) and whole.classes
            facts = component_of(whole.classes, name) if is_result else _component(whole)
            is_ours = facts is UNKNOWN and name not in scope.job.given_names
            return Facts(Form.VECTOR, is_filled=True) if is_ours and is_vector_part(name) else facts
        case n.Index():
            return _subset(node, scope)
        case n.Call(n.Name(name)) if name in scope.job.methods:
            return UNKNOWN
        case n.Call(function) if is_one_draw(node) and scope.provided(function):
            return Facts(Form.ATOMIC, Kind.NUMBER, is_filled=True)
        case n.Call(function) if provided := scope.provided(function):
            return returned_by(provided, [infer(value, scope) for value in values_of(node)])
        case n.Function():
            return FUNCTION
    return UNKNOWN


def is_one_draw(node: n.Call) -> bool:
    """Whether this is `rnorm(1)` or its like, which a port may make a plain number."""
    is_one = any(arg.name in (None, "n") and arg.value == n.Number(1) for arg in node.args[:1])
    return is_one and node.name in CONTINUOUS_DRAWS


def allow_for_loop(loop: n.Node, scope: Scope) -> None:
    """Weaken the facts until they hold at every point of `loop`, however often it runs."""
    steps = list(own_nodes(loop))
    while True:
        before = dict(scope.facts)
        for name, facts in filter(None, (_effect(step, scope) for step in steps)):
            known = scope.facts.get(name, facts)
            joined = known | facts
            scope.facts[name] = (
                joined.but(least=-math.inf) if joined.least < known.least else joined
            )
        if scope.facts == before:
            return


def _effect(node: n.Node, scope: Scope) -> tuple[str, Facts] | None:
    match node:
        case n.For(variable, sequence):
            return variable, element(infer(sequence, scope))
        case n.Binary("<-" | "=", n.Name(name), value):
            return name, infer(value, scope)
        case n.Binary("<-" | "=", target) if name := root_variable(target) or "":
            return name, changed(_variable(name, scope))
    return None


def element(sequence: Facts) -> Facts:
    """The facts of a `for` loop's variable."""
    if not sequence.is_(Form.ATOMIC):
        return UNKNOWN
    return scalar(sequence.kind, sequence.least).but(is_integer=sequence.is_integer)


def _variable(name: str, scope: Scope) -> Facts:
    if name in scope.job.assigned_from_inside:
        return UNKNOWN
    for each in scope.outwards():
        if name in each.facts and (each.parent or scope.owner(name) or not scope.dataset(name)):
            return each.facts[name]
        if each.binds(name) and each.parent is not None:
            return UNKNOWN
        if not each.runs_at_once:
            break
    if scope.owner(name) is not None:
        return UNKNOWN
    if name in ("T", "F") and not scope.may_be_attached_letter(name):
        return scalar(Kind.LOGICAL)
    if spelling := library.constant(name):
        value = library.exported()[spelling]
        return scalar(Kind.NUMBER, value) if isinstance(value, float) else of_class(type(value))
    if name in scope.job.unseen:
        return UNKNOWN
    if scope.may_be_attached(name):
        return Facts(Form.CELLS, is_filled=True)
    if dataset := scope.dataset(name):
        return dataset_facts(dataset)
    return FUNCTION if library.function(name) else UNKNOWN


def _operation(node: n.Binary, scope: Scope) -> Facts:
    op, right = node.op, infer(node.right, scope)
    if op in ("<-", "="):
        return right
    if op in ("&&", "||"):
        return Facts(Form.ATOMIC, Kind.LOGICAL, is_filled=True)
    left = infer(node.left, scope)
    if op == ":":
        is_whole = left.is_integer or (left.exact is not None and left.exact.is_integer())
        least = min(left.least, max(right.least, 1))
        return Facts(Form.VECTOR, Kind.NUMBER, least, is_filled=True, is_integer=is_whole)
    if op in COMPARISONS or op in ("&", "|"):
        return cellwise([left, right], Kind.LOGICAL)
    if left.exact is not None and right.exact is not None and op in _FOLDED:
        with suppress(ArithmeticError, ValueError):
            if math.isfinite(value := _FOLDED[op](left.exact, right.exact)):
                return number(value)
    facts = cellwise([left, right], Kind.NUMBER, _least(op, left.least, right.least, right.exact))
    return facts.but(is_integer=left.is_integer and right.is_integer and op not in ("/", "^"))


def _least(op: str, left: float, right: float, exactly: float | None) -> float:
    if op == "+":
        return -math.inf if -math.inf in (left, right) else left + right
    if op == "-" and exactly is not None and math.isfinite(exactly):
        return left - exactly
    if op == "*" and left > 0 and right > 0:
        return left * right
    if (op == "/" and left > 0 and right > 0) or (op == "^" and left > 0):
        return math.ulp(0)
    return 0 if op == "^" and exactly == 2 else -math.inf


def _component(whole: Facts) -> Facts:
    column = Facts(Form.VECTOR, is_filled=whole.is_filled, is_column=True)
    return column if whole.is_(Form.FRAME) else UNKNOWN


def _subset(node: n.Index, scope: Scope) -> Facts:
    whole = infer(node.target, scope)
    written = [arg.value for arg in node.args if arg.name is None]
    subscripts = [infer(value, scope) for value in written if value is not None]
    if node.double:
        if whole.is_(Form.ATOMIC):
            return Facts(Form.ATOMIC, whole.kind, whole.least, True)
        return _component(whole) if len(written) == 1 else UNKNOWN
    is_filled = whole.is_filled and all(s.is_filled and not s.is_logical for s in subscripts)
    is_rows = len(written) == 2 and written[1] is None
    if whole.is_(Form.LIST) or (whole.is_(Form.FRAME) and (is_rows or len(written) == 1)):
        # A frame's cells are picked by a matrix of the same size.
        by_cell = whole.is_(Form.FRAME) and not is_rows and any(s.is_logical for s in subscripts)
        return Facts(Form.CELLS if by_cell else whole.form, is_filled=is_filled)
    form = Form.VECTOR if whole.is_(Form.ATOMIC) else Form.CELLS | (whole.form & Form.LIST)
    if whole.is_(Form.FRAME) and written and isinstance(written[-1], n.Number | n.String):
        form = Form.VECTOR
    if len(subscripts) == len(written) and not any(s.is_(Form.OBJECT) for s in subscripts):
        form |= Form.SCALAR
    return Facts(form, whole.kind, whole.least, is_filled)
