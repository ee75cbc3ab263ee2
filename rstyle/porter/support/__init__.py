"""What a port calls where Python's own operator would not mean what R's does."""

from rstyle.base.functions.try_catch import R_ERRORS, warnings_ignored, warnings_raised
from rstyle.objects.null import NullList
from rstyle.porter.support.arguments import Omitted, called_with, matching, of_class
from rstyle.porter.support.branching import attempt, lazy_ifelse, surviving_errors, switch_key
from rstyle.porter.support.environments import SharedList
from rstyle.porter.support.language import (
    as_name,
    call_part,
    call_parts,
    filled_formula,
    parse_text,
    quote,
    with_sides,
)
from rstyle.porter.support.lookup import assign_variable, attached, get_variable, has_variable
from rstyle.porter.support.operators import (
    and_,
    comparable,
    divide,
    modulo,
    not_,
    or_,
    quotient,
    raise_to,
)
from rstyle.porter.support.output import (
    autoprint,
    include_graphics,
    printed,
    printing,
    show_prose,
    skip_plot,
)
from rstyle.porter.support.values import (
    as_stored,
    column_starting,
    component,
    copy_of,
    elements,
    with_component,
)
from rstyle.porter.support.zoo import coredata, lag_zoo

T, F = True, False

__all__ = [
    "R_ERRORS",
    "F",
    "NullList",
    "Omitted",
    "SharedList",
    "T",
    "and_",
    "as_name",
    "as_stored",
    "assign_variable",
    "attached",
    "attempt",
    "autoprint",
    "call_part",
    "call_parts",
    "called_with",
    "column_starting",
    "comparable",
    "component",
    "copy_of",
    "coredata",
    "divide",
    "elements",
    "filled_formula",
    "get_variable",
    "has_variable",
    "include_graphics",
    "lag_zoo",
    "lazy_ifelse",
    "matching",
    "modulo",
    "not_",
    "of_class",
    "or_",
    "parse_text",
    "printed",
    "printing",
    "quote",
    "quotient",
    "raise_to",
    "show_prose",
    "skip_plot",
    "surviving_errors",
    "switch_key",
    "warnings_ignored",
    "warnings_raised",
    "with_component",
    "with_sides",
]
