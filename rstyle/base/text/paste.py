"""Joining text."""

import itertools

from rstyle.base.arguments import is_scalar, string, text_vector
from rstyle.base.vectors.conversion import strings
from rstyle.errors import RError
from rstyle.objects import Vector
from rstyle.objects.storage import LONGEST
from rstyle.typing import LikeInput


def paste(
    *values: object, sep: str = " ", collapse: str | None = None, recycle0: bool = False
) -> Vector | LikeInput:
    """Join the values position by position, repeating the shorter; `collapse` joins the results.

    A value with no cells counts as "", unless `recycle0` makes it empty the result.

    >>> paste("fold", seq(1, 2)), paste(c("a", "b"), collapse=" + ")
    ([1] "fold 1" "fold 2", 'a + b')
    """
    columns = list(map(as_strings, values))
    size = 0 if recycle0 and not all(columns) else max(map(len, columns), default=0)
    rows = zip(*(c if len(c) == size else itertools.cycle(c or [""]) for c in columns))
    joined = list(map(string(sep, "sep").join, itertools.islice(rows, size)))
    if collapse is not None:
        return string(collapse, "collapse").join(joined)
    return (
        joined[0]
        if size == 1 and all(x is None or is_scalar(x) for x in values)
        else text_vector(joined)
    )


def paste0(
    *values: object, collapse: str | None = None, recycle0: bool = False, sep: str = ""
) -> Vector | LikeInput:
    """`paste` with nothing between the values. Any other `sep` is refused, as R would append it.

    >>> paste0("x", seq(1, 2))
    [1] "x1" "x2"
    """
    if sep:
        raise RError("paste0 puts nothing between the values; for a 'sep', use paste")
    return paste(*values, sep="", collapse=collapse, recycle0=recycle0)


def toString(x: object, width: int | None = None, collapse: str = ", ") -> str:
    """The cells as one string, separated by commas, and cut short if it is wider than `width`.

    >>> toString(seq(1, 3))
    '1, 2, 3'
    """
    text = paste(x, collapse=collapse)
    if not width or len(text) <= width:
        return text
    return text[: max(int(width), 6) - 4] + "...."


def as_strings(x: object) -> list[str]:
    """The cells of `x` as text, with "NA" for NA."""
    if type(x) is str or (type(x) is int and abs(x) <= LONGEST):
        return [str(x)]
    texts = strings(x).values.tolist()
    return texts if all(texts) else ["NA" if text is None else text for text in texts]
