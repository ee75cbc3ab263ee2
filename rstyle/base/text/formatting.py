"""Values as text in a common format."""

import re
import sys
from collections.abc import Iterable
from typing import Any

import pandas as pd

from rstyle.base.arguments import (
    by_column,
    count,
    doubles,
    like_inputs,
    shaped_like,
    text_vector,
)
from rstyle.base.dates.as_date import is_date
from rstyle.base.dates.strftime import strftime
from rstyle.base.text.paste import as_strings
from rstyle.base.vectors.conversion import as_r_for_text
from rstyle.errors import match_arg
from rstyle.format.cells import format_cells, with_units
from rstyle.format.numbers import format_numbers
from rstyle.format.p_values import format_p_values
from rstyle.format.settings import settings
from rstyle.format.text import pad_all
from rstyle.objects import Frame, RList, Vector, as_r, as_vector
from rstyle.typing import LikeInput, MatrixLike, NumberLike, VectorLike

_NUMBER = re.compile(r"(\s*[-+]?)(\d+)(?:\.(\d*))?(.*)")


def format_(
    x: object,
    trim: bool | str = False,
    digits: NumberLike | None = None,
    nsmall: NumberLike = 0,
    justify: str | None = None,
    width: NumberLike | None = None,
    na_encode: bool = True,
    scientific: bool | int | None = None,
    big_mark: str = "",
    *,
    small_mark: str = "",
    decimal_mark: str = ".",
    drop0trailing: bool = False,
    format: str | None = None,
    tz: str | None = None,
    usetz: bool = False,
) -> Vector | LikeInput:
    """The cells as text of one width, as they would print. Dates take `strftime`'s arguments.

    >>> format_(c(1, 1234.5), nsmall=2, big_mark=",")
    [1] "    1.00" "1,234.50"
    """
    value = as_r(x) if nsmall or scientific is True else as_r_for_text(x)
    if is_date(value) and isinstance(value, Vector):
        pattern = format or (trim if isinstance(trim, str) else "")
        return strftime(value, pattern, tz, usetz, digits=digits or 0)
    justify = justify or ("none" if isinstance(value, Frame) else "left")
    justify = match_arg(justify, ["left", "right", "centre", "none"], "justify")
    least = 0 if width is None else count(width, "width")

    def formatted(cells: Any, trim: bool = bool(trim)) -> Vector:
        vector = as_vector(as_r_for_text(cells))
        if vector.kind == "date":
            return strftime(vector)
        if vector.kind == "character":
            return _justified(vector, justify, least, na_encode)
        texts = _in_one_notation(vector, digits, nsmall, scientific)
        common = 0 if trim else max(map(len, texts), default=0)
        bare = map(str.strip, texts)
        marked = with_marks(bare, big_mark, decimal_mark, drop0trailing, small_mark)
        if trim or drop0trailing:
            return text_vector(text.rjust(least) for text in marked)
        return text_vector(with_units(pad_all(marked, "right", max(least, common)), vector.kind))

    if isinstance(value, Frame):
        # As in R, row numbers become true names, which a matrix made of the result keeps.
        return by_column(value, formatted).set_axis(pd.Index(value.index.to_numpy()))
    if isinstance(value, RList):
        joined = (", ".join(as_strings(formatted(element, trim=True))) for element in value)
        return text_vector(joined, value.element_names)
    return like_inputs(shaped_like(value, formatted(value).values, "character"), x)


def prettyNum(
    x: MatrixLike, big_mark: str = "", *, decimal_mark: str = ".", **options: Any
) -> Vector | LikeInput:
    """Each number formatted on its own, with marks. The options are those of `format_`.

    >>> prettyNum(c(1234567, 12), big_mark=",")
    [1] "1,234,567" "12"
    """
    cells = as_vector(as_r_for_text(x))
    texts = [as_strings(format_(cell, **options))[0] for cell in cells]
    marked = with_marks(texts, big_mark, decimal_mark)
    if cells.kind == "character" and marked != texts:
        marked = pad_all(marked, "right")
    return like_inputs(shaped_like(as_r(x), text_vector(marked).values, "character"), x)


def format_pval(
    pv: VectorLike,
    digits: NumberLike | None = None,
    eps: float = sys.float_info.epsilon,
    na_form: str = "NA",
) -> Vector | LikeInput:
    """P-values as text, with those below `eps` as a bound.

    >>> format_pval(c(0.25, 1e-30), digits=2)
    [1] "0.25"   "<2e-16"
    """
    shown = max(1, settings.digits - 2) if digits is None else count(digits, "digits")
    return like_inputs(text_vector(format_p_values(doubles(pv, "pv"), shown, eps, na_form)), pv)


def with_marks(
    texts: Iterable[str],
    big_mark: str,
    decimal_mark: str,
    drop0trailing: bool = False,
    small_mark: str = "",
) -> list[str]:
    """Written numbers with their thousands marked, and perhaps without trailing zeros.

    >>> with_marks(["-1234.50"], ".", ",", drop0trailing=True)
    ['-1.234,5']
    """

    def marked(text: str) -> str:
        if not (match := _NUMBER.fullmatch(text)):
            return text
        sign, whole, decimals, rest = match.groups()
        if drop0trailing:
            decimals, rest = (decimals or "").rstrip("0") or None, rest.removesuffix("e+00")
        groups = [whole[max(end - 3, 0) : end] for end in range(len(whole), 0, -3)]
        fraction = (
            ""
            if decimals is None
            else decimal_mark + small_mark.join(re.findall(r"\d{1,5}", decimals))
        )
        return sign + big_mark.join(groups[::-1]) + fraction + rest

    is_plain = decimal_mark == "." and not (big_mark or small_mark or drop0trailing)
    return list(texts if is_plain else map(marked, texts))


def _in_one_notation(
    x: Vector, digits: object, nsmall: object, scientific: bool | int | None
) -> list[str]:
    if x.kind != "double":
        return format_cells(x.values, x.kind)
    scipen = (-100 if scientific else 310) if isinstance(scientific, bool) else scientific
    shown = None if digits is None else count(digits, "digits")
    return format_numbers(x.values, shown, min(count(nsmall, "nsmall"), 20), scipen=scipen)


def _justified(x: Vector, justify: Any, width: int, na_encode: bool) -> Vector:
    texts = as_strings(x)
    padded = texts if justify == "none" else pad_all(texts, justify, width)
    return text_vector(None if na and not na_encode else text for text, na in zip(padded, x.isna()))
