"""The value of an R or Python expression among a frame's columns and the caller's variables."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from types import ModuleType
from typing import Any

import numpy as np

from rstyle.base.arguments import string
from rstyle.errors import RError, did_you_mean
from rstyle.format.nan import NaN
from rstyle.formulas.calling import for_foreign_function, is_foreign, matched
from rstyle.formulas.data import DataColumns
from rstyle.formulas.library import library, library_object
from rstyle.formulas.notation import formula_of_node, pointed_error
from rstyle.formulas.predvars import Transforms
from rstyle.formulas.python_code import run_python
from rstyle.formulas.quoting import with_names_spelled_out
from rstyle.formulas.reading import read_expression
from rstyle.formulas.scope import Environment, Scope
from rstyle.formulas.vocabulary import formula_word
from rstyle.objects import NA, Factor, Frame, Matrix, RList, Vector, as_r, as_vector, r
from rstyle.objects.labels import NoSuchName, find_component
from rstyle.objects.matrix_notes import matrix_column, matrix_places
from rstyle.objects.operators import elementwise
from rstyle.objects.protocol import operate
from rstyle.objects.storage import all_missing
from rstyle.syntax import nodes as n
from rstyle.syntax.caller import written_as
from rstyle.syntax.deparser import deparse
from rstyle.typing import DataLike

_UFUNCS = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.true_divide, "^": np.power,
    "%%": np.remainder, "%/%": np.floor_divide, "%*%": np.matmul, "==": np.equal,
    "!=": np.not_equal, "<": np.less, "<=": np.less_equal, ">": np.greater,
    ">=": np.greater_equal, "&": np.logical_and, "|": np.logical_or,
}  # fmt: skip
_PREFIX_UFUNCS = {"-": np.negative, "+": np.positive, "!": np.logical_not}
_INFIX_FUNCTIONS = {":": "seq", "%in%": "is.element", "%o%": "outer"}
_CONSTANTS = {"TRUE": True, "FALSE": False, "NULL": None, "Inf": np.inf, "NaN": NaN, "NA": NA}
_TYPED_NA: dict[str, Any] = {"NA_integer_": "integer", "NA_character_": "character"}
_NAMING_FUNCTIONS = frozenset({"cbind", "rbind", "data.frame", "table"})
_ABSENT = object()


class Evaluator:
    """Evaluates nodes in a scope. `source` is the text that their positions refer to."""

    def __init__(
        self, scope: Scope, source: str | None, transforms: Transforms | None = None
    ) -> None:
        self.scope = scope
        self.source = source
        self.transforms = transforms
        self.assigned: dict[str, Any] = {}
        self._culprit: n.Node | None = None

    def result(self, node: n.Node) -> Any:
        """The value of `node`. Any failure is an `RError` that points at the part at fault."""
        self._culprit = None
        if isinstance(node, n.Binary) and node.op == "=":
            raise pointed_error("= assigns; to compare, write ==", node, self.source)
        try:
            return self._value(node)
        except RError as error:
            raise pointed_error(str(error), self._culprit or node, self.source) from None
        except Exception as error:
            culprit = self._culprit or node
            message = f"could not evaluate {deparse(culprit)}: {type(error).__name__}: {error}"
            raise pointed_error(message, culprit, self.source) from error

    def _value(self, node: n.Node) -> Any:
        try:
            return self._computed(node)
        except Exception:
            self._culprit = self._culprit or node
            raise

    def _computed(self, node: n.Node) -> Any:
        match node:
            case n.Name(name):
                return self._variable(name)
            case n.Number(value, "double" | "integer"):
                return _plain_number(value)
            case n.String(value):
                return value
            case n.Constant(name) if name in _CONSTANTS:
                return _CONSTANTS[name]
            case n.Constant(name):
                kind = _TYPED_NA.get(name, "double")
                return Vector(all_missing(1, kind), kind)
            case n.Paren(inner):
                return self._value(inner)
            case n.Unary("~") | n.Binary("~"):
                outer = self.scope.as_environment()
                reach = replace(outer, layers=(dict(self.assigned), *outer.layers))
                return formula_of_node(node, self.source).within(reach)
            case n.Unary(op, operand) if op in _PREFIX_UFUNCS:
                return _operated(_PREFIX_UFUNCS[op], self._value(operand))
            case n.Binary("<-" | "=", n.Name(name), right):
                return self._assign(name, self._value(right))
            case n.Binary():
                first, links = node.chain()
                return reduce(self._infix, links, self._value(first))
            case n.Call():
                return self._call(node)
            case n.Index():
                return self._index(node)
            case n.Member(target, name):
                return _member(self._value(target), name)
            case n.Qualified("stats", "filter"):  # The plain name is dplyr's here.
                return library_object("stats_filter")
            case n.Qualified(_, name):
                return self._function(name)
            case n.If(condition, then, otherwise):
                branch = then if as_vector(self._value(condition)) else otherwise
                return None if branch is None else self._value(branch)
            case n.Block(statements):
                return [None, *map(self._value, statements)][-1]
            case n.Function():
                return partial(self._apply, node)
            case n.Verbatim(code):
                return run_python(code, self._python_variable, self._python_function)
        raise RError("this cannot be evaluated inside a string; write it as a Python function")

    def _assign(self, name: str, value: Any) -> Any:
        self.assigned[name] = value
        return value

    def _look_up(self, name: str, function: bool = False) -> Any:
        if name in self.assigned and (not function or callable(self.assigned[name])):
            return self.assigned[name]
        for value in self.scope.meanings(name, function):
            return value
        known = formula_word(name)
        known = library_object(name) if known is None else known
        if known is not None:
            return known
        # Python's attributes: np.log, or x.shift on a column.
        owner, _, attribute = name.rpartition(".")
        found = np if owner == "np" else self._look_up(owner) if owner else _ABSENT
        if found is _ABSENT:
            return None if name == "None" else _ABSENT
        value = getattr(for_foreign_function(found), attribute, _ABSENT)
        if isinstance(found, ModuleType) and owner in self.scope.from_caller and callable(value):
            self.scope.from_caller[name] = value  # A saved fit carries it, and needs no module.
        return value

    def _variable(self, name: str) -> Any:
        value = self._look_up(name)
        if value is _ABSENT:
            raise self.not_found(name)
        return value

    def not_found(self, name: str) -> RError:
        """The error for a variable that does not exist."""
        return RError(f"object '{name}' not found{did_you_mean(name, self.scope.known_names())}")

    def _function(self, name: str) -> Any:
        function = self._look_up(name, function=True)
        if not callable(function) and name == "Q":
            raise RError("Q() takes a column's name in quotes, or a variable that holds one")
        if not callable(function):
            raise RError(f'could not find function "{name}"{did_you_mean(name, library())}')
        return function

    def _for_foreign(self, value: object) -> object:
        frame = self.scope.columns.frame
        return for_foreign_function(value, even_one=frame is not None and len(frame) == 1)

    def _python_variable(self, name: str) -> Any:
        return self._for_foreign(self._variable(name))

    def _python_function(self, name: str) -> Callable[..., Any]:
        function = self._function(name)
        return lambda *args, **kwargs: self._invoke(function, args, kwargs)

    def _infix(self, left: Any, link: n.Binary) -> Any:
        if link.op in ("&&", "||"):
            settled = as_vector(left).item() is (link.op == "||")
            ufunc = _UFUNCS[link.op[0]]
            return left if settled else _operated(ufunc, left, self._value(link.right))
        right = self._value(link.right)
        if link.op in _UFUNCS:
            return _operated(_UFUNCS[link.op], left, right)
        if link.op == ":" and isinstance(as_r(left), Factor):
            return library_object("interaction")(left, right, sep=":", lex_order=True)
        if link.op in _INFIX_FUNCTIONS:
            return library_object(_INFIX_FUNCTIONS[link.op])(left, right)
        return self._function(link.op)(left, right)

    def _call(self, call: n.Call) -> Any:
        match call:
            case n.Call(n.Name("Q"), (n.Argument(None, n.String(name)),)):
                return self._variable(name)
            case n.Call(n.Name("get"), (n.Argument(None | "x", text),)) | n.Call(
                n.Name("eval"),
                (n.Argument(_, n.Call(n.Name("as.name" | "as.symbol"), (n.Argument(_, text),))),),
            ) if text is not None:
                return self._variable(string(self._value(text), "x"))
            case n.Call(
                n.Name("eval"),
                (n.Argument(_, n.Call(n.Name("parse"), (n.Argument("text", n.Node() as text),))),),
            ):
                return self._value(read_expression(string(self._value(text), "text")))
            case n.Call(n.Name(name)):
                function = self._function(name)
            case _:
                function = self._value(call.function)
        given = [(arg.name, self._value(arg.value)) for arg in call.args if arg.value is not None]
        if call.name in _NAMING_FUNCTIONS:
            given = _named_after_variables(call.args, given)
        written = (arg.value for arg in call.args if arg.value is not None)
        with written_as([(value, node) for (_, value), node in zip(given, written)]):
            return self._invoke(function, *matched(function, given))

    def _invoke(self, function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if is_foreign(function):
            args = [self._for_foreign(value) for value in args]
            kwargs = {name: self._for_foreign(value) for name, value in kwargs.items()}
        return (self.transforms or Transforms()).call(function, args, kwargs)

    def _index(self, node: n.Index) -> Any:
        brackets = r(self._value(node.target))
        keys = []
        for argument in node.args:
            value = slice(None) if argument.value is None else self._value(argument.value)
            if argument.name == "drop":
                brackets = brackets(drop=bool(value))
            else:
                keys.append(value)
        return (brackets.item if node.double else brackets)[
            keys[0] if len(keys) == 1 else tuple(keys)
        ]

    def _apply(self, function: n.Function, /, *args: Any, **kwargs: Any) -> Any:
        """Call a function that is written inside the expression."""
        inner = Evaluator(self.scope, self.source)
        unnamed = [p.name for p in function.params if p.name and p.name not in kwargs]
        inner.assigned = self.assigned | dict(zip(unnamed, args)) | kwargs
        for parameter in function.params[len(args) :]:
            if parameter.name and parameter.name not in kwargs and parameter.value is not None:
                inner.assigned[parameter.name] = inner._value(parameter.value)
        return inner._value(function.body)


def as_expression(code: str | n.Node) -> tuple[n.Node, str | None]:
    """An expression's tree, and the text that its positions refer to, if there is one."""
    if isinstance(code, n.Node):
        return code, None
    source = with_names_spelled_out(code)
    return read_expression(source), source


