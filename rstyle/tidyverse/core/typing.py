"""Names for the tidyverse's kinds of argument.

The porter reads these annotations: it passes such an argument as text, where R leaves it
unevaluated.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Union

from typing_extensions import TypeAliasType

from rstyle.objects import Factor, Vector
from rstyle.tidyverse.core.list_column import ListCells
from rstyle.typing import VectorLike

if TYPE_CHECKING:
    from rstyle.tidyverse.core.across import Across
    from rstyle.tidyverse.core.selection import Selector

Cells = Vector | Factor | ListCells
"""One column's values."""

ExpressionLike = TypeAliasType(
    "ExpressionLike", Union[str, Callable[..., object], "Across", VectorLike, None]
)
"""Code as text, a function whose parameters name columns, or the values themselves."""

SelectionLike = TypeAliasType("SelectionLike", Union[str, "Selector", VectorLike, None])
"""A column's name, a selection as text such as "a:c", a position from 1, or a list of these."""

NameLike = TypeAliasType("NameLike", str)
"""The name of a new column, which R lets a script write without quotes."""
