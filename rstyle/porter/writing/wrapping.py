"""Breaks a long line of Python inside its brackets."""

import re
from collections.abc import Iterator

from rstyle.porter.writing.code import INDENT

WIDTH = 100
_MARK = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|#.*|[()\[\]{}]|, """)


def wrapped(line: str) -> list[str]:
    """`line` as lines that fit the width, as far as its brackets allow."""
    code = line.lstrip()
    margin = line[: len(line) - len(code)]
    marks = list(_outer_marks(code))
    end = next((mark.start() for mark in marks if mark[0][0] == "#"), len(code))
    brackets = [mark.start() for mark in marks if mark[0] in "()[]{}"]
    if len(margin + code[:end].rstrip()) <= WIDTH or not brackets:
        return [line]
    opener, closer = max(zip(brackets[::2], brackets[1::2]), key=lambda pair: pair[1] - pair[0])
    if closer - opener < WIDTH // 4:
        return [line]
    inside = _filled(_items(code[opener + 1 : closer]), margin + INDENT)
    return [margin + code[: opener + 1], *inside, margin + code[closer:]]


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
