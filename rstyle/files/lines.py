"""Reading a text file as lines, or as a run of values."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice

import numpy as np

from rstyle.base.arguments import count, flag, text_vector
from rstyle.base.functions.conditions import message
from rstyle.errors import RError
from rstyle.files.arguments import optional_limit, texts_of
from rstyle.files.records import FIELD_END, Dialect, skip_lines, split_records
from rstyle.files.streams import Connection, text_blocks
from rstyle.files.type_convert import Notation, TextColumn, declared
from rstyle.objects import NA, RList, Vector, as_r, as_vector
from rstyle.typing import ListLike, NumberLike, VectorLike


def readLines(
    con: Connection,
    n: NumberLike = -1,
    ok: bool = True,
    warn: bool = True,
    encoding: str = "unknown",
    skipNul: bool = False,
) -> Vector:
    """Read the lines of a text file.

    Parameters
    ----------
    con : path, URL or open file
        It may be compressed.
    n : int
        The most lines to read; a negative number means all.
    ok : bool
        Whether fewer than `n` lines will do.
    warn : bool
        Whether to warn of bytes that are not text in the file's encoding.
    encoding : str
        The file's encoding, if it is not UTF-8.
    skipNul : bool
        Whether to drop NUL characters.

    Returns
    -------
    Vector
        The lines, without their ends.

    Examples
    --------
    >>> writeLines(c("one", "two"), "notes.txt")
    >>> readLines("notes.txt")
    [1] "one" "two"
    """
    limit = 0 if as_vector(n, "n").item() == 0 else optional_limit(n, "n")
    quiet = not flag(warn, "warn")
    blocks = text_blocks(con, None, encoding, flag(skipNul, "skipNul"), quiet, limit is not None)
    with closing(blocks):
        lines = list(islice(_lines(blocks), limit))
    if limit is not None and len(lines) < limit and not flag(ok, "ok"):
        raise RError(f"too few lines read: {len(lines)} of {limit}")
    return text_vector(lines)


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(block.split("\n")[:-1] for block in blocks)


def scan(
    file: Connection | None = None,
    what: VectorLike | ListLike = 0.0,
    nmax: NumberLike = -1,
    n: NumberLike = -1,
    sep: str = "",
    quote: str | None = None,
    dec: str = ".",
    skip: NumberLike = 0,
    nlines: NumberLike = 0,
    na_strings: VectorLike = "NA",
    *,
    strip_white: bool = False,
    quiet: bool = False,
    blank_lines_skip: bool = True,
    comment_char: str = "",
    fileEncoding: str = "",
    text: VectorLike | None = None,
) -> Vector | RList:
    r"""Read the values in a file one after another, whatever lines they are on.

    Parameters
    ----------
    file : path, URL or open file
    what : a value, or a list of values
        An example of the type to read, such as 0 or "". With a list, the values make records
        with a field for each element, and a field whose element is None is dropped.
    nmax, n, nlines : int
        The most records, values and lines to read.
    quote : str, optional
        The quotation marks: by default both kinds, or none if `sep` is a line end.
    quiet : bool
        Whether to leave out the message that counts what was read.
    sep, dec, skip, na_strings, strip_white, blank_lines_skip, comment_char, fileEncoding, text
        As for `read_table`.

    Returns
    -------
    Vector, or for a list an RList of them

    Examples
    --------
    >>> scan(text="1 2.5\n3", quiet=True)
    [1] 1.0 2.5 3.0
    """
    marks = ("" if sep == "\n" else "'\"") if quote is None else quote
    dialect = Dialect(sep, marks, comment_char, flag(strip_white, "strip_white"), False)
    notation = Notation(dec, "", frozenset(texts_of(na_strings, "na_strings")), "allow.loss", True)
    is_list = isinstance(what, list | tuple) or isinstance(as_r(what), RList)
    examples = RList(what) if isinstance(what, list | tuple) else as_r(what)
    examples = examples if is_list else RList([what])
    width = len(examples)
    limits = [(optional_limit(nmax, "nmax") or 0) * width, optional_limit(n, "n")]
    skipped, most_lines = count(skip, "skip"), optional_limit(nlines, "nlines")
    in_part = any([*limits, most_lines])

    with closing(text_blocks(file, text, fileEncoding, in_part=in_part)) as blocks:
        records = split_records(skip_lines(blocks, skipped), dialect, skipped + 1)
        lines: Iterable[str] = chain.from_iterable(block.texts for block in records)
        lines = islice(lines, most_lines)
        if flag(blank_lines_skip, "blank_lines_skip"):
            lines = filter(None, lines)
        values = chain.from_iterable(line.split(FIELD_END) for line in lines)
        fields = list(islice(values, min(filter(None, limits), default=None)))
    if not width or len(fields) % width:
        raise RError(f"{len(fields)} values do not make whole records of {width} fields")
    columns = [_typed(fields[j::width], example, notation) for j, example in enumerate(examples)]
    if not flag(quiet, "quiet"):
        total = len(fields) // width
        message(f"Read {total} {'record' if is_list else 'item'}{'s' * (total != 1)}")
    return RList(columns, examples.element_names) if is_list else as_vector(columns[0])


def _typed(fields: list[str], example: object, notation: Notation) -> Vector | None:
    if example is None:
        return None
    kind = as_vector(example, "what").kind
    column = TextColumn.of(fields, notation.na_strings)
    return declared(column, kind, notation, f"scan() expected {kind} values")


def count_fields(
    file: Connection,
    sep: str = "",
    quote: str | None = "\"'",
    skip: NumberLike = 0,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
) -> Vector | None:
    """Count the fields on each line, as `read_table` would cut them.

    Parameters
    ----------
    file, sep, quote, skip, blank_lines_skip, comment_char
        As for `read_table`.

    Returns
    -------
    Vector, or None if there are no lines
        A record that spans several lines is counted on its last, and the others are NA.

    Examples
    --------
    >>> writeLines(c("a b", "1 'x y' 3"), "notes.txt")
    >>> count_fields("notes.txt")
    [1] 2 3
    """
    skips_blanks, skipped = flag(blank_lines_skip, "blank_lines_skip"), count(skip, "skip")
    dialect = Dialect(sep, quote or "", comment_char, False, False)
    found: list[float] = []
    with closing(text_blocks(file, None, "")) as blocks:
        for records in split_records(skip_lines(blocks, skipped), dialect, skipped + 1):
            for text in filter(None, records.texts) if skips_blanks else records.texts:
                found += [NA] * text.count("\n") + [text.count(FIELD_END) + bool(text)]
    return Vector(np.array(found), "integer") if found else None
