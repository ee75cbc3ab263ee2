"""An R Markdown document as a Jupyter notebook."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from rstyle.errors import RError
from rstyle.porter.analysis.tree import PROSE
from rstyle.porter.script import Port, translate
from rstyle.porter.writing.ipynb import Cell, notebook_json
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import quote_name, quote_string
from rstyle.syntax.parser import parse_script

_FENCE = re.compile(r"\s*(`{3,})\s*(?:\{\s*[rR]\b([^}]*)\}.*|[^`]*)")
_NOT_RUN = re.compile(r"\beval\s*=\s*F(ALSE)?\b|^#\|\s*eval:\s*false", re.MULTILINE)
_INLINE = re.compile(r"(?<!`)`(?:r|\{r\}) ([^`]+)`")


@dataclass(frozen=True)
class Part:
    """A run of prose or one chunk of R, and the number of its first line."""

    line: int
    lines: list[str]
    is_code: bool
    has_inline_code: bool = False
    """Whether it is a paragraph of prose that computes."""


def split(document: str) -> list[Part]:
    """The prose and the chunks. A chunk that is not to be run counts as prose."""
    lines = document.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")
    parts, prose_start, position = [], 0, 0
    while position < len(lines):
        fence = _FENCE.fullmatch(lines[position])
        position += 1
        if fence is None:
            continue
        closers = (i for i in range(position, len(lines)) if lines[i].strip().startswith(fence[1]))
        end = next(closers, len(lines))
        code = "\n".join(lines[position:end])
        if fence[2] is not None and _NOT_RUN.search(f"{fence[2]}\n{code}"):
            lines[position - 1] = fence[1] + "r"
        elif fence[2] is not None:
            parts.append(Part(prose_start + 1, lines[prose_start : position - 1], is_code=False))
            parts.append(Part(position + 1, code.split("\n")[: end - position], is_code=True))
            prose_start = end + 1
        position = end + 1
    parts.append(Part(prose_start + 1, lines[prose_start:], is_code=False))
    return [piece for part in parts for piece in _around_inline_code(part)]


def _around_inline_code(part: Part) -> list[Part]:
    """Prose, cut before and after each paragraph that computes."""
    if part.is_code:
        return [part]
    first = _header_length(part)
    parts, start, position = [], 0, first
    for _, run in groupby(part.lines[first:], key=lambda line: bool(line.strip())):
        paragraph = list(run)
        if any(map(_is_expression, _INLINE.findall("\n".join(paragraph)))):
            parts.append(Part(part.line + start, part.lines[start:position], is_code=False))
            parts.append(Part(part.line + position, paragraph, is_code=False, has_inline_code=True))
            start = position + len(paragraph)
        position += len(paragraph)
    return [*parts, Part(part.line + start, part.lines[start:], is_code=False)]


def _header_length(part: Part) -> int:
    """How many of the lines are the YAML that opens a document."""
    has_header = part.line == 1 and part.lines[:1] == ["---"] and "---" in part.lines[1:]
    return part.lines.index("---", 1) + 1 if has_header else 0


def _is_expression(code: str) -> bool:
    try:
        return len(parse_script(code).statements) == 1
    except RError:
        return False


def _as_prose_call(paragraph: str) -> str:
    """One line of R that puts a paragraph together from its text and its values."""
    pieces = []
    for place, piece in enumerate(_INLINE.split(paragraph)):
        if place % 2 and _is_expression(piece):
            pieces.append(deparse(parse_script(piece).statements[0]))
        elif piece:
            pieces.append(quote_string(f"`r {piece}`" if place % 2 else piece))
    return f"{quote_name(PROSE)}({', '.join(pieces)})"


def code_of(parts: list[Part], with_prose: bool = False) -> str:
    """The R alone, each line where it was, so that messages give the document's line numbers."""
    lines: list[str] = []
    for part in parts:
        own, text = part.lines if part.is_code else [], "\n".join(part.lines)
        if part.has_inline_code and with_prose:
            own = [_as_prose_call(text)]
        elif part.has_inline_code:
            found = filter(_is_expression, _INLINE.findall(text))
            own = ["; ".join(deparse(parse_script(code).statements[0]) for code in found)]
        if own:
            lines += [""] * (part.line - 1 - len(lines)) + own
    return "\n".join(lines) + "\n"


def notebook(document: str, folder: Path = Path(), show_r: bool = False) -> tuple[str, Port]:
    """The notebook's JSON, and the port that it holds."""
    parts = split(document)
    port = translate(code_of(parts, with_prose=True), folder=folder)
    shown = port.showing_r() if show_r else port
    cells = [cell for part in parts for cell in _cells(part, shown if part.is_code else port)]
    first_code = next((i for i, cell in enumerate(cells) if cell.kind == "code"), len(cells))
    cells.insert(first_code, Cell("code", port.header))
    return notebook_json(cells), port


def _cells(part: Part, port: Port) -> list[Cell]:
    if part.is_code or part.has_inline_code:
        inside = range(part.line, part.line + len(part.lines))
        return [Cell("code", "\n".join(each.code for each in port.pieces if each.line in inside))]
    end = _header_length(part)
    return [Cell("raw", "\n".join(part.lines[:end])), Cell("markdown", "\n".join(part.lines[end:]))]
