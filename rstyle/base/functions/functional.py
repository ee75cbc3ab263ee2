"""Calling, folding, filtering and vectorising functions."""

import functools
import inspect
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import as_elements, take_elements
from rstyle.base.functions.apply import mapply, python_spelling
from rstyle.base.functions.match_fun import match_fun
from rstyle.base.functions.simplify import simplified
from rstyle.base.matrices.cbind import cbind, rbind
from rstyle.base.text.paste import as_strings
from rstyle.base.vectors.combining import c, list_
from rstyle.base.vectors.conversion import as_logical
from rstyle.base.vectors.ifelse import isTRUE, xor
from rstyle.base.vectors.shape import length
from rstyle.errors import RError
from rstyle.objects import RList, as_r
from rstyle.typing import FunctionLike, ListLike, VectorLike


def do_call(what: FunctionLike, args: ListLike = ()) -> Any:
    """Call a function with the elements of a list as its arguments.

    >>> do_call(paste, list_("a", "b", sep="-"))
    'a-b'
    """
    function, elements = match_fun(what, argument="what"), as_elements(args, "args")
    parameters = _parameters(function)
    kinds, known = {p.kind for p in parameters}, {p.name for p in parameters}
    labels = [name for name in elements.keys() if name]  # noqa: SIM118
    if function in (c, list_, cbind, rbind) and labels and len(set(labels)) == len(labels):
        return function(**{name or f"_{i}": x for i, (name, x) in enumerate(elements.items())})
    unnamed, named = [], {}
    for name, value in elements.items():
        if name and python_spelling(name) in known:
            named[python_spelling(name)] = value
        elif name and name not in named and _takes_label(kinds):
            named[name] = value
        else:
            unnamed.append(value)
    return function(*unnamed, **named)


def Map(f: FunctionLike, /, *args: object, **kwargs: Any) -> RList:
    """`mapply` without simplifying.

    >>> Map(lambda a, b: a * b, c(1, 2), 10)[1]
    20.0
    """
    return mapply(f, *args, SIMPLIFY=False, **kwargs)


def Reduce(
    f: FunctionLike, x: object, init: object = None, right: bool = False, accumulate: bool = False
) -> Any:
    """Fold the elements with a function of two arguments, from the left or the `right`.

    >>> Reduce("+", seq(1, 4), accumulate=True)
    [1]  1  3  6 10
    """
    function, elements = match_fun(f, argument="f"), list(as_elements(x, "x"))
    step = (lambda total, element: function(element, total)) if right else function
    direction = -1 if right else 1
    elements = ([] if init is None else [init]) + elements[::direction]
    if not accumulate:
        return functools.reduce(step, elements) if elements else None
    totals = RList(list(itertools.accumulate(elements, step))[::direction])
    return simplified(totals) if all(length(total) == 1 for total in totals) else totals


def Filter(f: FunctionLike, x: object) -> Any:
    """The elements, or a frame's columns, for which `f` is True.

    >>> Filter(lambda v: v > 1, c(1, 2, 3))
    [1] 2 3
    """
    function = match_fun(f, argument="f")
    kept = [isTRUE(as_logical(function(element))) for element in as_elements(x, "x")]
    return take_elements(as_r(x), np.flatnonzero(kept))


def Find(f: FunctionLike, x: object, right: bool = False, nomatch: object = None) -> Any:
    """The first element, or the last, for which `f` is True.

    >>> Find(lambda v: v > 1, c(1, 2, 3))
    2.0
    """
    function, elements = match_fun(f, argument="f"), list(as_elements(x, "x"))
    candidates = reversed(elements) if right else elements
    return next((item for item in candidates if isTRUE(as_logical(function(item)))), nomatch)


def Negate(f: FunctionLike) -> Callable[..., Any]:
    """The function that gives the opposite truth.

    >>> Negate(is_na)(c(1, NA))
    [1]  TRUE FALSE
    """
    function = match_fun(f, argument="f")
    return lambda *args, **kwargs: xor(function(*args, **kwargs), True)


def Vectorize(
    FUN: FunctionLike,
    vectorize_args: VectorLike | None = None,
    SIMPLIFY: bool | str = True,
    USE_NAMES: bool = True,
) -> Callable[..., Any]:
    """A version of a function of single values that takes vectors, in all or the named arguments.

    >>> Vectorize(lambda a, b: a if a > b else b)(c(1, 5), 3)
    [1] 3 5
    """
    function = match_fun(FUN)
    mapped = functools.partial(mapply, SIMPLIFY=SIMPLIFY, USE_NAMES=USE_NAMES)
    if vectorize_args is None:
        return functools.partial(mapped, function)
    known = [parameter.name for parameter in _parameters(function)]
    chosen = [python_spelling(name) for name in as_strings(vectorize_args)]
    if unknown := [name for name in chosen if name not in known]:
        raise RError(f"'vectorize_args' names {unknown[0]!r}, which is no argument of 'FUN'")

    def vectorized(*args: Any, **kwargs: Any) -> Any:
        given = inspect.signature(function).bind(*args, **kwargs)
        varying = {name: x for name, x in given.arguments.items() if name in chosen}

        def once(*cells: Any) -> Any:
            given.arguments.update(zip(varying, cells))
            return function(*given.args, **given.kwargs)

        return mapped(once, *varying.values()) if varying else once()

    return vectorized


def identity(x: object) -> Any:
    """`x` itself.

    >>> identity(1)
    1
    """
    return x


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:  # Some of Python's builtins have no signature.
        return []


def _takes_label(kinds: set[Any]) -> bool:
    """`do_call(order, frame)` names the keys, but `order` takes them only by position."""
    return inspect.Parameter.VAR_KEYWORD in kinds or inspect.Parameter.VAR_POSITIONAL not in kinds
