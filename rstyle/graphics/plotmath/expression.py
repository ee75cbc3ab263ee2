"""`expression` and `bquote`: labels that are drawn as mathematics."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from rstyle.base.arguments import string
from rstyle.errors import RError
from rstyle.formulas.evaluation import evaluate
from rstyle.objects.convert import as_cells
from rstyle.objects.protocol import Reported, report
from rstyle.syntax.deparser import deparse
from rstyle.syntax.nodes import Call, Name, Node, String
from rstyle.syntax.parser import parse
from rstyle.syntax.respell import literal
from rstyle.typing import TextLike


@dataclass(frozen=True, repr=False)
class Expression(Reported):
    """R code that is never run, but drawn: a label for each of its `parts`."""

    parts: tuple[Node, ...]
    r_class = "expression"

    def __len__(self) -> int:
        return len(self.parts)


def expression(*code: TextLike) -> Expression:
    """Labels in R's plotmath notation, for any title, axis, legend or text.

    Parameters
    ----------
    *code : str
        R's text for each label, such as "hat(beta)[1]". Words go in quotes within it.

    Returns
    -------
    Expression

    Examples
    --------
    >>> plot(seq(1, 3), xlab=expression("log(lambda)"), ylab=expression('"Adjusted" ~ R^2'))
    >>> expression("mu", "sigma^2")
    expression(mu, sigma^2)
    """
    return Expression(tuple(parse(string(part, "code")) for part in code))


def bquote(expr: TextLike, where: Mapping[str, object] | None = None) -> Expression:
    """A label in plotmath notation, with the value of whatever stands in `.()` put in.

    Parameters
    ----------
    expr : str
        R's text for the label.
    where : dict, optional
        Variables, which are looked for before the caller's.

    Returns
    -------
    Expression

    Examples
    --------
    >>> bquote("R^2 == .(round(r2, 2))", {"r2": 0.6511})
    expression(R^2 == 0.65)
    """
    return Expression((_with_values(parse(string(expr, "expr")), dict(where or {})),))


@report.register
def _report(x: Expression, digits: int | None = None) -> str:
    return f"expression({', '.join(map(deparse, x.parts))})"


def _with_values(node: Any, where: dict[str, object]) -> Any:
    """A node, or a field of one, with each `.()` in it evaluated."""
    if isinstance(node, tuple):
        return tuple(_with_values(part, where) for part in node)
    if not isinstance(node, Node):
        return node
    if not (isinstance(node, Call) and node.function == Name(".")):
        parts = {part.name: getattr(node, part.name) for part in fields(node)}
        return replace(node, **{name: _with_values(part, where) for name, part in parts.items()})
    if len(node.args) != 1 or (code := node.args[0].value) is None:
        raise RError(".() must hold one expression")
    cells = list(as_cells(evaluate(code, extra=where), deparse(code)))
    if len(cells) != 1:
        raise RError(f".({deparse(code)}) must be one value, not {len(cells)}")
    return literal(cells[0]) or String(str(cells[0]))
