"""Formulas and expressions from text, in R's spelling or in Python's."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from rstyle.syntax import nodes as n
from rstyle.syntax.lexer import RSyntaxError
from rstyle.syntax.names import NAME_PATTERN
from rstyle.syntax.parser import parse

QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`[^`]*+`"""
_PIECE = re.compile(rf"(?P<name>{NAME_PATTERN}|_\w*)|{QUOTED}|%in%|\S", re.DOTALL)
_NOT_PYTHON = re.compile(rf"{QUOTED}|\^", re.DOTALL)
_TWO_REMAINDERS = re.compile(r"%.*(?:[\s()]|\d).*%")

QUOTED_NAME = "__name_of__"
"""The function that stands for R's backticks in Python code."""

DOT_COLUMN = n.Call(n.Name("Q"), (n.Argument(None, n.String(".")),))
"""A column whose name is a dot, which alone would mean every column."""


@lru_cache(maxsize=512)
def read_formula(text: str) -> n.Node:
    """A formula's tree. A variable that only Python can read becomes a `Verbatim` node.

    >>> read_formula("y ~ I(x // 2)").right
    Verbatim(text='I(x // 2)')
    """
    if not _needs_python(text):
        return _with_replaced(parse(text), _dot_columns(text)) if "`.`" in text else parse(text)
    masked, python = list(text), _dot_columns(text)
    for start, end in _variable_spans(text):
        code = text[start:end]
        if _needs_python(code) and _is_python(code):
            # A name of the same length keeps every position as it is in the text.
            masked[start:end] = "v" * len(code)
            python[start] = n.Verbatim(code, start=start, end=end)
    try:
        return _with_replaced(parse("".join(masked)), python)
    except RSyntaxError as error:
        raise RSyntaxError(error.problem, text, error.offset) from None


@lru_cache(maxsize=512)
def read_expression(text: str) -> n.Node:
    """The tree of an R expression or, failing that, a `Verbatim` node of Python."""
    if (text.lstrip().startswith("~") or _needs_python(text)) and _is_python(text):
        return n.Verbatim(text.strip(), end=len(text))
    return parse(text)


def python_tree(code: str) -> ast.Expression:
    """Python's tree of `code`, in which, as in R, `^` is a power and backticks make a name."""

    def respelled(match: re.Match[str]) -> str:
        piece = match[0]
        if piece[0] == "`":
            return f"{QUOTED_NAME}({piece[1:-1]!r})"
        return "**" if piece == "^" else piece

    return ast.parse(f"({_NOT_PYTHON.sub(respelled, code)}\n)", mode="eval")


def _dot_columns(text: str) -> dict[int, n.Node]:
    """Backticks make a dot the name of a column."""
    return {piece.start(): DOT_COLUMN for piece in _PIECE.finditer(text) if piece[0] == "`.`"}


def _is_python(code: str) -> bool:
    try:
        return bool(python_tree(code) and code.strip())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def _needs_python(code: str) -> bool:
    """Whether R cannot read `code`, or would misread Python's `I(~done)` or `a % 2 + b % 2`."""
    try:
        tree = parse(code)
    except RSyntaxError:
        return True
    return any(
        (isinstance(node, n.Unary) and node.op == "~" and node is not tree)
        or (isinstance(node, n.Binary) and _TWO_REMAINDERS.fullmatch(node.op))
        for node in n.walk(tree)
    )


def _variable_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each name lies, along with the calls, subscripts and attributes that follow it."""
    start, end, depth = None, 0, 0
    for piece in _PIECE.finditer(text):
        symbol = piece[0]
        follows = start is not None and (symbol in "([" or symbol[0] == ".")
        if depth or follows:
            depth += (symbol in "([{") - (symbol in ")]}")
        else:
            if start is not None:
                yield start, end
            start = piece.start() if piece["name"] or symbol[0] == "`" else None
        end = piece.end()
    if start is not None:
        yield start, end


def _with_replaced(node: n.Node, by_start: Mapping[int, n.Node]) -> n.Node:
    """`node` with other nodes for the variables that start at these positions."""
    match node:
        case n.Name():
            return by_start.get(node.start, node)
        case n.Paren(inner):
            return replace(node, inner=_with_replaced(inner, by_start))
        case n.Unary(_, operand):
            return replace(node, operand=_with_replaced(operand, by_start))
        case n.Binary():
            first, links = node.chain()
            joined = _with_replaced(first, by_start)
            for link in links:
                joined = replace(link, left=joined, right=_with_replaced(link.right, by_start))
            return joined
    return node
