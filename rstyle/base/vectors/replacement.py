"""R's assignments to `attributes`, `mode` and `is.na`. Each function returns a new value."""

from rstyle.base.arguments import as_elements, shaped_like, string, wrong_type
from rstyle.base.classes.structure import structure
from rstyle.base.vectors.conversion import as_vector
from rstyle.base.vectors.ifelse import replace
from rstyle.errors import RError
from rstyle.objects import NA, Factor, Matrix, RList, Vector, as_r
from rstyle.typing import LikeInput, ListLike, MatrixLike, TextLike


def set_attributes(x: object, value: ListLike | None) -> Vector | LikeInput:
    """R's `attributes(x) <- value`: the bare cells or elements of `x`, with only these attributes.

    >>> set_attributes(c(a=1, b=2), list_(dim=c(1, 2)))
         [,1] [,2]
    [1,]    1    2
    """
    given = dict(as_elements(value, "value").items())
    if "" in given:
        raise RError("each of the attributes must have a name")
    whole = as_r(x)
    bare = as_vector(whole.numbers() if isinstance(whole, Factor) else whole).with_names(None)
    # The dimensions come first, since the dimnames need them.
    return structure(bare, **dict(sorted(given.items(), key=lambda item: item[0] != "dim")))


def set_mode(x: MatrixLike, value: TextLike) -> Vector | LikeInput:
    """R's `mode(x) <- value`, or `storage.mode`: cells of another kind in the same shape.

    >>> set_mode(c(a="1", b="2"), "numeric")
    a b
    1 2
    """
    whole = as_r(x)
    if not isinstance(whole, Vector | Matrix):
        raise wrong_type(whole, "x", "a vector or a matrix")
    cells = as_vector(whole, string(value, "value"))
    if isinstance(cells, RList):
        return cells
    changed = shaped_like(whole, cells.values, cells.kind)
    changed.attributes = dict(whole.attributes)
    return changed


set_storage_mode = set_mode


def set_is_na(x: object, value: MatrixLike) -> Vector | LikeInput:
    """R's `is.na(x) <- value`: `x` with NA in the cells that `value` selects.

    >>> set_is_na(c(5, 6, 7), 2)
    [1]  5 NA  7
    """
    return replace(x, value, NA)
