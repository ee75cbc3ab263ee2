"""Variables and columns that are found by name when the port runs."""

from collections.abc import Iterator, Sequence
from typing import Any

from rstyle.base.arguments import string
from rstyle.call_stack import user_frame
from rstyle.datasets.catalogue import entries
from rstyle.datasets.loading import data
from rstyle.formulas.data import DataColumns
from rstyle.formulas.library import library
from rstyle.formulas.scope import ATTACHED, Environment
from rstyle.objects import Frame, RList
from rstyle.objects.protocol import detached
from rstyle.porter.support.environments import has_parent
from rstyle.porter.support.values import copy_of
from rstyle.syntax.caller import python_spellings
from rstyle.syntax.names import python_name
from rstyle.syntax.respell import R_NAMES

Place = dict[str, Any] | RList | Frame
"""A script's `globals()`, or one of R's environments or lists."""


def attached(name: str, packages: Sequence[str] = ()) -> object:
    """What R finds for a name that is no variable: an attached frame's column, or its own value.

    The loaded `packages` decide the edition of a data set.
    """
    return _first(_on_search_path(name, packages), name)


def assign_variable(name: object, value: object, place: Place) -> None:
    """R's `assign`."""
    name = string(name, "x")
    if not isinstance(place, dict):
        place.r.item[name] = value
        return
    spelling = python_spellings(name, place)[-1]
    place[spelling] = detached(value)
    place.setdefault(R_NAMES, {})[spelling] = name


def get_variable(name: object, place: Place | None = None, packages: Sequence[str] = ()) -> object:
    """R's `get`, from `place`, or else from the caller's variables, outwards."""
    name = string(name, "x")
    return detached(_first(_meanings(name, place, packages), name))


def has_variable(name: object, place: Place | None = None, inherits: bool = True) -> bool:
    """R's `exists`, which looks where `get_variable` does."""
    name = string(name, "x")
    if not inherits:
        return name in place if isinstance(place, RList | Frame) else _has_own(name, place)
    return any(True for _ in _meanings(name, place))


def _first(meanings: Iterator[object], name: str) -> object:
    for value in meanings:
        return value
    raise NameError(f"object {name!r} not found")


def _has_own(name: str, script: dict[str, object] | None) -> bool:
    caller = Environment.of_caller()
    nearest = script or next(layer for layer in caller.layers if layer)
    return any(True for _ in Environment((nearest,), caller.f_globals).meanings(name))


def _meanings(name: str, place: Place | None, packages: Sequence[str] = ()) -> Iterator[object]:
    if isinstance(place, RList | Frame):
        if name in place:
            yield place[name]
        if not has_parent(place):
            return
        place = user_frame().f_globals
    variables = Environment.of_caller() if place is None else Environment((place,), place)
    yield from variables.meanings(name)
    yield from _on_search_path(name, packages)


def _on_search_path(name: str, packages: Sequence[str] = ()) -> Iterator[object]:
    for _, frame in ATTACHED:
        if name in (columns := DataColumns(frame)):
            yield copy_of(columns[name])
    if entry := entries(*packages).get(name):
        yield data(name, entry.package)
    if name in ("T", "F"):
        yield name == "T"
    if python_name(name) in library():
        yield library()[python_name(name)]
