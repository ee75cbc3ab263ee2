"""`across`: the same functions for several columns, written out as an expression for each."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rstyle.base.arguments import string
from rstyle.errors import RError
from rstyle.formulas.scope import Environment
from rstyle.objects import Frame, RList
from rstyle.syntax import nodes as n
from rstyle.syntax.parser import parse
from rstyle.tidyverse.core.expressions import VALUE, Expression, is_lambda, with_dots_as
from rstyle.tidyverse.core.quoting import matched_arguments
from rstyle.tidyverse.core.selection import selected_by
from rstyle.tidyverse.core.typing import ExpressionLike, SelectionLike

_EVERYTHING = Expression(parse("everything()"))


@dataclass(frozen=True)
class Across:
    """What `across` returns: columns, and the functions to apply to each."""

    columns: Expression
    functions: Expression | None
    names: str | None = None
    options: tuple[Expression, ...] = ()
    is_scoped: bool = False
    """Whether results are named and ordered as those of `summarise_all` and its kin are."""

    @classmethod
    def of_call(cls, code: Expression) -> "Across":
        """Read a call of `across`, `if_any` or `if_all` that was written as text."""
        assert isinstance(code.node, n.Call)
        given, options = {}, []
        for each in matched_arguments(across, code.node.args):
            part = replace(code, node=each.value, name=each.name if each.is_in_dots else None)
            if each.is_in_dots:
                options.append(part)
            else:
                given[each.parameter.name] = part
        names = string(given["_names"].value(), ".names") if "_names" in given else None
        return cls(given.get("_cols", _EVERYTHING), given.get("_fns"), names, tuple(options))

    def expanded(self, frame: Frame) -> list[Expression]:
        """A named expression for each column of `frame` that is chosen, and each function."""
        columns = selected_by(frame, self.columns)
        if self.functions is None:
            return [Expression(n.Name(old), name=new) for old, new in columns.items()]
        functions, is_list = _listed(self.functions)
        pairs = [(old, j) for old in columns for j in range(len(functions))]
        template = self.names or ("{.col}_{.fn}" if is_list else "{.col}")
        stem = ""
        if self.is_scoped:
            is_labelled = any(each.name for each in functions)
            if is_list:
                is_funs = getattr(self.functions.node, "name", None) == "funs"
                functions = [_named_after_call(each, is_funs) for each in functions]
            pairs.sort(key=lambda pair: pair[1])
            is_named = len(functions) > 1 or is_labelled
            template = "{.col}" if not is_named else "{.fn}" if len(columns) == 1 else template
            stem = "fn"
        return [
            replace(
                self._applied(functions[j], old),
                name=_filled_in(template, columns[old], functions[j].name or f"{stem}{j + 1}"),
            )
            for old, j in pairs
        ]

    def _applied(self, function: Expression, column: str) -> Expression:
        node, bindings = function.node, dict(function.bindings)
        if isinstance(node, n.Unary) and is_lambda(node):
            body = with_dots_as(node.operand, n.Name(column))
            return replace(function, node=body, bindings=bindings | {CURRENT_COLUMN: column})
        args = [n.Argument(None, n.Name(column))]
        for position, option in enumerate(self.options):
            value = option.node
            if value is VALUE:
                value = _constant(option.bindings[VALUE.name], f"option {position}", bindings)
            args.append(n.Argument(option.name, value))
        callee = n.Name(node.value) if isinstance(node, n.String) else node
        bindings[CURRENT_COLUMN] = column
        return replace(function, node=n.Call(callee, tuple(args)), bindings=bindings)


CURRENT_COLUMN = "the current column"


def across(
    _cols: SelectionLike = "everything()",
    _fns: ExpressionLike = None,
    *values: object,
    _names: str | None = None,
    **options: object,
) -> Across:
    """Apply functions to several columns, inside `mutate`, `summarise` and other verbs.

    `_fns` is a function, its name, text such as "~ .x / 2", or a dict of these. Other arguments go
    to each function. `_names` is a pattern such as "{.fn}_{.col}".

    >>> summarise(data("cars"), across("speed:dist", {"low": min_, "high": "~ max(.x) + 1"}))
      speed_low speed_high dist_low dist_high
    1         4         26        2       121
    """
    given = [*((None, value) for value in values), *options.items()]
    passed = tuple(Expression(VALUE, bindings={VALUE.name: x}, name=name) for name, x in given)
    functions = None if _fns is None else _read_function(_fns)
    return Across(Expression.of(_cols), functions, _names, passed)


def _named_after_call(function: Expression, by_name: bool) -> Expression:
    match function.node:
        case n.String(name) if not function.name:
            return replace(function, name=name)
        case n.Name(name) if by_name and not function.name:
            return replace(function, name=name)
        case n.Unary("~", n.Call() as call) if not function.name:
            return replace(function, name=call.name)
        case n.Unary("~", n.Binary(operator)) if not function.name:
            return replace(function, name=operator)
    return function


def _read_function(given: object, name: str | None = None) -> Expression:
    """Text is always R here, where a leading tilde starts a function."""
    if isinstance(given, str):
        return Expression(parse(given), given, Environment.of_caller(given), name=name)
    return Expression.of(given, name=name)


def _listed(code: Expression) -> tuple[Sequence[Expression], bool]:
    """The functions, and whether they came as a list."""
    node = code.node
    if isinstance(node, n.Call) and node.name == "funs":
        return [
            replace(code, node=_in_funs(x.value), name=x.name) for x in node.args if x.value
        ], True
    if isinstance(node, n.Call) and node.name in ("list", "c"):
        return [replace(code, node=x.value, name=x.name) for x in node.args if x.value], True
    if isinstance(node, n.Name) and not callable(code.evaluator().function(node.name)):
        return list(_items(code.value())), True
    return [code], False


def _in_funs(function: n.Node) -> n.Node:
    """`funs` takes a function's name, or its body with a dot for the column."""
    return function if isinstance(function, n.Name | n.String) else n.Unary("~", function)


def _items(functions: object) -> Iterator[Expression]:
    if isinstance(functions, Mapping | RList):
        return (_read_function(value, name or None) for name, value in functions.items())
    if isinstance(functions, list | tuple):
        return map(_read_function, functions)
    raise RError("across() takes a function, a formula such as ~ mean(.x), or a list of these")


def _constant(value: object, name: str, bindings: dict[str, object]) -> n.Node:
    if isinstance(value, bool):
        return n.Constant(str(value).upper())
    bindings[name] = value
    return n.Name(name)


def _filled_in(template: str, column: str, function: str) -> str:
    def field(match: re.Match[str]) -> str:
        if (word := match[1].removeprefix(".")) not in ("col", "fn"):
            raise RError(f"the names of across() may use {{.col}} and {{.fn}}, not {match[0]}")
        return column if word == "col" else function

    return re.sub(r"\{([^}]*)\}", field, template)
