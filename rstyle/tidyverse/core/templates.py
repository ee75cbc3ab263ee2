"""glue's templates: text with R code in braces."""

import re
import textwrap

from rstyle.errors import RError
from rstyle.formulas.evaluation import as_expression
from rstyle.syntax import nodes as n

_FIELD = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")  # A doubled brace stands for itself.


def as_paste(template: str) -> n.Call:
    """The call of `paste0` that fills in a template."""
    template, start = _trimmed(template), 0
    parts: list[n.Node] = []
    for field in _FIELD.finditer(template):
        if field[1] is not None and not field[1].strip():
            raise RError("a template has empty braces; for a brace itself, write two")
        value = n.String(field[0][0]) if field[1] is None else as_expression(field[1])[0]
        parts += [n.String(template[start : field.start()]), value]
        start = field.end()
    parts.append(n.String(template[start:]))
    return n.Call(n.Qualified("base", "paste0"), tuple(n.Argument(None, part) for part in parts))


def _trimmed(template: str) -> str:
    """Without blank first and last lines, or the indentation that the later lines share."""
    first, newline, rest = template.partition("\n")
    if not newline:
        return template
    rest = textwrap.dedent(re.sub(r"\n[ \t]*\Z", "", rest))
    return f"{first.lstrip()}\n{rest}" if first.strip() else rest
