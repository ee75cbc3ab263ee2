"""C-style formats: `sprintf` and `formatC`."""

import functools
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rstyle.base.arguments import (
    as_indexable,
    count,
    like_inputs,
    number,
    shaped_like,
    text_vector,
)
from rstyle.base.text.formatting import with_marks
from rstyle.base.text.paste import as_strings
from rstyle.base.vectors.conversion import as_r_for_text
from rstyle.errors import RError, match_arg, warn
from rstyle.format.numbers import format_number
from rstyle.objects import Factor, Vector, as_r, as_vector
from rstyle.objects.storage import text_array
from rstyle.typing import LikeInput, MatrixLike, NumberLike, VectorLike

_STAR = r"\*(?:\d+\$)?"
_CONVERSION = re.compile(
    rf"%(?:(\d+)\$)?([-+ #0]*)(\d+|{_STAR})?(?:\.({_STAR}|\d*))?(.?)", re.DOTALL
)
_WIDEST = 8192


@dataclass(frozen=True, eq=False)
class _Field:
    """One conversion, such as %-6.2f."""

    flags: str
    width: int
    precision: int | None
    letter: str

    def __post_init__(self) -> None:
        if max(abs(self.width), self.precision or 0) > _WIDEST:
            raise RError(f"a field's width and precision may be at most {_WIDEST}")

    def padded(self, text: str, size: int | None = None) -> str:
        blanks = " " * (abs(self.width) - (len(text) if size is None else size))
        return text + blanks if "-" in self.flags or self.width < 0 else blanks + text

    def of_text(self, text: str) -> str:
        # R's sprintf, like C's, measures a field in bytes.
        kept = text[: self.precision]
        return self.padded(kept, len(kept.encode()))

    @functools.cached_property
    def _template(self) -> str:
        precision = "" if self.precision is None else f".{self.precision}"
        flags = self.flags + "-" * (self.width < 0)
        return f"%{flags}{abs(self.width) or ''}{precision}{self.letter}"

    def of_numbers(self, cells: list[Any]) -> list[str]:
        """`of_number` of each, at the speed of Python's own formatting if none is special."""
        is_plain = self.letter in "feEgG" and set(map(type, cells)) <= {float, int}
        if is_plain and math.isfinite(sum(cells)):
            return ((self._template + "\n") * len(cells) % tuple(cells)).splitlines()
        return list(map(self.of_number, cells))

    def of_number(self, x: Any) -> str:
        if isinstance(x, str):
            raise RError(f"%{self.letter} needs a number; use %s for text")
        if not math.isfinite(x):
            text = format_number(float(x))
            is_signed = "+" in self.flags and text == "Inf"
            sign = "+" if is_signed else " " * (" " in self.flags and text != "-Inf")
            return self.padded(sign + text)
        if self.letter in "dioxX":
            if x != int(x):
                raise RError(f"%{self.letter} needs a whole number, not {x}; use %f, %e or %g")
            x = int(x) % 2**32 if x < 0 and self.letter in "oxX" else int(x)
        return self._in_hexadecimal(float(x)) if self.letter in "aA" else self._template % x

    def _in_hexadecimal(self, x: float) -> str:
        if self.precision is not None or set(self.flags) - {"-"}:
            raise RError(f"%{self.letter} takes a width, but no precision and no flag but -")
        text = re.sub(r"\.?0*p", "p", x.hex())
        return self.padded(text.upper() if self.letter == "A" else text)


def sprintf(fmt: VectorLike, *values: object) -> Vector | LikeInput:
    """Fill a C-style format with the values, position by position.

    >>> sprintf("%s: %5.1f%%", c("a", "b"), c(2.25, 50))
    [1] "a:   2.2%" "b:  50.0%"
    """
    if as_vector(fmt, "fmt").kind != "character":
        raise RError("'fmt' must be text")
    templates, columns = as_strings(fmt), [_Column(value) for value in values]
    sizes = [len(templates), *(column.size for column in columns)]
    size = max(sizes) if all(sizes) else 0
    if any(size % length for length in sizes if size):
        raise RError(f"the arguments' lengths do not fit together: {sizes}")
    texts = np.empty(size, dtype=object)
    rows_of: dict[str, list[range]] = {}
    for i, template in enumerate(templates[:size]):
        rows_of.setdefault(template, []).append(range(i, size, len(templates)))
    for template, runs in rows_of.items():
        rows = runs[0] if len(runs) == 1 else list(itertools.chain(*runs))
        pieces = list(_pieces(template, columns, rows)) or [[""] * len(rows)]
        filled = text_array(pieces[0] if len(pieces) == 1 else list(map("".join, zip(*pieces))))
        texts[slice(None) if len(templates) == 1 else list(rows)] = filled
    if size and (unused := sum(not column.is_used for column in columns)):
        warn(f"{unused} of the arguments are not used by the format {templates[0]!r}")
    return like_inputs(Vector(texts, "character"), fmt, *values)


