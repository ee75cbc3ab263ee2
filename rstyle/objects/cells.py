"""What vectors and matrices share: an array of one kind, read cell by cell."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.format.cells import Kind
from rstyle.objects.protocol import Operand
from rstyle.objects.storage import scalar, scalars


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
        return bool(np.any(self.values == value))

    def item(self) -> Any:
        """The only cell, as a Python value."""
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

    def round(self, decimals: int = 0, out: None = None) -> Any:
        """R's rounding, which `np.round` also calls."""
        return round(self, decimals)


class _NotOneCell(RError, TypeError):
    """numpy and pandas try `float(x)` and `index(x)` on arrays, and expect a TypeError."""
