"""What is known of a value without running the script.

To R every number is a vector. In Python `~x`, `x.r[i]` and `x / 0` mean what they do in R only for
rstyle's objects, so the port uses them where it knows that it has one, and a helper elsewhere.
"""

import math
from dataclasses import dataclass, replace
from enum import Flag, auto
from functools import reduce
from operator import or_
from types import UnionType
from typing import Any

from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector
from rstyle.results import Result


class Form(Flag):
    NULL = auto()
    SCALAR = auto()
    """Python's own number, truth value or string."""
    VECTOR = auto()
    """A Vector, a Factor, a Matrix or a frame's column."""
    FRAME = auto()
    LIST = auto()
    RESULT = auto()
    FUNCTION = auto()

    ATOMIC = SCALAR | VECTOR
    CELLS = VECTOR | FRAME
    OBJECT = CELLS | LIST | RESULT
    ANY = NULL | SCALAR | OBJECT | FUNCTION


class Kind(Flag):
    LOGICAL = auto()
    NUMBER = auto()
    TEXT = auto()

    ANY = LOGICAL | NUMBER | TEXT


AMPLE = 1000.0
"""The least size presumed of data that the script has not filtered, so that `n - 1` is no zero."""


@dataclass(frozen=True)
class Facts:
    """The forms and kinds that a value may have, and a bound below its numbers."""

    form: Form = Form.ANY
    kind: Kind = Kind.ANY
    least: float = -math.inf
    is_filled: bool = False
    """Whether nothing in the script suggests that it could be empty."""
    is_table: bool = False
    is_integer: bool = False
    """Whether R would call it an integer. Python's `int` serves for R's whole doubles too."""
    exact: float | None = None
    result_classes: frozenset[type] = frozenset()
    """If it is a fit or another result, the classes that it may have; none if they are unknown."""
    is_column: bool = False
    """Whether it is a frame's column, or is worked out from one."""

    def is_(self, form: Form) -> bool:
        return self.form in form

    @property
    def is_logical(self) -> bool:
        return self.kind is Kind.LOGICAL

    @property
    def classes(self) -> list[type]:
        """The classes that decide a generic's method, if it can only be a result of one of them."""
        is_result = self.is_(Form.RESULT | Form.LIST | Form.NULL)
        return sorted(self.result_classes, key=str) if is_result else []

    def __or__(self, other: "Facts") -> "Facts":
        """What holds of a value that is one or the other."""
        are_known = all(each.result_classes for each in (self, other) if Form.RESULT in each.form)
        return Facts(
            self.form | other.form,
            self.kind | other.kind,
            min(self.least, other.least),
            self.is_filled and other.is_filled,
            self.is_table and other.is_table,
            self.is_integer and other.is_integer,
            self.exact if self.exact == other.exact else None,
            self.result_classes | other.result_classes if are_known else frozenset(),
            self.is_column and other.is_column,
        )

    def but(self, **changes: Any) -> "Facts":
        return replace(self, **changes)


UNKNOWN = Facts()
NULL = Facts(Form.NULL)
FUNCTION = Facts(Form.FUNCTION)


def scalar(kind: Kind = Kind.ANY, least: float = -math.inf) -> Facts:
    return Facts(Form.SCALAR, kind, least, is_filled=True)


def number(value: float) -> Facts:
    return scalar(Kind.NUMBER, value).but(exact=value)


def cellwise(operands: list[Facts], kind: Kind, least: float = -math.inf) -> Facts:
    """The result of an operation on each cell. One object among the operands makes it an object."""
    form = reduce(or_, (facts.form for facts in operands)) & (Form.ATOMIC | Form.FRAME)
    if any(facts.is_(Form.OBJECT) for facts in operands):
        form = form & ~Form.SCALAR | Form.VECTOR
    result = Facts(form or Form.ATOMIC, kind, least, all(facts.is_filled for facts in operands))
    return result.but(is_column=any(facts.is_column for facts in operands))


def changed(facts: Facts) -> Facts:
    """A variable after an assignment to a part of it."""
    form = facts.form if facts.is_(Form.OBJECT) else Form.OBJECT
    return Facts(form, is_filled=facts.is_filled, result_classes=facts.result_classes)


_BY_CLASS: dict[type | UnionType, Facts] = {
    bool: scalar(Kind.LOGICAL),
    int | float: scalar(Kind.NUMBER),
    str: scalar(Kind.TEXT),
    Table: Facts(Form.VECTOR, Kind.NUMBER, is_filled=True, is_table=True),
    Vector | Factor | Matrix: Facts(Form.VECTOR, is_filled=True),
    Frame: Facts(Form.FRAME, is_filled=True),
    RList: Facts(Form.LIST, is_filled=True),
}


def of_class(annotation: object) -> Facts:
    """What a class, or a return annotation, says."""
    if not isinstance(annotation, type):
        return UNKNOWN
    if issubclass(annotation, Result):
        return Facts(Form.RESULT, is_filled=True, result_classes=frozenset({annotation}))
    return next((facts for key, facts in _BY_CLASS.items() if issubclass(annotation, key)), UNKNOWN)
