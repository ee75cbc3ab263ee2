"""Hmisc's `describe`: counts, quantiles and frequencies of each variable."""

import textwrap

import numpy as np

from rstyle.base import as_character, quantile, signif
from rstyle.base.arguments import count, doubles, has_columns, string, text_vector
from rstyle.base.text.paste import as_strings
from rstyle.base.vectors.classes import class_, is_numeric
from rstyle.errors import RError
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import settings
from rstyle.format.text import pad_all, widest
from rstyle.frames import as_data_frame
from rstyle.objects import RList, Vector, as_factor, as_r, report
from rstyle.syntax.caller import call_site
from rstyle.topics import declare_topic
from rstyle.typing import DataLike, MatrixLike, NumberLike

__all__ = ["describe"]

declare_topic(__name__, "Extras: other packages", packages=["Hmisc"])

_SHARES = (0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95)
_LEAST_FOR_QUANTILES, _MOST_TO_TABULATE, _WIDEST_TABLE, _EXTREMES = 10, 20, 200, 5


class VariableDescription(RList):
    """The title `descript`, the statistics as text in `counts`, and the distinct `values`."""

    r_class = "describe"


class FrameDescription(RList):
    """A description of each column that has any values."""

    r_class = "describe"
    _heading: str
    _empty: list[str]


def describe(
    x: DataLike | MatrixLike, descript: str | None = None, *, digits: NumberLike = 4
) -> VariableDescription | FrameDescription:
    """Hmisc's summary of a vector, or of each column, under the title `descript`.

    `Info` is 1 without ties, `pMedian` is the pseudomedian, and `Gmd` is Gini's mean difference.

    >>> from rstyle.extras.hmisc import describe
    >>> describe(c(0, 1, 1, NA), "passed")
    passed
           n  missing distinct     Info      Sum     Mean
           3        1        2     0.75        2   0.6667
    <BLANKLINE>
    """
    source = call_site(describe).label("x", x) or "x"
    title = source if descript is None else string(descript, "descript")
    digits = count(digits, "digits", least=1)
    if not has_columns(x):
        if (found := _described(as_r(x), title, digits)) is None:
            raise RError("'x' has no values to describe")
        return found
    frame = as_data_frame(x)
    columns = {name: _described(cells, name, digits) for name, cells in frame.vectors()}
    whole = FrameDescription({name: each for name, each in columns.items() if each is not None})
    whole._heading = f"{title} \n\n {len(columns)}  Variables      {len(frame)}  Observations"
    whole._empty = [name for name, each in columns.items() if each is None]
    return whole


def _described(cells: Vector, title: str, digits: int) -> VariableDescription | None:
    if {"Date", "POSIXct", "difftime"}.intersection(as_strings(class_(cells))):
        raise RError(f"describe() takes no dates or times: leave out {title}, or use summary")
    if has_numbers := is_numeric(cells):
        known = np.sort(doubles(cells)[~np.isnan(doubles(cells))])
        distinct, sizes = np.unique(known, return_counts=True)
        values = Vector(distinct)
    else:
        groups = as_factor(cells)
        sizes = np.bincount(groups.codes[groups.codes >= 0], minlength=len(groups.levels))
        is_text = getattr(cells, "kind", None) == "character" and groups is not cells
        kept = [j for j in np.flatnonzero(sizes) if not is_text or groups.levels[j].strip()]
        values, sizes = text_vector(groups.levels[j] for j in kept), sizes[kept]
    if not (n := sizes.sum()):
        return None
    figures = {"n": str(n), "missing": str(len(cells) - n), "distinct": str(len(sizes))}
    if has_numbers:
        figures |= _statistics(known, sizes, digits)
    elif len(sizes) == 1:
        figures["value"] = values[0]
    counts = text_vector(figures.values()).with_names(list(figures))
    table = RList({"value": values, "frequency": Vector(sizes)})
    return VariableDescription({"descript": title, "counts": counts, "values": table})


