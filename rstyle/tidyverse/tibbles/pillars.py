"""One column of a tibble's printout, at any width that it is given."""

import math
import re
import sys
from dataclasses import dataclass
from typing import NamedTuple

from rstyle.base import abbreviate, class_, format_, getOption
from rstyle.format.nan import is_undefined
from rstyle.format.text import display_width, pad, widest
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r, as_vector
from rstyle.syntax.names import escape, quote_string
from rstyle.tidyverse.core.combining import missing, type_label
from rstyle.tidyverse.core.list_column import ListCells
from rstyle.tidyverse.core.tibble import Tibble
from rstyle.tidyverse.core.typing import Cells
from rstyle.tidyverse.resample import Resample

ELLIPSIS = "…"
_DIGITS = 3
_WIDEST_DECIMAL = 13
_LEAST_TEXT = 3
_LONGEST_CLASS = 8
_LEAST_TYPE = 5
_LEAST_TITLE = 22


@dataclass(frozen=True)
class Pillar:
    """A column's heading and cells. Text can be cut short, and numbers have a narrower form."""

    title: str
    type: str
    cells: list[str]
    narrow: list[str] | None
    """The cells in scientific notation, or None for text."""
    is_right: bool

    @classmethod
    def of(cls, title: str, cells: Cells) -> "Pillar":
        """The pillar for the rows that are shown."""
        label = type_label(cells)
        if label in ("int", "dbl"):
            decimal, scientific = _numbers(cells, False), _numbers(cells, True)
            full = scientific if widest(decimal) > _WIDEST_DECIMAL else decimal
            return cls(title, f"<{label}>", full, min(full, scientific, key=widest), True)
        if label in ("chr", "fct", "ord"):
            return cls(title, f"<{label}>", _texts(as_vector(cells).values.tolist()), None, False)
        if label == "list":
            texts = formatted(cells)
            kind = "<list>" if cells.element_names is None else "<named list>"
            return cls(title, kind, texts, [re.sub(r" \[.*\]", "", x) for x in texts], False)
        texts = formatted(cells)
        return cls(title, f"<{label}>", texts, texts, False)

    @property
    def width(self) -> int:
        """The width that shows everything."""
        return widest([self.title, self.type, *self.cells])

    @property
    def least_width(self) -> int:
        """The width below which the column is left out."""
        body = _LEAST_TEXT if self.narrow is None else widest(self.narrow)
        kind = _LEAST_TYPE if self.is_list else len(self.type)
        return max(min(display_width(self.title), _LEAST_TITLE), kind, body)

    @property
    def is_list(self) -> bool:
        return self.type.endswith("list>")

    def width_within(self, most: int) -> int:
        """A list's cells are whole or short, so it has no use for a width between."""
        if self.is_list and most < self.width:
            return min(most, widest([self.title, self.type, *(self.narrow or ())]))
        return min(most, self.width)

    def lines(self, width: int, mark: str = "") -> list[str]:
        """The heading and the cells. `mark` follows a title that is cut short."""
        cells = self.cells if self.narrow is None or widest(self.cells) <= width else self.narrow
        title = truncated(self.title.strip("`"), width - len(mark)) + mark if mark else self.title
        kind = self.type if len(self.type) <= width else self.type[: width - 1] + ">"
        texts = [title, kind, *(truncated(cell, width) for cell in cells)]
        return [pad(text, width, "right" if self.is_right else "left") for text in texts]


def option(name: str, default: float) -> float:
    """One of the options for printing tibbles, under any of the packages' names."""
    given = (getOption(f"{package}.{name}") for package in ("pillar", "tibble", "dplyr"))
    return next((float(value) for value in given if value is not None), default)


def truncated(text: str, width: int) -> str:
    """`text`, or as much of it as fits before an ellipsis."""
    if display_width(text) <= width:
        return text
    text = text[: width - 1]
    while text and display_width(text) >= width:
        text = text[:-1]
    return text + ELLIPSIS


