"""readr's types of column: how they are declared, guessed and parsed."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rstyle.base import as_character, as_integer, as_numeric
from rstyle.base.arguments import text_vector
from rstyle.errors import RError, warn
from rstyle.files.type_convert import TextColumn, number_pattern
from rstyle.format.kinds import Time
from rstyle.format.strptime import TIME_FORMATS, first_fit, parse_times
from rstyle.format.time_zones import zone_named
from rstyle.numerics.parallel import row_blocks
from rstyle.objects import Factor, RList, Vector, as_vector
from rstyle.objects.storage import LARGEST_EXACT, text_array
from rstyle.tidyverse.core.combining import missing
from rstyle.tidyverse.core.typing import Cells
from rstyle.typing import VectorLike

_TRUTH = {x: x[0] in "Tt" for x in ("T", "TRUE", "True", "true", "F", "FALSE", "False", "false")}
_DOUBLE = re.compile(r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|Inf|NaN)", re.ASCII)
_NUMBER = re.compile(r"-?(?:\d[\d,]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_INTEGER = re.compile(r"[-+]?\d{1,18}", re.ASCII)
_LEADING_ZERO = re.compile(r"0\d")
_COMPACT_TIMES = ("%Y%m%dT%H%M%S%z", "%Y%m%dT%H%M%S", "%Y%m%d")
_DATE = r"\d{4}[-/]\d\d[-/]\d\d"
_SHAPES = {
    "D": re.compile(_DATE),
    "T": re.compile(rf"{_DATE}(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:?\d\d)?)?"),
}
_BLOCK_ROWS = 2**12
_SWAPPED_MARKS = str.maketrans(",.", ".,")
_NAMES = {
    "character": "c", "integer": "i", "number": "n", "double": "d", "logical": "l", "factor": "f",
    "date": "D", "datetime": "T", "guess": "?", "skip": "_", "-": "_",
}  # fmt: skip


@dataclass(frozen=True)
class Collector:
    """One column's type, by readr's letter for it."""

    letter: str
    format: str = ""
    levels: VectorLike | None = None
    ordered: bool = False

    @property
    def name(self) -> str:
        """The type's name, as in `col_double`."""
        return next(name for name, letter in _NAMES.items() if letter == self.letter)

    @classmethod
    def of(cls, given: object) -> "Collector":
        """Read a letter, a type's name, or what `col_double` and its kin return."""
        if isinstance(given, Collector):
            return given
        letter = _NAMES.get(str(given), str(given))
        if letter not in _NAMES.values():
            raise RError(
                f"unknown column type {given!r}; use one of c, i, n, d, l, f, D, T, ? and _"
            )
        return cls(letter)


ColumnTypes = str | Mapping[str, object] | RList | None


def collectors_for(names: Sequence[str], types: ColumnTypes) -> list[Collector]:
    """Each column's type, from a letter for each, or from a list by name or by position."""
    pairs = [("", x) for x in types] if isinstance(types, str) else list((types or {}).items())
    declared = {name: Collector.of(x) for name, x in pairs if name}
    default = declared.pop(".default", Collector("?"))
    if in_order := [Collector.of(x) for name, x in pairs if not name]:
        if len(in_order) != len(names):
            raise RError(f"'col_types' has {len(in_order)} types for {len(names)} columns")
        return in_order
    if unknown := declared.keys() - names:
        warn(f"'col_types' names columns that do not exist: {', '.join(sorted(unknown))}")
    return [declared.get(name, default) for name in names]


def parsed(column: TextColumn, collector: Collector, decimal_mark: str, name: str) -> Cells:
    """A column in its type. A cell that does not fit a declared type is NA, with a warning.

    An empty cell is NA in any column but one of text, whatever `na` says.
    """
    texts = column.texts
    numbers = [text.translate(_SWAPPED_MARKS) for text in texts] if decimal_mark == "," else texts
    letter = _guessed(texts, numbers) if collector.letter == "?" else collector.letter
    if letter == "c":
        return column.as_text()
    values = _values(numbers if letter in "dn" else texts, letter, collector)
    is_lost = missing(values) & ~np.isin(np.array(texts, dtype=object), ["", "NaN"])
    if is_lost.any():
        if collector.letter == "?":
            return column.as_text()
        warn(f"column {name!r} has values that became NA, such as {texts[is_lost.argmax()]!r}")
    return values.at(column.codes)


def is_plain_number(sample: Sequence[str], collector: Collector, decimal_mark: str) -> bool:
    """Whether a column's first cells show that the parser's own reading of numbers will do."""
    is_open = collector.letter in "?d" and decimal_mark == "."
    return is_open and _guessed(sample, sample) == "d"


def is_plain_words(sample: Sequence[str], collector: Collector, decimal_mark: str) -> bool:
    """Whether a column's first cells show that it will be text, unless it is all dates or times."""
    return collector.letter in "?c" and decimal_mark == "." and any(map(_is_word, sample))


def _is_word(text: str) -> bool:
    is_number = number_pattern(".", "").fullmatch(text) or _NUMBER.fullmatch(text)
    return bool(text) and not is_number and text not in _TRUTH


def times_or_text(words: pd.Series) -> Vector | pd.Series:
    """A long column of words, as dates or times if that is what they all are."""
    times, letters = np.empty(len(words), "M8[us]"), set()
    for rows in row_blocks(len(words), _BLOCK_ROWS):  # A string for each cell would take much room.
        codes, distinct = words.iloc[rows].mask(lambda cells: cells == "").factorize()
        letter = _time_letter(texts := distinct.tolist())
        if letter is None or np.isnat(found := _instants(texts, "")).any():
            return words
        times[rows] = np.append(found, np.datetime64("NaT"))[codes]
        letters.add(letter)
    return _temporal(times, "T" if "T" in letters else "D")


