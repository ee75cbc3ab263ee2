"""What is known of one script as a whole, and what its translation has collected."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rstyle.porter.analysis.s3 import Method, methods_in
from rstyle.porter.analysis.simplify import OuterAssignment
from rstyle.porter.analysis.usage import containers, root_variable
from rstyle.porter.analysis.workspace import Workspace
from rstyle.porter.writing.comments import Comments
from rstyle.syntax import nodes as n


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
    imports: dict[str, set[str]] = field(default_factory=dict)
    """The names that the port needs beyond the star import, by their module."""
    modules: set[str] = field(default_factory=set)
    """The modules that the port must name, where a variable hides one of their functions."""
    commanded: set[str] = field(default_factory=set)
    """The script's functions that it calls, but never for their value."""
    draws: bool = False
    """Whether the script plots, and so needs R's spelling for the labels of its axes."""
    loads_variables: bool = False
    """Whether `load()` has brought variables whose names are unknown."""

    def note(self, text: str) -> None:
        self.remarks += [text] * (text not in self.remarks)

    def given_names(self, until: int) -> set[str]:
        """The names that the script may have given to columns before this offset."""
        earlier = (node for each in self.statements if each.start < until for node in n.walk(each))
        names = set()
        for node in earlier:
            match node:
                case (
                    n.String(name) | n.Argument(str(name)) | n.Binary("<-" | "=", n.Member(_, name))
                ):
                    names.add(name)
                case n.Call(n.Name("cbind" | "data.frame"), args):
                    names |= {arg.value.name for arg in args if isinstance(arg.value, n.Name)}
        return names

    @cached_property
    def containers(self) -> set[str]:
        return {name for node in self.statements for name in containers(node)}

    @cached_property
    def assigned_from_inside(self) -> set[str]:
        """The variables that `<<-` assigns, which any call may therefore change."""
        nodes = (node for statement in self.statements for node in n.walk(statement))
        targets = (node.left for node in nodes if isinstance(node, OuterAssignment))
        return set(filter(None, map(root_variable, targets)))

    @cached_property
    def methods(self) -> dict[str, list[Method]]:
        """The script's S3 methods, by their generic."""
        return methods_in(self.statements)

    @cached_property
    def is_seeded(self) -> bool:
        return any(n.Name("set.seed") in n.walk(node) for node in self.statements)

    @cached_property
    def attaches(self) -> bool:
        return any(isinstance(node, n.Call) and node.name == "attach" for node in self.statements)
