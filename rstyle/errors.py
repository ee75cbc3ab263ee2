"""How rstyle refuses bad input and flags doubtful input."""

import difflib
import warnings
from collections.abc import Iterable, Sequence

from rstyle.call_stack import frames_to_user, users_lines


class RError(ValueError):
    """Bad input. The message names the cause and, where there is one, the remedy.

    >>> issubclass(RError, ValueError)
    True
    """

    def _render_traceback_(self) -> list[str]:
        """IPython shows the user's lines and the message. `%debug` still has every frame."""
        lines = (f"----> {each.lineno} {each.line}" for each in users_lines(self.__traceback__))
        return [*lines, f"RError: {self}"]


class RWarning(UserWarning):
    """Doubtful input, reported at the user's own line.

    >>> issubclass(RWarning, UserWarning)
    True
    """


def warn(message: str) -> None:
    """Issue an `RWarning` that points at the nearest caller outside rstyle."""
    warnings.warn(message, RWarning, stacklevel=len(frames_to_user()))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A clause that suggests the nearest known word, or nothing if none is near.

    >>> did_you_mean("Sped", ["speed", "dist"])
    "; did you mean 'speed'?"
    """
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return f"; did you mean {by_folded[nearest[0]]!r}?" if nearest else ""


def match_arg(value: object, choices: Sequence[str], argument: str) -> str:
    """The choice that `value` spells out or uniquely abbreviates, as with R's `match.arg`.

    >>> from rstyle.errors import match_arg
    >>> match_arg("resp", ["link", "response"], "type")
    'response'
    """
    if getattr(value, "shape", None) == (1,):
        (value,) = value  # type: ignore[misc]
    elif getattr(value, "shape", None) == (len(choices),) and {*value} == {*choices}:  # type: ignore[misc]
        value, *_ = value  # type: ignore[misc]  # As when a help page's usage is copied.
    if isinstance(value, str) and value:
        if value in choices:
            return value
        matches = [choice for choice in choices if choice.startswith(value)]
        if len(matches) == 1:
            return matches[0]
    listed = ", ".join(f'"{choice}"' for choice in choices)
    raise RError(f"'{argument}' should be one of {listed}, not {value!r}")
