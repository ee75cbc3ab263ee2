"""An R Markdown document as a Jupyter notebook."""

import json
import re
from dataclasses import dataclass
from typing import Any

from rstyle.porter.analysis.scope import Problem
from rstyle.porter.script import Port, translate

_FENCE = re.compile(r"\s*(`{3,})\s*(?:\{\s*[rR]\b([^}]*)\}.*|[^`]*)")
_NOT_RUN = re.compile(r"\beval\s*=\s*F(ALSE)?\b|^#\|\s*eval:\s*false", re.MULTILINE)
_INLINE = re.compile(r"(?<!`)`r [^`]+`")


@dataclass(frozen=True)
class Part:
    """A run of prose or one chunk of R, and the number of its first line."""

    line: int
    lines: list[str]
    is_code: bool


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
    return [*parts, Part(prose_start + 1, lines[prose_start:], is_code=False)]


def code_of(parts: list[Part]) -> str:
    """The R alone, each line where it was, so that messages give the document's line numbers."""
    lines: list[str] = []
    for part in parts:
        if part.is_code:
            lines += [""] * (part.line - 1 - len(lines)) + part.lines
    return "\n".join(lines) + "\n"


def notebook(document: str) -> tuple[str, list[Problem]]:
    """The notebook's JSON, and what was not ported."""
    parts = split(document)
    port = translate(code_of(parts))
    cells = [cell for part in parts for cell in _cells(part, port) if cell["source"]]
    first_code = next(
        (i for i, cell in enumerate(cells) if cell["cell_type"] == "code"), len(cells)
    )
    cells.insert(first_code, _cell("code", port.header))
    contents = {
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells, 1)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    problems = sorted(port.problems + _inline_code(parts), key=lambda problem: problem.line)
    return json.dumps(contents, indent=1) + "\n", problems


def _cells(part: Part, port: Port) -> list[dict[str, Any]]:
    if part.is_code:
        inside = range(part.line, part.line + len(part.lines))
        return [
            _cell("code", "\n".join(piece.code for piece in port.pieces if piece.line in inside))
        ]
    lines = part.lines
    if part.line == 1 and lines[:1] == ["---"] and "---" in lines[1:]:
        end = lines.index("---", 1) + 1
        return [_cell("raw", "\n".join(lines[:end])), _cell("markdown", "\n".join(lines[end:]))]
    return [_cell("markdown", "\n".join(lines))]


def _cell(kind: str, text: str) -> dict[str, Any]:
    cell = {"cell_type": kind, "metadata": {}, "source": text.strip("\n").splitlines(keepends=True)}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def _inline_code(parts: list[Part]) -> list[Problem]:
    return [
        Problem(
            part.line + offset, "a notebook's prose cannot compute, so this stays as text", found
        )
        for part in parts
        if not part.is_code
        for offset, line in enumerate(part.lines)
        for found in _INLINE.findall(line)
    ]
