"""Where a script or a function binds, changes and reads its variables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rstyle.porter.analysis.tree import SWITCH_VALUE, OuterAssignment, is_assignment
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_OWN_SCOPE = frozenset({"replicate", "with", "within"})
_TAKING_FRAMES = frozenset({"apply", "attach", "dim", "names", "ncol", "nrow", "subset", "with"})
_ARITHMETIC = words("+ - * / ^ : %% %/%")
_MAKERS = words("approxfun colorRampPalette ecdf match.fun Negate splinefun stepfun Vectorize")


class Event(NamedTuple):
    """Something done to a variable, at an offset in the source."""

    offset: int
    value: n.Node | None
    """What is assigned to the whole variable, if the source says."""
    change: n.Node | None = None
    """The target of an assignment to a part, such as `x[i]` or `names(x)`."""
    is_certain: bool = False
    """Whether no branch or loop encloses it."""


def own_nodes(node: n.Node) -> Iterator[n.Node]:
    """`node` and everything inside it that runs in the same scope."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, n.Function) and not _has_own_scope(node):
            pending.extend(reversed(list(n.children(node))))


def _has_own_scope(node: n.Node) -> bool:
    return isinstance(node, n.Call) and node.name in _OWN_SCOPE


def unwrapped(node: n.Node) -> n.Node:
    """`node` without parentheses, or braces that hold only it."""
    match node:
        case n.Paren(inner) | n.Block([inner]):
            return unwrapped(inner)
    return node


def statements_of(body: n.Node) -> tuple[n.Node, ...]:
    return body.statements if isinstance(body, n.Block) else (body,)


def definitions(nodes: Iterable[n.Node]) -> list[tuple[str, n.Function]]:
    """The name and the function of each `name <- function(...) ...` among `nodes`."""
    found = []
    for node in nodes:
        match node:
            case n.Binary("<-" | "=", n.Name(name), n.Function() as function):
                found.append((name, function))
    return found


def holder(target: n.Node) -> n.Node | None:
    """What an assignment to `target` changes: the `x` of `x[i]`, `x$a` or `names(x)`."""
    match target:
        case n.Index(inner) | n.Member(inner) | n.Call(_, [n.Argument(_, inner), *_]):
            return inner
    return None


def root_variable(target: n.Node) -> str | None:
    while (inner := holder(target)) is not None:
        target = inner
    return target.name if isinstance(target, n.Name) else None


def names_in(node: n.Node) -> list[str]:
    """The variables that `node` mentions, each once. A function that is only called is not one."""
    nodes = list(n.walk(node))
    skipped = {id(each.function) for each in nodes if isinstance(each, n.Call)}
    for function in (each for each in nodes if isinstance(each, n.Function)):
        own = {param.name for param in function.params}
        skipped |= {id(e) for e in n.walk(function) if isinstance(e, n.Name) and e.name in own}
    names = (each.name for each in nodes if isinstance(each, n.Name) and id(each) not in skipped)
    return list(dict.fromkeys(names))


def containers(node: n.Node) -> set[str]:
    """The names that `node` treats as frames or matrices, so that they can be no columns."""
    found: list[n.Node | None] = []
    for part in n.walk(node):
        if isinstance(part, n.Member) or (
            isinstance(part, n.Index) and (part.double or len(part.args) > 1)
        ):
            found.append(part.target)
        elif isinstance(part, n.Call) and part.args:
            found += [arg.value for arg in part.args if arg.name in ("data", "newdata")]
            found += [part.args[0].value] * (part.name in _TAKING_FRAMES)
    return {each.name for each in found if isinstance(each, n.Name)}


