"""Carries a script's comments and blank lines over to the port."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from rstyle.porter.writing.code import comment
from rstyle.syntax.lexer import Token

_GAP = re.compile(r"[ \t;]*#")


class Comments:
    """A cursor that gives out each comment once, in the order of the source."""

    def __init__(self, source: str, tokens: Sequence[Token], inserted: Sequence[range]) -> None:
        """The `inserted` offsets are other files' text, whose lines are not counted."""
        self._source = source
        self._tokens = tokens
        self._next = 0
        ends = (found.start() for found in re.finditer("\n", source))
        self._line_starts = [0, *(i + 1 for i in ends if not any(i in each for each in inserted))]

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def take(self, end: int) -> Sequence[Token]:
        """The comments not yet given out that start before `end`."""
        first = self._next
        self._next = bisect_left(self._tokens, end, lo=first, key=lambda token: token.start)
        return self._tokens[first : self._next]

    def between(self, start: int, end: int) -> list[str]:
        """The comments before `end`, with the blank lines that follow `start`."""
        lines = []
        for token in self.take(end):
            lines += [*self._blank_lines(start, token.start), comment(token.value)]
            start = token.end
        return lines + self._blank_lines(start, end)

    def trailing(self, end: int) -> str:
        """The comment that finishes the line of a statement ending at `end`, to append to it."""
        gap = _GAP.match(self._source, end)
        return "".join(f"  {comment(token.value)}" for token in self.take(gap.end() if gap else 0))

    def _blank_lines(self, start: int, end: int) -> list[str]:
        whole_lines = self._source[start:end].split("\n")[1:-1]
        return [""] * sum(not line.strip() for line in whole_lines)
