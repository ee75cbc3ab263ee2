"""Works out the facts of an expression from those of its variables."""

import math
from contextlib import suppress
from functools import cache, reduce
from operator import add, mul, or_, sub, truediv
from typing import Any

from rstyle.datasets.loading import data
from rstyle.porter import library
from rstyle.porter.facts import (
    AMPLE,
    FUNCTION,
    NULL,
    UNKNOWN,
    Facts,
    Form,
    Kind,
    number,
    of_class,
    scalar,
)
from rstyle.porter.scope import Scope
from rstyle.porter.usage import own_nodes, root_variable, unwrapped
from rstyle.syntax import nodes as n
from rstyle.syntax.operators import COMPARISONS

# What the annotation `Any` leaves unsaid. The tests hold these lists against the functions.
# fmt: off
SIZES = frozenset({"length", "ncol", "NCOL", "nlevels", "nobs", "nrow", "NROW"})
SUMMARIES = frozenset({"IQR", "mad", "max", "mean", "median", "min", "prod", "sd", "sum"})
TESTS = frozenset({"all", "any", "exists", "identical", "is.null", "isFALSE", "isTRUE"})
CELLWISE_TESTS = frozenset({
    "as.logical", "complete.cases", "duplicated", "grepl", "is.element", "is.finite",
    "is.infinite", "is.na", "is.nan", "xor",
})
CELLWISE = frozenset({
    "abs", "as.character", "as.integer", "as.numeric", "ceiling", "cos", "dbinom", "dnorm", "exp",
    "floor", "ifelse", "log", "log10", "log2", "nchar", "pmax", "pmin", "pnorm", "qnorm", "round",
    "sign", "signif", "sin", "sqrt", "tolower", "toupper", "trunc",
})
VECTORS = frozenset({
    "as.factor", "as.matrix", "coef", "colMeans", "colnames", "colSums", "cumsum", "cut", "diff",
    "dim", "factor", "fitted", "levels", "matrix", "names", "numeric", "order", "quantile",
    "range", "resid", "residuals", "rowMeans", "rownames", "rowSums", "scale", "seq", "seq_along",
    "seq_len", "t", "which",
})
REARRANGING = frozenset({
    "head", "na.omit", "rep", "rev", "sample", "sort", "subset", "tail", "unique", "unname",
})
_OBJECTS = frozenset({"predict", "summary", "update", "vector"})
_FITS = frozenset({"aov", "glm", "lda", "lm", "qda", "step"})
_FILTERS = frozenset({"character", "intersect", "na.omit", "numeric", "setdiff", "subset", "which"})
# fmt: on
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
            return _cellwise([infer(operand, scope)], Kind.LOGICAL if op == "!" else Kind.NUMBER)
        case n.Binary(op) if op != "~":
            return _operation(node, scope)
        case n.Member(target):
            return _component(infer(target, scope))
        case n.Index():
            return _subset(node, scope)
        case n.Call():
            return _result(node, scope)
        case n.Function():
            return FUNCTION
    return UNKNOWN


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


def changed(facts: Facts) -> Facts:
    """The facts of a variable after an assignment to a part of it."""
    form = facts.form if facts.is_(Form.OBJECT) else Form.OBJECT
    return Facts(form, is_filled=facts.is_filled)


@cache
def dataset_facts(name: str) -> Facts:
    return of_class(type(data(name)))


def _variable(name: str, scope: Scope) -> Facts:
    for each in scope.outwards():
        if name in each.facts:
            return each.facts[name]
        if each.binds(name) and each.parent is not None:
            return UNKNOWN
        if not each.runs_at_once:
            break
    if scope.owner(name) is not None:
        return UNKNOWN
    if name in ("T", "F"):
        return scalar(Kind.LOGICAL)
    if spelling := library.constant(name):
        value = library.exported()[spelling]
        return scalar(Kind.NUMBER, value) if isinstance(value, float) else of_class(type(value))
    if scope.may_be_attached(name):
        return Facts(Form.CELLS, is_filled=True)
    if library.is_bundled(name):
        return dataset_facts(name)
    return FUNCTION if library.function(name) else UNKNOWN


