"""The Python spelling of an R habit that has just made a cell fail."""

import re
from collections.abc import Iterator

from rstyle.alternatives import alternative_to
from rstyle.porter.analysis import library
from rstyle.syntax.names import python_name

_STRINGS_AND_COMMENTS = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*""")
_SYNTAX = {
    r"%>%|\|>": 'd %>% filter(x > 1) is d.pipe(filter_, "x > 1"), from rstyle.tidyverse',
    r"%in%": "x %in% y is is_element(x, y)",
    r"%\*%": "A %*% B is A @ B",
    r"\w\$\w": 'd$x is d.x, or d["x"]',
    r"\w\s*~\s*[\w.]": 'a formula goes in quotes: "y ~ x"',
    r"\w\.\w+\s*=(?!=)[^()]*\)": "dots in an argument's name are underscores: na_rm=True",
    r"\bfunction\s*\(": "function(x) x + 1 is lambda x: x + 1",
    r"\[\s*,": "d[, j] is d.r[:, j]",
}
_ASSIGNMENT = re.compile(r"(?m)^\s*[\w.]+\s*<-")
_WORDS = {
    "TRUE": "TRUE is True",
    "FALSE": "FALSE is False",
    "T": "T is True",
    "F": "F is False",
    "NULL": "NULL is None",
    "library": "library() is not needed: `from rstyle import *` brings every package",
}
_DOTTED_CALL = re.compile(r"(?<![\w.])([A-Za-z]\w*(?:\.\w+)+)\(")


def hints(cell: str, error: BaseException) -> Iterator[str]:
    """A line for each of R's spellings in `cell` that could have caused `error`."""
    code = _STRINGS_AND_COMMENTS.sub('""', cell)
    missing = error.name if isinstance(error, NameError | AttributeError) else None
    if isinstance(error, SyntaxError | NameError) and _ASSIGNMENT.search(code):
        yield "x <- 1 is x = 1"
    if isinstance(error, SyntaxError):
        yield from (hint for pattern, hint in _SYNTAX.items() if re.search(pattern, code))
    for name in dict.fromkeys(_DOTTED_CALL.findall(code)):
        is_cause = isinstance(error, SyntaxError) or missing in name.split(".")
        if is_cause and python_name(name) in library.exported():
            yield f"{name}() is {python_name(name)}()"
    if isinstance(error, NameError) and missing:
        if hint := _WORDS.get(missing):
            yield hint
        elif alternative := alternative_to(missing):
            yield f"rstyle has no {missing}(); {alternative}"