def _guessed(texts: Sequence[str], numbers: Sequence[str]) -> str:
    texts, numbers = list(filter(None, texts)), list(filter(None, numbers))
    if all(text in _TRUTH for text in texts):
        return "l"
    if all(map(str.isdecimal, texts)) and any(int(text[:20]) > LARGEST_EXACT for text in texts):
        return "c"  # Identifiers, which a double would round.
    if not any(map(_LEADING_ZERO.match, numbers)):
        for letter, pattern in (("d", _DOUBLE), ("n", _NUMBER)):
            if all(map(pattern.fullmatch, numbers)):
                return letter
    return _time_letter(texts) or "c"


def _time_letter(texts: Sequence[str]) -> str | None:
    return next((x for x, shape in _SHAPES.items() if all(map(shape.fullmatch, texts))), None)


def _values(texts: Sequence[str], letter: str, collector: Collector) -> Cells:
    if letter == "f":
        levels = texts if collector.levels is None else as_character(collector.levels).values
        return Factor.of(pd.Index(levels).get_indexer(texts), list(levels), collector.ordered)
    if letter in "DT":
        return _temporal(_instants(texts, collector.format), letter)
    if letter == "l":
        truth = _TRUTH | {"1": True, "0": False, "t": True, "f": False}
        return Vector(np.array([truth.get(x, np.nan) for x in texts], dtype=float), "logical")
    find = {"i": _INTEGER.fullmatch, "d": _DOUBLE.fullmatch, "n": _NUMBER.search}[letter]
    plain = text_vector([(match := find(text)) and match[0].replace(",", "") for text in texts])
    return as_vector((as_integer if letter == "i" else as_numeric)(plain))


def _instants(texts: Sequence[str], format: str) -> np.ndarray:
    written = text_array(texts)
    if format:
        return parse_times(written, format, zone_named("UTC"), whole=True)
    return first_fit(written, zone_named("UTC"), (*TIME_FORMATS, *_COMPACT_TIMES), whole=True)


def _temporal(times: np.ndarray, letter: str) -> Vector:
    if letter == "D":
        return Vector(times.astype("M8[D]").astype("M8[s]"), "date")
    return Vector(times, Time(zone_named("UTC")))


def parse_number(x: VectorLike) -> Cells:
    """The first number in each text, without marks between thousands.

    >>> parse_number(["$1,200", "15%"])
    [1] 1200   15
    """
    return _parsed_vector(x, Collector("n"))


def parse_double(x: VectorLike) -> Cells:
    """Each text as a number, or as NA with a warning.

    >>> parse_double(["1.5", "NA"])
    [1] 1.5  NA
    """
    return _parsed_vector(x, Collector("d"))


def parse_integer(x: VectorLike) -> Cells:
    """Each text as an integer, or as NA with a warning.

    >>> parse_integer("7")
    [1] 7
    """
    return _parsed_vector(x, Collector("i"))


def parse_factor(x: VectorLike, levels: VectorLike | None = None, ordered: bool = False) -> Cells:
    """Texts as a factor, whose levels by default come in order of appearance.

    >>> levels(parse_factor(["b", "a"]))
    [1] "b" "a"
    """
    return _parsed_vector(x, col_factor(levels, ordered))


def _parsed_vector(x: VectorLike, collector: Collector) -> Cells:
    column = TextColumn.of(as_character(as_vector(x)).values, frozenset({"", "NA"}))
    return parsed(column, collector, ".", "x")


def cols(*types: object, _default: object = "?", **named: object) -> RList:
    """Types for `col_types`, by position or by name. `_default` is for the other columns.

    >>> class_(read_csv("x\\n1", col_types=cols(x=col_integer())).x)
    [1] "integer"
    """
    return RList([*types, *named.values(), _default], [*[""] * len(types), *named, ".default"])


def _simple(type_name: str) -> Callable[[], Collector]:
    def collector() -> Collector:
        return Collector.of(type_name)

    collector.__name__ = collector.__qualname__ = name = f"col_{type_name}"
    collector.__doc__ = f"""The type "{type_name}", for `cols`.

    >>> {name}().letter
    {_NAMES[type_name]!r}
    """
    return collector


col_character, col_double, col_guess = map(_simple, ("character", "double", "guess"))
col_integer, col_logical, col_number, col_skip = map(
    _simple, ("integer", "logical", "number", "skip")
)


def col_factor(levels: VectorLike | None = None, ordered: bool = False) -> Collector:
    """A factor, for `cols`. By default its levels come in order of appearance.

    >>> levels(read_csv("x\\nb\\na", col_types=cols(x=col_factor())).x)
    [1] "b" "a"
    """
    return Collector("f", levels=levels, ordered=ordered)


def col_date(format: str = "") -> Collector:
    """A date, for `cols`. By default it is written year first.

    >>> read_csv("x\\n5/1/2024", col_types=cols(x=col_date("%d/%m/%Y"))).x
    [1] "2024-01-05"
    """
    return Collector("D", format)


def col_datetime(format: str = "") -> Collector:
    """A date with a time, for `cols`. It is in UTC unless it gives its offset.

    >>> col_datetime("%Y-%m-%d %H").letter
    'T'
    """
    return Collector("T", format)
