"""Shortening names while keeping them distinct."""

import collections
from collections.abc import Callable
from typing import Any

from rstyle.base.arguments import count, text_vector
from rstyle.base.vectors.conversion import strings
from rstyle.objects import Vector

# What is dropped, in order: a test of the character, and whether it must end a word.
_PASSES: tuple[tuple[Callable[[str], bool], bool], ...] = (
    (lambda char: char in "aeiou", True),
    (lambda char: char in "aeiou", False),
    (str.islower, True),
    (str.islower, False),
    (lambda char: True, False),
)


def abbreviate(
    names_arg: Any,
    minlength: Any = 4,
    *,
    dot: bool = False,
    strict: bool = False,
    named: bool = True,
) -> Vector:
    """Names cut to `minlength` characters, or to as few more as keep them distinct.

    Lower-case vowels go first, then other lower-case letters, from the end backwards.

    >>> abbreviate(c("setosa", "versicolor"), named=False)
    [1] "sets" "vrsc"
    """
    names, size = strings(names_arg).values.tolist(), count(minlength, "minlength")
    short = {name: _shortened(name, size) for name in names if name is not None}
    while not strict and size < max(map(len, short), default=0):
        uses = collections.Counter(short.values())
        if len(uses) == len(short):
            break
        size += 1
        short |= {name: _shortened(name, size) for name in short if uses[short[name]] > 1}
    if dot:
        short = {name: text + "." * (text != name) for name, text in short.items()}
    return text_vector(map(short.get, names), names if named else None)


def _shortened(name: str, size: int) -> str:
    if len(name.strip()) <= size:
        return name.strip()
    words = [list(word) for word in name.split()]
    excess = sum(map(len, words)) - size
    for is_dispensable, must_end_word in _PASSES:
        for word in reversed(words):
            for at in range(len(word) - 1, 0, -1):
                is_placed = at == len(word) - 1 or not must_end_word
                if excess > 0 and is_placed and is_dispensable(word[at]):
                    del word[at]
                    excess -= 1
    return "".join(map("".join, words))
