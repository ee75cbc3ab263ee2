"""R's plotmath notation, as `?plotmath` describes it, translated to mathtext."""

import re

from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import words

_GREEK = dict(
    zip(
        """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
        sigma tau upsilon phi chi psi omega""".split(),  # noqa: SIM905
        "αβγδεζηθικλμνξοπρστυφχψω",
    )
)
_SYMBOLS = {
    **_GREEK,
    **{name.capitalize(): letter.upper() for name, letter in _GREEK.items()},
    **dict.fromkeys(("theta1", "vartheta"), r"\vartheta "),
    **dict.fromkeys(("phi1", "varphi"), r"\varphi "),
    **dict.fromkeys(("sigma1", "varsigma"), r"\varsigma "),
    **dict.fromkeys(("...", "ldots"), r"\ldots "),
    **{name: rf"\{name} " for name in ("aleph", "cdots", "degree", "nabla")},
    "omega1": r"\varpi ",
    "Upsilon1": r"\Upsilon ",
    "infinity": r"\infty ",
    "partialdiff": r"\partial ",
    "minute": r"\prime ",
    "second": r"\prime \prime ",
}
_OPERATORS = {
    **{same: same for same in "+-<>:"},
    **{f"%{name}%": rf"\{name} " for name in words("subset subseteq supset supseteq in notin")},
    **{f"%{name}%": rf"\{name}arrow " for name in ("up", "down")},
    "*": "",
    "~": r"\ ",
    "/": "{/}",
    "==": "=",
    "!=": r"\neq ",
    "<=": r"\leq ",
    ">=": r"\geq ",
    "!": r"\neg ",
    "%*%": r"\times ",
    "%/%": r"\div ",
    "%+-%": r"\pm ",
    "%.%": r"\cdot ",
    "%~%": r"\sim ",
    "%~~%": r"\approx ",
    "%=~%": r"\cong ",
    "%==%": r"\equiv ",
    "%prop%": r"\propto ",
    "%notsubset%": r"\nsubset ",
    "%<->%": r"\leftrightarrow ",
    "%->%": r"\rightarrow ",
    "%<-%": r"\leftarrow ",
    "%<=>%": r"\Leftrightarrow ",
    "%=>%": r"\Rightarrow ",
    "%<=%": r"\Leftarrow ",
    "%dblup%": r"\Uparrow ",
    "%dbldown%": r"\Downarrow ",
}
# By name and number of arguments, which stand in place of #1 and #2.
_LAYOUTS = {
    **{(name, 1): rf"\{name}{{#1}}" for name in words("hat tilde dot widehat widetilde sqrt")},
    **{(name, 1): "{#1}" for name in words("displaystyle textstyle")},
    **{(name, 1): "{}_{#1}" for name in words("scriptstyle scriptscriptstyle")},
    **{(name, 2): r"\dfrac{#1}{#2}" for name in ("frac", "over")},
    **{(name, 2): r"\sqrt[#2]{#1}" for name in ("sqrt", "root")},
    ("atop", 2): r"\genfrac{}{}{0}{0}{#1}{#2}",
    ("bar", 1): r"\overline{#1}",
    ("ring", 1): r"\mathring{#1}",
    ("abs", 1): r"\left|#1\right|",
    ("plain", 1): r"\mathrm{#1}",
    ("bold", 1): r"\mathbf{#1}",
    ("italic", 1): r"\mathit{#1}",
    ("bolditalic", 1): r"\mathbfit{#1}",
}
_BIG_OPERATORS = {
    **{name: rf"\{name}" for name in words("sum prod lim liminf limsup inf sup min max")},
    "integral": r"\int",
    "union": r"\bigcup",
    "intersect": r"\bigcap",
}
_DELIMITERS = {
    **{same: same for same in "()[]|"},
    **{name: rf"\{name} " for name in words("lceil rceil lfloor rfloor langle rangle")},
    **dict.fromkeys(("", "."), "."),
    "{": r"\{",
    "}": r"\}",
    "||": r"\Vert ",
}
_UNSUPPORTED = words("underline symbol")
_ESCAPES = {
    **{special: f"{{\\{special}}}" for special in "$%#_{}"},
    **dict.fromkeys(" \n\t", r"\ "),
    "\\": r"{\backslash}",
    "^": r"\text{^}",
    "~": r"\text{~}",
}


