"""R's environments, as far as scripts use them: lists that are shared rather than copied."""

from typing import Any, Self

from rstyle.objects import RList


class SharedList(RList):
    """What R's `new.env` makes. Its `$` takes no abbreviation, and is None for an unknown name.

    >>> counts = SharedList()
    >>> counts.copy()["a"] = 1
    >>> counts.a, counts.b
    (1, None)
    """

    r_class = "environment"

    def copy(self) -> Self:
        return self

    __copy__ = copy

    def __getitem__(self, key: Any) -> Any:
        return self.r.item[key] if isinstance(key, str) else super().__getitem__(key)
