"""Write docs/reference.md, the table of every public name, from the code.

python tools/write_reference.py
"""

import inspect
import re
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from typing import Any

import rstyle
from rstyle.syntax.names import r_name
from rstyle.topics import OWN_IMPORTS, topic_of

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"

INTRODUCTION = """\
# From R to rstyle

Every public name, by topic. `help(name)` gives its arguments and an example. An empty first column
marks what R does not have. Operators and brackets are in [values.md](values.md).

`python tools/write_reference.py` makes this page from the code."""

# The parts of the package, in the order of their sections.
ORDER = """
    base frames datasets files distributions formulas generics models mgcv emmeans forecast
    inference smoothing optimisation graphics kableExtra extras tidyverse
    objects errors porter syntax
""".split()  # noqa: SIM905

NOT_IN_R = {"cross_validate", "decision_regions", "port", "r", "r_names"}


def in_r(name: str, value: Any) -> str:
    """How R writes it; nothing if R does not have it."""
    name = name.rpartition(".")[2]
    if name in NOT_IN_R or inspect.isclass(value):
        return ""
    if name.startswith("set_") and name != "set_seed":
        return f"{r_name(name.removeprefix('set_'))}<-"
    return ".Machine" if name == "Machine" else r_name(name)


def purpose(name: str, value: Any) -> str:
    """The first paragraph of the docstring, as one cell of a table."""
    if value.__name__ != name.rpartition(".")[2]:
        return f"The same as `{value.__name__}`."
    paragraph = " ".join(inspect.cleandoc(value.__doc__).partition("\n\n")[0].split())
    # Outside code spans, Markdown would take "<NA>" for a tag.
    return re.sub(r"(`.*?`)|<", lambda found: found[1] or "&lt;", paragraph).replace("|", r"\|")


def section_of(value: Any) -> str:
    topic = topic_of(value)
    if topic is None:
        sys.exit(f"{value.__module__} has no section: call declare_topic in its area's __init__.py")
    return topic.title


def row(name: str, value: Any) -> str:
    cells = [f"`{spelling}`" if spelling else "" for spelling in (in_r(name, value), name)]
    return f"| {' | '.join([*cells, purpose(name, value)] if callable(value) else cells)} |"


def place(value: Any) -> int:
    part = value.__module__.split(".")[1]
    return ORDER.index(part) if part in ORDER else len(ORDER)


def public_names() -> dict[str, Any]:
    """The names of every star import. Those of a package with its own import are marked."""
    names = {name: getattr(rstyle, name) for name in rstyle.__all__}
    for package in map(import_module, OWN_IMPORTS):
        prefix = package.__name__.removeprefix("rstyle.")
        for name in package.__all__:
            if names.get(name) is not (value := getattr(package, name)):
                names[f"{prefix}.{name}"] = value
    return dict(sorted(names.items(), key=lambda pair: pair[0].casefold()))


def sections() -> dict[str, dict[str, Any]]:
    """Every public function and class, by the title of its section."""
    members = {name: value for name, value in public_names().items() if callable(value)}
    found: dict[str, dict[str, Any]] = defaultdict(dict)
    for name in sorted(members, key=lambda name: (place(members[name]), section_of(members[name]))):
        found[section_of(members[name])][name] = members[name]
    return found


def page() -> str:
    blocks = [INTRODUCTION]
    for title, members in sections().items():
        rows = [row(*member) for member in members.items()]
        blocks += [f"## {title}", "\n".join(["| R | rstyle | |", "|---|---|---|", *rows])]
    constants = [row(name, value) for name, value in public_names().items() if not callable(value)]
    blocks += ["## Constants", "\n".join(["| R | rstyle |", "|---|---|", *constants])]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
