"""R's list."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from rstyle.objects.labels import NoSuchName, as_labels, find_component, label_texts, take_labels
from rstyle.objects.protocol import Comparable, detached

if TYPE_CHECKING:
    from rstyle.objects.frame import Frame


class RList(Comparable):
    """Values of any type, perhaps named. It iterates over the values, as R's `for` does.

    >>> x = list_(alpha=1, beta="two")
    >>> x.beta, x["alpha"], x.r.item[2], x[0]
    ('two', 1, 'two', 1)
    """

    # Private, so that components called "values" or "names" are not shadowed.
    _elements: list[Any]
    _labels: pd.Index | None

    __hash__ = object.__hash__

    def __init__(self, elements: Iterable[Any] | Mapping[str, Any] = (), names: Any = None) -> None:
        if isinstance(elements, Mapping):
            elements, names = elements.values(), list(elements)
        self._elements = list(elements)
        self._labels = as_labels(names)

    @property
    def element_names(self) -> pd.Index | None:
        """R's `names`."""
        return self._labels

    def keys(self) -> list[str]:
        """Each element's name, or "" if it has none."""
        return [""] * len(self) if self._labels is None else label_texts(self._labels)

    def items(self) -> Iterator[tuple[str, Any]]:
        """Each element with its name."""
        return zip(self.keys(), self)

    def with_names(self, names: Any) -> "RList":
        """The same elements under other names, or under none."""
        return RList(self._elements, names)

    def at(self, positions: np.ndarray) -> "RList":
        """The elements and names at positions from 0, with None where a position is -1."""
        chosen = [None if i < 0 else self._elements[i] for i in positions.tolist()]
        return RList(chosen, take_labels(self._labels, positions))

    def copy(self) -> Self:
        """An independent list, whose R values are copies too."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _elements=list(map(detached, self)))
        return twin

    __copy__ = copy

    def __len__(self) -> int:
        return len(self._elements)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._elements.copy())  # As in R, a loop does not see changes made in it.

    def __contains__(self, name: object) -> bool:
        return name in self.keys()

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return self.at(np.arange(len(self))[key])
        if not isinstance(key, str):
            return self._elements[key]
        position = find_component(key, self.keys())
        if position is None:
            raise NoSuchName.among(key, self.keys(), "component")
        return self._elements[position]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.r.item[key if isinstance(key, str) else range(len(self))[key] + 1] = value

    def __delitem__(self, key: Any) -> None:
        self[key] = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        else:
            spelled = {key.replace(".", "_"): key for key in self.keys() if key}
            self[name if name in self else spelled.get(name.removesuffix("_"), name)] = value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(key.replace(".", "_") for key in self.keys() if key)]


class Tabular(ABC):
    """A value of a class that has its own method for R's `as.data.frame`."""

    @abstractmethod
    def tabulated(self) -> "Frame":
        """The frame that it stands for."""
