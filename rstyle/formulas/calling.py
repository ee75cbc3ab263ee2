"""Calling a Python function with the arguments of an R call."""

import inspect
import keyword
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.objects import Column, Factor, Vector
from rstyle.syntax.respell import belongs_to_us

Arguments = tuple[list[Any], dict[str, Any]]


class _Parameters(NamedTuple):
    positional: list[str]
    named: list[str]
    has_dots: bool
    has_keywords: bool


def matched(function: Callable[..., Any], given: Sequence[tuple[str | None, Any]]) -> Arguments:
    """Python's arguments for R's, whose names may be dotted or cut short and may come first."""
    if not any(name for name, _ in given):
        return [value for _, value in given], {}
    parameters = _parameters(function)
    args: list[Any] = []
    kwargs: dict[str, Any] = {}
    for position, (name, value) in enumerate(given, 1):
        if name is not None:
            key = _keyword(name, parameters)
            if key in kwargs:
                raise RError(f"the argument {name!r} is given twice")
            kwargs[key] = value
        elif parameters.has_dots and belongs_to_us(function) and kwargs.keys() - parameters.named:
            kwargs[f"_{position}"] = value  # Keeps its place among the named, as in c(a = 1, 2).
        else:
            args.append(value)
    for position, name in enumerate(parameters.positional):
        if name in kwargs and position <= len(args):
            args.insert(position, kwargs.pop(name))
    return args, kwargs


def for_foreign_function(value: Any, even_one: bool = True) -> Any:
    """A vector or factor as a column of its own, on which pandas' methods work too.

    Without `even_one`, a vector of length one stays as it is, to serve as a number.
    """
    if isinstance(value, Vector | Factor) and value.names is None and (even_one or len(value) != 1):
        return Column(value.column(), copy=True)
    return value


def is_foreign(function: Callable[..., Any]) -> bool:
    """Whether a function may expect pandas' objects rather than ours."""
    return not (belongs_to_us(function) or isinstance(function, np.ufunc))


def _keyword(name: str, parameters: _Parameters) -> str:
    spelled = name.replace(".", "_")
    for candidate in (spelled, spelled + "_"):
        if candidate in parameters.named:
            return candidate
    abbreviable = parameters.positional if parameters.has_keywords else parameters.named
    started = [known for known in abbreviable if known.startswith(spelled)]
    if len(started) == 1:
        return started[0]
    is_data = parameters.has_dots and "FUN" not in parameters.named  # As in c(a.b = 1).
    return name if is_data else spelled + "_" * keyword.iskeyword(spelled)


def _parameters(function: Callable[..., Any]) -> _Parameters:
    # Only our own are cached: the cache would keep a user's closure, and its data, alive.
    return (_inspected if belongs_to_us(function) else _inspected.__wrapped__)(function)


@lru_cache(maxsize=512)
def _inspected(function: Callable[..., Any]) -> _Parameters:
    try:
        declared = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        declared = []
    kinds = {p.kind for p in declared}
    return _Parameters(
        positional=[p.name for p in declared if p.kind <= p.POSITIONAL_OR_KEYWORD],
        named=[p.name for p in declared if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)],
        has_dots=inspect.Parameter.VAR_POSITIONAL in kinds,
        has_keywords=inspect.Parameter.VAR_KEYWORD in kinds,
    )
