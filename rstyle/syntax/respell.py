"""A Python expression as R would spell it: `d.r[1:2, :]` is `d[1:2, ]`."""

import ast
import dataclasses
import inspect
import keyword
import math
from contextlib import suppress
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any, cast

from rstyle.syntax import nodes as n
from rstyle.syntax.lexer import RSyntaxError
from rstyle.syntax.names import r_name
from rstyle.syntax.parser import parse

R_NAMES = "__r_names__"
"""The global in which a script keeps R's spelling of its variables."""

CODE_ARGUMENTS = frozenset({"formula", "subset", "weights", "offset", "select", "expr", "scope"})
"""Arguments in which a string stands for R code."""

_OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.Mod: "%%",
    ast.FloorDiv: "%/%", ast.MatMult: "%*%", ast.BitAnd: "&", ast.BitOr: "|", ast.And: "&&",
    ast.Or: "||", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">",
    ast.GtE: ">=", ast.USub: "-", ast.UAdd: "+", ast.Invert: "!", ast.Not: "!",
}  # fmt: skip
# Most of these are the helpers that ports call.
_INFIX_FUNCTIONS = {
    "seq": ":", "is_element": "%in%", "divide": "/", "modulo": "%%", "quotient": "%/%",
    "raise_to": "^",
}  # fmt: skip


def _is_fraction(code: ast.expr) -> bool:
    return isinstance(code, ast.Constant) and isinstance(code.value, float) and code.value % 1 > 0


def literal(value: object) -> n.Node | None:
    """The node for a Python scalar, or None for anything else."""
    if value is None or isinstance(value, bool):
        return n.Constant("NULL" if value is None else str(value).upper())
    if isinstance(value, float) and math.isnan(value):
        return n.Constant("NA")
    if isinstance(value, int | float):
        return n.Unary("-", n.Number(-float(value))) if value < 0 else n.Number(float(value))
    return n.String(value) if isinstance(value, str) else None


def as_code(text: str) -> n.Node:
    """A string of R code without its quotes; one that does not parse keeps them."""
    try:
        return parse(text)
    except RSyntaxError:
        return n.String(text)


def look_up(path: ast.expr, frame: FrameType) -> Any:
    """What `name` or `module.name` means in `frame`, or None. No code of the user's is run."""
    if isinstance(path, ast.Name):
        scope = frame.f_locals
        return scope[path.id] if path.id in scope else frame.f_globals.get(path.id)
    if isinstance(path, ast.Attribute):
        owner = look_up(path.value, frame)
        return vars(owner).get(path.attr) if isinstance(owner, ModuleType) else None
    return None


def belongs_to_us(value: object) -> bool:
    return str(getattr(value, "__module__", "")).partition(".")[0] == "rstyle"


def variable(name: str, frame: FrameType) -> n.Name:
    """A variable of the caller's, by the name that it has in R."""
    return n.Name(frame.f_globals.get(R_NAMES, {}).get(name, name))


def respell(expression: ast.expr, frame: FrameType) -> n.Node:
    """R's spelling of an expression written in `frame`. What R cannot spell stays Python."""
    return _Speller(frame).node(expression)


def respell_argument(expression: ast.expr, parameter: str, script: dict[str, Any]) -> n.Node:
    """How a call will show an argument, in a script that has not run and has only these globals."""
    frame = SimpleNamespace(f_locals=script, f_globals=script)
    return _Speller(cast(FrameType, frame)).argument(expression, parameter)


def _operation(op: str, left: n.Node, right: n.Node) -> n.Node:
    """R needs no parentheses in `(1:n)/n`, but people write them."""
    left, right = (
        n.Paren(side) if op in "*/" and getattr(side, "op", "") == ":" else side
        for side in (left, right)
    )
    return n.Binary(op, left, right)


