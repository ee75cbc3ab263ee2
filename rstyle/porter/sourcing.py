"""Puts the text of each file that a script calls `source` on in the place of that call."""

import os
from pathlib import Path
from typing import NamedTuple

from rstyle.errors import RError
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.parser import parse_script


class Expanded(NamedTuple):
    """A script with its sourced files written out."""

    text: str
    inserted: list[range]
    """The offsets that each file's text takes up."""


def with_sourced_files(text: str, folder: Path, entered: tuple[Path, ...] = ()) -> Expanded:
    """Each file becomes one statement, whose values are not printed, as `source` leaves them."""
    expanded, inserted, end = "", [], 0
    for node in parse_script(text).statements if "source" in text else ():
        path = _sourced_path(node, folder)
        if path is None or path in entered:
            continue
        try:
            inner = normalised(path.read_text(encoding="utf-8"))
            parse_script(inner)
        except (RError, UnicodeError) as error:
            raise RError(f"{path}, which the script sources: {error}") from None
        inner = with_sourced_files(inner, folder, (*entered, path)).text.strip("\n")
        block = f"invisible({{\n# {deparse(node)}\n{inner}\n}})"
        expanded += text[end : node.start]
        inserted.append(range(len(expanded), len(expanded) + len(block)))
        expanded += block + "\n" * text.count("\n", node.start, node.end)
        end = node.end
    return Expanded(expanded + text[end:], inserted)


def normalised(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def found_file(name: str, folder: Path) -> Path | None:
    """R looks in the working folder; a script that is ported from elsewhere means its own."""
    places = (Path(os.path.expanduser(name)), folder / name)
    return next((place.resolve() for place in places if os.path.isfile(place)), None)


def _sourced_path(node: n.Node, folder: Path) -> Path | None:
    match node:
        case n.Call(n.Name("source"), [n.Argument(None | "file", n.String(name)), *options]) if all(
            option.name in ("encoding", "local") for option in options
        ):
            return found_file(name, folder)
    return None
