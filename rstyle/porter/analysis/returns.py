"""What rstyle's functions return, beyond what their annotations say.

An annotation cannot say that a result has its argument's shape, or is never NA or negative.

The tests hold these lists against the functions themselves.
"""

import inspect
import math
from collections.abc import Iterable
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Union, get_args, get_origin

from rstyle.objects.labels import find_component
from rstyle.porter.analysis.facts import (
    AMPLE,
    NULL,
    Facts,
    Form,
    Kind,
    cellwise,
    changed,
    of_class,
    scalar,
)
from rstyle.porter.analysis.library import Provided
from rstyle.porter.writing.code import identifier
from rstyle.syntax.names import words

SIZES = words("length ncol NCOL nlevels nobs nrow NROW")
SUMMARIES = words("IQR mad max mean median min prod sd sum")
TESTS = words("all any")
NEVER_NA = SIZES | words("""
    exists identical inherits is.character is.data.frame is.element is.factor is.finite is.function
    is.list is.logical is.matrix is.na is.nan is.null is.numeric is.vector isFALSE isTRUE missing
""")
CELLWISE_TESTS = words("as.logical grepl is.element is.finite is.infinite is.na is.nan xor")
CELLWISE = words("""
    abs as.character as.integer as.numeric ceiling cos exp floor ifelse log log10 log2 nchar pmax
    pmin round sign signif sin sqrt tolower toupper trunc
""")
POSITIONS = words("order seq_along seq_len which")
VECTORS = words("""
    coef colMeans colnames colSums cumsum cut diff dim fitted levels names range resid residuals
    row.names rowMeans rownames rowSums
""")
REARRANGING = words("head na.omit rep rev sample sort subset tail unique unname")
_VECTOR_PARTS = words("""
    adjr2 coefficients conf.int delta fitted.values fstatistic posterior residuals sdev
""")
_TEXTS = words("as.character colnames levels names paste paste0 rownames substr")
_NO_FRAMES = words("predict summary update vector")
_FILTERS = words("character integer intersect logical na.omit numeric setdiff subset which")


def returned_by(provided: Provided, given: list[Facts]) -> Facts:
    """The facts of a call's result, from those of its arguments."""
    name, first = provided.name, given[0] if given else NULL
    facts = (
        _scalar(name, first)
        or _of_methods(provided, first)
        or _like_argument(provided, first, given)
        or _object(provided)
    )
    if name in _TEXTS:
        facts = facts.but(kind=Kind.TEXT)
    return facts.but(is_filled=False) if name in _FILTERS else facts


def _scalar(name: str, first: Facts) -> Facts | None:
    if name in SIZES:
        return scalar(Kind.NUMBER, AMPLE if first.is_filled else 0).but(is_integer=True)
    if name == "anyDuplicated":
        return scalar(Kind.NUMBER, 0).but(is_integer=True)
    if name in SUMMARIES:
        return scalar(least=AMPLE if name == "sum" and first.is_table else -math.inf)
    if name == "as.integer" and first.is_(Form.SCALAR):
        return scalar(Kind.NUMBER).but(is_integer=True)
    if name in ("which.min", "which.max"):
        return Facts(Form.ATOMIC, Kind.NUMBER, 1, True)  # It picks a scalar, as a number would.
    return scalar(Kind.LOGICAL) if name in TESTS else None


def _of_methods(provided: Provided, first: Facts) -> Facts | None:
    """What a generic's methods declare, where it is known which of them may be called."""
    if not (provided.methods and first.is_(Form.RESULT) and first.classes):
        return None
    methods = [provided.methods[kind] for kind in provided.reached_by(first.classes)]
    facts = reduce(or_, (annotated(method.returns) for method in methods))
    return None if facts.form is Form.ANY else facts


def _like_argument(provided: Provided, first: Facts, given: list[Facts]) -> Facts | None:
    name = provided.name
    if name in CELLWISE or name in CELLWISE_TESTS:
        is_positive = name == "exp" or (name == "sqrt" and first.least > 0)
        kind = Kind.LOGICAL if name in CELLWISE_TESTS else Kind.ANY
        facts = cellwise([first], kind, math.ulp(0) if is_positive else -math.inf)
        return facts.but(form=facts.form | Form.VECTOR)
    if name in ("c", "cbind", "rbind"):
        return _combined(name, given)
    if name in REARRANGING:
        form = first.form | Form.VECTOR if Form.SCALAR in first.form else first.form
        return Facts(
            form & ~Form.SCALAR if name in ("rep", "sample") else form, is_filled=first.is_filled
        )
    if name.startswith("set.") and first.is_(Form.OBJECT):
        return changed(first)
    if name in ("step", "summary", "update") and first.is_(Form.RESULT):
        return first.but(result_classes=frozenset()) if name == "summary" else first
    if (
        provided.area == "distributions"
        and provided.name[0] in "dpqr"
        and not annotated(provided.returns).is_(Form.OBJECT)
    ):
        is_many = first.is_(Form.OBJECT) or (provided.draws and first.least > 1)
        return Facts(Form.VECTOR if is_many else Form.ATOMIC, is_filled=True)
    return None


def _combined(name: str, parts: list[Facts]) -> Facts:
    if not parts:
        return Facts(Form.VECTOR)
    joined = reduce(or_, parts)
    container = Form.LIST if name == "c" else Form.FRAME
    form = Form.VECTOR if joined.is_(Form.ATOMIC | Form.NULL) else Form.VECTOR | container
    kind = joined.kind if joined.kind in list(Kind) else Kind.ANY
    return Facts(form, kind, joined.least, any(part.is_filled for part in parts))


def _object(provided: Provided) -> Facts:
    if provided.name in POSITIONS:
        return Facts(Form.VECTOR, Kind.NUMBER, 1, is_filled=True, is_integer=True)
    if provided.name in VECTORS:
        return Facts(Form.VECTOR, is_filled=True)
    if provided.name in _NO_FRAMES:
        return Facts(Form.OBJECT & ~Form.FRAME, is_filled=True)
    return annotated(provided.returns)


def is_vector_part(name: str) -> bool:
    """Whether this component is a vector or a matrix in whichever of rstyle's results has it."""
    return len(name) > 3 and any(part.startswith(name) for part in _VECTOR_PARTS)


def component_of(classes: Iterable[type], name: str) -> Facts:
    """What these classes of results declare of a component, which may be abbreviated."""
    return reduce(or_, (_declared_component(kind, name) for kind in classes))


def _declared_component(result_class: type, name: str) -> Facts:
    names = getattr(result_class, "components", ())
    position = find_component(name, names)
    attribute = identifier(name if position is None else names[position])
    member = getattr(result_class, attribute, None)
    getter = getattr(member, "fget", None) or getattr(member, "func", None)
    declared = (inspect.get_annotations(base) for base in result_class.__mro__)
    of_field = next((each[attribute] for each in declared if attribute in each), None)
    return annotated(getter.__annotations__.get("return") if getter else of_field)


def annotated(annotation: object) -> Facts:
    """What a return annotation says, which may be a union."""
    if get_origin(annotation) not in (Union, UnionType):
        return of_class(annotation)
    members = get_args(annotation)
    return reduce(or_, (NULL if each is NoneType else annotated(each) for each in members))