class Mathtext(str):
    """A label that matplotlib is to parse. Any other string is drawn as it is."""

    __slots__ = ()


def as_mathtext(node: n.Node) -> str:
    r"""The label for one expression.

    >>> print(as_mathtext(expression("hat(beta)[1]^2").parts[0]))
    $\mathdefault{{\hat{β}}_{1}^{2}}$
    """
    if isinstance(node, n.String):
        return node.value
    return Mathtext(rf"$\mathdefault{{{_group(node)}}}$")


def _group(node: n.Node | None) -> str:
    """Mathtext that is never empty, since a superscript or an accent must have some."""
    return _math(node) or r"\text{ }"


def _math(node: n.Node | None) -> str:
    match node:
        case None:
            return ""
        case n.Name(name):
            return _SYMBOLS.get(name) or _text(name)
        case n.String(text):
            return _text(text)
        case n.Number(value):
            return _text(format_number(value, 7))
        case n.Paren(inner):
            return f"({_math(inner)})"
        case n.Block(statements):
            return "".join(map(_math, statements))
        case n.Unary(op, operand):
            return f"{{{_operator(op)}}}{_math(operand)}"
        case n.Binary("^", n.Index() as subscripted, power):
            return f"{_math(subscripted)}^{{{_group(power)}}}"
        case n.Binary("^", base, power):
            return f"{{{_group(base)}}}^{{{_group(power)}}}"
        case n.Binary(op, left, right):
            return _math(left) + _operator(op) + _math(right)
        case n.Index(target, subscripts):
            return f"{{{_group(target)}}}_{{{_listed([part.value for part in subscripts])}}}"
        case n.Call():
            return _call(node, [part.value for part in node.args])
    return _text(deparse(node))


def _call(call: n.Call, parts: list[n.Node | None]) -> str:
    name = call.name or ""
    if layout := _LAYOUTS.get((name, len(parts))):
        return re.sub(r"#(\d)", lambda place: _group(parts[int(place[1]) - 1]), layout)
    if name in _BIG_OPERATORS and parts:
        bounds = "".join(f"{mark}{{{_group(part)}}}" for mark, part in zip("_^", parts[1:]))
        return rf"{_BIG_OPERATORS[name]}{bounds}\,{_math(parts[0])}"
    if name in ("group", "bgroup") and len(parts) == 3:
        return rf"\left{_delimiter(parts[0])}{_group(parts[1])}\right{_delimiter(parts[2])}"
    if name == "phantom":
        return rf"\hspace{{{_phantom_width(parts)}}}"
    if name in _UNSUPPORTED:
        raise RError(f"{name}() cannot be drawn in a label")
    if name == "paste":
        return "".join(map(_math, parts))
    return _listed(parts) if name == "list" else f"{_math(call.function)}({_listed(parts)})"


def _listed(parts: list[n.Node | None]) -> str:
    return r"\text{,}\ ".join(map(_group, parts))


def _operator(op: str) -> str:
    return _OPERATORS[op] if op in _OPERATORS else rf"\ {_text(op)}\ "


def _delimiter(node: n.Node | None) -> str:
    name = (
        node.value if isinstance(node, n.String) else node.name if isinstance(node, n.Name) else "?"
    )
    if name not in _DELIMITERS:
        raise RError(f"a group's delimiter must be one of {' '.join(_DELIMITERS)}")
    return _DELIMITERS[name]


def _phantom_width(parts: list[n.Node | None]) -> float:
    """In ems, at a little over half an em for each character."""
    return 0.6 * sum(len(deparse(part).strip('"')) for part in parts if part is not None)


def _text(text: str) -> str:
    """Characters that stay as they are, without the spacing of operators."""
    return "".join(c if c.isalnum() else _ESCAPES.get(c) or rf"\text{{{c}}}" for c in text)
