"""Leaves out of a call the arguments that R ignores, where R's answer without them is sound."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rstyle.porter.analysis.facts import Form, of_class
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.laziness import has_effects
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.methods import classes_made, may_reach_own_method
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import is_formula
from rstyle.porter.analysis.usage import reaches_out
from rstyle.porter.recorded.dots import Dots, Swallowed, dots_of
from rstyle.porter.writing.code import Unportable
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse

_FLAGS: dict[n.Node | None, str] = {n.Name("T"): "TRUE", n.Name("F"): "FALSE"}


class InDots(NamedTuple):
    """What becomes of the arguments that go into R's dots in one call."""

    left_out: Sequence[tuple[n.Argument, str | None]] = ()
    """Each that R ignores, with the name of the one that follows it in the `Call:` line."""
    is_open: bool = False
    """Whether only running can tell, since it depends on the method or on the rows."""
    in_full: Mapping[str, str] = {}
    """The parameter for each abbreviation that goes through the dots."""

    def kept(self, args: Iterable[n.Argument]) -> list[n.Argument]:
        kept = (arg for arg in args if arg not in dict(self.left_out))
        return [replace(arg, name=self.in_full.get(arg.name or "", arg.name)) for arg in kept]


def in_dots(provided: Provided, args: Sequence[n.Argument], scope: Scope) -> InDots:
    """Note each such argument for the user, or refuse one that was meant to have an effect."""
    labels = [arg.name for arg in args]
    is_namesake = provided.module == "rstyle.mgcv"  # The record is of the gam package's `gam`.
    if is_namesake or not any(labels) or may_reach_own_method(provided, args, scope):
        return InDots()
    first = next((arg.value for arg in args if arg.name in (None, "formula", "object", "x")), None)
    possible, is_certain = _functions_reached(provided, first or n.Constant("NULL"), labels, scope)
    given = [(arg.name, _constant(arg.value)) for arg in args]
    readings = [dots.swallowed(given) if dots else [] for dots in possible]
    swallowed, dots = readings[0], possible[0]
    in_full = {
        label: name
        for label in filter(None, labels)
        if is_certain and dots and label not in provided.formals.positional
        if (name := dots.passed_on_as(label, labels))
    }
    if not any(readings):
        return InDots(in_full=in_full)
    may_be_own_rows = any(each.meant_for == "newdata" for each in swallowed)
    if (
        dots is None
        or not is_certain
        or may_be_own_rows
        or readings.count(swallowed) < len(readings)
    ):
        return _left_to_running(provided.name, readings, scope)
    left_out = [(args[labels.index(each.label)], each) for each in swallowed]
    for arg, each in left_out:
        _check(provided.name, arg, each, scope)
    scope.job.note(f"R's {provided.name}() ignores {arguments_text(dict(left_out))}")
    placed = [(arg, dots.following(each.label, labels)) for arg, each in left_out]
    return InDots(placed, in_full=in_full)


def _left_to_running(function: str, readings: list[list[Swallowed]], scope: Scope) -> InDots:
    """A mistake needs nothing more, since rstyle's method will refuse it."""
    swallowed = (each for reading in readings for each in reading)
    labels = sorted({each.label for each in swallowed if each.meant_for in (None, "newdata")})
    if labels:
        scope.job.note(f"R's {function}() may ignore {' and '.join(map(repr, labels))}")
    return InDots(is_open=bool(labels))


def arguments_text(args: Iterable[n.Argument]) -> str:
    return deparse(n.Call(n.Name("f"), tuple(args)))[len("f(") : -1]


def _check(function: str, arg: n.Argument, swallowed: Swallowed, scope: Scope) -> None:
    label, meant = swallowed
    if meant:
        advice = "so it has no effect" if meant == label else f"where '{meant}' was probably meant"
        raise Unportable(f"R's {function}() ignores '{label}' in silence, {advice}")
    if arg.value and (has_effects(arg.value, scope) or reaches_out(arg.value)):
        raise Unportable(f"R's {function}() ignores '{label}', but may still run its code")


def _functions_reached(
    provided: Provided, first: n.Node, labels: list[str | None], scope: Scope
) -> tuple[list[Dots | None], bool]:
    """What R may call for this first argument, and whether it can call nothing else."""
    facts, is_generic = infer(first, scope), len(provided.methods) > 1
    is_data = facts.is_(Form.ATOMIC | Form.FRAME) and not is_formula(first)

    def method(kind: type) -> Dots | None:
        dots = dots_of(provided.name, kind.__name__)
        return dots and dots.taking(provided.methods[provided.dispatch(kind)].formals.spellings)

    if is_generic and facts.classes:
        return list(map(method, facts.classes)), True
    # The method for a formula takes whatever that for data does.
    dots = (None if is_data else dots_of(provided.name, "formula")) or dots_of(provided.name)
    if is_generic and not (is_data or is_formula(first)):
        # A name that any method takes is surely meant for that one. Not so the `type` of
        # `predict`, which scripts give to every model alike.
        taken = {*provided.formals.spellings, *(dots.defaults if dots else ())}
        taken -= {"type"} if provided.name == "predict" else set()
        possible = (*map(method, classes_made(scope)), dots)
        return [each and each.taking(taken) for each in possible], False
    if provided.area == "models":
        return [dots and dots.taking(provided.formals.spellings)], True
    # Some vectors and matrices, such as a silhouette, have methods of their own.
    special = (each for kind, each in provided.methods.items() if of_class(kind).is_(Form.CELLS))
    dots = dots and dots.taking(name for each in special for name in each.formals.spellings)
    may_be_table = is_data and not facts.is_column and labels.count(None) < 2
    for_table = dots_of(provided.name, "Table") if may_be_table else None
    return [dots, *filter(None, [for_table])], True


def _constant(value: n.Node | None) -> str | None:
    return (
        deparse(value) if isinstance(value, n.Number | n.String | n.Constant) else _FLAGS.get(value)
    )