def evaluate(
    code: str | n.Node, data: DataLike | None = None, extra: Mapping[str, Any] | None = None
) -> Any:
    """The value of an expression whose names come from `extra`, `data` and then the caller.

    >>> evaluate("x^2 > 1 & !is.na(x)", data_frame(x=[1, 2, NA]))
    [1] FALSE  TRUE FALSE
    """
    node, source = as_expression(code)
    evaluator = Evaluator(Scope(DataColumns(data), Environment.of_caller()), source)
    evaluator.assigned.update(extra or {})
    value = evaluator.result(node)
    # A bare column is still the frame's own memory.
    return value.copy() if isinstance(value, Vector | Factor) else value


def _plain_number(value: Any) -> Any:
    """Whole numbers are ints, which Python's functions need and ours read as doubles."""
    whole = type(value) is float and value.is_integer() and abs(value) < 2**53
    return int(value) if whole else value


def _operated(ufunc: Any, *operands: Any) -> Any:
    values = [as_vector(x) if x is None else as_r(x) for x in operands]
    for value in values:
        if not isinstance(value, Vector | Factor | Matrix | Frame):
            what = "a function" if callable(value) else f"a {type(value).__name__}"
            raise RError(f"non-numeric argument to operator: one side is {what}")
    if not all(isinstance(value, Vector) for value in values) or ufunc is np.matmul:
        return operate(values[0], ufunc, *values)
    result = elementwise(ufunc, *values)
    all_scalars = all(isinstance(operand, int | float | str) for operand in operands)
    return _plain_number(result.item()) if all_scalars else result


def _member(owner: Any, name: str) -> Any:
    value = as_r(owner)
    if isinstance(value, Frame):
        columns = DataColumns(value)
        if name in columns:
            return columns[name].copy()
        if (position := find_component(name, columns.names)) is not None:  # R's `$` abbreviates.
            return value.vector(position)
        if at := matrix_places(value, name).get(name):
            return matrix_column(value, name, at)
        raise NoSuchName.among(name, columns.names, "column")
    if isinstance(value, Vector | Factor | Matrix):
        raise RError('$ operator is invalid for atomic vectors; write x["name"]')
    return value[name] if isinstance(value, RList) else getattr(value, name.replace(".", "_"))


def _named_after_variables(
    arguments: Sequence[n.Argument], given: Sequence[tuple[str | None, Any]]
) -> list[tuple[str | None, Any]]:
    """As in R, `cbind(a, b)` names its columns after the vectors that it was given."""
    named: list[tuple[str | None, Any]] = []
    for argument, (name, value) in zip(arguments, given):
        if name is None and isinstance(argument.value, n.Name):
            is_new = all(argument.value.name != earlier for earlier, _ in named)
            if is_new and isinstance(as_r(value), Vector | Factor):
                name = argument.value.name
        named.append((name, value))
    return named
