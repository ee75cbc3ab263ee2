"""Raising errors, warnings and messages."""

import sys
from typing import Any, NoReturn

from rstyle.base.arguments import dots
from rstyle.base.maths.totals import all_
from rstyle.base.text.paste import paste0
from rstyle.base.vectors.classes import is_logical
from rstyle.base.vectors.equality import Differences
from rstyle.errors import RError, warn
from rstyle.syntax.caller import call_site


def stop(*parts: Any, call_: bool = True) -> NoReturn:
    """Raise an `RError` with the parts as its message. Python shows the call whatever `call_` is.

    >>> stop("n must be at least ", 2)
    Traceback (most recent call last):
    rstyle.errors.RError: n must be at least 2
    """
    raise RError(_joined(parts))


def warning(*parts: Any, call_: bool = True) -> None:
    """Issue an `RWarning` with the parts as its message.

    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     warning("only ", 3, " rows")
    >>> print(caught[0].message)
    only 3 rows
    """
    warn(_joined(parts))


def message(*parts: Any, appendLF: bool = True) -> None:
    """Write the parts to standard error.

    >>> message("fold ", 1, " done")
    """
    print(_joined(parts), end="\n" if appendLF else "", file=sys.stderr)


def stopifnot(*conditions: Any, **named: Any) -> None:
    """Raise an `RError` unless every condition is all True. A condition's name is its message.

    >>> stopifnot(c(1, 2) > 0, "a" in letters)
    """
    for i, (name, condition) in enumerate(dots(conditions, named)):
        if not (is_logical(condition) and all_(condition) is True):
            sources = call_site(stopifnot).dots(conditions)
            source = sources[i] if i < len(sources) else None
            fault = f"{source or f'condition {i + 1}'} is not all True"
            details = list(condition) if isinstance(condition, Differences) else []
            raise RError(name or "\n  ".join([fault, *details]))


def _joined(parts: tuple[Any, ...]) -> str:
    return "".join(paste0(part, collapse="") for part in parts)
