"""An R call of a tidyverse function as the Python function takes it, with code as text.

The porter writes such calls, and an expression may hold one.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rstyle.errors import RError
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import quote_name, words
from rstyle.tidyverse.core.typing import ExpressionLike, NameLike, SelectionLike

_LACKING = words(".drop .env .locale .name_repair .preserve .progress .ptype .rows .size .unpack")


class Matched(NamedTuple):
    """One argument of a call, and the parameter that takes it."""

    name: str | None
    value: n.Node
    parameter: inspect.Parameter

    @property
    def is_quoted(self) -> bool:
        """Whether R leaves it unevaluated."""
        return self.parameter.annotation in (ExpressionLike, NameLike, SelectionLike)

    @property
    def is_in_dots(self) -> bool:
        """Whether it is one of R's `...`."""
        return self.parameter.kind in (self.parameter.VAR_POSITIONAL, self.parameter.VAR_KEYWORD)

    def text(self, with_name: bool = False) -> str:
        """The code as the function reads it."""
        if with_name and self.name:
            return f"{quote_name(self.name)} = {deparse(self.value)}"
        if isinstance(self.value, n.String) and self.parameter.annotation is not ExpressionLike:
            return self.value.value
        if isinstance(self.value, n.Name) and self.parameter.annotation is NameLike:
            return self.value.name
        return deparse(self.value)


def matched_arguments(function: Callable[..., object], args: Sequence[n.Argument]) -> list[Matched]:
    """The arguments in their order, matched by name, by abbreviation and by position, as in R."""
    parameters = list(inspect.signature(function).parameters.values())
    dots = {p.kind: p for p in parameters if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    named = {p.name.removesuffix("_"): p for p in parameters if p.kind not in dots}
    found = {
        arg.name: _parameter(function, arg.name, named, dots.get(inspect.Parameter.VAR_KEYWORD))
        for arg in args
        if arg.name
    }
    free = (p for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD and p not in found.values())
    matched = []
    for arg in args:
        if arg.value is None:
            continue
        rest = dots.get(inspect.Parameter.VAR_POSITIONAL)
        parameter = found[arg.name] if arg.name else next(free, rest)
        if parameter is None:
            raise RError(f"{function.__name__}() is given more arguments than it takes in Python")
        matched.append(Matched(arg.name or None, arg.value, parameter))
    return matched


def _parameter(
    function: Callable[..., object],
    name: str,
    named: dict[str, inspect.Parameter],
    dots: inspect.Parameter | None,
) -> inspect.Parameter:
    spelled = name.replace(".", "_")
    if spelled in named:
        return named[spelled]
    started = [parameter for known, parameter in named.items() if known.startswith(spelled)]
    if dots is None and len(started) == 1:
        return started[0]
    if dots is None or name in _LACKING:
        raise RError(f"rstyle's {function.__name__}() has no argument {name}")
    return dots
