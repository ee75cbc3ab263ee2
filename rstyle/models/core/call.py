"""The call that made a fit: the text that R prints, and the values that `update` uses again."""

import functools
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import ParamSpec, TypeVar

import pandas as pd

from rstyle.call_stack import user_globals
from rstyle.errors import RError
from rstyle.formulas.notation import Code, is_formula
from rstyle.formulas.saving import Carried, available
from rstyle.objects import Vector
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.syntax.nodes import Name, Node

P = ParamSpec("P")
T = TypeVar("T")

# The arguments that hold the user's rows, which a pickle must not carry away.
_DATA_ARGUMENTS = frozenset(
    {"data", "x", "y", "grouping", "d", "subset", "weights", "offset", "etastart", "mustart"}
)
_RUNNING: ContextVar[Callable[[], "Call"]] = ContextVar("running")


@dataclass(frozen=True)
class Origin:
    """A fitting function, and the values of the arguments that it was given.

    `variables` names the global variable in `scope` that each argument with data was read from.
    A pickle drops those arguments, and lists them as `lost`.
    """

    function: Callable[..., object]
    values: Mapping[str, object]
    lost: frozenset[str] = frozenset()
    variables: Mapping[str, str] = field(default_factory=dict)
    scope: Mapping[str, object] = field(default_factory=dict)

    def current_values(self) -> dict[str, object]:
        """The values, with global variables read afresh, as R's `update` reads them."""
        variables = self.variables.items()
        fresh = {argument: self.scope[name] for argument, name in variables if name in self.scope}
        return {name: available(value) for name, value in self.values.items()} | fresh

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        lost = {name for name, value in self.values.items() if _holds_rows(name, value)}
        kept = {
            name: Carried(name, value) if _has_function(value) else value
            for name, value in self.values.items()
            if name not in lost
        }
        return Origin, (self.function, kept, self.lost | lost)


@dataclass(frozen=True, repr=False)
class Call(ModelCall):
    """A call that can be run again. Changes to how it prints leave its `origin` alone."""

    origin: Origin = field(kw_only=True, compare=False)
    by_position: tuple[str, ...] = field(default=(), kw_only=True, compare=False)
    by_keyword: tuple[str, ...] = field(default=(), kw_only=True, compare=False)

    def as_written(self) -> "Call":
        """R's `sys.call()`: the arguments in the user's order, and named only if they were."""
        order = (*self.by_position, *self.by_keyword, *self.arguments)
        arguments = {name: self.arguments[name] for name in order if name in self.arguments}
        return replace(self, arguments=arguments, unnamed=self.by_position)

    def around_dots(self, before: Sequence[str], after: Sequence[str] = ()) -> "Call":
        """R's order where `...` takes all but these arguments: the others stay as written."""
        dots = [name for name in self.as_written().arguments if name not in after]
        order = [name for name in (*before, *dots, *after) if name in self.arguments]
        return replace(self, arguments={name: self.arguments[name] for name in order})

    def updated(self, **changes: Node | str | None) -> "Call":
        return replace(self, arguments=super().updated(**changes).arguments)

    def positional(self, *names: str) -> "Call":
        return replace(self, unnamed=names)

    def as_character(self) -> Vector:
        """The function's name, and then the text of each argument."""
        return Code(self.node).as_character()

    def run(self, values: Mapping[str, object]) -> object:
        """Run the function on `values`, with this as the call that `match_call` gives it."""
        call = replace(
            self, origin=_origin(self.origin.function, values, self.arguments, user_globals())
        )
        with _running(lambda: call):
            return self.origin.function.__wrapped__(**values)  # type: ignore[attr-defined]


def fitting_function(function: Callable[P, T]) -> Callable[P, T]:
    """Decorate a public function that fits a model, so that it can use `match_call`.

    Where the function takes either `(x, y)` or `formula=` and `data=`, this also does R's dispatch:
    after `f("y ~ .", d)` it finds those values in `formula` and `data`, and none in `x` and `y`.
    """
    parameters = inspect.signature(function).parameters
    positional = [
        name for name, each in parameters.items() if each.kind is each.POSITIONAL_OR_KEYWORD
    ]

    @functools.wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        given = dict(zip(positional, args)) | kwargs
        if len(given) < len(args) + len(kwargs):
            return function(*args, **kwargs)  # Python raises for a surplus or repeated argument.
        renamed = _formula_form(list(parameters), given, len(args))
        values, scope = _with_names(given, renamed), user_globals()

        def record() -> Call:
            written = model_call(wrapper, **given)
            text = _with_names(written.arguments, renamed)
            names = tuple(renamed.get(name, name) for name in given)
            return Call(
                written.function,
                text,
                origin=_origin(wrapper, values, text, scope),
                by_position=names[: len(args)],
                by_keyword=names[len(args) :],
            )

        with _running(record):
            return function(**values)  # type: ignore[call-arg, arg-type]

    return wrapper


def match_call() -> Call:
    """R's `match.call()`: the call of the `fitting_function` that is now running."""
    return _RUNNING.get()()


@contextmanager
def _running(call: Callable[[], Call]) -> Iterator[None]:
    token = _RUNNING.set(call)
    try:
        yield
    finally:
        _RUNNING.reset(token)


def _formula_form(
    parameters: list[str], given: Mapping[str, object], positional: int
) -> dict[str, str]:
    """Which arguments are the formula and its data, if the call has the formula form."""
    if "formula" not in parameters[1:]:
        return {}
    candidates = ("formula", *parameters[: 2 if positional > 1 else 1], "data")
    present = [name for name in dict.fromkeys(candidates) if given.get(name) is not None]
    if not present or not (present[0] == "formula" or is_formula(given[present[0]])):
        return {}
    if len(present) > 2:
        raise RError("after a formula and its data, give every argument by name")
    return dict(zip(present, ("formula", "data")))


def _with_names(arguments: Mapping[str, T], renamed: Mapping[str, str]) -> dict[str, T]:
    """The arguments, with those that are `renamed` first."""
    leading = {new: arguments[old] for old, new in renamed.items() if old in arguments}
    taken = {*renamed, *leading}
    return leading | {name: value for name, value in arguments.items() if name not in taken}


def _holds_rows(argument: str, value: object) -> bool:
    if argument in _DATA_ARGUMENTS:
        return not (isinstance(value, str | bool | None) or is_formula(value))
    return isinstance(value, pd.DataFrame)


def _has_function(value: object) -> bool:
    return any(map(callable, value.values())) if isinstance(value, dict) else callable(value)


def _origin(
    function: Callable[..., object],
    values: Mapping[str, object],
    text: Mapping[str, Node],
    scope: Mapping[str, object],
) -> Origin:
    variables = {
        argument: node.name
        for argument, node in text.items()
        if argument in _DATA_ARGUMENTS
        and isinstance(node, Name)
        and node.name in scope
        and scope[node.name] is values.get(argument)
    }
    return Origin(function, values, variables=variables, scope=scope if variables else {})