def formatC(
    x: MatrixLike,
    digits: NumberLike | None = None,
    width: NumberLike | None = None,
    format: str | None = None,
    flag: str = "",
    *,
    big_mark: str = "",
    small_mark: str = "",
    decimal_mark: str = ".",
    drop0trailing: bool = False,
) -> Vector | LikeInput:
    """Write each number on its own in a C format: "d", "f", "e", "g", or "fg" for fixed digits.

    >>> formatC(c(3.14159, 1234.5), format="f", digits=1, big_mark=",")
    [1] "3.1"     "1,234.5"
    """
    cells = as_vector(as_r_for_text(x))
    flag = flag.replace("'", "")  # It asks for the locale's thousands mark, and R's has none.
    if set(flag) - set("-+ #0"):
        raise RError(f"'flag' may hold only -, +, a blank, # and 0, not {flag!r}")
    letter = format or {"double": "g", "integer": "d", "logical": "d"}.get(cells.kind, "s")
    letter = match_arg(letter, ["d", "f", "e", "E", "g", "G", "fg", "s", "x", "X", "o"], "format")
    places = None if digits is None else count(digits, "digits")
    if width is None:
        width = 0 if places is None or drop0trailing else places + 1
    elif width == 0:
        width = places or 0
    field = _Field(flag, int(number(width, "width")), places, letter)
    if letter == "s" or cells.kind in ("character", "date"):
        texts = [field.padded(text) for text in as_strings(cells)]
    else:
        bare = [_formatted(field, value).strip() for value in cells]
        marked = with_marks(bare, big_mark, decimal_mark, drop0trailing, small_mark)
        texts = [field.padded(" " * (" " in flag and t[0] not in "+-") + t) for t in marked]
    return like_inputs(shaped_like(as_r(x), text_vector(texts).values, "character"), x)


def _formatted(field: _Field, x: float) -> str:
    if not math.isfinite(x):
        return format_number(float(x))
    if field.letter in "dxXo":
        return replace(field, precision=None).of_number(int(x))
    digits = 4 if field.precision is None else field.precision
    if field.letter != "fg":
        return replace(field, precision=digits).of_number(x + 0.0)
    rounded = f"{x:.{max(digits - 1, 0)}e}"
    exponent = int(rounded.partition("e")[2])
    if abs(x) < 10.0**exponent:
        x = float(rounded)
    text = replace(field, precision=max(digits - 1 - exponent, 0), letter="f").of_number(x + 0.0)
    return text if "#" in field.flags or "." not in text else text.strip().rstrip("0").rstrip(".")


class _Column:
    """One of sprintf's values, which a format may want as numbers or as text."""

    def __init__(self, value: Any) -> None:
        self._cells = as_indexable(as_r_for_text(value))
        self.size = len(self._cells)
        self.is_used = False

    def at(self, rows: Sequence[int], as_text: bool = False) -> list[Any]:
        self.is_used = True
        cells = self._cells
        listed = (
            as_strings(cells)
            if as_text
            else list(cells.numbers() if isinstance(cells, Factor) else cells)
        )
        if rows == range(self.size):
            return listed
        return [listed[row % self.size] for row in rows]


def _pieces(template: str, columns: list[_Column], rows: Sequence[int]) -> Iterator[list[str]]:
    """The texts, for these rows, of each stretch and each conversion of a template in turn."""
    upcoming, start = itertools.count(1), 0

    def column(position: str | None = None) -> _Column:
        index = int(position) if position else next(upcoming)
        if not 1 <= index <= len(columns):
            raise RError(f"too few arguments for the format {template!r}")
        return columns[index - 1]

    def sizes(written_size: str | None, default: int | None) -> list[Any]:
        if written_size and written_size[0] == "*":
            return [int(number(size, "*")) for size in column(written_size[1:-1]).at(rows)]
        return [default if written_size is None else int(written_size or 0)] * len(rows)

    for match in _CONVERSION.finditer(template):
        position, flags, width, precision, letter = match.groups()
        if stretch := template[start : match.start()] + "%" * (letter == "%"):
            yield [stretch] * len(rows)
        start = match.end()
        if letter == "%":
            continue
        if not letter or letter not in "dioxXfeEgGaAs":
            raise RError(f"unrecognised format {match[0]!r}; write %% for a percent sign")
        widths, precisions = sizes(width, 0), sizes(precision, None)
        cells = column(position).at(rows, as_text=letter == "s")
        write = _Field.of_text if letter == "s" else _Field.of_number
        if "*" in match[0]:
            yield [
                write(_Field(flags, w, p, letter), x) for w, p, x in zip(widths, precisions, cells)
            ]
        else:
            field = _Field(flags, widths[0], precisions[0], letter)
            yield list(map(field.of_text, cells)) if letter == "s" else field.of_numbers(cells)
    if template[start:]:
        yield [template[start:]] * len(rows)
