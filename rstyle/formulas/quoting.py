"""patsy's `Q(name)`, where a variable holds the name of a column."""

import re

from rstyle.errors import RError
from rstyle.formulas.reading import QUOTED
from rstyle.formulas.scope import Environment
from rstyle.objects import Vector, as_r
from rstyle.syntax.names import quote_string

_CALL = re.compile(rf"{QUOTED}|(?<![\w.])Q\(\s*(?P<variable>[^\W\d][\w.]*)\s*\)")


def with_names_spelled_out(text: str) -> str:
    """`text` with `Q("wt")` for each `Q(name)`, so that later changes to `name` do not matter."""
    if "Q(" not in text:
        return text
    environment = Environment.of_caller(text)
    own = next(filter(callable, environment.meanings("Q")), None)
    if own is not None and getattr(own, "__module__", None) != "patsy.builtins":
        return text

    def spelled(match: re.Match[str]) -> str:
        if (variable := match["variable"]) is None:
            return match[0]
        name = as_r(next(environment.meanings(variable), None))
        if not (isinstance(name, Vector) and name.kind == "character" and len(name) == 1):
            raise RError(
                f"{match[0]} needs a variable {variable!r} that holds the name of one column; "
                f'for the column itself write Q("{variable}")'
            )
        return f"Q({quote_string(str(name[0]))})"

    return _CALL.sub(spelled, text)
