"""Asking what a value is."""

from rstyle.base.arguments import as_r_view, text_vector
from rstyle.format.kinds import Duration, Time, is_temporal
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_vector
from rstyle.objects.list_matrix import ListMatrix
from rstyle.objects.null import Null, NullList
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall
from rstyle.typing import VectorLike


def class_(x: object) -> Vector:
    """R's class of `x`. A result names its own in `r_class`.

    >>> class_(1.5), class_(ordered("a"))
    ([1] "numeric", [1] "ordered" "factor" )
    """
    if isinstance(x, Vector | Matrix) and "class" in x.attributes:
        return as_vector(x.attributes["class"]).with_names(None)
    declared = getattr(x, "r_class", None) if hasattr(type(x), "r_class") else None
    own = declared or _classes(as_r_view(x))
    classes = text_vector([own] if isinstance(own, str) else own)
    if package := getattr(type(x), "r_package", None):  # An S4 class.
        classes.attributes["package"] = text_vector([package])
    return classes


def inherits(x: object, what: VectorLike) -> bool:
    """Whether any class of `x` is among `what`.

    >>> inherits(factor("a"), c("factor", "character"))
    True
    """
    return not set(class_(x)).isdisjoint(as_vector(what, "what"))


def typeof(x: object) -> str:
    """R's type of the cells of `x`.

    >>> typeof(1.5), typeof(factor("a"))
    ('double', 'integer')
    """
    value = as_r_view(x)
    if is_null(value):
        return "NULL"
    if hasattr(type(value), "is_s4"):
        return "S4"
    if isinstance(value, Vector | Matrix):
        return "double" if is_temporal(value.kind) else value.kind
    if isinstance(value, Factor):
        return "integer"
    is_call = hasattr(type(value), "r_class") and inherits(value, ["call", "formula"])
    if is_call or isinstance(value, ModelCall):
        return "language"
    return "closure" if callable(value) else "list"


def mode(x: object) -> str:
    """The type of `x`, with integers and doubles both "numeric". It is not the commonest value.

    >>> mode(seq(1, 3))
    'numeric'
    """
    modes = {"integer": "numeric", "double": "numeric", "closure": "function", "language": "call"}
    return modes.get(type_name := typeof(x), type_name)


def storage_mode(x: object) -> str:
    """`typeof`, but that a function is "function".

    >>> storage_mode(seq(1, 3))
    'integer'
    """
    return "function" if (type_name := typeof(x)) == "closure" else type_name


def is_numeric(x: object) -> bool:
    """Whether `x` holds integers or doubles.

    >>> is_numeric(1), is_numeric(factor(1))
    (True, False)
    """
    return (kind := _kind(x)) in ("integer", "double") and not is_temporal(kind)


def is_double(x: object) -> bool:
    """Whether `x` holds doubles.

    >>> is_double(c(1, 2))
    True
    """
    return typeof(x) == "double"


def is_integer(x: object) -> bool:
    """Whether `x` is stored as integers, not whether its numbers are whole.

    >>> is_integer(seq(1, 2)), is_integer(c(1, 2))
    (True, False)
    """
    return _kind(x) == "integer"


def is_logical(x: object) -> bool:
    """Whether `x` holds logical values.

    >>> is_logical(NA)
    True
    """
    return _kind(x) == "logical"


def is_character(x: object) -> bool:
    """Whether `x` holds text.

    >>> is_character("a"), is_character(factor("a"))
    (True, False)
    """
    return _kind(x) == "character"


def is_factor(x: object) -> bool:
    """Whether `x` is a factor, or a pandas categorical.

    >>> is_factor(factor("a"))
    True
    """
    return isinstance(as_r_view(x), Factor)


def is_ordered(x: object) -> bool:
    """Whether `x` is an ordered factor.

    >>> is_ordered(factor("a"))
    False
    """
    return inherits(x, "ordered")


def is_vector(x: object, mode: str = "any") -> bool:
    """Whether `x` is a list, or a vector with no attributes but names.

    >>> is_vector(c(a=1)), is_vector(matrix(1))
    (True, False)
    """
    value = as_r_view(x)
    if mode != "any":
        return is_vector(value) and (
            is_numeric(value) if mode == "numeric" else typeof(value) == mode
        )
    if isinstance(value, Vector):
        return not (value.attributes or is_temporal(value.kind) or hasattr(value, "r_class"))
    return isinstance(value, RList)


def is_list(x: object) -> bool:
    """Whether `x` is a list, as frames and fits also are.

    >>> is_list({"a": 1}), is_list(c(1, 2))
    (True, False)
    """
    return isinstance(as_r_view(x), RList | Frame | Result)


def is_matrix(x: object) -> bool:
    """Whether `x` is an array of two dimensions.

    >>> is_matrix(diag(2))
    True
    """
    value = as_r_view(x)
    return isinstance(value, ListMatrix) or (isinstance(value, Matrix) and value.ndim == 2)


def is_array(x: object) -> bool:
    """Whether `x` is a matrix, a table or an array of any number of dimensions.

    >>> is_array(array(0, c(2, 2, 2)))
    True
    """
    return isinstance(as_r_view(x), Matrix)


def is_table(x: object) -> bool:
    """Whether `x` is a table.

    >>> is_table(table(c(1, 1)))
    True
    """
    return isinstance(x, Table)


def is_atomic(x: object) -> bool:
    """Whether `x` is a vector, a factor or an array, rather than a list.

    >>> is_atomic(1), is_atomic(list_(1))
    (True, False)
    """
    return isinstance(as_r_view(x), Vector | Factor | Matrix)


def is_data_frame(x: object) -> bool:
    """Whether `x` is a data frame, ours or another library's.

    >>> is_data_frame(matrix(1))
    False
    """
    return isinstance(as_r_view(x), Frame)


def is_function(x: object) -> bool:
    """Whether `x` can be called.

    >>> is_function(mean)
    True
    """
    return callable(x)


def is_null(x: object) -> bool:
    """Whether `x` is None, or the `c()` that stands for R's NULL until it grows.

    >>> is_null(None), is_null(c()), is_null(logical())
    (True, True, False)
    """
    return x is None or isinstance(x, Null) or (isinstance(x, NullList) and not len(x))


def _kind(x: object) -> str | None:
    value = as_r_view(x)
    return value.kind if isinstance(value, Vector | Matrix) else None


def _classes(x: object) -> tuple[str, ...]:
    match x:
        case Table():
            return ("table",)
        case Matrix():
            return ("matrix", "array") if x.ndim == 2 else ("array",)
        case Factor():
            return ("ordered", "factor") if x.ordered else ("factor",)
        case Vector():
            if isinstance(x.kind, Time | Duration):
                return ("POSIXct", "POSIXt") if x.kind == "date" else ("difftime",)
            return ({"double": "numeric", "date": "Date"}.get(x.kind, x.kind),)
        case Frame():
            return ("data.frame",)
        case ListMatrix():
            return ("matrix", "array")
        case RList():
            return ("list",)
        case None:
            return ("NULL",)
        case Warning():
            return ("simpleWarning", "warning", "condition")
        case Exception():
            return ("simpleError", "error", "condition")
    return ("function" if callable(x) else type(x).__name__,)
