"""The tidyverse's ways of repairing the names of columns."""

import re
from collections import Counter

from rstyle.base.functions.conditions import message
from rstyle.errors import RError, match_arg
from rstyle.syntax.names import syntactic_names

_POSITION_SUFFIX = re.compile(r"(\.\.\.\d+)+$")


def repaired_names(names: list[str], repair: str) -> list[str]:
    """Names that are left ("minimal"), distinct ("unique") or also syntactic ("universal").

    A message lists the changes. With "check_unique", a name that needs one is an error.
    """
    repair = match_arg(repair, ["unique", "universal", "minimal", "check_unique"], "name_repair")
    if repair == "minimal":
        return names
    repaired = unique_by_position(names, syntactic=repair == "universal")
    changes = [(old, new) for old, new in zip(names, repaired) if old != new]
    if changes and repair == "check_unique":
        raise RError(f"names must be distinct and not empty, but one is {changes[0][0]!r}")
    if changes:
        message("\n".join(["New names:", *(f"• `{old}` -> `{new}`" for old, new in changes)]))
    return repaired


def unique_by_position(names: list[str], syntactic: bool = False) -> list[str]:
    """The names, with its position after each that is empty or repeats: "x...1"."""
    stems = [_POSITION_SUFFIX.sub("", name) for name in names]
    if syntactic:
        stems = list(map(_syntactic, stems))
    counts = Counter(stems)
    return [
        stem if stem and counts[stem] == 1 else f"{stem}...{position}"
        for position, stem in enumerate(stems, start=1)
    ]


def _syntactic(name: str) -> str:
    name = re.sub(r"[^\w.]", ".", name)
    if name[:1].isdigit():
        return ("..." if name.isdigit() else "..") + name
    return name if not name or syntactic_names([name]) == [name] else "." + name
