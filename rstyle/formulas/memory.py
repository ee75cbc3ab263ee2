"""What `poly`, `scale` and their kind learn from training data, to use again on new data."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from rstyle.base.arguments import count, doubles, present
from rstyle.base.factors.intervals import cut, equal_breaks
from rstyle.base.factors.making import factor
from rstyle.formulas.coding.choice import as_categories
from rstyle.formulas.patsy_objects import TrainedTransform
from rstyle.objects import as_factor
from rstyle.syntax.respell import belongs_to_us

Lesson = Callable[..., Any]
"""Takes the arguments of a call, on new data, and gives what the training call would have."""


class Memory:
    """The lessons of one variable, in the order of its calls: learnt anew, or else given."""

    def __init__(self, lessons: Iterable[Lesson] = ()) -> None:
        self._given = iter(lessons)
        self.lessons: list[Lesson] = []

    def call(self, function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        """Call a function, remembering or reusing its state if it has one."""
        name = getattr(function, "__name__", "")
        learn = _LEARNERS.get(name) if belongs_to_us(function) else None
        if learn is None and not hasattr(function, "__patsy_stateful_transform__"):
            return function(*args, **kwargs)
        if lesson := next(self._given, None):
            return lesson(*args, **kwargs)
        if learn is None:
            self.lessons.append(TrainedTransform.of(function, args, kwargs))
            return self.lessons[-1](*args, **kwargs)
        result = function(*args, **kwargs)
        self.lessons.append(learn(function, result, *args, **kwargs))
        return result


def _on_data(function: Any, settings: Mapping[str, Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call `function` on the data alone, with the settings in place of all other arguments."""
    return function(args[0] if args else kwargs["x"], **settings)


def _with_second(function: Any, name: str, fixed: Any, /, x: Any, *args: Any, **kwargs: Any) -> Any:
    """Call `function` with its second argument, called `name`, replaced."""
    kwargs.pop(name, None)
    return function(x, fixed, *args[1:], **kwargs)


def _with_settings(function: Any, settings: Mapping[str, Any], /, *args: Any, **kwargs: Any) -> Any:
    return function(*args, **{**kwargs, **settings})


def _polynomial(function: Any, result: Any, *args: Any, **kwargs: Any) -> Lesson:
    if kwargs.get("simple"):
        result = function(*args, **{**kwargs, "simple": False})
    return partial(_with_settings, function, {"coefs": result.attributes.get("coefs")})


def _spline(function: Any, result: Any, *args: Any, **kwargs: Any) -> Lesson:
    return partial(_on_data, result.extender(), {})


def _scaling(function: Any, result: Any, *args: Any, **kwargs: Any) -> Lesson:
    settings = {key: result.attributes.get(f"scaled:{key}", False) for key in ("center", "scale")}
    return partial(_on_data, function, settings)


def _intervals(
    function: Any, result: Any, x: Any, breaks: Any, *args: Any, **kwargs: Any
) -> Lesson:
    points = doubles(breaks).copy()
    if len(points) == 1:
        points = equal_breaks(present(doubles(x)), count(points, "breaks"))
    return partial(_with_second, cut, "breaks", points)


def _levels(
    function: Any, result: Any, x: Any, levels: Any = None, *args: Any, **kw: Any
) -> Lesson:
    """Labels pair with the training levels, however few of those the new data has."""
    if levels is None and (args[0] if args else kw.get("labels")) is not None:
        return partial(_with_second, function, "levels", factor(x).levels)
    return function


def _baseline(function: Any, result: Any, *args: Any, **kwargs: Any) -> Lesson:
    """The blueprint orders the levels, so the baseline need not be in the new data."""
    return partial(_on_data, as_factor, {})


def _coding(function: Any, result: Any, *args: Any, **kwargs: Any) -> Lesson:
    return partial(_on_data, as_categories, {"any_kind": True})


_LEARNERS: dict[str, Callable[..., Lesson]] = {
    "poly": _polynomial,
    "bs": _spline,
    "ns": _spline,
    "scale": _scaling,
    "cut": _intervals,
    "factor": _levels,
    "relevel": _baseline,
    "C": _coding,
}
