"""R's `switch`, `ifelse` and `try`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rstyle.base import as_logical, c, getOption, ifelse
from rstyle.base.classes import structure
from rstyle.base.functions.try_catch import R_ERRORS
from rstyle.base.vectors.ifelse import switch_choice
from rstyle.errors import RError
from rstyle.objects import NA
from rstyle.typing import VectorLike


def switch_key(x: object, *names: str) -> object:
    """The alternative that R's `switch` takes: its name if they have `names`, or else its number.

    >>> switch_key("b", "a", "b"), switch_key(2, "a", "b"), switch_key(2.5)
    ('b', 'b', 2)
    """
    choice = switch_choice(x)
    if isinstance(choice, str) == bool(names):
        return choice
    if isinstance(choice, str):
        raise RError(f"switch() is given the text {choice!r}, but its alternatives have no names")
    if 1 <= choice <= len(names):
        return names[choice - 1]
    if "" in names:  # The port would take the default, which R keeps for text.
        raise RError(f"switch() has no alternative number {choice}")
    return None


def lazy_ifelse(test: VectorLike, yes: Callable[[], object], no: Callable[[], object]) -> object:
    """R's `ifelse`, which evaluates a side only if some element needs it."""
    truths = as_logical(c(test)).values
    return ifelse(test, yes() if (truths == 1).any() else NA, no() if (truths == 0).any() else NA)


@contextmanager
def surviving_errors(silent: bool = False) -> Iterator[None]:
    """R's `try`: an error is reported, and the script goes on."""
    try:
        yield
    except R_ERRORS as error:
        _report_error(error, silent)


def attempt(code: Callable[[], object], silent: bool = False) -> object:
    """R's `try`, where its value is wanted: an error gives its message, of class "try-error".

    >>> inherits(attempt(lambda: log("a"), silent=True), "try-error")
    True
    """
    try:
        return code()
    except R_ERRORS as error:
        _report_error(error, silent)
        return structure(f"Error: {error}\n", class_="try-error")


def _report_error(error: Exception, silent: bool) -> None:
    if not silent and getOption("show.error.messages"):
        print(f"Error: {error}", file=sys.stderr)
