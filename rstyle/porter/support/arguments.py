"""R's matching of arguments, for a method that is chosen when the port runs."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from rstyle.graphics.page.settings import INLINE


def matching(generic: Any) -> Callable[..., Any]:
    """A generic whose arguments match as in R: by name, then by abbreviation, then by position.

    >>> fit = lm("dist ~ speed", data("cars"))
    >>> matching(predict)(fit, data_frame(speed=10), se=True).df
    48
    """

    def call(first: object, /, *args: object, **kwargs: object) -> Any:
        _, *parameters = inspect.signature(generic.dispatch(type(first))).parameters.values()
        names = [p.name for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        named = {
            _in_full(key, set(names) - kwargs.keys()) if key not in names else key: value
            for key, value in kwargs.items()
        }
        unnamed, leading = list(args), []
        for parameter in parameters:
            if unnamed and parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                is_named = parameter.name in named
                leading.append(named.pop(parameter.name) if is_named else unnamed.pop(0))
        return generic(first, *leading, *unnamed, **named)

    return call


def _in_full(abbreviation: str, names: Iterable[str]) -> str:
    longer = [name for name in names if name.startswith(abbreviation)]
    return longer[0] if len(longer) == 1 and abbreviation not in INLINE else abbreviation
