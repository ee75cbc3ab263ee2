"""Writing to the console."""

import contextlib
import inspect
import io
import itertools
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

import numpy as np

from rstyle.base.arguments import as_indexable, as_r_view, count, string, text_vector, wrong_type
from rstyle.base.atomic_write import write_text
from rstyle.base.text.options import options as set_options
from rstyle.base.text.paste import as_strings
from rstyle.base.vectors.classes import inherits, is_character
from rstyle.base.vectors.conversion import as_r_for_text
from rstyle.base.vectors.shape import length
from rstyle.dispatch import UnknownArgument
from rstyle.errors import RError, did_you_mean, warn
from rstyle.format.numbers import format_number
from rstyle.format.settings import settings
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_r, as_vector, report
from rstyle.objects.storage import coerce
from rstyle.typing import FileLike, MatrixLike, NumberLike, TextLike, VectorLike

_OF_SOME_PRINTOUTS = {
    "justify",
    "max",
    "na_print",
    "print_gap",
    "quote",
    "right",
    "row_names",
    "sep",
}


def print_(x: object, digits: NumberLike | None = None, **options: object) -> None:
    """Print anything as R does. The options are those of R's method, such as `quote`.

    >>> print_(2 / 3, digits=3)
    [1] 0.667
    """
    shown = None if digits is None else count(digits, "digits")
    is_consoles = "width" in options and _is_data(x) and not inherits(x, "tbl_df")
    with _at_width(options.pop("width") if is_consoles else None):
        text = report(x, shown, **(options and _usable(x, options)))
    _write(text and text + "\n")


def _is_data(x: object) -> bool:
    return isinstance(as_r_view(x), Vector | Factor | Matrix | Frame | RList)


@contextlib.contextmanager
def _at_width(width: object) -> Iterator[None]:
    old = None if width is None else set_options(width=width)
    try:
        yield
    finally:
        if old is not None:
            set_options(old)


def _usable(x: object, options: dict[str, object]) -> dict[str, object]:
    """The options that this value's printout has. One that suits only other values is a warning."""
    method = report.dispatch(type(as_r_view(x) if _is_data(x) else x))
    parameters = inspect.signature(method).parameters
    if any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        return options
    for name in options.keys() - parameters.keys():
        if name not in _OF_SOME_PRINTOUTS:
            raise UnknownArgument(
                f"print_() has no argument {name!r} here{did_you_mean(name, parameters)}"
            )
        warn(f"{name!r} has no effect on how this value prints")
    return {name: value for name, value in options.items() if name in parameters}


def readline(prompt: TextLike = "") -> str:
    """A line that the user types. In a script that nobody is typing to it is "", as in R.

    >>> answer = readline("Go on? ")  # doctest: +SKIP
    """
    text = string(prompt, "prompt")
    if sys.stdin.isatty() or "ipykernel" in sys.modules:
        return input(text).strip()
    _write(text + "\n")
    return ""


def show(object: object) -> None:
    """`print_`, under the name that R's S4 system has for it.

    >>> show(1)
    [1] 1
    """
    print_(object)


def cat(
    *values: object,
    file: FileLike | TextIO = "",
    sep: VectorLike = " ",
    fill: bool | int = False,
    labels: VectorLike | None = None,
    append: bool = False,
) -> None:
    r"""Write the cells of the values, separated by `sep`, without quotes or positions.

    >>> cat("accuracy:", 0.81652661, "\n")
    accuracy: 0.8165266
    """
    separators = as_strings(sep) or [""]
    words = [word for value in values if value is not None for word in _words(value) or [""]]
    if fill is not False:
        width = settings.width if fill is True else count(fill, "fill") or settings.width
        text = _filled(words, separators[0], width, [f"{label} " for label in as_strings(labels)])
    else:
        between = itertools.chain([""], itertools.cycle(separators))
        text = "".join(gap + word for gap, word in zip(between, words))
        text += "\n" * any("\n" in separator for separator in separators)
    _write(text, file, append)


