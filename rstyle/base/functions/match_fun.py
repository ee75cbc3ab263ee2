"""The function that a `FUN` argument stands for."""

import builtins
import operator
import sys
from collections.abc import Callable
from typing import Any

from rstyle.base.arguments import like_inputs, wrong_type
from rstyle.errors import RError, did_you_mean
from rstyle.objects import as_r, r
from rstyle.syntax.caller import call_site, written_as
from rstyle.syntax.parser import parse

_OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "%%": operator.mod,
    "%/%": operator.floordiv,
    "%*%": operator.matmul,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "&": operator.and_,
    "|": operator.or_,
}
# `tapply(x, g, max)` means R's max, which takes `na_rm` and can return NA.
_R_TWINS = {getattr(builtins, name): name for name in ("sum", "min", "max", "range", "any", "all")}


def match_fun(FUN: object, *, argument: str = "FUN") -> Callable[..., Any]:
    """A function, or the one that a string such as "mean" or "+" names.

    >>> match_fun("+")(1, 2)
    3.0
    """
    if isinstance(FUN, str):
        return _named(FUN)
    if not callable(FUN):
        raise wrong_type(FUN, argument, "a function, such as mean or lambda x: ...")
    return next((_named(name) for twin, name in _R_TWINS.items() if FUN is twin), FUN)


def _named(name: str) -> Callable[..., Any]:
    if name in _OPERATORS:
        return lambda x, y: like_inputs(_OPERATORS[name](as_r(x), as_r(y)), x, y)
    if name in ("[", "[[", "$"):
        return lambda x, *key: (r(x) if name == "[" else r(x).item)[key if key[1:] else key[0]]
    spelled = name.replace(".", "_")
    known = vars(sys.modules["rstyle"])
    frame = call_site(match_fun).frame
    for scope in (frame.f_locals, frame.f_globals, known):
        for candidate in (spelled, f"{spelled}_"):
            if callable(function := scope.get(candidate)):
                return function
    raise RError(f"no function is named {name!r}{did_you_mean(spelled, known)}")


def labelling(function: Callable[..., Any], source: str) -> Callable[..., Any]:
    """A test or a chart, told that R calls its data `source`; any other function as it is."""
    if not str(getattr(function, "__module__", "")).startswith(
        ("rstyle.inference", "rstyle.graphics")
    ):
        return function
    node = parse(source)

    def call(x: object, *args: object, **kwargs: object) -> Any:
        with written_as([(x, node)]):
            return function(x, *args, **kwargs)

    return call
