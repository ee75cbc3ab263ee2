"""Which of the tidyverse's functions a name reaches, given the packages that are attached."""

from collections.abc import Callable, Sequence
from functools import cache

from rstyle.porter.analysis import library
from rstyle.porter.analysis.library import Provided, described
from rstyle.porter.writing.code import Unportable
from rstyle.syntax import nodes as n
from rstyle.syntax.names import python_name, words
from rstyle.topics import topic_of

_CORE = words("dplyr forcats purrr readr stringr tibble tidyr")
_PACKAGES = _CORE | words("broom ggplot2 glue lubridate modelr plyr reshape2 scales tidyverse")
# Functions that further packages bring, besides their own.
_REEXPORTED = {
    "dplyr": words("add_row as_tibble glimpse tibble tribble"),
    "tidyr": words("as_tibble tibble tribble"),
    "modelr": words("expand"),
    "plyr": words("desc mutate"),
    "stringr": words("str_glue"),
}
# Older names, and those that would be base R's in Python.
_SYNONYMS = {
    "all_vars": "any_vars",  # Both stay as they are, in text.
    "as.tibble": "as_tibble",
    "as_data_frame": "as_tibble",
    "as_factor": "forcats_as_factor",
    "data_frame": "tibble",
    "data_grid": "expand",
    "expand_grid": "tidyr_expand_grid",
    "plyr_summarize": "plyr_summarise",
    "rbind.fill": "rbind_fill",
    "read_table": "readr_read_table",
    "read_table2": "readr_read_table",
}
_IN_BASE = {
    "as_date": "as.Date",
    "as_vector": "unlist",
    "read_lines": "readLines",
    "read_rds": "readRDS",
    "today": "Sys.Date",
    "write_lines": "writeLines",
    "write_rds": "saveRDS",
}
_SAME_NAMES = {"select": "MASS", "recode": "car"}
"""Other packages' functions, which hide dplyr's if they are attached later."""


def tidyverse_function(provided: Provided) -> Callable[..., object]:
    import rstyle.tidyverse

    return getattr(rstyle.tidyverse, provided.spelling)


def find(function: n.Name | n.Qualified, packages: Sequence[str]) -> Provided | None:
    attached = [function.package] if isinstance(function, n.Qualified) else list(packages)
    if _PACKAGES.isdisjoint(attached):
        return None
    if function.name in _IN_BASE:
        return library.function(_IN_BASE[function.name])
    # plyr's functions hide dplyr's of the same names if it is attached later.
    last = library.last_attached(function, packages, "dplyr", "plyr", "tidyverse")
    for name in [f"plyr_{function.name}"] * (last == "plyr") + [function.name]:
        provided, homes = _described(_SYNONYMS.get(name, name))
        if homes.intersection(attached):
            return provided
    return None


def require_unmasked(function: n.Node, packages: Sequence[str]) -> None:
    """Refuse a call that would reach another package's function in R."""
    if not isinstance(function, n.Name) or (rival := _SAME_NAMES.get(function.name)) is None:
        return
    # A package that is attached already keeps its place.
    ours = next((i for i, x in enumerate(packages) if x in ("dplyr", "tidyverse")), len(packages))
    if rival in packages and rival not in packages[:ours]:
        name = function.name
        raise Unportable(f"{rival}'s {name}() hides dplyr's here, as in R; write dplyr::{name}")


@cache
def _described(name: str) -> tuple[Provided | None, frozenset[str]]:
    """A function, and the packages that bring it."""
    from rstyle.tidyverse.core.expressions import vocabulary

    function = vocabulary().get(name)
    if function is None or not function.__module__.startswith("rstyle.tidyverse."):
        return None, frozenset()
    topic = topic_of(function)
    homes = set(topic.packages if topic else ())
    homes |= {package for package, names in _REEXPORTED.items() if name in names}
    if function.__module__.endswith("select_helpers"):
        homes |= {"dplyr", "tidyr"}
    if homes & {*_CORE, "ggplot2", "lubridate"}:
        homes.add("tidyverse")
    return described(name, function, python_name(name), "rstyle.tidyverse"), frozenset(homes)
