"""A function that chooses its method by R's class of its first argument."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar, cast

from rstyle.base.classes.matching import matched
from rstyle.base.vectors.classes import class_, mode, typeof
from rstyle.errors import RError

Method = TypeVar("Method", bound=Callable[..., object])


class Generic(Protocol):
    """What `generic` makes."""

    def __call__(self, *args: object, **kwargs: object) -> Any: ...

    def method(self, r_class: str) -> Callable[[Method], Method]:
        """A decorator for the method of a class, or for the "default"."""

    def after(self, r_class: str) -> Callable[..., Any]:
        """R's `NextMethod`: the generic, for the classes that follow this one."""


def generic(default: Callable[..., object] | str) -> Generic:
    """A function with S3 methods: R's `UseMethod`.

    Parameters
    ----------
    default : function or str
        What serves the classes that have no method, such as rstyle's own `print_` or `predict`,
        which itself stays as it is. For a new generic, its name.

    Returns
    -------
    function
        Its `method(class)` is a decorator, and its `after(class)` is R's `NextMethod`.

    Examples
    --------
    >>> area = generic("area")
    >>> @area.method("square")
    ... def area_square(shape):
    ...     return shape.side**2
    >>> area(structure(list_(side=3), class_="square"))
    9
    """
    methods: dict[str, Callable[..., object]] = {}

    def after(skipped: str | None) -> Callable[..., Any]:
        def dispatch(*args: object, **kwargs: object) -> object:
            classes = _dispatch_classes(next(iter((*args, *kwargs.values())), None))
            remaining = classes[classes.index(skipped) + 1 :] if skipped in classes else classes
            if chosen := next((methods[name] for name in remaining if name in methods), None):
                parameters = list(inspect.signature(chosen).parameters.values()) if kwargs else []
                unnamed, named = matched(parameters, args, kwargs)
                return chosen(*unnamed, **named)
            if isinstance(default, str):
                raise RError(f"{default}() has no method for the class {classes[0]!r}")
            return default(*args, **kwargs)

        return dispatch

    def method(r_class: str) -> Callable[[Method], Method]:
        def register(function: Method) -> Method:
            methods[r_class] = function
            return function

        return register

    function = after(None)
    if callable(default):
        functools.update_wrapper(function, default)
    vars(function).update(method=method, after=after)
    return cast(Generic, function)


def _dispatch_classes(x: object) -> Sequence[str]:
    """A value with no class of its own also dispatches on its type."""
    own = list(class_(x))
    is_implicit = own[0] in ("matrix", "array", "integer", "numeric")
    return [*own, *([typeof(x), mode(x)] if is_implicit else []), "default"]
