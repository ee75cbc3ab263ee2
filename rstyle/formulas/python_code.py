"""The parts of a formula that are written in Python."""

import ast
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any

from rstyle.formulas.calling import for_foreign_function
from rstyle.formulas.reading import QUOTED_NAME, python_tree

_CALLEE = "__function_of__"
_OWNER = "__with_pandas_methods__"


def run_python(code: str, value_of: Callable[[str], Any], function_of: Callable[[str], Any]) -> Any:
    """Evaluate `code`, asking the two callbacks what its free names, dotted or not, mean."""
    helpers = {QUOTED_NAME: value_of, _CALLEE: function_of, _OWNER: for_foreign_function}
    return eval(_compiled(code)[0], helpers)


def python_names(code: str) -> tuple[list[str], list[str]]:
    """The variables that `code` mentions, and the functions that it calls."""
    return _compiled(code)[1:]


@lru_cache(maxsize=512)
def _compiled(code: str) -> tuple[CodeType, list[str], list[str]]:
    tree = python_tree(code)
    rewriter = _FreeNames(tree)
    tree = ast.fix_missing_locations(rewriter.visit(tree))
    return compile(tree, "<formula>", "eval"), rewriter.variables, rewriter.functions


class _FreeNames(ast.NodeTransformer):
    """Turns each free name into a look-up. `Sepal.Length` may be a column, so it stays whole."""

    def __init__(self, tree: ast.AST) -> None:
        self.variables: list[str] = []
        self.functions: list[str] = []
        self.bound = {QUOTED_NAME}
        for node in ast.walk(tree):
            if isinstance(node, ast.arg):
                self.bound.add(node.arg)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self.bound.add(node.id)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name(function), [ast.Constant(str(name))]) if function in (
                "Q",
                QUOTED_NAME,
            ):
                self.variables.append(name)
                return _look_up(QUOTED_NAME, name)
        if path := self._free_path(node.func):
            self.functions.append(path)
            node.func = _look_up(_CALLEE, path)
            node.args = [self.visit(argument) for argument in node.args]
            node.keywords = [self.visit(keyword) for keyword in node.keywords]
            return node
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        if path := self._free_path(node):
            self.variables.append(path)
            return _look_up(QUOTED_NAME, path)
        if isinstance(node, ast.Attribute):
            node.value = ast.Call(ast.Name(_OWNER, ast.Load()), [self.visit(node.value)], [])
        return node

    visit_Attribute = visit_Name

    def _free_path(self, node: ast.expr) -> str | None:
        if isinstance(node, ast.Attribute):
            owner = self._free_path(node.value)
            return owner and f"{owner}.{node.attr}"
        return node.id if isinstance(node, ast.Name) and node.id not in self.bound else None


def _look_up(function: str, name: str) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load()), [ast.Constant(name)], [])
