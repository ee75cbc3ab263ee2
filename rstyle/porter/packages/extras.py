"""Finds the functions of `rstyle.extras`, once the package that has one is attached."""

from collections.abc import Sequence

from rstyle import extras
from rstyle.extras import hmisc, model_metrics
from rstyle.porter.analysis import library
from rstyle.porter.packages.finding import found_in
from rstyle.syntax import nodes as n

_RIVALS = {
    "auc": ("pROC", "Metrics"),
    "describe": ("psych",),
    "lmList": ("lme4",),
    "recode": ("dplyr", "tidyverse"),
    "some": ("purrr", "tidyverse"),
}
"""The packages that have another function of the same name."""


def _find(function: n.Name | n.Qualified, packages: Sequence[str]) -> library.Provided | None:
    attached, rivals = ["stats", *packages], _RIVALS.get(function.name, ())
    # A function with the name of one in the star import is only in its own module.
    found = (found_in(each, function, attached, *rivals) for each in (extras, hmisc, model_metrics))
    return next(filter(None, found), None)


library.FINDERS.append(_find)
