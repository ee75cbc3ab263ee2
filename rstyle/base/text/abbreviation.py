"""Shortening names while keeping them distinct."""

from collections.abc import Callable, Sequence

from rstyle.base.arguments import count, text_vector
from rstyle.base.vectors.conversion import strings
from rstyle.errors import match_arg
from rstyle.objects import Vector
from rstyle.typing import NumberLike, VectorLike

# What is dropped, in order: a test of the character, and whether it must end a word.
_Pass = tuple[Callable[[str], bool], bool]
_PASSES: tuple[_Pass, ...] = (
    (lambda char: char in "aeiou", True),
    (lambda char: char in "aeiou", False),
    (str.islower, True),
    (str.islower, False),
    (lambda char: True, False),
)


def abbreviate(
    names_arg: VectorLike,
    minlength: NumberLike = 4,
    use_classes: bool = True,
    dot: bool = False,
    strict: bool = False,
    method: str = "left.kept",
    named: bool = True,
) -> Vector:
    """Names cut to `minlength` characters, or to as few more as keep them distinct.

    Lower-case vowels go first, then other lower-case letters, from the end backwards. With
    `method="both.sides"`, names that would clash are first tried from the other end.

    >>> abbreviate(c("setosa", "versicolor"), named=False)
    [1] "sets" "vrsc"
    """
    names, size = strings(names_arg).values.tolist(), count(minlength, "minlength")
    both_sides = match_arg(method, ["left.kept", "both.sides"], "method") == "both.sides"
    passes = _PASSES if use_classes else _PASSES[-1:]
    short: dict[str, str] = {}
    clashing = [name for name in names if name is not None]
    while clashing:
        short |= {name: _shortened(name, size, passes) for name in clashing}
        if both_sides:
            short |= {name: _shortened(name[::-1], size, passes)[::-1] for name in _later(short)}
        shared = {short[name] for name in _later(short)}
        is_done = strict or size >= max(map(len, short))
        clashing = [] if is_done else [name for name in short if short[name] in shared]
        size += 1
    if dot:
        short = {name: text + "." * (text != name) for name, text in short.items()}
    return text_vector(map(short.get, names), names if named else None)


def _later(short: dict[str, str]) -> list[str]:
    """The names whose abbreviation an earlier name has too."""
    first = {text: name for name, text in reversed(short.items())}
    return [name for name, text in short.items() if first[text] != name]


def _shortened(name: str, size: int, passes: Sequence[_Pass]) -> str:
    if len(name.strip()) <= size:
        return name.strip()
    words = [list(word) for word in name.split()]
    excess = sum(map(len, words)) - size
    for is_dispensable, must_end_word in passes:
        for word in reversed(words):
            for at in range(len(word) - 1, 0, -1):
                is_placed = at == len(word) - 1 or not must_end_word
                if excess > 0 and is_placed and is_dispensable(word[at]):
                    del word[at]
                    excess -= 1
    return "".join(map("".join, words))
