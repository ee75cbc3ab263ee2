"""What frames and columns share: R's operators on top of an object that is pandas' own."""

import functools
from collections.abc import Callable
from typing import Any

import pandas as pd

from rstyle.objects.chained_assignment import is_unnamed, warn_of_lost_write
from rstyle.objects.pandas_versions import replace_contents
from rstyle.objects.protocol import Operand
from rstyle.objects.vector import python_key


class OverPandas(Operand):
    """A frame or a column. Its methods give what they give on `to_pandas()`."""

    def to_pandas(self) -> Any:
        """A plain copy with the same labels."""
        raise NotImplementedError

    def pandas_view(self) -> Any:
        """A plain DataFrame or Series over the same data, for reading at once."""
        raise NotImplementedError

    def as_result(self, result: Any) -> Any:
        """What a method returns, given what it returns on a plain object."""
        return result

    def where(self, cond: Any, *args: Any, **kwargs: Any) -> Any:
        """pandas' method; a condition that is NA does not hold."""
        return super().where(known_true(cond, self), *args, **kwargs)  # type: ignore[misc]

    def mask(self, cond: Any, *args: Any, **kwargs: Any) -> Any:
        """pandas' method; a condition that is NA does not hold."""
        return super().mask(known_true(cond, self), *args, **kwargs)  # type: ignore[misc]


def for_pandas(x: Any) -> Any:
    """A frame or a column as a plain object over the same data; anything else as it is."""
    return x.pandas_view() if isinstance(x, OverPandas) else x


def known_true(condition: Any, subject: object = None) -> Any:
    """A condition, or a function of `subject` that gives one, with False in place of NA."""
    condition = for_pandas(condition(subject) if callable(condition) else condition)
    if isinstance(condition, pd.DataFrame | pd.Series):
        types = condition.dtypes if condition.ndim == 2 else [condition.dtype]
        is_nullable = any(isinstance(dtype, pd.BooleanDtype) for dtype in types)
        return condition.fillna(False).astype(bool) if is_nullable else condition
    return python_key(condition)


def as_on_plain(method: Callable[..., Any]) -> Callable[..., Any]:
    """One of pandas' methods that uses operators or `[]` on its object, which would be ours."""

    @functools.wraps(method)
    def on_plain(self: OverPandas, /, *args: Any, **kwargs: Any) -> Any:
        in_place = kwargs.get("inplace", False)
        if in_place and is_unnamed(self):
            warn_of_lost_write()
        plain = self.to_pandas() if in_place else self.pandas_view()
        result = method(
            plain, *map(for_pandas, args), **{key: for_pandas(x) for key, x in kwargs.items()}
        )
        if in_place:
            replace_contents(self, plain)
        return self if result is plain else self.as_result(result)

    return on_plain
