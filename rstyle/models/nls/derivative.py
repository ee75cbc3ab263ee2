"""`D`: the derivative of R code, simplified no further than R simplifies it."""

from rstyle.base.arguments import string
from rstyle.errors import RError
from rstyle.formulas.notation import Code
from rstyle.graphics.plotmath.expression import Expression
from rstyle.syntax.deparser import deparse
from rstyle.syntax.nodes import Argument, Binary, Call, Name, Node, Number, Paren, Unary
from rstyle.syntax.parser import parse
from rstyle.typing import NumberLike, TextLike

_ZERO, _ONE, _TWO = Number(0), Number(1), Number(2)


def D(expr: TextLike | Expression | Code | NumberLike, name: TextLike) -> Code | float:
    """The derivative of some arithmetic with respect to one variable, as code or as a number.

    >>> D("a * exp(-b * x)", "x")
    -(a * (exp(-b * x) * b))
    """
    if isinstance(expr, int | float):
        return 0.0
    if isinstance(expr, Expression | Code):
        node = expr.node if isinstance(expr, Code) else expr.parts[0]
    else:
        node = parse(string(expr, "expr"))
    found = derivative(node, string(name, "name"))
    return float(found.value) if isinstance(found, Number) else Code(parse(deparse(found)))


def derivative(node: Node, name: str) -> Node:
    """By the rules for sums, products, quotients and powers, and the chain rule."""
    match node:
        case Number() | Name():
            return _ONE if node == Name(name) else _ZERO
        case Paren(u) | Unary("+", u):
            return derivative(u, name)
        case Unary("-", u):
            return _negative(derivative(u, name))
        case Binary("+" | "-" | "*" | "/" | "^" as operator, u, v):
            return _of_operation(operator, u, v, derivative(u, name), derivative(v, name))
        case Call(Name(function), (Argument(_, Node() as u),)):
            return _of_call(function, u, derivative(u, name))
    raise RError(f"{deparse(node)} is not in the derivatives table")


def _of_operation(operator: str, u: Node, v: Node, du: Node, dv: Node) -> Node:
    match operator, v:
        case "+", _:
            return _plus(du, dv)
        case "-", _:
            return _minus(du, dv)
        case "*", _:
            return _plus(_times(du, v), _times(u, dv))
        case "/", _:
            return _minus(_over(du, v), _over(_times(u, dv), _power(v, _TWO)))
        case "^", Number(exponent):
            return _times(v, _times(du, _power(u, Number(exponent - 1))))
    by_base = _times(_power(u, _minus(v, _ONE)), _times(v, du))
    return _plus(by_base, _times(_power(u, v), _times(_call("log", u), dv)))


def _of_call(function: str, u: Node, du: Node) -> Node:
    slopes = {"exp": "exp", "expm1": "exp", "sin": "cos", "sinh": "cosh", "cosh": "sinh"}
    slopes |= {"pnorm": "dnorm"}
    if function in slopes:
        return _times(_call(slopes[function], u), du)
    root = _call("sqrt", _minus(_ONE, _power(u, _TWO)))
    divisors = {
        "log": u,
        "log1p": _plus(_ONE, u),
        "log2": _times(u, _call("log", _TWO)),
        "log10": _times(u, _call("log", Number(10))),
        "tan": _power(_call("cos", u), _TWO),
        "tanh": _power(_call("cosh", u), _TWO),
        "asin": root,
        "acos": _negative(root),
        "atan": _plus(_ONE, _power(u, _TWO)),
    }
    match function:
        case "sqrt":
            return _of_operation("^", u, Number(0.5), du, _ZERO)
        case "cos":
            return _negative(_times(_call("sin", u), du))
        case "dnorm":
            return _negative(_times(u, _times(_call("dnorm", u), du)))
        case "gamma":
            return _times(du, _times(_call("gamma", u), _call("digamma", u)))
        case "lgamma" | "digamma":
            return _times(du, _call("digamma" if function == "lgamma" else "trigamma", u))
    if function not in divisors:
        raise RError(f"Function '{function}' is not in the derivatives table")
    return _over(du, divisors[function])


def _call(function: str, u: Node) -> Node:
    return Call(Name(function), (Argument(None, u),))


def _negated(a: Node) -> Node | None:
    """What `a` is the negative of, if it is written as one."""
    return a.operand if isinstance(a, Unary) and a.op == "-" else None


def _negative(a: Node) -> Node:
    return a if a == _ZERO else _negated(a) or Unary("-", a)


def _plus(a: Node, b: Node) -> Node:
    if _ZERO in (a, b):
        return b if a == _ZERO else a
    if size := _negated(a):
        return _minus(b, size)
    return _minus(a, size) if (size := _negated(b)) else Binary("+", a, b)


def _minus(a: Node, b: Node) -> Node:
    if _ZERO in (a, b):
        return _negative(b) if a == _ZERO else a
    if size := _negated(a):
        return _negative(_plus(size, b))
    return _plus(a, size) if (size := _negated(b)) else Binary("-", a, b)


def _times(a: Node, b: Node) -> Node:
    return b if a == _ONE else _ZERO if b == _ZERO else _product("*", a, b)


def _over(a: Node, b: Node) -> Node:
    return _product("/", a, b)


def _product(operator: str, a: Node, b: Node) -> Node:
    """Signs move to the front."""
    if a == _ZERO or b == _ONE:
        return a
    again = _times if operator == "*" else _over
    if size := _negated(a):
        return _negative(again(size, b))
    return _negative(again(a, size)) if (size := _negated(b)) else Binary(operator, a, b)


def _power(a: Node, b: Node) -> Node:
    if isinstance(b, Number) and b.value < 0:
        b = Unary("-", Number(-b.value))
    return a if b == _ONE else _ONE if b == _ZERO else Binary("^", a, b)
