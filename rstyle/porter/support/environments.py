"""R's environments, as far as scripts use them: lists that are shared rather than copied."""

from typing import Any, Self

from rstyle.objects import Frame, RList


class SharedList(RList):
    """What R's `new.env` makes. Its `$` takes no abbreviation, and is None for an unknown name.

    Unless it `inherits`, `get` and `exists` do not go on from it to the global variables.

    >>> counts = SharedList()
    >>> counts.copy()["a"] = 1
    >>> counts.a, counts.b
    (1, None)
    """

    r_class = "environment"

    def __init__(self, *, inherits: bool = True) -> None:
        super().__init__()
        self._inherits = inherits

    def copy(self) -> Self:
        return self

    __copy__ = copy

    def __getitem__(self, key: Any) -> Any:
        return self.r.item[key] if isinstance(key, str) else super().__getitem__(key)


def has_parent(place: RList | Frame) -> bool:
    """Whether R's search for a variable goes on from here. A list or a frame ends it."""
    return isinstance(place, SharedList) and place._inherits
