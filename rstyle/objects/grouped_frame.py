"""What a frame's `groupby` gives."""

from typing import Any

from pandas.api.typing import DataFrameGroupBy

from rstyle.objects.pandas_layer import for_pandas


class GroupedFrame(DataFrameGroupBy):
    """pandas' own, but that `ewm` works on a plain frame, as it does without groups."""

    @classmethod
    def of(cls, grouped: Any) -> Any:
        """`grouped`, which pandas has just made, as one of these if it has several columns."""
        if type(grouped) is DataFrameGroupBy:
            grouped.__class__ = cls
        return grouped

    def __getitem__(self, key: Any) -> Any:
        return self.of(super().__getitem__(key))

    def ewm(self, *args: Any, **kwargs: Any) -> Any:
        """pandas' method. Its `std` compares the variances with zero, and can take no NA."""
        window = super().ewm(*args, **kwargs)
        window.obj = for_pandas(window.obj)
        return window