def _cellwise(operands: list[Facts], kind: Kind, least: float = -math.inf) -> Facts:
    """One object among the operands makes the result an object."""
    form = (
        reduce(or_, (facts.form & (Form.ATOMIC | Form.FRAME) for facts in operands)) or Form.ATOMIC
    )
    if any(facts.is_(Form.OBJECT) for facts in operands):
        form = form & ~Form.SCALAR | Form.VECTOR
    return Facts(form, kind, least, all(facts.is_filled for facts in operands))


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
        return _cellwise([left, right], Kind.LOGICAL)
    if left.exact is not None and right.exact is not None and op in _FOLDED:
        with suppress(ArithmeticError, ValueError):
            if math.isfinite(value := _FOLDED[op](left.exact, right.exact)):
                return number(value)
    facts = _cellwise([left, right], Kind.NUMBER, _least(op, left.least, right.least, right.exact))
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
    return Facts(Form.VECTOR, is_filled=whole.is_filled) if whole.is_(Form.FRAME) else UNKNOWN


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


def _result(node: n.Call, scope: Scope) -> Facts:
    provided = scope.provided(node.function)
    if provided is None:
        return UNKNOWN
    name = provided.name
    given = [infer(arg.value, scope) for arg in node.args if arg.value is not None]
    first = given[0] if given else NULL
    if name in SIZES:
        return scalar(Kind.NUMBER, AMPLE if first.is_filled else 0).but(is_integer=True)
    if name in SUMMARIES:
        return scalar(least=AMPLE if name == "sum" and first.is_table else -math.inf)
    if name in TESTS:
        return scalar(Kind.LOGICAL)
    if name == "as.integer" and first.is_(Form.SCALAR):
        return scalar(Kind.NUMBER).but(is_integer=True)
    if name in CELLWISE or name in CELLWISE_TESTS:
        is_positive = name == "exp" or (name == "sqrt" and first.least > 0)
        kind = Kind.LOGICAL if name in CELLWISE_TESTS else Kind.ANY
        facts = _cellwise([first], kind, math.ulp(0) if is_positive else -math.inf)
        return facts.but(form=facts.form | Form.VECTOR)
    if name in ("c", "cbind", "rbind"):
        return _combined(name, given)
    if name in ("which.min", "which.max"):
        return Facts(Form.ATOMIC, Kind.NUMBER, 1, True)  # It picks a scalar, as a number would.
    if name.startswith("set.") and first.is_(Form.OBJECT):
        return changed(first)
    if name in ("summary", "update") and first.is_(Form.RESULT):
        return first
    if name in REARRANGING:
        form = Form.VECTOR if name in ("rep", "sample") and first.is_(Form.ATOMIC) else first.form
        facts = Facts(
            form | Form.VECTOR if Form.SCALAR in form else form, is_filled=first.is_filled
        )
    elif name in VECTORS:
        facts = Facts(Form.VECTOR, is_filled=True)
        if name in ("order", "seq_along", "seq_len", "which"):
            facts = facts.but(kind=Kind.NUMBER, least=1, is_integer=True)
    elif name in _OBJECTS:
        facts = Facts(Form.OBJECT & ~Form.FRAME, is_filled=True)
    elif name in _FITS:
        facts = Facts(Form.RESULT, is_filled=True)
    elif provided.area == "distributions" and provided.returns is Any:
        is_many = first.is_(Form.OBJECT) if name[0] in "dpq" else first.least > 1
        facts = Facts(Form.VECTOR if is_many else Form.ATOMIC, is_filled=True)
    else:
        facts = of_class(provided.returns)
    return facts.but(is_filled=False) if name in _FILTERS else facts


def _combined(name: str, parts: list[Facts]) -> Facts:
    if not parts:
        return Facts(Form.VECTOR)
    joined = reduce(or_, parts)
    container = Form.LIST if name == "c" else Form.FRAME
    form = Form.VECTOR if joined.is_(Form.ATOMIC | Form.NULL) else Form.VECTOR | container
    kind = joined.kind if joined.kind in list(Kind) else Kind.ANY
    return Facts(form, kind, joined.least, any(part.is_filled for part in parts))
