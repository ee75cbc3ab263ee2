"""How rstyle refuses bad input and flags doubtful input."""

import difflib
import sys
import warnings
from collections.abc import Iterable, Sequence
from types import FrameType
from typing import Any

_DECORATORS = ("functools", "numpy._core._ufunc_config")


class RError(ValueError):
    """Bad input. The message names the cause and, where there is one, the remedy.

    >>> issubclass(RError, ValueError)
    True
    """


class RWarning(UserWarning):
    """Doubtful input, reported at the user's own line.

    >>> issubclass(RWarning, UserWarning)
    True
    """


def is_ours(frame: FrameType) -> bool:
    """Whether a stack frame runs rstyle's own code, or a decorator on the way to it."""
    module = frame.f_globals.get("__name__", "")
    return module.partition(".")[0] == "rstyle" or module in _DECORATORS


def warn(message: str) -> None:
    """Issue an `RWarning` that points at the nearest caller outside rstyle."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and is_ours(frame):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RWarning, stacklevel=level)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A clause that suggests the nearest known word, or nothing if none is near.

    >>> did_you_mean("Sped", ["speed", "dist"])
    "; did you mean 'speed'?"
    """
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return f"; did you mean {by_folded[nearest[0]]!r}?" if nearest else ""


def match_arg(value: Any, choices: Sequence[str], argument: str) -> str:
    """The choice that `value` spells out or uniquely abbreviates, as with R's `match.arg`.

    >>> from rstyle.errors import match_arg
    >>> match_arg("resp", ["link", "response"], "type")
    'response'
    """
    if getattr(value, "shape", None) == (1,):
        (value,) = value
    if isinstance(value, str) and value:
        if value in choices:
            return value
        matches = [choice for choice in choices if choice.startswith(value)]
        if len(matches) == 1:
            return matches[0]
    listed = ", ".join(f'"{choice}"' for choice in choices)
    raise RError(f"'{argument}' should be one of {listed}, not {value!r}")
