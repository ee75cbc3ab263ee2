"""The source of the user's current call, for labels.

R labels an axis or a table with the text of the argument. Python can usually recover that text,
but not always (not from standard input), so nothing but a label may depend on this module, and
nothing here raises.
"""

import ast
import functools
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import takewhile
from types import CodeType, FrameType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from rstyle.call_stack import frames_to_user, user_globals
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import identifier_form
from rstyle.syntax.nodes import Name, Node
from rstyle.syntax.respell import R_NAMES, literal, look_up, respell, variable


@dataclass(frozen=True, eq=False)
class Written:
    """Arguments as they were written. `complete` is false where `*` or `**` hides some."""

    named: dict[str, Node] = field(default_factory=dict)
    dots: tuple[Node, ...] = ()
    complete: bool = False
    typed: tuple[tuple[Node, str], ...] = ()
    """Each argument, with its text in Python."""


class Given(NamedTuple):
    """One of R's dots: its name ("" if it has none), its value and, if unnamed, its source."""

    name: str
    value: Any
    node: Node | None

    @property
    def label(self) -> str | None:
        return self.name or _text(self.node)

    @property
    def heading(self) -> str | None:
        return self.name or _bare_name(self.node)


_EVALUATED: ContextVar[Sequence[tuple[object, Node]]] = ContextVar("evaluated", default=())
_WRITTEN: WeakKeyDictionary[ast.Call, dict[CodeType, Written]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class CallSite:
    """What is known of the arguments of one call. Use it during that call; do not store it."""

    frame: FrameType
    written: Written = field(default_factory=Written)
    passed_on: Sequence[tuple[object, Node]] = ()
    typed: Sequence[tuple[Node, str]] = ()

    def node(self, parameter: str, value: object) -> Node | None:
        """The expression given for `parameter`, whose unconverted value is `value`."""
        return self.written.named.get(parameter) or self._recognised(value)

    def label(self, parameter: str, value: object) -> str | None:
        """R's text for an argument, as for a printout."""
        return _text(self.node(parameter, value))

    def axis_label(self, parameter: str, value: object) -> str | None:
        """An argument as the user typed it. A port, which calls `r_names`, keeps R's text."""
        node = self.node(parameter, value)
        typed = () if R_NAMES in self.frame.f_globals else self.typed
        return next((text for each, text in typed if each is node), _text(node))

    def name(self, parameter: str, value: object) -> str | None:
        """The argument if it is a bare variable, as for a table's heading."""
        return _bare_name(self.node(parameter, value))

    def dot_nodes(self, values: Sequence[object]) -> list[Node | None]:
        """The expression given for each of the function's `*args`."""
        if len(self.written.dots) == len(values):
            return list(self.written.dots)
        return [self._recognised(value) for value in values]

    def dots(self, values: Sequence[object]) -> list[str | None]:
        return [_text(node) for node in self.dot_nodes(values)]

    def arguments(self, values: Sequence[object], named: Mapping[str, object]) -> list[Given]:
        """The function's `*args` and `**kwargs` as the one list that R's dots are."""
        given = [Given("", value, node) for value, node in zip(values, self.dot_nodes(values))]
        for key, value in named.items():
            name = given_name(key)
            given.append(Given(name, value, None if name else self.node(key, value)))
        return given

    def _recognised(self, value: object) -> Node | None:
        """Without source for it, know an argument by its identity."""
        if scalar := literal(value):
            return scalar
        for passed, node in (*_EVALUATED.get(), *self.passed_on):
            if passed is value:
                return node
        for scope in (self.frame.f_locals, self.frame.f_globals):
            for name, held in list(scope.items()):
                if held is value and isinstance(name, str) and not name.startswith("_"):
                    return variable(name, self.frame)
        return None


def call_site(function: Callable[..., object]) -> CallSite:
    """The user's call that led to `function`, which is running.

    The user may have called it, a generic that dispatched to it, or some other function of ours.
    """
    *inner, frame = frames_to_user()
    try:
        return _read(function, frame, inner)
    except Exception:
        return CallSite(frame)


@contextmanager
def written_as(arguments: Sequence[tuple[object, Node]]) -> Iterator[None]:
    """Lend each value its source, for a call that is made from R text rather than from Python."""
    token = _EVALUATED.set(arguments)
    try:
        yield
    finally:
        _EVALUATED.reset(token)


def given_name(keyword: str) -> str:
    """The name that a keyword gives its value. `_2=x` gives none.

    That is how an unnamed argument follows a named one, as in R's `cbind(one = 1, x)`.

    >>> given_name("one"), given_name("_2")
    ('one', '')
    """
    return "" if keyword[:1] == "_" and keyword[1:].isdecimal() else keyword


def python_spellings(name: str, script: Mapping[str, Any]) -> list[str]:
    """What a script with these globals may call the variable that R calls `name`."""
    declared = [ours for ours, rs in script.get(R_NAMES, {}).items() if rs == name]
    return declared or list(dict.fromkeys([name, identifier_form(name.replace(".", "_"))]))


def r_names(**spellings: str) -> None:
    """Say how R spells some of this script's variables, for headings, labels and `Call:` lines.

    >>> r_names(glm_pred="glm.pred")
    """
    user_globals().setdefault(R_NAMES, {}).update(spellings)


def _read(function: Callable[..., object], frame: FrameType, inner: list[FrameType]) -> CallSite:
    from executing import Source

    call = Source.executing(frame).node
    if not isinstance(call, ast.Call):
        return CallSite(frame)
    # Under `map` or `sorted(key=)` the executing call is not a call of ours.
    callee = look_up(call.func, frame)
    if getattr(callee, "__code__", None) is not inner[-1].f_code:
        return CallSite(frame)
    entry = next((f for f in reversed(inner) if not _only_forwards(f.f_code)), inner[-1])
    written = _written(call, entry.f_code, frame)
    if inspect.unwrap(function).__code__ is entry.f_code:
        return CallSite(frame, written, typed=written.typed)
    is_method = callee == function
    return CallSite(
        frame, written if is_method else Written(), _with_values(written, entry), written.typed
    )


def _only_forwards(code: CodeType) -> bool:
    """Whether this is a decorator's or a dispatcher's `wrapper(*args, **kwargs)`."""
    return code.co_argcount == 0 and "<locals>" in code.co_qualname


def _written(call: ast.Call, code: CodeType, frame: FrameType) -> Written:
    """Match the arguments of `call` to the parameters of `code`, once for each call site."""
    known = _WRITTEN.setdefault(call, {})
    if code not in known:
        plain = list(takewhile(lambda arg: not isinstance(arg, ast.Starred), call.args))
        positional = [respell(arg, frame) for arg in plain]
        named = dict(zip(code.co_varnames[: code.co_argcount], positional))
        keywords = {k.arg: k.value for k in call.keywords if k.arg}
        named |= {name: respell(value, frame) for name, value in keywords.items()}
        nodes = [*positional, *(named[name] for name in keywords)]
        typed = tuple(zip(nodes, map(ast.unparse, [*plain, *keywords.values()])))
        complete = len(plain) == len(call.args) and all(k.arg for k in call.keywords)
        known[code] = Written(named, tuple(positional[code.co_argcount :]), complete, typed)
    return known[code]


def _with_values(written: Written, entry: FrameType) -> list[tuple[object, Node]]:
    """Pair each written argument with the value that the function running in `entry` holds."""
    arguments = inspect.getargvalues(entry)
    held = arguments.locals.get(arguments.keywords or "", {}) | dict(arguments.locals)
    pairs = [(held[name], node) for name, node in written.named.items() if name in held]
    return [*pairs, *zip(held.get(arguments.varargs or "", ()), written.dots)]


@functools.lru_cache(maxsize=256)  # A call in a loop asks for the same labels.
def _text(node: Node | None) -> str | None:
    return None if node is None else _bare_name(node) or deparse(node)


def _bare_name(node: Node | None) -> str | None:
    return node.name if isinstance(node, Name) else None
