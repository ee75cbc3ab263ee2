"""patsy's transforms and codings, in a form that a fit can keep."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import numeric_matrix
from rstyle.errors import RError
from rstyle.formulas.saving import Carried, available
from rstyle.objects import Matrix, Vector


@dataclass(frozen=True)
class Preserved:
    """An object's class and attributes, since patsy's own objects refuse to be pickled."""

    cls: type
    state: Mapping[str, Any]

    @classmethod
    def of(cls, instance: Any) -> "Preserved":
        """A record of `instance` as it is now."""
        return cls(type(instance), dict(vars(instance)))

    def __reduce__(self) -> tuple[Any, ...]:
        name = getattr(self.cls, "__name__", "a transform")
        return Preserved, (Carried(name, self.cls), Carried(name, self.state))

    def restored(self) -> Any:
        """An object like the one recorded."""
        instance = object.__new__(available(self.cls))
        vars(instance).update(available(self.state))
        return instance


@dataclass(frozen=True)
class TrainedTransform:
    """A stateful transform, such as `center` or `cr`, that has seen the training data."""

    transform: Preserved

    @classmethod
    def of(
        cls, function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> "TrainedTransform":
        """Train on the rows that are not NA."""
        transform = function.__patsy_stateful_transform__()
        complete, known = _complete_rows(args)
        if not complete.any():
            raise RError("every value is NA")
        transform.memorize_chunk(*known, **_plain(kwargs))
        transform.memorize_finish()
        return cls(Preserved.of(transform))

    def __call__(self, *args: Any, **kwargs: Any) -> Vector | Matrix:
        complete, known = _complete_rows(args)
        result = np.asarray(self.transform.restored().transform(*known, **_plain(kwargs)))
        values = np.full((len(complete), *result.shape[1:]), np.nan)
        values[complete] = result
        return Vector(values) if values.ndim == 1 else Matrix(values)


def _complete_rows(args: Sequence[Any]) -> tuple[np.ndarray, list[Any]]:
    """Which rows have no NA, and the arguments with only those rows of the data among them."""
    if not args:
        raise RError("the variable must be the first argument, without a name")
    data = {0: numeric_matrix(args[0]).values}
    for position, value in enumerate(args[1:], 1):
        if np.shape(value)[:1] == (len(data[0]),):
            data[position] = numeric_matrix(value).values
    complete = ~np.logical_or.reduce([np.isnan(cells).any(axis=1) for cells in data.values()])
    known = list(args)
    for position, cells in data.items():
        rows = cells[complete].astype(np.float64)
        known[position] = rows if np.ndim(args[position]) > 1 else rows[:, 0]
    return complete, known


def _plain(kwargs: Mapping[str, Any]) -> dict[str, Any]:
    return {name: x.values if isinstance(x, Vector) else x for name, x in kwargs.items()}
