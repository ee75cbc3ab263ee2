"""Rewrites the tidyverse's special forms as plain R, which the one evaluator can run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, reduce

from rstyle.base.arguments import string
from rstyle.errors import RError
from rstyle.objects import Frame
from rstyle.syntax import nodes as n
from rstyle.tidyverse.core.across import CURRENT_COLUMN, Across
from rstyle.tidyverse.core.expressions import (
    VALUE,
    Expression,
    as_function,
    call_node,
    rewritten,
    vocabulary,
)
from rstyle.tidyverse.core.quoting import matched_arguments
from rstyle.tidyverse.core.selection import selected_by
from rstyle.tidyverse.core.templates import as_paste
from rstyle.tidyverse.core.tibble import with_columns

GROUP_SIZE, GROUP_NUMBER = n.Name("the group's size"), n.Name("the group's number")
CASE = "the case"
"""Stands for the tilde between a condition and its value."""


def expanded(code: Expression, frame: Frame, skipped: Sequence[str] = ()) -> list[Expression]:
    """The expressions that one argument stands for. `across` never chooses the `skipped`."""

    @cache
    def choices() -> Frame:
        return with_columns(frame, (name for name in frame.columns if name not in skipped))

    given = code.bindings[VALUE.name] if code.node is VALUE else None
    is_call = isinstance(code.node, n.Call) and code.node.name in ("across", "pick")
    if isinstance(given, Across) or (is_call and code.name is None):
        across = given if isinstance(given, Across) else _as_across(code)
        parts = across.expanded(choices())
        return [_Expansion(part, choices).result() for part in parts]
    return [_Expansion(code, choices).result()]


def _as_across(code: Expression) -> Across:
    assert isinstance(code.node, n.Call)
    if code.node.name in ("pick", "c_across"):
        return Across(code.with_node(n.Call(n.Name("c"), code.node.args)), None)
    return Across.of_call(code)


class _Expansion:
    def __init__(self, code: Expression, choices: Callable[[], Frame]) -> None:
        self.code, self.choices = code, choices
        self.bindings = {**code.bindings, CASE: lambda *sides: sides}

    def result(self) -> Expression:
        node = self.plain(self.code.node)
        is_column = isinstance(node, n.Name) and isinstance(self.code.node, n.Member | n.Index)
        name = self.code.name if is_column or node == self.code.node else self.code.label
        return replace(self.code, node=node, bindings=self.bindings, name=name)

    def plain(self, node: n.Node) -> n.Node:
        return rewritten(node, self.rule)

    def rule(self, node: n.Node) -> n.Node | None:
        match node:
            case n.Member(n.Name(".data"), name):
                return n.Name(name)
            case n.Index(n.Name(".data"), [n.Argument(None, n.Node() as key)], True):
                return n.Name(string(self.code.with_node(key).value(), ".data[[ ]]"))
            case n.Member(n.Name(".env"), name):
                self.bindings[f"outer {name}"] = self.code.with_node(n.Name(name)).value()
                return n.Name(f"outer {name}")
            case n.Call(n.Qualified("stats", "filter")):
                return None
            case n.Call() if node.name in vocabulary():
                return self.call(node, str(node.name))
        return None

    def call(self, node: n.Call, name: str) -> n.Node | None:
        function = vocabulary()[name]
        if self.code.evaluator().function(name) is not function:
            if isinstance(node.function, n.Name):
                return None
            self.bindings[name] = function
        if not node.args and name in ("n", "row_number", "cur_group_id", "cur_column"):
            return self.from_context(name)
        if name in ("across", "pick", "c_across", "if_any", "if_all"):
            return self.of_columns(node, name)
        texts = [
            arg.value.value for arg in node.args if isinstance(arg.value, n.String) and not arg.name
        ]
        if name in ("glue", "str_glue") and len(texts) == len(node.args):
            return self.plain(as_paste("".join(texts)))
        if name in ("case_when", "case_match"):
            return replace(node, args=tuple(map(self.case, node.args)))
        args = []
        for each in matched_arguments(function, node.args):
            value = each.value
            if each.is_quoted:
                value = n.String(each.text(with_name=each.is_in_dots))
            elif isinstance(value, n.Unary) and value.op == "~":
                value = self.plain(as_function(value, name))
            else:
                value = self.plain(value)
            args.append(
                n.Argument(None if each.is_quoted and each.is_in_dots else each.name, value)
            )
        return replace(node, args=tuple(args))

    def from_context(self, name: str) -> n.Node:
        if name == "cur_column" and CURRENT_COLUMN not in self.bindings:
            raise RError("cur_column() is only for use inside across()")
        return {
            "n": GROUP_SIZE,
            "row_number": call_node("seq_len", GROUP_SIZE),
            "cur_group_id": GROUP_NUMBER,
            "cur_column": n.Name(CURRENT_COLUMN),
        }[name]

    def of_columns(self, node: n.Call, name: str) -> n.Node:
        across = _as_across(self.code.with_node(node))
        args = []
        for part in across.expanded(self.choices()):
            inner = _Expansion(part, self.choices)
            value = inner.plain(part.node)
            self.bindings |= inner.bindings
            args.append(n.Argument(part.name, value))
        values = [n.Paren(arg.value) for arg in args if arg.value is not None]
        if name in ("if_any", "if_all"):
            op, empty = ("|", "FALSE") if name == "if_any" else ("&", "TRUE")
            start: n.Node = n.Constant(empty)
            return reduce(lambda left, right: n.Binary(op, left, right), values, start)
        if name == "c_across":
            return call_node("c", *map(n.Name, selected_by(self.choices(), across.columns)))
        return n.Call(n.Name("data.frame"), (*args, n.Argument("check.names", n.Constant("FALSE"))))

    def case(self, argument: n.Argument) -> n.Argument:
        value = argument.value
        if isinstance(value, n.Binary) and value.op == "~":
            value = call_node(CASE, value.left, value.right)
        return replace(argument, value=value and self.plain(value))
