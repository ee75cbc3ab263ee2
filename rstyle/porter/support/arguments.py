"""R's matching of arguments, where it can be done only when the port runs."""

import dataclasses
import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NoReturn, TypeVar, cast

from rstyle.base import all_equal, class_
from rstyle.base.classes.matching import matched
from rstyle.call_stack import frames_to_user
from rstyle.errors import RError
from rstyle.formulas.notation import is_formula
from rstyle.graphics.page.settings import INLINE
from rstyle.models.core.fit import Fit, Updatable
from rstyle.objects import Column, Factor, Frame, Matrix, Table, Vector, as_r
from rstyle.porter.recorded.dots import dots_of
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import r_name
from rstyle.syntax.parser import parse
from rstyle.syntax.respell import belongs_to_us, literal

T = TypeVar("T")

_PLAIN_DATA = (Column, Factor, Frame, Matrix, Table, Vector)


def matching(function: Any) -> Callable[..., object]:
    """A function whose arguments match as in R: by name, then by abbreviation, then by position.

    One that R would ignore is left out with a warning, unless that changes the answer.

    >>> fit = lm("dist ~ speed", data("cars"))
    >>> matching(predict)(fit, data_frame(speed=10), se=True).df
    48
    >>> matching(lambda total, part: part / total)(1, total=4)
    0.25
    """

    def call(*args: object, **kwargs: object) -> object:
        first = args[:1] if hasattr(function, "dispatch") else ()
        method = function.dispatch(type(first[0])) if first else function
        parameters = list(inspect.signature(method).parameters.values())[len(first) :]
        names = [parameter.name for parameter in parameters]
        is_recorded = belongs_to_us(function) and bool(args)
        for key in _ignored(r_name(function.__name__), names, args, kwargs) if is_recorded else ():
            message = f"R's {function.__name__}() ignores {key!r} here, so it is left out"
            # No RWarning, since a script's handler would catch it, where R gives none.
            warnings.warn(message, stacklevel=len(frames_to_user()))
            del kwargs[key]
        unnamed, named = matched(parameters, args[len(first) :], kwargs, unabbreviated=INLINE)
        return function(*first, *unnamed, **named)

    return call


def _ignored(
    generic: str, taken: list[str], unnamed: Sequence[object], named: Mapping[str, object]
) -> list[str]:
    first = unnamed[0]
    kind = type(as_r(first))
    dots = dots_of(generic, "formula" if is_formula(first) else kind.__name__)
    if kind in _PLAIN_DATA and not is_formula(first):
        dots = dots or dots_of(generic)
    else:
        dots = dots and dots.taking(taken)
    constants = {key: deparse(node) if (node := literal(x)) else None for key, x in named.items()}
    swallowed = dots.swallowed([*[(None, None)] * len(unnamed), *constants.items()]) if dots else []
    return [
        label
        for label, meant_for in swallowed
        if not meant_for or (meant_for == "newdata" and _are_own_rows(first, named[label]))
    ]


def _are_own_rows(fit: object, rows: object) -> bool:
    """Whether these are the rows that a model was fitted to, which R predicts by default."""
    if isinstance(fit, Fit) and isinstance(rows, Frame):
        with suppress(RError):
            given, own = fit.training.read(rows).variables, fit.training.variables
            return given.keys() >= own.keys() and all(
                all_equal(given[name], own[name], check_attributes=False) is True for name in own
            )
    return False


class Omitted:
    """What a port passes for an argument that the script leaves out. Any use of it raises."""

    def __init__(self, name: str) -> None:
        self.name = name

    def _refuse(self, *_: object) -> NoReturn:
        name = object.__getattribute__(self, "name")
        raise RError(f"argument {name!r} is missing, with no default")

    __getattribute__ = __bool__ = __eq__ = __ne__ = _refuse
    __hash__ = object.__hash__


def of_class(x: T, r_class: str) -> T:
    """`x`, for a method that the script calls by its full name, which must be the one for `x`."""
    if (own := class_(x)[0]) != r_class:
        raise NotImplementedError(f"the method for {r_class!r} cannot be used on class {own!r}")
    return x


def called_with(
    fit: T, arguments: str = "", before: str | None = None, package: str | None = None
) -> T:
    """A fit whose call shows arguments, or its function's `package`, as the script wrote them.

    An argument that it does not have yet goes last, or `before` another.

    >>> called_with(lm("dist ~ speed", data("cars")), "family = gaussian").call
    lm(formula = dist ~ speed, data = data("cars"), family = gaussian)
    """
    if not isinstance(fit, Updatable):
        return fit
    items = list(fit.call.arguments.items())
    for arg in cast(n.Call, parse(f"f({arguments})")).args:
        label, value = str(arg.name), arg.value or n.Verbatim("")
        names = [r_name(name) for name, _ in items]
        longer = [place for place, name in enumerate(names) if name.startswith(label)]
        if label in names:
            items[names.index(label)] = items[names.index(label)][0], value
        elif longer:  # An abbreviation that went through the dots, which follow the others.
            items[longer[-1]] = label, value
        else:
            items.insert(names.index(before) if before in names else len(items), (label, value))
    call = dataclasses.replace(fit.call, arguments=dict(items), package=package or fit.call.package)
    return dataclasses.replace(fit, call=call)
