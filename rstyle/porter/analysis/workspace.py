"""The variables, packages and attached frames that a script has so far."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import isroutine

from rstyle.datasets.catalogue import Entry, entries
from rstyle.porter import support
from rstyle.porter.writing.code import identifier
from rstyle.syntax import nodes as n
from rstyle.syntax.names import PYTHON_BUILTINS

# The port itself needs these names.
RESERVED = frozenset(
    {
        "rstyle",
        "args",
        "kwargs",
        "bool",
        "float",
        "globals",
        "NotImplementedError",
        *support.__all__,
    }
)


@dataclass(frozen=True)
class Attachment:
    """A frame that `attach` has put on the search path."""

    label: str
    """The R that was attached, which is most often a variable's name."""
    offset: int
    columns: frozenset[str] | None = None
    """Its columns, if they are known."""


@dataclass
class Workspace:
    """What outlives a statement, and in a notebook a cell."""

    spellings: dict[str, str] = field(default_factory=dict)
    """The Python name of each variable, by its R name."""
    names: dict[str, str] = field(default_factory=dict)
    """The same, the other way round."""
    variables: set[str] = field(default_factory=set)
    """The Python names that are bound at top level so far."""
    callables: set[str] = field(default_factory=set)
    """Those of them that held functions before this code began."""
    functions: dict[str, n.Function] = field(default_factory=dict)
    generics: set[str] = field(default_factory=set)
    """The functions to which the script can now add S3 methods."""
    packages: list[str] = field(default_factory=list)
    """Those loaded so far. A later one hides an earlier one's data sets."""
    datasets: dict[str, Entry] = field(default_factory=dict)
    """The variables that hold a data set which the script named, but never assigned."""
    lacking: set[str] = field(default_factory=set)
    """The data sets that the script asked for in vain, so that a use of one must fail."""
    attached: list[Attachment] = field(default_factory=list)
    """The frames that are attached, newest first."""
    columns: list[str] = field(default_factory=list)
    """The variables that hold a column of an attached frame."""
    is_interactive: bool = False
    """Whether more code may follow that is not yet known."""

    def adopt(self, variables: Mapping[str, object]) -> None:
        """Start from the variables that running code has, by their Python names."""
        self.variables = set(variables)
        self.callables = {name for name, value in variables.items() if isroutine(value)}

    def load_package(self, package: str) -> None:
        """Note a `library()`, after which a data set's name may mean another edition."""
        self.packages.append(package)
        for name, loaded in list(self.datasets.items()):
            if entries(*self.packages)[name].member != loaded.member:
                del self.datasets[name]
                self.variables.discard(self.spellings[name])

    def name_all(self, names: Sequence[str], kept: Collection[str] = ()) -> None:
        """Choose a Python name for each. One that needs no change has first claim on it.

        Only those that must be `kept` may shadow a builtin.
        """
        for name in sorted(names, key=lambda name: identifier(name) != name):
            if name not in self.spellings:
                spelling = identifier(name)
                spelling += "_" * (spelling in PYTHON_BUILTINS and name not in kept and name != "_")
                while spelling in self.names or spelling in RESERVED or spelling == "_":
                    spelling = "dot" if spelling == "_" else spelling + "_"
                self.spellings[name], self.names[spelling] = spelling, name
