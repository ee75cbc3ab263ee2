"""The formula as a value."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from rstyle.base.arguments import text_vector
from rstyle.errors import RError
from rstyle.formulas.algebra import variable_name
from rstyle.formulas.quoting import with_names_spelled_out
from rstyle.formulas.reading import read_formula
from rstyle.formulas.scope import Environment
from rstyle.objects import Vector, as_vector, report
from rstyle.objects.convert import describe
from rstyle.objects.extraction import item_position
from rstyle.objects.protocol import Indexer, Reported, extract, extract_item
from rstyle.objects.subscripts import resolve_inside
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse, deparse_lines
from rstyle.syntax.lexer import point_at
from rstyle.typing import FormulaLike, VectorLike


@dataclass(frozen=True, repr=False)
class Code(Reported):
    """A part of a formula, which R would call a name or a call."""

    node: n.Node

    @property
    def r_class(self) -> str:
        """R's class."""
        return "name" if isinstance(self.node, n.Name) else "call"

    def parts(self) -> list[n.Node]:
        """The function or operator, and then its arguments."""
        match self.node:
            case n.Binary(op) | n.Unary(op):
                return [n.Name(op), *n.children(self.node)]
            case n.Call(function, args):
                return [function, *(arg.value for arg in args if arg.value is not None)]
            case n.Member(whole, name, op):
                return [n.Name(op), whole, n.Name(name)]
            case n.Index(whole, args, double):
                subscripts = (arg.value or n.Verbatim("") for arg in args)
                return [n.Name("[[" if double else "["), whole, *subscripts]
            case n.Paren(inner):
                return [n.Name("("), inner]
        return [self.node]

    def as_character(self) -> Vector:
        """The text of each part."""
        parts = self.parts()
        return text_vector(x.value if isinstance(x, n.String) else variable_name(x) for x in parts)

    @property
    def r(self) -> Indexer:
        """R's brackets, in which the function is 1 and its arguments follow."""
        return Indexer(self, self)

    def __len__(self) -> int:
        return len(self.parts())


@dataclass(frozen=True, repr=False)
class Formula(Reported):
    """`lhs ~ rhs`, with the variables that were in reach where it was made.

    `source` is the text that the positions of its nodes refer to, if there is one. With
    `keep_order`, its terms are not sorted by their number of variables.

    >>> isinstance(as_formula("y ~ x"), Formula)
    True
    """

    lhs: n.Node | None
    rhs: n.Node
    source: str | None = field(default=None, compare=False)
    environment: Environment | None = field(default=None, compare=False)
    keep_order: bool = False

    r_class = "formula"

    @property
    def node(self) -> n.Node:
        """The whole formula as one expression."""
        return n.Unary("~", self.rhs) if self.lhs is None else n.Binary("~", self.lhs, self.rhs)

    @property
    def text(self) -> str:
        """The formula on one line."""
        return deparse(self.node)

    def within(self, environment: Environment | None) -> "Formula":
        """The same formula, with other variables in reach."""
        return Formula(self.lhs, self.rhs, self.source, environment, self.keep_order)

    def with_specials(self, **functions: Callable[..., Any]) -> "Formula":
        """The same formula, in which a call of one of these names means that function."""
        environment = self.environment or Environment.of_caller(self.source)
        return self.within(replace(environment, specials=functions))

    def error(self, message: str, part: n.Node) -> RError:
        """An error that points at a part of the formula."""
        return pointed_error(message, part, self.source)

    def as_character(self) -> Vector:
        """R's `as.character`: the tilde, and then each side."""
        return Code(self.node).as_character()

    @property
    def r(self) -> Indexer:
        """R's brackets: `f.r.item[2]` is the left side, and `f.r[-2]` the formula without it."""
        return Indexer(self, self)

    def __len__(self) -> int:
        return 2 if self.lhs is None else 3


@extract_item.register(Formula)
@extract_item.register(Code)
def _(x: Formula | Code, key: object) -> Code:
    parts = Code(x.node).parts()
    return Code(parts[item_position(key, len(parts), None, "part")[0]])


@extract.register
def _(x: Code, key: object, drop: bool) -> Code:
    if not isinstance(x.node, n.Call):
        raise RError("only the call of a function can be subset; use .r.item[] for one part")
    parts = [n.Argument(None, x.node.function), *x.node.args]
    first, *others = (parts[k] for k in resolve_inside(key, len(parts), None, "part"))
    function = first.value or n.Verbatim("")
    return Code(
        n.Call(n.Paren(function) if isinstance(function, n.Binary) else function, tuple(others))
    )


