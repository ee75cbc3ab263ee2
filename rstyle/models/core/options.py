"""Arguments that a tuner passes on to its model."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from rstyle.errors import RError, did_you_mean
from rstyle.objects.labels import find_component

_NEVER_SHORTENED = ("data", "decision_values")


def spelled_out(arguments: Mapping[str, Any], method: Callable[..., Any]) -> dict[str, Any]:
    """Under the model's own names. As in R they may be shortened, since they also head columns."""
    parameters = inspect.signature(method).parameters
    if any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        return dict(arguments)
    names, spelled = [name for name in parameters if name not in _NEVER_SHORTENED], {}
    for name, value in arguments.items():
        if name not in parameters and (position := find_component(name, names)) is not None:
            name = names[position]
        if name not in parameters:
            raise RError(f"the model has no argument {name!r}{did_you_mean(name, names)}")
        spelled[name] = value
    return spelled
