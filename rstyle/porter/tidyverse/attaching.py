"""Which of the tidyverse's functions a name reaches, given the packages that are attached."""

from collections.abc import Callable, Sequence
from functools import cache

from rstyle.porter.analysis.library import Provided, described
from rstyle.porter.writing.code import Unportable
from rstyle.syntax import nodes as n
from rstyle.syntax.names import python_name, words
from rstyle.topics import topic_of

_CORE = words("dplyr forcats purrr readr stringr tibble tidyr")
_PACKAGES = _CORE | {"broom", "tidyverse"}
_REEXPORTED = words("add_row as_tibble glimpse tibble tribble")
_SAME_NAMES = {"select": "MASS", "recode": "car"}
"""Other packages' functions, which hide dplyr's if they are attached later."""


def tidyverse_function(name: str) -> Callable[..., object] | None:
    from rstyle.tidyverse.core.expressions import vocabulary

    return vocabulary().get(name)


def find(function: n.Name | n.Qualified, packages: Sequence[str]) -> Provided | None:
    attached = [function.package] if isinstance(function, n.Qualified) else list(packages)
    if _PACKAGES.isdisjoint(attached):
        return None
    provided, homes = _described(function.name)
    return provided if homes.intersection(attached) else None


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
    function = tidyverse_function(name)
    if function is None or not function.__module__.startswith("rstyle.tidyverse."):
        return None, frozenset()
    topic = topic_of(function)
    homes = set(topic.packages if topic else ())
    if name in _REEXPORTED or function.__module__.endswith("select_helpers"):
        homes |= {"dplyr", "tidyr"}
    if homes & _CORE:
        homes.add("tidyverse")
    return described(name, function, python_name(name), "rstyle.tidyverse"), frozenset(homes)
