"""Searching, replacing and splitting strings by regular expressions."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.base.arguments import as_elements, text_vector, wrong_type
from rstyle.base.text.regex import compiled_pattern, replacer
from rstyle.base.text.strings import each_string, without_names
from rstyle.base.vectors.conversion import strings
from rstyle.errors import RError
from rstyle.objects import NA, Column, Matrix, Positions, RList, Vector, as_vector
from rstyle.objects.distinct import coded
from rstyle.objects.labels import take_labels
from rstyle.objects.storage import text_array
from rstyle.typing import LikeInput, TextLike, VectorLike

if TYPE_CHECKING:
    from regex import Match, Pattern


def grepl(
    pattern: TextLike,
    x: VectorLike,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Vector | LikeInput:
    """Which strings hold a match.

    >>> grepl("^Sepal", c("Sepal.Width", "Species"))
    [1]  TRUE FALSE
    """
    search = _compiled(pattern, ignore_case, perl, fixed).search
    texts = x if isinstance(x, str | Column) else strings(x)
    return without_names(each_string(texts, lambda text: bool(search(text)), "logical", False))


def grep(
    pattern: TextLike,
    x: VectorLike,
    ignore_case: bool = False,
    perl: bool = False,
    value: bool = False,
    fixed: bool = False,
    *,
    invert: bool = False,
) -> Vector:
    """The positions of the strings that hold a match, or with `value` the strings.

    >>> grep("a", c("a", "b", "ca"))
    [1] 1 3
    """
    texts = strings(x)
    found = np.flatnonzero(grepl(pattern, texts, ignore_case, perl, fixed).values != invert)
    return texts.at(found) if value else Positions(found + 1)


def sub(
    pattern: TextLike,
    replacement: TextLike,
    x: VectorLike,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Vector | LikeInput:
    r"""Replace the first match in each string. In the replacement, \1 is the first group.

    >>> sub("(a+)", r"<\1>", "baab a")
    'b<aa>b a'
    """
    return _replaced(_compiled(pattern, ignore_case, perl, fixed), replacement, x, perl, fixed, 1)


def gsub(
    pattern: TextLike,
    replacement: TextLike,
    x: VectorLike,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Vector | LikeInput:
    """Replace every match in each string.

    >>> gsub("[[:punct:]]", "", c("$1,200", "n/a"))
    [1] "1200" "na"
    """
    return _replaced(_compiled(pattern, ignore_case, perl, fixed), replacement, x, perl, fixed, 0)


def strsplit(
    x: VectorLike,
    split: TextLike | None,
    fixed: bool = False,
    perl: bool = False,
    useBytes: bool = False,
) -> RList:
    """A list of the pieces of each string. An empty `split` gives its characters.

    Python's text is decoded, so `useBytes` is refused where it could cut a character in two.

    >>> strsplit("a, b", ", *")[0]
    [1] "a" "b"
    """
    texts = as_vector(x)
    if texts.kind != "character":
        raise wrong_type(x, "x", "text (convert with as_character)")
    separator = _compiled("" if split is None else split, False, perl, fixed)
    codes, distinct = coded(texts.values)
    if useBytes and not (fixed and split) and not _is_ascii(distinct):
        raise RError("useBytes needs fixed=True, or text that is all ASCII")
    pieces = [*(text_array(_pieces(separator, text)) for text in distinct), text_array([None])]
    return RList((Vector(pieces[code], "character") for code in codes.tolist()), texts.names)


def regexpr(
    pattern: TextLike,
    text: VectorLike,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Vector:
    """Where the first match starts in each string, or -1, with its "match.length".

    >>> regexpr("a+", "baa")
    [1] 2
    attr(,"match.length")
    [1] 2
    attr(,"index.type")
    [1] "chars"
    attr(,"useBytes")
    [1] TRUE
    """
    compiled, texts = _compiled(pattern, ignore_case, perl, fixed), strings(text).values
    matches = (NA if one is None else compiled.search(one) for one in texts)
    return _places(
        list(matches), _is_ascii([*strings(pattern).values, *texts]), compiled if perl else None
    )


def gregexpr(
    pattern: TextLike,
    text: VectorLike,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> RList:
    """A list of where every match starts in each string.

    >>> as_integer(gregexpr("a", "banana")[0])
    [1] 2 4 6
    """
    compiled, texts = _compiled(pattern, ignore_case, perl, fixed), strings(text).values
    matches = ([NA] if one is None else list(compiled.finditer(one)) or [None] for one in texts)
    by_bytes = _is_ascii([*strings(pattern).values, *texts])
    return RList(_places(found, by_bytes, compiled if perl else None) for found in matches)


def regmatches(x: VectorLike, m: Vector | RList, invert: bool = False) -> Any:
    """The text of the matches that `regexpr` or `gregexpr` found; with `invert`, the rest.

    >>> x = c("a12", "none", "b7")
    >>> regmatches(x, regexpr("[0-9]+", x))
    [1] "12" "7"
    """
    texts = strings(x)
    if len(texts) != len(as_elements(m, "m")):
        raise RError("'x' and 'm' must have the same length")
    if invert:
        each = map(_spans, m) if isinstance(m, RList) else ([span] for span in _spans(m))
        return RList(map(_unmatched, texts.values, each), texts.names)
    if not isinstance(m, RList):
        found = _matched(texts.values, m)
        return found.with_names(take_labels(texts.names, np.flatnonzero(m.values > 0)))
    return RList((_matched([t] * len(at), at) for t, at in zip(texts.values, m)), texts.names)


def _compiled(pattern: TextLike, ignore_case: bool, perl: bool, fixed: bool) -> "Pattern[str]":
    return compiled_pattern(_one_string(pattern, "pattern") or "", ignore_case, perl, fixed)


def _one_string(x: VectorLike, argument: str) -> str | None:
    texts = strings(x, argument).values
    if len(texts) != 1:
        raise RError(f"'{argument}' must be one string, not {len(texts)}")
    return texts[0]


def _replaced(
    pattern: "Pattern[str]",
    replacement: TextLike,
    x: VectorLike,
    perl: bool,
    fixed: bool,
    most: int,
) -> Any:
    if (new := _one_string(replacement, "replacement")) is None:
        return each_string(x, lambda text: None if pattern.search(text) else text)
    replace = replacer(new, perl, fixed)

    def changed(text: str) -> str:
        last_end = -1

        def unless_trailing(match: "Match[str]") -> str:
            # Python also finds an empty match straight after another match; R does not.
            nonlocal last_end
            is_trailing, last_end = match.span() == (last_end, last_end), match.end()
            return "" if is_trailing else replace(match)

        return pattern.sub(unless_trailing, text, most)

    return each_string(x, changed)


def _pieces(separator: "Pattern[str]", text: str) -> list[str]:
    """A match of nothing splits off one character, and nothing follows a final separator."""
    pieces, start = [], 0
    while start < len(text) and (match := separator.search(text, start)):
        is_empty = match.end() == start
        pieces.append(text[start : start + 1 if is_empty else match.start()])
        start = match.end() + is_empty
    return [*pieces, text[start:]] if start < len(text) else pieces


def _is_ascii(texts: Iterable[str | None]) -> bool:
    return all(text is None or text.isascii() for text in texts)


def _places(matches: list[Any], by_bytes: bool, perl_pattern: "Pattern[str] | None") -> Vector:
    starts, sizes = _extents(matches, [0])
    attributes = {
        "match.length": Vector(sizes[:, 0], "integer"),
        "index.type": "chars",
        "useBytes": by_bytes,
    }
    if perl_pattern and perl_pattern.groups:
        groups = range(1, perl_pattern.groups + 1)
        name_of = {group: name for name, group in perl_pattern.groupindex.items()}
        names = [name_of.get(group, "") for group in groups]
        for part, cells in zip(("start", "length"), _extents(matches, groups)):
            attributes[f"capture.{part}"] = Matrix(cells, "integer", [None, names])
        attributes["capture.names"] = text_vector(names)
    return Vector(starts[:, 0], "integer", attributes=attributes)


def _extents(matches: list[Any], groups: Sequence[int]) -> np.ndarray:
    """The starts and the lengths, each with a row for a match and a column for a group."""

    def extent(match: Any, group: int) -> tuple[float, float]:
        if match is NA or match is None:
            return (np.nan, np.nan) if match is NA else (-1, -1)
        return match.start(group) + 1, len(match[group] or "")

    found = [extent(match, group) for match in matches for group in groups]
    return np.array(found, dtype=np.float64).reshape(-1, len(groups), 2).transpose(2, 0, 1)


def _spans(places: Vector) -> list[slice | None]:
    """Where each match lies in its string, or None if there is no match."""
    if "match.length" not in getattr(places, "attributes", ()):
        raise RError("'m' must come from regexpr or gregexpr")
    extents = zip(places.values, places.attributes["match.length"].values)
    return [slice(int(a) - 1, int(a + size) - 1) if a > 0 else None for a, size in extents]


def _matched(texts: Iterable[str], places: Vector) -> Vector:
    return text_vector(text[span] for text, span in zip(texts, _spans(places)) if span)


def _unmatched(text: str | None, spans: list[slice | None]) -> Vector:
    edges = [0, *(edge for span in spans if span for edge in (span.start, span.stop)), None]
    return text_vector(text and text[a:b] for a, b in zip(edges[::2], edges[1::2]))
