"""New values for old, by rules that are written as text."""

import re

import numpy as np

from rstyle.base import as_character, factor, is_element, is_na, suppressWarnings
from rstyle.base import as_numeric as to_numbers
from rstyle.base.arguments import doubles, flag, string
from rstyle.errors import RError
from rstyle.formulas.evaluation import evaluate
from rstyle.objects import Factor, Vector, as_r, as_vector
from rstyle.syntax import nodes as n
from rstyle.syntax.parser import parse_script
from rstyle.typing import VectorLike

_RULE = re.compile(r"""((?:'[^']*'|"[^"]*"|[^='"])+)=(.+)""", re.DOTALL)
_ENDS = {"lo": [-np.inf], "hi": [np.inf]}


def recode(
    var: VectorLike,
    recodes: str,
    as_factor: bool | None = None,
    as_numeric: bool = True,
    levels: VectorLike | None = None,
) -> Vector | Factor:
    """Replace values by the first rule that names them, and keep any others.

    Parameters
    ----------
    var : vector or factor
    recodes : str
        Rules such as `1=0; c(2, 3)=1; 4:hi=2; NA=9; else=NA`. A range may start at `lo`.
    as_factor : bool, optional
        Whether to give a factor; by default, if `var` is one.
    as_numeric : bool
        Otherwise, whether text that is all numbers becomes numbers.
    levels : vector, optional
        The factor's levels.

    Returns
    -------
    Vector or Factor

    Examples
    --------
    >>> recode(c(1, 5, 9), "lo:4='low'; 5='middle'; else='high'")
    [1] "low"    "middle" "high"
    """
    is_factor = isinstance(as_r(var), Factor)
    old = as_vector(as_character(var) if is_factor else var, "var")
    new = old.copy()
    for rule in reversed(list(filter(str.strip, string(recodes, "recodes").split(";")))):
        if not (sides := _RULE.fullmatch(rule)):
            raise RError(f"the rule {rule.strip()!r} must have the form old=new")
        new.r[_covered(old, sides[1].strip())] = _value(_parsed(sides[2]))
    if is_factor if as_factor is None else flag(as_factor, "as_factor"):
        return factor(new) if levels is None else factor(new, levels)
    if flag(as_numeric, "as_numeric") and new.kind not in ("double", "integer"):
        numbers = as_vector(suppressWarnings(lambda: to_numbers(new)))
        if (is_na(numbers).values == is_na(new).values).all():
            return numbers
    return new


Recode = recode


def _parsed(text: str) -> n.Node:
    if len(statements := parse_script(text.strip()).statements) != 1:
        raise RError(f"{text.strip()!r} is not one value; rules are separated by semicolons")
    return statements[0]


def _value(node: n.Node) -> Vector:
    return as_vector(evaluate(node, _ENDS))


def _covered(old: Vector, text: str) -> np.ndarray:
    """Which values the left side of a rule names."""
    if text == "else":
        return np.ones(len(old), dtype=bool)
    if isinstance(node := _parsed(text), n.Binary) and node.op == ":":
        low, high = (doubles(_value(end), "a range") for end in (node.left, node.right))
        if len(low) != 1 or len(high) != 1:
            raise RError(f"the range {text!r} must have one number at each end")
        values = doubles(old, "var")
        return (low <= values) & (values <= high)
    return as_vector(is_element(old, _value(node))).values
