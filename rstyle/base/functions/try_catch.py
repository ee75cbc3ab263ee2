"""R's ways for a script's own function to check its arguments and to survive errors."""

import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from rstyle import errors
from rstyle.objects import NA, as_vector

R_ERRORS = (ValueError, TypeError, LookupError, NameError)
"""What Python raises for the mistakes that R calls errors. An unported line is none of them."""


def warnings_raised() -> AbstractContextManager[object]:
    """Within this a warning stops the code, as it does where R has a handler for it."""
    return warnings.catch_warnings(action="error", category=errors.RWarning)


def warnings_ignored() -> AbstractContextManager[object]:
    return warnings.catch_warnings(action="ignore", category=errors.RWarning)


def tryCatch(
    expr: Callable[[], Any],
    *,
    error: Callable[[Exception], Any] | None = None,
    warning: Callable[[Exception], Any] | None = None,
    finally_: Callable[[], Any] | None = None,
) -> Any:
    """The value of `expr()`, or else that of the handler for its first error or warning.

    >>> tryCatch(lambda: solve(matrix(0, 2, 2)), error=lambda e: "singular")
    'singular'
    """
    if not callable(expr):
        raise errors.RError("'expr' must be a function, to run inside: tryCatch(lambda: ...)")
    try:
        with warnings_raised() if warning else nullcontext():
            return expr()
    except (errors.RWarning, *R_ERRORS) as condition:
        handler = warning if isinstance(condition, errors.RWarning) else error
        if handler is None:
            raise
        return handler(condition)
    finally:
        if finally_ is not None:
            finally_()


def conditionMessage(c: Exception) -> str:
    """The text of an error or a warning.

    >>> tryCatch(lambda: stop("no data"), error=conditionMessage)
    'no data'
    """
    return str(c)


def suppressWarnings(expr: Callable[[], Any]) -> Any:
    """The value of `expr()`, without its warnings.

    >>> suppressWarnings(lambda: as_numeric(c("1", "one")))
    [1]  1 NA
    """
    with warnings_ignored():
        return expr()


def match_arg(arg: Any, choices: Any, several_ok: bool = False) -> Any:
    """The choice that `arg` spells or abbreviates; the first, if `arg` is still all of them.

    >>> match_arg("med", c("mean", "median"))
    'median'
    """
    known = list(as_vector(choices, "choices"))
    given = known if arg is None else list(as_vector(arg, "arg"))
    if several_ok:
        found = [
            [each for each in known if word and each is not NA and each.startswith(word)]
            for word in given
        ]
        chosen = [
            word if word in hits else hits[0]
            for word, hits in zip(given, found)
            if word in hits or len(hits) == 1
        ]
        if chosen:
            return as_vector(chosen)
    return errors.match_arg(given[0] if given == known or len(given) == 1 else given, known, "arg")
