"""Functions that choose columns, for `select`, `across` and their kin."""

from collections.abc import Callable, Iterator

from rstyle.base import grepl, isTRUE, match_fun
from rstyle.base.arguments import count
from rstyle.errors import RError, warn
from rstyle.objects import Frame, as_vector
from rstyle.tidyverse.core.selection import Selector, named_by_values
from rstyle.typing import FunctionLike, VectorLike


def _matching(match: VectorLike, ignore_case: bool, test: Callable[[str, str], bool]) -> Selector:
    fold = str.lower if ignore_case else str
    texts = as_vector(match, "match")
    if texts.kind != "character":
        raise RError("'match' must be text")
    return Selector(
        lambda frame: (x for text in texts for x in frame.columns if test(fold(x), fold(text)))
    )


def starts_with(match: VectorLike, ignore_case: bool = True) -> Selector:
    """The columns whose names start with some text.

    >>> names(select(data("iris"), starts_with("sepal")))
    [1] "Sepal.Length" "Sepal.Width"
    """
    return _matching(match, ignore_case, str.startswith)


def ends_with(match: VectorLike, ignore_case: bool = True) -> Selector:
    """The columns whose names end with some text.

    >>> names(select(data("iris"), ends_with("Width")))
    [1] "Sepal.Width" "Petal.Width"
    """
    return _matching(match, ignore_case, str.endswith)


def contains(match: VectorLike, ignore_case: bool = True) -> Selector:
    """The columns whose names contain some text.

    >>> names(select(data("mtcars"), contains("ar")))
    [1] "gear" "carb"
    """
    return _matching(match, ignore_case, str.__contains__)


def matches(match: VectorLike, ignore_case: bool = True, perl: bool = False) -> Selector:
    """The columns whose names match a regular expression.

    >>> names(select(data("mtcars"), matches("^.p")))
    [1] "mpg" "hp"
    """
    return _matching(
        match, False, lambda name, text: bool(grepl(text, name, ignore_case=ignore_case, perl=perl))
    )


def num_range(prefix: str, range: VectorLike, suffix: str = "", width: int = 0) -> Selector:
    """The columns that have a prefix and one of some numbers.

    >>> names(select(data("anscombe"), num_range("x", [2, 3])))
    [1] "x2" "x3"
    """
    return any_of([f"{prefix}{int(i):0{int(width)}}{suffix}" for i in as_vector(range, "range")])


def everything() -> Selector:
    """All columns.

    >>> names(select(data("cars"), "dist", everything()))
    [1] "dist"  "speed"
    """
    return Selector(lambda frame: frame.columns)


def last_col(offset: int = 0) -> Selector:
    """The last column, or the one so many before it.

    >>> names(select(data("iris"), last_col()))
    [1] "Species"
    """
    return Selector(
        lambda frame: named_by_values(frame, max(frame.shape[1] - count(offset, "offset"), 0))
    )


def all_of(x: VectorLike) -> Selector:
    """The columns of these names or positions, all of which must exist.

    >>> names(select(data("mtcars"), all_of(["wt", "hp"])))
    [1] "wt" "hp"
    """
    return Selector(lambda frame: named_by_values(frame, x))


def any_of(x: VectorLike) -> Selector:
    """Those of these columns that exist.

    >>> names(select(data("mtcars"), any_of(["wt", "colour"])))
    [1] "wt"
    """

    def find(frame: Frame) -> dict[str, str]:
        wanted = as_vector(x)
        known = frame.columns if wanted.kind == "character" else range(1, frame.shape[1] + 1)
        return named_by_values(frame, wanted.r[[each in known for each in wanted]])

    return Selector(find)


def one_of(*names: VectorLike) -> Selector:
    """The older `any_of`, which warns of a column that does not exist.

    >>> names(select(data("mtcars"), one_of("wt", "hp")))
    [1] "wt" "hp"
    """

    def find(frame: Frame) -> Iterator[str]:
        for name in (name for each in names for name in as_vector(each)):
            if name in frame.columns:
                yield name
            else:
                warn(f"Unknown columns: `{name}`")

    return Selector(find)


def where(fn: FunctionLike) -> Selector:
    """The columns for which a function gives True.

    >>> names(select(data("iris"), where(is_factor)))
    [1] "Species"
    """
    test = match_fun(fn)
    return Selector(lambda frame: (name for name, cells in frame.vectors() if isTRUE(test(cells))))
