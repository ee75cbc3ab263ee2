"""Unevaluated arguments: how they are read, and how they are evaluated."""

import inspect
import sys
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from itertools import chain
from typing import Any, TypeGuard, cast

import numpy as np

from rstyle.base import all_, any_, max_, median, min_, sum_
from rstyle.errors import RError
from rstyle.formulas.data import DataColumns
from rstyle.formulas.evaluation import Evaluator, as_expression
from rstyle.formulas.scope import Environment, Scope
from rstyle.objects import NA, Vector, as_r
from rstyle.objects.storage import all_missing, is_missing
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.lexer import RSyntaxError
from rstyle.syntax.parser import parse
from rstyle.syntax.respell import belongs_to_us

VALUE = n.Name("the given value")
"""Stands in a tree for an argument that was no text."""

_PLACES = {".": 1, ".x": 1, ".y": 2} | {f"..{k}": k for k in range(1, 10)}
_OF_TERMS = ("~", "+", "-", "*", ":", "^", "/", "|")
_PASS_TWO = ("accumulate", "group_m", "imap", "iwalk", "map2", "reduce", "walk2")


@cache
def vocabulary() -> Mapping[str, Any]:
    """The tidyverse's functions by R's names. Every expression knows them, imported or not."""
    package = sys.modules["rstyle.tidyverse"]
    values = {name.removesuffix("_"): getattr(package, name) for name in package.__all__}
    return {name: value for name, value in values.items() if inspect.isfunction(value)}


@dataclass(frozen=True, eq=False)
class Expression:
    """Code with the variables that were in reach where it was written."""

    node: n.Node
    source: str | None = None
    environment: Environment | None = None
    bindings: Mapping[str, object] = field(default_factory=dict)
    name: str | None = None
    """The name that it was given, as a keyword or as "name = code"."""

    @classmethod
    def of(
        cls, given: object, columns: Container[str] = (), name: str | None = None
    ) -> "Expression":
        """Read an argument. Text that is exactly a column's name means that column."""
        if not isinstance(given, str):
            return cls(VALUE, None, Environment.of_caller(), {VALUE.name: given}, name)
        node, source = (n.Name(given), None) if given in columns else _read(given)
        match node:
            case n.Binary("=", n.Name(label) | n.String(label), value) if name is None:
                name, node = label, value
        if reason := refusal(node):
            raise RError(reason)
        return cls(node, source, Environment.of_caller(given), {}, name)

    @property
    def label(self) -> str:
        """The name of the column that it makes."""
        return self.name or (
            self.node.name if isinstance(self.node, n.Name) else deparse(self.node)
        )

    def with_node(self, node: n.Node) -> "Expression":
        """Other code in the same surroundings."""
        return replace(self, node=node)

    def evaluator(self, columns: Mapping[str, object] | None = None) -> "TypedEvaluator":
        """An evaluator that looks among `columns` first."""
        data = DataColumns(None) if columns is None else cast(DataColumns, columns)
        scope = Scope(data, self.environment, Environment((vocabulary(),)))
        evaluator = TypedEvaluator(scope, self.source)
        evaluator.assigned.update(self.bindings)
        return evaluator

    def value(self, columns: Mapping[str, object] | None = None) -> Any:
        """Its value."""
        return self.evaluator(columns).result(self.node)


def read_arguments(
    unnamed: Iterable[object], named: Mapping[str, object], columns: Container[str] = ()
) -> list[Expression]:
    """A verb's `...`. A keyword that starts with an underscore is an option, never a column."""
    for name in named:
        if name.startswith("_"):
            raise RError(f'unknown argument {name!r}; for a column, write "`{name}` = ..."')
    spread = chain.from_iterable(x if _lists_columns(x, columns) else [x] for x in unnamed)
    pairs = [*((None, value) for value in spread), *named.items()]
    return [Expression.of(value, columns, name) for name, value in pairs]


def _lists_columns(given: object, columns: Container[str]) -> TypeGuard[Sequence[str]]:
    """As in pandas, a list of names stands for those columns."""
    is_list = isinstance(given, list | tuple) and len(given) > 0
    return is_list and all(isinstance(x, str) and x in columns for x in cast(Sequence, given))


