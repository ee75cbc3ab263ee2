"""The arguments that a fit came from, so that `update` can call for it again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rstyle.call_stack import user_frame
from rstyle.syntax.model_call import ModelCall
from rstyle.syntax.nodes import Name

_PER_ROW = ("data", "subset", "weights", "offset", "etastart", "mustart")


@dataclass(frozen=True)
class Origin:
    """`make(call, arguments)` fits. A pickle drops the user's data, and lists it as `lost`."""

    make: Callable[[ModelCall, dict[str, Any]], Any]
    arguments: dict[str, Any]
    lost: frozenset[str] = frozenset()
    # Arguments that were global variables, by name; R reads these afresh.
    variables: dict[str, str] = field(default_factory=dict)
    scope: dict[str, Any] = field(default_factory=dict)

    def current_arguments(self) -> dict[str, Any]:
        fresh = {
            key: self.scope[name] for key, name in self.variables.items() if name in self.scope
        }
        return self.arguments | fresh

    def __reduce__(self) -> tuple[Any, ...]:
        lost = {key for key in _PER_ROW if not isinstance(self.arguments.get(key), str | None)}
        kept = {key: value for key, value in self.arguments.items() if key not in lost}
        return Origin, (self.make, kept, self.lost | lost)


def origin_of(make: Callable[..., Any], call: ModelCall, arguments: dict[str, Any]) -> Origin:
    """The origin of the fit that the user is now asking for."""
    frame = user_frame()
    variables = {
        key: node.name
        for key in _PER_ROW
        if isinstance(node := call.arguments.get(key), Name)
        and node.name in frame.f_globals
        and frame.f_globals[node.name] is arguments.get(key)
    }
    return Origin(make, arguments, frozenset(), variables, frame.f_globals if variables else {})
