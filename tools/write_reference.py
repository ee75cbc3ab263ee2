"""Write docs/reference.md, the table of every public name, from the code.

python tools/write_reference.py
"""

import inspect
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import rstyle
from rstyle.syntax.names import r_name
from rstyle.topics import topic_of

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"

INTRODUCTION = """\
# From R to rstyle

Every public name, by topic. `help(name)` gives its arguments and an example. An empty first column
marks what R does not have. Operators and brackets are in [values.md](values.md).

`python tools/write_reference.py` makes this page from the code."""

# The sections of areas that declare no topic, by the folder or module that defines their names.
SECTIONS = {
    "Vectors": "base.vectors",
    "Factors": "base.factors",
    "Matrices": "base.matrices",
    "Mathematics": "base.maths",
    "Descriptive statistics": "base.statistics",
    "Text and printing": "base.text",
    "Applying functions": "base.functions",
    "Frames and tables": "frames",
    "Values": "objects",
    "Errors": "errors",
    "Porting scripts": "porter",
    "Argument names": "syntax",
}

# The parts of the package, in the order of their sections.
ORDER = """
    base frames datasets files distributions formulas generics models inference smoothing
    optimisation graphics tidyverse objects errors porter syntax
""".split()  # noqa: SIM905

NOT_IN_R = {"cross_validate", "decision_regions", "port", "r", "r_names"}


def in_r(name: str, value: Any) -> str:
    """How R writes it; nothing if R does not have it."""
    if name in NOT_IN_R or inspect.isclass(value):
        return ""
    if name.startswith("set_") and name != "set_seed":
        return f"{r_name(name.removeprefix('set_'))}<-"
    return ".Machine" if name == "Machine" else r_name(name)


def purpose(name: str, value: Any) -> str:
    """The first paragraph of the docstring, as one cell of a table."""
    if value.__name__ != name:
        return f"The same as `{value.__name__}`."
    paragraph = " ".join(inspect.cleandoc(value.__doc__).partition("\n\n")[0].split())
    # Outside code spans, Markdown would take "<NA>" for a tag.
    return re.sub(r"(`.*?`)|<", lambda found: found[1] or "&lt;", paragraph).replace("|", r"\|")


def section_of(value: Any) -> str:
    if not callable(value):
        return "Constants"
    if topic := topic_of(value):
        return topic.title
    for title, area in SECTIONS.items():
        if f"{value.__module__}.".startswith(f"rstyle.{area}."):
            return title
    sys.exit(f"{value.__module__} has no section: call declare_topic in its area's __init__.py")


def row(name: str, value: Any) -> str:
    cells = [f"`{spelling}`" if spelling else "" for spelling in (in_r(name, value), name)]
    return f"| {' | '.join([*cells, purpose(name, value)] if callable(value) else cells)} |"


def place(value: Any) -> int:
    part = value.__module__.split(".")[1]
    return ORDER.index(part) if part in ORDER else len(ORDER)


def page() -> str:
    rows, places = defaultdict(list), {}
    for name in sorted(rstyle.__all__, key=str.casefold):
        value = getattr(rstyle, name)
        rows[title := section_of(value)].append(row(name, value))
        if callable(value):
            places[title] = place(value)
    blocks = [INTRODUCTION]
    for title in sorted(places, key=lambda title: (places[title], title.casefold())):
        blocks += [f"## {title}", "\n".join(["| R | rstyle | |", "|---|---|---|", *rows[title]])]
    blocks += ["## Constants", "\n".join(["| R | rstyle |", "|---|---|", *rows["Constants"]])]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
