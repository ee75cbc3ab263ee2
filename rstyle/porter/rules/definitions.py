"""The script's own functions, as `def` or `lambda`."""

from dataclasses import replace

from rstyle.porter.analysis import library
from rstyle.porter.analysis.facts import FUNCTION, UNKNOWN, Facts, changed
from rstyle.porter.analysis.laziness import draws, first_use, is_overwritten
from rstyle.porter.analysis.matching import Formals
from rstyle.porter.analysis.s3 import Method
from rstyle.porter.analysis.scope import Fate, Scope
from rstyle.porter.analysis.substitution import (
    IN_APPLY,
    is_called_unseen,
    quoted_parameters,
    text_variable,
)
from rstyle.porter.analysis.usage import (
    Usage,
    names_in,
    needs_statements,
    read_before_assigned,
    statements_of,
    unwrapped,
)
from rstyle.porter.rules.blocks import body_lines
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code, Rank, Unportable, indented, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse


def formals_of(function: n.Function, scope: Scope) -> Formals:
    names = [str(param.name) for param in function.params]
    has_dots = "..." in names
    before_dots = names[: names.index("...")] if has_dots else names
    return Formals(
        spellings={name: scope.spelling(name) for name in names if name != "..."},
        positional=[scope.spelling(name) for name in before_dots],
        takes_unnamed=has_dots,
        takes_named=has_dots,
        unabbreviated=frozenset(map(scope.spelling, names[len(before_dots) + 1 :])),
    )


def missing_flag(parameter: str) -> str:
    """The variable that tells whether a parameter has taken its default."""
    return f"{parameter} is missing"


def definition(
    name: str, function: n.Function, scope: Scope, method: Method | None = None
) -> list[str]:
    """`name <- function(...) ...`"""
    spelling = scope.define(name, FUNCTION)
    if scope.parent is None:
        scope.workspace.functions[name] = function
    translation = Definition(function, scope, runs_at_once=False)
    translation.scope.function_name, translation.scope.method = name, method
    return translation.as_def(
        spelling, Fate("conclude" if name in scope.job.commanded else "return")
    )


@expression.register
def _closure(node: n.Function, scope: Scope) -> Code:
    return Definition(node, scope, runs_at_once=False).as_value()


def anonymous(node: n.Function, scope: Scope, first: Facts = UNKNOWN) -> Code:
    """A function that is passed to one of rstyle's, which calls it with `first` and forgets it."""
    function = Definition(node, scope, runs_at_once=True)
    if node.params:
        function.scope.facts[str(node.params[0].name)] = first
    return function.as_value()


def _is_constant(node: n.Node, scope: Scope) -> bool:
    """Whether a default is the same whenever it is evaluated."""
    match node:
        case n.Number() | n.String() | n.Constant():
            return True
        case n.Name(name):
            is_ours = name in ("T", "F") or library.constant(name) or library.function(name)
            return bool(is_ours) and scope.owner(name) is None
        case n.Call(_, args):
            return node.name == "c" and all(a.value and _is_constant(a.value, scope) for a in args)
        case n.Unary() | n.Binary() | n.Paren():
            return all(_is_constant(child, scope) for child in n.children(node))
    return False


