"""What vectors and matrices share: an array of one kind, read cell by cell."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from rstyle.errors import RError
from rstyle.format.kinds import Kind
from rstyle.objects.protocol import Operand
from rstyle.objects.storage import is_missing, scalar, scalars


class Cells(Operand):
    """Iterates down the columns, and serves as a Python scalar when it has just one cell."""

    kind: Kind
    attributes: dict[str, Any]

    @property
    def values(self) -> np.ndarray:
        """The cells as `storage` describes them. They may be shared, so never write to them."""
        raise NotImplementedError

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> Any:
        """Other cells under the same names and attributes."""
        raise NotImplementedError

    def __iter__(self) -> Iterator[Any]:
        return iter(scalars(self.values, self.kind))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        # A copy unless one is forbidden, since the cells may also be a fit's.
        return np.array(self.values, dtype=dtype, copy=copy is not False)

    def __contains__(self, value: object) -> bool:
        is_na = isinstance(value, float) and value != value
        return bool(np.any(is_missing(self.values) if is_na else self.values == value))

    def item(self, index: int | None = None) -> Any:
        """The only cell, or that at an index from 0, as a Python value."""
        if index is not None:
            return scalar(self.values.flat[index], self.kind)
        if self.values.size != 1:
            raise _NotOneCell(f"one value is needed here, but there are {self.values.size}")
        return scalar(self.values.flat[0], self.kind)

    def __bool__(self) -> bool:
        if self.values.size != 1:
            raise RError(
                f"the condition has length {self.values.size}, not 1; join conditions with & and "
                "|, each in parentheses, negate with ~, or reduce with any() or all()"
            )
        return bool(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __index__(self) -> int:
        value = self.item()
        if self.kind not in ("integer", "double") or not float(value).is_integer():
            raise TypeError(f"a whole number is needed here, not {value!r}")
        return int(value)

    def __format__(self, spec: str) -> str:
        return format(self.item(), spec) if spec or self.values.size == 1 else repr(self)

    def to_pandas(self) -> Any:
        """A plain Series or DataFrame, labelled by the names."""
        raise NotImplementedError

    def to_csv(self, *args: Any, **kwargs: Any) -> str | None:
        """pandas' method."""
        return self.to_pandas().to_csv(*args, **kwargs)

    def to_dict(self, *args: Any, **kwargs: Any) -> dict[Any, Any]:
        """pandas' method, which for a vector gives each cell under its name."""
        return self.to_pandas().to_dict(*args, **kwargs)

    if not TYPE_CHECKING:  # Type checkers would take this to mean that every attribute exists.

        def __getattr__(self, name: str) -> NoReturn:
            raise AttributeError(
                f"a {type(self).__name__} has no attribute {name!r}; x.to_pandas() has pandas' "
                "methods, and x.to_numpy() numpy's"
            )

    def round(self, decimals: int = 0, out: None = None) -> Any:
        """R's rounding, which `np.round` also calls."""
        return round(self, decimals)


class _NotOneCell(RError, TypeError):
    """numpy and pandas try `float(x)` and `index(x)` on arrays, and expect a TypeError."""
