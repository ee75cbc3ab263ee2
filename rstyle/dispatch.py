"""R's dispatch on the class of the first argument, with help that describes each method."""

import functools
import inspect
import re
import textwrap
from collections.abc import Callable
from itertools import chain
from typing import Any, TypeVar, cast, get_origin

from rstyle.errors import RError, did_you_mean

T = TypeVar("T")

_METHODS = "\n\nMethods\n-------"
_EXAMPLES = re.compile(r"^(Examples\n|>>>).*", re.MULTILINE | re.DOTALL)


class UnknownArgument(RError, TypeError):
    """A keyword that the chosen method does not take."""


def generic_function(default: Callable[..., T]) -> "functools._SingleDispatchCallable[T]":
    """`singledispatch`, but the first argument may also be given by name, as in `plot(x=a)`.

    Registering a method adds its arguments and its docstring to the generic's own docstring.
    """
    dispatcher = functools.singledispatch(default)
    first = _first_parameter(default)

    @functools.wraps(dispatcher)
    def call(*args: object, **kwargs: object) -> T:
        if not args:
            firsts = chain([first, "formula"], map(_first_parameter, dispatcher.registry.values()))
            name = next((each for each in firsts if each in kwargs), None)
            if name is None:
                raise TypeError(f"{default.__name__}() needs its argument {first!r}")
            args = (kwargs.pop(name),)
        method = dispatcher.dispatch(args[0].__class__)
        if kwargs and (known := _keywords(method)) is not None:
            for name in kwargs.keys() - known:
                hint = did_you_mean(name, known) or f"; it takes: {', '.join(known) or 'no more'}"
                raise UnknownArgument(f"{default.__name__}() has no argument {name!r} here{hint}")
        return method(*args, **kwargs)

    def register(kind: Any, method: Callable[..., T] | None = None) -> Callable[..., Any]:
        if method is None and (isinstance(kind, type) or get_origin(kind)):
            return functools.partial(register, kind)
        earlier = set(dispatcher.registry)
        method = dispatcher.register(kind, method)
        classes = [each for each in dispatcher.registry if each not in earlier]
        if call.__doc__ and (entry := _help_entry(default.__name__, classes, method)):
            doc = call.__doc__
            call.__doc__ = (doc if _METHODS in doc else inspect.cleandoc(doc) + _METHODS) + entry
        return method

    call.register = register  # type: ignore[attr-defined]
    return cast("functools._SingleDispatchCallable[T]", call)


def declared_classes(kind: type) -> tuple[str, ...]:
    """R's classes of one kind of result, if they are always the same."""
    declared = getattr(kind, "r_class", None)
    names = declared if isinstance(declared, tuple) else (declared,)
    return names if isinstance(names[0], str) else ()


def _first_parameter(function: Callable[..., object]) -> str:
    return next(iter(inspect.signature(function).parameters))


@functools.cache
def _keywords(method: Callable[..., object]) -> list[str] | None:
    """The names that a method takes after its first; None if it takes any."""
    parameters = list(inspect.signature(method).parameters.values())[1:]
    if any(each.kind is each.VAR_KEYWORD for each in parameters):
        return None
    return [each.name for each in parameters if each.kind is not each.VAR_POSITIONAL]


def _help_entry(generic: str, classes: list[type], method: Callable[..., object]) -> str:
    """How to call a method and what it does; nothing if there is nothing to tell."""
    _, *parameters = inspect.signature(method).parameters.values()
    doc = _EXAMPLES.sub("", inspect.cleandoc(method.__doc__ or "")).strip()
    if not classes or not (doc or parameters):
        return ""
    first = f"<{' or '.join(map(_r_class, classes))}>"
    usage = f"{generic}({', '.join([first, *map(_as_written, parameters)])})"
    return f"\n{usage}\n{textwrap.indent(doc, '    ')}".rstrip() + "\n"


def _r_class(kind: type) -> str:
    return next(iter(declared_classes(kind)), kind.__name__)


def _as_written(parameter: inspect.Parameter) -> str:
    if parameter.default is parameter.empty:
        return str(parameter.replace(annotation=parameter.empty))
    default = parameter.default
    return f"{parameter.name}={getattr(default, '__name__', None) or repr(default)}"
