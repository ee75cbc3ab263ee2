"""Where names are looked for: the data, the caller's variables, attached frames, R's functions."""

import builtins
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from types import FrameType
from typing import Any

import pandas as pd

from rstyle.errors import RError, is_ours
from rstyle.objects import Factor, Frame, Matrix, RList, as_r
from rstyle.objects.convert import describe, sorted_factor
from rstyle.objects.frame import shared_frame
from rstyle.objects.labels import label_texts
from rstyle.syntax.caller import python_spellings
from rstyle.syntax.names import python_name
from rstyle.syntax.respell import belongs_to_us

ATTACHED: list[tuple[str, Frame | RList]] = []
"""What `attach` has put on the search path, newest first."""


class Columns(Mapping[str, Any]):
    """The variables of a `data` argument by name, as they were when it was passed."""

    def __init__(self, data: Any, argument: str = "data") -> None:
        held = shared_frame(data) if isinstance(data, pd.DataFrame) else as_r(data)
        if isinstance(held, Matrix) and held.family is not Matrix:
            held = library_object("as.data.frame")(held)
        if isinstance(held, Matrix):
            raise RError(
                f"'{argument}' must be a data.frame, not a matrix or an array; "
                "convert it with as_data_frame()"
            )
        if not isinstance(held, Frame | RList | None):
            raise RError(f"'{argument}' must be a data frame or a dict, not {describe(held)}")
        self.data = held
        self.frame = held if isinstance(held, Frame) else None
        self._arrays: dict[str, Any] = {}
        self.names: list[str] = []
        if held is not None:
            self.names = held.keys() if self.frame is None else label_texts(held.columns)
        self._positions = dict(zip(reversed(self.names), range(len(self.names) - 1, -1, -1)))

    def __getitem__(self, name: str) -> Any:
        if self.frame is None:
            return self.data[self._positions[name]]  # type: ignore[index]
        return as_r(self._stored(name))

    def text_factor(self, name: str) -> Factor | None:
        """A frame's column as a factor if it is text, made in pandas' own storage."""
        cells = self._stored(name)
        return (
            sorted_factor(cells, "character") if isinstance(cells.dtype, pd.StringDtype) else None
        )

    def factor_type(self, name: str) -> pd.CategoricalDtype | None:
        """The levels of a frame's column, if it has any."""
        dtype = self._stored(name).dtype
        return dtype if isinstance(dtype, pd.CategoricalDtype) else None

    def _stored(self, name: str) -> Any:
        if name not in self._arrays:
            assert self.frame is not None
            self._arrays[name] = self.frame._get_column_array(self._positions[name])
        return self._arrays[name]

    def __contains__(self, name: object) -> bool:
        return name in self._positions

    def __iter__(self) -> Iterator[str]:
        return iter(self._positions)

    def __len__(self) -> int:
        return len(self._positions)


@dataclass(frozen=True, eq=False)
class Environment:
    """The variables in reach where a formula was written. A pickle leaves them all behind."""

    layers: tuple[Mapping[str, Any], ...] = ()
    f_globals: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of_caller(cls, text: object = None) -> "Environment":
        """The variables of the nearest caller outside rstyle, and of the one that wrote `text`."""
        frame = sys._getframe()
        while frame.f_back is not None and is_ours(frame):
            frame = frame.f_back
        script = frame.f_globals
        frames = [*_enclosing(frame), *_authors(frame, text)]
        local = [dict(each.f_locals) for each in frames if each.f_locals is not script]
        return cls((*local, script), script)

    def meanings(self, name: str) -> Iterator[Any]:
        """Everything called `name`, nearest first, apart from what was imported from rstyle."""
        spellings = python_spellings(name, self.f_globals)
        for layer in self.layers:
            for spelling in spellings:
                if spelling in layer and layer[spelling] is not library().get(spelling, layer):
                    yield layer[spelling]

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Environment, ()


class Scope:
    """Looks names up for one formula or expression, and notes where it found them."""

    def __init__(self, columns: Columns, *environments: Environment | None) -> None:
        self.columns = columns
        self.environments = [each for each in environments if each is not None]
        self.columns_used: set[str] = set()
        self.borrowed: dict[str, Any] = {}

    def meanings(self, name: str, function: bool = False) -> Iterator[Any]:
        """The user's own objects called `name`, nearest first; as in R, a call skips data."""
        if not function and name in self.columns:
            self.columns_used.add(name)
            yield self.columns[name]
        for value in self._outside_data(name):
            if not function or callable(value):
                self.borrowed[name] = value
                yield value

    def _outside_data(self, name: str) -> Iterator[Any]:
        for environment in self.environments:
            yield from environment.meanings(name)
        for _, data in ATTACHED:
            if name in (attached := Columns(data)):
                yield as_r(attached[name]).copy()

    def known_names(self) -> Iterable[str]:
        """Names to suggest in place of one that was not found."""
        if self.columns:
            return self.columns
        layers = [layer for each in self.environments for layer in each.layers]
        own = [name for layer in layers for name in layer if not belongs_to_us(layer[name])]
        return [*own, *(name for _, data in ATTACHED for name in Columns(data))]

    def as_environment(self) -> Environment:
        """All of this scope, for a formula that is written inside an expression."""
        layers = (layer for each in self.environments for layer in each.layers)
        return Environment((self.columns, *layers), self.environments[-1].f_globals)


def _enclosing(frame: FrameType) -> Iterator[FrameType]:
    """`frame`, and the running functions in whose text it is defined.

    Python cannot see that a string uses their variables, so it puts none in a closure.
    """
    yield frame
    name, outer = frame.f_code.co_qualname, frame.f_back
    while "<locals>" in name and outer is not None:
        if outer.f_globals is frame.f_globals and name.startswith(f"{outer.f_code.co_qualname}."):
            yield outer
            name = outer.f_code.co_qualname
        outer = outer.f_back


def _authors(frame: FrameType, text: object) -> Iterator[FrameType]:
    """If `text` was handed down to `frame`, the running function that spells it out."""
    outer: FrameType | None = frame
    while isinstance(text, str) and outer is not None:
        if text in outer.f_code.co_consts or outer.f_code.co_name == "<module>":
            if outer is not frame:
                yield from _enclosing(outer)
            return
        outer = outer.f_back


@cache
def library() -> Mapping[str, Any]:
    """Everything that `from rstyle import *` gives, whether or not the caller imported it."""
    package = sys.modules["rstyle"]
    return {name: getattr(package, name) for name in package.__all__}


def library_object(name: str) -> Any:
    """rstyle's function or constant that R calls `name`, else Python's builtin, else None."""
    known = library()
    return known.get(python_name(name), known.get(name, vars(builtins).get(name)))