class Definition:
    """One function in translation, with its own scope."""

    def __init__(self, node: n.Function, parent: Scope, runs_at_once: bool) -> None:
        self.node, self.parent = node, parent
        body = node.body
        names = frozenset(str(param.name) for param in node.params)
        called = {each.name for each in n.walk(body) if isinstance(each, n.Call)}
        usage = Usage(statements_of(body))
        self.scope = Scope(
            parent.job,
            usage,
            parent,
            parameters=names,
            callbacks=frozenset(names & called - set(names_in(body))),
            defaults={str(param.name): param.value for param in node.params if param.value},
            facts=dict.fromkeys([*names, *read_before_assigned(node, usage)], UNKNOWN),
            runs_at_once=runs_at_once,
        )
        parent.job.bound |= names
        calls = (
            each for each in n.walk(body) if isinstance(each, n.Call) and each.name == "missing"
        )
        self.asked = {name for each in calls for name in names_in(each)}
        """The parameters of which the function asks whether they are missing."""
        constant = (name for name, x in self.scope.defaults.items() if _is_constant(x, self.scope))
        self.eager = set(constant) - self.asked

    def as_value(self, name: str = "") -> Code:
        """A lambda if one can say it, or else the name of a `def` that comes beforehand."""
        match unwrapped(self.node.body):
            case n.Call(n.Name("return"), [n.Argument(_, n.Node() as body)]) | body:
                pass
        is_simple = not needs_statements(body) and self.eager == set(self.scope.defaults)
        if is_simple and not any(_is_compound(each) for each in n.walk(body)):
            value = expression(body, self.scope)
            return Code(f"lambda {self.signature()}".rstrip() + f": {value}", Rank.LAMBDA)
        first = self.node.params[0].name if self.node.params else None
        name = self.parent.temporary(
            name or (f"for_{self.scope.spelling(first)}" if first else "one_run")
        )
        self.parent.hoisted += self.as_def(name, Fate("return"))
        return Code(name)

    def as_def(self, name: str, fate: Fate) -> list[str]:
        self.scope.fate = fate
        body = [
            *self.declarations(),
            *self.missing_flags(),
            *self.own_copies(),
            *body_lines(self.body_with_defaults(), self.scope, fate),
        ]
        return [f"def {name}({self.signature()}):", *indented(body)]

    def declarations(self) -> list[str]:
        """`global` or `nonlocal` for each variable that `<<-` assigns."""
        scope = self.scope
        for name in sorted(scope.usage.outer):
            if name in scope.usage.inner | scope.parameters:
                raise Unportable(f"'{name}' is the function's own variable, and an outer one too")
            owner = self.parent.owner(name) or scope.top
            scope.declared[name] = owner.declared.get(
                name, "nonlocal" if owner.parent else "global"
            )
            if scope.declared[name] == "global":
                scope.top.define(name, UNKNOWN)
        return [f"{word} {scope.spelling(name)}" for name, word in scope.declared.items()]

    def missing_flags(self) -> list[str]:
        spelling = self.scope.spelling
        asked = sorted(self.asked & self.scope.defaults.keys())
        return [f"{spelling(missing_flag(name))} = {spelling(name)} is None" for name in asked]

    def body_with_defaults(self) -> n.Node:
        """R evaluates a default inside the function, at each call, when it is first used."""
        body, statements = self.node.body, statements_of(self.node.body)
        late = {
            name: value for name, value in self.scope.defaults.items() if name not in self.eager
        }
        if not late or not statements:
            return body
        inserted: dict[int, list[n.Node]] = {}
        # A default that needs another comes after it.
        for name in sorted(late, key=lambda name: bool(late.keys() & set(names_in(late[name])))):
            changing = (self.scope.usage.events.keys() | late.keys()) & set(names_in(late[name]))
            place = first_use(name, self.node) if changing or draws(late[name], self.scope) else 0
            if place < len(statements):
                offset = statements[place - 1].end if place else body.start
                inserted.setdefault(place, []).extend(self.defaulting(name, late[name], offset))
        merged = (
            each for i, last in enumerate(statements) for each in (*inserted.get(i, ()), last)
        )
        return n.Block(tuple(merged), start=body.start, end=body.end)

    def defaulting(self, name: str, value: n.Node, offset: int) -> list[n.Node]:
        variable, is_missing = n.Name(name), n.Verbatim(f"{self.scope.spelling(name)} is None")
        steps: list[n.Node] = [
            n.If(is_missing, n.Binary("<-", variable, value, start=offset, end=offset))
        ]
        if self.scope.usage.next_change(name, offset):
            steps.append(n.Binary("<-", variable, variable))  # This makes its own copy.
        return [replace(step, start=offset, end=offset) for step in steps]

    def own_copies(self) -> list[str]:
        """R's function changes only its own copy of an argument or of an outer variable."""
        scope, lines = self.scope, []
        late = scope.defaults.keys() - self.eager
        given = [str(param.name) for param in self.node.params if param.name not in late]
        for name in given + read_before_assigned(self.node, scope.usage):
            spelling = scope.spelling(name)
            value = spelling if name in scope.parameters else self.outer_value(name)
            if scope.usage.next_change(name, self.node.start):
                value = f"{scope.helper('copy_of')}({value})"
                scope.facts[name] = changed(UNKNOWN)
            if value != spelling:
                lines.append(f"{spelling} = {value}")
        return lines

    def outer_value(self, name: str) -> str:
        owner, spelling = self.parent.owner(name), self.scope.spelling(name)
        if owner is not None and owner.parent is not None:
            self.scope.captured.add(name)
            return spelling
        if owner is None and not self.parent.top.binds(name):
            if not (self.scope.dataset(name) or library.constant(name)):
                return spelling
            if library.constant(name):
                return self.scope.ours(spelling)
            expression(n.Name(name), self.parent)
        return f"globals()[{string(spelling)}]"

    def signature(self) -> str:
        """Call this after translating the body, which finds the variables to capture."""
        scope, parts, is_optional = self.scope, [], False
        # R lets a caller leave out the last parameters, if the function never looks at them.
        named = {node.name for node in n.walk(self.node) if isinstance(node, n.Name)} - {"..."}
        used = {name for name in named & scope.parameters if not is_overwritten(name, self.node)}
        required = [None if param.value else param.name for param in self.node.params]
        for place, param in enumerate(self.node.params):
            name = str(param.name)
            if name == "...":
                parts.append("*args")
                continue
            is_unused = place > 0 and used.isdisjoint(required[place:])
            is_optional |= param.value is not None or name in self.asked or is_unused
            default = (
                expression(scope.defaults[name], self.parent) if name in self.eager else "None"
            )
            parts.append(
                f"{scope.spelling(name)}={default}" if is_optional else scope.spelling(name)
            )
        parts += self.texts_of_arguments()
        parts += [f"{scope.spelling(name)}={scope.spelling(name)}" for name in self.captures()]
        return ", ".join(parts + ["**kwargs"] * ("..." in scope.parameters))

    def texts_of_arguments(self) -> list[str]:
        """The parameters for the code of those arguments that the function deparses."""
        scope, parts = self.scope, []
        for name in quoted_parameters(self.node):
            if is_called_unseen(self.node, scope.job.nodes):
                raise Unportable(f"it asks for the code of '{name}', which another function passes")
            text = deparse(scope.defaults[name]) if name in scope.defaults else IN_APPLY
            parts.append(f"{scope.spelling(text_variable(name))}={string(text)}")
        return parts

    def captures(self) -> list[str]:
        for name in self.scope.captured:
            owner = self.parent.owner(name)
            events = owner.usage.events.get(name, []) if owner else []
            if not self.scope.runs_at_once and any(
                event.offset > self.node.start for event in events
            ):
                raise Unportable(f"an inner function depends on '{name}', which is assigned later")
        return sorted(self.scope.captured)


def _is_compound(node: n.Node) -> bool:
    """Whether `node` is a function that needs a `def`, which a lambda could not hold."""
    if isinstance(node, n.Call) and node.name in ("replicate", "with"):
        return any(arg.value and needs_statements(arg.value) for arg in node.args)
    return isinstance(node, n.Function) and (
        needs_statements(node.body) or any(param.value for param in node.params)
    )
