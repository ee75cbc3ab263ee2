"""The right side of a formula multiplied out into terms, by patsy's algebra.

patsy sees only placeholder names, so no text of the user's is ever evaluated here. Where its
notation differs from R's (`^`, `%in%`, intercepts inside brackets), it is given the equivalent.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rstyle.errors import RError
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse

MAX_TERMS = 200_000
"""The most terms that multiplying out may pass through."""

OPERATORS = frozenset({"+", "-", "*", "/", ":", "^", "%in%"})
_MAX_FACTORS = 100

Term = frozenset[int]


class _Code(NamedTuple):
    """Some terms in patsy's notation, with their variables and a bound on their number."""

    text: str = ""
    variables: Term = frozenset()
    most: int = 0


class Expansion:
    """The terms of a right side, each a set of positions among `variables`."""

    def __init__(
        self, lhs: n.Node | None, rhs: n.Node, error: Callable[[str, n.Node], RError]
    ) -> None:
        self.variables: dict[str, n.Node] = {}
        self.intercept = True
        self._positions: dict[str, int] = {}
        self._error = error
        if lhs is not None:
            self._variable(lhs)
        found: dict[Term, None] = {}
        for adds, part in _summands(rhs):
            for term in _multiplied_out(self._code(part, adds)):
                if adds:
                    found[term] = None
                else:
                    found.pop(term, None)
        self.terms = list(found)

    def _code(self, node: n.Node, adds: bool) -> _Code:
        match node:
            case n.Paren(inner):
                return self._code(inner, adds)
            case n.Number(0 | 1) | n.Constant("TRUE" | "FALSE"):
                self.intercept = adds == (deparse(node) in ("1", "1L", "TRUE"))
                return _Code()
            case n.Constant("NULL"):
                return _Code()
            case n.Number() | n.String() | n.Constant():
                raise self._error(
                    "invalid model formula: the only constants allowed are 0 and 1; put "
                    "arithmetic inside I() and an unusual name inside backticks",
                    node,
                )
            case n.Unary("+" | "-") | n.Binary("+" | "-"):
                return self._sum(node, adds)
            case n.Binary(op) if op in OPERATORS:
                return self._product(node, adds)
        position = self._variable(node)
        return _Code(f"v{position}", frozenset([position]), 1)

    def _variable(self, node: n.Node) -> int:
        name = variable_name(node)
        self.variables.setdefault(name, node)
        return self._positions.setdefault(name, len(self._positions))

    def _sum(self, node: n.Node, adds: bool) -> _Code:
        kept: list[_Code] = []
        for plus, part in _summands(node):
            code = self._code(part, adds == plus)
            if code.text and plus:
                kept.append(code)
            elif code.text and kept:
                kept = _difference(_balanced_sum(kept), code)
        return _balanced_sum(kept)

    def _product(self, node: n.Binary, adds: bool) -> _Code:
        links = _links(node, OPERATORS - {"+", "-"})
        if len(links) > _MAX_FACTORS:
            raise self._error(f"a term may join at most {_MAX_FACTORS} variables", node)
        code = self._code(links[0].left, adds)
        for link in links:
            if link.op == "^":
                code = self._power(code, link)
            else:
                code = self._checked(_joined(link.op, code, self._code(link.right, adds)), link)
        return code

    def _power(self, base: _Code, link: n.Binary) -> _Code:
        if not (isinstance(link.right, n.Number) and 1 <= link.right.value < math.inf):
            raise self._error(
                "invalid power in formula: it must be a number from 1; for arithmetic use I()",
                link.right,
            )
        code, count = base, len(base.variables)
        # R's order of terms is that of e:(e:e), where patsy's ** gives that of (e:e):e.
        for power in range(2, min(int(link.right.value), count, _MAX_FACTORS) + 1):
            code = self._checked(_joined(":", base, code), link)
            code = code._replace(most=sum(math.comb(base.most, k + 1) for k in range(power)))
        return code

    def _checked(self, code: _Code, node: n.Node) -> _Code:
        if code.most > MAX_TERMS:
            raise self._error(f"multiplying this out takes more than {MAX_TERMS:,} terms", node)
        return code


def variable_name(node: n.Node) -> str:
    """What a model frame calls a variable: its column's name, or else its code."""
    return node.name if isinstance(node, n.Name) else deparse(node)


def _links(node: n.Binary, operators: frozenset[str]) -> list[n.Binary]:
    """The run of these operators that ends at `node`, from first to last."""
    links = []
    part: n.Node = node
    while isinstance(part, n.Binary) and part.op in operators:
        links.append(part)
        part = part.left
    return links[::-1]


def _summands(node: n.Node) -> Iterator[tuple[bool, n.Node]]:
    """Each part of a sum, and whether it is added rather than removed."""
    links = _links(node, frozenset("+-")) if isinstance(node, n.Binary) else []
    first = links[0].left if links else node
    if isinstance(first, n.Unary) and first.op in "+-":
        yield first.op == "+", first.operand
    elif isinstance(first, n.Paren):
        yield from _summands(first.inner)
    else:
        yield True, first
    for link in links:
        yield link.op == "+", link.right


def _balanced_sum(parts: Sequence[_Code]) -> _Code:
    """patsy recurses into a sum, so a long one is given to it in halves."""
    if len(parts) <= 1:
        return parts[0] if parts else _Code()
    middle = len(parts) // 2
    left, right = _balanced_sum(parts[:middle]), _balanced_sum(parts[middle:])
    variables = left.variables | right.variables
    return _Code(f"({left.text} + {right.text})", variables, left.most + right.most)


def _difference(left: _Code, right: _Code) -> list[_Code]:
    """What is left, if anything: in R a product with no terms on its left has none itself."""
    code = left._replace(text=f"({left.text} - {right.text})")
    terms = _multiplied_out(code)
    return [_Code(code.text, frozenset().union(*terms), len(terms))] if terms else []


def _joined(op: str, left: _Code, right: _Code) -> _Code:
    if not left.text or not right.text:
        return _Code() if op == ":" else left
    if op == "%in%":
        op, right = ":", right._replace(text=":".join(f"v{i}" for i in right.variables), most=1)
    products = 0 if op == "/" else left.most * right.most
    most = products + (0 if op == ":" else left.most + right.most)
    return _Code(f"({left.text} {op} {right.text})", left.variables | right.variables, most)


def _multiplied_out(code: _Code) -> list[Term]:
    if not code.text.startswith("("):
        return [code.variables] if code.text else []
    from patsy import ModelDesc

    terms = ModelDesc.from_formula(f"0 + {code.text}").rhs_termlist
    return [frozenset(int(factor.code[1:]) for factor in term.factors) for term in terms]
