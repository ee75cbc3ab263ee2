"""What frames and columns share: R's operators on top of an object that is pandas' own."""

import sys
from collections.abc import Callable
from typing import Any

import pandas as pd

from rstyle.objects.protocol import Operand
from rstyle.objects.vector import python_key

_ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or"]
_OTHERS = ["xor", "rxor", "eq", "ne", "lt", "le", "gt", "ge", "neg", "pos", "abs", "invert"]
_OPERATORS = [side + name for name in _ARITHMETIC for side in ("", "r", "i")] + _OTHERS


class OverPandas(Operand):
    """R's operators for the user, and pandas' own inside pandas' methods, which rely on them."""

    def where(self, cond: Any, *args: Any, **kwargs: Any) -> Any:
        """pandas' method; a condition that is NA does not hold."""
        return super().where(_known_true(cond), *args, **kwargs)  # type: ignore[misc]

    def mask(self, cond: Any, *args: Any, **kwargs: Any) -> Any:
        """pandas' method; a condition that is NA does not hold."""
        return super().mask(_known_true(cond), *args, **kwargs)  # type: ignore[misc]


def _known_true(condition: Any) -> Any:
    return condition.fillna(False) if isinstance(condition, pd.DataFrame) else python_key(condition)


def _operator_by_caller(name: str) -> Callable[..., Any]:
    as_in_r = getattr(Operand, name)

    def operator(self: OverPandas, *other: Any) -> Any:
        if not sys._getframe(1).f_globals.get("__name__", "").startswith("pandas."):
            result = as_in_r(self, *other)
            if result is not NotImplemented:
                return result
        return getattr(super(Operand, self), name)(*other)

    return operator


for _name in _OPERATORS:
    setattr(OverPandas, f"__{_name}__", _operator_by_caller(f"__{_name}__"))