def formatted(cells: Cells) -> list[str]:
    """The cells as R's `format` writes them, with NA spelled out."""
    if isinstance(cells, ListCells):
        return [f"<{_summary(cell)}>" for cell in cells]
    texts = [text or "NA" for text in as_vector(format_(cells)).values] if len(cells) else []
    return texts if type_label(cells) == "drtn" else [text.strip() for text in texts]


def _summary(cell: object) -> str:
    """A list's element by its type, and its size if it is data."""
    if isinstance(cell, Resample):
        return f"resample {cell.size}"
    value = as_r(cell)
    if isinstance(value, Frame):
        return f"{'tibble' if isinstance(value, Tibble) else 'df'} [{_size(*value.shape)}]"
    if isinstance(value, Matrix):
        return f"{type_label(value.flat())} [{_size(*value.shape)}]"
    if isinstance(value, RList):
        return f"{'named ' * (value.element_names is not None)}list [{_size(len(value))}]"
    if isinstance(value, Vector | Factor):
        return f"{type_label(value)} [{_size(len(value))}]"
    return "fn" if callable(value) else abbreviate(class_(value)[0], _LONGEST_CLASS, named=False)[0]


def _size(*lengths: int) -> str:
    return " × ".join(f"{length:,}" for length in lengths)


def _texts(texts: list[str | None]) -> list[str]:
    known = [text for text in texts if text is not None]
    is_unclear = any(not x or x != x.strip() or '"' in x or escape(x) != x for x in known)
    return ["<NA>" if x is None else quote_string(x) if is_unclear else x for x in texts]


class _Parts(NamedTuple):
    whole: str
    fraction: str = ""
    exponent: int | None = None


def _numbers(cells: Cells, is_scientific: bool) -> list[str]:
    """By default three significant digits, aligned at the point."""
    values, figures = cells.values.astype(float), int(option("sigfig", _DIGITS))
    parts = [
        _Parts("NaN" if is_nan else "NA") if is_na else _parts(value, figures, is_scientific)
        for value, is_na, is_nan in zip(values.tolist(), missing(cells), is_undefined(values))
    ]
    exponents = [part.exponent for part in parts if part.exponent is not None]
    digits, is_signed = widest(str(abs(e)) for e in exponents), any(e < 0 for e in exponents)

    def power(exponent: int | None) -> str:
        if exponent is None:
            return " " * (1 + is_signed + digits) * bool(exponents)
        return f"e{('-' if exponent < 0 else '+') * is_signed}{abs(exponent):{digits}}"

    left, right = widest(x.whole for x in parts), widest(x.fraction for x in parts)
    return [f"{x.whole:>{left}}{x.fraction:<{right}}{power(x.exponent)}" for x in parts]


def _parts(value: float, figures: int, is_scientific: bool) -> _Parts:
    sign, size, exponent = "-" * (value < 0), abs(value), None
    if size in (0, math.inf):
        return _Parts(sign + ("Inf" if size else "0"))
    if is_scientific:
        exponent = int(f"{size:.{figures - 1}e}".partition("e")[2])
        size = 10 ** (math.log10(size) - exponent)  # Its rounding shows in R too, as in 1.20e-11.
    places = figures - 1 - math.floor(math.log10(size))
    if places > sys.float_info.max_10_exp:
        return _Parts("0", "." + "0" * places)
    # Zeros at the end are dropped only if nothing but zeros follows them.
    while places > 0 and _is_whole(size * 10.0 ** (places - 1)):
        places -= 1
    places = max(places, 0)
    whole, _, fraction = f"{round(size * 10.0**places) / 10**places:.{places}f}".partition(".")
    return _Parts(sign + whole, f".{fraction}" * (places > 0 or not _is_whole(size)), exponent)


def _is_whole(size: float) -> bool:
    return abs(size - round(size)) <= 2 * sys.float_info.epsilon * 2.0 ** min(
        round(math.log2(size)), 1023
    )
