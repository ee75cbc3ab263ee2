"""Whether two values are the same, exactly or nearly."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from inspect import isfunction
from typing import Any

import numpy as np

from rstyle.base.arguments import as_indexable, as_kind, doubles, text_vector
from rstyle.base.vectors.attributes import attributes
from rstyle.base.vectors.classes import class_, is_null, mode
from rstyle.base.vectors.match import hash_key
from rstyle.base.vectors.names import names
from rstyle.format.numbers import format_number
from rstyle.objects import RList, Vector, as_r, as_vector
from rstyle.objects.protocol import Reported, Subsettable
from rstyle.objects.storage import is_missing
from rstyle.typing import VectorLike


def identical(x: object, y: object) -> bool:
    """Whether two values have exactly the same kind, cells and attributes.

    >>> identical(c(1, 2), c(1, 2)), identical(c(1, 2), seq(1, 2))
    (True, False)
    """
    x, y = as_r(x), as_r(y)
    if is_null(x) and is_null(y):
        return True
    if x is y or not (isinstance(x, Subsettable) and isinstance(y, Subsettable)):
        is_code = type(x) is type(y) and isinstance(x, Reported)  # Such as a formula.
        return x is y or ((is_code or (isfunction(x) and isfunction(y))) and x == y)
    if list(class_(x)) != list(class_(y)):
        return False
    own, other = _attribute_dict(x), _attribute_dict(y)
    if own.keys() != other.keys() or not all(identical(own[key], other[key]) for key in own):
        return False
    x, y = as_indexable(x), as_indexable(y)
    if isinstance(x, RList):
        return len(x) == len(y) and all(map(identical, x, y))
    x, y = as_vector(x), as_vector(y)
    left, right = (as_kind(v, "double") if v.kind == "date" else v.values for v in (x, y))
    return x.kind == y.kind and np.array_equal(hash_key(left), hash_key(right))


def all_equal(
    target: object,
    current: object,
    tolerance: float = 1.5e-8,
    *,
    scale: VectorLike | None = None,
    countEQ: bool = False,
    check_attributes: bool = True,
    check_names: bool = True,
    giveErr: bool = False,
) -> bool | Vector:
    """True if the two are nearly equal, and otherwise text that says how they differ.

    Test the result with `isTRUE`; used as a condition itself, a difference is False.
    `giveErr` adds the mean difference and its sort, as the attributes "err" and "what".

    >>> all_equal(1, 1 + 1e-10), all_equal(1, 1.1)
    (True, [1] "Mean relative difference: 0.1")
    """
    scales = None if scale is None else doubles(scale, "scale")
    check_names = check_names and check_attributes
    comparison = _Comparison(tolerance, scales, countEQ, check_attributes, check_names)
    found = list(comparison.differences(as_r(target), as_r(current)))
    extras = comparison.measured if giveErr else {}
    if found:
        return Differences(text_vector(found).values, attributes=extras)
    return Vector(np.array([True]), attributes=extras) if extras else True


class Differences(Vector):
    """What `all_equal` found. Other text is true in Python, which would hide a failed check."""

    def __bool__(self) -> bool:
        return False


@dataclass(frozen=True, eq=False)
class _Comparison:
    tolerance: float
    scale: np.ndarray | None
    counts_equal: bool
    check_attributes: bool
    check_names: bool
    measured: dict[str, Any] = field(default_factory=dict)

    def differences(self, target: Any, current: Any) -> Iterator[str]:
        if mode(target) != mode(current):
            yield f"Modes: {mode(target)}, {mode(current)}"
        elif mode(target) == "call":
            yield from ["target and current differ"] * (repr(target) != repr(current))
        elif not isinstance(target, Subsettable):
            yield from ["target and current differ"] * (not identical(target, current))
        else:
            if self.check_names:
                yield from self._of_names(names(target), names(current))
            if self.check_attributes:
                yield from self._of_attributes(target, current)
            target, current = as_indexable(target), as_indexable(current)
            if isinstance(target, RList):
                yield from self._of_lists(target, current)
            else:
                yield from self._of_cells(as_vector(target), as_vector(current))

    def _of_names(self, target: Any, current: Any) -> Iterator[str]:
        if target is not None and current is not None:
            yield from (f"Names: {text}" for text in self._of_cells(target, current))
        elif target is not None:
            yield "names for target but not for current"
        elif current is not None:
            yield "names for current but not for target"

    def _of_attributes(self, target: Any, current: Any) -> Iterator[str]:
        own, other = (
            RList(
                {key: value for key, value in sorted(_attribute_dict(x).items()) if key != "names"}
            )
            for x in (target, current)
        )
        yield from (f"Attributes: < {text} >" for text in self._of_lists(own, other))

    def _of_lists(self, target: RList, current: RList) -> Iterator[str]:
        if len(target) != len(current):
            shared = min(len(target), len(current))
            yield f"Length mismatch: comparison on first {shared} components"
        for i, ((name, own), other) in enumerate(zip(target.items(), current), start=1):
            label = f'"{name}"' if name else i
            for text in self.differences(as_r(own), as_r(other)):
                yield f"Component {label}: {text}"

    def _of_cells(self, target: Vector, current: Vector) -> Iterator[str]:
        is_text = "character" in (target.kind, current.kind)
        if len(target) != len(current):
            sizes = f"({len(target)}, {len(current)})"
            yield f"Lengths {sizes} differ" if is_text else f"Numeric: lengths {sizes} differ"
            return
        own, other = (as_kind(x, "character" if is_text else "double") for x in (target, current))
        missing, other_missing = is_missing(own), is_missing(other)
        unequal = (own != other) & ~missing
        if (missing != other_missing).any():
            counts = f"{other_missing.sum()} in current {missing.sum()} in target"
            yield f"'is.NA' value mismatch: {counts}"
        elif unequal.any() and (is_text or target.kind == "logical"):
            what, plural = "string" if is_text else "element", "es" * int(unequal.sum() > 1)
            yield f"{unequal.sum()} {what} mismatch{plural}"
        elif unequal.any():
            yield from self._of_numbers(own, other, unequal)

    @np.errstate(all="ignore")
    def _of_numbers(self, target: Any, current: Any, unequal: np.ndarray) -> Iterator[str]:
        cells = len(target) if self.counts_equal else unequal.sum()
        gaps = np.abs(target - current)[unequal] / cells
        counted = np.isfinite(target) | unequal if self.counts_equal else unequal
        gap, size = gaps.sum(), np.abs(target[counted]).mean()
        if self.scale is not None:
            gap = (gaps / np.resize(self.scale, len(target))[unequal]).sum()
            what = "absolute" if np.allclose(self.scale, 1, rtol=0, atol=1e-7) else "scaled"
        elif np.isfinite(size) and size > self.tolerance:
            gap, what = gap / size, "relative"
        else:
            what = "absolute"
        self.measured.update(err=float(gap), what=what)
        if not gap <= self.tolerance:
            yield f"Mean {what} difference: {format_number(gap)}"


def _attribute_dict(x: object) -> dict[str, Any]:
    return {key: value for key, value in (attributes(x) or RList()).items() if key != "class"}
