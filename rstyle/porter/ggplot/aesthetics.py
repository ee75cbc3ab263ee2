"""`aes`, whose expressions become strings: Python's where that reads the same, or else R's."""

import re

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import values_of, with_children
from rstyle.porter.ggplot.arguments import NULL, given_to, literal, setting, without, written
from rstyle.porter.rules.quoting import quoted
from rstyle.porter.writing.code import Code, Unportable, is_identifier, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.operators import COMPARISONS

_COMPUTED = re.compile(r"\.\.(\w+)\.\.")
_TRUTHS = {"TRUE": "True", "FALSE": "False"}
_SHORT_TRUTHS: dict[n.Node, n.Node] = {
    n.Name("T"): n.Constant("TRUE"),
    n.Name("F"): n.Constant("FALSE"),
}
_PRONOUN = n.Name(".data")


def aes(node: n.Call, scope: Scope) -> Code:
    given = given_to(node, "x y")
    if mapped := given.keys() & {"hjust", "vjust", "fontface"}:
        given = without(node, given, mapped, "drawn without", scope)
    given = without(node, given, ["data"], "R ignores", scope)
    if node.name == "aes_string":
        return _written({name: setting("", value, scope) for name, value in given.items()}, scope)
    return _written({name: _aesthetic(value, scope) for name, value in given.items()}, scope)


def _aesthetic(node: n.Node, scope: Scope) -> Code:
    plain = _without_markers(node)
    code = among_columns(plain, scope)
    if plain != node:
        if _in_python(plain, scope) is None:
            raise Unportable(f"plotnine cannot compute {deparse(plain)} after a statistic")
        return written("after_stat", scope, code)
    # plotnine would take a column such as `Income..k..` for a computed one.
    is_mistaken = _COMPUTED.search(code.text) or "stat(" in code.text
    return written("stage", scope, named={"start": code}) if is_mistaken else code


def _written(named: dict[str, Code], scope: Scope) -> Code:
    unnamed = [named.pop("x")] if "x" in named and named["x"].text != "None" else []
    if unnamed and "y" in named and named["y"].text != "None":
        unnamed.append(named.pop("y"))
    return written("aes", scope, *unnamed, named=named, accepted=named)


def among_columns(node: n.Node, scope: Scope) -> Code:
    """What plotnine takes for an expression in the data's columns."""
    match node:
        case n.Index(target, [n.Argument(None, n.Node() as name)], True) if target == _PRONOUN:
            return setting("", name, scope)
        case n.Unary("!", n.Unary("!", n.Call(n.Name("sym" | "as.name"), [_]) as lookup)) | (
            n.Call(n.Name("get"), [_]) as lookup
        ):
            return setting("", values_of(lookup)[0], scope)
        case n.Member(target, name) if target == _PRONOUN:
            return Code(string(name))
    if node == NULL:
        return Code("None")
    if any(map(_is_injected, n.walk(node))):
        raise Unportable("an aesthetic uses tidy evaluation")
    node = _as_written(node, scope)
    in_r = quoted(node, scope, has_data=True)
    text = node.name if isinstance(node, n.Name) else _in_python(node, scope)
    return in_r if text is None else Code(string(text))


def _as_written(node: n.Node, scope: Scope) -> n.Node:
    """`node` as its title should read, with the imports that its functions need."""
    node = with_children(node, lambda child: _as_written(child, scope))
    match node:
        case n.Call(n.Qualified("base", "is.element"), [_, _]):
            return n.Binary("%in%", *values_of(node))
        case n.Call(function) if (found := scope.provided(function)) and found.module != "rstyle":
            scope.name_of(found)
    return node


def _is_injected(node: n.Node) -> bool:
    match node:
        case n.Unary("!", n.Unary("!")) | n.Block([n.Block()]):
            return True
    return node == _PRONOUN


def _without_markers(node: n.Node) -> n.Node:
    """`node` without `after_stat()` and its older spellings."""
    if isinstance(node, n.Name) and (computed := _COMPUTED.fullmatch(node.name)):
        return n.Name(computed[1])
    if isinstance(node, n.Call) and node.name in ("after_stat", "stat") and values_of(node):
        return values_of(node)[0]
    return with_children(node, _without_markers)


class _OnlyInR(Exception):
    """Python would read the expression differently."""


def _in_python(node: n.Node, scope: Scope) -> str | None:
    try:
        text = _python(node, scope)
    except _OnlyInR:
        return None
    if "Q(" in text:
        scope.ours("Q", "patsy.builtins")
    return text


def _python(node: n.Node, scope: Scope) -> str:
    match node:
        case n.Constant(name) if name in _TRUTHS:
            return _TRUTHS[name]
        case n.Name(name):
            return name if is_identifier(name) else f"Q({name!r})"
        case n.Number(value):
            return literal(value, scope)
        case n.String(text):
            return repr(text)
        case n.Paren(inner):
            return f"({_python(inner, scope)})"
        case n.Unary("-", operand):
            return "-" + _python(operand, scope)
        case n.Binary("^", left, right):
            return f"{_python(left, scope)}**{_python(right, scope)}"
        case n.Binary(op, left, right) if op in COMPARISONS or op in ("+", "-", "*", "/"):
            return f"{_python(left, scope)} {op} {_python(right, scope)}"
        case n.Call(n.Name() | n.Qualified() as function, args):
            if (provided := scope.provided(function)) and provided.area != "ggplot":
                return f"{provided.spelling}({', '.join(_argument(arg, scope) for arg in args)})"
    raise _OnlyInR


def _argument(arg: n.Argument, scope: Scope) -> str:
    if arg.value is None or (arg.name and not is_identifier(arg.name)):
        raise _OnlyInR
    if not arg.name:
        return _python(arg.value, scope)
    return f"{arg.name}={_python(_SHORT_TRUTHS.get(arg.value, arg.value), scope)}"
