"""Matches a generic's arguments, which R does only once it has chosen the method."""

from collections.abc import Sequence

from rstyle.dispatch import declared_classes
from rstyle.formulas import Formula
from rstyle.porter.analysis import library
from rstyle.porter.analysis.facts import Facts, Form, of_class
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.matching import DOTS, Formals, Passed, match
from rstyle.porter.analysis.returns import annotated
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import is_formula
from rstyle.porter.writing.code import Unportable, identifier
from rstyle.syntax import nodes as n


def match_method(
    provided: Provided, args: Sequence[n.Argument], scope: Scope
) -> list[Passed] | None:
    """The arguments as the method takes them, or None if only running can tell which method."""
    general = match(provided.name, args, provided.formals, keeps_names=False)
    if not general or any(each.value == DOTS for each in general):
        return general
    first = general[0].value
    facts = infer(first, scope)
    classes: list[type] = [Formula] if is_formula(first) else facts.classes
    args = [n.Argument(None, first), *(arg for arg in args if arg.value is not first)]
    unchanged = _keywords(as_written(args, general))
    readings: dict[tuple[str | None, ...], list[Passed]] = {}
    strained: dict[tuple[str | None, ...], list[Passed]] = {}
    refusal = None
    for formals in _candidates(provided, classes, facts, scope):
        try:
            passed = match(provided.name, args, formals, keeps_names=False)
        except Unportable as error:
            refusal = error
            continue
        is_plain = classes or not _is_strained(passed, args)
        (readings if is_plain else strained).setdefault(_keywords(passed), passed)
    readings = readings or strained
    if refusal and classes and not readings:
        raise refusal
    if len(readings) > 1:
        return None
    if not readings or set(readings) == {unchanged} == {_keywords(general)}:
        return general
    return next(iter(readings.values()))


def as_written(args: Sequence[n.Argument], general: list[Passed]) -> list[Passed]:
    """The arguments under the names that the script gave them, the one that dispatches first."""
    first = general[0].value
    rest = (arg for arg in args if arg.value is not first)
    given = (Passed(a.value, None, a.name and identifier(a.name)) for a in rest if a.value)
    return [Passed(first, general[0].parameter), *given]


def may_reach_own_method(provided: Provided, args: Sequence[n.Argument], scope: Scope) -> bool:
    """Whether a call of a generic may go to a method that the script defines."""
    own = {method.r_class for method in scope.job.methods.get(provided.name, ())}
    first = args[0].value if args and not args[0].name else None
    if not own or not first or not (classes := infer(first, scope).classes):
        return bool(own)
    declared = map(declared_classes, classes)
    return not all(names and own.isdisjoint(names) for names in declared)


def classes_made(scope: Scope) -> set[type]:
    """The classes of the results that the functions which the script names may return."""
    functions = filter(None, map(library.function, scope.workspace.spellings))
    return {kind for each in functions for kind in annotated(each.returns).result_classes}


def _candidates(
    provided: Provided, classes: list[type], first: Facts, scope: Scope
) -> list[Formals]:
    """The methods that a first argument with these facts may reach."""
    methods = provided.methods
    if classes:
        kinds = provided.reached_by(classes)
    else:
        kinds = [each for each in methods if not of_class(each).is_(Form.RESULT)]
        kinds += provided.reached_by(classes_made(scope)) if Form.RESULT in first.form else []
    return [methods[kind].formals for kind in kinds]


def _is_strained(passed: list[Passed], args: Sequence[n.Argument]) -> bool:
    """Whether a method fits only if a name was meant to displace an earlier unnamed argument.

    `plot(x, y, type = "l")` is not meant for a forest, whose second parameter is `type`.
    """
    last_unnamed = max(place for place, arg in enumerate(args) if not arg.name)
    late = {id(arg.value) for arg in args[last_unnamed + 1 :]}
    return any(each.keyword is None and id(each.value) in late for each in passed)


def _keywords(passed: list[Passed]) -> tuple[str | None, ...]:
    return tuple(each.keyword for each in sorted(passed, key=lambda each: each.keyword is not None))
