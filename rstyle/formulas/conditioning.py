"""Formulas with a bar, such as `y ~ x | a`."""

from dataclasses import replace

from rstyle.errors import RError
from rstyle.formulas.notation import Formula
from rstyle.syntax import nodes


def with_bar_as_plus(formula: Formula, form: str) -> Formula:
    """The same variables in an ordinary formula. `form` is an example of what is wanted."""
    rhs = formula.rhs
    lacks_response = formula.lhs is None and not form.startswith("~")
    if lacks_response or not (isinstance(rhs, nodes.Binary) and rhs.op == "|"):
        raise RError(f'the formula must be as "{form}"')
    return replace(formula, rhs=replace(rhs, op="+"))