@extract.register
def _(x: Formula, key: object, drop: bool) -> Formula:
    kept = resolve_inside(key, len(x), None, "part").tolist()
    if kept not in ([0, len(x) - 1], list(range(len(x)))):
        raise RError("a formula can lose only its left side, as in f.r[-2]")
    return x if len(kept) == len(x) else replace(x, lhs=None)


@report.register(Formula)
@report.register(Code)
def _(x: Formula | Code, digits: int | None = None, *, showEnv: bool = False) -> str:
    """A formula's variables have no address to show."""
    return "\n".join(deparse_lines(x.node))


def pointed_error(message: str, part: n.Node, source: str | None) -> RError:
    """An error with carets under `part`, if `source` is the text that it was read from."""
    if source is None or part.end <= part.start:
        return RError(message)
    return RError(f"{message}\n{point_at(source, part.start, part.end)}")


def is_formula(x: object) -> bool:
    """Whether `x` is a formula, or text with a tilde in it."""
    if isinstance(x, Vector) and len(x) == 1:
        x = x[0]
    return isinstance(x, Formula) or (isinstance(x, str) and "~" in x)


def to_formula(x: object, argument: str = "formula") -> Formula:
    """A formula as it is, or one read from text, which has no variables of its own."""
    if isinstance(x, Formula):
        return x
    if "formula" in getattr(x, "r_class", ()) and hasattr(x, "formula"):  # A fit's terms.
        return x.formula
    if isinstance(x, Vector) and len(x) == 1:
        x = x[0]
    if not isinstance(x, str):
        raise RError(f"'{argument}' must be a formula, as in \"y ~ x\", not {describe(x)}")
    text = with_names_spelled_out(x)
    return formula_of_node(read_formula(text), text)


def formula_of_node(node: n.Node, source: str | None) -> Formula:
    """The formula that a parsed expression spells."""
    match node:
        case n.Unary("~", rhs):
            return Formula(None, rhs, source)
        case n.Binary("~", n.Binary("~") | n.Unary("~")):
            raise pointed_error("invalid formula: it has more than one ~", node, source)
        case n.Binary("~", lhs, rhs):
            return Formula(lhs, rhs, source)
    raise pointed_error('invalid formula: it needs a ~, as in "y ~ x"', node, source)


def as_formula(object: FormulaLike) -> Formula:
    """A formula from text. It remembers the caller's variables, as R's does.

    Parameters
    ----------
    object : str or fit
        The formula, as in "y ~ x".

    Returns
    -------
    Formula
        It can be passed to other functions without losing those variables.

    Examples
    --------
    >>> as_formula("y~a*b")
    y ~ a * b
    """
    formula = to_formula(getattr(object, "terms", object), "object")
    return formula if formula.environment else formula.within(Environment.of_caller(object))


def reformulate(
    termlabels: VectorLike, response: str | Code | None = None, intercept: bool = True
) -> Formula:
    """The formula that adds up some terms.

    Parameters
    ----------
    termlabels : vector of str
        The terms.
    response : str, optional
        The left side.
    intercept : bool, default True
        Whether the model has one.

    Returns
    -------
    Formula
        As from `as_formula`.

    Examples
    --------
    >>> reformulate(["x", "log(z)"], "y", intercept=False)
    y ~ x + log(z) - 1
    """
    labels = as_vector(termlabels, "termlabels")
    if labels.size and (labels.kind != "character" or None in labels.values):
        raise RError("'termlabels' must be a character vector without NA")
    rhs = " + ".join(labels.values) or "1"
    formula = as_formula(f"~ {rhs}" if intercept else f"~ {rhs} - 1")
    if response is None:
        return formula
    return replace(formula, lhs=_response(response), source=None)


def _response(response: str | Code) -> n.Node:
    if isinstance(response, Code):
        return response.node
    text = as_vector(response, "response")
    if text.kind != "character" or len(text) != 1 or text.values[0] is None:
        raise RError("'response' must be one string")
    try:
        return to_formula(f"~ {text[0]}").rhs
    except RError:
        return n.Name(text[0])
