"""The record of a model's call, which prints as R's `match.call()` does."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from rstyle.syntax import nodes as n
from rstyle.syntax.caller import CallSite, call_site
from rstyle.syntax.deparser import deparse_lines
from rstyle.syntax.names import r_name
from rstyle.syntax.respell import CODE_ARGUMENTS, as_code


@dataclass(frozen=True, repr=False)
class ModelCall:
    """A function's R name, and the text of each argument by its Python name. It holds no values.

    >>> call = ModelCall("lm", {}).updated(formula="y~x", data="d", subset="x>0")
    >>> call.updated(formula="y ~ 1", subset=None)
    lm(formula = y ~ 1, data = d)
    >>> call.positional("formula")
    lm(y ~ x, data = d, subset = x > 0)
    """

    function: str
    arguments: Mapping[str, n.Node]
    unnamed: tuple[str, ...] = ()
    package: str | None = None

    r_class = "call"

    @property
    def node(self) -> n.Call:
        args = (
            n.Argument(None if name in self.unnamed else r_name(name), value)
            for name, value in self.arguments.items()
        )
        name = n.Qualified(self.package, self.function) if self.package else n.Name(self.function)
        return n.Call(name, tuple(args))

    def lines(self, cutoff: float = 60) -> list[str]:
        """The lines of R's `deparse(call, cutoff)`."""
        return deparse_lines(self.node, cutoff)

    def updated(self, **changes: n.Node | str | None) -> "ModelCall":
        """A copy with arguments replaced in place, added at the end, or dropped (None)."""
        merged = {**self.arguments, **changes}
        kept = {
            name: as_code(value) if isinstance(value, str) else value
            for name, value in merged.items()
            if value is not None
        }
        return replace(self, arguments=kept)

    def positional(self, *names: str) -> "ModelCall":
        """A copy that shows these arguments without their names, as `lda` does."""
        return replace(self, unnamed=names)

    def __len__(self) -> int:
        """R counts the function with its arguments."""
        return 1 + len(self.arguments)

    def __repr__(self) -> str:
        return "\n".join(self.lines())


def model_call(function: Callable[..., object], /, **values: object) -> ModelCall:
    """The user's call of `function`, which passes on its own arguments as it received them.

    The call shows the arguments that the user wrote. Where the source is out of reach, it shows
    those of `values` that are not the defaults.
    """
    site, defaults = call_site(function), _defaults(function)
    given = dict.fromkeys(site.written.named)
    if not site.written.complete:
        given |= {
            name: None for name in values if not _is_default(values[name], defaults.get(name))
        }
    in_order = [name for name in defaults if name in given] + [
        name for name in given if name not in defaults
    ]
    arguments = {name: argument_node(site, name, values.get(name)) for name in in_order}
    return ModelCall(r_name(function.__name__), arguments)


def argument_node(site: CallSite, name: str, value: object) -> n.Node:
    """How a call shows one argument: a formula or a condition loses its quotes."""
    node = site.node(name, value)
    is_code = isinstance(value, str) and (name in CODE_ARGUMENTS or "~" in value)
    if is_code and not isinstance(node, n.Name | n.Call | n.Index):
        return as_code(str(value))
    return node or n.Name(r_name(name))


@cache
def _defaults(function: Callable[..., object]) -> dict[str, object]:
    return {name: p.default for name, p in inspect.signature(function).parameters.items()}


def _is_default(value: object, default: object) -> bool:
    is_plain = type(value) in (bool, str, int, float)  # NA, a kind of float, cannot be compared.
    return value is default or (is_plain and value == default)
