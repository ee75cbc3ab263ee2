"""Where names are looked for: the data, the caller's variables, attached frames, R's functions."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import CodeType, FrameType, ModuleType
from typing import Any

from rstyle.call_stack import author_frame, enclosing_scopes, user_frame
from rstyle.formulas.data import DataColumns
from rstyle.formulas.library import library
from rstyle.formulas.saving import Unavailable, available
from rstyle.objects import Frame, RList, as_r
from rstyle.syntax.caller import python_spellings
from rstyle.syntax.respell import belongs_to_us

ATTACHED: list[tuple[str, Frame | RList]] = []
"""What `attach` has put on the search path, newest first."""


@dataclass(frozen=True, eq=False)
class Environment:
    """The variables in reach where a formula was written. A pickle leaves them all behind.

    `specials` are functions that one kind of model adds, such as the `s` of `gam`.
    """

    layers: tuple[Mapping[str, Any], ...] = ()
    f_globals: Mapping[str, Any] = field(default_factory=dict)
    specials: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    @classmethod
    def of_caller(cls, text: object = None) -> "Environment":
        """The variables of the nearest caller outside rstyle, and of the one that wrote `text`."""
        frame = user_frame()
        script = frame.f_globals
        scopes = list(enclosing_scopes(frame))
        if isinstance(text, str) and (author := author_frame(frame, text)) is not frame:
            scopes += enclosing_scopes(author)
        return cls((*(_variables(scope, script) for scope in scopes), script), script)

    def meanings(self, name: str) -> Iterator[Any]:
        """Everything called `name`, nearest first, apart from what was imported from rstyle."""
        spellings = python_spellings(name, self.f_globals)
        for layer in self.layers:
            for spelling in spellings:
                if spelling in layer and layer[spelling] is not library().get(spelling, layer):
                    yield available(layer[spelling])

    def __reduce__(self) -> tuple[Any, ...]:
        return Environment, ((), {}, self.specials)


def _variables(scope: FrameType | CodeType | None, script: Mapping[str, Any]) -> Mapping[str, Any]:
    """A function's variables. Those of one that has returned are gone, but still hide globals."""
    if isinstance(scope, FrameType):
        return {} if scope.f_locals is script else dict(scope.f_locals)
    if scope is None:
        suspects = (k for k, v in script.items() if not (callable(v) or isinstance(v, ModuleType)))
        names, owner = tuple(suspects), "may be a variable of an enclosing function"
    else:
        names, owner = scope.co_varnames + scope.co_cellvars, f"is a variable of {scope.co_name}()"
    return {
        name: Unavailable(
            f"{name!r} {owner}, which a formula can see only while that function runs and in its "
            f"thread; give the inner function the default argument {name}={name}"
        )
        for name in names
    }


class Scope:
    """Looks names up for one formula or expression, and notes where it found them.

    `columns_used` were in the data, and `from_caller` holds the values of the others.
    """

    def __init__(self, columns: DataColumns, *environments: Environment | None) -> None:
        self.columns = columns
        self.environments = [each for each in environments if each is not None]
        self.columns_used: set[str] = set()
        self.from_caller: dict[str, Any] = {}

    def fresh(self) -> "Scope":
        """The same places to look, with nothing noted yet."""
        return Scope(self.columns, *self.environments)

    def meanings(self, name: str, function: bool = False) -> Iterator[Any]:
        """The user's own objects called `name`, nearest first; as in R, a call skips data."""
        if function:
            yield from (each.specials[name] for each in self.environments if name in each.specials)
        elif name in self.columns:
            self.columns_used.add(name)
            yield self.columns[name]
        for value in self._outside_data(name):
            if not function or callable(value):
                self.from_caller[name] = value
                yield value

    def _outside_data(self, name: str) -> Iterator[Any]:
        for environment in self.environments:
            yield from environment.meanings(name)
        for _, data in ATTACHED:
            if name in (attached := DataColumns(data)):
                yield as_r(attached[name]).copy()

    def known_names(self) -> Iterable[str]:
        """Names to suggest in place of one that was not found."""
        if self.columns:
            return self.columns
        layers = [layer for each in self.environments for layer in each.layers]
        own = [name for layer in layers for name in layer if not belongs_to_us(layer[name])]
        return [*own, *(name for _, data in ATTACHED for name in DataColumns(data))]

    def as_environment(self) -> Environment:
        """All of this scope, for a formula that is written inside an expression."""
        layers = (layer for each in self.environments for layer in each.layers)
        return Environment((self.columns, *layers), self.environments[-1].f_globals)
