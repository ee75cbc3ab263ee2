"""What rstyle provides, found by looking at it, so that a new function ports at once."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from rstyle.dispatch import declared_classes
from rstyle.formulas.library import library
from rstyle.graphics.page.settings import INLINE
from rstyle.porter.analysis.matching import Formals
from rstyle.porter.writing.code import Unportable
from rstyle.results import Result
from rstyle.syntax import nodes as n
from rstyle.syntax.names import python_name, r_name, words
from rstyle.topics import TOPICS, topic_of

# Each area of the star import declares its own packages, apart from these.
PACKAGES = words("""
    base colorspace cowplot datasets dendextend doBy dplyr ellipse emmeans factoextra faraway
    forcats forecast GGally mlbench ModelMetrics
    ggcorrplot ggplot2 ggpubr ggrepel glue graphics grDevices grid gridExtra kableExtra knitr
    lubridate magrittr methods mgcv modelr moments pacman parallel patchwork plyr purrr readr
    reshape2 stats stringr tibble tidyr tidyverse tseries utils viridis viridisLite zoo
""").union(*(topic.packages for topic in TOPICS.values()))
"""The packages from which rstyle has functions."""

_INVISIBLE = words("dir.create load options print").union(
    *(topic.invisible for topic in TOPICS.values())
)
# Methods that scripts call by their full name, and R's faster variants.
_METHODS = words(
    "plot.default print.data.frame print.default print.table mean.default rep.int seq.int sort.int"
).union(*(topic.methods for topic in TOPICS.values()))
_SYNONYMS = {name: name.partition(".")[0] for name in _METHODS} | {
    "as.data.frame.table": "as.data.frame",
    "as.matrix.data.frame": "as.matrix",
    "filter": "stats.filter",
    "is.na.data.frame": "is.na",
    "sort.list": "order",
    "set_colnames": "set.colnames",
    "set_rownames": "set.rownames",
}

_WITH_NAMED_METHODS = words("anova coef confint plot predict print residuals summary vcov")

# These have R's spelling but not its meaning, or are no function of R's at all.
_OURS_ONLY = words("bquote expression generic port r switch")
# Other packages' functions that have the name of one of ours.
MASKED = {
    "adabag": words("bagging"),
    "afex": words("lmer"),
    "agricolae": words("kurtosis skewness"),
    "AUC": words("auc roc"),
    "FNN": words("knn knn.cv"),
    "gmodels": words("ci"),
    "Hmisc": words("summarize"),
    "InformationValue": words("confusionMatrix sensitivity specificity"),
    "lmerTest": words("lmer"),
    "Metrics": words("auc precision recall"),
    "ModelMetrics": words("confusionMatrix precision recall sensitivity specificity"),
    "PerformanceAnalytics": words("kurtosis skewness"),
    "psych": words("alpha rescale"),
    "TSA": words("acf kurtosis skewness"),
}
# lmerTest attaches lme4 beneath itself, so a later library(lme4) does not uncover lme4's own.
STAYS_MASKED = words("lmer")
_GRAPHICAL = frozenset(INLINE) | words("add axes frame_plot log main sub type xlab xlim ylab ylim")
_PASSES_ON = {"read": "read_table", "write": "write_table"}


class Signature(NamedTuple):
    """One method of a generic."""

    formals: Formals
    returns: object


@dataclass(frozen=True)
class Provided:
    """One of rstyle's functions."""

    name: str
    """Its name in R."""
    spelling: str
    formals: Formals
    returns: object
    """Its return annotation."""
    area: str
    """The folder that defines it."""
    is_invisible: bool
    """Whether R's prompt leaves its value unprinted."""
    module: str = "rstyle"
    """Where a port imports it from."""
    methods: Mapping[type, Signature] = field(default_factory=dict)
    """A generic's methods, by the class of its first argument."""
    method_for: str | None = None
    """The class, if the script calls a generic's method by its full name."""

    def dispatch(self, kind: type) -> type:
        """The class whose method serves this one."""
        return next(each for each in kind.__mro__ if each in self.methods)

    def reached_by(self, classes: Iterable[type]) -> list[type]:
        """The classes whose methods serve these, or those that derive from them."""
        derived = (each for each in self.methods if issubclass(each, tuple(classes)))
        return list(dict.fromkeys([*map(self.dispatch, classes), *derived]))

    @property
    def draws(self) -> bool:
        """Whether it takes numbers from the random stream, as its very purpose."""
        return self.area == "distributions" and self.name[0] not in "dpq"


