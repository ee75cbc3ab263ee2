"""The scalar NA."""

from typing import Any, NoReturn

from rstyle.errors import RError


class NAType(float):
    """R's missing value: a NaN to numpy and pandas, which spreads through comparisons too.

    >>> NA > 0, NA + 1, NA & False
    (NA, NA, False)
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return "NA"

    def __format__(self, spec: str) -> str:
        return "NA".rjust(len(float.__format__(self, spec)) if spec else 0)

    def __reduce__(self) -> str:
        return "NA"

    def __hash__(self) -> int:
        return id(self)

    def __bool__(self) -> NoReturn:
        raise RError(
            "missing value where True or False is needed; test with is_na(x), and for the "
            "extremes of a vector with NA use min_(x) or max_(x), which take na_rm=True"
        )

    def _spread(self, other: Any = 0) -> Any:
        # A vector on the other side gives one NA for each of its cells.
        return self if other is None or isinstance(other, int | float | str) else NotImplemented

    def __ne__(self, other: Any) -> Any:
        # pandas and numpy know a NaN by `x != x`.
        return other is self or self._spread(other)

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _spread
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _spread
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _spread
    __neg__ = __pos__ = __abs__ = __invert__ = __round__ = _spread

    def __and__(self, other: Any) -> Any:
        return False if other is False else self._spread(other)

    def __or__(self, other: Any) -> Any:
        return True if other is True else self._spread(other)

    __rand__, __ror__ = __and__, __or__


NA: Any = NAType("nan")
