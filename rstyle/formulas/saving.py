"""The user's own functions and settings, carried inside a pickled fit.

pickle saves only a function's name, which elsewhere may mean nothing, or something else.
"""

import inspect
import pickle
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from rstyle.errors import RError, warn
from rstyle.syntax.respell import belongs_to_us

_REGISTRY_LOCK = threading.RLock()


@dataclass(frozen=True)
class Unavailable:
    """Stands for a value that is out of reach, so that no other of its name is taken for it."""

    reason: str


def available(value: Any) -> Any:
    """`value`, or the reason that it is out of reach as an error."""
    if isinstance(value, Unavailable):
        raise RError(value.reason)
    return value


@dataclass(frozen=True)
class Carried:
    """Pickles as `value` itself, code included. What cannot travel loads as `Unavailable`."""

    name: str
    value: object

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        try:
            with _modules_by_value(self.value):
                saved = cloudpickle.dumps(self.value)
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            reason = f"{self.name!r} could not be saved with the fit ({error})"
            warn(f"{reason}, so the saved fit cannot predict")
            return Unavailable, (reason,)
        return _loaded, (self.name, saved, sys.version_info[:2])


def _loaded(name: str, saved: bytes, python: tuple[int, int]) -> object:
    # Only code that is saved by value needs cloudpickle to load, and bytecode has no stable format.
    if python != sys.version_info[:2] and b"cloudpickle" in saved:
        return Unavailable(f"{name!r} was saved by Python {python[0]}.{python[1]}, and needs it")
    try:
        return pickle.loads(saved)
    except (ImportError, AttributeError) as error:
        return Unavailable(f"{name!r} was saved with the fit, but cannot be loaded here ({error})")


@contextmanager
def _modules_by_value(value: object) -> Iterator[None]:
    """Have cloudpickle carry code from the user's own modules, as it does from the script."""
    import cloudpickle

    with _REGISTRY_LOCK, ExitStack() as undo:
        for name in _user_modules(value) - cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            undo.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        yield


def _user_modules(value: object) -> set[str]:
    """The modules that define `value` and the functions that it calls, less installed libraries."""
    names, pending = set(), [value]
    for each in pending:
        name = getattr(each, "__module__", None) or ""
        path = getattr(sys.modules.get(name), "__file__", None) or ""
        if (
            belongs_to_us(each)
            or path.startswith(sysconfig.get_path("stdlib"))
            or "-packages" in path
        ):
            continue
        if path:
            names.add(name)
        if inspect.isfunction(each):
            called = filter(callable, map(each.__globals__.get, each.__code__.co_names))
            pending += [new for new in called if all(new is not old for old in pending)]
    return names
