"""R's matching of a call's arguments to a function's parameters."""

import inspect
from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile


def matched(
    parameters: Sequence[inspect.Parameter],
    args: Sequence[object],
    kwargs: Mapping[str, object],
    unabbreviated: Collection[str] = (),
) -> tuple[list[object], dict[str, object]]:
    """The arguments as Python must pass them: R takes names, then abbreviations, then positions."""
    names = [p.name for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    before_dots = takewhile(lambda p: p.kind is not p.VAR_POSITIONAL, parameters)
    free = [p.name for p in before_dots if p.name in names and p.name not in kwargs]
    named = {}
    for key, value in kwargs.items():
        longer = [name for name in free if name.startswith(key)]
        is_short = key not in names and key not in unabbreviated and len(longer) == 1
        # A port spells the parameter `id` as `id_`, so as not to shadow Python's builtin.
        is_respelled = f"{key}_" in names and f"{key}_" not in kwargs
        named[f"{key}_" if is_respelled else longer[0] if is_short else key] = value
    unnamed, leading = list(args), []
    for parameter in parameters:
        if unnamed and parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            is_named = parameter.name in named
            leading.append(named.pop(parameter.name) if is_named else unnamed.pop(0))
    return [*leading, *unnamed], named
