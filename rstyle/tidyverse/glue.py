"""Text with R code in braces."""

import re
import textwrap
from collections.abc import Mapping
from typing import ClassVar

from rstyle.base import paste0
from rstyle.objects import Vector, as_vector, report
from rstyle.tidyverse.core.expressions import Expression
from rstyle.topics import declare_topic
from rstyle.typing import VectorLike

declare_topic(__name__, "Tidyverse: stringr", packages=["glue"])

FIELD = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
"""Code in braces, or a doubled brace, which stands for itself."""


class Glue(Vector):
    """Text that prints bare, a line for each."""

    r_class: ClassVar[tuple[str, ...]] = ("glue", "character")


@report.register
def _report(x: Glue, digits: int | None = None) -> str:
    return "\n".join(x.values)


def glue(*templates: VectorLike, _sep: str = "", **values: object) -> Glue:
    """Join texts, and put in place of each `{code}` its value. Keywords are further variables.

    As in R, blank first and last lines and the indentation that all lines share are dropped.

    >>> glue("{n} cars, mean {round(mean(x), 1)}", n=50, x=data("cars").dist)
    50 cars, mean 43
    """
    template = _trimmed(_sep.join(as_vector(each).item() for each in templates))
    parts: list[object] = []
    start = 0
    for field in FIELD.finditer(template):
        parts += [template[start : field.start()], _value(field, values)]
        start = field.end()
    return Glue(as_vector(paste0(*parts, template[start:])).values, "character")


str_glue = glue


def _value(field: re.Match[str], values: Mapping[str, object]) -> object:
    return field[0][0] if field[1] is None else Expression.of(field[1]).value(values)


def _trimmed(template: str) -> str:
    first, newline, rest = template.partition("\n")
    if not newline:
        return template
    rest = textwrap.dedent(re.sub(r"\n[ \t]*\Z", "", rest))
    return f"{first.lstrip()}\n{rest}" if first.strip() else rest
