"""Shows a statement's R beside its Python."""

from rstyle.porter.writing.code import comment
from rstyle.porter.writing.wrapping import WIDTH

_COLUMN = 48


def beside(python: str, r: str) -> str:
    """The R as a comment at the end of the line if both are short, and otherwise above it.

    >>> print(beside("x = 1", "x <- 1"))
    x = 1                                           # R: x <- 1
    """
    *earlier, last = python.split("\n")
    line = f"{last:{_COLUMN - 2}}  {comment(f'R: {r}')}"
    if "\n" not in r and len(line) <= WIDTH and last[:1] not in " )" and "  # " not in last:
        return "\n".join([*earlier, line])
    return "\n".join([*(comment(f"R: {each}") for each in r.split("\n")), python])