def writeLines(text: VectorLike, con: FileLike | TextIO = "", sep: str = "\n") -> None:
    """Write each string on a line of its own, to the console or a file.

    >>> writeLines(c("a", "b"))
    a
    b
    """
    if as_vector(text, "text").kind != "character" and length(text):
        raise wrong_type(text, "text", "text (convert with as_character)")
    _write("".join(line + sep for line in as_strings(text)), con)


def write(
    x: MatrixLike,
    file: FileLike | TextIO = "data",
    ncolumns: NumberLike | None = None,
    append: bool = False,
    sep: str = " ",
) -> None:
    """Write the cells, five numbers or one string to a line. The file "" is the console.

    >>> write(seq(1, 4), "", ncolumns=3)
    1 2 3
    4
    """
    words, usual = _words(x), 1 if is_character(x) else 5
    width = usual if ncolumns is None else count(ncolumns, "ncolumns", least=1)
    lines = (sep.join(words[start : start + width]) for start in range(0, len(words), width))
    _write("\n".join(lines) + "\n", file, append)


class Unquoted(Vector):
    """The result of `noquote`."""

    r_class = "noquote"

    def at(self, positions: np.ndarray) -> "Unquoted":
        """Some of the cells, unquoted still."""
        chosen = super().at(positions)
        return Unquoted(chosen.values, chosen.kind, chosen.names)


class RightAligned(Unquoted):
    """The result of `noquote` with `right`."""


class RightAlignedCells(Matrix):
    """The same, for a matrix."""


def noquote(obj: object, right: bool = False) -> Any:
    """Text that prints without quotes, and perhaps aligned to the `right`.

    >>> noquote(c("a", "b"))
    [1] a b
    """
    value = as_r(obj)
    if isinstance(value, Matrix) and value.kind == "character":
        family = RightAlignedCells if right else Table
        return family(value.values, value.kind, value.dimnames, value.titles)
    if not isinstance(value, Vector):
        return value
    return (RightAligned if right else Unquoted)(value.values, value.kind, value.names)


@report.register
def _unquoted(x: Unquoted, digits: int | None = None, **options: object) -> str:
    usual = {"quote": False, "right": isinstance(x, RightAligned)}
    return report(x.with_names(x.names), digits, **usual | options)


@report.register
def _right_aligned(x: RightAlignedCells, digits: int | None = None, **options: object) -> str:
    plain = Matrix(x.values, x.kind, x.dimnames, x.titles)
    return report(plain, digits, **{"quote": False, "right": True} | options)


def _words(x: object) -> list[str]:
    if type(x) is str:
        return [x]
    cells = as_indexable(as_r_for_text(x))
    if isinstance(cells, RList):
        if any(length(element) != 1 for element in cells):
            raise RError("cat cannot write a list or a frame; use print_, or unlist it first")
        return [word for element in cells for word in _words(element)]
    if isinstance(cells, Factor):
        return as_strings(cells.numbers())
    if cells.kind in ("double", "date"):
        return list(map(format_number, coerce(cells.values, cells.kind, "double").tolist()))
    return as_strings(cells)


def _filled(words: list[str], separator: str, width: int, labels: list[str]) -> str:
    openings = itertools.cycle(labels or [""])
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + 2 * len(separator) + len(word) <= width:
            lines[-1] += separator + word
        else:
            lines.append(next(openings) + word)
    return "\n".join(lines) + "\n"


def _write(text: str, file: FileLike | TextIO = "", append: bool = False) -> None:
    if hasattr(file, "write"):
        file.write(text)
    elif file:
        write_text(text, file, append)
    else:
        sys.stdout.write(text)


def capture_output(expr: Callable[[], Any], *others: Callable[[], Any]) -> Vector:
    """The lines that each function prints, and then those of the value that it returns.

    >>> capture_output(lambda: seq(1, 3))
    [1] "[1] 1 2 3"
    """
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for step in (expr, *others):
            if (value := step() if callable(step) else step) is not None:
                print_(value)
    return text_vector(printed.getvalue().splitlines())