@np.errstate(invalid="ignore")
def _statistics(ordered: np.ndarray, sizes: np.ndarray, digits: int) -> dict[str, str]:
    n = len(ordered)
    information = (1 - ((sizes / n) ** 3).sum()) / (1 - n**-2.0) if n > 1 else 0
    numbers = {"Info": round_decimals(information, 3)}
    if len(sizes) == 2 and (ordered[0], ordered[-1]) == (0, 1):
        numbers["Sum"] = ordered.sum()
    numbers["Mean"] = ordered.mean()
    if len(sizes) > 2:
        numbers["pMedian"] = _pseudomedian(ordered)
        numbers["Gmd"] = 2 * (2 * np.arange(n) + 1 - n) @ ordered / (n * (n - 1))
    texts = {name: format_number(float(value), digits) for name, value in numbers.items()}
    if len(sizes) >= _LEAST_FOR_QUANTILES:
        quantiles = format_numbers(doubles(quantile(ordered, _SHARES)), digits)
        texts |= {f"{share:.2f}"[1:]: text for share, text in zip(_SHARES, quantiles)}
    return texts


def _pseudomedian(ordered: np.ndarray) -> float:
    """The median of the pairs' midpoints, found by bisection since they are too many to list."""
    n, halves = len(ordered), ordered / 2

    def midpoint(rank: int) -> float:
        low, high = ordered[0] - 1, ordered[-1]
        for _ in range(64):
            middle = (low + high) / 2
            ends = np.searchsorted(halves, middle - halves, "right")
            is_enough = np.maximum(ends - np.arange(n), 0).sum() >= rank
            low, high = (low, middle) if is_enough else (middle, high)
        ends = np.searchsorted(halves, high - halves, "right")
        return float((halves + halves[ends - 1])[ends > 0].max())

    pairs = n * (n + 1) // 2
    return (midpoint((pairs + 1) // 2) + midpoint(pairs // 2 + 1)) / 2


@report.register
def _report(x: VariableDescription, digits: int | None = None) -> str:
    values, sizes = x["values"]["value"], x["values"]["frequency"].values
    lines = [f"{x['descript']} ", report(x["counts"], quote=False)]
    labels = list(values) if values.kind == "character" else format_numbers(values.values)
    if "Sum" in x["counts"].names:
        lines += [""]
    elif len(sizes) <= _MOST_TO_TABULATE and len(sizes) * widest(labels) <= _WIDEST_TABLE:
        lines += _frequency_lines(values, labels, sizes)
    elif len(sizes) >= _EXTREMES:
        lines += ["", _extremes(values)]
    return "\n".join(lines)


def _frequency_lines(values: Vector, labels: list[str], sizes: np.ndarray) -> list[str]:
    """A table if it fits in two blocks, and otherwise a paragraph."""
    shares = format_numbers(round_decimals(sizes / sizes.sum(), 3))
    cells = pad_all([*labels, *map(str, sizes), *shares], "right")
    columns = [cells[j :: len(sizes)] for j in range(len(sizes))]
    table = matrix_lines(columns, ["Value", "Frequency", "Proportion"], [""] * len(sizes))
    if len(table) <= 8:
        return table
    parts = zip(as_strings(values), sizes, shares)
    text = ", ".join(f"{value} ({size}, {share})" for value, size, share in parts)
    return [
        "",
        *textwrap.wrap(text, settings.width - 1, break_long_words=False, break_on_hyphens=False),
    ]


def _extremes(values: Vector) -> str:
    ends = values.at(np.r_[:_EXTREMES, len(values) - _EXTREMES : len(values)])
    if ends.kind == "character":
        texts = pad_all(ends)
    elif (ends.values == np.floor(ends.values)).all():
        texts = pad_all(format_numbers(ends.values), "right")
    else:
        texts = pad_all(as_character(signif(ends, 6)))
    low, high = " ".join(texts[:_EXTREMES]), " ".join(texts[_EXTREMES:])
    between = ", " if len(low + high) + 4 <= settings.width else "\n"
    return f"lowest : {low}{between}highest: {high}"


@report.register
def _report_frame(x: FrameDescription, digits: int | None = None) -> str:
    rule = "-" * settings.width
    lines = [x._heading, rule, *(f"{report(each)}\n{rule}" for _, each in x.items())]
    if x._empty:
        names = report(text_vector(x._empty), quote=False)
        lines += ["", "Variables with all observations missing:", "", names]
    return "\n".join(lines)