class _Speller:
    def __init__(self, frame: FrameType) -> None:
        self.frame = frame

    def node(self, expression: ast.expr) -> n.Node:
        return self.spelled(expression) or n.Verbatim(ast.unparse(expression))

    def spelled(self, expression: ast.expr) -> n.Node | None:
        if name := self.our_function(expression):
            return n.Name(r_name(name))
        match expression:
            case ast.Constant(value):
                return literal(value)
            case ast.Name("NA" | "Inf" | "NaN" as name):
                return n.Constant(name)
            case ast.Name(name):
                return variable(name, self.frame)
            case ast.NamedExpr(target):
                return self.node(target)
            case ast.UnaryOp(op, operand):
                return n.Unary(_OPERATORS[type(op)], self.node(operand))
            case (
                ast.BinOp(left, op, right)
                | ast.Compare(left, [op], [right])
                | ast.BoolOp(op, [left, right])
            ) if type(op) in _OPERATORS:
                return _operation(_OPERATORS[type(op)], self.node(left), self.node(right))
            case ast.List(items) | ast.Tuple(items):
                return n.Call(n.Name("c"), self.unnamed(items))
            case ast.Attribute(owner, name):
                return self.member(owner, name)
            case ast.Subscript(owner, index):
                return self.subscript(owner, index)
            case ast.Call():
                return self.call(expression)
            case ast.Lambda(ast.arguments(args=params), body):
                return n.Function(tuple(n.Argument(p.arg, None) for p in params), self.node(body))
        return None

    def our_function(self, expression: ast.expr) -> str | None:
        """The name of the rstyle function that `expression` calls by its own name."""
        value = look_up(expression, self.frame)
        name = getattr(expression, "id", None) or getattr(expression, "attr", None)
        is_named = (
            callable(value) and belongs_to_us(value) and getattr(value, "__name__", name) == name
        )
        return name if is_named else None

    def unnamed(self, items: list[ast.expr]) -> tuple[n.Argument, ...]:
        return tuple(n.Argument(None, self.node(item)) for item in items)

    def member(self, owner: ast.expr, name: str) -> n.Node | None:
        value = look_up(owner, self.frame)
        if isinstance(value, ModuleType):
            return None
        if dataclasses.is_dataclass(value) and belongs_to_us(type(value)):
            name = r_name(name)
        elif keyword.iskeyword(name.removesuffix("_")):
            name = name.removesuffix("_")
        elif hasattr(type(value), "columns") and name not in value.columns:
            spellings = (c for c in value.columns if str(c).replace(".", "_") in (name, name[:-1]))
            if (name := next(spellings, "")) == "":
                return None
        return n.Member(self.node(owner), name)

    def subscript(self, owner: ast.expr, index: ast.expr) -> n.Node | None:
        parts = index.elts if isinstance(index, ast.Tuple) else [index]
        args = tuple(n.Argument(None, self.position(part)) for part in parts)
        match owner:
            case ast.Attribute(
                ast.Attribute(target, "r")
                | ast.Call(ast.Name("r") | ast.Attribute(ast.Name("rstyle"), "r"), [target]),
                "item",
            ):
                return n.Index(self.node(target), args, double=True)
            case ast.Attribute(target, "r") | ast.Call(
                ast.Name("r") | ast.Attribute(ast.Name("rstyle"), "r"), [target], []
            ):
                return n.Index(self.node(target), args)
            case ast.Call(ast.Attribute(target, "r"), [], options):
                named = (n.Argument(option.arg, self.node(option.value)) for option in options)
                return n.Index(self.node(target), (*args, *named))
        if isinstance(index, ast.Constant) and isinstance(index.value, str):
            if hasattr(look_up(owner, self.frame), "kind"):  # a named vector has no `$`
                return n.Index(self.node(owner), args)
            return n.Member(self.node(owner), index.value)
        return None

    def position(self, part: ast.expr) -> n.Node | None:
        match part:
            case ast.Slice(None, None, None):
                return None
            case ast.Slice(ast.expr() as first, ast.expr() as last, None):
                return n.Binary(":", self.node(first), self.node(last))
        return self.node(part)

    def call(self, call: ast.Call) -> n.Node | None:
        name = self.our_function(call.func)
        if name is None and not isinstance(call.func, ast.Name):
            return None
        if (keywords := _keywords(call)) is None:
            return None
        has_fraction = name == "seq" and any(_is_fraction(arg) for arg in call.args)
        if name in _INFIX_FUNCTIONS and len(call.args) == 2 and not (call.keywords or has_fraction):
            return n.Binary(_INFIX_FUNCTIONS[name], *map(self.node, call.args))
        match name, call.args:
            case "matching" | "comparable", [function]:
                return self.node(function)
            case "not_", [operand]:
                return n.Unary("!", self.node(operand))
            case "attached", [ast.Constant(str(column))]:
                return n.Name(column)
            case "column_starting", [frame, ast.Constant(str(start))]:
                return n.Member(self.node(frame), start)
        declared: list[str] = []
        if name:
            with suppress(ValueError):
                declared = list(inspect.signature(look_up(call.func, self.frame)).parameters)
        args = [
            n.Argument(None, self.argument(value, "".join(declared[position : position + 1])))
            for position, value in enumerate(call.args)
        ]
        for key, value in keywords:
            if key in declared:
                args.append(n.Argument(r_name(key), self.argument(value, key)))
            else:
                args.append(n.Argument(key, self.node(value)))
        return n.Call(self.node(call.func), tuple(args))

    def argument(self, value: ast.expr, parameter: str) -> n.Node:
        node = self.node(value)
        if (
            isinstance(node, n.String)
            and parameter
            and (parameter in CODE_ARGUMENTS or "~" in node.value)
        ):
            return as_code(node.value)
        return node


def _keywords(call: ast.Call) -> list[tuple[str, ast.expr]] | None:
    """The named arguments, with those of `**{"a.b": 1}`; None if any name is not written out."""
    found = []
    for given in call.keywords:
        if given.arg is not None:
            found.append((given.arg, given.value))
            continue
        if not isinstance(given.value, ast.Dict):
            return None
        for key, value in zip(given.value.keys, given.value.values):
            if not (isinstance(key, ast.Constant) and isinstance(key.value, str)):
                return None
            found.append((key.value, value))
    return found
