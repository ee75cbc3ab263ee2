"""R's argument matching, and the order in which Python can take the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rstyle.porter.writing.code import Unportable, identifier
from rstyle.syntax import nodes as n

DOTS = n.Name("...")


@dataclass(frozen=True)
class Formals:
    """A function's parameters."""

    spellings: dict[str, str]
    """Each parameter's Python name, by its R name."""
    positional: list[str]
    positional_only: int = 0
    takes_unnamed: bool = False
    takes_named: bool = False
    unabbreviated: frozenset[str] = frozenset()
    """The parameters after R's dots, which must be named in full."""
    passed_on: frozenset[str] = frozenset()
    """Names that the dots take as they stand, though they might abbreviate a parameter."""


class Passed(NamedTuple):
    """One argument of the Python call. It goes by position if it has no keyword."""

    value: n.Node
    parameter: str | None = None
    keyword: str | None = None

    @property
    def role(self) -> str | None:
        return self.parameter or self.keyword


def match(
    name: str, args: Sequence[n.Argument], formals: Formals, keeps_names: bool
) -> list[Passed]:
    """The arguments of a call, by name, then by abbreviation, then by position.

    If `keeps_names`, the names that are left over are data, as in `c(a.b = 1)`, and their order
    among the unnamed arguments matters.
    """
    parameters = _match_names(name, args, formals, abbreviates=not keeps_names)
    unfilled = (p for p in formals.positional if p not in parameters.values())
    for position, arg in enumerate(args):
        if arg.value == DOTS:
            break
        if not arg.name and (parameter := next(unfilled, None)):
            parameters[position] = parameter
    given = {position: arg.value for position, arg in enumerate(args) if arg.value is not None}
    has_dots = any(position not in parameters and not args[position].name for position in given)
    leading = _leading(args, {p: i for i, p in parameters.items() if i in given}, formals, has_dots)
    passed = [Passed(given.pop(position), parameters[position]) for position in leading]
    after_name = False
    for position, value in given.items():
        label = args[position].name
        if position in parameters:
            passed.append(Passed(value, parameters[position], parameters[position]))
        elif label:
            after_name = keeps_names
            passed.append(Passed(value, None, label if keeps_names else _in_full(label, formals)))
        elif value != DOTS and not formals.takes_unnamed:
            raise Unportable(f"{name}() is given more arguments than it takes in Python")
        else:
            passed.append(Passed(value, None, f"_{position + 1}" if after_name else None))
    return passed


def _in_full(label: str, formals: Formals) -> str:
    """The keyword for the dots. It may abbreviate one that they pass on, as `lw` does `lwd`."""
    keyword = identifier(label)
    longer = [name for name in formals.passed_on if name.startswith(keyword)]
    return longer[0] if len(longer) == 1 else keyword


def _match_names(
    name: str, args: Sequence[n.Argument], formals: Formals, abbreviates: bool
) -> dict[int, str]:
    """The parameter of each named argument, by its place in the call."""
    named = {position: arg.name for position, arg in enumerate(args) if arg.name}
    found = {
        i: formals.spellings[label] for i, label in named.items() if label in formals.spellings
    }
    for position, label in named.items():
        if position in found:
            continue
        free = {r: ours for r, ours in formals.spellings.items() if ours not in found.values()}
        candidates = [ours for ours in free.values() if ours == identifier(label)]
        if not candidates and abbreviates and identifier(label) not in formals.passed_on:
            longer = (ours for r, ours in free.items() if r.startswith(label))
            candidates = [ours for ours in longer if ours not in formals.unabbreviated]
        if len(candidates) == 1:
            found[position] = candidates[0]
        elif not formals.takes_named:
            problem = "could mean several arguments" if candidates else "is not an argument"
            raise Unportable(f"'{label}' {problem} of {name}() in Python")
    if len(set(found.values())) < len(found):
        raise Unportable(f"{name}() is given one argument twice")
    return found


def _leading(
    args: Sequence[n.Argument], places: dict[str, int], formals: Formals, has_dots: bool
) -> list[int]:
    """The arguments to pass by position: as far as the last that has to go, or went, that way."""
    run = []
    for parameter in formals.positional:
        if parameter not in places:
            break
        run.append(places[parameter])
    if has_dots and formals.takes_unnamed and all(arg.value != DOTS for arg in args):
        if len(run) < len(formals.positional):
            raise Unportable("an argument is left empty")
        return run
    while len(run) > formals.positional_only and args[run[-1]].name:
        run.pop()
    return run
