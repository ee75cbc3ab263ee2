"""What a port calls where Python's own operator would not mean what R's does."""

import copy
import dataclasses
import inspect
import math
import operator
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rstyle.base import as_list, as_logical, c, getOption, ifelse, is_numeric, paste, print_, round_
from rstyle.base.arguments import string
from rstyle.base.classes import structure
from rstyle.base.functions.try_catch import R_ERRORS, warnings_ignored, warnings_raised
from rstyle.base.vectors.ifelse import switch_choice
from rstyle.datasets.catalogue import entries
from rstyle.datasets.loading import data
from rstyle.errors import RError, warn
from rstyle.formulas.data import DataColumns
from rstyle.formulas.library import library
from rstyle.formulas.scope import ATTACHED
from rstyle.graphics import plot_new
from rstyle.graphics.page.settings import INLINE
from rstyle.objects import NA, Factor, Frame, Matrix, RList, Vector, as_r, r
from rstyle.objects.labels import NoSuchName
from rstyle.objects.protocol import detached
from rstyle.results import Result
from rstyle.syntax.caller import python_spellings
from rstyle.syntax.names import python_name
from rstyle.syntax.respell import R_NAMES

__all__ = [
    "R_ERRORS",
    "and_",
    "assign_variable",
    "attached",
    "attempt",
    "autoprint",
    "component",
    "copy_of",
    "divide",
    "elements",
    "get_variable",
    "lazy_ifelse",
    "matching",
    "modulo",
    "not_",
    "or_",
    "printed",
    "quotient",
    "raise_to",
    "show_prose",
    "skip_plot",
    "surviving_errors",
    "switch_key",
    "warnings_ignored",
    "warnings_raised",
    "with_component",
]

_NUMBERS = (int, float)


def _as_in_r(operation: Callable[..., Any], *operands: Any) -> Any:
    """Apply an operator by R's rules. Python's scalars give a Python scalar back."""
    result = operation(*(c() if operand is None else as_r(operand) for operand in operands))
    is_plain = all(isinstance(operand, _NUMBERS) for operand in operands)
    # An infinity stays R's, so that `Inf - Inf` is NaN rather than NA.
    return result.item() if is_plain and not math.isinf(result.item()) else result


def _is_ordinary(a: Any, b: Any) -> bool:
    """Whether Python divides these as R does, and far faster."""
    are_finite = all(isinstance(x, _NUMBERS) and math.isfinite(x) for x in (a, b))
    return are_finite and b != 0


def divide(a: Any, b: Any) -> Any:
    """R's `a / b`, which is infinite or NaN where `b` is zero.

    >>> divide(1, 4), divide(-1, 0)
    (0.25, [1] -Inf)
    """
    return a / b if _is_ordinary(a, b) else _as_in_r(operator.truediv, a, b)


def modulo(a: Any, b: Any) -> Any:
    """R's `a %% b`, which is NaN where `b` is zero."""
    return a % b if _is_ordinary(a, b) else _as_in_r(operator.mod, a, b)


def quotient(a: Any, b: Any) -> Any:
    """R's `a %/% b`, which is infinite or NaN where `b` is zero."""
    return _as_in_r(operator.floordiv, a, b)


def raise_to(a: Any, b: Any) -> Any:
    """R's `a^b`, which is never complex and never overflows.

    >>> c(raise_to(2, 1024), raise_to(-8, 1 / 3))
    [1] Inf NaN
    """
    return _as_in_r(operator.pow, a, b)


def not_(x: Any) -> Any:
    """R's `!x`, for a vector or a scalar. To Python, `~True` is -2.

    >>> not_(True), not_(c(0, 2))
    (False, [1]  TRUE FALSE)
    """
    return _as_in_r(operator.invert, x)


def or_(a: Any, b: Callable[[], Any]) -> Any:
    """R's `a || b`, in which `b` may settle what an NA leaves open.

    >>> or_(NA, lambda: True), or_(NA, lambda: False)
    (True, NA)
    """
    return True if (first := _truth(a)) is True else first | _truth(b())


def and_(a: Any, b: Callable[[], Any]) -> Any:
    """R's `a && b`.

    >>> and_(NA, lambda: False), and_(True, lambda: NA)
    (False, NA)
    """
    return False if (first := _truth(a)) is False else first & _truth(b())


def _truth(x: Any) -> Any:
    if type(x) is bool:
        return x
    truths = as_logical(c(x))
    if len(truths) != 1:
        raise RError(f"each side of && and || must be one value, not {len(truths)}")
    return truths.item()


def switch_key(x: Any, *names: str) -> Any:
    """The alternative that R's `switch` takes: its name if they have `names`, or else its number.

    >>> switch_key("b", "a", "b"), switch_key(2, "a", "b"), switch_key(2.5)
    ('b', 'b', 2)
    """
    choice = switch_choice(x)
    if isinstance(choice, str) == bool(names):
        return choice
    if isinstance(choice, str):
        raise RError(f"switch() is given the text {choice!r}, but its alternatives have no names")
    if 1 <= choice <= len(names):
        return names[choice - 1]
    if "" in names:  # The port would take the default, which R keeps for text.
        raise RError(f"switch() has no alternative number {choice}")
    return None