FINDERS: list[Callable[[n.Name | n.Qualified, Sequence[str]], Provided | None]] = []
"""How to find the functions that have an import of their own, given the packages now loaded."""


def last_attached(function: n.Node, packages: Sequence[str], *rivals: str) -> str | None:
    """Of packages that each have this function, the one whose R finds.

    The one that was attached last wins, and one that is attached again keeps its place.
    """
    attached = [function.package] if isinstance(function, n.Qualified) else packages
    return next((each for each in reversed(dict.fromkeys(attached)) if each in rivals), None)


@cache
def exported() -> dict[str, Any]:
    """Everything that `from rstyle import *` brings."""
    return dict(library())


@cache
def function(name: str) -> Provided | None:
    """The function that R calls `name`, if rstyle has it."""
    name = _SYNONYMS.get(name, name)
    spelling = python_name(name)
    value = exported().get(spelling)
    if not callable(value) or name in _OURS_ONLY or r_name(spelling) != name:
        return _method(name)
    return described(name, value, spelling)


def _method(name: str) -> Provided | None:
    """The generic, for a name such as `confint.lm`."""
    generic, _, r_class = name.partition(".")
    is_method = generic in _WITH_NAMED_METHODS and r_class in result_classes()
    provided = function(generic) if is_method else None
    return provided and replace(provided, method_for=r_class)


def first_class(kind: type) -> str | None:
    """The first of the `declared_classes`."""
    return next(iter(declared_classes(kind)), None)


def described(
    name: str, value: Callable[..., object], spelling: str, module: str = "rstyle"
) -> Provided | None:
    """What the porter needs to know of a function, if it has a signature."""
    area = [*getattr(value, "__module__", "").split("."), ""][1]
    try:
        returns = inspect.signature(value).return_annotation
    except ValueError:
        return None
    is_graphical = (area == "graphics" and name != "par") or name in ("plot", "text")
    registry = getattr(value, "registry", {})
    methods = {
        kind: Signature(_formals(method, is_graphical), inspect.signature(method).return_annotation)
        for kind, method in registry.items()
    }
    is_invisible = returns is None or name in _INVISIBLE
    formals = _formals(value, is_graphical)
    return Provided(name, spelling, formals, returns, area, is_invisible, module, methods)


@cache
def result_classes() -> frozenset[str]:
    """R's classes of our results."""
    classes, pending = set[str](), [Result]
    while pending:
        pending += (kind := pending.pop()).__subclasses__()
        declared = getattr(kind, "r_class", ())
        classes |= (
            {declared}
            if isinstance(declared, str)
            else set(declared if isinstance(declared, tuple) else ())
        )
    return frozenset(classes)


def packages_of(name: str) -> Sequence[str]:
    """The packages for which rstyle's function of this name stands in."""
    topic = topic_of(exported().get(python_name(name)))
    return topic.packages if topic else ("dplyr", "tidyverse")


def required(name: str) -> Provided:
    provided = function(name)
    if provided is None:
        raise Unportable(f"{name}() is not part of rstyle")
    return provided


def constant(name: str) -> str | None:
    """The spelling of a value such as `pi` or `letters`, if rstyle has it."""
    spelling = "Machine" if name == ".Machine" else python_name(name)
    return spelling if spelling in exported() and not callable(exported()[spelling]) else None


def _formals(value: Callable[..., Any], is_graphical: bool) -> Formals:
    """A generic takes the keywords of all its methods, and `read_csv` those of `read_table`."""
    own = list(inspect.signature(value).parameters.values())
    methods = list(getattr(value, "registry", {}).values())
    if (
        own
        and own[-1].name == "options"
        and (general := _PASSES_ON.get(value.__name__.split("_")[0]))
    ):
        methods.append(exported()[general])
    of_methods = [p for method in methods for p in inspect.signature(method).parameters.values()]
    by_name = (p for p in own + of_methods if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    kinds = {p.kind for p in own}
    has_dots = inspect.Parameter.VAR_POSITIONAL in kinds
    return Formals(
        unabbreviated=frozenset(p.name for p in own if has_dots and p.kind is p.KEYWORD_ONLY),
        passed_on=_GRAPHICAL if is_graphical else frozenset(),
        spellings={r_name(p.name): p.name for p in by_name},
        positional=[p.name for p in own if p.kind <= p.POSITIONAL_OR_KEYWORD],
        positional_only=sum(p.kind is p.POSITIONAL_ONLY for p in own),
        takes_unnamed=any(p.kind is p.VAR_POSITIONAL for p in own),
        takes_named=any(p.kind is p.VAR_KEYWORD for p in own),
    )
