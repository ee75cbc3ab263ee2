"""Text with R code in braces."""

from typing import ClassVar

from rstyle.base.arguments import string
from rstyle.formulas.scope import Environment
from rstyle.objects import Vector, as_vector, report
from rstyle.tidyverse.core.expressions import Expression
from rstyle.tidyverse.core.templates import as_paste
from rstyle.topics import declare_topic
from rstyle.typing import VectorLike

declare_topic(__name__, "Tidyverse: stringr", packages=["glue"])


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
    code = as_paste(_sep.join(string(each, "a template") for each in templates))
    return Glue(
        as_vector(Expression(code, None, Environment.of_caller()).value(values)).values, "character"
    )


str_glue = glue