def copy_of(x: Any) -> Any:
    """`x` as an R value of its own, which can change without changing anything else."""
    value = c() if x is None else as_r(x)
    return (
        value.copy()
        if isinstance(value, Vector | Factor | Matrix | Frame | RList)
        else copy.copy(value)
    )


def elements(x: Any) -> Iterable[Any]:
    """What R's `for` runs over: a frame's columns, a list's elements, or a scalar once."""
    value = as_r(x)
    return () if x is None else as_list(value) if isinstance(value, Frame | Result) else value


def component(x: Any, key: Any) -> Any:
    """R's `x[[key]]`, which is NULL where a list or a frame has no such name."""
    try:
        return r(x).item[key]
    except NoSuchName:
        return None


def with_component(fit: Any, name: str, value: Any) -> Any:
    """A copy of a fit, a list or a frame, after R's `fit$name <- value`."""
    if not isinstance(fit, Result):
        changed = RList() if fit is None else copy_of(fit)
        changed.r.item[name] = value
        return changed
    field = name.replace(".", "_")
    if field not in (each.name for each in dataclasses.fields(fit)):  # type: ignore[arg-type]
        raise RError(f"{name!r} cannot be replaced: this result computes it from its other parts")
    return dataclasses.replace(fit, **{field: value})  # type: ignore[type-var]


def attached(name: str) -> Any:
    """What R finds for a name that is no variable: an attached frame's column, or its own value."""
    for _, frame in ATTACHED:
        if name in (columns := DataColumns(frame)):
            return copy_of(columns[name])
    if name in entries():
        return data(name)
    if python_name(name) in library():
        return library()[python_name(name)]
    raise NameError(f"object {name!r} not found")


def assign_variable(name: object, value: object, script: dict[str, Any]) -> None:
    """R's `assign`, among a script's global variables."""
    name = string(name, "x")
    spelling = python_spellings(name, script)[-1]
    script[spelling] = detached(value)
    script.setdefault(R_NAMES, {})[spelling] = name


def get_variable(name: object, script: dict[str, object]) -> Any:
    """R's `get`, from a script's global variables outwards."""
    name = string(name, "x")
    own = (script[each] for each in python_spellings(name, script) if each in script)
    found = [value for value in own if value is not library().get(python_name(name), script)]
    return detached(found[0]) if found else attached(name)


def lazy_ifelse(test: Any, yes: Callable[[], Any], no: Callable[[], Any]) -> Any:
    """R's `ifelse`, which evaluates a side only if some element needs it."""
    truths = as_logical(c(test)).values
    return ifelse(test, yes() if (truths == 1).any() else NA, no() if (truths == 0).any() else NA)


@contextmanager
def surviving_errors(silent: bool = False) -> Iterator[None]:
    """R's `try`: an error is reported, and the script goes on."""
    try:
        yield
    except R_ERRORS as error:
        _report_error(error, silent)


def attempt(code: Callable[[], object], silent: bool = False) -> Any:
    """R's `try`, where its value is wanted: an error gives its message, of class "try-error".

    >>> inherits(attempt(lambda: log("a"), silent=True), "try-error")
    True
    """
    try:
        return code()
    except R_ERRORS as error:
        _report_error(error, silent)
        return structure(f"Error: {error}\n", class_="try-error")


def _report_error(error: Exception, silent: bool) -> None:
    if not silent and getOption("show.error.messages"):
        print(f"Error: {error}", file=sys.stderr)


def matching(generic: Any) -> Callable[..., Any]:
    """A generic whose arguments match as in R: by name, then by abbreviation, then by position.

    >>> fit = lm("dist ~ speed", data("cars"))
    >>> matching(predict)(fit, data_frame(speed=10), se=True).df
    48
    """

    def call(first: object, /, *args: object, **kwargs: object) -> Any:
        _, *parameters = inspect.signature(generic.dispatch(type(first))).parameters.values()
        names = [p.name for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        named = {
            _in_full(key, set(names) - kwargs.keys()) if key not in names else key: value
            for key, value in kwargs.items()
        }
        unnamed, leading = list(args), []
        for parameter in parameters:
            if unnamed and parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                is_named = parameter.name in named
                leading.append(named.pop(parameter.name) if is_named else unnamed.pop(0))
        return generic(first, *leading, *unnamed, **named)

    return call


def _in_full(abbreviation: str, names: Iterable[str]) -> str:
    longer = [name for name in names if name.startswith(abbreviation)]
    return longer[0] if len(longer) == 1 and abbreviation not in INLINE else abbreviation


def skip_plot(reason: str, add: bool = False) -> None:
    """Warn of a plot that was not ported. Its panel stays blank, for what the script adds to it."""
    warn(reason)
    if not add:
        plot_new()


def printed(x: Any, *args: Any, **kwargs: Any) -> Any:
    """R's `print`, which also gives `x` back."""
    print_(x, *args, **kwargs)
    return x


def autoprint(x: object, printer: Callable[[object], object] = print_) -> None:
    """Print what a function returned, unless it returned nothing."""
    if x is not None:
        printer(x)


def show_prose(*parts: object) -> None:
    """Show a paragraph of Markdown in a notebook, with its values written as knitr writes them."""
    from IPython.display import Markdown, display

    rounded = (round_(x, getOption("digits")) if is_numeric(x) else x for x in parts)
    display(Markdown("".join(paste(x, collapse=", ") for x in rounded)))
