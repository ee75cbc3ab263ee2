"""What differs between pandas 2 and pandas 3. None of pandas' options is ever set."""

from typing import TypeVar

import pandas as pd

Labelled = TypeVar("Labelled", pd.DataFrame, pd.Series)

COPIES_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
"""Whether pandas copies shared data before it writes to them."""

TEXT = pd.Series(["text"]).dtype
"""The type in which pandas keeps text: "str", or in pandas 2, object."""


def lazy_copy(x: Labelled) -> Labelled:
    """An independent copy, which shares memory for as long as pandas can keep that safe."""
    return x.copy(deep=not COPIES_ON_WRITE)


def replace_contents(x: Labelled, new: Labelled) -> None:
    """Give `x` the labels, data and `attrs` of `new`, in place."""
    base = pd.DataFrame if isinstance(x, pd.DataFrame) else pd.Series
    base.__init__(x, new)
    x.attrs = new.attrs
