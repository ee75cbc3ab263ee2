"""The types with which a file was read, which its tibble remembers."""

from rstyle.base.arguments import as_texts
from rstyle.errors import RError
from rstyle.objects import report
from rstyle.objects.protocol import Reported
from rstyle.syntax.names import quote_name, quote_string
from rstyle.tidyverse.core.tibble import Tibble
from rstyle.tidyverse.readr.column_types import Collector


class Specification(Reported):
    """Each column's type, which prints as the call of `cols` that would ask for it."""

    r_class = "col_spec"

    def __init__(self, collectors: dict[str, Collector]) -> None:
        self.collectors = collectors


@report.register
def _report(x: Specification, digits: int | None = None) -> str:
    lines = (f"  {quote_name(name)} = {_as_call(each)}" for name, each in x.collectors.items())
    return "cols(\n" + ",\n".join(lines) + "\n)"


def _as_call(collector: Collector) -> str:
    arguments = f"format = {quote_string(collector.format)}" * (collector.letter in "DT")
    if collector.letter == "f":
        listed = ", ".join(quote_string(x or "") for x in as_texts(collector.levels))
        levels = "NULL" if collector.levels is None else f"c({listed})"
        ordered = str(bool(collector.ordered)).upper()
        arguments = f"levels = {levels}, ordered = {ordered}, include_na = FALSE"
    return f"col_{collector.name}({arguments})"


def spec(x: Tibble) -> Specification:
    """The types with which a tibble was read.

    >>> spec(read_csv("x\\n1", show_col_types=False))
    cols(
      x = col_double()
    )
    """
    found = x.r_attributes().get("spec") if isinstance(x, Tibble) else None
    if not isinstance(found, Specification):
        raise RError("'x' must be a tibble that one of readr's functions has read")
    return found
