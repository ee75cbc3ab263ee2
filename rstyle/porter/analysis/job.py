"""What is known of one script as a whole, and what its translation has collected."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, cast

from rstyle.porter.analysis import library
from rstyle.porter.analysis.s3 import Method, methods_in
from rstyle.porter.analysis.tree import OuterAssignment, is_formula
from rstyle.porter.analysis.usage import containers, names_in, root_variable
from rstyle.porter.analysis.workspace import Workspace
from rstyle.porter.writing.comments import Comments
from rstyle.syntax import nodes as n
from rstyle.syntax.parser import parse

_ATTACHING = n.Name("attach"), n.Name("detach")


@dataclass
class Problem:
    """A statement that was not ported."""

    line: int
    reason: str
    source: str
    is_plot: bool = False
    """Whether it only draws, so that the port goes on without it."""


class Note(NamedTuple):
    """Something in a statement that R passes over in silence, as the port does too."""

    line: int
    text: str


@dataclass
class Job:
    """One source text in translation."""

    source: str
    comments: Comments
    workspace: Workspace
    statements: Sequence[n.Node]
    folder: Path
    problems: list[Problem] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """The texts of the notes on the statement in hand."""
    preamble: list[str] = field(default_factory=list)
    """Lines that must run before the current top-level statement."""
    labelled: set[str] = field(default_factory=set)
    """The variables whose names may show in a report or be looked up from a formula."""
    bound: set[str] = field(default_factory=set)
    """Every variable and parameter met so far."""
    temporaries: set[str] = field(default_factory=set)
    """The global variables that the port has made for itself."""
    imports: dict[str, set[str]] = field(default_factory=dict)
    """The names that the port needs beyond the star import, by their module."""
    homes: dict[str, str] = field(default_factory=dict)
    """The module that each plain name of rstyle's was first used from."""
    modules: set[str] = field(default_factory=set)
    """The modules that the port must name, where a variable hides one of their functions."""
    commanded: set[str] = field(default_factory=set)
    """The script's functions that it calls, but never for their value."""
    draws: bool = False
    """Whether the script plots, and so needs R's spelling for the labels of its axes."""
    unseen: set[str] = field(default_factory=set)
    """The names that `load`, `assign` or `eval` may have made variables of."""

    def as_written(self, node: n.Node) -> n.Node:
        """`node` before it was simplified, if the script has it."""
        text = self.source[node.start : node.end]
        return cast(n.Paren, parse(f"({text}\n)")).inner if text else node

    def note(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    @cached_property
    def nodes(self) -> list[n.Node]:
        return [node for statement in self.statements for node in n.walk(statement)]

    @cached_property
    def containers(self) -> set[str]:
        return {name for node in self.statements for name in containers(node)}

    @cached_property
    def assigned_from_inside(self) -> set[str]:
        """The variables that `<<-` assigns, which any call may therefore change."""
        targets = (node.left for node in self.nodes if isinstance(node, OuterAssignment))
        return set(filter(None, map(root_variable, targets)))

    @cached_property
    def methods(self) -> dict[str, list[Method]]:
        """The script's S3 methods, by their generic."""
        return methods_in(self.statements)

    @cached_property
    def is_seeded(self) -> bool:
        return n.Name("set.seed") in self.nodes

    @cached_property
    def attaches(self) -> bool:
        return n.Name("attach") in self.nodes

    @cached_property
    def attaches_unseen(self) -> bool:
        """Whether a function attaches or detaches, so that any call may change the search path."""
        functions = (node for node in self.nodes if isinstance(node, n.Function))
        return any(node in _ATTACHING for function in functions for node in n.walk(function))

    @cached_property
    def given_names(self) -> set[str]:
        """The names that the script may give to columns."""
        names = set()
        for node in self.nodes:
            match node:
                case n.String(name):
                    names.add(name)
                case n.Binary("<-" | "=", n.Member(_, name) | n.Index(n.Member(_, name))):
                    names.add(name)
                case n.Call(n.Name("cbind" | "data.frame"), args):
                    names |= {arg.value.name for arg in args if isinstance(arg.value, n.Name)}
            if isinstance(node, n.Call) and _may_name_columns(node):
                names |= {arg.name for arg in node.args if arg.name}
        return names

    @cached_property
    def column_names(self) -> set[str]:
        """The names that may be columns': those after a `$`, of arguments, and of terms."""
        names, terms = set[str](), list[n.Node]()
        for node in self.nodes:
            match node:
                case n.Member(_, name) | n.Argument(str(name)):
                    names.add(name)
                case n.Binary("~" | "+" | "*" | ":", left, right):
                    terms += [left, right]
        return names | {term.name for term in terms if isinstance(term, n.Name)}

    @cached_property
    def whole_columns(self) -> set[str]:
        """The names that are surely columns' in full: those of formulas, and those made here."""
        names = {name for node in self.nodes if is_formula(node) for name in names_in(node)}
        for node in self.nodes:
            match node:
                case n.Binary("<-" | "=", n.Member(_, name)):
                    names.add(name)
                case n.Call(n.Name("cbind" | "data.frame"), args):
                    names |= {x.name or getattr(x.value, "name", None) or "" for x in args}
                case n.Argument("se" | "se.fit"):  # Of `predict`, whose result may join a frame.
                    names.add("se.fit")
        return names

    @cached_property
    def element_names(self) -> set[str | None]:
        """The names that the script gives to the elements of lists."""
        lists = (node for node in self.nodes if isinstance(node, n.Call) and node.name == "list")
        return {arg.name for node in lists for arg in node.args}

    @cached_property
    def continued_sums(self) -> set[int]:
        """The identities of the sums to which more is added."""
        return {
            id(node.left) for node in self.nodes if isinstance(node, n.Binary) and node.op == "+"
        }

    @cached_property
    def asks_for_last_plot(self) -> bool:
        """Whether the script uses a ggplot without naming it."""
        calls = (node for node in self.nodes if isinstance(node, n.Call))
        return any(
            node.name == "last_plot" or (node.name == "ggsave" and not _names_its_plot(node))
            for node in calls
        )


def _names_its_plot(ggsave: n.Call) -> bool:
    names = [arg.name for arg in ggsave.args]
    has_filename = any(name and "filename".startswith(name) for name in names)
    return "plot" in names or names.count(None) + has_filename > 1


def _may_name_columns(call: n.Call) -> bool:
    provided = library.function(call.name or "")
    return provided is None or provided.area not in ("generics", "graphics")
