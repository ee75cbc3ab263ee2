"""Stateful transforms: R's predvars.

`poly`, `scale` and their like estimate something from the training data. The call that applies
those same estimates to new data is a predvar.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from rstyle.base import cut, factor, relevel, scale
from rstyle.base.arguments import count, doubles, non_missing
from rstyle.base.factors.cut import equal_breaks
from rstyle.formulas.patsy_objects import TrainedTransform
from rstyle.objects import Matrix, as_factor
from rstyle.syntax.respell import belongs_to_us

Function = Callable[..., Any]

Predvar = Function
"""Takes the place of a transform on new data, with the same arguments. It must pickle."""

_PREDVAR_MAKERS: dict[Function, Callable[..., Predvar]] = {}


def makepredictcall(transform: Function) -> Callable[[Function], Function]:
    """Declare a stateful transform.

    The decorated function gets the result of the training call, then that call's arguments, and
    returns the predvar.
    """
    return partial(_PREDVAR_MAKERS.setdefault, transform)


class Transforms:
    """Makes the calls within one variable of a formula.

    On training data it records a predvar for each stateful transform. On new data it is given
    those `fitted` predvars, and calls them in the same order.
    """

    def __init__(self, fitted: Iterable[Predvar] = ()) -> None:
        self._fitted = iter(fitted)
        self.predvars: list[Predvar] = []

    def call(self, function: Function, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        """Call a function, recording or reusing its state if it has one."""
        make_predvar = _PREDVAR_MAKERS.get(function) if belongs_to_us(function) else None
        if make_predvar is None and not hasattr(function, "__patsy_stateful_transform__"):
            return function(*args, **kwargs)
        if predvar := next(self._fitted, None):
            return predvar(*args, **kwargs)
        if make_predvar is None:
            self.predvars.append(TrainedTransform.of(function, args, kwargs))
            return self.predvars[-1](*args, **kwargs)
        result = function(*args, **kwargs)
        self.predvars.append(make_predvar(result, *args, **kwargs))
        return result


def with_settings(function: Function, **settings: object) -> Predvar:
    """The predvar that calls `function` on the data alone, with `settings` for other arguments."""
    return partial(_call_on_data, function, settings)


def _call_on_data(
    function: Function, settings: Mapping[str, object], /, *args: object, **kwargs: object
) -> Any:
    return function(args[0] if args else kwargs["x"], **settings)


def _call_with_second(
    function: Function, name: str, fixed: object, /, x: object, *args: object, **kwargs: object
) -> Any:
    """Call `function` with its second argument, called `name`, replaced."""
    kwargs.pop(name, None)
    return function(x, fixed, *args[1:], **kwargs)


# These four belong to a lower layer, which knows nothing of formulas.


@makepredictcall(scale)
def _scale(result: Matrix, *args: object, **kwargs: object) -> Predvar:
    settings = {key: result.attributes.get(f"scaled:{key}", False) for key in ("center", "scale")}
    return with_settings(scale, **settings)


@makepredictcall(cut)
def _cut(result: object, x: Any, breaks: Any, *args: object, **kwargs: object) -> Predvar:
    points = doubles(breaks).copy()
    if len(points) == 1:
        points = equal_breaks(non_missing(doubles(x)), count(points, "breaks"))
    return partial(_call_with_second, cut, "breaks", points)


@makepredictcall(factor)
def _factor(result: object, x: Any, levels: object = None, *args: object, **kw: object) -> Predvar:
    """Labels pair with the training levels, however few of those the new data has."""
    if levels is None and (args[0] if args else kw.get("labels")) is not None:
        return partial(_call_with_second, factor, "levels", factor(x).levels)
    return factor


@makepredictcall(relevel)
def _relevel(*args: object, **kwargs: object) -> Predvar:
    """The blueprint orders the levels, so the baseline need not be in the new data."""
    return with_settings(as_factor)
