"""What each area of rstyle declares about itself, for the porter, the reference and the tests."""

from collections.abc import Iterable
from typing import NamedTuple


class Topic(NamedTuple):
    """One area's declaration. See `declare_topic`."""

    module: str
    title: str
    packages: tuple[str, ...]
    invisible: frozenset[str]
    methods: frozenset[str]
    calls: frozenset[str]


OWN_IMPORTS = tuple(
    f"rstyle.{name}"
    for name in ("emmeans", "extras", "forecast", "kableExtra", "mgcv", "tidyverse")
)
"""The areas that the star import leaves out, since their names are short or are taken."""

TOPICS: dict[str, Topic] = {}
"""The declaration of each area that has been imported, by its module."""


def declare_topic(
    module: str,
    title: str,
    *,
    packages: Iterable[str] = (),
    invisible: Iterable[str] = (),
    methods: Iterable[str] = (),
    calls: Iterable[str] = (),
) -> None:
    """Declare an area, in its `__init__.py`. Functions are named as R spells them.

    What a function returns needs no declaration: the porter reads its return annotation.

    Parameters
    ----------
    module : str
        The area's `__name__`.
    title : str
        Its section in the reference. Areas may share one.
    packages : list of str
        The R packages that it stands in for. The porter accepts `library()` of them, and the test
        harness attaches them for any case that calls one of the area's functions.
    invisible : list of str
        The functions that return a value which R's prompt does not print.
    methods : list of str
        The methods that scripts call by their full name, such as "predict.lda".
    calls : list of str
        The functions whose calls appear in printouts. The harness masks those lines, unless a
        case's title has "exact call".
    """
    TOPICS[module] = Topic(
        module, title, tuple(packages), frozenset(invisible), frozenset(methods), frozenset(calls)
    )


def topic_of(value: object) -> Topic | None:
    """The declaration of the innermost area that defines a function or a class."""
    module = getattr(value, "__module__", "")
    while module and module not in TOPICS:
        module = module.rpartition(".")[0]
    return TOPICS.get(module)
