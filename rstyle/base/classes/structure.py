"""Gives a value a class, and other attributes."""

from collections.abc import Callable
from typing import Any

from rstyle.base.arguments import wrong_type
from rstyle.base.classes.changed_result import changed_result
from rstyle.base.dates.as_date import as_Date
from rstyle.base.dates.as_posixct import as_POSIXct
from rstyle.base.factors.factor import factor
from rstyle.base.text.paste import as_strings
from rstyle.base.vectors.attributes import set_attr
from rstyle.base.vectors.classes import class_
from rstyle.base.vectors.conversion import as_vector, unclass
from rstyle.base.vectors.missing import anyNA
from rstyle.base.vectors.sequences import seq_along
from rstyle.errors import RError
from rstyle.objects import Frame, Matrix, RList, Vector, as_frame, as_r, report
from rstyle.results import Result
from rstyle.typing import VectorLike

_MODES = ("character", "integer", "list", "logical", "numeric")
_TIMES: dict[str, Callable[[Vector], object]] = {"Date": as_Date, "POSIXct": as_POSIXct}
_SPELLINGS = {
    ".Dim": "dim",
    ".Dimnames": "dimnames",
    ".Label": "levels",
    ".Names": "names",
    "class_": "class",
    "row_names": "row.names",
}


class ClassedList(RList):
    """A list with a class of the user's."""

    _classes: Vector

    @property
    def r_class(self) -> tuple[str, ...]:
        return tuple(self._classes)

    @property
    def attributes(self) -> dict[str, object]:
        return {"class": self._classes}

    def with_names(self, names: object) -> RList:
        return set_class(super().with_names(names), self._classes)


@report.register
def _report(x: ClassedList, digits: int | None = None) -> str:
    return f'{report(unclass(x), digits)}\nattr(,"class")\n{report(x._classes)}'


def set_class(x: object, value: VectorLike | None) -> Any:
    """R's `class(x) <- value`, for a list, a vector or a matrix. None removes the class.

    A fit may gain classes in front of its own.

    >>> inherits(set_class(list_(side=3), "square"), "square")
    True
    >>> set_class(c("1", "2"), "numeric")
    [1] 1 2
    """
    whole = as_r(x)
    classes = as_strings(value)
    if classes == list(class_(whole)):
        return whole.copy()
    if not classes:
        return unclass(whole)
    if isinstance(whole, Result):
        return _with_further_classes(whole, classes)
    if isinstance(whole, Frame) and classes == ["data.frame"]:
        return as_frame(whole.to_pandas())
    if isinstance(whole, Vector) and classes[0] in _MODES:
        return set_attr(as_vector(whole, classes[0]), "names", whole.names)
    if isinstance(whole, Vector) and classes[0] in _TIMES:
        return _TIMES[classes[0]](whole)
    if isinstance(whole, Vector | Matrix):
        return set_attr(whole, "class", as_r(classes))
    if not isinstance(whole, RList) or "data.frame" in classes:
        raise wrong_type(whole, "x", "a list, a vector or a matrix, to be given a class")
    classed = ClassedList(whole.copy(), whole.element_names)
    classed._classes = as_r(classes)
    return classed


def _with_further_classes(fit: Result, classes: list[str]) -> Result:
    """rstyle's own methods still serve the fit, so it cannot lose its classes."""
    own = list(class_(fit))
    if classes[-len(own) :] != own or isinstance(getattr(type(fit), "r_class", None), property):
        raise RError(f"the classes of this {own[0]} cannot be changed to {', '.join(classes)}")
    return changed_result(fit, r_class=tuple(classes))


def structure(data: object, /, **attributes: object) -> Any:
    """A value with these attributes. It reads what R's `dput` writes for a factor or a frame.

    >>> structure(c(1, 2), names=c("a", "b"))
    a b
    1 2
    >>> class_(structure(list_(side=3), class_="square"))
    [1] "square"
    """
    given: dict[str, Any] = {_SPELLINGS.get(name, name): x for name, x in attributes.items()}
    value = as_r(data)
    classes = as_strings(given.pop("class", None))
    if "factor" in classes:
        levels = given.pop("levels")
        value, classes = factor(value, seq_along(levels), levels, ordered="ordered" in classes), []
    elif classes == ["data.frame"]:
        value, classes = _frame(value, given.pop("names", None), given.pop("row.names", None)), []
    for name, attribute in given.items():
        value = set_attr(value, name, attribute)
    return set_class(value, classes) if classes else value


def _frame(columns: RList, names: VectorLike | None, row_names: VectorLike | None) -> Frame:
    """`dput` writes the row names 1 to n as `c(NA, -n)`."""
    frame = as_frame(columns if names is None else set_attr(columns, "names", names))
    is_automatic = row_names is None or anyNA(row_names)
    return frame if is_automatic else set_attr(frame, "row.names", row_names)
