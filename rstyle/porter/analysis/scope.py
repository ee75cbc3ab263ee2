"""What each of R's names means at the current point of a translation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from rstyle.datasets.catalogue import Entry, entries
from rstyle.porter import support
from rstyle.porter.analysis import library
from rstyle.porter.analysis.facts import UNKNOWN, Facts, Form
from rstyle.porter.analysis.job import Job
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.s3 import Method
from rstyle.porter.analysis.usage import Usage
from rstyle.porter.analysis.workspace import RESERVED, Workspace
from rstyle.syntax import nodes as n
from rstyle.syntax.names import r_name


@dataclass(frozen=True)
class Fate:
    """What becomes of a statement's value. In R every statement has one."""

    action: Literal["discard", "print", "return", "conclude", "assign"]
    """To conclude is to return, except that nobody wants a value that R would hide."""
    assignment: n.Binary | None = None


DISCARD, PRINT = Fate("discard"), Fate("print")


@dataclass
class Scope:
    """The top level or one function."""

    job: Job
    usage: Usage
    parent: "Scope | None" = None
    parameters: frozenset[str] = frozenset()
    callbacks: frozenset[str] = frozenset()
    """The parameters that hold functions."""
    defaults: dict[str, n.Node] = field(default_factory=dict)
    facts: dict[str, Facts] = field(default_factory=dict)
    hoisted: list[str] = field(default_factory=list)
    """Definitions that must come before the current statement."""
    temporaries: set[str] = field(default_factory=set)
    captured: set[str] = field(default_factory=set)
    """Variables of enclosing functions that only strings mention, so Python would not keep."""
    runs_at_once: bool = False
    """Whether this function is an argument, and so sees its parent's variables as they are now."""
    loops: int = 0
    fate: Fate | None = None
    """What `return()` does here."""
    declared: dict[str, str] = field(default_factory=dict)
    """The variables that `<<-` assigns here, and whether each is "global" or "nonlocal"."""
    function_name: str | None = None
    method: Method | None = None
    """What this function is, if it is an S3 method."""
    shared: set[str] = field(default_factory=set)
    """Variables from earlier cells of a notebook, whose values others may hold too."""

    @property
    def workspace(self) -> Workspace:
        return self.job.workspace

    @property
    def top(self) -> "Scope":
        return self if self.parent is None else self.parent.top

    @property
    def runs_later(self) -> bool:
        """Whether this code may run after the current top-level statement has ended."""
        return any(scope.parent and not scope.runs_at_once for scope in self.outwards())

    def dataset(self, name: str) -> Entry | None:
        """The data set that `name` means here, unless it is a variable's."""
        return entries(*self.workspace.packages).get(name)

    def may_be_attached(self, name: str) -> bool:
        """Whether R might find `name`, which is no variable, among the attached frames' columns."""
        if name in self.job.containers and (self.dataset(name) or name in self.job.unseen):
            return False
        is_unknown = self.job.attaches and (self.runs_later or self.job.attaches_unseen)
        frames = (each.columns for each in self.workspace.attached)
        return is_unknown or any(columns is None or name in columns for columns in frames)

    def may_be_attached_letter(self, name: str) -> bool:
        """Whether `T` or `F` may be a column, since the script takes it for one somewhere."""
        return name in self.job.column_names and self.may_be_attached(name)

    def outwards(self) -> Iterator["Scope"]:
        yield self
        if self.parent is not None:
            yield from self.parent.outwards()

    def spelling(self, name: str) -> str:
        if name not in self.workspace.spellings:
            self.workspace.name_all([name])
        return self.workspace.spellings[name]

    def binds(self, name: str) -> bool:
        """Whether this scope binds `name`, at any point."""
        if self.parent is None and self.spelling(name) in self.workspace.variables:
            return True
        return name in self.usage.events or name in self.parameters

    def owner(self, name: str) -> "Scope | None":
        """The scope whose variable `name` is. At top level, it must be assigned by now."""
        found = next((scope for scope in self.outwards() if scope.binds(name)), None)
        is_assigned = self.spelling(name) in self.workspace.variables or name in self.top.parameters
        if found is not self.top or is_assigned:
            return found
        return found if self.runs_later and not self.dataset(name) else None

    def define(self, name: str, facts: Facts) -> str:
        """Note that `name` is assigned here, and give its spelling."""
        self.facts[name] = facts
        self.job.bound.add(name)
        if self.parent is None:
            self.workspace.variables.add(self.spelling(name))
            self.workspace.functions.pop(name, None)
            self.workspace.datasets.pop(name, None)
            if name in self.workspace.columns:
                self.workspace.columns.remove(name)
        return self.spelling(name)

    def forget(self, name: str) -> None:
        self.define(name, UNKNOWN)
        self.workspace.variables.discard(self.spelling(name))
        del self.facts[name]

    def merge(self, other: dict[str, Facts]) -> None:
        """Allow for another path to this point, on which these facts hold."""
        for name, facts in other.items():
            self.facts[name] = self.facts.get(name, facts) | facts

    def temporary(self, wanted: str) -> str:
        """A Python name that nothing else here has."""
        taken = {name for scope in self.outwards() for name in scope.temporaries}
        taken |= {*self.workspace.names, *library.exported(), *RESERVED}
        numbered = (wanted if number == 1 else f"{wanted}_{number}" for number in count(1))
        name = next(name for name in numbered if name not in taken)
        self.temporaries.add(name)
        if self.parent is None:
            self.job.temporaries.add(name)
        return name

    def ours(self, spelling: str, module: str = "rstyle") -> str:
        """How to name something of rstyle's here, where a variable may have taken its name."""
        name = self.workspace.names.get(spelling)
        is_hidden = name is not None and any(scope.binds(name) for scope in self.outwards())
        # readr's `read_csv` must not take the place of R's `read.csv`.
        is_hidden |= (
            module != "rstyle"
            and spelling in library.exported()
            and (
                self.workspace.is_interactive
                or r_name(spelling) in self.workspace.spellings.keys() - {spelling}
            )
        )
        is_hidden = is_hidden or spelling in self.workspace.variables
        # A script may use the `gam` of two packages.
        if is_hidden or self.job.homes.setdefault(spelling, module) != module:
            self.job.modules.add(module)
            return f"{module}.{spelling}"
        if module != "rstyle":
            self.job.imports.setdefault(module, set()).add(spelling)
        return spelling

    def name_of(self, provided: Provided) -> str:
        return self.ours(provided.spelling, provided.module)

    def helper(self, name: str) -> str:
        return self.ours(name, support.__name__)

    def definition(self, name: str) -> n.Function | None:
        """The script's function of this name, if it is known."""
        for scope in self.outwards():
            if scope.parent is None and name in self.workspace.functions:
                return self.workspace.functions[name]
            if name in scope.callbacks:
                break
            if (function := scope.usage.definition(name)) and self.owner(name):
                return function
        return None

    def provided(self, function: n.Node) -> Provided | None:
        """The rstyle function that a call of `function` reaches. R skips other variables."""
        match function:
            case n.Qualified(package, name) if package in library.PACKAGES:
                if name in library.MASKED.get(package, ()):
                    return None
            case n.Name(name) if not (self.holds_function(name) or self.masking_package(name)):
                pass
            case _:
                return None
        found = (find(function, self.workspace.packages) for find in library.FINDERS)
        loaded = (
            [function.package] if isinstance(function, n.Qualified) else self.workspace.packages
        )
        if name == "select" and "MASS" in loaded:  # The plain name is left to dplyr.
            name = "select.ridgelm"
        return next(filter(None, found), None) or library.function(name)

    def masking_package(self, name: str) -> str | None:
        """The package, if any, in which R now finds another function of this name than ours."""
        for package in reversed(dict.fromkeys(self.workspace.packages)):
            if name in library.MASKED.get(package, ()):
                return package
            if package in library.packages_of(name) and name not in library.STAYS_MASKED:
                break
        return None

    def may_hold_function(self, name: str) -> bool:
        """Whether a call of `name` could reach a variable. `qr <- qr(x)` makes no function."""
        owner = self.owner(name)
        if owner is None:
            return bool(self.loops) and self.top.usage.definition(name) is not None
        is_current = owner is self and not self.loops and name in owner.facts
        if is_current and Form.FUNCTION not in owner.facts[name].form:
            return False
        values = [event.value for event in owner.usage.events.get(name, ()) if not event.change]
        is_own_result = (isinstance(value, n.Call) and value.name == name for value in values)
        return name in owner.parameters or not values or not all(is_own_result)

    def holds_function(self, name: str) -> bool:
        owner = self.owner(name)
        if owner is None:
            return False
        is_function = name in owner.facts and owner.facts[name].is_(Form.FUNCTION)
        is_function |= owner.usage.is_made_function(name)
        return is_function or name in owner.callbacks or self.definition(name) is not None
