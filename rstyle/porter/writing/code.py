"""Pieces of Python source. Text from the script reaches them only through this module."""

import keyword
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto

INDENT = "    "


class Unportable(Exception):
    """Abandons one statement. The message says why it has no Python twin."""


class Rank(IntEnum):
    """How tightly a Python expression binds."""

    LAMBDA = auto()
    CONDITIONAL = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    BIT_OR = auto()
    BIT_AND = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    ATOM = auto()


@dataclass(frozen=True)
class Code:
    text: str
    rank: Rank = Rank.ATOM

    def within(self, rank: int) -> str:
        """The text, in parentheses if it binds less tightly than `rank`."""
        return self.text if self.rank >= rank else f"({self.text})"

    def __str__(self) -> str:
        return self.text


def call(function: str, *arguments: Code | str) -> Code:
    return Code(f"{function}({', '.join(map(str, arguments))})")


def string(text: str) -> str:
    r"""A Python literal on one line.

    >>> print(string("a\tb"), string('say "a"'))
    "a\tb" 'say "a"'
    """
    literal = repr(text)
    return literal if '"' in text else f'"{literal[1:-1]}"'


def comment(text: str) -> str:
    """`text` as a comment that no character in it can end."""
    inert = "".join(c if c.isprintable() or c == "\t" else " " for c in text).rstrip()
    return inert if inert.startswith("#") else f"# {inert}".rstrip()


def indented(lines: Iterable[str]) -> list[str]:
    """`lines` as the body of a compound statement."""
    body = [line and INDENT + line for line in lines]
    is_empty = all(line.lstrip()[:1] in ("", "#") for line in body)
    return [*body, INDENT + "pass"] if is_empty else body


def is_identifier(name: str) -> bool:
    """Whether Python reads `name` as that very name, and gives it no meaning of its own."""
    is_plain = name.isidentifier() and unicodedata.normalize("NFKC", name) == name
    return is_plain and not keyword.iskeyword(name) and not name.startswith("__")


def identifier(name: str) -> str:
    """The nearest Python name.

    >>> identifier("glm.fit"), identifier("lambda"), identifier("2nd try")
    ('glm_fit', 'lambda_', 'x2nd_try')
    """
    letters = unicodedata.normalize("NFKC", name)
    name = re.sub("^_+", "_", "".join(c if f"x{c}".isidentifier() else "_" for c in letters))
    if keyword.iskeyword(name):
        return name + "_"
    return name if name.isidentifier() else "x" + name


def keyword_arguments(pairs: Iterable[tuple[str, Code | str]]) -> list[str]:
    """Keywords in order, with those that Python cannot spell in a dict.

    >>> keyword_arguments([("a", "1"), ("b.c", "2"), ("if", "3")])
    ['a=1', '**{"b.c": 2, "if": 3}']
    """
    written: list[str] = []
    for name, value in pairs:
        if is_identifier(name):
            written.append(f"{name}={value}")
        elif written and written[-1].startswith("**{"):
            written[-1] = f"{written[-1][:-1]}, {string(name)}: {value}}}"
        else:
            written.append(f"**{{{string(name)}: {value}}}")
    return written