class TypedEvaluator(Evaluator):
    """Keeps the types that Python's scalars lose, since a tibble shows each column's type."""

    def function(self, name: str) -> Any:
        """The function that a call of `name` reaches."""
        return self._look_up(name, function=True)

    def _computed(self, node: n.Node) -> Any:
        if isinstance(node, n.Number) and node.kind == "integer":
            return as_r([int(node.value)])
        return super()._computed(node)

    def _invoke(self, function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        value = super()._invoke(function, args, kwargs)
        if args and belongs_to_us(function) and (value is NA or function is median):
            return _typed_summary(function, as_r(args[0]), value)
        if type(value) is int and not any(type(each) is int for each in args):
            return as_r([value])
        return as_r(value) if type(value) is float else value


def _typed_summary(function: object, of: object, value: object) -> object:
    """A function's NA, or a median, in the type that R gives it."""
    if function in (any_, all_) or not isinstance(of, Vector):
        return value
    if value is not NA:
        is_a_cell = of.kind == "integer" and np.count_nonzero(~is_missing(of.values)) % 2
        return Vector(as_r(value).values, "integer") if is_a_cell else as_r(value)
    kind = "integer" if of.kind == "logical" else of.kind
    keeps_type = function in (min_, max_, median, sum_)
    return Vector(all_missing(1, kind), kind) if keeps_type else Vector(np.array([np.nan]))


def _read(text: str) -> tuple[n.Node, str | None]:
    """As for any expression, but a tilde among a tidyverse function's arguments is R's."""
    node, source = as_expression(text)
    if isinstance(node, n.Verbatim) and "~" in text:
        try:
            in_r = parse(text)
        except RSyntaxError:
            return node, source
        calls = (x for x in n.walk(in_r) if isinstance(x, n.Call) and x.name in vocabulary())
        if any(is_lambda(argument.value) for call in calls for argument in call.args):
            return in_r, text
    return node, source


def refusal(node: n.Node) -> str | None:
    """Why the code cannot be evaluated, if it uses rlang's ways of injecting code."""
    for part in n.walk(node):
        match part:
            case n.Unary("!", n.Unary("!")) | n.Block([n.Block([n.Name()])]) | n.Binary(":="):
                return "rstyle has no !!, {{ }} or :=; build the text, or use .data[[name]]"
    return None


def is_lambda(node: n.Node | None) -> bool:
    """Whether this is purrr's short form of a function, `~ .x + 1`."""
    return isinstance(node, n.Unary) and node.op == "~"


def rewritten(node: n.Node, rule: Callable[[n.Node], n.Node | None]) -> n.Node:
    """The tree with the outermost nodes for which `rule` gives another replaced."""
    if (replacement := rule(node)) is not None:
        return replacement
    changed: dict[str, Any] = {}
    for part in fields(node):
        value = getattr(node, part.name)
        if isinstance(value, n.Node):
            changed[part.name] = rewritten(value, rule)
        elif isinstance(value, tuple):
            changed[part.name] = tuple(rewritten(each, rule) for each in value)
    return replace(node, **changed) if changed else node


def with_dots_as(body: n.Node, *arguments: n.Node) -> n.Node:
    """The body of a short function, with other code for its arguments."""
    meanings = {name: arguments[k - 1] for name, k in _PLACES.items() if k <= len(arguments)}

    def rule(node: n.Node) -> n.Node | None:
        if is_lambda(node):
            return node
        match node:
            case n.Call(function, args) if node.name in ("case_match", "case_when"):
                return n.Call(function, tuple(map(case, args)))
            case n.Binary("~"):
                return in_terms(node)
        return meanings.get(node.name) if isinstance(node, n.Name) else None

    def case(arg: n.Argument) -> n.Argument:
        match arg.value:
            case n.Binary("~", left, right):
                sides = (rewritten(side, rule) for side in (left, right))
                return replace(arg, value=n.Binary("~", *sides))
        return cast(n.Argument, rewritten(arg, rule))

    def in_terms(node: n.Node) -> n.Node:
        """Among a model's terms, a dot means the other columns."""
        match node:
            case n.Binary(op, left, right) if op in _OF_TERMS:
                return replace(node, left=in_terms(left), right=in_terms(right))
            case n.Paren(inner):
                return replace(node, inner=in_terms(inner))
        return node if node == n.Name(".") else rewritten(node, rule)

    return rewritten(body, rule)


def as_function(short: n.Unary, caller: str = "") -> n.Function:
    """`~ .x + 1` as `function(.x) .x + 1`, with as many parameters as the `caller` passes."""
    arity = 2 if caller.startswith(_PASS_TWO) else 1
    if is_any := caller.startswith("pmap"):
        used = (x.name for x in n.walk(short.operand) if isinstance(x, n.Name))
        arity = max((_PLACES.get(name, 0) for name in used), default=0)
    names = [".x", ".y", *(f".x{k}" for k in range(3, 10))][:arity]
    if names and _has_only_a_plain_dot(short.operand):
        names[0] = "."  # As a `Call:` line will show it.
    parameters = tuple(n.Argument(name, None) for name in names + ["..."] * is_any)
    body = with_dots_as(short.operand, *map(n.Name, names))
    return n.Function(parameters, body, start=short.start, end=short.end)


def _has_only_a_plain_dot(body: n.Node) -> bool:
    used = {part.name for part in n.walk(body) if isinstance(part, n.Name)}
    return used & {".", ".x", "..1"} == {"."} and any(
        isinstance(part, n.Argument) and part.name == "data" for part in n.walk(body)
    )


def call_node(function: str | n.Node, *values: n.Node) -> n.Call:
    """A call with unnamed arguments."""
    callee = n.Name(function) if isinstance(function, str) else function
    return n.Call(callee, tuple(n.Argument(None, value) for value in values))
