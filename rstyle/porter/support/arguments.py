"""R's matching of arguments, for a method that is chosen when the port runs."""

import dataclasses
import inspect
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar, cast

from rstyle.base import all_equal, class_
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
from rstyle.syntax.respell import literal

T = TypeVar("T")

_PLAIN_DATA = (Column, Factor, Frame, Matrix, Table, Vector)


def matching(generic: Any) -> Callable[..., Any]:
    """A generic whose arguments match as in R: by name, then by abbreviation, then by position.

    One that R's method would ignore is left out with a warning, unless that changes the answer.

    >>> fit = lm("dist ~ speed", data("cars"))
    >>> matching(predict)(fit, data_frame(speed=10), se=True).df
    48
    """

    def call(first: object, /, *args: object, **kwargs: object) -> Any:
        _, *parameters = inspect.signature(generic.dispatch(type(first))).parameters.values()
        names = [p.name for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        for key in _ignored(r_name(generic.__name__), names, first, len(args), kwargs):
            message = f"R's {generic.__name__}() ignores {key!r} here, so it is left out"
            # No RWarning, since a script's handler would catch it, where R gives none.
            warnings.warn(message, stacklevel=len(frames_to_user()))
            del kwargs[key]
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


def _ignored(
    generic: str, taken: list[str], first: object, unnamed: int, named: Mapping[str, object]
) -> list[str]:
    kind = type(as_r(first))
    dots = dots_of(generic, "formula" if is_formula(first) else kind.__name__)
    if kind in _PLAIN_DATA and not is_formula(first):
        dots = dots or dots_of(generic)
    else:
        dots = dots and dots.taking(taken)
    constants = {key: (node := literal(value)) and deparse(node) for key, value in named.items()}
    swallowed = (
        dots.swallowed([*[(None, None)] * (1 + unnamed), *constants.items()]) if dots else []
    )
    return [
        label
        for label, meant_for in swallowed
        if not meant_for or (meant_for == "newdata" and _are_own_rows(first, named[label]))
    ]


def _are_own_rows(fit: object, rows: Any) -> bool:
    """Whether these are the rows that a model was fitted to, which R predicts by default."""
    if isinstance(fit, Fit) and isinstance(rows, Frame):
        with suppress(RError):
            given, own = fit.training.read(rows).variables, fit.training.variables
            return all(
                all_equal(given[name], own[name], check_attributes=False) is True for name in own
            )
    return False


def _in_full(abbreviation: str, names: Iterable[str]) -> str:
    longer = [name for name in names if name.startswith(abbreviation)]
    return longer[0] if len(longer) == 1 and abbreviation not in INLINE else abbreviation


def of_class(x: T, r_class: str) -> T:
    """`x`, for a method that the script calls by its full name, which must be the one for `x`."""
    if (own := class_(x)[0]) != r_class:
        raise NotImplementedError(f"the method for {r_class!r} cannot be used on class {own!r}")
    return x


def called_with(fit: T, arguments: str, before: str | None = None) -> T:
    """A fit whose call shows arguments as written. New ones go last, or `before` another.

    >>> called_with(lm("dist ~ speed", data("cars")), "family = gaussian").call
    lm(formula = dist ~ speed, data = data("cars"), family = gaussian)
    """
    if not isinstance(fit, Updatable):
        return fit
    shown = cast(n.Call, parse(f"f({arguments})")).args
    items = list(fit.call.arguments.items())
    place = next((i for i, (name, _) in enumerate(items) if r_name(name) == before), len(items))
    items[place:place] = [(str(arg.name), arg.value or n.Verbatim("")) for arg in shown]
    return dataclasses.replace(fit, call=dataclasses.replace(fit.call, arguments=dict(items)))
