"""Public functions whose packages load at first use, so that a script pays for what it calls.

A module's `__getattr__` would not do: `from rstyle import *` asks for every name at once.
"""

import ast
import importlib
import pkgutil
from operator import attrgetter
from pathlib import Path
from typing import Any

from rstyle.startup import collector_paused


def _forwarded(name: str) -> Any:
    return property(attrgetter(f"__wrapped__.{name}"))


class Deferred:
    # It passes for its function with `help`, `inspect`, `pickle` and `==`, down to the docstring.
    __class__, __doc__, __module__ = map(_forwarded, ("__class__", "__doc__", "__module__"))

    # A property, unlike a method, puts no frame between the function and the user's line.
    __call__ = property(attrgetter("__wrapped__"))

    def __init__(self, package: str, name: str) -> None:
        self._package, self._name = package, name

    def __getattr__(self, attribute: str) -> Any:
        if attribute != "__wrapped__":
            return getattr(self.__wrapped__, attribute)
        with collector_paused():
            self.__wrapped__: Any = getattr(importlib.import_module(self._package), self._name)
        return self.__wrapped__

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    def __eq__(self, other: object) -> bool:
        return self.__wrapped__ is (other.__wrapped__ if type(other) is Deferred else other)

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (f"rstyle:{self._name}",)


def deferred_functions(*packages: str) -> dict[str, Deferred]:
    """A stand-in for each name in the `__all__` of these packages, which export only functions."""
    return {
        name: Deferred(f"rstyle.{package}", name)
        for package in packages
        for name in _exports(package)
    }


def _exports(package: str) -> list[str]:
    """The `__all__` that ends a package's source."""
    source = Path(__file__).parent.joinpath(*package.split("."), "__init__.py").read_text("utf-8")
    return ast.literal_eval(source.rpartition("__all__ = ")[2])