class Usage:
    """The events of one scope."""

    def __init__(self, statements: Sequence[n.Node]) -> None:
        self.events: dict[str, list[Event]] = defaultdict(list)
        self.outer: set[str] = set()
        """The variables that are assigned with `<<-`."""
        self.inner: set[str] = set()
        """Those that are assigned with `<-`."""
        self.in_arithmetic: list[n.Node] = []
        """The operands of its sums, products and sequences."""
        self._loops: list[n.Node] = []
        for statement in statements:
            for node in own_nodes(statement):
                self._note(node, node is statement)

    def _note(self, node: n.Node, is_certain: bool) -> None:
        if isinstance(node, n.For | n.While | n.Repeat):
            self._loops.append(node)
        if isinstance(node, n.Binary) and node.op in _ARITHMETIC:
            self.in_arithmetic += unwrapped(node.left), unwrapped(node.right)
        if isinstance(node, n.For):
            self.events[node.variable].append(Event(node.sequence.end, None))
        elif isinstance(node, n.Binary) and node.op in ("<-", "="):
            if root := root_variable(node.left):
                (self.outer if isinstance(node, OuterAssignment) else self.inner).add(root)
            if isinstance(node.left, n.Name):
                self.events[node.left.name].append(Event(node.end, node.right, None, is_certain))
            elif name := root_variable(node.left):
                self.events[name].append(Event(node.end, None, node.left))

    def allow_for(self, names: Iterable[str]) -> None:
        """Note variables that functions assign, at a time and to a value that are unknown."""
        for name in names:
            self.events[name].insert(0, Event(0, None))

    def next_change(self, name: str, offset: int) -> n.Node | None:
        """The brackets or `$` through which the value that `name` has at `offset` may change."""
        around = (loop.start for loop in self._loops if loop.start <= offset <= loop.end)
        offset = min(around, default=offset)
        for event in self.events.get(name, ()):
            if event.offset <= offset:
                continue
            if event.change and isinstance(
                innermost := _innermost(event.change), n.Index | n.Member
            ):
                return innermost
            if event.is_certain and event.value and name not in names_in(event.value):
                break
        return None

    def accumulates(self, name: str) -> bool:
        """Whether `name` is a running sum or product, rather than a counter."""
        return any(
            isinstance(step := event.value, n.Binary)
            and step.op in ("+", "*")
            and step.left == n.Name(name)
            and step.right != n.Number(1)
            for event in self.events.get(name, ())
        )

    def is_made_function(self, name: str) -> bool:
        """Whether `name` is given nothing but what one of R's makers of functions returns."""
        values = [event.value for event in self.events.get(name, ())]
        return bool(values) and all(isinstance(v, n.Call) and v.name in _MAKERS for v in values)

    def definition(self, name: str) -> n.Function | None:
        """The function that `name` is first given, if it is given nothing but functions."""
        values = [event.value for event in self.events.get(name, ())]
        functions = [value for value in values if isinstance(value, n.Function)]
        return functions[0] if functions and len(functions) == len(values) else None


def _innermost(target: n.Node) -> n.Node:
    while (inner := holder(target)) is not None and not isinstance(inner, n.Name):
        target = inner
    return target


def read_before_assigned(function: n.Function, usage: Usage) -> list[str]:
    """The locals of `function` whose first value comes from outside it."""
    targets = {
        id(getattr(node, "left", None)) for node in own_nodes(function.body) if is_assignment(node)
    }
    callees = {id(node.function) for node in n.walk(function.body) if isinstance(node, n.Call)}
    parameters = {param.name for param in function.params}
    found = (
        node.name
        for node in own_nodes(function.body)
        if isinstance(node, n.Name)
        and id(node) not in targets | callees
        and node.name in usage.events.keys() - parameters - usage.outer
        and node.start < usage.events[node.name][0].offset
    )
    return list(dict.fromkeys(found))


def reaches_out(node: n.Node) -> bool:
    """Whether `node` would act otherwise if it were made the body of a function."""
    return any(
        (is_assignment(each) and getattr(each, "left", None) != SWITCH_VALUE)
        or isinstance(each, n.Jump | n.For)
        or (isinstance(each, n.Call) and each.name == "return")
        for each in own_nodes(node)
    )


def needs_statements(node: n.Node) -> bool:
    """Whether `node` is more than one Python expression can say."""
    return reaches_out(node) or any(
        isinstance(each, n.While | n.Repeat)
        or (isinstance(each, n.Block) and len(each.statements) != 1)
        or (isinstance(each, n.Call) and each.name == "try")
        for each in own_nodes(node)
    )
