"""Breaks a long line of Python inside its brackets."""

import ast
import re
from collections.abc import Iterator

from rstyle.porter.writing.code import INDENT

WIDTH = 100
_MARK = re.compile(
    r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|#.*|[()\[\]{}]|, | \+ (?=\w+[(.])|\.(?=pipe\()"""
)
_OPENING = re.compile(r"return |\w+ = ")


def wrapped(line: str) -> list[str]:
    """`line` as lines that fit the width, as far as its brackets allow."""
    code = line.lstrip()
    margin = line[: len(line) - len(code)]
    marks = list(_outer_marks(code))
    end = next((mark.start() for mark in marks if mark[0][0] == "#"), len(code))
    brackets = [mark.start() for mark in marks if mark[0] in list("()[]{}")]
    if len(margin + code[:end].rstrip()) <= WIDTH or not brackets:
        return [line]
    opening = found[0] if (found := _OPENING.match(code)) else ""
    statement = code[:end].rstrip()
    if steps := _steps(statement.removeprefix(opening), margin):
        return [f"{margin}{opening}(", *steps, f"{margin}){code.removeprefix(statement)}"]
    opener, closer = max(zip(brackets[::2], brackets[1::2]), key=lambda pair: pair[1] - pair[0])
    if closer - opener < WIDTH // 4:
        return [line]
    enclosed = code[opener + 1 : closer]
    is_long = len(margin + INDENT + enclosed) > WIDTH
    inside = (is_long and _steps(enclosed, margin)) or _filled(_items(enclosed), margin + INDENT)
    return [margin + code[: opener + 1], *inside, margin + code[closer:]]


def _steps(code: str, margin: str) -> list[str]:
    """A pipeline, or a sum such as that of a plot's layers, with a step on each line."""
    cuts = [mark.start() for mark in _outer_marks(code) if mark[0] in (".", " + ")]
    is_chain = len(cuts) > 1 or (cuts and code[cuts[0] - 1 : cuts[0] + 2] == ") +")
    if code.startswith("+") or not (is_chain and _is_one_expression(code)):
        return []
    steps = (code[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(code)]))
    return [part for step in steps for part in wrapped(margin + INDENT + step)]


def _is_one_expression(code: str) -> bool:
    try:
        return not isinstance(ast.parse(code, mode="eval").body, ast.Tuple)
    except (SyntaxError, RecursionError):
        return False


def _outer_marks(code: str) -> Iterator[re.Match[str]]:
    """The brackets, commas, strings and comment that no bracket encloses."""
    depth = 0
    for mark in _MARK.finditer(code):
        depth -= mark[0] in ")]}"
        if not depth:
            yield mark
        depth += mark[0] in "([{"


def _items(code: str) -> list[str]:
    cuts = [mark.end() for mark in _outer_marks(code) if mark[0] == ", "]
    return [code[start:end].rstrip() for start, end in zip([0, *cuts], [*cuts, len(code)])]


def _filled(items: list[str], margin: str) -> list[str]:
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + 1 + len(item) <= WIDTH:
            lines[-1] += " " + item
        else:
            lines += wrapped(margin + item)
    return lines
